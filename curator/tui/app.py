"""The app: how it starts and ends, names its writes, and answers the keys that work everywhere."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from textual import events
from textual.app import SuspendNotSupported
from textual.worker import Worker, WorkerCancelled

from curator import tuning
from curator.core.desk import Desk
from curator.core.problems import CuratorError
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.store.history import History, Operation
from curator.core.store.layout import VERDICTS
from curator.core.text.source import Source
from curator.tui import colours, keymap, leaving
from curator.tui.background import Background
from curator.tui.drawing import WIDE_WINDOW
from curator.tui.following import Follower
from curator.tui.keyboard import Press
from curator.tui.keys import KEYS, Key, bindings
from curator.tui.memory import Memory
from curator.tui.places import TABS
from curator.tui.screens.dialogs import Dialog
from curator.tui.session_history import SessionHistory, Write
from curator.tui.sight import Offer, Pace, Sight
from curator.tui.tabbed_app import TabbedApp

if TYPE_CHECKING:
    from curator.core.review.proposal import Proposal
    from curator.core.workflows.searching import SearchResult
    from curator.tui.asking import Asking

T = TypeVar("T")
_PAUSE = 0.25


class CuratorApp(TabbedApp):
    """A `live` app has a person at its keys.

    It follows the files, remembers its place, lets slow work wait for the keys, and leaves time to
    read before a key counts as an answer.
    """

    TITLE = "curator"
    CSS_PATH = "curator.tcss"
    BINDINGS = bindings("Everywhere")
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WIDE_WINDOW, "-wide")]

    def __init__(self, desk: Desk, tab: str | None = None, *, live: bool = False) -> None:
        super().__init__(desk, tab, live=live)
        self.ansi_theme_dark = colours.palette(dark=True, coloured=not self.no_color)
        self.ansi_theme_light = colours.palette(dark=False, coloured=not self.no_color)
        self.session_history = SessionHistory()
        self.left_in_dialogs: list[str] = []
        self._asking: Asking | None = None
        self._last_write = Sight(Pace())
        self.background = Background(_PAUSE if live else 0, self._tab_bar.show_work)
        self._follower = Follower(
            desk,
            lambda: self.background.tell(self.reload_tabs),
            self.background.wait_for_keys_to_rest,
        )

    def on_mount(self) -> None:
        self.background.start()
        self.desk.warn = lambda message: self.background.tell(self.status.complain, message)
        self.desk.progress = self.background.hear_progress
        if self._memory.theme in self.available_themes:
            self.theme = self._memory.theme
        keymap.use({})
        with self.reporting():
            keymap.use(own := keymap.read_own())
            self.set_keymap(own)
        self.refresh_bars()
        self.call_after_refresh(self._open_first_tab)

    async def _open_first_tab(self) -> None:
        if self.live:  # not before the first paint, which would wait for a collection
            tuning.answer_keys_quickly()
        if not self.tabs:
            await self._show(self.active)
        self.keyboard.start()
        if self.live:
            self._follower.start()
            self.run_worker(self._count_questions(after=list(self.workers)))
            self.run_worker(self._greet())

    async def _count_questions(self, after: Sequence[Worker[Any]]) -> None:
        """The tab in view reads first: two threads would each run at half the speed."""
        for reading in after:
            with contextlib.suppress(WorkerCancelled):
                await reading.wait()
        await self._mounted("Inbox")
        self.reload_tabs(only_outdated=True)

    async def _greet(self) -> None:
        from curator.tui.welcome import welcome

        if notice := leaving.unread_notice(self):
            self.status.complain(notice)
        with self.reporting():
            greeting, empty = await self.in_thread(lambda: welcome(self.desk.workspace))
            self._tab_bar.show_empty(empty)
            self.status.greet(greeting)

    async def _dim_empty_tabs(self) -> None:
        from curator.core.workflows.status import found_in
        from curator.tui.welcome import empty_tabs

        workspace = self.desk.workspace
        with self.reporting():
            empty = await self.background.run(lambda: empty_tabs(found_in(workspace)), patient=True)
            self._tab_bar.show_empty(empty)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, Press):
            self.background.note_input()
            self.opened_by_default = False
        await super().on_event(event)

    def post_display_hook(self) -> None:
        """Textual calls this when a frame has gone to the terminal."""
        if self.screen_stack and isinstance(self.screen, Dialog):
            self.screen.note_paint()
        elif tab := self.tabs.get(self.active):
            tab.note_paint()
            self._last_write.painted()

    def on_unmount(self) -> None:
        if self._asking:
            self._asking.cancel()
        if self.live:
            self._follower.stop()
            cursors = self._memory.cursors | {name: tab.place for name, tab in self.tabs.items()}
            Memory(self.active, cursors, self.theme).keep(self.desk.workspace)

    async def in_thread(self, work: Callable[[], T]) -> T:
        return await self.background.run(work)

    @contextlib.contextmanager
    def reporting(self) -> Iterator[None]:
        """Show a refusal or bad input in the status line, and carry on."""
        try:
            yield
        except CuratorError as error:
            self.status.complain(str(error))

    def wrote(self, *operations: Operation, verb: str = "", history: History | None = None) -> None:
        """Name a write as it happens, and bring the tabs up to date."""
        self._last_write.show(Offer(operations[-1].id, ""))
        self._announce(Write(history or self.desk.history, operations), verb, is_new=True)

    def replayed(self, write: Write) -> None:
        """The same for an undo or a redo."""
        self._announce(write, "Undid: " if write.is_undone else "Redid: ", is_new=False)

    def _announce(self, write: Write, verb: str, *, is_new: bool) -> None:
        self.session_history.note(write, is_new=is_new, is_here=write.history is self.desk.history)
        self.status.name_write(write, verb, self.session_history.last(undone=False))
        self._follower.expect(path for operation in write.operations for path in operation.changed)
        self.tab.sight.show(None)  # what it shows is outdated, and the change will be no surprise
        self.reload_tabs()
        patches = (patch for operation in write.operations for patch in operation.patches)
        if any(p.before is None and not p.path.startswith(VERDICTS) for p in patches):
            self.run_worker(self._dim_empty_tabs())  # it may be the first file of its kind

    def edit_text(self, text: str, name: str) -> str:
        from curator.tui import editor

        try:
            with contextlib.ExitStack() as suspended:
                suspended.enter_context(self.suspend())
                # Left by `close`, not by the error: Textual would not resume after one.
                try:
                    return editor.edit(text, name)
                finally:
                    suspended.close()
        except SuspendNotSupported:
            return editor.edit(text, name)

    def edit_file(self, path: str) -> None:
        """Edit a copy, and write it back as an operation that can be undone."""
        from curator.tui import editor

        with self.reporting():
            before = self.desk.workspace.tree.require(path)
            source = Source.decode(before, path)
            text = self.edit_text(source.text, path)
            if text == source.text:
                self.status.mention("Nothing was changed.")
                return
            try:
                changes = ChangeSet([FileChange(path, before, source.replaced(text))])
                self.wrote(self.desk.history.apply(changes, f"Edit {path}"))
            except CuratorError as error:
                raise editor.rescued(error, text, path) from None

    def ask_model(self, about: "Proposal | None") -> None:
        """About one question, or everything. While a run lasts, this cancels it instead."""
        from curator.core.workflows.judging import Selection
        from curator.tui.asking import Asking

        if self._asking and self._asking.is_running:
            self._asking.cancel()
        else:
            self._asking = Asking(self, Selection(proposal=about))
            self._asking.start()

    def action_undo(self) -> None:
        """Not a write that was named only after the key, such as a build that has just ended."""
        if self._last_write.is_newer_than(self.keyboard.pressed_at):
            self.refuse(
                "A new change was written just after you pressed it. Press it again to undo that."
            )
            return
        with self.reporting():
            self.replayed(self.session_history.undo())

    def action_redo(self) -> None:
        with self.reporting():
            self.replayed(self.session_history.redo())

    async def action_quit(self) -> None:
        self.left_in_dialogs += leaving.in_dialogs(self)
        self.exit()

    def action_reload(self) -> None:
        self.status.mention("Reloaded the files.")
        self.reload_tabs()

    def action_toggle_theme(self) -> None:
        self.theme = "textual-light" if self.current_theme.dark else "textual-dark"

    def action_help(self) -> None:
        from curator.tui.screens.help import help_sheet

        self.push_screen(help_sheet(self.active))

    def action_palette(self) -> None:
        from curator.tui.screens.help import palette

        async def run(key: Key | None) -> None:
            if key:
                await self.run_action(key.action, self.tab if key in local else self)

        local = [key for key in self.offered_keys() if key.name != keymap.DIGITS]
        tabs = [Key("", f"show_tab({name!r})", f"Go to the {name} tab") for name in TABS]
        self.push_screen(palette([*local, *tabs, *KEYS["Everywhere"]]), run)

    def action_search(self) -> None:
        from curator.tui.screens.search import TAB_OF, document_sheet, search_picker

        async def go(found: "SearchResult | None") -> None:
            if found and found.domain in TAB_OF:
                await self.reveal(TAB_OF[found.domain], found.identity)
                self.tab.point_at(found.excerpt)
            elif found:  # no tab shows this kind of file
                with self.reporting():
                    self.push_screen(document_sheet(self.desk, found))

        self.push_screen(search_picker(self.desk), go)
