"""The Learnings tab: search as you type, with the rendered document."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from curator.core.problems import Finding
from curator.core.store.search import Listed
from curator.tui import drawing
from curator.tui.drawing import BAD, single_line
from curator.tui.keys import bindings
from curator.tui.screens.tab import Tab, matches
from curator.tui.widgets.document_view import DocumentView


class LearningsTab(Tab[Listed]):
    TITLE = "Learnings"
    BINDINGS = bindings(TITLE)
    FILTER_HINT = "search"

    _all: Sequence[Listed] = ()
    _unreadable: Sequence[Listed] = ()

    @property
    def label(self) -> str:
        return f"{self.TITLE} {len(self._all):,}" if self._all else self.TITLE

    def reload(self) -> None:
        self.load(self._read, self._loaded)

    def _read(self) -> tuple[list[Listed], list[Finding]]:
        self.desk.index.refresh()
        ours = f"{self.desk.learnings.folder}/"
        unreadable = [
            fault for fault in self.desk.index.unreadable() if fault.path.startswith(ours)
        ]
        return self.desk.index.listing("learning"), unreadable

    def _loaded(self, found: tuple[list[Listed], list[Finding]]) -> None:
        self._unreadable = [
            Listed(f.path, "unreadable", f.path.rpartition("/")[2], "") for f in found[1]
        ]
        self._all = [
            *sorted(found[0], key=lambda listed: listed.date, reverse=True),
            *self._unreadable,
        ]
        self.relist()

    def listed(self, words: str) -> Sequence[Listed]:
        if not words.strip() or not self._all:
            return self._all
        broken = [listed for listed in self._unreadable if matches(words, listed.path)]
        return [*self.desk.index.as_typed(words, "learning"), *broken]

    def identity(self, row: Listed) -> str:
        return row.path

    def draw(self, row: Listed) -> Text:
        return single_line(("✗ ", BAD) if row.kind == "unreadable" else "", row.title)

    def detail(self, row: Listed) -> RenderableType:
        document = self.desk.learnings.base.read(row.path).document
        return Group(drawing.faults(self.desk.learnings.faults(row.path)), DocumentView(document))

    def empty(self) -> RenderableType:
        return drawing.empty_state(
            "No learnings yet.",
            f"The Markdown files in {self.desk.learnings.folder}/ are listed and searched here. "
            "Propose a draft and accept it in the Inbox, or look at a sample first:",
            "curator propose notes.md",
            "curator demo",
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "edit" or self.rows.current is not None

    def action_edit(self) -> None:
        if row := self.rows.current:
            with self.shell.reporting():
                self.shell.edit_file(row.path)
