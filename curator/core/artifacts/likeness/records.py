"""Whether two decision records answer one question."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from curator.core.artifacts.likeness.vectors import Rarity, Vector, cosine, share
from curator.core.artifacts.likeness.vocabulary import FIELD
from curator.core.artifacts.model import Entry
from curator.core.text.terms import count_terms

_TITLE_WORDS = frozenset(count_terms("use using strategy approach adopt choose introduce new"))
_READ = 1500
"""Characters of each field. A record names its subject early."""
_TELLING = 40


class RecordJudge:
    def __init__(self, records: Sequence[Entry]) -> None:
        titles = [_terms(record.question) for record in records]
        bodies = [
            _terms(f"{r.question}\n{r.context[:_READ]}\n{r.decision[:_READ]}") for r in records
        ]
        rarity = Rarity(bodies)
        self._titles = [rarity.vector(_damped(title)) for title in titles]
        self._bodies = [rarity.vector(_damped(body)) for body in bodies]

    def search_vectors(self) -> list[Vector]:
        return [
            dict(Counter(body).most_common(_TELLING)) | {t: w / 2 for t, w in title.items()}
            for title, body in zip(self._titles, self._bodies, strict=True)
        ]

    def score(self, a: int, b: int) -> float:
        """From 0 to 1. Two answers to one question each speak of what the other's title names.

        Records that merely share a subject have like bodies, but one title names something more.
        """
        named = min(share(self._titles[x], self._bodies[y]) for x, y in ((a, b), (b, a)))
        return (cosine(self._bodies[a], self._bodies[b]) + named) / 2


def _terms(text: str) -> Counter[str]:
    bare = re.sub(r"\]\([^()]*\)|https?://\S+", " ", text)
    counts = count_terms(bare)
    counts.update(f"field {found.lastgroup}" for found in FIELD.finditer(bare.lower()))
    return Counter({term: times for term, times in counts.items() if term not in _TITLE_WORDS})


def _damped(counts: Counter[str]) -> dict[str, float]:
    return {
        term: (1 + math.log(times)) * (1.5 if term.startswith("field ") else 1)
        for term, times in counts.items()
    }
