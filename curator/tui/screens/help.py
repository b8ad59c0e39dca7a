"""The keys as a sheet to read, and as a palette to pick from."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from curator.tui.drawing import ACCENT, QUIET, hanging, heading, plain, single_line
from curator.tui.keys import KEYS, Key
from curator.tui.screens.dialogs import Picker, Sheet
from curator.tui.screens.tab import matches


def help_sheet(tab_title: str) -> Sheet:
    parts: list[RenderableType] = []
    for scope in (tab_title, "Lists", "Everywhere"):
        parts.append(heading(scope))
        for key in KEYS[scope]:
            parts.append(hanging(plain(f"{' '.join(key.shown):12}", ACCENT), plain(key.help)))
        parts.append(Text())
    return Sheet("Keys", Group(*parts, plain("keys.toml remaps them: see the reference.", QUIET)))


def palette(offered: Sequence[Key]) -> Picker[Key]:
    def row(key: Key) -> Text:
        return single_line((f"{key.shown[0] if key.name else '':10}", ACCENT), key.help)

    def find(words: str) -> list[Key]:
        return [key for key in offered if matches(words, key.help, key.name, key.footer)]

    return Picker("Commands", find, row)
