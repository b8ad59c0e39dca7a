"""How strongly a draft agrees with one document, dimension by dimension.

Two documents of one area share many words whatever they say. So every measure here is taken
against the draft's other neighbours: what counts is what this document has and they do not.
"""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from statistics import fmean

from curator.core.learnings.citations import same_file
from curator.core.learnings.learning import LESSON, Learning
from curator.core.learnings.overlap.term_index import Neighbour
from curator.core.learnings.topics import Topic

TOPICS = {
    "problem": (Topic.PROBLEM, Topic.SYMPTOMS),
    "root_cause": (Topic.ROOT_CAUSE,),
    "solution": (Topic.SOLUTION,),
    "files": (),
    "prevention": (Topic.PREVENTION,),
}

RIVALS = 10
_PHRASING = 1.5
_CLOSEST_RIVALS = 5
# A rival this similar is another copy of the lesson, not a sample of its area.
_COPY_SIMILARITY = 0.35
_HIGHEST_BASELINE = 0.15
# Where a small base has too few rivals, these stand in for the missing ones.
_USUAL_SIMILARITY, _USUAL_ODDS, _UNSEEN_AREA = 0.05, 0.15, 0.08
# A dimension of a few words is noisy, so it borrows this many words' worth of the whole lesson.
_BORROWED_WORDS = 60


@dataclass(frozen=True)
class Measures:
    """
    strengths: by dimension; None where either side says nothing.
    standing_out, lesson: the strengths of the whole draft, and of all that it says after its
        problem. They stand in where the problem or the solution is unknown.
    copied: the share of the draft's terms that the document has.
    """

    strengths: dict[str, float | None]
    similarity: float
    standing_out: float
    lesson: float
    copied: float


def measure(
    draft: Learning, other: Learning, similarity: float, rivals: Sequence[Neighbour]
) -> Measures:
    known = other.term_counts
    area = [rival for rival in rivals if rival.similarity < _COPY_SIMILARITY]
    agreement = _Agreement(known, area[:RIVALS])
    told = draft.terms_about(*TOPICS["problem"])  # these say "same area" a second time
    phrasing = _PHRASING * shared_pairings(draft, other)
    lesson = agreement.of(draft.terms_about(*LESSON) - told)
    standing_out = similarity - _baseline(rivals)
    strengths: dict[str, float | None] = dict.fromkeys(TOPICS)
    for name, topics in TOPICS.items():
        terms = draft.terms_about(*topics)
        if terms and other.about(*topics):
            strengths[name] = (
                standing_out if name == "problem" else agreement.of(terms - told, lesson) + phrasing
            )
    if draft.files and other.files:
        shared = len(shared_files(draft, other))
        strengths["files"] = min(shared / min(len(draft.files), len(other.files)), 1.0)
    own = draft.terms_about(*Topic)
    copied = len(own & known.keys()) / len(own) if own else 0.0
    return Measures(strengths, similarity, standing_out, lesson + phrasing, copied)


def shared_files(draft: Learning, other: Learning) -> list[str]:
    return [a.path for a in draft.files if any(same_file(a.path, b.path) for b in other.files)]


class _Agreement:
    """Cohen's kappa over words: how many the document has, beyond what a rival would by chance."""

    def __init__(self, known: Collection[str], rivals: Sequence[Neighbour]) -> None:
        self._known = known
        self._rivals = [rival.terms for rival in rivals]
        usual_size = fmean(map(len, self._rivals)) if rivals else len(known)
        self._size = len(known) / max(usual_size, 1)  # a longer document has more by chance

    def of(self, terms: Collection[str], borrowing: float | None = None) -> float:
        having = Counter([term for rival in self._rivals for term in terms if term in rival])
        chances = [self._chance(number) for number in range(len(self._rivals) + 1)]
        chance = math.fsum([chances[having.get(term, 0)] for term in terms])
        possible = len(terms) - chance
        found = sum(term in self._known for term in terms) - chance
        found -= possible * _UNSEEN_AREA * (1 - len(self._rivals) / RIVALS)
        if borrowing is not None:
            found, possible = found + _BORROWED_WORDS * borrowing, possible + _BORROWED_WORDS
        return found / possible if possible > 0 else 0.0

    def _chance(self, having: int) -> float:
        odds = having / len(self._rivals) if self._rivals else _USUAL_ODDS
        return 1 - math.pow(1 - min(odds, 0.95), self._size)


def shared_pairings(draft: Learning, other: Learning) -> float:
    """One area gives the same words; one lesson also puts the same ones together."""
    own = draft.lesson_pairings
    return len(own & other.pairings) / len(own) if own else 0.0


def _baseline(rivals: Sequence[Neighbour]) -> float:
    closest = [rival.similarity for rival in rivals[:_CLOSEST_RIVALS]]
    missing = [_USUAL_SIMILARITY] * (_CLOSEST_RIVALS - len(closest))
    return min(fmean(closest + missing), _HIGHEST_BASELINE)
