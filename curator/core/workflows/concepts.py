"""The graph's questions for a person, and the way from a concept into the living wiki."""

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING

from curator.core.graph.library import Graph
from curator.core.graph.questions.concept import ConceptKind
from curator.core.graph.questions.dead_links import DeadLinkKind
from curator.core.graph.questions.drafts import Candidate, Draft
from curator.core.graph.questions.judgment import JudgmentKind
from curator.core.graph.questions.written import Sentence
from curator.core.learnings.stale.source_tree import SourceTree
from curator.core.markdown.document import Document
from curator.core.review.params import text
from curator.core.review.proposal import Choice, Params, Plan, ProposalKind
from curator.core.sources.kinds.learnings import learnings_folder
from curator.core.text.display import counted
from curator.core.wiki.passages import CitedPassage

if TYPE_CHECKING:
    from curator.core.wiki.library import Wiki

_TO_WIKI = Choice("wiki", "add to the wiki")


def proposal_kinds(graph: Graph, wiki: "Wiki") -> list[ProposalKind]:
    def tracer() -> Callable[[str], str | None]:
        return SourceTree(graph.workspace, learnings_folder(graph.workspace)).successor

    dead_links = DeadLinkKind(graph.workspace.tree, tracer)
    return [WikiConceptKind(graph, wiki), JudgmentKind(graph), dead_links]


class WikiConceptKind(ConceptKind):
    """Where there is a living wiki a concept can go there, and its pages change only its way."""

    known_params = (*ConceptKind.known_params, "area")

    def __init__(self, graph: Graph, wiki: "Wiki") -> None:
        super().__init__(graph)
        self._wiki = wiki

    def _choices(self, found: Candidate) -> tuple[Choice, ...]:
        *writing, skip = super()._choices(found)
        has_wiki = self._workspace.tree.exists(self._wiki.folder)
        merges_there = found.rival is not None and self._is_in_wiki(found.rival.path)
        return (*writing, _TO_WIKI, skip) if has_wiki and not merges_there else (*writing, skip)

    def _new_to(self, page: Document, draft: Draft) -> list[Sentence]:
        """The wiki takes no passage from itself."""
        new, is_inside = super()._new_to(page, draft), self._is_in_wiki(page.path)
        return [s for s in new if not (is_inside and self._is_in_wiki(s.cites[0].path))]

    def _plan(self, found: Candidate, choice: str, params: Params) -> Plan:
        if choice == _TO_WIKI.name:
            return self._into_wiki(found, None, text(params, "area") or self._area(found))
        if choice == "merge" and found.rival and self._is_in_wiki(found.rival.path):
            return self._into_wiki(found, found.rival.path, "")
        return super()._plan(found, choice, params)

    def _into_wiki(self, found: Candidate, page: str | None, area: str) -> Plan:
        draft = found.draft
        new = [CitedPassage(s.text, s.cites[0].path, s.cites[0].source) for s in draft.taken]
        new = [passage for passage in new if not self._is_in_wiki(passage.source)]
        changes = self._wiki.add_passages(draft.name, new, page, area) if new else None
        if not changes:
            return Plan(f"Leave the wiki as it is: it already has these passages on “{draft.name}”")
        target = changes.paths[0]
        summary = f"Write {counted(len(new), 'passage')} to {target}, with evidence"
        return Plan(summary, changes, target, {"target": target})

    def _area(self, found: Candidate) -> str:
        """The area of the wiki that has most of the topic's pages, if any has one."""
        areas = f"{self._wiki.folder}/areas/"
        paths = (member.path for member in found.draft.members if member.path.startswith(areas))
        counts = Counter(path.removeprefix(areas).partition("/")[0] for path in paths)
        return max(counts, key=counts.__getitem__, default="")

    def _is_in_wiki(self, path: str) -> bool:
        return path.startswith(f"{self._wiki.folder}/")
