"""Each learning's likely neighbours, found without comparing every pair.

Documents that teach one lesson share some of their most telling terms, so only those that do
are ever compared. The work grows with the number of documents, not with its square.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import islice

from curator.core.learnings.overlap.counts import PackedCounts
from curator.core.learnings.overlap.weights import Weights
from curator.core.store.progress import Progress
from curator.core.store.workers import spread
from curator.core.text.vectors import Vector

_Holders = list[tuple[float, int]]

_TELLING_TERMS = 30
_MOST_PARTNERS = 20
_SECONDS_A_DOCUMENT = 0.0003


def likely_pairs(
    counts: Mapping[str, PackedCounts], weights: Weights, each: int, progress: Progress
) -> dict[tuple[str, str], float]:
    """Up to `each` partners for every path, with the part of their cosine that those terms give."""
    paths = sorted(counts)

    def report(done: int) -> None:
        progress("Weighing", done, len(paths) + 1)

    packed = [counts[path] for path in paths]
    telling = list(spread(partial(_telling, weights), packed, _SECONDS_A_DOCUMENT, report))
    seconds = len(paths) * _SECONDS_A_DOCUMENT
    (pairs,) = spread(partial(_meet, each), [telling], seconds, lambda _: report(len(paths)))
    report(len(paths) + 1)
    return {(paths[one], paths[other]): score for (one, other), score in pairs.items()}


def _telling(weights: Weights, counts: PackedCounts) -> Vector:
    terms = counts.terms.split()
    raw = weights.unscaled(terms, counts.times)
    length, ranked = math.hypot(*raw), sorted(range(len(raw)), key=raw.__getitem__, reverse=True)
    shared = (place for place in ranked if weights.frequency.get(terms[place], 0) > 1)
    return {terms[place]: raw[place] / length for place in islice(shared, _TELLING_TERMS)}


def _meet(each: int, telling: Sequence[Vector]) -> dict[tuple[int, int], float]:
    holders: dict[str, _Holders] = defaultdict(list)
    for number, vector in enumerate(telling):
        for term, weight in vector.items():
            holders[term].append((weight, number))
    # Under a common term, only documents in which it weighs about as much meet.
    meetings: list[list[tuple[float, _Holders]]] = [[] for _ in telling]
    for term in sorted(holders):
        ranked = sorted(holders[term])
        for place, (weight, number) in enumerate(ranked):
            near = ranked[max(place - _MOST_PARTNERS, 0) : place + 1 + _MOST_PARTNERS]
            meetings[number].append((weight, near))

    pairs = {}
    for number, its_meetings in enumerate(meetings):
        scores: dict[int, float] = {}
        for weight, others in its_meetings:
            for other_weight, other in others:
                scores[other] = scores.get(other, 0.0) + weight * other_weight
        scores.pop(number, None)
        for other in sorted(scores, key=scores.__getitem__, reverse=True)[:each]:
            pairs[min(number, other), max(number, other)] = scores[other]
    return pairs
