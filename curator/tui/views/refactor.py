"""A split, merge or regrouping in the Inbox: what would go where."""

from rich.console import Group, RenderableType

from curator.core.wiki.api import Refactor
from curator.tui.drawing import ACCENT, QUIET, hanging, plain, single_line
from curator.tui.views.base import ProposalView, Shown

_SHOWN = 3


class View(ProposalView):
    numbers_choices = True

    def evidence(self, shown: Shown) -> RenderableType:
        refactor = shown.proposal.evidence
        assert isinstance(refactor, Refactor)
        rows: list[RenderableType] = [single_line((refactor.subject, QUIET))]
        for name, members in refactor.parts.items():
            rows.append(single_line((name, f"bold {ACCENT}"), (" would get", QUIET)))
            rows += (hanging("  • ", plain(member)) for member in members[:_SHOWN])
            if len(members) > _SHOWN:
                rows.append(plain(f"    and {len(members) - _SHOWN} more", QUIET))
        return Group(*rows)
