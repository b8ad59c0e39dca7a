"""A list that draws only the rows in view, so that its length costs nothing."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from rich.console import Console
from rich.style import Style
from rich.text import Span, Text
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip

from curator.tui.widgets.lines import Lines

T = TypeVar("T")


class Rows(Lines, Generic[T]):
    COMPONENT_CLASSES = {"rows--cursor"}

    class Moved(Message):
        """The person has moved the cursor."""

        def can_replace(self, message: Message) -> bool:
            return isinstance(message, Rows.Moved)

    class Chosen(Message):
        """The row under the cursor was double-clicked."""

    def __init__(self, draw: Callable[[T], Text]) -> None:
        super().__init__()
        self._draw = draw
        self.items: Sequence[T] = ()
        self.cursor = self._width = 0
        self._headings: Mapping[int, Text] = {}
        self._heading_rows: list[int] = []
        self._heading_lines: list[int] = []

    @property
    def current(self) -> T | None:
        return self.items[self.cursor] if self.items else None

    @property
    def room(self) -> int:
        """The columns for a row's text, beside the cursor's mark and the margin."""
        return self.scrollable_content_region.width - 3

    def show(
        self, items: Sequence[T], cursor: int = 0, headings: Mapping[int, Text] | None = None
    ) -> None:
        """Each of `headings` stands above the row with its number. The cursor passes over it."""
        self.items, self.is_drawn = items, False
        self._headings = headings or {}
        self._heading_rows = sorted(self._headings)
        self._heading_lines = [row + above for above, row in enumerate(self._heading_rows)]
        self.virtual_size = Size(0, len(items) + len(self._headings))
        self._place(cursor)
        self.refresh()
        self.call_after_refresh(self._reveal)

    def move_to(self, row: int) -> None:
        before = self.cursor
        self._place(row)
        if self.cursor != before:
            self.is_drawn = False
            self.refresh_line(self._line_of(before))
            self.refresh_line(self._line_of(self.cursor))
            self.post_message(self.Moved())

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and (row := self._row_at(offset.y)[0]) < len(self.items):
            self.move_to(row)
            if event.chain == 2:
                self.post_message(self.Chosen())

    def render_lines(self, crop: Region) -> list[Strip]:
        self.is_drawn, self._width = True, self.scrollable_content_region.width
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        (row, is_heading), width = self._row_at(y), self._width
        if row >= len(self.items):
            return Strip.blank(width, self.base_style)
        at_cursor = row == self.cursor and not is_heading
        if is_heading:
            text = Text.assemble(" ", self._headings[row], end="")
        else:
            text = Text.assemble("▸ " if at_cursor else "  ", self._draw(self.items[row]), end="")
        style = self.get_component_rich_style("rows--cursor") if at_cursor else self.base_style
        return _strip(text.plain, tuple(text.spans), style, width, self.app.console)

    def _place(self, row: int) -> None:
        self.cursor = max(0, min(row, len(self.items) - 1))
        self._reveal()

    def _reveal(self) -> None:
        above = self.cursor in self._headings
        lines = Region(0, self._line_of(self.cursor) - above, 1, 1 + above)
        self.scroll_to_region(lines, animate=False, immediate=True)

    def _line_of(self, row: int) -> int:
        return row + bisect_right(self._heading_rows, row)

    def _row_at(self, y: int) -> tuple[int, bool]:
        """The row on this line of the screen, or the one below if the line is its heading."""
        line = y + self.scroll_offset.y
        above = bisect_right(self._heading_lines, line)
        is_heading = bool(above) and self._heading_lines[above - 1] == line
        return line - above + is_heading, is_heading


@lru_cache(maxsize=256)
def _strip(
    words: str, spans: tuple[Span, ...], style: Style, width: int, console: Console
) -> Strip:
    """Remembered, since a list that scrolls by a line draws all its lines again."""
    text = Text(words, spans=list(spans), end="")
    text.truncate(width - 1, overflow="ellipsis")
    return Strip(text.render(console)).apply_style(style).crop_extend(0, width, style)
