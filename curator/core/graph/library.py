"""The graph of a workspace, as the front ends see it."""

from collections.abc import Sequence

from curator.core.problems import Finding
from curator.core.store.cache import Progress
from curator.core.store.changeset import ChangeSet
from curator.core.store.tree import Tree
from curator.core.store.workspace import Workspace


class Graph:
    def __init__(self, workspace: Workspace, progress: Progress) -> None:
        self.workspace = workspace
        self._progress = progress

    def check(self) -> list[Finding]:
        return []

    def remake(self, tree: Tree, paths: Sequence[str]) -> ChangeSet:
        return ChangeSet()
