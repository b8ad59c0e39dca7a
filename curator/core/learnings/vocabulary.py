"""The values that a header's closed fields may have: the dialect's, and the base's own."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from curator.core.learnings.dialects import CLOSED_LISTS, enum_spelling
from curator.core.learnings.facts import Facts

_HABIT = 3
"""A value that so many learnings have is the team's word, and no slip."""
_NEARLY = 85


@dataclass(frozen=True)
class Vocabulary:
    own: frozenset[tuple[str, str]] = frozenset()

    @classmethod
    def of(cls, everything: Iterable[Facts]) -> "Vocabulary":
        uses = Counter(pair for facts in everything for pair in facts.odd_values.items())
        return cls(frozenset(pair for pair, times in uses.items() if times >= _HABIT))

    def knows(self, key: str, value: str) -> bool:
        return (key, value) in self.own

    def respelled(self, key: str, value: str) -> str:
        """The one known value that this stray one is a misspelling of, or ""."""
        from rapidfuzz import fuzz

        if self.knows(key, value):
            return ""
        listed = [name for lists in CLOSED_LISTS.values() for name in lists.get(key, ())]
        known = {*listed, *(name for field, name in self.own if field == key)}
        close = [name for name in known if fuzz.ratio(enum_spelling(value), name) >= _NEARLY]
        return close[0] if len(close) == 1 else ""
