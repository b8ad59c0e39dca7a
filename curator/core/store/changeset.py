"""The exact change to each file. The preview, `--dry-run` and the write all use this object."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from curator.core.store.patch import Patch
from curator.core.store.tree import MARKDOWN, Tree

Role = Literal["content", "derived", "foreign"]
"""Only `content` can block an undo. The others are restored if untouched; if not, a `derived`
file is made again from its inputs, and a `foreign` one, which is another tool's, is left."""


@dataclass(frozen=True)
class FileChange:
    """None for `before` creates the file, and None for `after` removes it."""

    path: str
    before: bytes | None
    after: bytes | None
    role: Role = "content"

    @cached_property
    def patch(self) -> Patch:
        return Patch.between(self.path, self.before, self.after)


class ChangeSet:
    """Changes in order, one for each file. Changes to one file compose; those to no effect go."""

    def __init__(self, changes: Iterable[FileChange] = ()) -> None:
        by_path: dict[str, FileChange] = {}
        for change in changes:
            earlier = by_path.get(change.path)
            if earlier and earlier.after != change.before:
                raise ValueError(f"two changes to {change.path} do not follow on each other")
            by_path[change.path] = _composed(earlier, change) if earlier else change
        self._by_path = {path: c for path, c in by_path.items() if c.before != c.after}

    @classmethod
    def put(cls, tree: Tree, path: str, after: bytes | None, role: Role = "content") -> "ChangeSet":
        """Make `path` hold `after`, whatever it holds in `tree`."""
        return cls([FileChange(path, tree.read(path), after, role)])

    def __add__(self, later: "ChangeSet") -> "ChangeSet":
        return ChangeSet([*self, *later])

    def __iter__(self) -> Iterator[FileChange]:
        return iter(self._by_path.values())

    def __len__(self) -> int:
        return len(self._by_path)

    def get(self, path: str) -> FileChange | None:
        return self._by_path.get(path)

    @property
    def paths(self) -> list[str]:
        return list(self._by_path)

    def diff(self) -> str:
        from curator.core.store.diff import unified

        return unified(change.patch for change in self)

    def over(self, tree: Tree) -> Tree:
        """`tree` as it would be afterwards, to build the next change on."""
        return _Overlay(tree, self)


def _composed(earlier: FileChange, later: FileChange) -> FileChange:
    role = "content" if later.role == "content" else earlier.role
    return replace(earlier, after=later.after, role=role)


class _Overlay(Tree):
    def __init__(self, base: Tree, changes: ChangeSet) -> None:
        self._base = base
        self._changes = changes

    def read(self, path: str) -> bytes | None:
        change = self._changes.get(path)
        return change.after if change else self._base.read(path)

    def files(self, folder: str, suffixes: tuple[str, ...] = MARKDOWN) -> list[str]:
        prefix = f"{folder}/" if folder else ""
        paths = set(self._base.files(folder, suffixes))
        for change in self._changes:
            is_shown = (
                change.path.startswith(prefix) and "/." not in f"/{change.path[len(prefix) :]}"
            )
            if change.after is None:
                paths.discard(change.path)
            elif is_shown and change.path.lower().endswith(suffixes):
                paths.add(change.path)
        return sorted(paths)

    def exists(self, path: str) -> bool:
        if change := self._changes.get(path):
            return change.after is not None
        made = (c for c in self._changes if c.after is not None)
        return self._base.exists(path) or any(c.path.startswith(f"{path}/") for c in made)
