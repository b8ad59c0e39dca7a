"""The preview of a fold, in which each entry can be taken, left or put under another heading."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Rule

from curator.core.artifacts.api import (
    Entry,
    Fold,
    HeldBack,
    Ranked,
    headline,
    waiting_note,
    whereabouts,
)
from curator.core.problems import CuratorError
from curator.core.workflows.spreading import Delivery
from curator.tui import keymap
from curator.tui.drawing import ACCENT, BAD, CAUTION, GOOD, QUIET, Flow, hanging, plain, single_line
from curator.tui.screens.dialogs import Dialog, Picker
from curator.tui.screens.fleet.previews import deliveries_preview, fold_diff, fold_preview, tally
from curator.tui.screens.tab import matches
from curator.tui.sight import Offer
from curator.tui.widgets.pane import Pane
from curator.tui.widgets.rows import Rows

_TAKEN, _UNSURE, _LEFT, _ASKED = (
    ("[x] ", GOOD),
    ("[?] ", CAUTION),
    ("[ ] ", QUIET),
    ("[≠] ", ACCENT),
)


class Line(NamedTuple):
    """An entry for the delivery with this number. The first line, for them all, has none."""

    number: int = 0
    entry: Entry | None = None
    doubt: HeldBack | None = None


class FoldSheet(Dialog[Sequence[Delivery]]):
    BINDINGS = [
        Binding(keymap.DEFAULTS[name], action, id=name)
        for name, action in {
            "accept": "accept",
            "toggle": "flip",
            "target": "place",
            "quit": "dismiss(None)",
            "down": "move(1)",
            "up": "move(-1)",
            "page_down": "move(10)",
            "page_up": "move(-10)",
            "first": "move(-1_000_000)",
            "last": "move(1_000_000)",
            "scroll_down": "scroll(1)",
            "scroll_up": "scroll(-1)",
        }.items()
    ]
    CSS = """
    FoldSheet.-narrow .dialog { width: 100%; height: 100%; }
    FoldSheet Rows { height: auto; max-height: 35%; }
    FoldSheet Rule { margin: 0; color: $panel; }
    """

    def __init__(
        self, title: str, deliveries: Sequence[Delivery], ranked: Sequence[Ranked]
    ) -> None:
        hint = keymap.hint
        keys = f"{hint('accept')} writes · {hint('toggle')} ticks · {hint('target')} heading · "
        keys += f"{hint('down')} {hint('up')} move · {hint('scroll_down')} scrolls · esc closes"
        super().__init__(title, keys, writes=True)
        self._deliveries = list(deliveries)
        self._choices: list[dict[str, bool | str]] = [{} for _ in deliveries]
        self._places = {row.entry.key: place for place, row in enumerate(ranked)}
        self._lines = [Line(), *self._entry_lines()]
        self.rows = Rows(self._draw)
        self.pane = Pane()

    def compose_body(self) -> ComposeResult:
        yield self.rows
        yield Rule()
        yield self.pane

    def on_mount(self) -> None:
        self._show()

    def on_rows_moved(self) -> None:
        self.pane.show(self._detail(self._lines[self.rows.cursor]))

    async def on_rows_chosen(self) -> None:
        await self.action_flip()

    def offer(self) -> Offer:
        return Offer(self, self._heading, adjusted=list(self._choices))

    def note_paint(self) -> None:
        if self.pane.is_drawn:
            super().note_paint()

    def action_move(self, by: int) -> None:
        if len(self._lines) > 1:
            self.rows.move_to(self.rows.cursor + by)
        else:
            self.pane.scroll_relative(y=by, animate=False)

    def action_scroll(self, direction: int) -> None:
        self.pane.scroll_half_page(direction)

    def action_accept(self) -> None:
        if any(one.is_due for one in self._deliveries):
            self.answer(self._deliveries)
        else:
            self.curator_app.refuse("Nothing is taken, so there is nothing to write.")

    async def action_flip(self) -> None:
        line = self._lines[self.rows.cursor]
        if line.entry is None:
            self.curator_app.refuse("Move down to an entry first.")
            return
        await self._choose(line, self._state(line)[0] in (_UNSURE, _LEFT))

    def action_place(self) -> None:
        line = self._lines[self.rows.cursor]
        if line.entry is None or self._state(line)[0] != _TAKEN:
            self.curator_app.refuse("Move to an entry that is ticked first.")
        elif headings := self._fold(line).headings_open_to(line.entry):

            def find(words: str) -> list[str]:
                return [heading for heading in headings if matches(words, heading)]

            async def place(heading: str | None) -> None:
                if heading:
                    await self._choose(line, heading)

            picker = Picker("Put it under which heading?", find, single_line)
            self.curator_app.push_screen(picker, place)
        else:
            self.curator_app.refuse("There is no other heading that it could stand under.")

    async def _choose(self, line: Line, choice: bool | str) -> None:
        assert line.entry
        choices = self._choices[line.number] | {line.entry.key: choice}
        delivery = self._deliveries[line.number]
        try:
            chosen = await self.curator_app.in_thread(lambda: delivery.choosing(choices))
        except CuratorError as error:
            self.curator_app.refuse(str(error))
            return
        self._deliveries[line.number], self._choices[line.number] = chosen, choices
        self._show()

    def _entry_lines(self) -> Iterator[Line]:
        """Those that are taken, then the unsure, then the rest, each by rank. They stay put."""

        def order(line: Line) -> tuple[int, int]:
            state = 0 if line.doubt is None else 1 if line.doubt.is_unsure else 2
            return state, self._places.get(line.entry.key, 0) if line.entry else 0

        for number, one in enumerate(self._deliveries):
            if one.fold:
                lines = [Line(number, entry) for entry in one.fold.added]
                asked = {found.theirs.key: found.theirs for found in one.fold.diverging}
                lines += (Line(number, entry) for entry in asked.values())
                lines += (Line(number, held.rule, held) for held in one.fold.held_back)
                yield from sorted(lines, key=order)

    def _show(self) -> None:
        headings: dict[int, Text] = {}
        for place, line in enumerate(self._lines if len(self._deliveries) > 1 else ()):
            if line.entry and (place == 1 or line.number != self._lines[place - 1].number):
                one = self._deliveries[line.number]
                headings[place] = single_line((f"{one.name}  ", f"bold {ACCENT}"), tally(one))
        self.rows.show(self._lines, self.rows.cursor, headings)
        self.on_rows_moved()

    def _fold(self, line: Line) -> Fold:
        fold = self._deliveries[line.number].fold
        assert fold
        return fold

    def _state(self, line: Line) -> tuple[tuple[str, str], str]:
        """Its mark, and the reason for it."""
        fold, key = self._fold(line), line.entry and line.entry.key
        if held := next((one for one in fold.held_back if one.rule.key == key), None):
            mark, word = (_UNSURE, "Unsure") if held.is_unsure else (_LEFT, "Held back")
            return mark, f"{word}: {held.why}"
        if refused := next((one for one in fold.refused if one.entry.key == key), None):
            return _LEFT, f"It cannot be added: {refused.reason}"
        if asked := next((one for one in fold.diverging if one.theirs.key == key), None):
            return _ASKED, waiting_note(asked)
        return (
            _TAKEN,
            f"You took it, though {line.doubt.why}" if line.doubt else "It will be added.",
        )

    def _draw(self, line: Line) -> Text:
        if line.entry:
            return single_line(self._state(line)[0], headline(line.entry, 200))
        if len(self._deliveries) == 1:
            return single_line(("The whole fold: ", "bold"), tally(self._deliveries[0]))
        due = sum(one.is_due for one in self._deliveries)
        left_out = ", ".join(one.name for one in self._deliveries if one.problem)
        return single_line(
            ("The whole fold: ", "bold"),
            f"writes to {due} of {len(self._deliveries)}",
            (f"; leaves out {left_out}" if left_out else "", BAD),
        )

    def _legend(self) -> Iterator[Flow]:
        folds = [one.fold for one in self._deliveries if one.fold]
        meant = []
        if any(fold.unsure for fold in folds):
            meant.append(single_line(_UNSURE, ("unsure: left out unless ticked", QUIET)))
        if any(fold.diverging for fold in folds):
            meant.append(single_line(_ASKED, ("a question for its inbox", QUIET)))
        if meant:
            yield Flow(meant)

    def _detail(self, line: Line) -> RenderableType:
        if line.entry is None:
            is_single = len(self._deliveries) == 1
            return Group(
                *self._legend(),
                fold_preview(self._fold(line))
                if is_single
                else deliveries_preview(self._deliveries),
            )
        fold, entry, (mark, said) = self._fold(line), line.entry, self._state(line)
        return Group(
            plain(f"{entry.title}\n{entry.detail}".strip(), "bold"),
            hanging(plain(*mark), plain(said)),
            *(hanging("    ", plain(place, QUIET)) for place in whereabouts(entry)),
            Text(),
            fold_diff(fold) if mark == _TAKEN else Text(),
        )
