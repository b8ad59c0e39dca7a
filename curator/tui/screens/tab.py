"""What every tab is: a list on the left, and the thing itself on the right."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar, cast

from rich.console import RenderableType
from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Input

from curator.core.desk import Desk
from curator.core.problems import CuratorError
from curator.core.store.listings import allow_stale_listing, cached_listing
from curator.tui import drawing
from curator.tui.background import Superseded
from curator.tui.keymap import hint
from curator.tui.keys import bindings
from curator.tui.sight import Offer, Sight
from curator.tui.widgets.clicking import Clickable
from curator.tui.widgets.line_input import LineInput
from curator.tui.widgets.pane import Pane
from curator.tui.widgets.rows import Rows

if TYPE_CHECKING:
    from curator.tui.app import CuratorApp

Row = TypeVar("Row")
T = TypeVar("T")
_HEADING = f"bold {drawing.ACCENT}"


class FilterBox(LineInput):
    """Takes keys only while it is being typed in, and `tab` never leads into it."""

    BINDINGS = [("tab,shift+tab", "submit")]


class Tab(Vertical, Generic[Row], can_focus=True):
    """A subclass reads its data in `reload`, and says how to list, draw and detail a row."""

    BINDINGS = bindings("Lists")
    TITLE: ClassVar[str]
    """Also the name of its group in the key table."""
    FILTER_HINT: ClassVar[str] = "filter"
    WRITES: ClassVar[frozenset[str]] = frozenset()
    """The actions that write what `offer` describes. They are refused until that has been seen."""
    ADJUSTS: ClassVar[frozenset[str]] = frozenset()
    """The actions that prepare such a write. They are refused just after the offer was swapped."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(id=self.TITLE.lower())
        self.desk = desk
        self.rows: Rows[Row] = Rows(self.draw)
        self.pane = Pane(Text("Reading…", drawing.QUIET))
        self.filter_box = FilterBox(
            placeholder=self.FILTER_HINT, compact=True, select_on_focus=False
        )
        self.outdated = True
        self.is_loading = False
        self.awaited: Hashable | None = None
        self._loads = 0
        self._pointed_at: tuple[Hashable | None, str] = (None, "")
        self._is_taking_news = False

    @property
    def curator_app(self) -> "CuratorApp":
        return cast("CuratorApp", self.app)

    @cached_property
    def sight(self) -> Sight:
        return Sight(self.curator_app.pace)

    @property
    def label(self) -> str:
        return self.TITLE

    @property
    def place(self) -> Hashable | None:
        """The identity of the row under the cursor."""
        return None if self.rows.current is None else self.identity(self.rows.current)

    def reload(self) -> None:
        """Read the files through `load`, then call `relist`."""
        raise NotImplementedError

    def listed(self, words: str) -> Sequence[Row]:
        """The rows for this filter text, from what `reload` read."""
        raise NotImplementedError

    def identity(self, row: Row) -> Hashable:
        """What keeps the cursor on its row when the list changes."""
        raise NotImplementedError

    def draw(self, row: Row) -> Text:
        raise NotImplementedError

    def heading_of(self, row: Row) -> str:
        """What it is listed under, in a list that has headings."""
        return ""

    def detail(self, row: Row) -> RenderableType:
        raise NotImplementedError

    def foreseen(self, row: Row) -> RenderableType:
        """The part of its detail that is slow to lay out, to be made ready before it is shown."""
        return ""

    def empty(self) -> RenderableType:
        """What would appear in this tab, and how to get it."""
        raise NotImplementedError

    def offer(self) -> Offer | None:
        """What the actions in `WRITES` would write now."""
        return None

    def unwritten(self) -> Sequence[str]:
        """What the person has typed here and no file holds yet. It is kept when the app ends."""
        return ()

    def compose(self) -> ComposeResult:
        with Horizontal(classes="columns"):
            with Vertical(classes="list"):
                yield from self.compose_list()
            with Vertical(classes="detail"):
                yield from self.compose_detail()

    def compose_list(self) -> ComposeResult:
        yield self.filter_box
        yield self.rows

    def compose_detail(self) -> ComposeResult:
        yield self.pane

    def load(
        self, read: Callable[[], T], then: Callable[[T], None], *, patient: bool = False
    ) -> None:
        """Call `read` off the UI's thread, then `then` on it, unless a newer load has begun.

        A patient load waits while keys are being pressed.
        """
        self._loads += 1
        this_load, self.is_loading = self._loads, True

        def is_wanted() -> bool:
            return this_load == self._loads

        async def work() -> None:
            try:
                result = await self.curator_app.background.run(read, is_wanted, patient=patient)
            except Superseded as stopped:
                stopped.__traceback__ = None  # a cycle, through frames that hold all it had read
            except CuratorError as error:
                if is_wanted():
                    self._take_news(self._show_failure, error)
            else:
                if is_wanted():
                    self._take_news(then, result)
                    self._arrive()

        self.run_worker(work())

    def _take_news(self, show: Callable[[T], None], news: T) -> None:
        """Whatever this does to the screen, no key of the person's did it."""
        self.is_loading, self._is_taking_news = False, True
        try:
            show(news)
        finally:
            self._is_taking_news = False

    def _show_failure(self, error: CuratorError) -> None:
        self.rows.show(())
        self.add_class("-empty")
        self.show_detail()
        self.pane.show(drawing.faults([error.as_finding()]))

    def note_paint(self) -> None:
        """A frame has gone to the terminal, with this tab in view."""
        if self.pane.is_drawn:
            self.sight.painted()

    def enter_view(self) -> None:
        """For a tab that puts off drawing while it is hidden."""

    def leave_view(self) -> None:
        self.pane.is_drawn = False
        self.sight.hide()

    def permits(self, action: str) -> bool:
        """Whether the key being handled may run this action. If not, the person is told why."""
        if action in self.WRITES:
            return self.curator_app.may_write(self.sight, self.offer())
        if action in self.ADJUSTS:
            return self.curator_app.may_adjust(self.sight)
        if action in ("move", "page", "jump") and self.is_loading and not self.rows.items:
            self.curator_app.refuse("This tab is still loading.")
            return False
        return True

    def reveal(self, identity: Hashable) -> None:
        """Go to this row as soon as it has been read."""
        self.awaited = identity
        self._arrive()

    def point_at(self, excerpt: str) -> None:
        """Scroll to these words in the row that is being revealed, and mark them."""
        self._pointed_at = (self.awaited or self.place, excerpt)
        self.show_detail()

    def glancing(self) -> AbstractContextManager[None]:
        """A live app hears of edits by itself, so a key need not look at every file."""
        return allow_stale_listing() if self.curator_app.live else cached_listing()

    def _arrive(self) -> None:
        if self.awaited is not None and (self.go_to(self.awaited) or not self.is_loading):
            self.awaited = None

    def relist(self, *, from_top: bool = False) -> None:
        """List again, with the cursor on the row it was on, or else at the same height."""
        before = self.place
        with self.glancing():
            rows = self.listed(self.filter_box.value)
        same = (number for number, row in enumerate(rows) if self.identity(row) == before)
        cursor = 0 if from_top or before is None else next(same, self.rows.cursor)
        self.show_rows(rows, cursor)
        self.set_class(not rows and not self.filter_box.display, "-empty")
        self.show_detail(keep_place=bool(rows) and self.identity(rows[self.rows.cursor]) == before)

    def show_rows(self, rows: Sequence[Row], cursor: int) -> None:
        headings, last = {}, ""
        for number, row in enumerate(rows if rows and self.heading_of(rows[0]) else ()):
            if (heading := self.heading_of(row)) != last:
                headings[number], last = drawing.single_line((heading, _HEADING)), heading
        self.rows.show(rows, cursor, headings)

    def go_to(self, wanted: Hashable) -> bool:
        """Put the cursor on the row with this identity, clearing a filter that hides it."""
        if self.filter_box.value and wanted not in map(self.identity, self.rows.items):
            with self.filter_box.prevent(FilterBox.Changed):
                self.action_clear_filter()
            self.relist()
        for number, row in enumerate(self.rows.items):
            if self.identity(row) == wanted:
                self.rows.move_to(number)
                return True
        return False

    def show_detail(self, *, keep_place: bool = False) -> None:
        row = self.rows.current
        try:
            if row is not None:
                with self.glancing():
                    content = self.detail(row)
            elif self.filter_box.value:
                content = drawing.empty_state(
                    "Nothing matches.", f"{hint('clear')} clears the filter."
                )
            else:
                content = self.empty()
        except CuratorError as error:
            content = drawing.faults([error.as_finding()])
        hurry = self.curator_app.live
        self.pane.show(content, keep_place=keep_place, hurry=hurry, upcoming=self._upcoming())
        place, excerpt = self._pointed_at
        self.pane.mark(excerpt if place == self.place else "")
        news = self.sight.show(self.offer(), unprompted=self._is_taking_news)
        if news and self.display:
            self.curator_app.warn(news)
        self.curator_app.refresh_bars()

    def _upcoming(self) -> Iterator[RenderableType]:
        for row in self.rows.items[self.rows.cursor + 1 : self.rows.cursor + 2]:
            with suppress(CuratorError):  # it is reported once the row is shown
                yield self.foreseen(row)

    def on_rows_moved(self) -> None:
        self.awaited = None
        self.show_detail()

    def on_clickable_clicked(self, event: Clickable.Clicked) -> None:
        self.screen.set_focus(self)
        if self.permits(event.action):
            self.call_later(getattr(self, f"action_{event.action}"), *event.arguments)

    @on(Input.Changed, "FilterBox")
    def _filter_changed(self) -> None:
        self.relist(from_top=bool(self.filter_box.value))

    def on_descendant_blur(self) -> None:
        self.curator_app.refresh_bars()  # keys that the filter box took work again

    @on(Input.Submitted, "FilterBox")
    def _filter_done(self) -> None:
        self.filter_box.display = bool(self.filter_box.value)
        self.screen.set_focus(self)

    def action_move(self, by: int) -> None:
        if self.rows.items:
            self.rows.move_to(self.rows.cursor + by)
        else:
            self.pane.scroll_relative(y=by, animate=False)

    def action_page(self, by: int) -> None:
        self.action_move(by * max(self.rows.size.height - 1, 1))

    def action_jump(self, to: int) -> None:
        self.rows.move_to(to if to >= 0 else len(self.rows.items) + to)

    def action_scroll_detail(self, direction: int) -> None:
        self.pane.scroll_half_page(direction)

    def action_filter(self) -> None:
        self.remove_class("-zoomed", "-empty")
        self.filter_box.display = True
        self.screen.set_focus(self.filter_box)
        self.curator_app.refresh_bars()

    def action_clear_filter(self) -> None:
        self.filter_box.value = ""
        self._filter_done()

    def action_zoom(self) -> None:
        self.toggle_class("-zoomed")


def matches(words: str, *texts: str) -> bool:
    """Whether each of the typed words is somewhere in `texts`, in any case."""
    whole = "\n".join(texts).casefold()
    return all(word in whole for word in words.casefold().split())
