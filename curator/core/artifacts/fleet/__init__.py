"""The merged artifact of a workspace, and the questions that it raises."""

from curator.core.artifacts.files import decode
from curator.core.artifacts.fleet.conflict import ConflictKind
from curator.core.artifacts.fleet.divergence import DivergenceKind
from curator.core.artifacts.fleet.fold import Fold, plan_fold
from curator.core.artifacts.fleet.ranking import Ranking, rank
from curator.core.artifacts.fleet.reading import FleetReader
from curator.core.artifacts.model import Artifact
from curator.core.problems import BadInput, Finding
from curator.core.review.proposal import ProposalKind
from curator.core.review.verdict import Ledger
from curator.core.store.workspace import Workspace

FLEET_FILE = ".curator/fleet.md"
MEMBERS = ".curator/fleet"


class Fleet:
    """`file` is a workspace path. While it is absent, the fleet is empty."""

    def __init__(self, workspace: Workspace, file: str | None = None) -> None:
        self.file = file or FLEET_FILE
        self._workspace = workspace
        self._reader = FleetReader(workspace.tree, self.file)
        self.conflicts = ConflictKind(self._reader)
        self.divergences = DivergenceKind(self._reader, workspace)

    def proposal_kinds(self) -> list[ProposalKind]:
        return [self.conflicts, self.divergences]

    def ranking(self) -> Ranking:
        """Every question, the most widely held first, and how this repository stands to it."""
        fleet = self._reader.fleet()
        ours = self._reader.ours(search=True).artifact if fleet.questions else Artifact()
        return rank(fleet.questions, ours, Ledger(self._workspace.tree))

    def fold(self, incoming: Artifact) -> Fold:
        """What adding the missing entries to this repository would write."""
        return plan_fold(self._workspace, self._reader.ours(search=True), incoming)

    def check(self) -> list[Finding]:
        tree = self._workspace.tree
        findings = list(self._reader.ours(search=True).faults)
        for path in [self.file, *tree.files(MEMBERS)]:
            try:
                if (data := tree.read(path)) is not None:
                    decode(data, path)
            except BadInput as error:
                findings.append(error.as_finding())
        return findings
