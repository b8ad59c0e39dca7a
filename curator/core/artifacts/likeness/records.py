"""Whether two decision records answer one question."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from curator.core.artifacts.likeness.vectors import Rarity, share
from curator.core.artifacts.likeness.vocabulary import FIELD
from curator.core.artifacts.model import Entry
from curator.core.text.terms import count_terms
from curator.core.text.vectors import Vector, cosine

_TITLE_WORDS = frozenset(count_terms("use using strategy approach adopt choose introduce new"))
_READ = 1500
"""Characters of each field. A record names its subject early."""
_TELLING = 40


class Subject(NamedTuple):
    """The weighted terms of a record's title, and of that with its opening."""

    title: dict[str, float]
    body: dict[str, float]


def read_subject(record: Entry) -> Subject:
    body = f"{record.question}\n{record.context[:_READ]}\n{record.decision[:_READ]}"
    return Subject(_damped(_terms(record.question)), _damped(_terms(body)))


class RecordJudge:
    def __init__(self, records: Iterable[Entry | Subject]) -> None:
        subjects = [read_subject(r) if isinstance(r, Entry) else r for r in records]
        rarity = Rarity([subject.body for subject in subjects])
        self._titles = [rarity.vector(subject.title) for subject in subjects]
        self._bodies = [rarity.vector(subject.body) for subject in subjects]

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
