"""Small screens over a tab. Each gives None when it is left with escape."""

import asyncio
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Generic, TypeVar, cast

from rich.cells import cell_len
from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.binding import Binding
from textual.containers import Vertical
from textual.events import Click
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from curator.tui import keymap
from curator.tui.drawing import QUIET, Flow, clickable, plain
from curator.tui.sight import Offer, Sight
from curator.tui.widgets.bars import Notice
from curator.tui.widgets.line_input import LineInput, joined
from curator.tui.widgets.pane import Pane
from curator.tui.widgets.rows import Rows

if TYPE_CHECKING:
    from curator.tui.app import CuratorApp

T = TypeVar("T")


class Hint(Static):
    """Each part starts with a key, which a click on it presses."""

    ALLOW_SELECT = False

    def on_click(self, event: Click) -> None:
        if key := event.style.meta.get("action"):
            self.app.simulate_key(key)


def _button(hint: str) -> Text:
    key = hint.partition(" ")[0]
    return clickable(plain(hint, QUIET), "escape" if key == "esc" else key)


class Dialog(ModalScreen[T | None]):
    """If its result is written with no further preview, the dialog `writes`: it must be seen."""

    BINDINGS = [("escape", "dismiss(None)")]

    def __init__(self, title: str, hint: str, *, writes: bool = False) -> None:
        super().__init__()
        self._heading = title
        self._hint = hint
        self._writes = writes
        self.notice = Notice()

    @property
    def curator_app(self) -> "CuratorApp":
        return cast("CuratorApp", self.app)

    @cached_property
    def sight(self) -> Sight:
        return Sight(self.curator_app.pace)

    def offer(self) -> Offer:
        return Offer(self, self._heading)

    def note_paint(self) -> None:
        self.sight.show(self.offer())
        self.sight.painted()

    def answer(self, result: T) -> None:
        """Close with this result, unless that would write something unseen."""
        if not self._writes or self.curator_app.may_write(self.sight, self.offer()):
            self.dismiss(result)

    def dismiss(self, result: T | None = None) -> AwaitComplete:
        """Textual would close whichever screen is on top, even if this one is closed already."""
        return super().dismiss(result) if self.is_active else AwaitComplete()

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(plain(self._heading, "bold"), classes="dialog-title")
            yield from self.compose_body()
            yield self.notice
            yield Hint(Flow([_button(part) for part in self._hint.split(" · ")], " · "))

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError


class Prompt(Dialog[str]):
    """Asks for a line of text."""

    def __init__(self, title: str, value: str = "", *, writes: bool = False) -> None:
        super().__init__(title, "enter confirms · esc cancels", writes=writes)
        self._value = value
        self._input = LineInput(joined(value), compact=True, select_on_focus=False)
        self._whole_text = Static(classes="whole-text")

    def compose_body(self) -> ComposeResult:
        yield self._input
        yield self._whole_text

    def on_mount(self) -> None:
        end = cell_len(self._input.value)  # where the cursor is
        self.call_after_refresh(self._input.scroll_to, x=end, animate=False, force=True)

    def on_input_changed(self) -> None:
        self.call_after_refresh(self._show_whole_text)

    def _show_whole_text(self) -> None:
        """Below the field, if that shows only a part."""
        text = plain(self._input.value, QUIET)
        self._whole_text.display = text.cell_len >= self._input.size.width > 0
        if self._whole_text.display:
            self._whole_text.update(text)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        """A text of several lines keeps them, unless it was edited."""
        self.answer((self._value if event.value == joined(self._value) else event.value).strip())


class Picker(Dialog[T], Generic[T]):
    """Asks for one of the things that `find` gives for what has been typed."""

    BINDINGS = [("down", "move(1)"), ("up", "move(-1)")]

    def __init__(
        self,
        title: str,
        find: Callable[[str], Sequence[T]],
        draw: Callable[[T], Text],
        *,
        writes: bool = False,
    ) -> None:
        enter = "enter picks and writes" if writes else "enter picks"
        super().__init__(title, f"type to search · ↑↓ move · {enter} · esc cancels", writes=writes)
        self._find = find
        self._input = LineInput(placeholder="search", compact=True)
        self._draw = draw
        self._rows = Rows(draw)
        self._whole_row = Static(classes="whole-row")
        self._nothing = Static()
        self._nothing.display = False
        self._listed: str | None = None
        self._finding = asyncio.Lock()

    def compose_body(self) -> ComposeResult:
        yield self._input
        yield self._nothing
        yield self._rows
        yield self._whole_row

    def on_mount(self) -> None:
        self._list_soon()

    def on_input_changed(self) -> None:
        self._list_soon()

    async def on_input_submitted(self) -> None:
        await self._list()  # enter may have come before the rows for what was typed
        self.on_rows_chosen()

    def on_rows_moved(self) -> None:
        """A row that is cut short in the list can be read below it."""
        row = Text() if self._rows.current is None else self._draw(self._rows.current)
        self._whole_row.update(row if row.cell_len > self._rows.room else "", layout=False)

    def on_rows_chosen(self) -> None:
        if self._rows.current is None:
            self.curator_app.refuse("There is nothing to pick.")
        else:
            self.answer(self._rows.current)

    def offer(self) -> Offer:
        return Offer(self, self._heading, adjusted=self._rows.current)

    def note_paint(self) -> None:
        if self._rows.is_drawn:
            super().note_paint()

    def _list_soon(self) -> None:
        self.run_worker(self._list())

    async def _list(self) -> None:
        curator_app = self.curator_app
        async with self._finding:
            if (words := self._input.value) != self._listed:
                if words.strip() and not self._rows.items:  # a first search may build an index
                    self._nothing.update(plain("\nSearching…", QUIET))
                    self._nothing.display = True
                with curator_app.reporting():
                    self._rows.show(await curator_app.in_thread(lambda: self._find(words)))
                self._listed = words
                self.call_after_refresh(self.on_rows_moved)
                self._nothing.update(plain("\nNothing matches.", QUIET))
                self._nothing.display = bool(words.strip()) and not self._rows.items

    def action_move(self, by: int) -> None:
        self._rows.move_to(self._rows.cursor + by)


class Sheet(Dialog[bool]):
    """Shows something long. With `accept`, enter gives True, and the hint says what that does."""

    BINDINGS = [
        Binding(keymap.DEFAULTS[name], action, id=name)
        for name, action in {
            "accept": "accept",
            "quit": "dismiss(None)",
            "help": "dismiss(None)",
            "down": "scroll(1)",
            "up": "scroll(-1)",
            "scroll_down": "scroll(10)",
            "scroll_up": "scroll(-10)",
            "page_down": "scroll(20)",
            "page_up": "scroll(-20)",
            "first": "scroll(-1_000_000)",
            "last": "scroll(1_000_000)",
        }.items()
    ]

    def __init__(self, title: str, content: RenderableType, accept: str = "") -> None:
        hint = keymap.hint
        writes = f"{hint('accept')} {accept} · " if accept else ""
        super().__init__(
            title, f"{writes}{hint('down')} {hint('up')} scroll · esc closes", writes=bool(accept)
        )
        self.pane = Pane(content)

    def compose_body(self) -> ComposeResult:
        yield self.pane

    def action_accept(self) -> None:
        if self._writes:
            self.answer(True)
        else:
            self.dismiss(None)

    def note_paint(self) -> None:
        if self.pane.is_drawn:
            super().note_paint()

    def action_scroll(self, lines: int) -> None:
        self.pane.scroll_relative(y=lines, animate=False)
