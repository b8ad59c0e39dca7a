"""Small screens over a tab. Each gives None when it is left with escape."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from curator.tui.drawing import QUIET, plain
from curator.tui.widgets.pane import Pane
from curator.tui.widgets.rows import Rows

T = TypeVar("T")


class Dialog(ModalScreen[T | None]):
    BINDINGS = [("escape", "dismiss(None)")]

    def __init__(self, title: str, hint: str) -> None:
        super().__init__()
        self._heading = title
        self._hint = hint

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(plain(self._heading, "bold"), classes="dialog-title")
            yield from self.compose_body()
            yield Static(plain(self._hint, QUIET), classes="dialog-hint")

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError


class Prompt(Dialog[str]):
    """Asks for a line of text."""

    def __init__(self, title: str, value: str = "") -> None:
        super().__init__(title, "enter keeps it · esc cancels")
        self._value = value

    def compose_body(self) -> ComposeResult:
        yield Input(self._value, compact=True, select_on_focus=False)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.dismiss(event.value.strip())


class Picker(Dialog[T], Generic[T]):
    """Asks for one of the things that `find` gives for what has been typed."""

    BINDINGS = [("down", "move(1)"), ("up", "move(-1)")]

    def __init__(
        self, title: str, find: Callable[[str], Sequence[T]], draw: Callable[[T], Text]
    ) -> None:
        super().__init__(title, "type to search · ↑↓ move · enter picks · esc cancels")
        self._find = find
        self._rows = Rows(draw)

    def compose_body(self) -> ComposeResult:
        yield Input(placeholder="search", compact=True)
        yield self._rows

    def on_mount(self) -> None:
        self._rows.show(self._find(""))

    def on_input_changed(self, event: Input.Changed) -> None:
        self._rows.show(self._find(event.value))

    def on_input_submitted(self) -> None:
        if self._rows.current is not None:
            self.dismiss(self._rows.current)

    def action_move(self, by: int) -> None:
        self._rows.move_to(self._rows.cursor + by)


class Sheet(Dialog[bool]):
    """Shows something long. With `accept`, enter gives True, and the hint says what that does."""

    BINDINGS = [
        ("enter", "accept"),
        ("q,question_mark", "dismiss(None)"),
        ("j,down", "scroll(1)"),
        ("k,up", "scroll(-1)"),
        ("ctrl+d,J,pagedown,space", "scroll(10)"),
        ("ctrl+u,K,pageup", "scroll(-10)"),
    ]

    def __init__(self, title: str, content: RenderableType, accept: str = "") -> None:
        super().__init__(title, f"{f'enter {accept} · ' if accept else ''}j k scroll · esc closes")
        self.pane = Pane(content)
        self._accepts = bool(accept)

    def compose_body(self) -> ComposeResult:
        yield self.pane

    def action_accept(self) -> None:
        self.dismiss(self._accepts or None)

    def action_scroll(self, lines: int) -> None:
        self.pane.scroll_relative(y=lines, animate=False)
