"""Which files a branch has changed without a person's verdict."""

from functools import cached_property

from curator.core.problems import BadInput
from curator.core.review.trace import Trace
from curator.core.review.verdict import read_verdicts
from curator.core.store.branch import Branch
from curator.core.store.layout import VERDICTS
from curator.core.store.workspace import Workspace
from curator.core.text.source import Source


class Scope:
    """The branch as it is now; make a new one to look again."""

    def __init__(self, workspace: Workspace, since: str | None) -> None:
        self.branch = Branch(workspace.root, since)
        self.changes = self.branch.changes()
        self._tree = workspace.tree

    def earlier(self, path: str) -> Source | None:
        """The file as it was before the branch, under whatever name."""
        was = self.changes.get(path, path)
        try:
            data = self.branch.before.read(was) if was else None
            return None if data is None else Source.decode(data, path)
        except BadInput:
            return None

    def written_by_verdicts(self, path: str) -> list[Trace]:
        return [trace for trace in self._traces if trace.path == path]

    @cached_property
    def _traces(self) -> list[Trace]:
        found = []
        for path in self.changes:
            if path.startswith(f"{VERDICTS}/"):
                try:
                    found += [t for v in read_verdicts(self._tree, path) for t in v.wrote]
                except BadInput:  # the inbox names it
                    continue
        return found
