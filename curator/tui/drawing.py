"""Small pieces of styled text. Whatever comes from a file goes through `plain`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.padding import Padding
from rich.style import Style
from rich.table import Table
from rich.text import Text

from curator.core.problems import Finding
from curator.core.text.display import one_line, printable

# The terminal's own colour names: Textual maps them to a dark or a light palette.
GOOD, BAD, CAUTION, ACCENT, QUIET = "green", "bright_red", "yellow", "cyan", "dim"
WIDE_WINDOW = 100
"""Columns."""
LOW_WINDOW, TALL_WINDOW = 30, 44
"""Rows. The lower the window, the more the evidence is summed up, so that the diff is in view."""
_PIECE = re.compile(r" *(?:[^ /]*/|[^ /]+) *")


def plain(text: str, style: str | Style = "") -> Text:
    """`text` as it is: never markup, never an escape."""
    return Text(printable(text).expandtabs(4), style)


def single_line(*parts: str | Text | tuple[str, str]) -> Text:
    """Parts on one line that ends in an ellipsis rather than wraps."""
    line = Text(no_wrap=True, overflow="ellipsis")
    for part in parts:
        if not isinstance(part, Text):
            text, style = (part, "") if isinstance(part, str) else part
            part = plain(text.replace("\n", " "), style)  # noqa: PLW2901
        line.append_text(part)
    return line


def clickable(text: Text, action: str, *arguments: object) -> Text:
    """`text`, which runs this action of its tab when it is clicked in a `Pane`."""
    text.stylize(Style.from_meta({"action": action, "arguments": arguments}))
    return text


def bar(share: float, width: int = 10, style: str = ACCENT) -> Text:
    filled = min(width, max(round(share * width), 1 if share > 0 else 0))
    return Text.assemble(("▆" * filled, style), ("▁" * (width - filled), QUIET))


def heading(title: str, style: str = "bold") -> Text:
    """A title on a rule across the pane."""
    label = f" {one_line(title)} " if title else ""
    line = single_line(("──", QUIET), (label, style), ("─" * 400, QUIET))
    line.overflow = "crop"
    return line


@dataclass(frozen=True)
class Flow:
    """Pieces in a row that wraps between them, never inside one that fits."""

    pieces: Sequence[Text]
    gap: str = "  "

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        row = Text()
        for piece in self.pieces:
            if row and row.cell_len + len(self.gap) + piece.cell_len > options.max_width:
                yield row
                row = Text()
            row.append_text(Text(self.gap if row else "", QUIET)).append_text(piece)
        yield row


@dataclass(frozen=True)
class PathLine:
    """A path on one line, if leaving out folders can do that."""

    label: Text
    path: str

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        room, shown = options.max_width - self.label.cell_len, self.path
        *folders, name = self.path.split("/")
        while folders and cell_len(shown) > room:
            del folders[0]
            shown = "/".join(("…", *folders, name))
        path = plain(shown, ACCENT)
        fits = path.cell_len <= room
        yield Text.assemble(self.label, path) if fits else hanging(self.label, path)


def wrapped(text: Text, console: Console, width: int) -> Iterator[Text]:
    """Also after a slash. Rich would move a long path to a new row, and cut it in mid-name."""
    breaks, used = [], 0
    for piece in _PIECE.finditer(text.plain) if text.cell_len > width else ():
        if used and used + cell_len(piece[0].rstrip()) > width:
            breaks.append(piece.start())
            used = 0
        used += cell_len(piece[0])
    for row in text.divide(breaks) if breaks else [text]:
        row.rstrip()
        yield from [row] if row.cell_len <= width else row.wrap(console, width, overflow="fold")


@dataclass(frozen=True)
class WithPaths:
    """Text that may have long paths in it."""

    text: Text

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for line in self.text.split(allow_blank=True):
            yield from wrapped(line, console, max(options.max_width, 1))


def hanging(label: str | Text, body: RenderableType) -> Table:
    """`body`, wrapped so that it stays to the right of `label`."""
    if isinstance(body, Text) and "/" in body.plain and not body.no_wrap:
        body = WithPaths(body)
    grid = Table.grid(expand=True)
    grid.add_column(
        no_wrap=True, width=(plain(label) if isinstance(label, str) else label).cell_len
    )
    grid.add_column(ratio=1, overflow="fold")
    grid.add_row(plain(label) if isinstance(label, str) else label, body)
    return grid


def side_by_side(*columns: RenderableType) -> Table:
    grid = Table.grid(expand=True, padding=(0, 2))
    for _ in columns:
        grid.add_column(ratio=1, overflow="fold")
    grid.add_row(*columns)
    return grid


def stacked(*parts: RenderableType) -> Group:
    return Group(*(piece for part in parts for piece in (part, heading(""))))


def faults(findings: Iterable[Finding], in_view: str = "") -> Group:
    """The path of the file `in_view` is not said again."""

    def row(finding: Finding) -> Table:
        mark = ("✗ ", BAD) if finding.severity == "error" else ("! ", CAUTION)
        place = "line " if finding.path == in_view else f"{finding.path}:"
        return hanging(plain(*mark), plain(f"{place}{finding.line}: {finding.message}"))

    return Group(*map(row, findings))


def empty_state(title: str, explanation: str, *commands: str) -> Padding:
    """What would appear here, and how to get it."""
    steps = (plain(f"  {command}", ACCENT) for command in commands)
    return Padding(Group(plain(title, "bold"), Text(), plain(explanation), Text(), *steps), (1, 1))
