"""Two documents that may be one: what they share, and what a merge would come to."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from curator.core.judge.answers import Answers
from curator.core.learnings.base import Base
from curator.core.learnings.disagreements.finding import Disagreement, disagreements
from curator.core.learnings.duplicates.consolidation import as_if_in, unlinked
from curator.core.learnings.learning import Learning
from curator.core.learnings.merging.task import MERGE, Merge
from curator.core.learnings.merging.written import WrittenMerge
from curator.core.learnings.overlap.measuring import TOPICS
from curator.core.learnings.overlap.result import Candidate, Overlap
from curator.core.learnings.writing.linking import cites
from curator.core.learnings.writing.novelty import Offer, everything_else
from curator.core.problems import Json
from curator.core.review.params import switches, text
from curator.core.review.proposal import Params
from curator.core.text.display import counted

_A_SMALL_MOVE = 600
"""Characters. A paragraph or two can be moved unchanged without making two documents of one."""


@dataclass(frozen=True)
class Likeness:
    """`others` are further documents of the same cluster, which are asked about in their turn."""

    base: Base
    kept: Learning
    removed: Learning
    similarity: float
    params: Params
    others: tuple[str, ...] = ()

    @cached_property
    def candidate(self) -> Candidate:
        overlap = self.base.overlap(self.removed, self.kept.path)
        target = overlap.overruling(switches(self.params, "dimensions", TOPICS)).target
        assert target
        return target

    @cached_property
    def offers(self) -> list[Offer]:
        found = everything_else(as_if_in(self.kept, self.removed), self.kept)
        said = switches(self.params, "passages", [offer.id for offer in found])
        return [replace(offer, taken=said.get(offer.id, offer.taken)) for offer in found]

    @cached_property
    def disagreements(self) -> list[Disagreement]:
        return disagreements(self.kept, self.removed)

    @cached_property
    def merge(self) -> Merge:
        sides = unlinked(self.kept, self.removed), as_if_in(self.kept, self.removed)
        return Merge(*sides, text(self.params, "guidance"))

    @cached_property
    def _answered(self) -> WrittenMerge | None:
        answers = Answers.of(self.base.workspace.tree)
        return WrittenMerge.of(self.merge, answers, self.params) if answers.has_any(MERGE) else None

    @property
    def written(self) -> WrittenMerge | None:
        return self._answered if self._answered and self._answered.answer.fits else None

    @property
    def second_attempt(self) -> Merge | None:
        return self._answered.second_attempt if self._answered else None

    @property
    def against_merging(self) -> str:
        """Why one document would be worse than two, in a sentence, if it would."""
        written = self._answered
        if written is None:
            moved = sum(len(offer.passage.text) for offer in self.offers if offer.taken)
            return "Merged without a model, they would tell it twice." * (moved > _A_SMALL_MOVE)
        if not written.answer.fits:
            return written.answer.reason or "They are two lessons."
        if lost := written.lost_facts:
            more = f" and {counted(len(lost) - 1, 'other detail')}" if lost[1:] else ""
            return f"But merging them would lose {lost[0].quoted}{more}."
        return ""

    @property
    def are_two_lessons(self) -> bool:
        """As the model found that read both in full."""
        return self._answered is not None and not self._answered.answer.fits

    @property
    def are_linked(self) -> bool:
        return cites(self.kept, self.removed) and cites(self.removed, self.kept)

    def to_json(self) -> Json:
        return {
            "kept": self.kept.path,
            "folded": self.removed.path,
            "similarity": round(self.similarity, 4),
            "cluster": list(self.others),
            "overlap": self.candidate.to_json(),
            "passages": [offer.to_json() for offer in self.offers],
            "disagreements": [one.to_json() for one in self.disagreements],
            "merge": self.written.to_json() if self.written else None,
        }

    def describe(self) -> Iterator[str]:
        yield f"a merge deletes  {self.removed.path}"
        yield f"a merge keeps    {self.kept.path}"
        yield from (f"also similar     {path}" for path in self.others)
        yield from Overlap(self.removed, (self.candidate,), self.candidate).describe(
            ("deleted", "kept")
        )
        yield from (f"! {one}" for one in self.disagreements)
        yield from self.written.describe() if self.written else ()
