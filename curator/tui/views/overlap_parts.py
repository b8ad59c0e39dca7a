"""Drawing an overlap: the candidates, a bar for each dimension, and passages side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.padding import Padding
from rich.style import Style
from rich.text import Text

from curator.core.learnings.api import (
    MARKS,
    Candidate,
    Dimension,
    Offer,
    Overlap,
    Passage,
    shared_spans,
)
from curator.core.store.search import Listed
from curator.tui.drawing import (
    ACCENT,
    BAD,
    GOOD,
    LOW_WINDOW,
    QUIET,
    TALL_WINDOW,
    Flow,
    bar,
    clickable,
    hanging,
    heading,
    plain,
    side_by_side,
    single_line,
)
from curator.tui.screens.dialogs import Picker
from curator.tui.views.base import Controls, Shown, Switch

_MARK_STYLES = {True: GOOD, False: BAD, None: QUIET}
_INSPECTED = Style(reverse=True) + Style.from_meta({"inspected": True})
_CANDIDATES_AT_A_GLANCE = 3
# These belong to one target, and are forgotten when another is picked.
_ABOUT_THE_TARGET = {"dimensions": None, "passages": None, "edits": None}


def pick_candidate(overlap: Overlap, number: int, controls: Controls) -> None:
    for candidate in overlap.candidates[number - 1 : number]:
        controls.adjust({"target": candidate.path if number > 1 else None, **_ABOUT_THE_TARGET})


def search_target(question: str, choice: str, controls: Controls) -> None:
    index = controls.curator_app.desk.index
    index.refresh()

    def picked(listed: Listed | None) -> None:
        if listed:
            controls.adjust({"target": listed.path, **_ABOUT_THE_TARGET}, choice)

    picker = Picker(
        question,
        lambda words: index.as_typed(words, "learning"),
        lambda listed: single_line(listed.title, (f"  {listed.path}", QUIET)),
    )
    controls.curator_app.push_screen(picker, picked)


def switches(candidate: Candidate, offers: Sequence[Offer]) -> list[Switch]:
    return [
        *(Switch("dimensions", each.name, each.match) for each in candidate.dimensions),
        *(Switch("passages", offer.id, offer.taken) for offer in offers),
    ]


def switch(label: Text, group: str, name: str, shown: Shown) -> Text:
    """`label`, marked if the cursor is on it; a click flips it."""
    is_inspected = bool(shown.inspected and shown.inspected[:2] == (group, name))
    text = Text.assemble(("▸", _INSPECTED) if is_inspected else " ", label)
    return clickable(text, "flip", group, name)


def marks(
    title: str, group: str, answers: Sequence[tuple[str, str, bool | None]], shown: Shown
) -> Flow:
    """A row of switches, from each one's name, label and answer."""
    row = [plain(f" {title}", QUIET)]
    for name, label, answer in answers:
        text = Text.assemble((MARKS[answer], _MARK_STYLES[answer]), f" {label}")
        row.append(switch(text, group, name, shown))
    if any(answer is None for *_, answer in answers):
        row.append(plain(f" ({MARKS[None]} = unknown)", QUIET))
    return Flow(row, " ")


@dataclass(frozen=True)
class Candidates:
    """Unless the window is tall, only the few that match at all. Digits reach the others."""

    candidates: Sequence[Candidate]
    target: Candidate | None

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        room = _CANDIDATES_AT_A_GLANCE if options.size.height >= LOW_WINDOW else 0
        listed = [
            (number, candidate)
            for number, candidate in enumerate(self.candidates, 1)
            if candidate is self.target
            or options.size.height >= TALL_WINDOW
            or (number <= room and candidate.score.points)
        ]
        names = [candidate.name for candidate in self.candidates]
        if listed[1:]:
            yield plain(" Closest learnings, and in how many respects they match:", QUIET)
        for number, candidate in listed:
            name = candidate.path if names.count(candidate.name) > 1 else candidate.name
            is_target = candidate is self.target
            row = single_line(
                ("" if listed[1:] else " Closest:", QUIET),
                (f" {'●' if is_target else '○'} {number} ", ACCENT if is_target else QUIET),
                (f"({candidate.score.points} of 5) ", "" if is_target else QUIET),
                (name, "bold" if is_target else QUIET),
            )
            yield clickable(row, "pick", number)


@dataclass(frozen=True)
class Dimensions:
    """A bar for each, or only their marks until the cursor is among them.

    Bars need a tall window where they add little: a model has given its reasons, or none matches.
    """

    candidate: Candidate
    shown: Shown
    sides: tuple[str, str]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        inspected = self.shown.inspected
        adds_little = self.shown.proposal.opinion or not self.candidate.score.points
        has_room = options.size.height >= (TALL_WINDOW if adds_little else LOW_WINDOW)
        if has_room or (inspected and inspected.group == "dimensions"):
            yield from _bars(self.candidate, self.shown, self.sides)
            return
        answers = [(one.name, one.label, one.match) for one in self.candidate.dimensions]
        yield marks("Same:", "dimensions", answers, self.shown)


def _bars(candidate: Candidate, shown: Shown, sides: tuple[str, str]) -> Iterator[RenderableType]:
    for dimension in candidate.dimensions:
        is_unknown = dimension.shared.silent and dimension.match is None
        silent = {"draft": sides[0], "document": sides[1]}.get(dimension.shared.silent)
        label = single_line(
            f"{dimension.label:11}",
            plain("·" * 10, QUIET)
            if is_unknown
            else bar(dimension.strength, style=_MARK_STYLES[dimension.match or None]),
            (f" {MARKS[dimension.match]} ", _MARK_STYLES[dimension.match]),
        )
        yield single_line(
            switch(label, "dimensions", dimension.name, shown),
            ("set by you; ", ACCENT) if dimension.overruled else "",
            (
                f"{silent} says nothing on this" if is_unknown and silent else dimension.summary,
                "" if dimension.match else QUIET,
            ),
        )
        if shown.inspected and shown.inspected[:2] == ("dimensions", dimension.name):
            yield from _pairs(dimension, sides)


def passages(offers: list[Offer], shown: Shown) -> RenderableType | None:
    """Listed only while the cursor is among them; otherwise the diff shows what is taken."""
    if not (shown.inspected and shown.inspected.group == "passages"):
        return None
    taken = sum(offer.taken for offer in offers)
    title = f"passages: {taken} taken, {len(offers) - taken} left out"
    rows: list[RenderableType] = [heading(title)]
    for offer in offers:
        mark = plain("[x] ", GOOD) if offer.taken else plain("[ ] ", QUIET)
        label = switch(mark, "passages", offer.id, shown)
        rows.append(hanging(label, plain(offer.passage.excerpt, "" if offer.taken else QUIET)))
        if offer.echo and shown.inspected.name == offer.id:
            rows.append(
                hanging("     ", plain(f"line {offer.echo.line} says: {offer.echo.excerpt}", QUIET))
            )
    return Group(*rows, Text())


def _pairs(dimension: Dimension, sides: tuple[str, str]) -> Iterator[RenderableType]:
    for own, theirs in dimension.shared.pairs:
        columns = (_marked(own, theirs, sides[0]), _marked(theirs, own, sides[1]))
        yield Padding(side_by_side(*columns), (0, 0, 1, 3))


def _marked(passage: Passage, other: Passage, side: str) -> Text:
    text = plain(passage.excerpt)
    for start, stop in shared_spans(text.plain, other.terms):
        text.stylize(f"bold underline {ACCENT}", start, stop)
    return Text.assemble(plain(f"{side}, line {passage.line}\n", QUIET), text)
