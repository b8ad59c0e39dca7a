"""Walking a repository for the folders and files that may hold its knowledge."""

import os
import posixpath
import re
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import NamedTuple

from curator.core.artifacts.wire.yaml_nodes import Node, load
from curator.core.problems import BadInput, Finding
from curator.core.store import git
from curator.core.store.layout import OWN
from curator.core.store.tree import DiskTree
from curator.core.text.source import Source

FOLDER = ".spectackle"
CONFIG = f"{FOLDER}/config.yaml"
_NEVER_ENTERED = frozenset(
    {".git", OWN, ".venv", FOLDER, "node_modules", "testdata", "bin", "vendor"}
)


class Found(NamedTuple):
    """
    folders: the root (as "") and those with a `.spectackle/`, shallow first.
    files: the wanted ones.
    faults: what hindered the search.
    """

    folders: list[str]
    files: list[str]
    faults: list[Finding]


@dataclass(frozen=True)
class _Ignored:
    globs: Sequence[str] = ()
    patterns: Sequence[re.Pattern[str]] = ()

    def __contains__(self, folder: str) -> bool:
        return any(pattern.search(folder) for pattern in self.patterns) or any(
            _fits(glob.strip("/").split("/"), folder.split("/")) for glob in self.globs
        )


def search(tree: DiskTree, is_wanted: Callable[[str], bool]) -> Found:
    faults = []
    files: list[str] = []
    try:
        ignored = _read_config(tree)
    except BadInput as error:
        ignored = _Ignored()
        faults.append(error.as_finding())
    ignored_by_git = _ignored_by_git(tree)
    found, pending = {""}, deque([""])
    while pending:
        folder = pending.popleft()
        try:
            subfolders, names = _look_into(os.path.join(tree.root, folder))
        except OSError as error:
            message = f"cannot be searched for rules: {error.strerror}"
            faults.append(Finding(folder or ".", 1, "unreadable", "warning", message))
            continue
        if folder and ".git" in subfolders | names:
            continue
        paths = (posixpath.join(folder, name) for name in names)
        files += (path for path in paths if is_wanted(path) and path not in ignored_by_git)
        if FOLDER in subfolders:
            found.add(folder)
        below = (f"{folder}/{name}".lstrip("/") for name in subfolders - _NEVER_ENTERED)
        pending += (path for path in below if path not in ignored_by_git and path not in ignored)
    folders = sorted(found, key=lambda folder: (folder.count("/"), folder))
    return Found(folders, sorted(files), faults)


def _look_into(folder: str) -> tuple[set[str], set[str]]:
    with os.scandir(folder) as scan:
        entries = list(scan)
    subfolders = {entry.name for entry in entries if entry.is_dir(follow_symlinks=False)}
    return subfolders, {entry.name for entry in entries} - subfolders


def _ignored_by_git(tree: DiskTree) -> set[str]:
    if git.find_repository(tree.root) is None:
        return set()
    options = ("--others", "--ignored", "--exclude-standard", "--directory", "-z")
    return {path.rstrip("/") for path in git.run(tree.root, "ls-files", *options).split("\0")}


def _read_config(tree: DiskTree) -> _Ignored:
    text = Source.decode(tree.read(CONFIG) or b"", CONFIG).text
    config = load(text, "the configuration", CONFIG, 1)
    globs = [glob.text() for glob in config["ignore"].items()]
    return _Ignored(globs, list(map(_compiled, config["ignore_regex"].items())))


def _compiled(pattern: Node) -> re.Pattern[str]:
    try:
        return re.compile(pattern.text())
    except (re.error, OverflowError) as error:
        raise pattern.wrong_shape(f"a regular expression ({error})") from None


def _fits(glob: Sequence[str], parts: Sequence[str]) -> bool:
    """`*` stays within one folder's name; `**` stands for any number of folders, or none."""
    if not glob:
        return not parts
    if glob[0] == "**":
        return any(_fits(glob[1:], parts[skipped:]) for skipped in range(len(parts) + 1))
    return bool(parts) and fnmatchcase(parts[0], glob[0]) and _fits(glob[1:], parts[1:])
