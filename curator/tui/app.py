"""The app: a row of tabs over one desk, and what they share."""

import asyncio
import contextlib
import importlib
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import Any, TypeVar

from textual.app import App, ComposeResult, SuspendNotSupported
from textual.containers import Container

from curator.core.desk import Desk
from curator.core.problems import CuratorError
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.store.history import Operation
from curator.core.text.source import Source
from curator.tui.following import Follower
from curator.tui.keys import KEYS, bindings
from curator.tui.screens.tab import Tab
from curator.tui.widgets.bars import KeyBar, StatusLine, TabBar

T = TypeVar("T")
TABS = ("Inbox", "Learnings", "Fleet", "Catalogs", "Wiki", "Graph", "History")
"""Each is `screens/<name>.py`'s `<Name>Tab`, imported when it is first shown."""


class CuratorApp(App[None]):
    TITLE = "curator"
    CSS_PATH = "curator.tcss"
    BINDINGS = bindings("Everywhere")
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (100, "-wide")]

    def __init__(self, desk: Desk, tab: str | None = None, *, follow: bool = False) -> None:
        """With `follow`, changes to the files are shown as they happen."""
        super().__init__()
        self.desk = desk
        self.tabs: dict[str, Tab[Any]] = {}
        self.active = tab or ("Fleet" if desk.fleet_file else "Inbox")
        self.opened_by_default = tab is None and not desk.fleet_file
        self.status = StatusLine()
        self._tab_bar = TabBar(desk.fleet_file or desk.workspace.root.name)
        self._key_bar = KeyBar()
        self._progress_since: dict[str, float] = {}
        self._follows = follow
        self._follower: Follower | None = None

    @property
    def tab(self) -> Tab[Any]:
        return self.tabs[self.active]

    def compose(self) -> ComposeResult:
        yield self._tab_bar
        yield Container(id="tabs")
        yield self.status
        yield self._key_bar

    def on_mount(self) -> None:
        loop = asyncio.get_running_loop()
        self.desk.warn = lambda message: _tell(loop, self.status.complain, message)
        self.desk.progress = lambda *state: self._hear_progress(loop, *state)
        self.refresh_bars()
        self.call_after_refresh(self._open_first_tab)

    async def _open_first_tab(self) -> None:
        if not self.tabs:
            await self._show(self.active)
        if self._follows:
            loop = asyncio.get_running_loop()
            self._follower = Follower(self.desk, lambda: _tell(loop, self.reload_tabs))
            self._follower.start()

    def on_unmount(self) -> None:
        if self._follower:
            self._follower.stop()

    async def in_thread(self, work: Callable[[], T]) -> T:
        """Run slow reading off the UI's thread. Unlike a pool's, this one never delays quitting."""
        future: Future[T] = Future()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work())
                except BaseException as error:
                    future.set_exception(error)

        threading.Thread(target=run, daemon=True).start()
        return await asyncio.wrap_future(future)

    @contextlib.contextmanager
    def reporting(self) -> Iterator[None]:
        """Show a refusal or bad input in the status line, and carry on."""
        try:
            yield
        except CuratorError as error:
            self.status.complain(str(error))

    def wrote(self, operation: Operation, verb: str = "") -> None:
        """Name a write as it happens, and bring the tabs up to date."""
        left = f" (left as they are: {', '.join(operation.left)})" if operation.left else ""
        hint = "Z redoes it" if operation.undone else "z undoes it"
        self.status.say(f"{verb}{operation.summary}{left}", hint)
        if self._follower:
            self._follower.expect(operation.changed)
        self.reload_tabs()

    def reload_tabs(self) -> None:
        """The tab in view now, with the Inbox for its count; the others when they are shown."""
        for name, tab in self.tabs.items():
            tab.outdated = name not in (self.active, "Inbox")
            if not tab.outdated:
                tab.reload()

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

    async def review(self, key: str) -> None:
        """Go to this question in the Inbox."""
        from curator.tui.screens.inbox import InboxTab

        await self.action_show_tab("Inbox")
        self.query_one(InboxTab).go_to(key)

    def refresh_bars(self) -> None:
        labels = {name: self.tabs[name].label if name in self.tabs else name for name in TABS}
        self._tab_bar.show(labels, self.active)
        tab = self.tabs.get(self.active)
        local = [key for key in (*KEYS[self.active], *KEYS["Lists"]) if key.footer]
        self._key_bar.show(
            [key for key in local if tab and tab.check_action(*key.call)],
            [key for key in KEYS["Everywhere"] if key.footer],
        )

    async def action_show_tab(self, name: str) -> None:
        self.opened_by_default = False
        await self._show(name)

    async def action_turn_tab(self, by: int) -> None:
        await self.action_show_tab(TABS[(TABS.index(self.active) + by) % len(TABS)])

    def action_undo(self, operation: str | None = None) -> None:
        with self.reporting():
            self.wrote(self.desk.history.undo(operation), "Undid: ")

    def action_redo(self, operation: str | None = None) -> None:
        with self.reporting():
            self.wrote(self.desk.history.redo(operation), "Redid: ")

    def action_reload(self) -> None:
        self.status.mention("Read the files again.")
        self.reload_tabs()

    def action_toggle_theme(self) -> None:
        self.theme = "textual-light" if self.current_theme.dark else "textual-dark"

    def action_help(self) -> None:
        from curator.tui.screens.help import help_sheet

        self.push_screen(help_sheet(self.active))

    async def _show(self, name: str) -> None:
        if name != self.active:
            self.status.mention("")
        self.active = name
        if name not in self.tabs:
            module = importlib.import_module(f"curator.tui.screens.{name.lower()}")
            self.tabs[name] = getattr(module, f"{name}Tab")(self.desk)
            await self.screen_stack[0].query_one("#tabs").mount(self.tabs[name])
        for other, tab in self.tabs.items():
            tab.display = other == self.active
        self.tab.screen.set_focus(self.tab)
        if self.tab.outdated:
            self.tab.outdated = False
            self.tab.reload()
        self.refresh_bars()

    def _hear_progress(
        self, loop: asyncio.AbstractEventLoop, task: str, done: int, total: int
    ) -> None:
        """From any thread. It is shown a few times a second, and not for work that is soon over."""
        now = time.monotonic()
        if done >= total:
            self._progress_since.pop(task, None)
            _tell(loop, self._tab_bar.show_work, "")
        elif now - self._progress_since.setdefault(task, now) > 0.25:
            self._progress_since[task] = now
            _tell(loop, self._tab_bar.show_work, f"{task} {done:,}/{total:,}")


def _tell(loop: asyncio.AbstractEventLoop, call: Callable[..., None], *arguments: object) -> None:
    with contextlib.suppress(RuntimeError):  # the app has quit while a thread was still reading
        loop.call_soon_threadsafe(call, *arguments)
