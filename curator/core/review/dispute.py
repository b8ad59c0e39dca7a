"""A question that two clones answered differently, and that the files no longer raise.

Git has merged what both answers wrote. The person says which stands, and the other is taken back.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from curator.core.problems import BadInput, Json
from curator.core.review.proposal import Choice, Plan, Proposal, ProposalKind, digest_of
from curator.core.review.trace import Trace
from curator.core.review.verdict import Verdict
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.store.tree import Tree
from curator.core.text.source import Source

_VALUE = 0.98


@dataclass(frozen=True)
class Dispute:
    """Each verdict, by the name of the choice that lets it stand."""

    sides: dict[str, Verdict]

    def to_json(self) -> Json:
        return {"sides": {name: verdict.to_json() for name, verdict in self.sides.items()}}

    def describe(self) -> Iterator[str]:
        for name, verdict in self.sides.items():
            wrote = ", ".join(f"{trace.how} {trace.path}" for trace in verdict.wrote)
            yield f"{name}: {wrote or 'changed no document'}"
        texts = (verdict.kept.get("text") for verdict in self.sides.values())
        if text := next((text for text in texts if isinstance(text, str)), ""):
            yield from ("", *text.splitlines())


def disagree(verdicts: Sequence[Verdict], incidental: Collection[str]) -> bool:
    """`incidental` params are about the way to an answer, not the answer."""
    params = ({k: v for k, v in one.params.items() if k not in incidental} for one in verdicts)
    return len({digest_of(v.choice, p) for v, p in zip(verdicts, params, strict=True)}) > 1


def raised_by(rivals: Sequence[Verdict]) -> Proposal:
    """The latest verdict that wrote something is suggested, since that keeps the most."""
    seen: Counter[str] = Counter()
    sides = {}
    for verdict in rivals:
        seen[verdict.choice] += 1
        nth = seen[verdict.choice]
        sides[f"{verdict.choice}-{nth}" if nth > 1 else verdict.choice] = verdict
    suggested = max(sides, key=lambda name: (bool(sides[name].wrote), sides[name].when))
    first = rivals[0]
    return Proposal(
        first.key,
        first.title,
        tuple(Choice(name, f"{name}, as {verdict.who} chose") for name, verdict in sides.items()),
        suggested,
        "Two branches decided this differently. Choose which decision to keep.",
        Dispute(sides),
        first.digest,
        _VALUE,
        next(iter(sides[suggested].changed), ""),
        rivals=tuple(rivals),
    )


def settlement(tree: Tree, kind: ProposalKind, dispute: Dispute, choice: str) -> Plan:
    winner = dispute.sides[choice]
    theirs = {trace.path for trace in winner.wrote}
    changes, notes = ChangeSet(), []
    for loser in (verdict for verdict in dispute.sides.values() if verdict is not winner):
        if loser.choice != winner.choice:
            changes += kind.take_back(loser)
        for trace in (trace for trace in loser.wrote if trace not in winner.wrote):
            back = None if trace.path in theirs else _taken_back(changes.over(tree), trace, loser)
            if back is None:
                notes.append(f"{trace.path} was {trace.how} by {loser.who}; revert that by hand.")
            changes += back or ChangeSet()
    summary = f"Keep {winner.who}'s decision ({winner.choice}) on “{winner.title}”"
    return Plan(summary, changes, params=winner.params, kept=winner.kept, notes=tuple(notes))


def _taken_back(tree: Tree, trace: Trace, verdict: Verdict) -> ChangeSet | None:
    """None if that could lose what someone has written since."""
    if ".git" in trace.path.lower().split("/"):
        return None
    try:
        data = tree.read(trace.path)
    except BadInput:  # a verdict comes with a clone, and may name any place
        return None
    if data is None:
        text = verdict.kept.get("text") if verdict.kept.get("path") == trace.path else None
        if trace.how == "removed" and isinstance(text, str):
            return ChangeSet([FileChange(trace.path, None, text.encode("utf-8", "replace"))])
        return ChangeSet() if trace.how == "created" else None
    source = Source.decode(data, trace.path)
    if trace.how == "created":
        return ChangeSet([FileChange(trace.path, data, None)]) if trace.is_intact(source) else None
    if trace.how == "removed":
        return ChangeSet()
    after = trace.reverted(source)
    return None if after is None else ChangeSet([FileChange(trace.path, data, after)])
