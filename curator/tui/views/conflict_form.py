"""The form in which a person writes a new answer to a conflict."""

from collections.abc import Mapping
from typing import NamedTuple

from rich.console import RenderableType
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static, TextArea

from curator.core.text.display import printable
from curator.tui.drawing import BAD, QUIET, plain
from curator.tui.screens.dialogs import Dialog

WHY = "why"
_LABELS = {
    "decision": "decision",
    "context": "context",
    "consequences": "consequences",
    WHY: "why this answer (saved with it)",
}


class Typed(NamedTuple):
    """What the form held when it closed, and whether the person was done with it."""

    texts: dict[str, str]
    done: bool


class _Field(TextArea):
    BINDINGS = [Binding("ctrl+j,shift+enter", "new_line")]

    def on_key(self, event: events.Key) -> None:
        if event.key == "enter":  # it belongs to the form
            event.prevent_default()

    def action_new_line(self) -> None:
        self.insert("\n")


class AnswerForm(Dialog[Typed]):
    BINDINGS = [("escape", "close"), ("enter", "finish")]
    AUTO_FOCUS = "#decision"
    DEFAULT_CSS = """
    AnswerForm VerticalScroll { height: 1fr; }
    AnswerForm .sides { margin-bottom: 1; }
    AnswerForm _Field { height: auto; min-height: 1; background: $panel 60%; }
    AnswerForm _Field:focus { background: $primary 25%; }
    """

    def __init__(self, question: str, sides: RenderableType, texts: Mapping[str, str]) -> None:
        hint = "enter previews · tab next · ctrl+j new line · esc keeps it for later"
        super().__init__(question, hint)
        self._sides = sides
        self._complaint = Static()
        self._fields = {
            name: _Field(
                printable(texts.get(name, "")), id=name, compact=True, highlight_cursor_line=False
            )
            for name in _LABELS
        }

    def compose_body(self) -> ComposeResult:
        with VerticalScroll(can_focus=False):
            yield Static(self._sides, classes="sides")
            for name, field in self._fields.items():
                yield Static(plain(_LABELS[name], QUIET))
                yield field
        yield self._complaint

    def on_mount(self) -> None:
        for field in self._fields.values():
            field.cursor_blink = False
            field.move_cursor(field.document.end)

    def action_close(self) -> None:
        self.dismiss(Typed(self._texts(), done=False))

    def action_finish(self) -> None:
        if self._texts()["decision"].strip():
            self.dismiss(Typed(self._texts(), done=True))
        else:
            self._complaint.update(plain("✗ An answer needs a decision.", BAD))
            self._fields["decision"].focus()

    def _texts(self) -> dict[str, str]:
        return {name: field.text for name, field in self._fields.items()}
