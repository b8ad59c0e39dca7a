"""Each learning's likely neighbours, found without comparing every pair.

Documents that teach one lesson share some of their most telling terms, so only those that do
are ever compared. The work grows with the number of documents, not with its square.
"""

import heapq
from collections import defaultdict
from collections.abc import Mapping

from curator.core.learnings.overlap.weights import Weights

_TELLING_TERMS = 30
_MOST_PARTNERS = 20


def likely_pairs(
    counts: Mapping[str, Mapping[str, int]], weights: Weights, each: int
) -> dict[tuple[str, str], float]:
    """Up to `each` partners for every path, with the part of their cosine that those terms give."""
    paths = sorted(counts)
    holders: dict[str, list[tuple[float, int]]] = defaultdict(list)
    for number, path in enumerate(paths):
        vector = weights.vector(counts[path])
        shared = ((w, term) for term, w in vector.items() if weights.frequency.get(term, 0) > 1)
        for weight, term in heapq.nlargest(_TELLING_TERMS, shared):
            holders[term].append((weight, number))

    scores: list[dict[int, float]] = [defaultdict(float) for _ in paths]
    for term in sorted(holders):
        # Under a common term, only documents in which it weighs about as much meet.
        ranked = sorted(holders[term])
        for place, (weight, number) in enumerate(ranked):
            for other_weight, other in ranked[place + 1 : place + 1 + _MOST_PARTNERS]:
                scores[number][other] += weight * other_weight
                scores[other][number] += weight * other_weight

    return {
        (paths[min(number, other)], paths[max(number, other)]): partners[other]
        for number, partners in enumerate(scores)
        for other in heapq.nlargest(each, partners, key=partners.__getitem__)
    }
