"""The first line that a person reads: what was found here, and what to do next."""

from curator.core.store.workspace import Workspace
from curator.core.workflows.status import found_in
from curator.tui.keymap import hint


def welcome(workspace: Workspace) -> str:
    found = ", ".join(dict.fromkeys(one.told for one in found_in(workspace)))
    if not found:
        return "Nothing has been filed here yet. Each tab says what it shows, and how to get it."
    return f"Found {found}. Answer the Inbox, or press {hint('next_tab')} to look around."
