"""The first line that a person reads: what could not be read, or how to get about."""

from curator.core.sources.checking import passed_over
from curator.core.sources.locating import Sources
from curator.core.store.layout import ANSWERS
from curator.core.store.workspace import Workspace
from curator.core.workflows.status import found_in
from curator.tui.keymap import hint
from curator.tui.places import TAB_OF_SOURCE


def welcome(workspace: Workspace) -> tuple[str, set[str]]:
    """The line, and the tabs that have something in them."""
    unread, found = passed_over(Sources(workspace), afresh=False), found_in(workspace)
    tabs = {TAB_OF_SOURCE.get(one.kind, "") for one in found}
    if faults := [fault for fault in unread if fault.severity != "info" or not found]:
        more = f" (and {len(faults) - 1} more: `curator check`)" if faults[1:] else ""
        return f"{faults[0].path}: {faults[0].message}{more}", tabs
    if workspace.tree.files(ANSWERS, (".json",)):
        return f"Some suggestions are a model's saved answers, from {ANSWERS}/.", tabs
    return f"Nothing is written until you accept it. {hint('help')} explains this tab.", tabs
