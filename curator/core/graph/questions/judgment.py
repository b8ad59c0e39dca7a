"""The `judgment` proposal: a suggestion of the last build that is doubtful and matters."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from curator.core.graph.judgments import KIND, Judges, run_folder, verdicts_in
from curator.core.graph.library import Graph
from curator.core.graph.model import FULL, SHELVES, KnowledgeGraph
from curator.core.graph.questions.doubts import Doubt, LinksDoubt, PageDoubt, Setting, TermsDoubt
from curator.core.graph.questions.topic_cases import TopicCases
from curator.core.graph.questions.topic_doubts import DomainDoubt, TopicDoubt
from curator.core.graph.tasks.registry import TASKS
from curator.core.judge.task import AnyItem, Item, Opinion
from curator.core.review.groups import Group
from curator.core.review.params import check_names
from curator.core.review.proposal import Params, Plan, Proposal, ProposalKind, Survey, digest_of
from curator.core.review.verdict import Ledger

_IN_ORDER: tuple[type[Doubt], ...] = (PageDoubt, TopicDoubt, DomainDoubt, TermsDoubt, LinksDoubt)
_VALUE = 0.15


class JudgmentKind(ProposalKind):
    name = KIND
    group = Group.GRAPH

    def __init__(self, graph: Graph) -> None:
        self._library = graph
        self._tree = graph.workspace.tree

    def survey(self) -> Survey:
        graph = self._library.current()
        if graph is None or graph.version != FULL:
            return Survey()
        ledger, judges = Ledger(self._tree), Judges.read(self._tree, run_folder(None))
        waiting = {sort: list(_open(sort, graph, judges)) for sort in _IN_ORDER}
        doubts = [doubt for sort, some in waiting.items() for doubt in some[: sort.at_a_time]]
        held_back = sum(map(len, waiting.values())) - len(doubts)
        proposals = {doubt.key: _proposal(doubt, judges, n) for n, doubt in enumerate(doubts)}
        for key in ledger.answered_twice():
            if key.startswith(f"{KIND}:") and (proposal := self.examine(key, {})):
                proposals[key] = proposal
        return Survey(list(proposals.values()), held_back={self.group: held_back})

    def examine(self, key: str, params: Params) -> Proposal | None:
        """Any judgment can be asked for by its key, whether or not it is in the Inbox."""
        about, _, subject = key.partition(":")[2].partition(":")
        graph, sort = (
            self._library.current(),
            next((s for s in _IN_ORDER if s.about == about), None),
        )
        node = sort.find(graph, subject) if graph and sort else None
        if node is None and sort is TopicDoubt:
            removed = self._library.removed_topics()
            node = next((topic for topic in removed if topic.id == f"topic:{subject}"), None)
        if not (graph and sort and node):
            return None
        check_names(params, sort.known_params)
        return _proposal(sort(graph, node, params), Judges.read(self._tree, run_folder(None)), 0)

    def items(self) -> Iterator[AnyItem]:
        """Every topic, and all else that is doubtful: a model has more time than a person."""
        graph = self._library.current()
        if graph is None or graph.version != FULL:
            return
        judges = Judges.read(self._tree, run_folder(None))
        yield from topic_items(graph, judges)
        for sort in _IN_ORDER:
            for doubt in () if sort is TopicDoubt else _open(sort, graph, judges):
                yield from (Item(TASKS[sort.collection], case) for case in doubt.cases())

    def items_for(self, proposal: Proposal) -> Iterable[AnyItem]:
        doubt = proposal.evidence
        assert isinstance(doubt, Doubt)
        is_topic = isinstance(doubt, TopicDoubt)
        cases = (
            [TopicCases(doubt.graph, self._tree).case(doubt.node)] if is_topic else doubt.cases()
        )
        return [Item(TASKS[doubt.collection], case) for case in cases]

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
        notes = ("To apply this, press b in the Graph tab or run `curator graph build`.",)
        return Plan(summary, params=proposal.params, kept=judged, notes=notes * changes_graph)


def _open(sort: type[Doubt], graph: KnowledgeGraph, judges: Judges) -> Iterator[Doubt]:
    for node in sort.important(graph):
        doubt = sort(graph, node, {})
        if doubt.reason() and not any(judges.has_heard_of(*key) for key in doubt.judged_keys()):
            yield doubt


def topic_items(graph: KnowledgeGraph, judges: Judges) -> Iterator[AnyItem]:
    """The topics that nobody has judged yet."""
    cases = TopicCases(graph, judges.tree)
    for topic in graph.of_type("topic"):
        is_judged = judges.has_heard_of("topics", topic.id) or judges.answer("topics", topic.id)
        if topic.id not in SHELVES and not is_judged:
            yield Item(TASKS["topics"], cases.case(topic))


def _proposal(doubt: Doubt, judges: Judges, place: int) -> Proposal:
    suggested, doubt, opinion = _advised(doubt, judges)
    own_reason = doubt.reason() or "The files' own tags and links support it."
    return Proposal(
        doubt.key,
        doubt.title,
        doubt.choices,
        suggested,
        opinion.reason if opinion else own_reason,
        doubt,
        digest_of(doubt.key),
        _VALUE - place / 1000,
        doubt.node.path,
        doubt.params,
        opinion=opinion,
    )


def _advised(doubt: Doubt, judges: Judges) -> tuple[str, Doubt, Opinion | None]:
    """What a model suggests, with its params beneath the person's own."""
    cases = (c for c in doubt.cases() if not judges.has_heard_of(doubt.collection, c.key))
    found = {c.key: j for c in cases if (j := judges.answer(doubt.collection, c.key, c.evidence))}
    if not found:
        return "accept", doubt, None
    choice, params = doubt.advice({key: judgment.answer for key, judgment in found.items()})
    reason = " ".join(dict.fromkeys(judgment.answer.reason for judgment in found.values()))
    opinion = Opinion(next(iter(found.values())).by, reason.strip() or "The model gave no reason.")
    return choice, replace(doubt, params={**params, **doubt.params}), opinion
