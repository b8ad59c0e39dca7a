"""The search that reaches every tab."""

import re
from functools import cache

from rich.text import Text

from curator.core.desk import Desk
from curator.core.text.display import one_line
from curator.core.workflows.searching import Finder, SearchResult
from curator.tui.drawing import ACCENT, CAUTION, QUIET, single_line
from curator.tui.screens.dialogs import Picker, Sheet
from curator.tui.widgets.document_view import DocumentView

TAB_OF = {
    "instruction": "Instructions",
    "skill": "Instructions",
    "learning": "Learnings",
    "wiki": "Wiki",
    "catalog": "Catalogs",
    "fleet": "Fleet",
    "graph": "Graph",
}
"""A hit of any other kind is a document with no tab of its own, and is shown in a sheet."""
_BEFORE_THE_WORD = 12
_BESIDE_AN_EXCERPT = 34


def search_picker(desk: Desk) -> Picker[SearchResult]:
    finder = cache(lambda: Finder(desk.index, desk.fleet, desk.graph))
    typed = ""

    def find(words: str) -> list[SearchResult]:
        nonlocal typed
        typed = words
        return finder().find(words)

    return Picker("Search everything", find, lambda found: _row(typed, found))


def document_sheet(desk: Desk, found: SearchResult) -> Sheet:
    sheet = Sheet(
        f"Found in {found.place}", DocumentView(desk.workspace.tree.document(found.place))
    )
    sheet.pane.mark(found.excerpt)
    return sheet


def _row(words: str, found: SearchResult) -> Text:
    """The excerpt starts a little before the first word that was sought, so that this shows."""
    excerpt = "" if found.title in found.excerpt else one_line(found.excerpt)
    # Not inside a word: “rate” is not what found “separate”.
    sought = re.compile(rf"(?<![a-z])(?:{'|'.join(map(re.escape, words.split()))})", re.IGNORECASE)
    first = match.start() if (match := sought.search(excerpt)) else 0
    start = max(first - _BEFORE_THE_WORD, 0)
    start = max(excerpt.find(" ", start, first) + 1, start) if start else 0  # at a whole word
    # Instruction files often share a title, and are known by their paths.
    name = found.place if found.domain == "instruction" else found.title
    line = single_line(
        one_line(name, _BESIDE_AN_EXCERPT if excerpt else 200).ljust(_BESIDE_AN_EXCERPT),
        (f"  {f'…{excerpt[start:]}' if start > 0 else excerpt or found.place}", QUIET),
    )
    line.highlight_regex(sought, f"not dim {CAUTION}")
    return single_line((f"{found.domain:12}", ACCENT), line)
