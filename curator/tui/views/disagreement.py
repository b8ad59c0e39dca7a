"""Two documents whose advice cannot both be followed, passage against passage."""

from rich.console import Group, RenderableType

from curator.core.learnings.api import Clash, WrittenMerge
from curator.tui.drawing import ACCENT, QUIET, clickable, single_line
from curator.tui.views import writing_parts
from curator.tui.views.base import Controls, ProposalView, Shown, Switch
from curator.tui.widgets.document_view import DocumentView


class View(ProposalView):
    offers = frozenset({"pick", "edit", "read"})

    def switches(self, shown: Shown) -> list[Switch]:
        return writing_parts.edit_switches(_written(shown))

    def result(self, shown: Shown) -> RenderableType | None:
        written = _written(shown)
        return writing_parts.Edits(written, shown) if written else None

    def evidence(self, shown: Shown) -> RenderableType:
        clash, rows = _clash(shown), []
        paths = sorted((clash.old.path, clash.new.path))
        for number, path in enumerate(paths, 1):
            holds = path == clash.new.path
            role = "" if shown.choice == "skip" else "to follow " if holds else "to change "
            label = (f" {'●' if holds else '○'} {number} {role}", ACCENT if holds else QUIET)
            row = single_line(label, path.rpartition("solutions/")[2])
            rows.append(clickable(row, "pick", number))
        old, new = (f"learning {paths.index(one.path) + 1}" for one in (clash.old, clash.new))
        new_first = paths[0] == clash.new.path
        opposed = writing_parts.disagreements(clash.found, (old, new), new_first=new_first)
        return Group(*rows, *opposed)

    def documents(self, shown: Shown) -> list[RenderableType]:
        return [DocumentView(one.document) for one in (_clash(shown).old, _clash(shown).new)]

    def pick(self, shown: Shown, number: int, controls: Controls) -> None:
        paths = sorted((_clash(shown).old.path, _clash(shown).new.path))
        if number <= len(paths):
            controls.adjust({"target": paths[len(paths) - number], "edits": None})

    def edit(self, shown: Shown, controls: Controls) -> None:
        if _written(shown):
            writing_parts.ask_for_guidance(shown, controls)
        else:
            writing_parts.ask_for_condition(shown, controls)


def _written(shown: Shown) -> WrittenMerge | None:
    return _clash(shown).written if shown.choice == "correct" else None


def _clash(shown: Shown) -> Clash:
    assert isinstance(shown.proposal.evidence, Clash)
    return shown.proposal.evidence
