"""The `concept` proposal: a page for a topic or domain. Only a person's verdict writes it."""

import contextlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from curator.core.graph.library import Graph
from curator.core.graph.model import FULL, SHELVES, KnowledgeGraph, Node, slug_of
from curator.core.graph.questions.dead_links import concept_pages
from curator.core.graph.questions.drafts import Candidate, Draft
from curator.core.graph.questions.passages import Passage, passages_for, ranked_members
from curator.core.graph.questions.similarity import likeness
from curator.core.graph.scanning.outline import language_of
from curator.core.graph.scanning.walk import MARKDOWN
from curator.core.graph.stages.phrases import key_of
from curator.core.markdown.document import Document
from curator.core.problems import BadInput, Refusal
from curator.core.review.params import check_names, switches, text
from curator.core.review.proposal import (
    Choice,
    Params,
    Plan,
    Proposal,
    ProposalKind,
    Survey,
    digest_of,
)
from curator.core.review.verdict import Ledger
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.text.display import counted, one_line

KIND = "concept"
_AT_A_TIME, _LOOKED_AT = 12, 24
_VALUE, _THIN_VALUE = 0.25, 0.1
_MOST_CODE = 6


class ConceptKind(ProposalKind):
    name = KIND
    known_params: tuple[str, ...] = ("name", "target", "passages")

    def __init__(self, graph: Graph) -> None:
        self._library = graph
        self._workspace = graph.workspace

    def survey(self) -> Survey:
        graph = self._library.current()
        if graph is None or graph.version != FULL:
            return Survey()
        ledger, pages = Ledger(self._workspace.tree), concept_pages(self._workspace.tree)
        decided = {k: ledger.standing(k) for k in ledger.decided_keys(KIND)}
        # By the node as well as by the name, so that a rejection outlasts a renaming.
        answered = {str(one.params.get("node")) for all_ in decided.values() for one in all_}
        subjects = _subjects(graph)
        waiting = (
            k for k, node in subjects.items() if k not in decided and node.id not in answered
        )
        contested = (key for key in subjects if decided.get(key, [])[1:])

        def raised(keys: Iterator[str]) -> Iterator[Proposal]:
            return filter(None, (self._proposal(k, graph, subjects[k], {}, pages) for k in keys))

        best = sorted(islice(raised(waiting), _LOOKED_AT), key=lambda proposal: -proposal.value)
        return Survey([*best[:_AT_A_TIME], *raised(contested)])

    def examine(self, key: str, params: Params) -> Proposal | None:
        graph = self._library.current()
        node = _subjects(graph).get(key) if graph else None
        if graph is None or node is None:
            return None
        check_names(params, self.known_params)
        return self._proposal(key, graph, node, params, concept_pages(self._workspace.tree))

    def plan(self, proposal: Proposal, choice: str) -> Plan:
        found = proposal.evidence
        assert isinstance(found, Candidate)
        if choice != "skip" and not found.draft.passages:
            raise BadInput("bad-params", "every passage is left out, so there is nothing to write")
        plan = self._plan(found, choice, proposal.params)
        return replace(plan, params={**proposal.params, **plan.params, "node": found.draft.node.id})

    def _plan(self, found: Candidate, choice: str, params: Params) -> Plan:
        if choice == "skip":
            return Plan(f"Skip a page on “{found.draft.name}”, for good")
        return self._promote(found.draft) if choice == "promote" else self._merge(found)

    def _choices(self, found: Candidate) -> tuple[Choice, ...]:
        merge = Choice("merge", "merge", needs=None if found.rival else "target")
        return Choice("promote", "promote"), merge, Choice("skip", "skip")

    def _promote(self, draft: Draft) -> Plan:
        if self._workspace.tree.exists(draft.path):
            message = "is there already; merge into it, or give the new page another name"
            raise Refusal("page-exists", message, draft.path)
        page = draft.page(self._workspace.author, self._workspace.today())
        changes = ChangeSet([FileChange(draft.path, None, page.encode("utf-8", "replace"))])
        return Plan(f"Create {draft.path}", changes, draft.path)

    def _merge(self, found: Candidate) -> Plan:
        draft, target = found.draft, found.rival
        assert target is not None  # else `merge` needs a target
        after = draft.merged_into(target, self._workspace.today())
        changes = ChangeSet([FileChange(target.path, target.source.data, after)])
        notes = () if changes else (f"{target.path} says all of this already, and stays as it is.",)
        summary = f"Add {counted(len(draft.new_to(target)), 'passage')} to {target.path}"
        return Plan(summary, changes, target.path, {"target": target.path}, notes=notes)

    def _proposal(
        self,
        key: str,
        graph: KnowledgeGraph,
        node: Node,
        params: Params,
        pages: dict[str, Document],
    ) -> Proposal | None:
        draft = self._draft(graph, node, params)
        if not draft.offered:
            return None
        bodies = {path: page.body for path, page in pages.items()}
        alike = likeness(
            draft.name, draft.body(), bodies, self._library.config.ingest_similarity_gate
        )
        rival = pages.get(draft.path) or self._namesake(draft, pages)
        if alike.pauses and alike.path:
            rival = pages[alike.path]
        suggested, reason = self._suggestion(Candidate(draft, alike, rival))
        found = Candidate(draft, alike, self._target(params) or rival)
        is_thin = suggested == "skip" and not alike.pauses
        value = (_THIN_VALUE if is_thin else _VALUE) + (node.weight or 0.8) / 100
        told = (suggested, reason, found, digest_of(key), value, node.path, params)
        return Proposal(key, draft.name, self._choices(found), *told)

    def _suggestion(self, found: Candidate) -> tuple[str, str]:
        draft, rival, alike = found.draft, found.rival, found.likeness
        sources = counted(len(draft.members), "source")
        if rival and alike.pauses:
            return "skip", f"“{rival.title}” says nearly the same ({alike.score:.0%} alike)."
        if rival and any(passage.use for passage in self._new_to(rival, draft)):
            return "merge", f"{rival.path} has this name, and lacks some of these passages."
        if rival:
            return "skip", f"{rival.path} has this name, and nothing here would add to it."
        if draft.explains:
            return "promote", f"{sources}, and no page on it."
        return (
            "skip",
            f"{sources}, but too little in them explains it; a page needs your own words.",
        )

    def _new_to(self, page: Document, draft: Draft) -> list[Passage]:
        return draft.new_to(page)

    def _draft(self, graph: KnowledgeGraph, node: Node, params: Params) -> Draft:
        name = one_line(text(params, "name")) or node.name
        if not any(map(str.isalnum, name)):
            raise BadInput("bad-params", "a page's name needs a letter or digit")
        offered = passages_for(graph, node, self._workspace.tree)
        flipped = switches(params, "passages", [passage.anchor for passage in offered])
        has_better = any(passage.use for passage in offered)
        taken = [p for p in offered if flipped.get(p.anchor, bool(p.use) or not has_better)]
        members = [m for m in ranked_members(graph, node) if self._workspace.tree.exists(m.path)]
        cited = Counter(n for m in members for n in graph.targets(m.id, "evidenced_by"))
        code = [n for n, _ in cited.most_common() if language_of(n.path) and n not in members]
        return Draft(node, name, offered, taken, members, code[:_MOST_CODE])

    def _namesake(self, draft: Draft, pages: dict[str, Document]) -> Document | None:
        """A concept page, or else one of the sources, whose title is the draft's name."""
        sources = {
            member.path: member.name for member in draft.members if member.type == "wiki_page"
        }
        for path, title in ({path: page.title for path, page in pages.items()} | sources).items():
            if key_of(title) == key_of(draft.name):
                with contextlib.suppress(BadInput):
                    return self._workspace.tree.document(path)
        return None

    def _target(self, params: Params) -> Document | None:
        path = text(params, "target")
        if path and not path.lower().endswith(MARKDOWN):
            raise BadInput("bad-target", "is no Markdown page; name one as the target", path)
        return self._workspace.tree.document(path) if path else None


def key_for(node: Node) -> str:
    return f"{KIND}:{slug_of(node.name)}"


def _subjects(graph: KnowledgeGraph) -> dict[str, Node]:
    """By key, the most important first. A domain that has a topic's name adds no question."""
    topics = [topic for topic in graph.of_type("topic") if topic.id not in SHELVES]
    subjects: dict[str, Node] = {}
    for node in topics + graph.of_type("domain"):
        subjects.setdefault(key_for(node), node)
    return dict(sorted(subjects.items(), key=lambda pair: -(pair[1].weight or 0.8)))
