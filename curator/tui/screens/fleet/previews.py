"""What a fold would write, into one repository or into every member."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from curator.core.artifacts.api import Fold
from curator.core.store.layout import DIVERGENCES
from curator.core.text.display import counted
from curator.core.workflows.spreading import Delivery
from curator.tui.drawing import BAD, CAUTION, GOOD, QUIET, hanging, heading, plain
from curator.tui.screens.fleet.panels import KIND_NAMES
from curator.tui.widgets.diff_view import DiffView


def fold_preview(fold: Fold) -> RenderableType:
    kinds = [entry.kind for entry in fold.added]
    amounts = [counted(kinds.count(k), name) for k, name in KIND_NAMES.items() if k in kinds]
    adds = f"Adds {', '.join(amounts)}. Nothing is changed or removed."
    if not amounts:
        asks = fold.changes and fold.diverging
        adds = "It only leaves questions in the inbox." if asks else "There is nothing to add."
    omissions = [hanging(plain("• ", QUIET), plain(note)) for note in fold.omissions()]
    if amounts and (left_out := len(fold.held_back) + len(fold.diverging)):
        adds += f" {left_out:,} left out; the reasons follow the changes."
    return Group(
        plain(adds),
        *(hanging(plain("! ", CAUTION), plain(note)) for note in fold.warnings()),
        Text(),
        fold_diff(fold),
        *omissions,
    )


def fold_diff(fold: Fold) -> DiffView:
    """Without the file of waiting questions, which the notes put in words."""
    return DiffView([change.patch for change in fold.changes if change.path != DIVERGENCES])


def deliveries_preview(deliveries: Sequence[Delivery]) -> RenderableType:
    """A line for each member first, so that none that is left out goes unseen."""

    def details() -> Iterator[RenderableType]:
        for one in sorted(deliveries, key=lambda one: not one.is_due):
            if one.fold and not one.problem and (one.is_due or any(one.fold.notes())):
                yield from (Text(), heading(one.name), fold_preview(one.fold))

    return Group(deliveries_report(deliveries), *details())


def deliveries_report(deliveries: Sequence[Delivery]) -> RenderableType:
    width = max((len(one.name) for one in deliveries), default=0)

    def line(one: Delivery) -> RenderableType:
        mark = ("✗ ", BAD) if one.problem else ("✓ ", GOOD) if one.operation else ("  ", "")
        name = Text.assemble(mark, plain(f"{one.name:{width}}  ", "bold"))
        return hanging(name, tally(one))

    return Group(*map(line, deliveries))


def tally(one: Delivery) -> Text:
    if one.problem or one.fold is None:
        return plain(f"left out: {one.problem}", BAD)
    counts = {
        "added" if one.operation else "to add": len(one.fold.added),
        "for its inbox": len(one.fold.diverging),
        "unsure": len(one.fold.unsure),
        "held back": len(one.fold.held_back) - len(one.fold.unsure),
    }
    told = ", ".join(f"{count} {what}" for what, count in counts.items() if count)
    return plain(told or "nothing to add", "" if one.is_due else QUIET)
