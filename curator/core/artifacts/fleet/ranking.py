"""The fleet's entries by recurrence, and how this repository stands to each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from curator.core.artifacts.fleet.conflict import answer_digest, conflict_key
from curator.core.artifacts.fleet.divergence import (
    KEEP,
    divergence_digest,
    divergence_key,
    find_divergence,
)
from curator.core.artifacts.model import (
    TEXT_FIELDS,
    Artifact,
    Conflict,
    Divergence,
    Entry,
    EntryKind,
    Identity,
)
from curator.core.review.verdict import Ledger, Verdict

KINDS = (EntryKind.RULE, EntryKind.ADR, EntryKind.INTENT)
"""In the order in which they are listed, at equal recurrence."""


@dataclass(frozen=True, slots=True)
class Ranked:
    """
    entry: the fleet's answer or, while there is none, the best backed side.
    repositories: those behind any side.
    ours: what this repository's own files say to the same question.
    settled_by: the verdict that chose the winner, if it was given in this workspace.
    kept_by: the verdict that lets our diverging answer stand.
    words: all its text, case-folded, to search in.
    """

    question: Conflict
    entry: Entry
    repositories: Sequence[str]
    ours: Sequence[Entry]
    divergence: Divergence | None
    settled_by: Verdict | None
    kept_by: Verdict | None
    words: str

    @property
    def count(self) -> int:
        """Those that back the answer or, while there is none, those that ask the question."""
        return len(self.repositories) if self.question.is_open else self.entry.count

    @property
    def is_resolved(self) -> bool:
        return len(self.question.sides) > 1 and not self.question.is_open

    @property
    def waiting(self) -> str | None:
        """The key under which the inbox asks about this."""
        if self.question.is_open:
            return conflict_key(self.entry.key)
        return divergence_key(self.entry.key) if self.divergence and not self.kept_by else None


@dataclass(frozen=True)
class Ranking:
    """`sources` tells how many of the rows each repository stands behind."""

    rows: Sequence[Ranked]
    sources: dict[str, int]


def rank(questions: Iterable[Conflict], ours: Artifact, ledger: Ledger) -> Ranking:
    held: defaultdict[Identity, list[Entry]] = defaultdict(list)
    for entry in ours.entries:
        held[entry.identity].append(entry)
    rows = [_ranked(q, held.get(q.sides[0].identity, ()), ledger) for q in questions]
    rows.sort(key=lambda row: (-row.count, KINDS.index(row.entry.kind), row.entry.key))
    sources = Counter(label for row in rows for label in row.repositories)
    return Ranking(rows, dict(sorted(sources.items())))


def as_artifact(rows: Sequence[Ranked]) -> Artifact:
    return Artifact(
        tuple(sorted({label for row in rows for label in row.repositories})),
        tuple(side for row in rows for side in row.question.sides),
        tuple(resolution for row in rows for resolution in row.question.resolutions),
    )


def _ranked(question: Conflict, ours: Sequence[Entry], ledger: Ledger) -> Ranked:
    divergence = find_divergence(question, ours) if ours else None
    texts = (getattr(side, name) for side in question.sides for name in TEXT_FIELDS)
    return Ranked(
        question,
        question.answer or question.sides[0],
        question.repositories,
        ours,
        divergence,
        settled_by=_settled_by(question, ledger) if question.resolutions else None,
        kept_by=_kept_by(divergence, ledger) if divergence else None,
        words="\n".join((question.key, *texts)).casefold(),
    )


def _settled_by(question: Conflict, ledger: Ledger) -> Verdict | None:
    winners = [answer_digest(resolution.winner) for resolution in question.resolutions]
    verdicts = reversed(ledger.standing(conflict_key(question.key)))
    return next((verdict for verdict in verdicts if verdict.params.get("winner") in winners), None)


def _kept_by(divergence: Divergence, ledger: Ledger) -> Verdict | None:
    digest = divergence_digest(divergence)
    verdicts = reversed(ledger.standing(divergence_key(divergence.key)))
    return next((v for v in verdicts if v.digest == digest and v.choice == KEEP), None)
