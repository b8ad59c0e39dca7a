"""What a branch has changed, committed or not, and the files as they were before it."""

import posixpath
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from curator.core.problems import BadInput
from curator.core.store import git
from curator.core.store.tree import MARKDOWN, Tree

_TRUNKS = ("origin/HEAD", "origin/main", "origin/master", "main", "master", "HEAD")
_SYMLINK = "120000"


class Blob(NamedTuple):
    id: str
    is_link: bool


class GitTree(Tree):
    """The files below `root` in one commit. With no commit, there are none."""

    def __init__(self, root: Path, commit: str) -> None:
        self._root = root
        self._commit = commit
        self._data: dict[str, bytes] = {}

    @cached_property
    def blobs(self) -> dict[str, Blob]:
        listing = git.run(self._root, "ls-tree", "-r", "-z", self._commit) if self._commit else ""
        rows = (row.partition("\t") for row in listing.split("\0") if row)
        found = ((path, *about.split()) for about, _, path in rows)
        return {
            path: Blob(id, mode == _SYMLINK) for path, mode, kind, id in found if kind == "blob"
        }

    def fetch(self, paths: Iterable[str]) -> None:
        """Read these ahead, with one process for all."""
        wanted = {self.blobs[path].id for path in paths if path in self.blobs}
        self._data |= git.blobs(self._root, wanted - self._data.keys())

    def read(self, path: str) -> bytes | None:
        self.fetch([path])
        return self._data.get(self.blobs[path].id) if path in self.blobs else None

    def files(self, folder: str, suffixes: tuple[str, ...] = MARKDOWN) -> list[str]:
        prefix = f"{folder}/" if folder else ""
        below = (p for p in self.blobs if p.startswith(prefix) and p.lower().endswith(suffixes))
        return sorted(path for path in below if "/." not in f"/{path[len(prefix) :]}")

    def exists(self, path: str) -> bool:
        return path in self.blobs or any(known.startswith(f"{path}/") for known in self.blobs)


class Branch:
    """Since it left `since`; by default, since it left the remote's or the local main branch."""

    def __init__(self, root: Path, since: str | None = None) -> None:
        if git.find_repository(root) is None:
            raise BadInput(
                "no-repository", "is in no git repository, so it has no branch", str(root)
            )
        self._root = root
        self.since, self.commit = self._fork(since)
        self.before = GitTree(root, self.commit)

    def changes(self) -> dict[str, str | None]:
        """Each file that differs now, with the path that it had before; None if it is new."""
        untracked = ("--others", "--exclude-standard", *(() if self.commit else ("--cached",)))
        changed = dict.fromkeys(self._rows("ls-files", "-z", *untracked))
        diff = ("diff", "--name-status", "-z", "-M", "--relative", "--no-ext-diff", "--no-textconv")
        rows, gone = iter(self._rows(*diff, self.commit, "--") if self.commit else ()), []
        for status in rows:
            path = next(rows)
            if status[0] == "D":
                gone.append(path)
            else:
                now = next(rows) if status[0] in "RC" else path
                changed[now] = path if path in self.before.blobs and status[0] != "C" else None
        # Git sees no rename in a file that was moved and not yet added.
        by_name = {posixpath.basename(path): path for path in gone}
        return {
            path: was or by_name.pop(posixpath.basename(path), None)
            for path, was in sorted(changed.items())
        }

    def _rows(self, *arguments: str) -> list[str]:
        return git.run(self._root, *arguments).split("\0")[:-1]

    def _fork(self, since: str | None) -> tuple[str, str]:
        for name in (since,) if since else _TRUNKS:
            revision = ("rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}")
            if tip := git.run(self._root, *revision).strip():
                if commit := git.run(self._root, "merge-base", tip, "HEAD").strip():
                    return name, commit
                message = f"HEAD shares no history with {name}; if the clone is shallow, fetch more"
                raise BadInput("no-common-commit", message)
        if since in (None, "HEAD"):  # nothing has been committed yet
            return "HEAD", ""
        raise BadInput("unknown-ref", f"git knows no commit {since!r}; fetch it, or name another")
