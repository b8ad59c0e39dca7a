"""Two documents that may be one: which stays, what they share, and what would move."""

from rich.console import Group, RenderableType

from curator.core.learnings.api import Likeness
from curator.core.text.display import counted
from curator.tui.drawing import ACCENT, QUIET, clickable, single_line
from curator.tui.views import overlap_parts, writing_parts
from curator.tui.views.base import Controls, ProposalView, Shown, Switch
from curator.tui.widgets.document_view import DocumentView

_FATES = {"consolidate": "delete:", "supersede": "supersede:"}


class View(ProposalView):
    offers = frozenset({"pick", "read", "edit"})

    def switches(self, shown: Shown) -> list[Switch]:
        found = _found(shown)
        if shown.choice != "consolidate":
            return overlap_parts.switches(found.candidate, [])
        switches = overlap_parts.switches(found.candidate, [] if found.written else found.offers)
        return switches + writing_parts.edit_switches(found.written)

    def evidence(self, shown: Shown) -> RenderableType:
        found = _found(shown)
        in_order = sorted((found.kept, found.removed), key=lambda one: one.path)
        fate, rows = _FATES.get(shown.choice, ""), []
        for number, learning in enumerate(in_order, 1):
            goes = bool(fate) and learning is found.removed
            role = (fate if goes else "keep:").ljust(len(fate) + 1) if fate else ""
            row = single_line(
                (f" {number} {role}", QUIET if goes else ACCENT),
                learning.title,
                (f"  {found.base.name(learning.path)}", QUIET),
            )
            rows.append(clickable(row, "pick", number))
        if found.others:
            names = ", ".join(path.rpartition("/")[2] for path in found.others)
            others = counted(len(found.others), "other is", "others are")
            rows.append(single_line((f" {others} similar: {names}", QUIET)))
        kept, removed = (
            f"learning {in_order.index(one) + 1}" for one in (found.kept, found.removed)
        )
        opposed = writing_parts.disagreements(
            found.disagreements, (kept, removed), new_first=in_order[0] is found.removed
        )
        return Group(
            *rows, overlap_parts.Dimensions(found.candidate, shown, (removed, kept)), *opposed
        )

    def result(self, shown: Shown) -> RenderableType | None:
        if shown.choice == "consolidate" and (written := _found(shown).written):
            return writing_parts.Edits(written, shown)
        return overlap_parts.passages(_found(shown).offers, shown)

    def documents(self, shown: Shown) -> list[RenderableType]:
        found = _found(shown)
        return [DocumentView(found.removed.document), DocumentView(found.kept.document)]

    def pick(self, shown: Shown, number: int, controls: Controls) -> None:
        found = _found(shown)
        for path in sorted((found.kept.path, found.removed.path))[number - 1 : number]:
            forgotten = dict.fromkeys(("dimensions", "passages", "edits"))
            choice = shown.choice if shown.choice in _FATES else "consolidate"
            controls.adjust({"target": path, **forgotten}, choice)

    def edit(self, shown: Shown, controls: Controls) -> None:
        writing_parts.ask_for_guidance(shown, controls)


def _found(shown: Shown) -> Likeness:
    assert isinstance(shown.proposal.evidence, Likeness)
    return shown.proposal.evidence
