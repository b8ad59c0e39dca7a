"""Whether two rules say the same, oppose each other, or merely look alike."""

from collections.abc import Container, Iterable
from math import fsum
from typing import NamedTuple

from curator.core.artifacts.likeness.stance import CASINGS, PRACTICES, VAGUE, Stance, read_stance
from curator.core.artifacts.likeness.vectors import Rarity
from curator.core.text.vectors import Vector, cosine

_BY_NEGATION = 0.85
"""Which words a "not" covers is guessed, so this is weaker evidence than rival ways."""
_UNSURE, _THIN = 0.44, 0.9
"""Thin evidence is scaled down, and kept below what the inbox asks about."""
_ONE_WAY = 0.2
_RIVAL_WAYS = 0.55
"""Taking different ways on a well-known matter is evidence even with few words in common."""


class Scores(NamedTuple):
    """From 0 to 1. At most one of the two is above 0."""

    same: float = 0.0
    opposed: float = 0.0
    why: str = ""


class RuleJudge:
    def __init__(self, rules: Iterable[str | Stance]) -> None:
        self.stances = [read_stance(rule) if isinstance(rule, str) else rule for rule in rules]
        rarity = Rarity([stance.terms for stance in self.stances])
        self.vectors = [rarity.vector(stance.terms) for stance in self.stances]

    def search_vectors(self) -> list[Vector]:
        """Rules on one well-known matter must meet, whatever their words."""
        return [
            vector | {f"way {name}": 0.7 for name in stance.ways}
            for vector, stance in zip(self.vectors, self.stances, strict=True)
        ]

    def scores(self, first: int, second: int) -> Scores:
        a, b = self.stances[first], self.stances[second]
        u, v = self.vectors[first], self.vectors[second]
        close = cosine(u, v)
        matters = sorted(a.ways.keys() & b.ways.keys())
        if rival := next((name for name in matters if a.ways[name] != b.ways[name]), None):
            return Scores(
                opposed=_RIVAL_WAYS + (1 - _RIVAL_WAYS) * close, why=f"They differ on {rival}."
            )
        shared = u.keys() & v.keys()
        if not shared:
            return Scores()
        # One shared word is a shared subject, not yet a shared rule.
        depth = 0.7 if len(shared) == 1 and len(u) + len(v) > 3 else 1
        flipped = (a.wanted & b.banned) | (a.banned & b.wanted)
        agreed = (a.wanted & b.wanted) | (a.banned & b.banned)
        against, along = (fsum(u[t] * v[t] for t in terms) for terms in (flipped, agreed))
        if against > along or (a.wanted & b.banned and a.banned & b.wanted):
            share = max(_held(a.banned, u, b.wanted), _held(b.banned, v, a.wanted))
            return Scores(
                opposed=_BY_NEGATION * close * share * depth,
                why="One asks for what the other forbids.",
            )
        if a.numbers and b.numbers and not a.numbers & b.numbers:
            return Scores(opposed=close**2, why="They set different numbers.")
        return Scores(same=_agreement(a, b, u, v, close * depth - against))


def _agreement(a: Stance, b: Stance, u: Vector, v: Vector, close: float) -> float:
    """Closeness, tempered by how much of each first clause the other rule repeats."""
    score = (close + (_held(a.head, u, v) + _held(b.head, v, u)) / 2) / 2
    central = {t for t in (u.keys() & v.keys()) - VAGUE if min(a.terms[t], b.terms[t]) > 0.5}
    if a.ways.keys() & b.ways.keys():
        return score + _ONE_WAY * (1 - score)
    # To be sure, two telling words must be central to both, unless they open alike.
    telling = len(central) + len(central & PRACTICES)
    is_sure = telling > 1 or (a.head == b.head and bool(central))
    only_one_names = CASINGS.isdisjoint(u) != CASINGS.isdisjoint(v)
    if only_one_names or not is_sure:
        score = min(score * _THIN, _UNSURE + score / 10)
    return max(score, 0)


def _held(terms: frozenset[str], weights: Vector, other: Container[str]) -> float:
    """The share of these terms, by weight, that the other rule has."""
    whole = fsum(weights[term] ** 2 for term in terms)
    return fsum(weights[term] ** 2 for term in terms if term in other) / whole if whole else 0
