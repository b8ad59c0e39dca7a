"""The Wiki tab: areas and their pages, links to follow, and the notes on their way in."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from pathlib import Path

from rich.console import RenderableType
from rich.text import Text

from curator.core.desk import Desk
from curator.core.problems import BadInput
from curator.core.store.tree import read_file
from curator.core.text.display import counted
from curator.core.wiki.api import (
    CROSS_CUTTING,
    UNNAMED,
    Base,
    Case,
    Page,
    Request,
    Summary,
    hash_of,
    key_of,
)
from curator.tui import drawing
from curator.tui.drawing import ACCENT, CAUTION, QUIET, single_line
from curator.tui.keys import bindings
from curator.tui.screens.tab import Tab, matches
from curator.tui.screens.wiki.note import NoteDialog, Pasted
from curator.tui.screens.wiki.pages import PageRenderer, waiting_note


@dataclass(frozen=True)
class Branch:
    """An area, or a cross-cutting folder."""

    path: str
    pages: Sequence[Page]

    @property
    def title(self) -> str:
        return self.path.rpartition("/")[2]


Row = Case | Branch | Page


class WikiTab(Tab[Row]):
    TITLE = "Wiki"
    BINDINGS = bindings(TITLE)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._base = Base(desk.workspace.tree, "")
        self._cases: Sequence[Case] = ()
        self._folded: set[str] = set()
        self._links: list[str] = []
        self._marked: int | None = None
        self._visited: str | None = None  # a file that has no row, such as a descriptor
        self._trail: list[tuple[str, str | None, int | None]] = []
        self._wanted: str | None = None
        self._draft = ""

    def reload(self) -> None:
        self.load(
            lambda: (self.desk.wiki.base(), self.desk.wiki.pending_notes.cases()[0]), self._loaded
        )

    def _loaded(self, found: tuple[Base, list[Case]]) -> None:
        self._base, self._cases = found
        self.relist()
        wanted = (case for case in self._cases if case.note.input_hash == self._wanted)
        if case := next(wanted, None):
            self._wanted = None
            self._go(self.identity(case))

    def listed(self, words: str) -> Sequence[Row]:
        branches: dict[str, list[Page]] = {}
        for page in self._base.in_order():
            if not words or matches(words, page.path, page.title, *(b.text for b in page.beliefs)):
                branches.setdefault(_branch_of(page), []).append(page)
        rows: list[Row] = [case for case in self._cases if matches(words, case.source.title)]
        for path, pages in branches.items():
            pages.sort(key=lambda page: page.title.casefold())
            rows += [Branch(path, pages), *(pages if words or path not in self._folded else ())]
        return rows

    def identity(self, row: Row) -> str:
        return row.path or ""

    def go_to(self, wanted: Hashable) -> bool:
        """A page may be given by its path from the workspace's root."""
        row = self._base.inner(str(wanted))
        if row in self._base.pages:
            self._go(row)
            return True
        return super().go_to(wanted)

    def draw(self, row: Row) -> Text:
        if isinstance(row, Case):
            return single_line(("note ", CAUTION), row.source.title)
        if isinstance(row, Branch):
            mark = "+" if row.path in self._folded else "−"
            return single_line(
                (f"{mark} {row.title}", f"bold {ACCENT}"), (f" {len(row.pages)}", QUIET)
            )
        mark = "? " if row.status == "uncertain" else "  "
        return single_line((mark, CAUTION), (row.title, QUIET if row.is_retired else ""))

    def detail(self, row: Row) -> RenderableType:
        leaf = PageRenderer(self._base, self._marked)
        self._links = leaf.links
        if path := self._file:
            return leaf.file(path)
        assert not isinstance(row, Page)
        return waiting_note(row) if isinstance(row, Case) else leaf.branch(row.title, row.pages)

    def empty(self) -> RenderableType:
        return drawing.empty_state(
            "No wiki yet.",
            "Press n and paste a note: an interview, a PRD, the minutes of a meeting. curator "
            "shows which page each passage belongs on and what it contradicts. Or, from the shell:",
            "curator wiki evolve note.md",
        )

    def on_rows_moved(self) -> None:
        self._visited = self._marked = None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        row = self.rows.current
        possible = {
            "follow": self._marked is not None or isinstance(row, Case | Branch),
            "turn_link": bool(self._links),
            "back": bool(self._trail),
            "edit": self._file is not None,
            "collapse": isinstance(row, Page | Branch),
        }
        return action not in possible or (possible[action] and not self.filter_box.has_focus)

    def action_turn_link(self, by: int) -> None:
        start = self._marked if self._marked is not None else -1 if by > 0 else 0
        self._marked = (start + by) % len(self._links)
        self.show_detail(keep_place=True)
        self.pane.reveal("marked", lines_after=1)

    async def action_follow(self) -> None:
        row = self.rows.current
        if self._marked is not None and self._marked < len(self._links):
            self.action_open(self._links[self._marked])
        elif isinstance(row, Case):
            first = max(row.open.items(), key=lambda item: item[1][0].is_contested)
            await self.curator_app.review(key_of(*first))
        elif isinstance(row, Branch):
            self.action_collapse()

    def action_open(self, path: str) -> None:
        if row := self.rows.current:
            here = self.identity(row)
            self._trail.append((here, self._visited, self._marked))
            is_page = path in self._base.pages
            self._go(path if is_page else here, visited=None if is_page else path)

    def action_back(self) -> None:
        self._go(*self._trail.pop())
        self.pane.reveal("marked", lines_after=1)

    def action_collapse(self) -> None:
        if isinstance(row := self.rows.current, Page | Branch):
            branch = _branch_of(row) if isinstance(row, Page) else row.path
            self._folded ^= {branch}
            self._go(branch)

    def action_edit(self) -> None:
        if path := self._file:
            self.curator_app.edit_file(self._base.full(path))

    def unwritten(self) -> Sequence[str]:
        return [self._draft]

    def action_note(self) -> None:
        dialog = NoteDialog(self.desk.workspace.tree, self.desk.wiki.folder, self._draft)
        self.app.push_screen(dialog, self._take)

    def _take(self, note: Pasted | Path | None) -> None:
        if isinstance(note, Pasted):
            self._draft = note.text
        if isinstance(note, Path) or (note and note.is_finished):
            self.run_worker(self._start(note))

    async def _start(self, note: Pasted | Path) -> None:
        self.curator_app.status.mention("Reading the note…")
        with self.curator_app.reporting():
            summary = await self.curator_app.in_thread(lambda: self._run(note))
            if summary.waiting and isinstance(note, Pasted):
                self._draft = ""
            if summary.operation:
                self.curator_app.wrote(summary.operation)
            elif summary.waiting:
                self.curator_app.status.mention(
                    f"Already in the Inbox, with {counted(len(summary.waiting), 'question')}."
                )
                self.reload()
            else:
                self.curator_app.status.complain(
                    " ".join(summary.open_questions) or "This note has no questions left."
                )

    def _run(self, note: Pasted | Path) -> Summary:
        wiki = self.desk.wiki
        if isinstance(note, Pasted):
            request = Request(note.text.encode("utf-8", "replace"), UNNAMED, wiki.folder)
        elif note.exists():
            request = Request(read_file(note, note.name), note.name, wiki.folder)
        else:
            raise BadInput("not-found", "there is no such file", str(note))
        self._wanted = hash_of(request.data)
        return wiki.cycle(self.desk.inbox, self.desk.history).run(request)

    @property
    def _file(self) -> str | None:
        row = self.rows.current
        return self._visited or (row.path if isinstance(row, Page) else None)

    def _go(self, row: str, visited: str | None = None, marked: int | None = None) -> None:
        """Put the cursor on this row, though a filter or a closed branch hides it."""
        if page := self._base.pages.get(row):
            self._folded.discard(_branch_of(page))
        rows = self.listed(self.filter_box.value)
        if row not in map(self.identity, rows):
            with self.filter_box.prevent(self.filter_box.Changed):
                self.action_clear_filter()
            rows = self.listed("")
        same = (number for number, other in enumerate(rows) if self.identity(other) == row)
        cursor = next(same, self.rows.cursor)
        if cursor != self.rows.cursor or rows != self.rows.items:  # or all are painted again
            self.rows.show(rows, cursor)
        self._visited, self._marked = visited, marked
        self.show_detail()


def _branch_of(page: Page) -> str:
    is_shared = page.area == CROSS_CUTTING
    return page.path.partition("/")[0] if is_shared else f"areas/{page.area}"
