"""The merged artifact of a workspace, and the questions that it raises."""

from curator.core.problems import Finding
from curator.core.review.proposal import ProposalKind
from curator.core.store.workspace import Workspace

FLEET_FILE = ".curator/fleet.md"


class Fleet:
    def __init__(self, workspace: Workspace, file: str | None = None) -> None:
        self.workspace = workspace
        self.file = file or FLEET_FILE

    def proposal_kinds(self) -> list[ProposalKind]:
        return []

    def check(self) -> list[Finding]:
        return []
