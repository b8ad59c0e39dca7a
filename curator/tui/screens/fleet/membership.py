"""The dialogs that add members, read them again and remove them."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import Group
from rich.text import Text

from curator.core.artifacts.api import Member, Refresh
from curator.tui.drawing import CAUTION, hanging, plain, single_line
from curator.tui.screens.dialogs import Picker, Sheet
from curator.tui.screens.fleet.actions import in_worker, pick

if TYPE_CHECKING:
    from curator.tui.app import CuratorApp


def offer_adding(curator_app: "CuratorApp") -> None:
    fleet, root = curator_app.desk.fleet, curator_app.desk.workspace.root

    def draw(path: Path) -> Text:
        """The name comes first, since a long path is cut at its end."""
        return single_line((path.name or str(path), "bold"), (f"  in {path.parent}", "dim"))

    def picked(path: Path | None) -> None:
        if path:
            _offer(curator_app, lambda: fleet.adding([path]), "These are members already.")

    title = "Add which checkout, or folder of checkouts? Type its path."
    curator_app.push_screen(Picker(title, lambda typed: _paths_for(typed, root), draw), picked)


def offer_refresh(curator_app: "CuratorApp") -> None:
    _offer(curator_app, curator_app.desk.fleet.refreshing, "No member's entries have changed.")


def offer_removal(curator_app: "CuratorApp", members: Sequence[Member]) -> None:
    def preview(name: str) -> None:
        said = "Its entries leave the fleet. Its checkout is not touched."
        _offer(curator_app, lambda: curator_app.desk.fleet.removing(name), said)

    pick(curator_app, "Remove which member?", [member.name for member in members], str, preview)


def _paths_for(typed: str, root: Path) -> list[Path]:
    """What was typed if it exists, then the folders that it may go on to name."""
    typed = typed.strip() or "../"
    path = Path(os.path.normpath(root / os.path.expanduser(typed)))
    folder, start = (path, "") if os.path.isdir(path) else (path.parent, path.name)
    further: list[Path] = []
    with suppress(OSError):  # adding it will say what is wrong
        names = (n for n in sorted(os.listdir(folder)) if n.startswith(start) and n[0] != ".")
        further = [folder / name for name in names if os.path.isdir(folder / name)]
    return [path, *further] if os.path.exists(path) or not further else further


def _offer(curator_app: "CuratorApp", plan: Callable[[], Refresh], otherwise: str) -> None:
    """`otherwise` is said if there is no member to tell of."""
    desk = curator_app.desk

    def preview(refresh: Refresh) -> None:
        def write(accepted: bool | None) -> None:
            with curator_app.reporting():
                if accepted and (done := desk.fleet.carry_out(refresh, desk.history)):
                    curator_app.wrote(done)
                elif accepted:
                    curator_app.reload_tabs()

        problems = [hanging(plain("! ", CAUTION), plain(text)) for text in refresh.problems]
        lines = [plain(line) for update in refresh.updates for line in update.describe()]
        moved = refresh.moved(desk.fleet.members())
        lines += (plain(f"{name}: its checkout is at {path}") for name, path in moved.items())
        if not lines and (refresh.changes or refresh.checkouts):
            lines = [plain(otherwise)]
        accept = "writes this" if refresh.changes or moved else ""
        curator_app.push_screen(Sheet(refresh.summary, Group(*problems, *lines), accept), write)

    in_worker(curator_app, plan, preview)
