"""What a header must have: the fields and values of its dialect, as far as the base follows it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from curator.core.learnings.dialects import CLOSED_LISTS, enum_spelling
from curator.core.learnings.facts import Facts
from curator.core.learnings.faults import unknown_value
from curator.core.problems import Finding

_HABIT = 3
"""A value that so many learnings have is the team's word, and no slip."""
_NEARLY = 85


@dataclass(frozen=True)
class Vocabulary:
    """
    own: the values that the base has added to a closed list, each with its field.
    free: the fields in which the base follows no list.
    unused: the required fields that the base does without.
    spellings: the values of closed lists, as the base writes them.
    """

    own: frozenset[tuple[str, str]] = frozenset()
    free: frozenset[str] = frozenset()
    unused: frozenset[str] = frozenset()
    spellings: frozenset[str] = frozenset()

    @classmethod
    def of(cls, everything: Iterable[Facts]) -> "Vocabulary":
        ruled = [facts for facts in everything if facts.required]
        uses = Counter(pair for facts in ruled for pair in facts.odd_values.items())
        own = frozenset(pair for pair, times in uses.items() if times >= _HABIT)
        strays = Counter(key for key, value in uses if (key, value) not in own)
        missing = Counter(key for facts in ruled for key in facts.missing)
        required = Counter(key for facts in ruled for key in facts.required)
        return cls(
            own,
            frozenset(key for key, n in strays.items() if n > max(_HABIT, len(ruled) / 3)),
            frozenset(key for key, n in missing.items() if n > max(_HABIT, required[key] / 2)),
            frozenset(value for facts in ruled for value in facts.closed_values.values()),
        )

    def knows(self, key: str, value: str) -> bool:
        return key in self.free or (key, value) in self.own

    def faults(self, facts: Facts) -> list[Finding]:
        """Those of one learning, less what is the base's habit."""
        usual = tuple(
            unknown_value(*pair) for pair in facts.odd_values.items() if self.knows(*pair)
        )
        excused = "missing-fields" if self.unused.issuperset(facts.missing) else ""
        return [f for f in facts.faults if f.code != excused and not f.message.startswith(usual)]

    def respelled(self, key: str, value: str) -> str:
        """The one known value that this stray one is a misspelling of, or "".

        A word more or less is another value: an anti-pattern is no pattern.
        """
        from rapidfuzz import fuzz
        from rapidfuzz.distance import OSA

        if self.knows(key, value):
            return ""
        spelled = enum_spelling(value)
        listed = [name for lists in CLOSED_LISTS.values() for name in lists.get(key, ())]
        known = {*listed, *(name for field, name in self.own if field == key)}
        close = [
            name
            for name in known
            if enum_spelling(name).count("_") == spelled.count("_")
            if fuzz.ratio(spelled, enum_spelling(name)) >= _NEARLY
            or OSA.distance(spelled, name) == 1
        ]
        if len(close) != 1:
            return ""
        keeps_hyphens = "-" in value and close[0] in listed and close[0] not in self.spellings
        return close[0].replace("_", "-") if keeps_hyphens else close[0]
