"""Repositories answer one question differently: which answer is the fleet's?"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from curator.core.artifacts.fleet.reading import FleetFile, FleetReader
from curator.core.artifacts.fleet.rulings import WINNER
from curator.core.artifacts.fleet.standards import Standards
from curator.core.artifacts.fleet.wording import describe_answer, gist
from curator.core.artifacts.likeness.judged import do_records_agree, item_about
from curator.core.artifacts.model import SUBSTANCE_FIELDS, Conflict, Entry, Resolution
from curator.core.artifacts.settling import apply, resolve, resolve_with_answer
from curator.core.artifacts.three_way import Merged
from curator.core.judge.task import AnyItem
from curator.core.problems import BadInput, Json, Refusal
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
from curator.core.text.display import counted, one_line
from curator.core.text.names import by_prefix

WRITE = "write"
BOTH = "both"
"""Every side stands in its own place: the file keeps them all, and nobody is asked to yield."""
AGREE = "agree"
"""The sides say one thing in different words: all stand, and count as one recurring answer."""
ANSWER = "answer"
"""The param of `write`: a decision, or an object with `decision`, `context` and so on."""
AGAIN = "again"
"""With this param true, a question that is already settled is asked too."""
TYPED = "typed"
"""The param that keeps the text of the app's form while the form is closed."""


def conflict_key(key: str) -> str:
    return f"{ConflictKind.name}:{key}"


def standoff_key(key: str) -> str:
    return f"merge:{key}"


def side_choice(number: int) -> str:
    return f"side-{number}"


def answer_digest(answer: Entry) -> str:
    """Names an answer in a verdict, since its number changes as repositories come and go."""
    return digest_of(answer.substance)


@dataclass(frozen=True)
class Sides:
    conflict: Conflict
    params: Params
    file: FleetFile
    standards: Standards

    @property
    def in_context(self) -> list[Entry]:
        return list(map(self.standards.in_context, self.conflict.sides))

    def resolution(self, choice: str) -> Resolution:
        if choice in (BOTH, AGREE):
            raise BadInput(
                "no-such-side", "a winning side cannot be given when all answers are kept"
            )
        if choice == WRITE:
            return resolve_with_answer(self.conflict, **_answer(self.params))
        number = int(choice.rpartition("-")[2])
        return resolve(self.conflict, self.conflict.sides[number - 1])

    def to_json(self) -> Json:
        resolutions = [resolution.to_json() for resolution in self.conflict.resolutions]
        return self.conflict.to_json() | {"resolutions": resolutions}

    def describe(self) -> Iterator[str]:
        for number, side in enumerate(self.in_context, 1):
            yield from describe_answer(f"side {number}", side)
        yield f"""To write a new answer: --params '{{"{ANSWER}": {{"decision": "…"}}}}'"""


class ConflictKind(ProposalKind):
    name = "conflict"
    settled_by_verdict = False
    group = Group.CONTRADICTIONS

    def __init__(self, reader: FleetReader) -> None:
        self._reader = reader

    def survey(self) -> Survey:
        file, ledger = self._reader.fleet(), Ledger(self._reader.tree)
        asked = (q for q in file.decisions if len(q.sides) > 1 and _is_asked(q, ledger))
        asked = (q for q in asked if not (file.role == "derived" and is_one_repositorys(q)))
        standards = self._reader.standards()
        return Survey([_proposal(Sides(question, {}, file, standards)) for question in asked])

    def examine(self, key: str, params: Params) -> Proposal | None:
        check_names(params, (ANSWER, AGAIN, TYPED))
        file = self._reader.fleet()
        conflict = file.decision(key.partition(":")[2])
        if conflict is None or len(conflict.sides) < 2:
            return None
        is_asked = params.get(AGAIN) or _is_asked(conflict, Ledger(self._reader.tree))
        return (
            _proposal(Sides(conflict, params, file, self._reader.standards())) if is_asked else None
        )

    def items_for(self, proposal: Proposal) -> list[AnyItem]:
        sides = proposal.evidence
        assert isinstance(sides, Sides)
        live = [side for side in sides.conflict.sides if side.is_live]
        may_agree = sides.file.role == "derived" and len(live) > 1
        return item_about(live, sides.standards.answers) if may_agree else []

    def find(self, prefix: str) -> str:
        """The proposal key of the conflict, open or settled, or standoff whose key starts so."""
        file = self._reader.fleet()
        keys = [conflict_key(q.key) for q in file.decisions if len(q.sides) > 1]
        keys += [standoff_key(s.key) for s in file.merged.standoffs] if file.merged else []
        return by_prefix(prefix, keys, "conflict", "curator conflicts FILE")

    def plan(self, proposal: Proposal, choice: str) -> Plan:
        sides = proposal.evidence
        assert isinstance(sides, Sides)
        if choice in (BOTH, AGREE):
            return _leaving(proposal.title, sides, choice)
        resolution = sides.resolution(choice)
        plan = Plan(
            f"Settle “{proposal.title}”: {gist(resolution.winner)}",
            params={WINNER: answer_digest(resolution.winner)},
            kept=_to_replay(resolution),
            report={"resolution": resolution.to_json(), **_next_step(resolution, sides.file)},
            gains={Gain.CONTRADICTIONS: 1},
        )
        return self._reader.settling(plan, sides.file, _resolved(sides.file, resolution))

    def reopening(self, proposal: Proposal) -> Plan:
        """Asks again what the file has settled, also if the verdict was given somewhere else."""
        sides = proposal.evidence
        assert isinstance(sides, Sides)
        changes = sides.file.change_to(sides.file.reopened(sides.conflict.key))
        return Plan(f"Reopen “{proposal.title}”", changes, notes=sides.file.cautions())

    def withdraw(self, verdict: Verdict) -> ChangeSet:
        if verdict.choice in (BOTH, AGREE):
            return ChangeSet()
        path = next(iter(verdict.changed), self._reader.path)  # `resolve` takes any artifact
        file = FleetFile(self._reader.tree.require(path), path, self._reader.role(path))
        conflict = file.decision(verdict.key.partition(":")[2])
        if conflict is None or len(conflict.sides) < 2:
            message = f"no longer has several answers to “{verdict.title}”; nothing can be asked"
            raise Refusal("no-such-conflict", message, path)
        return file.change_to(file.reopened(conflict.key))


def replayed(conflict: Conflict, verdict: Verdict) -> Resolution | None:
    """What the verdict chose, among those of its sides that are still there."""
    sides = {answer_digest(side): side for side in conflict.sides}
    named = tuple(side for name, side in sides.items() if name in str(verdict.kept.get("sides")))
    winner = sides.get(str(verdict.params.get(WINNER)))
    if winner is None and named and ANSWER in verdict.kept:
        winner = resolve_with_answer(Conflict(named), **_answer(verdict.kept)).winner
    # Adopting the winner supersedes a loser, which is no new answer.
    losers = tuple(s for s in conflict.sides if s != winner and (s in named or not s.is_live))
    number = verdict.kept.get("round")
    number = number if type(number) is int and number > 0 else 1
    return Resolution(winner, losers, number) if winner and losers else None


def left_standing(conflict: Conflict, ledger: Ledger) -> Verdict | None:
    """The verdict that lets all the live sides stand, if no other has arrived since."""
    standing = ledger.standing(conflict_key(conflict.key))
    if not standing or {verdict.choice for verdict in standing} not in ({BOTH}, {AGREE}):
        return None
    known = str(standing[-1].kept.get("sides"))
    is_known = all(answer_digest(side) in known for side in conflict.sides if side.is_live)
    return standing[-1] if is_known else None


def is_one_repositorys(conflict: Conflict) -> bool:
    """Two records of one repository that share a title are that repository's business."""
    return len(conflict.repositories) == 1 and not conflict.resolutions


def _leaving(title: str, sides: Sides, choice: str) -> Plan:
    conflict, file = sides.conflict, sides.file
    changes = file.change_to(file.reopened(conflict.key)) if conflict.resolutions else ChangeSet()
    kept: Json = {"sides": sorted(map(answer_digest, conflict.sides))}
    if choice == AGREE:
        holders = counted(len(conflict.repositories), "repository", "repositories")
        return Plan(f"Confirm that {holders} agree on “{title}”", changes, kept=kept)
    return Plan(f"Leave “{title}”: each repository keeps its own", changes, kept=kept)


def _next_step(resolution: Resolution, file: FleetFile) -> Json:
    stating = {row.source for side in resolution.losers if side.is_live for row in side.sources}
    behind = sorted(stating - {row.source for row in resolution.winner.sources})
    command = f"curator fold {file.path} {resolution.key[:8]} --into MEMBER"
    said = f"Run `{command}` to ask these to adopt it: {one_line(', '.join(behind), 200)}."
    return {"next": said} if behind and file.role == "derived" else {}


def _resolved(file: FleetFile, resolution: Resolution) -> Merged | str:
    if file.merged:
        return replace(file.merged, artifact=apply(file.artifact, resolution))
    return file.applied(resolution)


def _digest(conflict: Conflict) -> str:
    """Of the repositories' answers: one written to settle them leaves the question the same."""
    written = [r.winner for r in conflict.resolutions if not r.winner.sources]
    return digest_of(sorted(side.substance for side in conflict.sides if side not in written))


def _to_replay(resolution: Resolution) -> Json:
    """A written answer is in no member's files, so its verdict keeps it."""
    winner = resolution.winner
    kept: Json = {"sides": sorted(map(answer_digest, resolution.sides)), "round": resolution.round}
    answer = {name: getattr(winner, name) for name in SUBSTANCE_FIELDS}
    return kept if winner.sources else kept | {ANSWER: answer}


def _is_asked(conflict: Conflict, ledger: Ledger) -> bool:
    """Open, or settled in the file though verdicts from two branches name different winners."""
    winners = {str(v.params.get(WINNER)) for v in ledger.standing(conflict_key(conflict.key))}
    is_open = conflict.live_answer is None and not left_standing(conflict, ledger)
    return is_open or len(winners) > 1


def _proposal(sides: Sides) -> Proposal:
    conflict = sides.conflict
    numbers = range(1, len(conflict.sides) + 1)
    best, reason = _suggestion(conflict)
    suggested = side_choice(conflict.sides.index(best) + 1)
    has_members, opinion = sides.file.role == "derived", None
    both = [Choice(BOTH, "keep all"), Choice(AGREE, "they agree")] if has_members else []
    if has_members and is_one_repositorys(conflict):
        suggested, reason = BOTH, "They are records of one repository that share a title."
    elif has_members and not conflict.resolutions:
        live = [side for side in conflict.sides if side.is_live]
        agree, opinion = do_records_agree(live, sides.standards.answers)
        if agree:
            suggested, reason = AGREE, "They seem to make the same decision in different words."
    return Proposal(
        key=conflict_key(conflict.key),
        title=one_line(conflict.question) or conflict.key,
        choices=(
            *(Choice(side_choice(number), f"side {number}") for number in numbers),
            Choice(WRITE, "new answer", needs=ANSWER),
            *both,
        ),
        suggested=suggested,
        reason=reason,
        evidence=sides,
        digest=_digest(conflict),
        value=0.8 - 0.4 / max(len(conflict.repositories), 2),
        path=sides.file.path,
        params=sides.params,
        opinion=opinion,
        group=Group.STANDARDS if suggested == AGREE else None,
    )


def _suggestion(conflict: Conflict) -> tuple[Entry, str]:
    earlier = {resolution.winner for resolution in conflict.resolutions}
    if len(earlier) == 1:
        since = "; another answer has arrived since" if conflict.is_open else ""
        return earlier.pop(), f"It was chosen before{since}."
    live = [side for side in conflict.sides if side.is_live] or list(conflict.sides)
    live.sort(key=lambda side: (-side.count, side.status == "proposed"))
    best, *others = [side for side in live if side in earlier] or live
    lead = "Different sides were chosen in different copies. " if earlier else ""
    if others and others[0].count == best.count:
        return best, f"{lead}A tie: no side is used by more repositories than the others."
    total = counted(len(conflict.repositories), "repository", "repositories")
    return best, f"{lead}It is used by {best.count} of {total}."


def _answer(params: Params) -> Json:
    given = params.get(ANSWER)
    answer = {"decision": given} if isinstance(given, str) else given
    if (
        not isinstance(answer, dict)
        or not {"decision"} <= answer.keys() <= set(SUBSTANCE_FIELDS)
        or not all(isinstance(text, str) for text in answer.values())
    ):
        message = f"`{ANSWER}` must have a decision, and may have context, consequences and status"
        raise BadInput("bad-params", f"{message}, each as text")
    return answer
