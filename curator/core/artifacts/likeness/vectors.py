"""Texts as weighted terms, and finding the close ones without comparing all with all."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

Vector = dict[str, float]

_STEPS = 12_000_000
"""How many index entries a whole search may visit. Each text gets an equal share."""
_IMAGINED = 200
"""Texts that hold none of the terms, so that in a tiny fleet a shared word is still rare."""


class Rarity:
    def __init__(self, texts: Sequence[Iterable[str]]) -> None:
        self._held_by = Counter(term for terms in texts for term in terms)
        self._total = len(texts) + _IMAGINED

    def vector(self, terms: Mapping[str, float]) -> Vector:
        """Of length 1, or empty."""
        weights = {
            term: part * math.log(self._total / (self._held_by[term] + 4))
            for term, part in sorted(terms.items())
        }
        length = math.hypot(*weights.values())
        return {term: weight / length for term, weight in weights.items() if length}


def cosine(a: Vector, b: Vector) -> float:
    return math.fsum(a[term] * b[term] for term in a.keys() & b.keys())


def share(vector: Vector, other: Vector) -> float:
    """How much of the vector, by weight, is in terms that the other has."""
    return math.fsum(weight**2 for term, weight in vector.items() if term in other)


def close_pairs(
    vectors: Sequence[Vector], owners: Sequence[object], each: int
) -> Iterator[tuple[int, int]]:
    """For every vector, some of the closest that have another owner. Rare terms are tried first."""
    index: defaultdict[str, list[tuple[int, float]]] = defaultdict(list)
    for number, vector in enumerate(vectors):
        for term, weight in vector.items():
            index[term].append((number, weight))
    seen = set()
    for number, vector in enumerate(vectors):
        scores: defaultdict[int, float] = defaultdict(float)
        steps = _STEPS // len(vectors)
        for term in sorted(vector, key=lambda term: len(index[term])):
            own = vector[term]
            for other, weight in index[term][:steps]:
                scores[other] += own * weight
            if (steps := steps - len(index[term])) <= 0:
                break
        owner = owners[number]
        closest = sorted(scores, key=scores.__getitem__, reverse=True)
        for other in islice((other for other in closest if owners[other] != owner), each):
            if (pair := (min(number, other), max(number, other))) not in seen:
                seen.add(pair)
                yield pair
