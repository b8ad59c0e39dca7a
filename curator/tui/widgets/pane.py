"""A scrolling view of any Rich renderable, drawn line by line."""

import asyncio
import re
import time
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice

from rich.console import ConsoleDimensions, RenderableType
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.worker import Worker

from curator.tui.widgets.clicking import Clickable
from curator.tui.widgets.lines import Lines

_REST = 0.04
_STRETCH = 0.004
"""Work that can wait is done for so many seconds at a time, with as long for keys in between."""
_WORD = re.compile(r"[^\W_]+")


class Pane(Lines, Clickable):
    def __init__(self, content: RenderableType = "", id: str | None = None) -> None:
        super().__init__(id=id)
        self._content = content
        self._lines: list[Strip] = []
        self._rest: Iterator[Strip] | None = None
        self._finishing: Worker[None] | None = None
        self._width = 0
        self._marked_words: set[str] = set()
        self._marked: int | None = None

    @property
    def text(self) -> str:
        return "\n".join(line.text.rstrip() for line in self._lines)

    def show(
        self,
        content: RenderableType,
        *,
        keep_place: bool = False,
        hurry: bool = False,
        upcoming: Iterable[RenderableType] = (),
    ) -> None:
        """In a hurry, only what is in view is laid out now, and the rest between keys.

        So is the first screenful of what is `upcoming`, for content that remembers its layout.
        """
        self._content = content
        self.is_drawn = False
        if not keep_place:
            self.scroll_to(y=0, animate=False, immediate=True)
        self._lay_out(hurry, upcoming)

    def reveal(self, marker: str, lines_after: int = 0) -> None:
        """Scroll to the first line drawn in a style whose meta has `marker`."""
        for number, line in enumerate(self._as_needed()):
            if any(segment.style and marker in segment.style.meta for segment in line):
                self._lines += islice(self._rest or (), lines_after + self.size.height)
                self._set_height(max(len(self._lines), self.virtual_size.height * bool(self._rest)))
                area = Region(0, number, 1, 1 + lines_after)
                self.call_after_refresh(self.scroll_to_region, area, animate=False)
                return
        self._finish()

    def _as_needed(self) -> Iterator[Strip]:
        """The lines, laid out no further than they are read."""
        yield from tuple(self._lines)
        for line in self._rest or ():
            self._lines.append(line)
            yield line

    def mark(self, excerpt: str) -> None:
        """Scroll to the line that has most of these words, and highlight it."""
        self._marked_words, self._marked = set(_WORD.findall(excerpt.casefold())), None
        self._find_marked()

    def _find_marked(self) -> None:
        if self._marked_words and self._width > 0:
            self._finish()
            words = (set(_WORD.findall(line.text.casefold())) for line in self._lines)
            shared = [len(own & self._marked_words) for own in words]
            if max(shared, default=0):
                self._marked = shared.index(max(shared))
                area = Region(0, self._marked, 1, 4)
                self.call_after_refresh(self.scroll_to_region, area, animate=False)

    def scroll_half_page(self, direction: int) -> None:
        self._finish()
        self.scroll_relative(y=direction * max(self.size.height // 2, 1), animate=False)

    def on_resize(self) -> None:
        if self.scrollable_content_region.width != self._width:
            self._lay_out(hurry=not self.app.is_headless)
            self._find_marked()

    def render_lines(self, crop: Region) -> list[Strip]:
        self.is_drawn = self._width > 0  # until it has a width, the lines are blank or outdated
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        row = y + self.scroll_offset.y
        line = self._lines[row] if row < len(self._lines) else Strip([])
        if row == self._marked:
            line = line.apply_style(Style(reverse=True))
        return line.apply_style(self.base_style)

    def _lay_out(self, hurry: bool = False, upcoming: Iterable[RenderableType] = ()) -> None:
        self._width = self.scrollable_content_region.width
        if self._width > 0:
            if self._finishing:
                self._finishing.cancel()
            self._lines, self._rest = [], self._lines_of(self._content)
            if hurry:
                self._lines += islice(self._rest, self.scroll_offset.y + self.size.height)
                self._finishing = self.run_worker(partial(self._finish_between_keys, upcoming))
            else:
                self._finish()
        self.refresh()

    def _lines_of(self, content: RenderableType) -> Iterator[Strip]:
        console = self.app.console
        options = console.options.update(width=self._width, markup=False, highlight=False)
        options.size = ConsoleDimensions(*self.app.size)  # the console's own may not be the app's
        return map(Strip, Segment.split_lines(console.render(content, options.reset_height())))

    async def _finish_between_keys(self, upcoming: Iterable[RenderableType]) -> None:
        await asyncio.sleep(_REST)
        screenfuls = (islice(self._lines_of(content), self.size.height) for content in upcoming)
        steps = chain(*screenfuls, map(self._lines.append, self._rest or ()))
        until = time.perf_counter() + _STRETCH
        for _ in steps:
            if time.perf_counter() > until:
                if len(self._lines) > self.virtual_size.height:
                    self._set_height(len(self._lines))
                await asyncio.sleep(_STRETCH)
                until = time.perf_counter() + _STRETCH
        self._finish()

    def _finish(self) -> None:
        if self._rest:
            self._lines += self._rest
            self._rest = None
            self._set_height(len(self._lines))

    def _set_height(self, lines: int) -> None:
        size = Size(self._width, lines)
        if self.show_vertical_scrollbar and lines > self.scroll_offset.y + self.size.height:
            # Only the scrollbar's thumb changes, and Textual would lay out the whole screen for it.
            self.set_reactive(Pane.virtual_size, size)
            self.vertical_scrollbar.window_virtual_size = lines
        else:
            self.virtual_size = size
