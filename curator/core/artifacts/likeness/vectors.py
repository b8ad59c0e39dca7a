"""Texts as weighted terms, and finding the close ones without comparing all with all."""

import heapq
import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice

from curator.core.text.vectors import Vector

_STEPS = 12_000_000
"""How many index entries a whole search may visit. Each text gets an equal share."""
_IMAGINED = 200
"""Texts that hold none of the terms, so that in a tiny fleet a shared word is still rare."""


class Rarity:
    def __init__(self, texts: Sequence[Iterable[str]]) -> None:
        self._held_by = Counter(chain.from_iterable(texts))
        self._total = len(texts) + _IMAGINED

    def vector(self, terms: Mapping[str, float]) -> Vector:
        """Of length 1, or empty."""
        weights = {
            term: part * math.log(self._total / (self._held_by[term] + 4))
            for term, part in sorted(terms.items())
        }
        length = math.hypot(*weights.values())
        return {term: weight / length for term, weight in weights.items() if length}


def share(vector: Vector, other: Vector) -> float:
    """How much of the vector, by weight, is in terms that the other has."""
    return math.fsum(weight**2 for term, weight in vector.items() if term in other)


class Neighbours:
    """For a vector, some of the closest that have another owner. Rare terms are tried first."""

    def __init__(self, vectors: Sequence[Vector], owners: Sequence[object]) -> None:
        self._vectors = vectors
        self._owners = owners
        self._steps = _STEPS // max(len(vectors), 1)
        # An array lies together in memory, where pairs of number and weight would be scattered.
        self._holders: defaultdict[str, list[int]] = defaultdict(list)
        self._weights: defaultdict[str, array[float]] = defaultdict(lambda: array("d"))
        for number, vector in enumerate(vectors):
            for term, weight in vector.items():
                self._holders[term].append(number)
                self._weights[term].append(weight)

    def of(self, number: int, most: int) -> list[int]:
        owners, ranked = self._owners, _highest_first(self._scores(number), 2 * most)
        return list(islice((other for other in ranked if owners[other] != owners[number]), most))

    def _scores(self, number: int) -> dict[int, float]:
        vector, steps = self._vectors[number], self._steps
        scores: dict[int, float] = {}
        so_far = scores.get
        for term in sorted(vector, key=lambda term: len(self._holders[term])):
            own, holders = vector[term], self._holders[term][:steps]
            for other, weight in zip(holders, self._weights[term], strict=False):
                scores[other] = so_far(other, 0.0) + own * weight
            if (steps := steps - len(holders)) <= 0:
                break
        return scores


def _highest_first(scores: dict[int, float], likely_enough: int) -> Iterator[int]:
    yield from heapq.nlargest(likely_enough, scores, key=scores.__getitem__)
    yield from sorted(scores, key=scores.__getitem__, reverse=True)[likely_enough:]
