"""Patches as a person reads them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from curator.core.store.diff import diff_lines
from curator.core.store.patch import Patch
from curator.core.text.display import counted
from curator.tui.drawing import ACCENT, BAD, GOOD, QUIET, hanging, plain

MAX_LINES = 1500
_STYLES = {"+": GOOD, "-": BAD, " ": QUIET}
_OWN_RECORDS = (".curator/verdicts/", ".curator/inbox/")


@dataclass(frozen=True)
class DiffView:
    """With `brief`, a change to curator's own records is named but not spelled out."""

    patches: Sequence[Patch]
    brief: bool = False

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for patch in self.patches:
            verb = "create" if not patch.before else "change" if patch.after else "remove"
            yield hanging(plain(f"{verb} ", "bold"), plain(patch.path, ACCENT))
            if not (self.brief and patch.path.startswith(_OWN_RECORDS)):
                yield from _hunks(patch, console, options.max_width)


def _hunks(patch: Patch, console: Console, width: int) -> Iterator[Text]:
    lines = islice(diff_lines(patch), 1, None)  # the first hunk needs no separator
    for sign, content in islice(lines, MAX_LINES):
        if sign == "@":
            yield Text("  ⋯", QUIET)
            continue
        text = plain(content)
        fits = text.cell_len <= width - 2
        for part in [text] if fits else text.wrap(console, max(width - 2, 1), overflow="fold"):
            yield Text(f"{sign} {part.plain.rstrip()}", _STYLES[sign], no_wrap=True)
    if more := sum(1 for _ in lines):
        yield Text(f"  … and {counted(more, 'more line')}", QUIET)
