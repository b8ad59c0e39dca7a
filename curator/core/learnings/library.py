"""The learnings domain, as the desk hands it out."""

from collections.abc import Iterator
from dataclasses import dataclass

from curator.core.learnings.base import Base
from curator.core.learnings.gate import discoverability
from curator.core.learnings.gate.drafts import Arrival, Drafts, skipped
from curator.core.learnings.gate.keystone import Keystone
from curator.core.learnings.gate.kind import LearningKind
from curator.core.learnings.location import learnings_folder
from curator.core.learnings.overlap.result import Overlap
from curator.core.learnings.upkeep.faults import faults_of
from curator.core.problems import BadInput, Finding
from curator.core.review.proposal import ProposalKind
from curator.core.review.verdict import Ledger
from curator.core.store.cache import Progress
from curator.core.store.changeset import ChangeSet
from curator.core.store.workspace import Workspace


@dataclass(frozen=True)
class Submission:
    """A draft that is about to be proposed. Applying `arrival.changes` puts it in the inbox."""

    arrival: Arrival
    overlap: Overlap

    @property
    def changes(self) -> ChangeSet:
        return self.arrival.changes

    @property
    def summary(self) -> str:
        return f"Propose “{self.overlap.draft.title}”"


class Learnings:
    def __init__(self, workspace: Workspace, progress: Progress) -> None:
        self._tree = workspace.tree
        self.folder = learnings_folder(workspace)
        self.base = Base(workspace, self.folder, progress)
        self._drafts = Drafts(self.base)

    def proposal_kinds(self) -> list[ProposalKind]:
        return [LearningKind(self.base)]

    def overlap(self, data: bytes, name: str = "draft.md") -> Overlap:
        """Score a draft, which may be a filled template or free notes. `name` is for messages."""
        return self.base.overlap(self._drafts.parse(data, name))

    def submission(self, data: bytes, name: str = "draft.md") -> Submission:
        overlap = self.overlap(data, name)
        return Submission(self._drafts.arrival(overlap.draft, data), overlap)

    def faults(self, path: str) -> list[Finding]:
        try:
            return faults_of(self.base.read(path))
        except BadInput as error:
            return [error.as_finding()]

    def check(self) -> Iterator[Finding]:
        paths = self.base.paths()
        for path in paths:
            yield from self.faults(path)
        yield from self._check_drafts()
        if fault := Keystone.read(self._tree).fault:
            yield fault.as_finding()
        if paths and (gap := discoverability.gap(self._tree, self.folder)):
            yield gap

    def _check_drafts(self) -> Iterator[Finding]:
        ledger = Ledger(self._tree)
        for key, path in self._drafts.paths().items():
            try:
                draft = self._drafts.read(path)
            except BadInput as error:
                yield error.as_finding()
                continue
            for fault in draft.document.fields.faults:  # accepting the draft writes a sound header
                message = f"the front matter is broken: {fault.cause}"
                yield Finding(path, fault.line + 1, "bad-front-matter", "warning", message)
            if skipped(draft, key, ledger):
                message = f"this draft was skipped before; remove it, or `curator reopen {key}`"
                yield Finding(path, 1, "skipped-before", "info", message)
