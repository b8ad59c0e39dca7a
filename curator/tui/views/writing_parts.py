"""Drawing what would change in a learning: contradictions, a model's edits, batches of repairs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.padding import Padding
from rich.text import Text

from curator.core.learnings.api import Disagreement, Repairs, WrittenMerge
from curator.core.text.display import counted, one_line
from curator.tui.drawing import (
    ACCENT,
    BAD,
    CAUTION,
    GOOD,
    LOW_WINDOW,
    QUIET,
    hanging,
    heading,
    plain,
    side_by_side,
    single_line,
)
from curator.tui.keymap import hint
from curator.tui.screens.dialogs import Prompt
from curator.tui.views.base import Controls, Shown, Switch
from curator.tui.views.overlap_parts import switch

_REPAIRS_AT_A_GLANCE = 2


def disagreements(
    found: Sequence[Disagreement], sides: tuple[str, str], *, new_first: bool = False
) -> Iterator[RenderableType]:
    """`sides` name the old and the new."""
    if found:
        yield heading(counted(len(found), "contradiction"), f"bold {BAD}")
    for one in found:
        lines = (one.old.line, one.new.line)
        columns = [
            Text.assemble(plain(f"{side}, line {line}\n", QUIET), plain(one_line(words, 240)))
            for side, line, words in zip(sides, lines, one.statements, strict=True)
        ]
        yield Padding(side_by_side(*columns[:: -1 if new_first else 1]), (0, 0, 0, 1))


def edit_switches(written: WrittenMerge | None) -> list[Switch]:
    return [Switch("edits", one.id, one.taken) for one in written.suggestions] if written else []


@dataclass(frozen=True)
class Edits:
    """In a low window they leave their room to the diff, until the cursor is among them."""

    written: WrittenMerge
    shown: Shown

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        inspected = self.shown.inspected
        if options.size.height >= LOW_WINDOW or (inspected and inspected.group == "edits"):
            yield _edits(self.written, self.shown)


def _edits(written: WrittenMerge, shown: Shown) -> RenderableType:
    rows: list[RenderableType] = [heading(f"edits by {written.by}")]
    for one in written.suggestions:
        label = switch(_box(one.taken), "edits", one.id, shown)
        rows.append(hanging(label, plain(one.edit.why, "" if one.taken else QUIET)))
        if one.unsourced:
            details = ", ".join(detail.quoted for detail in one.unsourced)
            rows.append(hanging("     ", plain(f"neither document has {details}", CAUTION)))
        if shown.inspected and shown.inspected[:2] == ("edits", one.id):
            rows.append(hanging("     ", plain(one_line(one.edit.text, 400), QUIET)))
            rows.append(plain(f"     Press {hint('edit')} to ask for other wording.", ACCENT))
    for what in written.answer.left_out:
        rows.append(hanging(plain(" left out: ", CAUTION), plain(one_line(what, 240), QUIET)))
    return Group(*rows)


def repair_switches(shown: Shown) -> list[Switch]:
    found = shown.proposal.evidence
    listed = found.repairs if isinstance(found, Repairs) else ()
    return [Switch("repairs", repair.id, repair.taken) for repair in listed]


@dataclass(frozen=True)
class RepairList:
    """Only the first few until the cursor is among them, so that the diff stays in view."""

    shown: Shown

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        assert isinstance(self.shown.proposal.evidence, Repairs)
        every, cause = self.shown.proposal.evidence.repairs, ""
        room = _REPAIRS_AT_A_GLANCE if options.size.height >= LOW_WINDOW else 1
        listed = every if self.shown.inspected else every[:room]
        for repair in listed:
            if repair.cause != cause:
                yield single_line((cause := repair.cause, QUIET))
            label = switch(_box(repair.taken), "repairs", repair.id, self.shown)
            words = plain(repair.what, "" if repair.taken else QUIET) + plain(repair.where, QUIET)
            yield hanging(label, words)
        if rest := len(every) - len(listed):
            yield plain(f" and {rest} more; {hint('next_part')} goes through them", QUIET)


def ask_for_condition(shown: Shown, controls: Controls) -> None:
    def given(condition: str | None) -> None:
        if condition:
            controls.adjust({"condition": condition}, "keep-both")

    question = "When does the new advice hold? For example: In queue workers"
    prompt = Prompt(question, shown.proposal.params.get("condition", ""))
    controls.curator_app.push_screen(prompt, given)


def ask_for_guidance(shown: Shown, controls: Controls) -> None:
    def given(guidance: str | None) -> None:
        if guidance is not None:
            controls.adjust({"guidance": guidance or None, "edits": None, "passages": None})
            controls.ask_model()

    question = "What should your model do differently in these edits?"
    prompt = Prompt(question, shown.proposal.params.get("guidance", ""))
    controls.curator_app.push_screen(prompt, given)


def rewrite(old: str, shown: Shown, controls: Controls) -> None:
    """Lets the person write the param `text` in their editor."""
    start = shown.proposal.params.get("text", old)
    text = controls.curator_app.edit_text(start, shown.proposal.path)
    controls.adjust({"text": None if text == old else text})


def _box(is_taken: bool) -> Text:
    return plain("[x] ", GOOD) if is_taken else plain("[ ] ", QUIET)
