"""The part of the app that holds the tabs, shows one of them, and keeps the bars up to date."""

import importlib
from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any, cast

from textual.app import ComposeResult
from textual.containers import Container

from curator.core.desk import Desk
from curator.core.store.layout import INBOX
from curator.core.store.tree import MARKDOWN
from curator.tui.guarded_app import GuardedApp
from curator.tui.keys import KEYS, SCROLL, WHILE_FILTERING, Key
from curator.tui.memory import Memory
from curator.tui.places import TABS
from curator.tui.screens.tab import Tab
from curator.tui.sight import HUMAN, Pace
from curator.tui.widgets.bars import KeyBar, StatusLine, TabBar

if TYPE_CHECKING:
    from curator.tui.screens.inbox.tab import InboxTab


class TabbedApp(GuardedApp):
    """A tab is imported and mounted when it is first needed."""

    def __init__(self, desk: Desk, tab: str | None, *, live: bool) -> None:
        super().__init__(HUMAN if live else Pace())
        self.desk = desk
        self.live = live
        self.tabs: dict[str, Tab[Any]] = {}
        self.status = StatusLine()
        self._memory = Memory.recall(desk.workspace) if live else Memory()
        self.active = tab or self._first_tab()
        self.opened_by_default = tab is None and self.active == "Inbox"
        self._tab_bar = TabBar(desk.fleet_file or desk.workspace.root.name)
        self._key_bar = KeyBar()

    def _first_tab(self) -> str:
        """Where the person left off; else the drafts, if somebody has proposed any."""
        if self.desk.fleet_file:
            return "Fleet"
        if self._memory.tab in TABS:
            return self._memory.tab
        has_drafts = self.desk.workspace.tree.files(INBOX, (*MARKDOWN, ".txt"))
        return "Inbox" if has_drafts or not self.live else "Overview"

    @property
    def inbox_tab(self) -> "InboxTab | None":
        return cast("InboxTab | None", self.tabs.get("Inbox"))

    def questions_changed(self) -> None:
        if overview := self.tabs.get("Overview"):
            overview.relist()

    @property
    def tab(self) -> Tab[Any]:
        return self.tabs[self.active]

    def compose(self) -> ComposeResult:
        yield self._tab_bar
        yield Container(id="tabs")
        yield self.status
        yield self.notice
        yield self._key_bar

    def reload_tabs(self, *, only_outdated: bool = False) -> None:
        """The tab in view now, with the Inbox for its count; the others when they are shown."""
        for name, tab in self.tabs.items():
            tab.outdated |= not only_outdated
            if tab.outdated and name in (self.active, "Inbox"):
                tab.outdated = False
                tab.reload()

    async def reveal(self, tab: str, identity: Hashable) -> None:
        await self.action_show_tab(tab)
        self.tab.reveal(identity)

    async def review(self, key: str) -> None:
        await self.reveal("Inbox", key)

    def offered_keys(self) -> Sequence[Key]:
        """Those of the tab in view that would do something now."""
        tab, local = self.tabs.get(self.active), (*KEYS[self.active], *KEYS["Lists"])
        return [key for key in local if tab and tab.check_action(*key.call)]

    def refresh_bars(self) -> None:
        labels = {name: self.tabs[name].label if name in self.tabs else name for name in TABS}
        self._tab_bar.show(labels, self.active)
        tab = self.tabs.get(self.active)
        if tab and self.focused is tab.filter_box:  # which takes every letter as text
            self._key_bar.show(WHILE_FILTERING, ())
        else:
            scroll = [SCROLL] if tab and tab.pane.show_vertical_scrollbar else []
            self._key_bar.show(self.offered_keys(), [*scroll, *KEYS["Everywhere"]])

    async def action_show_tab(self, name: str) -> None:
        self.opened_by_default = False
        await self._show(name)

    async def action_turn_tab(self, by: int) -> None:
        await self.action_show_tab(TABS[(TABS.index(self.active) + by) % len(TABS)])

    async def _mounted(self, name: str) -> None:
        if name not in self.tabs:
            module = importlib.import_module(f"curator.tui.screens.{name.lower()}.tab")
            tab = self.tabs[name] = getattr(module, f"{name}Tab")(self.desk)
            tab.display = name == self.active
            tab.awaited = self._memory.cursors.get(name)
            await self.screen_stack[0].query_one("#tabs").mount(tab)
            self.watch(tab.pane, "show_vertical_scrollbar", self.refresh_bars, init=False)

    async def _show(self, name: str) -> None:
        if name != self.active:
            self.status.mention("")
            for tab in self.tabs.values():
                tab.leave_view()
        self.active = name
        await self._mounted(name)
        if name == "Overview" and not self.live:
            await self._mounted("Inbox")  # for its questions
        for other, tab in self.tabs.items():
            tab.display = other == self.active
        self.tab.screen.set_focus(self.tab)
        self.reload_tabs(only_outdated=True)
        self.tab.enter_view()
        self.refresh_bars()
