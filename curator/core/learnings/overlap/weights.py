"""TF-IDF, with the weights of the repository's own documents."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import repeat
from operator import mul

from curator.core.text.vectors import Vector

MOST_TIMES = 255
_SUBLINEAR = [0.0, *(1 + math.log(times) for times in range(1, MOST_TIMES + 1))]


class Weights:
    """How rare each term is among `size` documents, of which `frequency[term]` have it."""

    def __init__(self, size: int, frequency: Mapping[str, int]) -> None:
        self.size = size
        self.frequency = frequency
        # The constant keeps a term that all of three documents share from counting for nothing.
        self._unseen = math.log(size + 2) + 0.3
        rarities = {n: self._unseen - math.log(n + 1) for n in set(frequency.values())}
        self._rarity = {term: rarities[n] for term, n in frequency.items()}

    def rarity(self, term: str) -> float:
        return self._rarity.get(term, self._unseen)

    def rarities(self, terms: Iterable[str]) -> Iterator[float]:
        return map(self._rarity.get, terms, repeat(self._unseen))

    def vector(self, counts: Mapping[str, int]) -> Vector:
        """Of length 1."""
        raw = self.unscaled(counts, capped(counts.values()))
        length = math.hypot(*raw) or 1.0
        return dict(zip(counts, [weight / length for weight in raw], strict=True))

    def unscaled(self, terms: Iterable[str], times: bytes) -> list[float]:
        return list(map(mul, map(_SUBLINEAR.__getitem__, times), self.rarities(terms)))


def capped(times: Collection[int]) -> bytes:
    try:
        return bytes(times)
    except ValueError:
        return bytes(min(n, MOST_TIMES) for n in times)
