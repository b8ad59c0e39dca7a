"""This repository answers a question otherwise than the fleet does: keep ours, or adopt theirs?"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from curator.core.artifacts.extraction import Extraction
from curator.core.artifacts.fleet import pending
from curator.core.artifacts.fleet.clashes import ruled_clashes
from curator.core.artifacts.fleet.pending import Clash
from curator.core.artifacts.fleet.practice import practice_against
from curator.core.artifacts.fleet.reading import FleetReader
from curator.core.artifacts.fleet.rule_files import Placed
from curator.core.artifacts.fleet.rulings import Rulings
from curator.core.artifacts.fleet.target import Target
from curator.core.artifacts.fleet.wording import describe_answer, headline
from curator.core.artifacts.likeness.pairs import Relation
from curator.core.artifacts.model import Conflict, Divergence, Entry
from curator.core.artifacts.native.record_writing import left_to_mend
from curator.core.markdown.inline import ends_in_colon
from curator.core.problems import Json, Refusal
from curator.core.review.groups import Gain, Group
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
from curator.core.review.verdict import Ledger, Verdict
from curator.core.store.changeset import ChangeSet
from curator.core.store.layout import DIVERGENCES
from curator.core.store.tree import DiskTree
from curator.core.store.workspace import Workspace
from curator.core.text.display import counted

KEEP, ADOPT, ADD = "keep", "adopt", "add"
_NEEDS_A_REASON = "`curator fleet check` accepts this only with a reason (w in the app, or --why)."


def divergence_key(key: str) -> str:
    return f"{DivergenceKind.name}:{key}"


def divergence_digest(divergence: Divergence, ledger: Ledger) -> str:
    """If it was answered while our entry had another key, that answer still holds."""
    theirs = divergence.theirs
    losers = divergence.losers if isinstance(divergence, Clash) else (divergence.ours,)
    digests = [
        digest_of(key, ours.substance, theirs.substance)
        for ours in losers
        for key in (ours.key, *ours.former_keys)
    ]
    answered = {verdict.digest for verdict in ledger.standing(divergence_key(theirs.key))}
    return next((digest for digest in digests if digest in answered), digests[0])


def find_divergence(question: Conflict, ours: Iterable[Entry]) -> Divergence | None:
    """`ours` answer this question. A superseded answer, on either side, contradicts nothing."""
    theirs = question.live_answer
    live = [entry for entry in ours if entry.is_live]
    if theirs and theirs.is_live and live and all(e.substance != theirs.substance for e in live):
        return Divergence(live[0], theirs)
    return None


@dataclass(frozen=True)
class Difference:
    """`ours` is this repository as it was read.

    objection: what speaks against adopting, in a file that adopting would not change.
    """

    divergence: Clash
    ours: Extraction
    objection: str = ""

    def to_json(self) -> Json:
        return self.divergence.to_json() | {
            "relation": self.divergence.relation,
            "also": [entry.to_json() for entry in self.divergence.also],
        }

    def describe(self) -> Iterator[str]:
        for ours in self.divergence.losers:
            yield from describe_answer("ours", ours)
        yield from describe_answer("the fleet's", self.divergence.theirs)


class DivergenceKind(ProposalKind):
    name = "divergence"
    group = Group.CONTRADICTIONS

    def __init__(self, reader: FleetReader, workspace: Workspace) -> None:
        self._reader = reader
        self._workspace = workspace

    def survey(self) -> Survey:
        if self._reader.fleet().data is None and not self._workspace.tree.exists(DIVERGENCES):
            return Survey()
        ours = self._reader.ours(search=True)
        clashes = self._clashes(ours, self._reader.fleet().decisions)
        errors = [fault for fault in ours.faults if fault.severity == "error"]
        ledger, tree = Ledger(self._workspace.tree), self._workspace.tree
        return Survey(
            [_proposal(clash, ours, {}, ledger, tree) for clash in clashes.values()], errors
        )

    def examine(self, key: str, params: Params) -> Proposal | None:
        check_names(params, ())
        subject, ours = key.partition(":")[2], self._reader.ours()
        question = self._reader.fleet().decision(subject)
        clash = self._clashes(ours, [question] if question else []).get(subject)
        tree = self._workspace.tree
        return _proposal(clash, ours, params, Ledger(tree), tree) if clash else None

    def plan(self, proposal: Proposal, choice: str) -> Plan:
        difference = proposal.evidence
        assert isinstance(difference, Difference)
        losers, theirs = difference.divergence.losers, difference.divergence.theirs
        if choice == KEEP:
            needs = (_NEEDS_A_REASON,) if difference.divergence.is_settled else ()
            return Plan(f"Keep our answer to “{proposal.title}”", notes=needs)
        target = Target(self._workspace, difference.ours)
        if choice == ADD:
            written = target.add(
                [Placed(theirs, theirs.places if theirs.text and target.is_native else ())]
            )
            if written.refused:
                raise Refusal("cannot-adopt", str(written.refused[0]), proposal.path)
            notes = tuple(left_to_mend(self._workspace.tree, written.changes))
            return Plan(f"Add “{headline(theirs)}” beside ours", written.changes, notes=notes)
        changes = target.replace(losers, theirs)
        summary = f"Adopt the fleet's answer to “{proposal.title}”"
        notes = tuple(left_to_mend(self._workspace.tree, changes))
        notes += (difference.objection,) if difference.objection else ()
        gain = (
            Gain.DUPLICATES
            if difference.divergence.relation is Relation.SAME
            else Gain.CONTRADICTIONS
        )
        return Plan(summary, changes, changes.paths[-1], notes=notes, gains={gain: len(losers)})

    def withdraw(self, verdict: Verdict) -> ChangeSet:
        if self.examine(verdict.key, {}) is None and verdict.choice != KEEP:
            message = (
                f"“{verdict.title}” has the fleet's answer now, so there is nothing to ask; "
                "`curator undo` brings back our own"
            )
            raise Refusal("nothing-to-reopen", message, next(iter(verdict.changed), None))
        return ChangeSet()

    def _clashes(self, ours: Extraction, decisions: Iterable[Conflict]) -> dict[str, Clash]:
        """By the key of the fleet's entry: what a fold held back, and what our own fleet says."""
        tree, held = self._workspace.tree, ours.artifact.entries
        found = pending.read_pending(tree, ours.artifact)
        rulings = Rulings.read(Ledger(tree))
        if rulings.verdicts:
            ruled = ruled_clashes(held, self._reader.fleet().answers, rulings)
            found += (clash for clash in ruled if clash.relation is not Relation.SAME)
        by_key: dict[str, list[Entry]] = {}
        for entry in held:
            by_key.setdefault(entry.key, []).append(entry)
        for question in decisions:
            if exact := find_divergence(question, by_key.get(question.key, ())):
                found.append(Clash(exact.ours, exact.theirs, is_settled=bool(question.resolutions)))
        return pending.united(found)


def _proposal(
    clash: Clash, ours: Extraction, params: Params, ledger: Ledger, tree: DiskTree
) -> Proposal:
    choices = [Choice(KEEP, "keep ours"), Choice(ADOPT, "adopt the fleet's")]
    is_guess = clash.ours.key != clash.theirs.key and not clash.is_settled
    place = clash.is_lost and practice_against(clash.theirs, tree, ours.files)
    objection = f"{place} asks for what the fleet's rule forbids; change that too." if place else ""
    suggested, reason = _suggestion(clash, is_guess)
    if place and suggested == ADOPT:
        suggested, reason = KEEP, f"The fleet chose its rule, but {place} asks for what it forbids."
    return Proposal(
        key=divergence_key(clash.theirs.key),
        title=headline(clash.ours, None),
        choices=(*choices, Choice(ADD, "keep both")) if is_guess else tuple(choices),
        suggested=suggested,
        reason=reason,
        evidence=Difference(clash, ours, objection),
        digest=divergence_digest(clash, ledger),
        value=0.55 if clash.is_settled else 0.45 if is_guess else 0.5,
        path=clash.ours.origins[0].path,
        params=params,
        group=Group.DUPLICATES if clash.relation is Relation.SAME else None,
    )


def _suggestion(clash: Clash, is_guess: bool) -> tuple[str, str]:
    if any(ends_in_colon(ours.text) for ours in clash.losers):
        return (
            KEEP,
            "Our rule introduces a list, table or code block, so it must be edited by hand.",
        )
    if clash.is_settled and clash.relation is not Relation.SAME:
        return ADOPT, "The fleet chose this answer as its standard."
    if clash.relation is Relation.SAME:
        return KEEP, "Ours seems to say the same in other words."
    backing = counted(clash.theirs.count, "repository", "repositories")
    if is_guess:
        return (
            KEEP,
            f"They seem to conflict, and nobody has chosen the fleet's ({backing}) over ours.",
        )
    return ADOPT, f"The fleet's answer is used by {backing}."
