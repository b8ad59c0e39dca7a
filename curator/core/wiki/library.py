"""The wiki of one workspace: all that the front ends and workflows use."""

from collections.abc import Sequence

from curator.core.problems import Finding
from curator.core.review.proposal import ProposalKind
from curator.core.store.cache import Progress
from curator.core.store.changeset import ChangeSet
from curator.core.store.tree import Tree
from curator.core.store.workspace import Workspace
from curator.core.wiki.location import wiki_folder


class Wiki:
    def __init__(self, workspace: Workspace, progress: Progress) -> None:
        self.workspace = workspace
        self.folder = wiki_folder(workspace)
        self._progress = progress

    def proposal_kinds(self) -> list[ProposalKind]:
        return []

    def check(self) -> list[Finding]:
        return []

    def remake(self, tree: Tree, paths: Sequence[str]) -> ChangeSet:
        return ChangeSet()
