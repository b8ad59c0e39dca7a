"""The lines above and below every tab: the tabs' names, the last message, and the keys."""

from collections.abc import Collection, Sequence

from rich.text import Text
from textual import events
from textual.widget import Widget
from textual.widgets import Static

from curator.core.text.display import one_line
from curator.tui import keymap
from curator.tui.drawing import ACCENT, BAD, CAUTION, GOOD, QUIET, clickable, plain, single_line
from curator.tui.keys import Key
from curator.tui.session_history import Write
from curator.tui.sight import now

# In this order, general keys make room for the tab's own, below these widths. The status line
# names the undo key after each write.
_GIVE_WAY = {"palette": 170, "search": 150, "undo": 130}
# The footer shows both keys of these pairs.
_OPPOSITES = {
    "next_tab": "previous_tab",
    "next_choice": "previous_choice",
    "scroll_down": "scroll_up",
}


class TabBar(Widget):
    COMPONENT_CLASSES = {"tabbar--active"}

    def __init__(self, place: str) -> None:
        super().__init__()
        self._place = place
        self._labels: dict[str, str] = {}
        self._active = ""
        self._work = ""
        self._empty: Collection[str] = ()

    def show(self, labels: dict[str, str], active: str) -> None:
        if (labels, active) != (self._labels, self._active):
            self._labels, self._active = labels, active
            self.refresh()

    def show_empty(self, names: Collection[str]) -> None:
        """Tabs with nothing in them are dimmed."""
        self._empty = names
        self.refresh()

    def show_work(self, work: str) -> None:
        """Progress stands in place of the workspace's name, and so never hides a message."""
        self._work = work
        self.refresh()

    def render(self) -> Text:
        line = single_line()
        margin = (
            " " if sum(len(label) + 3 for label in self._labels.values()) < self.size.width else ""
        )
        for name, label in self._labels.items():
            if name == self._active:
                tab = plain(f"[{label}]", self.get_component_rich_style("tabbar--active"))
            else:
                tab = plain(f"{margin}{label}{margin}", QUIET if name in self._empty else "")
            line.append_text(clickable(tab, name)).append(" ")
        place = single_line((f" {self._work or self._place} ", ACCENT if self._work else QUIET))
        if self._work:
            line.truncate(max(self.size.width - place.cell_len, 0))
        if (room := self.size.width - line.cell_len) > 8:
            place.truncate(room, overflow="ellipsis")
            place.align("right", room)
            line.append_text(place)
        return line

    async def on_click(self, event: events.Click) -> None:
        if name := event.style.meta.get("action"):
            await self.app.run_action(f"show_tab({name!r})")


class StatusLine(Static):
    """Names each write as it happens. It grows to show an error whole."""

    def say(self, message: str, hint: str = "") -> None:
        self.update(Text.assemble(("✓ ", GOOD), plain(message), plain(f"  {hint}", QUIET)))

    def name_write(self, write: Write, verb: str, next_undo: Write | None) -> None:
        """Also says what the undo key would take back now."""
        files = [path for operation in write.operations for path in operation.left]
        left = f" (changed since, so left alone: {', '.join(files)})" if files else ""
        it = "it" if len(write.operations) == 1 else "them"
        undo, redo = f"{keymap.hint('undo')} undoes", f"{keymap.hint('redo')} redoes"
        hint = f"{redo if write.is_undone else undo} {it}"
        if write.is_undone and next_undo:
            hint += f" · {keymap.hint('undo')} would next undo: {one_line(next_undo.summary, 60)}"
        self.say(f"{verb}{write.summary}{left}", hint)

    def complain(self, message: str) -> None:
        self.update(Text.assemble(("✗ ", BAD), plain(message)))

    def greet(self, message: str) -> None:
        if not self.content:
            self.mention(message)

    def mention(self, message: str) -> None:
        self.update(plain(message, QUIET))


class Notice(Static):
    """Why a key did nothing. It has a line of its own, so that it never hides a write's name."""

    since = 0.0

    def show(self, message: str) -> None:
        self.since = now()
        self.update(Text.assemble(("! ", f"bold {CAUTION}"), plain(message, CAUTION)))
        self.display = True


class KeyBar(Widget):
    """As many of the tab's keys as fit, in the table's order, then those that work everywhere."""

    def __init__(self) -> None:
        super().__init__()
        self._local: Sequence[Key] = ()
        self._global: Sequence[Key] = ()

    def show(self, local: Sequence[Key], everywhere: Sequence[Key]) -> None:
        shown = [[key for key in keys if key.footer] for keys in (local, everywhere)]
        if shown != [self._local, self._global]:
            self._local, self._global = shown
            self.refresh()

    def render(self) -> Text:
        general = {key.name: _hint(key) for key in self._global}
        room = self.size.width - sum(_hint(key).cell_len for key in self._local)
        for name, kept_from in _GIVE_WAY.items():
            if self.size.width < kept_from and sum(h.cell_len for h in general.values()) > room:
                general.pop(name, None)
        always = Text().join(general.values())
        line = single_line()
        for hint in map(_hint, self._local):
            if line.cell_len + hint.cell_len + always.cell_len <= self.size.width:
                line.append_text(hint)
        line.align("left", self.size.width - always.cell_len)
        return line.append_text(always)

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("action"):
            self.app.simulate_key(key)


def _hint(key: Key) -> Text:
    opposite = f"{keymap.hint(_OPPOSITES[key.name])} " if key.name in _OPPOSITES else ""
    hint = Text.assemble(" ", (opposite + key.shown[0], f"bold {ACCENT}"), f" {key.footer} ")
    return clickable(hint, "1" if key.name == keymap.DIGITS else keymap.pressed(key.name))
