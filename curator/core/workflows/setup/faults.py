"""What `init` has set up that does not work on this computer."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from curator.core.problems import BadInput, Finding, Json
from curator.core.store import git
from curator.core.store.layout import FLEET_FILE, MEMBERS
from curator.core.store.workspace import Workspace
from curator.core.text.source import Source
from curator.core.workflows.setup import codex, git_settings
from curator.core.workflows.setup.clients import CLIENTS, ON_PATH, THROUGH_GIT, start_in

_DRIVER, _SERVER, _ONE_SIDED = OF_THIS_CLONE = ("merge-driver", "mcp-command", "one-sided-merge")
"""The codes of these faults, which no branch brings in."""


def setup_faults(workspace: Workspace) -> list[Finding]:
    """Those that `curator init` fixes."""
    return [*_driver_faults(workspace), *_server_faults(workspace)]


def one_sided_merges(workspace: Workspace) -> Iterator[Finding]:
    """A driver that failed leaves a conflict with no marks, and `git add` then drops their side."""
    if not workspace.repository or not workspace.tree.exists(FLEET_FILE):
        return
    for path in git.unmerged(workspace.root):
        if path == FLEET_FILE or path.startswith(f"{MEMBERS}/"):
            ours, theirs = (_id(workspace, f":{side}:./{path}") for side in (2, 3))
            if theirs and ours == git.run(workspace.root, "hash-object", "--", path):
                message = (
                    "is in conflict but contains only our side, so `git add` would drop theirs; "
                    f"unless you chose that, run `curator init` and `git checkout --merge {path}`"
                )
                yield Finding(path, 1, _ONE_SIDED, "error", message)


def _id(workspace: Workspace, name: str) -> str:
    return git.run(workspace.root, "rev-parse", "--verify", name)


def _driver_faults(workspace: Workspace) -> Iterator[Finding]:
    root, message = workspace.root, git_settings.driver_fault(workspace)
    is_set = workspace.repository and git_settings.is_driver_set(root)
    if is_set and not git_settings.can_start(root):
        message = "curator has moved, so git merges the fleet by line; run `curator init` again"
    if message:
        yield Finding(".gitattributes", 1, _DRIVER, "warning", message)


def _server_faults(workspace: Workspace) -> Iterator[Finding]:
    readers: dict[str, Callable[[Source], Json | None]] = {codex.PATH: codex.start_in}
    readers |= {client.path: partial(start_in, client=client) for client in CLIENTS.values()}
    for path, read_start in readers.items():
        with suppress(BadInput):  # the file is the client's, and `init` says what is wrong with it
            start = read_start(Source.decode(workspace.tree.read(path) or b"", path))
            is_lost = start == ON_PATH and not shutil.which("curator")
            if is_lost or (start == THROUGH_GIT and not git_settings.can_start(workspace.root)):
                message = "this MCP entry cannot start curator on this computer; run `curator init`"
                yield Finding(path, 1, _SERVER, "warning", message)
