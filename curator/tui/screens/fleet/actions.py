"""The dialogs that lead from the fleet to files: folding, promoting and opening."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from rich.console import Group
from rich.text import Text

from curator.core.artifacts.api import Fold, Member, Origin, Ranked, Request, as_artifact
from curator.core.store.tree import DiskTree
from curator.core.text.display import counted
from curator.core.text.source import Source
from curator.core.workflows.promotion import preventions, promotion, promotion_summary
from curator.core.workflows.spreading import Delivery, plan_deliveries
from curator.tui.drawing import QUIET, hanging, plain, single_line
from curator.tui.keymap import hint
from curator.tui.screens.dialogs import Picker, Prompt, Sheet
from curator.tui.screens.fleet.fold_sheet import FoldSheet
from curator.tui.screens.fleet.previews import deliveries_report, fold_preview
from curator.tui.screens.tab import matches

if TYPE_CHECKING:
    from curator.tui.app import CuratorApp

T = TypeVar("T")
_EVERY_MEMBER = "every member that they fit"
_HERE = "this repository"
_LINES_ABOVE, _LINES_SHOWN = 4, 400


class Place(NamedTuple):
    """`root` is None if this computer has no checkout of the repository."""

    name: str
    root: Path | None
    origin: Origin


def offer_fold(
    curator_app: "CuratorApp", rows: Sequence[Ranked], members: Sequence[Member]
) -> None:
    desk, here = curator_app.desk, curator_app.desk.workspace.root
    targets: dict[Path | str, str] = {_EVERY_MEMBER: _EVERY_MEMBER} if len(members) > 1 else {}
    targets |= {m.folder: m.name for m in members if m.folder}
    targets |= {here: f"{here.name} (this workspace)"}
    listed = counted(len(rows), "listed entry", "listed entries")

    def preview(root: Path | str) -> None:
        def plan() -> list[Delivery]:
            # Whoever has narrowed the list to one entry has picked it.
            request = Request(as_artifact(rows), desk.fleet.standards(), by_rank=len(rows) > 1)
            if isinstance(root, str):
                return plan_deliveries(desk.fleet, request, desk.on_member)
            checkout = desk if root == here else desk.on_member(root)
            request = request._replace(label=desk.fleet.label_of(root))
            return [Delivery.to(_HERE if root == here else root.name, checkout, request)]

        # An artifact that was opened by name may have brought another workspace with it.
        is_far = root == here and desk.fleet_file and not Path.cwd().is_relative_to(here)
        title = f"Fold the {listed} into {root if is_far or isinstance(root, str) else root.name}"

        def show(deliveries: list[Delivery]) -> None:
            curator_app.push_screen(FoldSheet(title, deliveries, rows), write)

        in_worker(curator_app, plan, show)

    def write(deliveries: Sequence[Delivery] | None) -> None:
        done = [one.carried_out() for one in deliveries or ()]
        for one in done:
            if one.operation and one.checkout:
                curator_app.wrote(one.operation, history=one.checkout.history)
        if deliveries and len(deliveries) > 1:
            report = Group(deliveries_report(done), Text(), plain(_way_back(), QUIET))
            curator_app.push_screen(Sheet("What each member got", report))
        elif done and done[0].problem:
            curator_app.status.complain(done[0].problem)

    title = f"Fold the {listed} into which repository?"
    pick(curator_app, title, list(targets), targets.__getitem__, preview)


def _way_back() -> str:
    return (
        f"Each member's fold is a change of its own. {hint('undo')} takes them back one at a time, "
        "the last first; later, run `curator undo` in that member."
    )


def offer_promotion(curator_app: "CuratorApp", path: str) -> None:
    """Pick a sentence of the learning's prevention, reword it, and preview the rule."""
    with curator_app.reporting():
        learning = curator_app.desk.learnings.base.read(path)
        summary = promotion_summary(learning)

        def preview(text: str | None) -> None:
            if text:
                in_worker(
                    curator_app,
                    lambda: promotion(curator_app.desk.fleet, learning, [text]),
                    lambda fold: _confirm(curator_app, fold, summary),
                )

        def reword(text: str) -> None:
            curator_app.push_screen(Prompt("The rule, as agents will read it", text), preview)

        pick(
            curator_app, "Which sentence should become a rule?", preventions(learning), str, reword
        )


def open_origin(curator_app: "CuratorApp", row: Ranked, members: Sequence[Member]) -> None:
    def show(place: Place) -> None:
        if place.root is None:
            curator_app.status.complain(f"{_named(place)}: this computer has no checkout of it")
            return
        with curator_app.reporting():
            curator_app.push_screen(Sheet(_named(place), _from_line(place.root, place.origin)))

    with curator_app.reporting():
        here = curator_app.desk.workspace.root
        stated = (*row.question.sides, *row.variants, *row.beaten)
        places = [Place(here.name, here, origin) for entry in row.ours for origin in entry.origins]
        places += (
            Place(m.name, m.folder, o) for e in stated for m in members for o in m.notes.origins(e)
        )
        places = places or [Place(here.name, here, origin) for origin in row.entry.origins]
        pick(curator_app, "Open it in which repository?", places, _named, show)


def _named(place: Place) -> str:
    return f"{place.name}: {place.origin.path}:{place.origin.line}"


def _from_line(root: Path, origin: Origin) -> Group:
    lines = Source.decode(DiskTree(root).require(origin.path), origin.path).lines
    first = max(origin.line - _LINES_ABOVE, 1)

    def line(number: int, text: str) -> tuple[Text, Text]:
        if number == origin.line:
            return plain(f"▸{number:4} ", "bold"), plain(text, "bold reverse")
        return plain(f" {number:4} ", QUIET), plain(text)

    shown = enumerate(lines[first - 1 : first + _LINES_SHOWN], first)
    return Group(*(hanging(*line(number, text)) for number, text in shown))


def _confirm(curator_app: "CuratorApp", fold: Fold, summary: str) -> None:
    def write(accepted: bool | None) -> None:
        if accepted:
            with curator_app.reporting():
                curator_app.wrote(curator_app.desk.history.apply(fold.changes, summary))

    accept = "writes this" if fold.changes else ""
    curator_app.push_screen(Sheet(summary, fold_preview(fold), accept), write)


def pick(
    curator_app: "CuratorApp",
    title: str,
    items: Sequence[T],
    name: Callable[[T], str],
    then: Callable[[T], None],
) -> None:
    """Asks only if there is a choice."""

    def find(words: str) -> list[T]:
        return [item for item in items if matches(words, name(item))]

    if len(items) == 1:
        then(items[0])
    elif items:
        picker = Picker(title, find, lambda item: single_line(name(item)))
        curator_app.push_screen(picker, lambda item: None if item is None else then(item))


def in_worker(curator_app: "CuratorApp", work: Callable[[], T], then: Callable[[T], None]) -> None:
    async def run() -> None:
        with curator_app.reporting():
            then(await curator_app.in_thread(work))

    curator_app.run_worker(run(), group="fleet-preview", exclusive=True)
