"""The Learnings tab: search as you type, with the rendered document."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from curator.core.learnings.api import Health, Neighbour
from curator.core.problems import CuratorError, Finding
from curator.core.sources.checking import passed_over
from curator.core.sources.kinds.learnings import package_of
from curator.core.store.search import Listed, marked_title
from curator.tui import drawing
from curator.tui.background import Superseded
from curator.tui.drawing import ACCENT, BAD, QUIET, single_line
from curator.tui.keys import bindings
from curator.tui.screens.learnings.health import overview
from curator.tui.screens.learnings.retiring import offer_verdict
from curator.tui.screens.tab import Tab, matches
from curator.tui.widgets.document_view import DocumentView

_OVERVIEW = Listed("", "overview", "Overview", "")


class LearningsTab(Tab[Listed]):
    TITLE = "Learnings"
    BINDINGS = bindings(TITLE)
    FILTER_HINT = "search"

    _all: Sequence[Listed] = ()
    _unreadable: Sequence[Listed] = ()
    _neighbours: Sequence[Neighbour] = ()
    _nearest: tuple[str, Sequence[Neighbour]] = ("", ())
    _health: Health | None = None
    _passed_over: Sequence[Finding] = ()

    def reload(self) -> None:
        self.load(self._read, self._loaded)

    def _read(self) -> tuple[list[Listed], list[Finding]]:
        self.desk.index.refresh()
        listing, unreadable = self.desk.index.listing("learning"), self.desk.index.unreadable()
        ours = set(self.desk.learnings.base.paths()) if unreadable else set()
        self._passed_over = () if listing else passed_over(self.desk.sources, afresh=False)
        return listing, [fault for fault in unreadable if fault.path in ours]

    def _loaded(self, found: tuple[list[Listed], list[Finding]]) -> None:
        self._unreadable = [
            Listed(f.path, "unreadable", f.path.rpartition("/")[2], "") for f in found[1]
        ]
        self._all = [
            *sorted(found[0], key=lambda listed: listed.date, reverse=True),
            *self._unreadable,
        ]
        self.relist()
        self.load(lambda: self.desk.learnings.health(found[0]), self._examined, patient=True)

    def _examined(self, health: Health) -> None:
        self._health, self._nearest = health, ("", ())
        self.show_detail(keep_place=True)

    def listed(self, words: str) -> Sequence[Listed]:
        if not words.strip() or not self._all:
            return [_OVERVIEW, *self._all] if self._all else []
        broken = [listed for listed in self._unreadable if matches(words, listed.path)]
        return [*self.desk.index.as_typed(words, "learning"), *broken]

    def identity(self, row: Listed) -> str:
        return row.path

    def draw(self, row: Listed) -> Text:
        if row is _OVERVIEW:
            return single_line((row.title, ACCENT))
        mark = ("✗ ", BAD) if row.kind == "unreadable" else ""
        package = package_of(row.path, self.desk.learnings.folder).rstrip("/").rpartition("/")[2]
        return single_line(mark, (f"{package} ", QUIET) if package else "", marked_title(row))

    def detail(self, row: Listed) -> RenderableType:
        self._neighbours = ()
        if row is _OVERVIEW:
            return (
                overview(self._health) if self._health else Text("Checking the learnings…", QUIET)
            )
        learnings = self.desk.learnings
        document = learnings.base.read(row.path).document
        if row.path == self._nearest[0]:
            self._neighbours = self._nearest[1]
        elif self._health:  # by then the index that they come from is built
            self.run_worker(self._find_neighbours(row.path))
        nearest = [
            drawing.clickable(
                single_line(
                    ("Press ", QUIET),
                    (str(number), ACCENT),
                    (f" for one {near.similarity:.0%} alike: ", QUIET),
                    (learnings.base.subject(near.path).rpartition("/")[2], QUIET),
                ),
                "neighbour",
                number,
            )
            for number, near in enumerate(self._neighbours, 1)
        ]
        faults = drawing.faults(learnings.faults(row.path), in_view=row.path)
        return DocumentView(document, Group(faults, *nearest))

    def foreseen(self, row: Listed) -> RenderableType:
        return DocumentView(self.desk.learnings.base.read(row.path).document)

    async def _find_neighbours(self, path: str) -> None:
        """Once the cursor rests: in a large base, this takes longer than a frame."""
        find = partial(self.desk.learnings.neighbours, path)
        with suppress(Superseded, CuratorError):
            found = await self.curator_app.background.run(
                find, lambda: self.place == path, patient=True
            )
            self._nearest = path, found
            if found:
                self.show_detail(keep_place=True)

    def empty(self) -> RenderableType:
        if self._passed_over:
            title = Text("No learnings were read. These were skipped:\n", "bold")
            return Padding(Group(title, drawing.faults(self._passed_over)), (1, 1))
        return drawing.empty_state(
            "No learnings yet.",
            f"The Markdown files in {self.desk.learnings.folder}/ are listed and searched here. "
            "Propose a draft and accept it in the Inbox, or look at a sample first:",
            "curator propose notes.md",
            "curator demo",
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "neighbour":
            return bool(self._neighbours)
        return action not in ("edit", "promote", "outdate") or self.rows.current not in (
            None,
            _OVERVIEW,
        )

    def action_neighbour(self, number: int) -> None:
        for neighbour in self._neighbours[number - 1 : number]:
            self.go_to(neighbour.path)

    def action_promote(self) -> None:
        from curator.tui.screens.fleet.actions import offer_promotion

        if row := self.rows.current:
            offer_promotion(self.curator_app, row.path)

    def action_outdate(self, choice: str) -> None:
        if row := self.rows.current:
            offer_verdict(self.curator_app, row.path, choice)

    def action_edit(self) -> None:
        if row := self.rows.current:
            self.curator_app.edit_file(row.path)
