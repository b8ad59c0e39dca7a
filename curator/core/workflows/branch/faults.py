"""Which faults a branch has brought in: those that a check of the files before it does not find."""

import contextlib
import re
import tempfile
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from pathlib import Path

from curator.core.problems import CuratorError, Finding
from curator.core.store.branch import GitTree
from curator.core.store.tree import DiskTree, Tree
from curator.core.store.workspace import Workspace
from curator.core.text.source import Source
from curator.core.workflows.branch.scope import Scope

Check = Callable[[Workspace], Sequence[Finding]]
_KNOWLEDGE = (".md", ".markdown", ".mdc", ".txt", ".yaml", ".yml", ".json", ".toml")


def new_faults(workspace: Workspace, scope: Scope, learnings: str, check: Check) -> list[Finding]:
    """A fault stays an old one if its file is moved, or lines are added above it."""
    now, before = check(workspace), scope.branch.before
    if not now:
        return []
    as_before = [replace(fault, path=scope.changes.get(fault.path) or fault.path) for fault in now]
    suspects = {fault.path for fault in as_before}
    # A sound learning matters to a check only by being there.
    read = [p for p in before.blobs if p.endswith(_KNOWLEDGE) and not p.startswith(f"{learnings}/")]
    with tempfile.TemporaryDirectory(prefix="curator-", ignore_cleanup_errors=True) as folder:
        _lay_out(before, {*read, *suspects}, DiskTree(Path(folder)))
        earlier = Workspace(Path(folder), workspace.clock)
        try:
            old = [fault for fault in check(earlier) if fault.path in suspects]
        except CuratorError:  # the settings were broken then
            old = []
        finally:
            earlier.drop_caches()
    new = dict(zip(now, as_before, strict=True))
    for mark in (_wording, _faulty_line):
        unmatched = defaultdict(list)
        for fault in old:
            unmatched[fault.path, fault.code, mark(fault, before)].append(fault)
        for fault, then in list(new.items()):
            if alike := unmatched[then.path, fault.code, mark(fault, workspace.tree)]:
                alike.pop()
                del new[fault]
        old = [fault for alike in unmatched.values() for fault in alike]
    return list(new)


def _wording(fault: Finding, tree: Tree) -> str:
    return re.sub(r"\blines? \d+", "", fault.message)


def _faulty_line(fault: Finding, tree: Tree) -> str:
    try:
        lines = Source.decode(tree.require(fault.path), fault.path).lines
    except CuratorError:
        return ""
    return "".join(lines[fault.line - 1 : fault.line])


def _lay_out(before: GitTree, read: Collection[str], to: DiskTree) -> None:
    """All files but those in `read` are left empty. Links come last, so that none is followed."""
    before.fetch([*read, *(path for path, blob in before.blobs.items() if blob.is_link)])
    for path, blob in sorted(before.blobs.items(), key=lambda item: item[1].is_link):
        with contextlib.suppress(OSError, ValueError, CuratorError):  # a name that cannot be here
            file = to.root / to.writable(path)
            file.parent.mkdir(parents=True, exist_ok=True)
            if blob.is_link:
                file.symlink_to(before.require(path).decode())
            else:
                file.write_bytes(before.require(path) if path in read else b"")
