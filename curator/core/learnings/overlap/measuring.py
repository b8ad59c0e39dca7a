"""How strongly a draft agrees with one document, dimension by dimension.

Two documents of one area share many words whatever they say. So every measure here is taken
against the draft's other neighbours: what counts is what this document has and they do not.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from statistics import fmean

from curator.core.learnings.citations import same_file
from curator.core.learnings.learning import Learning
from curator.core.learnings.overlap.term_index import Neighbour
from curator.core.learnings.passages import Passage
from curator.core.learnings.topics import Topic

TOPICS = {
    "problem": (Topic.PROBLEM, Topic.SYMPTOMS),
    "root_cause": (Topic.ROOT_CAUSE,),
    "solution": (Topic.SOLUTION,),
    "files": (),
    "prevention": (Topic.PREVENTION,),
}
LESSON = (Topic.ROOT_CAUSE, Topic.SOLUTION, Topic.PREVENTION)

RIVALS = 10
_CLOSEST_RIVALS = 5
# Closer rivals than this are copies of the lesson, not a sample of its area.
_HIGHEST_BASELINE = 0.15
# In a base too small to have rivals, assume this many, each with a word at these odds.
_IMAGINED_RIVALS, _IMAGINED_ODDS, _IMAGINED_SIMILARITY = 4, 0.15, 0.05
# A dimension of a few words is noisy, so it borrows this many words' worth of the whole lesson.
_BORROWED_WORDS = 60


@dataclass(frozen=True)
class Measures:
    """
    strengths: by dimension; None where either side says nothing.
    copied: the share of the draft's terms that the document has.
    """

    strengths: dict[str, float | None]
    similarity: float
    copied: float


def measure(
    draft: Learning, other: Learning, similarity: float, rivals: Sequence[Neighbour]
) -> Measures:
    known = other.term_counts
    agreement = _Agreement(known, rivals[:RIVALS])
    lesson = agreement.of(_terms(draft.about(*LESSON)))
    standing_out = similarity - _baseline(rivals)
    strengths: dict[str, float | None] = dict.fromkeys(TOPICS)
    for name, topics in TOPICS.items():
        terms = _terms(draft.about(*topics))
        if terms and other.about(*topics):
            strengths[name] = standing_out if name == "problem" else agreement.of(terms, lesson)
    if draft.files and other.files:
        shared = len(shared_files(draft, other))
        strengths["files"] = min(shared / min(len(draft.files), len(other.files)), 1.0)
    own = _terms(draft.passages)
    return Measures(strengths, similarity, len(own & known.keys()) / len(own) if own else 0.0)


def shared_files(draft: Learning, other: Learning) -> list[str]:
    return [a.path for a in draft.files if any(same_file(a.path, b.path) for b in other.files)]


class _Agreement:
    """Cohen's kappa over words: how many the document has, beyond what a rival would by chance."""

    def __init__(self, known: Collection[str], rivals: Sequence[Neighbour]) -> None:
        self._known = known
        self._rivals = [rival.terms for rival in rivals]
        self._imagined = max(_IMAGINED_RIVALS - len(rivals), 0)
        usual_size = fmean(map(len, self._rivals)) if rivals else len(known)
        self._size = len(known) / max(usual_size, 1)  # a longer document has more by chance

    def of(self, terms: Collection[str], borrowing: float | None = None) -> float:
        chance = sum(map(self._chance, sorted(terms)))
        found, possible = sum(term in self._known for term in terms) - chance, len(terms) - chance
        if borrowing is not None:
            found, possible = found + _BORROWED_WORDS * borrowing, possible + _BORROWED_WORDS
        return found / possible if possible > 0 else 0.0

    def _chance(self, term: str) -> float:
        having = sum(term in terms for terms in self._rivals) + self._imagined * _IMAGINED_ODDS
        odds = min(having / (len(self._rivals) + self._imagined), 0.95)
        return float(1 - (1 - odds) ** self._size)


def _baseline(rivals: Sequence[Neighbour]) -> float:
    closest = [rival.similarity for rival in rivals[:_CLOSEST_RIVALS]]
    imagined = [_IMAGINED_SIMILARITY] * (_CLOSEST_RIVALS - len(closest))
    return min(fmean(closest + imagined), _HIGHEST_BASELINE)


def _terms(passages: Sequence[Passage]) -> frozenset[str]:
    return frozenset().union(*(passage.terms for passage in passages))
