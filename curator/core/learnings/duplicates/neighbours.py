"""Each learning's likely neighbours, found without comparing every pair.

Documents that teach one lesson share some of their most telling terms, so only those that do
are ever compared. The work grows with the number of documents, not with its square.
"""

from collections import defaultdict
from collections.abc import Mapping
from itertools import islice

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
        ranked_terms = sorted(vector, key=vector.__getitem__, reverse=True)
        shared = (term for term in ranked_terms if weights.frequency.get(term, 0) > 1)
        for term in islice(shared, _TELLING_TERMS):
            holders[term].append((vector[term], number))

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
        for other in sorted(partners, key=partners.__getitem__, reverse=True)[:each]
    }
