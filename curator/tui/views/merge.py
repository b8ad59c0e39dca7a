"""A fleet entry that two git branches changed, in the Inbox: one version below the other."""

from collections import Counter

from rich.console import Group, RenderableType
from rich.text import Text

from curator.tui.drawing import CAUTION, QUIET, hanging, plain
from curator.tui.views.base import PlainView, Shown


class View(PlainView):
    def evidence(self, shown: Shown) -> RenderableType:
        """Each version is a title with indented lines. Those that no other has stand out."""
        lines = list(shown.proposal.evidence.describe())
        times = Counter(lines)

        def drawn(line: str) -> RenderableType:
            text = line.lstrip(" ")
            if text != line:
                indent = " " * (len(line) - len(text))
                return hanging(indent, plain(text, CAUTION if times[line] == 1 else ""))
            name, colon, holders = line.partition(": ")
            if not colon:
                return plain(line)
            return Text.assemble(plain(name + colon, "bold"), plain(holders, QUIET))

        return Group(*map(drawn, lines))
