"""A model's summary of a wiki page. The diff shows it, so above that is only what it leaves out."""

from rich.console import Group, RenderableType

from curator.core.wiki.api import SKIP
from curator.tui.drawing import plain
from curator.tui.views.base import PlainView, Shown


class View(PlainView):
    def evidence(self, shown: Shown) -> RenderableType:
        summary, *left_out = map(plain, shown.proposal.evidence.describe())
        return Group(summary, *left_out) if shown.choice == SKIP else Group(*left_out)
