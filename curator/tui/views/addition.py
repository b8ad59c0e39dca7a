"""A learning that a branch added or changed: what is closest, and what folding would move."""

from rich.console import Group, RenderableType
from rich.text import Text

from curator.core.workflows.branch.additions import Addition
from curator.tui.drawing import ACCENT, QUIET, heading, single_line
from curator.tui.views import overlap_parts
from curator.tui.views.base import Controls, ProposalView, Shown, Switch
from curator.tui.widgets.document_view import DocumentView


class View(ProposalView):
    offers = frozenset({"pick", "edit", "target", "read"})

    def switches(self, shown: Shown) -> list[Switch]:
        found = _found(shown)
        moving = found.offers if shown.choice == "fold" else []
        return overlap_parts.switches(found.overlap.target, moving) if found.overlap.target else []

    def evidence(self, shown: Shown) -> RenderableType:
        found = _found(shown)
        how = "changed " if found.earlier else "new "
        parts: list[RenderableType] = [single_line((how, ACCENT), (found.learning.path, QUIET))]
        if target := found.overlap.target:
            parts.append(overlap_parts.Candidates(found.overlap.candidates, target))
            parts.append(overlap_parts.Dimensions(target, shown, ("the addition", "the learning")))
        return Group(*parts)

    def result(self, shown: Shown) -> RenderableType | None:
        found = _found(shown)
        if shown.choice == "fold":
            return overlap_parts.passages(found.offers, shown)
        if shown.choice == "keep" and found.overlap.draft.passages:
            added = DocumentView(found.overlap.draft.document)
            return Group(heading("what this branch added"), added, Text())
        return None

    def documents(self, shown: Shown) -> list[RenderableType]:
        found = _found(shown)
        closest = [found.overlap.target.learning] if found.overlap.target else []
        return [DocumentView(learning.document) for learning in (found.learning, *closest)]

    def pick(self, shown: Shown, number: int, controls: Controls) -> None:
        overlap_parts.pick_candidate(_found(shown).overlap, number, controls)

    def edit(self, shown: Shown, controls: Controls) -> None:
        controls.curator_app.edit_file(shown.proposal.path)
        controls.adjust({"passages": None})

    def target(self, shown: Shown, controls: Controls) -> None:
        overlap_parts.search_target("Which document should this be merged into?", "fold", controls)


def _found(shown: Shown) -> Addition:
    assert isinstance(shown.proposal.evidence, Addition)
    return shown.proposal.evidence
