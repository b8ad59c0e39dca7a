"""What a git merge left in an artifact, besides conflicts: standoffs, or only its marks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from curator.core.artifacts.fleet.conflict import AGAIN, side_choice, standoff_key
from curator.core.artifacts.fleet.reading import FleetFile, FleetReader
from curator.core.artifacts.fleet.rulings import WINNER
from curator.core.artifacts.fleet.wording import describe_answer, gist, headline
from curator.core.artifacts.model import Artifact, Entry
from curator.core.artifacts.three_way import Merged, Standoff
from curator.core.artifacts.wire.writer import marshal
from curator.core.problems import BadInput, Json, Refusal
from curator.core.review.groups import Group
from curator.core.review.inbox import Inbox
from curator.core.review.params import check_names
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
from curator.core.store.changeset import ChangeSet

CLEAN = "clean"
MARKS_KEY = standoff_key("marks")
_VALUE = 0.99  # git waits for these


@dataclass(frozen=True)
class Versions:
    """A standoff as a conflict: side 1 is our branch's, and side 2 theirs."""

    standoff: Standoff
    file: FleetFile

    @property
    def sides(self) -> dict[str, Artifact]:
        return {"ours": self.standoff.ours, "theirs": self.standoff.theirs}

    @property
    def title(self) -> str:
        entries = (entry for side in self.sides.values() for entry in _entries(side))
        return min(map(headline, entries)) or self.standoff.key

    def to_json(self) -> Json:
        sides = [
            (_entries(side)[0].to_json() if _entries(side) else {})
            | {"branch": branch, "removed": not _entries(side), "version": side.to_json()}
            for branch, side in self.sides.items()
        ]
        return {"key": self.standoff.key, "question": self.title, "sides": sides}

    def describe(self) -> Iterator[str]:
        for number, (branch, side) in enumerate(self.sides.items(), 1):
            yield from _describe(f"side {number}, {branch}", side)
        if _entries(self.standoff.base):
            yield from _describe("before", self.standoff.base)


@dataclass(frozen=True)
class Marks:
    file: FleetFile
    merged: Merged

    def to_json(self) -> Json:
        return {"path": self.file.path}

    def describe(self) -> Iterator[str]:
        yield "Git merged this file line by line, and left conflict markers in it."
        yield "The two versions do not conflict when they are compared entry by entry."


class MergeKind(ProposalKind):
    name = "merge"
    group = Group.BROKEN
    settled_by_verdict = False

    def __init__(self, reader: FleetReader) -> None:
        self._reader = reader

    def survey(self) -> Survey:
        file = self._reader.fleet()
        if file.merged is None:
            return Survey()
        if not file.merged.disagreements:
            return Survey([_cleaning(Marks(file, file.merged))])
        return Survey([_choosing(versions) for versions in standoffs_in(file)])

    def examine(self, key: str, params: Params) -> Proposal | None:
        check_names(params, (AGAIN,))  # `resolve` sends it to conflicts and standoffs alike
        return super().examine(key, params)

    def plan(self, proposal: Proposal, choice: str) -> Plan:
        evidence = proposal.evidence
        if isinstance(evidence, Marks):
            summary = f"Clear git's conflict markers from {evidence.file.path}"
            return self._reader.settling(Plan(summary), evidence.file, evidence.merged)
        assert isinstance(evidence, Versions)
        assert evidence.file.merged is not None
        first, second = evidence.sides.values()
        winner, loser = (first, second) if choice == side_choice(1) else (second, first)
        plan = Plan(
            f"{'Settle' if _entries(winner) else 'Remove'} “{proposal.title}”",
            params={WINNER: digest_of(marshal(winner))},
            kept={"text": marshal(loser)} if _entries(loser) else {},
            notes=("The version that loses is saved in .curator/verdicts/.",)
            if _entries(loser)
            else (),
        )
        merged = evidence.file.merged.settled(evidence.standoff, winner)
        return self._reader.settling(plan, evidence.file, merged)

    def withdraw(self, verdict: Verdict) -> ChangeSet:
        raise Refusal("cannot-reopen", "this settled a git merge; `curator undo` takes it back")


def standoffs_in(file: FleetFile) -> list[Versions]:
    return [Versions(standoff, file) for standoff in file.merged.standoffs] if file.merged else []


def asked_for(inbox: Inbox, key: str | None, side: int | None, file: str) -> tuple[Proposal, str]:
    """The question and the choice that `resolve` means. Without a key, it is to clear the marks."""
    if key is None and side is None:
        for proposal in inbox.survey(MergeKind.name).proposals:
            if proposal.key == MARKS_KEY:
                return proposal, CLEAN
    if key is None or side is None:
        raise BadInput("usage", "give a KEY and --side N, as `curator conflicts` shows them", file)
    proposal = inbox.get(key, {AGAIN: True})
    sides = sum(choice.name.startswith("side-") for choice in proposal.choices)
    if not 1 <= side <= sides:
        message = f"“{proposal.title}” has no side {side}; give --side from 1 to {sides}"
        raise BadInput("no-such-side", message, file)
    return proposal, side_choice(side)


def _choosing(versions: Versions) -> Proposal:
    ours, theirs = versions.sides.values()
    reason = "One branch removed what the other changed. Keeping it loses nothing."
    if _entries(ours) and _entries(theirs):
        reason = "Both branches changed it, in different ways."
    return Proposal(
        key=standoff_key(versions.standoff.key),
        title=versions.title,
        choices=tuple(
            Choice(side_choice(number), branch if _entries(side) else f"{branch} (remove it)")
            for number, (branch, side) in enumerate(versions.sides.items(), 1)
        ),
        suggested=side_choice(1 if _entries(ours) else 2),
        reason=reason,
        evidence=versions,
        digest=digest_of(marshal(ours), marshal(theirs)),
        value=_VALUE,
        path=versions.file.path,
    )


def _cleaning(marks: Marks) -> Proposal:
    return Proposal(
        key=MARKS_KEY,
        title=f"Conflict marks in {marks.file.path}",
        choices=(Choice(CLEAN, "merge by entry"),),
        suggested=CLEAN,
        reason="The branches made no conflicting changes, so both can be kept.",
        evidence=marks,
        digest=digest_of(marks.file.text),
        value=_VALUE,
        path=marks.file.path,
    )


def _entries(version: Artifact) -> list[Entry]:
    return [*version.entries] or [resolution.winner for resolution in version.resolutions]


def _describe(name: str, version: Artifact) -> Iterator[str]:
    if not _entries(version):
        yield f"{name}: removed"
    for entry in _entries(version):
        yield from describe_answer(name, replace(entry, text=entry.text or entry.prose))
        for number, line in enumerate(entry.rationale.splitlines()):
            yield f"  {'' if number else 'rationale':13} {line}"
    for resolution in version.resolutions:
        yield f"  {'resolved for':13} {gist(resolution.winner)}"
