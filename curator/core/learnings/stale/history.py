"""What git remembers of each file: when it came, and what changed, moved or removed it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from curator.core.store import git, git_log


@dataclass(eq=False)
class Commit:
    """`age` counts commits back from the newest. What is not yet committed has no `id`.

    written: the files that it added or changed.
    """

    id: str
    date: str
    subject: str
    age: int
    written: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return f"{self.id} ({self.date}, “{self.subject}”)" if self.id else "an uncommitted change"


class Change(NamedTuple):
    """`before` is the blob that stood at `path`. `now_at` is None if the file was removed.

    kept: for a rename, the percentage of the file that stayed the same.
    """

    commit: Commit
    path: str
    before: str
    now_at: str | None
    kept: int


class CodeHistory:
    """It is empty without git or commits, and in a clone that lacks the old trees."""

    def __init__(self, root: Path) -> None:
        head = git.run(root, "rev-parse", "HEAD").strip()
        uncommitted = _Log(_records(root, ("diff-index", "HEAD")) if head else [])
        self._logs = [uncommitted, _committed(root, head)] if head else []

    def __bool__(self) -> bool:
        return any(log.commits for log in self._logs)

    def changes(self, path: str) -> list[Change]:
        """The newest first."""
        return [change for log in self._logs for change in log.changes.get(path, ())]

    def departure(self, path: str) -> Change | None:
        """The last time that a file left this path."""
        return next((change for change in self.changes(path) if change.now_at != path), None)

    def was_absent(self, path: str, when: Commit) -> bool:
        """Whether a file had left this path by then, and none had come back to it."""
        left = [c.commit.age for c in self.changes(path) if c.now_at != path]
        came = [commit.age for log in self._logs for commit, _ in log.arrivals.get(path, ())]
        last = min((age for age in (*left, *came) if age >= when.age), default=None)
        return last in left and last not in came

    def birth(self, path: str) -> Commit | None:
        """The first commit that added this file, under whatever name. None if none has yet."""
        born: Commit | None = None
        while earlier := [
            arrival
            for log in self._logs
            for arrival in log.arrivals.get(path, ())
            if born is None or arrival[0].age > born.age
        ]:
            born, came_from = earlier[0]
            path = came_from or path
        return born if born and born.id else None

    def commit(self, name: str) -> Commit | None:
        return next((c for log in self._logs for c in log.commits if c.id == name), None)

    def last_commit_of(self, day: str) -> Commit | None:
        """Of that day, or else before it."""
        commits = (commit for log in self._logs for commit in log.commits)
        return next((commit for commit in commits if commit.date <= day), None)

    def since(self, path: str, start: Commit) -> Iterator[Change]:
        """What befell the file that was at `path` in `start`, the oldest first."""
        age, at = start.age, path
        while later := [change for change in self.changes(at) if change.commit.age < age]:
            for change in reversed(later):
                yield change
                if change.now_at != at:
                    break
            if change.now_at is None:
                return
            age, at = change.commit.age, change.now_at


class _Log:
    """Git's records, by path. Each list has the newest first."""

    def __init__(self, records: Sequence[git_log.Record]) -> None:
        self.commits: list[Commit] = []
        self.changes: dict[str, list[Change]] = defaultdict(list)
        self.arrivals: dict[str, list[tuple[Commit, str | None]]] = defaultdict(list)
        for age, (name, date, subject, entries) in enumerate(records):
            commit = Commit(name[:8], date, subject, age if name else -1)
            self.commits += [commit] if name else []
            for entry in entries:
                self._add(commit, entry)

    def _add(self, commit: Commit, entry: git_log.Entry) -> None:
        status, before, path, new, kept = entry
        if status != "D":
            commit.written.append(new)
        if status in "AR":
            self.arrivals[new].append((commit, path if status == "R" else None))
        if status != "A":
            now_at = None if status == "D" else new
            self.changes[path].append(Change(commit, path, before, now_at, kept))


@lru_cache(maxsize=4)
def _committed(root: Path, head: str) -> _Log:
    return _Log(_records(root, git_log.log_command("--topo-order", head)))


def _records(root: Path, command: Sequence[str]) -> list[git_log.Record]:
    """With whole ids, by which the old contents are read."""
    return git_log.with_renames(root, (*command, "--no-abbrev"))
