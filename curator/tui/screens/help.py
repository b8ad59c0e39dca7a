"""The list of keys."""

from rich.console import Group, RenderableType
from rich.text import Text

from curator.tui.drawing import ACCENT, hanging, heading, plain
from curator.tui.keys import KEYS
from curator.tui.screens.dialogs import Sheet


def help_sheet(tab_title: str) -> Sheet:
    parts: list[RenderableType] = []
    for scope in (tab_title, "Lists", "Everywhere"):
        parts.append(heading(scope))
        for key in KEYS[scope]:
            parts.append(hanging(plain(f"{' '.join(key.shown):12}", ACCENT), plain(key.help)))
        parts.append(Text())
    return Sheet("Keys", Group(*parts[:-1]))
