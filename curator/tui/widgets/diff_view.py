"""Patches as a person reads them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice, pairwise

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from curator.core.store.changeset import ChangeSet
from curator.core.store.diff import DiffLine, changed_lines, diff_lines
from curator.core.store.layout import INBOX, VERDICTS
from curator.core.store.patch import Patch
from curator.core.text.display import counted
from curator.core.text.word_diff import differences, likeness
from curator.tui.drawing import ACCENT, BAD, GOOD, QUIET, PathLine, hanging, plain, wrapped

MAX_LINES = 1500
_LONGEST_COMPARED = 2000
_STYLES = {"+": GOOD, "-": BAD, " ": QUIET}
_CONTINUES = re.compile(r" {0,3}(?!\d+[.)] |```|[\w-]+:(?: |$))[\w`(\"“]")
_CODE = re.compile(r"^ {4}|^[|#]|[{};]$| = ")
_OWN_RECORDS = (f"{VERDICTS}/", f"{INBOX}/")


@dataclass(frozen=True)
class DiffView:
    patches: Sequence[Patch]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for patch in self.patches:
            yield hanging(verb_of(patch), plain(patch.path, ACCENT))
            yield from _drawn(diff_lines(patch), console, options.max_width)


@dataclass(frozen=True)
class BriefDiff:
    """Only the changed lines, under their Markdown headings; curator's own records by name."""

    changes: ChangeSet

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for change in self.changes:
            yield PathLine(verb_of(change.patch), change.path)
            if not change.path.startswith(_OWN_RECORDS) and change.role != "derived":
                lines = changed_lines(change.patch, change.before or b"")
                yield from _drawn(_unwrapped(lines, options.max_width), console, options.max_width)


def _unwrapped(lines: Iterator[DiffLine], width: int) -> Iterator[DiffLine]:
    """Prose that was wrapped wider than the pane is joined, or every other line would be a stub."""
    held: DiffLine | None = None
    for line in lines:
        is_wide = held and held.sign == line.sign != "@" and len(held.text) > width - 2
        if held and is_wide and _CONTINUES.match(line.text) and not _CODE.search(held.text):
            held = DiffLine(held.sign, f"{held.text} {line.text.strip()}")
        else:
            yield from filter(None, [held])
            held = line
    yield from filter(None, [held])


def verb_of(patch: Patch) -> Text:
    return plain("create " if not patch.before else "change " if patch.after else "delete ", "bold")


def _drawn(lines: Iterator[DiffLine], console: Console, width: int) -> Iterator[Text]:
    """Only a line's first row has its sign, so that a wrapped line is not taken for several."""
    shown = list(islice(lines, MAX_LINES))
    counterparts = _counterparts(shown)
    for number, (sign, content) in enumerate(shown):
        if sign == "@":
            yield from [Text("  ⋯", QUIET)] if number else []
            continue
        text = plain(content)
        if number in counterparts:
            _mark_changed_words(text, plain(counterparts[number]).plain)
        for index, row in enumerate(wrapped(text, console, max(width - 2, 1))):
            gutter = "┆" if index and sign != " " else sign
            yield Text.assemble(f"{gutter} ", row, style=_STYLES[sign], no_wrap=True)
    if more := sum(1 for _ in lines):
        yield Text(f"  … and {counted(more, 'more line')}", QUIET)


def _counterparts(lines: Sequence[DiffLine]) -> dict[int, str]:
    """Where lines are replaced by as many others, the other version of each, by its index."""
    runs = [(sign, list(run)) for sign, run in groupby(range(len(lines)), lambda n: lines[n].sign)]
    found: dict[int, str] = {}
    for (first, removed), (second, added) in pairwise(runs):
        if (first, second) == ("-", "+") and len(removed) == len(added):
            for old, new in zip(removed, added, strict=True):
                found |= {old: lines[new].text, new: lines[old].text}
    return found


def _mark_changed_words(text: Text, other: str) -> None:
    """Not in a line that was rewritten whole, where nearly every word would be marked."""
    if max(len(text), len(other)) <= _LONGEST_COMPARED and likeness(text.plain, other) > 0.5:
        for start, stop in differences(text.plain, [other]):
            text.stylize("bold underline", start, stop)
