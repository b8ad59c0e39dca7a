"""The files that git has seen go, and where they went."""

from collections import Counter
from functools import cached_property
from posixpath import basename
from typing import NamedTuple

from curator.core.store import git, git_log
from curator.core.store.memo import remembered
from curator.core.store.workspace import Workspace

_ONLY_REMOVALS = "--diff-filter=D"


class Removal(NamedTuple):
    """The commit that last removed a file. All fields are empty if that is not committed yet."""

    commit: str = ""
    date: str = ""
    subject: str = ""


class _Changes(NamedTuple):
    """What one commit did."""

    renames: dict[str, str]
    added: list[str]


class Removals:
    """Listing removals needs no file's content, so it is quick and works in a partial clone.

    Detecting renames is neither, and is done only for the commits that are asked about.
    """

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._root = workspace.root
        self._changes: dict[str, _Changes] = {}

    @cached_property
    def by_path(self) -> dict[str, Removal]:
        """A path may have come back since."""
        if not self._workspace.repository:
            return {}
        head = git.run(self._root, "rev-parse", "HEAD", "--is-shallow-repository")
        commits = remembered(self._workspace, "removals-1", head, self._committed) if head else []
        found = {path: Removal(*about) for about, paths in reversed(commits) for path in paths}
        uncommitted = git_log.without_renames(self._root, ("diff-index", _ONLY_REMOVALS, "HEAD"))
        pending = (entry.path for record in uncommitted for entry in record.entries)
        return found | dict.fromkeys(pending, Removal())

    def renamed_to(self, path: str) -> str | None:
        """The name that a removed file was given by the same commit."""
        if path not in self.by_path:
            return None
        return self._changes_in(self.by_path[path].commit).renames.get(path)

    def added_by(self, removal: Removal) -> list[str]:
        """The files that came as these went."""
        return self._changes_in(removal.commit).added

    def _changes_in(self, commit: str) -> _Changes:
        if commit not in self._changes:
            self._changes[commit] = self._compared(commit)
        return self._changes[commit]

    def _committed(self) -> list[tuple[list[str], list[str]]]:
        """Each commit that removed files, with those files, the latest first."""
        records = git_log.without_renames(self._root, git_log.log_command(_ONLY_REMOVALS))
        return [
            ([commit, date, subject], [entry.path for entry in entries])
            for commit, date, subject, entries in records
        ]

    def _compared(self, commit: str) -> _Changes:
        command = (
            ("diff-tree", "-r", "--no-commit-id", commit) if commit else ("diff-index", "HEAD")
        )
        records = git_log.with_renames(self._root, (*command, "--diff-filter=RAD"))
        untracked = [] if commit else git.rows(self._root, "ls-files", "-zo", "--exclude-standard")
        return _changes([entry for record in records for entry in record.entries], untracked)


def _changes(entries: list[git_log.Entry], also_added: list[str]) -> _Changes:
    """The renames are git's own, and each file that went as a single one of the same name came."""
    renames = {entry.path: entry.new for entry in entries if entry.status == "R"}
    removed = [entry.path for entry in entries if entry.status == "D"]
    added = [*also_added, *(entry.path for entry in entries if entry.status == "A")]
    gone, come = (Counter(map(basename, paths)) for paths in (removed, added))
    by_name = {basename(path): path for path in added}
    alike = (path for path in removed if gone[basename(path)] == come[basename(path)] == 1)
    moved = {path: by_name[basename(path)] for path in alike}
    return _Changes(renames | moved, added)
