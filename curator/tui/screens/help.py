"""What each tab is for; and the keys, as a sheet to read and as a palette to pick from."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from curator.tui.drawing import ACCENT, QUIET, hanging, heading, plain, single_line
from curator.tui.keys import KEYS, Key
from curator.tui.screens.dialogs import Picker, Sheet
from curator.tui.screens.tab import matches

_ABOUT = {
    "Overview": (
        "What curator found in this repository, what it costs agents to load, and what needs your "
        "decision. Dimmed tabs have nothing in them yet."
    ),
    "Inbox": (
        "Each question has a suggested choice (●), and a preview of exactly what it would write. "
        "Nothing is written until you apply a choice, and you can undo it. Commit .curator/ with "
        "your changes: it holds your decisions, so that teammates are not asked again. "
        "“2 of 5” is a question's place in its group; some are listed only once others are "
        "answered. A + after the count in the tab means that curator is still looking."
    ),
    "Instructions": (
        "The instruction files that each agent loads, and their size in tokens. In the list, a bar "
        "is a file's share of the total (red if its end is cut off), ? has a question in the "
        "Inbox, ··· is loaded only on request, and ✗ is never loaded. Dimmed files load only for "
        "work on certain paths."
    ),
    "Learnings": (
        "A learning is a document with one lesson: a problem, its cause and the fix. To add one, "
        "run `curator propose notes.md` in a shell, and review the draft in the Inbox."
    ),
    "Fleet": (
        "A fleet is a set of repositories whose rules and decisions you compare. The number is how "
        "many of them have the entry, and +2 means that two other entries probably say the same. "
        "✓ this repository has it, · it does not, ≠ it decided otherwise, ! an open conflict."
    ),
    "Catalogs": (
        "A catalog lists the documents that an agent should read in each phase of work. Describe a "
        "task with the controls at the top, and the list shows what `curator select` would give "
        "the agent. A word in brackets says why a document is left out."
    ),
    "Wiki": (
        "Pages made from your meeting notes, interviews and specifications. Each statement cites "
        "the note that it came from, as in [E-002]. A note waits in the Inbox until you review it."
    ),
    "Graph": (
        "The repository's documents and code, grouped by topic. Beside each topic are the number "
        "of its files and a bar for its importance."
    ),
    "History": (
        "Every change that curator has made in this checkout, with who decided it and why. You can "
        "undo any of them, unless its files have been edited since."
    ),
}
_REMAPPING = "To change a key, see “Keys” in docs/reference.md."


def help_sheet(tab_title: str) -> Sheet:
    parts: list[RenderableType] = [plain(_ABOUT[tab_title]), Text()]
    for scope in (tab_title, "Lists", "Everywhere"):
        parts.append(heading(scope))
        for key in KEYS[scope]:
            parts.append(hanging(plain(f"{' '.join(key.shown):12}", ACCENT), plain(key.help)))
        parts.append(Text())
    return Sheet(f"Help: the {tab_title} tab", Group(*parts, plain(_REMAPPING, QUIET)))


def palette(offered: Sequence[Key]) -> Picker[Key]:
    def row(key: Key) -> Text:
        return single_line((f"{key.shown[0] if key.name else '':10}", ACCENT), key.help)

    def find(words: str) -> list[Key]:
        return [key for key in offered if matches(words, key.help, key.name, key.footer)]

    return Picker("Commands", find, row)
