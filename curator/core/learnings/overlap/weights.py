"""TF-IDF, with the weights of the repository's own documents."""

import math
from collections.abc import Mapping

Vector = dict[str, float]
MOST_TIMES = 255
_SUBLINEAR = [0.0, *(1 + math.log(times) for times in range(1, MOST_TIMES + 1))]


class Weights:
    """How rare each term is among `size` documents, of which `frequency[term]` have it."""

    def __init__(self, size: int, frequency: Mapping[str, int]) -> None:
        self.size = size
        self.frequency = frequency
        # The constant keeps a term that all of three documents share from counting for nothing.
        self._unseen = math.log(size + 2) + 0.3
        self._rarity = {term: self._unseen - math.log(n + 1) for term, n in frequency.items()}

    def rarity(self, term: str) -> float:
        return self._rarity.get(term, self._unseen)

    def vector(self, counts: Mapping[str, int]) -> Vector:
        """Of length 1."""
        rarity, unseen = self._rarity.get, self._unseen
        raw = [
            _SUBLINEAR[times if times < MOST_TIMES else MOST_TIMES] * rarity(term, unseen)
            for term, times in counts.items()
        ]
        length = math.hypot(*raw) or 1.0
        return dict(zip(counts, [weight / length for weight in raw], strict=True))


def cosine(one: Vector, other: Vector) -> float:
    return math.fsum(one[term] * other[term] for term in one.keys() & other.keys())
