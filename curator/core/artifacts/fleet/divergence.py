"""This repository answers a question otherwise than the fleet does: keep ours, or adopt theirs?"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from curator.core.artifacts.extraction import Extraction, ReadFile
from curator.core.artifacts.fleet.reading import FleetReader
from curator.core.artifacts.fleet.wording import describe_answer
from curator.core.artifacts.model import Conflict, Divergence, Entry, EntryKind
from curator.core.artifacts.spectackle.adoption import adopted
from curator.core.problems import Json, Refusal
from curator.core.review.proposal import (
    Choice,
    Params,
    Plan,
    Proposal,
    ProposalKind,
    Survey,
    digest_of,
)
from curator.core.review.verdict import Verdict
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.store.workspace import Workspace
from curator.core.text.display import counted, one_line

KEEP, ADOPT = "keep", "adopt"


def divergence_key(key: str) -> str:
    return f"{DivergenceKind.name}:{key}"


def divergence_digest(divergence: Divergence) -> str:
    return digest_of(divergence.ours.substance, divergence.theirs.substance)


def find_divergence(question: Conflict, ours: Iterable[Entry]) -> Divergence | None:
    """`ours` answer this question. A superseded answer, on either side, contradicts nothing."""
    theirs = question.answer
    live = [entry for entry in ours if entry.is_live]
    if theirs and theirs.is_live and live and all(e.substance != theirs.substance for e in live):
        return Divergence(live[0], theirs)
    return None


@dataclass(frozen=True)
class Difference:
    """`file` holds our answer."""

    divergence: Divergence
    file: ReadFile

    def to_json(self) -> Json:
        return self.divergence.to_json()

    def describe(self) -> Iterator[str]:
        yield from describe_answer("ours", self.divergence.ours)
        yield from describe_answer("the fleet's", self.divergence.theirs)


class DivergenceKind(ProposalKind):
    name = "divergence"

    def __init__(self, reader: FleetReader, workspace: Workspace) -> None:
        self._reader = reader
        self._workspace = workspace

    def survey(self) -> Survey:
        questions = self._reader.fleet().questions
        if not questions:
            return Survey()
        ours = self._reader.ours(search=True)
        keys = {entry.key for entry in ours.artifact.entries if entry.kind is EntryKind.ADR}
        raised = (_proposal(question, ours, {}) for question in questions if question.key in keys)
        errors = [fault for fault in ours.faults if fault.severity == "error"]
        return Survey([proposal for proposal in raised if proposal], errors)

    def examine(self, key: str, params: Params) -> Proposal | None:
        question = self._reader.fleet().decision(key.partition(":")[2])
        return _proposal(question, self._reader.ours(), params) if question else None

    def plan(self, proposal: Proposal, choice: str) -> Plan:
        difference = proposal.evidence
        assert isinstance(difference, Difference)
        ours, theirs = difference.divergence.ours, difference.divergence.theirs
        if choice == KEEP:
            return Plan(f"Keep our answer to “{proposal.title}”")
        file = difference.file
        after = adopted(file.source, ours, theirs, self._workspace.today())
        return Plan(
            f"Adopt the fleet's answer to “{proposal.title}”",
            ChangeSet([FileChange(proposal.path, file.data, after)]),
            result=proposal.path,
        )

    def withdraw(self, verdict: Verdict) -> ChangeSet:
        if self.examine(verdict.key, {}) is None and verdict.choice == ADOPT:
            message = (
                f"“{verdict.title}” has the fleet's answer now, so there is nothing to ask; "
                "`curator undo` brings back our own"
            )
            raise Refusal("nothing-to-reopen", message, next(iter(verdict.changed), None))
        return ChangeSet()


def _proposal(question: Conflict, ours: Extraction, params: Params) -> Proposal | None:
    identity = question.sides[0].identity
    divergence = find_divergence(
        question, (entry for entry in ours.artifact.entries if entry.identity == identity)
    )
    if divergence is None:
        return None
    path = divergence.ours.origins[0].path
    backing = counted(divergence.theirs.count, "repository", "repositories")
    reason = "The fleet settled on it." if question.resolutions else f"It has {backing} behind it."
    return Proposal(
        key=divergence_key(question.key),
        title=one_line(divergence.ours.question),
        choices=(Choice(KEEP, "keep ours"), Choice(ADOPT, "adopt the fleet's")),
        suggested=ADOPT,
        reason=reason,
        evidence=Difference(divergence, ours.files[path]),
        digest=divergence_digest(divergence),
        value=0.55 if question.resolutions else 0.5,
        path=path,
        params=params,
    )
