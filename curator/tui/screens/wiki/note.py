"""The dialog that takes a note: pasted, typed, or picked from the workspace's files."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import TextArea

from curator.core.store.tree import MARKDOWN, DiskTree
from curator.tui.drawing import single_line
from curator.tui.screens.dialogs import Dialog, Picker
from curator.tui.screens.tab import matches


class Pasted(NamedTuple):
    """Unless `is_finished`, the dialog was left, and the text is kept for the next time."""

    text: str
    is_finished: bool


class NoteDialog(Dialog[Pasted | Path]):
    BINDINGS = [
        Binding("ctrl+s", "start", priority=True),
        Binding("escape", "leave", priority=True),
        Binding("ctrl+o", "pick", priority=True),
    ]
    DEFAULT_CSS = "NoteDialog TextArea { height: 1fr; }"

    def __init__(self, tree: DiskTree, wiki_folder: str, draft: str) -> None:
        hint = "ctrl+s adds it to the Inbox · ctrl+o picks a file · esc closes"
        super().__init__("A note for the wiki", hint)
        self._files = tree
        self._wiki_folder = wiki_folder
        self._text = TextArea(
            draft, placeholder="Paste an interview, a PRD, meeting notes…", compact=True
        )

    def compose_body(self) -> ComposeResult:
        yield self._text

    def action_start(self) -> None:
        if self._text.text.strip():
            self.dismiss(Pasted(self._text.text, is_finished=True))
        else:
            self.curator_app.refuse("The note is empty.")

    def action_leave(self) -> None:
        self.dismiss(Pasted(self._text.text, is_finished=False))

    def action_pick(self) -> None:
        tree = self._files
        stamps = tree.stamps("", (*MARKDOWN, ".txt"))
        paths = [path for path in stamps if not path.startswith(f"{self._wiki_folder}/")]
        paths.sort(key=lambda path: -stamps[path].modified_ns)

        def find(words: str) -> Sequence[str]:
            is_path = words.startswith(("/", "~/", "../"))
            return [words.strip()] if is_path else [path for path in paths if matches(words, path)]

        def picked(path: str | None) -> None:
            if path:
                self.dismiss(tree.root / Path(path).expanduser())

        title = "Which file? The newest come first. You can also type a path from / or ~/."
        self.app.push_screen(Picker(title, find, single_line, writes=True), picked)
