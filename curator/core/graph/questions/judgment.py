"""The `judgment` proposal: a suggestion of the last build that is doubtful and matters."""

from collections.abc import Iterator
from itertools import islice

from curator.core.graph.judgments import KIND, Judges, run_folder, verdicts_in
from curator.core.graph.library import Graph
from curator.core.graph.model import FULL, KnowledgeGraph
from curator.core.graph.questions.doubts import Doubt, LinksDoubt, PageDoubt, Setting, TermsDoubt
from curator.core.graph.questions.topic_doubts import DomainDoubt, TopicDoubt
from curator.core.review.params import check_names
from curator.core.review.proposal import Params, Plan, Proposal, ProposalKind, Survey, digest_of
from curator.core.review.verdict import Ledger

_IN_ORDER: tuple[type[Doubt], ...] = (PageDoubt, TopicDoubt, DomainDoubt, TermsDoubt, LinksDoubt)
_VALUE = 0.15


class JudgmentKind(ProposalKind):
    name = KIND

    def __init__(self, graph: Graph) -> None:
        self._library = graph
        self._tree = graph.workspace.tree

    def survey(self) -> Survey:
        graph = self._library.current()
        if graph is None or graph.version != FULL:
            return Survey()
        ledger, judges = Ledger(self._tree), Judges.read(self._tree, run_folder(None))
        waiting = (islice(_open(sort, graph, judges), sort.at_a_time) for sort in _IN_ORDER)
        doubts = [doubt for some in waiting for doubt in some]
        proposals = {doubt.key: _proposal(doubt, place) for place, doubt in enumerate(doubts)}
        for key in ledger.answered_twice():
            if key.startswith(f"{KIND}:") and (proposal := self.examine(key, {})):
                proposals[key] = proposal
        return Survey(list(proposals.values()))

    def examine(self, key: str, params: Params) -> Proposal | None:
        """Any judgment can be asked for by its key, whether or not it is in the Inbox."""
        about, _, subject = key.partition(":")[2].partition(":")
        graph, sort = (
            self._library.current(),
            next((s for s in _IN_ORDER if s.about == about), None),
        )
        node = sort.find(graph, subject) if graph and sort else None
        if not (graph and sort and node):
            return None
        check_names(params, sort.known_params)
        return _proposal(sort(graph, node, params), 0)

    def plan(self, proposal: Proposal, choice: str) -> Plan:
        doubt = proposal.evidence
        assert isinstance(doubt, Doubt)
        earlier = verdicts_in(Ledger(self._tree))
        summary, judged = doubt.ruling(choice, Setting(self._library.config, earlier))
        # A verdict supersedes the one before, so a move has to carry an earlier renaming along.
        for collection, judgments in judged.items():
            for key, judgment in judgments.items():
                judgments[key] = {**earlier.get(collection, {}).get(key, {}), **judgment}
        changes_graph = choice != "accept" or not all(item.on for item in doubt.items())
        notes = ("The next build applies this: b in the Graph tab, or `curator graph build`.",)
        return Plan(summary, params=proposal.params, kept=judged, notes=notes * changes_graph)


def _open(sort: type[Doubt], graph: KnowledgeGraph, judges: Judges) -> Iterator[Doubt]:
    for node in sort.important(graph):
        doubt = sort(graph, node, {})
        if doubt.reason() and not any(judges.has_heard_of(*key) for key in doubt.judged_keys()):
            yield doubt


def _proposal(doubt: Doubt, place: int) -> Proposal:
    return Proposal(
        doubt.key,
        doubt.title,
        doubt.choices,
        "accept",
        doubt.reason() or "Nothing speaks against it.",
        doubt,
        digest_of(doubt.key),
        _VALUE - place / 1000,
        doubt.node.path,
        doubt.params,
    )
