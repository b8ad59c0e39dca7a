"""Finding conflicts, settling them, and asking them again."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from curator.core.artifacts.authoring import new_entry
from curator.core.artifacts.merging import gather, standing_entries
from curator.core.artifacts.model import Artifact, Conflict, Entry, EntryKind, Identity, Resolution
from curator.core.problems import BadInput


def all_conflicts(artifact: Artifact) -> tuple[Conflict, ...]:
    """Every question with several answers, open or settled, by key."""
    decisions = [entry for entry in artifact.entries if entry.kind is EntryKind.ADR]
    resolved = (side for resolution in artifact.resolutions for side in resolution.sides)
    answers = Counter(entry.key for entry in (*decisions, *resolved))
    repeated = tuple(entry for entry in decisions if answers[entry.key] > 1)
    questions = gather([replace(artifact, entries=repeated)])
    disputed = (question for question in questions if len(question.sides) > 1)
    return tuple(sorted(disputed, key=lambda question: question.key))


def conflicts(artifact: Artifact) -> tuple[Conflict, ...]:
    """The questions that wait for a choice, by key."""
    return tuple(conflict for conflict in all_conflicts(artifact) if conflict.is_open)


def find_conflict(artifact: Artifact, key: str, path: str | None = None) -> Conflict:
    """The open or settled conflict with this key. `path` only goes into the error."""
    question = find_question(artifact, (EntryKind.ADR, key))
    if question is None or len(question.sides) < 2:
        cause = "no decision has that key" if question is None else "it has only one answer"
        message = f"{key} is not a conflict: {cause}; `curator conflicts` lists the keys"
        raise BadInput("no-such-conflict", message, path)
    return question


def resolve(conflict: Conflict, winner: Entry) -> Resolution:
    """The choice of one of `conflict.sides`, overruling earlier choices among the same sides."""
    if winner not in conflict.sides:
        message = f"the winner is not a side of conflict {conflict.key}; choose one of its sides"
        raise BadInput("no-such-side", message)
    rounds = [r.round for r in conflict.resolutions if len(r.sides) == len(conflict.sides)]
    losers = tuple(side for side in conflict.sides if side != winner)
    return Resolution(winner, losers, max(rounds, default=0) + 1)


def resolve_with_answer(
    conflict: Conflict,
    decision: str,
    *,
    context: str = "",
    consequences: str = "",
    status: str = "accepted",
    options: Iterable[str] | None = None,
) -> Resolution:
    """The choice of a newly written answer, derived from all sides, which all lose.

    By default it lists every side's options. An answer that repeats a side chooses that side.
    """
    sides = conflict.sides
    if options is None:
        options = sorted({option for side in sides for option in side.options})
    answer = new_entry(
        EntryKind.ADR,
        question=conflict.question,
        context=context,
        decision=decision,
        consequences=consequences,
        status=status,
        options=options,
        derived_from=[row for side in sides for row in side.sources + side.derived_from],
    )
    for side in sides:
        if side.substance == answer.substance:
            return resolve(conflict, side)
    return Resolution(answer, sides)


def apply(artifact: Artifact, resolution: Resolution) -> Artifact:
    """`artifact` with the resolution recorded. Other questions are left as they are."""
    recorded = replace(artifact, resolutions=(*artifact.resolutions, resolution))
    question = find_question(recorded, resolution.identity)
    assert question is not None  # the resolution itself brings sides
    return _with_question(recorded, question)


def reopen(artifact: Artifact, key: str, path: str | None = None) -> Artifact:
    """`artifact` without this question's resolutions: every answer is an entry again."""
    return _with_question(artifact, Conflict(find_conflict(artifact, key, path).sides))


def find_question(artifact: Artifact, identity: Identity) -> Conflict | None:
    """All that `artifact` says about one identity, which may have a single side."""
    entries = tuple(entry for entry in artifact.entries if entry.identity == identity)
    questions = gather([replace(artifact, entries=entries)])
    return next((found for found in questions if found.sides[0].identity == identity), None)


def _with_question(artifact: Artifact, question: Conflict) -> Artifact:
    identity = question.sides[0].identity
    replaced = [r for r in artifact.resolutions if r.identity == identity]
    # A loser whose question was edited by hand must outlive the resolution that held it.
    strays = [loser for r in replaced for loser in r.losers if loser.identity != identity]
    entries = [entry for entry in artifact.entries if entry.identity != identity]
    resolutions = [r for r in artifact.resolutions if r.identity != identity]
    return Artifact(
        artifact.sources,
        (*entries, *strays, *standing_entries(question)),
        (*resolutions, *question.resolutions),
    ).in_order()
