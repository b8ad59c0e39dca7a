"""Drawing an overlap: the candidates, a bar for each dimension, and passages side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.padding import Padding
from rich.style import Style
from rich.text import Text

from curator.core.learnings.overlap.evidence import shared_spans
from curator.core.learnings.overlap.result import MARKS, Candidate, Dimension
from curator.core.learnings.passages import Passage
from curator.tui.drawing import (
    ACCENT,
    BAD,
    GOOD,
    QUIET,
    bar,
    clickable,
    plain,
    side_by_side,
    single_line,
)
from curator.tui.views.base import Shown

_MARK_STYLES = {True: GOOD, False: BAD, None: QUIET}
_INSPECTED = Style(reverse=True) + Style.from_meta({"inspected": True})


def switch(label: Text, group: str, name: str, shown: Shown) -> Text:
    """`label`, marked if the cursor is on it; a click flips it."""
    is_inspected = bool(shown.inspected and shown.inspected[:2] == (group, name))
    text = Text.assemble(("▸", _INSPECTED) if is_inspected else " ", label)
    return clickable(text, "flip", group, name)


@dataclass(frozen=True)
class Candidates:
    """In a low window, only as many as leave room for the diff; digits reach the others."""

    candidates: Sequence[Candidate]
    target: Candidate | None

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        room = len(self.candidates) if console.height >= 44 else 3 if console.height >= 30 else 2
        for number, candidate in enumerate(self.candidates, 1):
            is_target = candidate is self.target
            if number <= room or is_target:
                row = single_line(
                    (f" {'●' if is_target else '○'} {number} ", ACCENT if is_target else QUIET),
                    (f"{candidate.score.points}/5 ", "bold" if is_target else QUIET),
                    (candidate.name, "bold" if is_target else QUIET),
                )
                yield clickable(row, "pick", number)


def dimensions(
    candidate: Candidate, shown: Shown, sides: tuple[str, str]
) -> Iterator[RenderableType]:
    for dimension in candidate.dimensions:
        is_unknown = bool(dimension.shared.silent)
        label = single_line(
            f"{dimension.label:11}",
            plain("·" * 10, QUIET)
            if is_unknown
            else bar(dimension.strength, style=_MARK_STYLES[dimension.match or None]),
            (f" {MARKS[dimension.match]} ", _MARK_STYLES[dimension.match]),
        )
        yield single_line(
            switch(label, "dimensions", dimension.name, shown),
            ("your call; ", ACCENT) if dimension.overruled else "",
            (dimension.summary, "" if dimension.match else QUIET),
        )
        if shown.inspected and shown.inspected[:2] == ("dimensions", dimension.name):
            yield from _pairs(dimension, sides)


def _pairs(dimension: Dimension, sides: tuple[str, str]) -> Iterator[RenderableType]:
    for own, theirs in dimension.shared.pairs:
        columns = (_marked(own, theirs, sides[0]), _marked(theirs, own, sides[1]))
        yield Padding(side_by_side(*columns), (0, 0, 1, 3))


def _marked(passage: Passage, other: Passage, side: str) -> Text:
    text = plain(passage.excerpt)
    for start, stop in shared_spans(text.plain, other.terms):
        text.stylize(f"bold underline {ACCENT}", start, stop)
    return Text.assemble(plain(f"{side}, line {passage.line}\n", QUIET), text)
