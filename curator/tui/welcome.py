"""The first line that a person reads: what could not be read, or how to get about."""

from collections.abc import Iterable

from curator.core.sources.checking import passed_over
from curator.core.sources.locating import Sources
from curator.core.store.layout import ANSWERS
from curator.core.store.workspace import Workspace
from curator.core.workflows.status import Found, found_in
from curator.tui.keymap import hint
from curator.tui.places import TAB_OF_SOURCE


def welcome(workspace: Workspace) -> tuple[str, set[str]]:
    """The line, and the tabs that have nothing in them."""
    unread, found = passed_over(Sources(workspace), afresh=False), found_in(workspace)
    tabs = empty_tabs(found)
    if faults := [fault for fault in unread if fault.severity != "info" or not found]:
        more = f" (and {len(faults) - 1} more: `curator check`)" if faults[1:] else ""
        return f"{faults[0].path}: {faults[0].message}{more}", tabs
    if workspace.tree.files(ANSWERS, (".json",)):
        return f"Some suggestions are a model's saved answers, from {ANSWERS}/.", tabs
    return f"Nothing is written until you confirm it. Press {hint('help')} for help.", tabs


def empty_tabs(found: Iterable[Found]) -> set[str]:
    return set(TAB_OF_SOURCE.values()) - {TAB_OF_SOURCE.get(one.kind, "") for one in found}
