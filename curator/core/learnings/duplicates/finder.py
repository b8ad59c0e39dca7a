"""The likely duplicates of a base, and the clusters that they form."""

import heapq
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass

from curator.core.learnings.base import Base
from curator.core.learnings.duplicates.likeness import likeness
from curator.core.learnings.duplicates.neighbours import likely_pairs
from curator.core.learnings.overlap import bands
from curator.core.learnings.overlap.bands import Thresholds
from curator.core.learnings.overlap.measuring import measure
from curator.core.learnings.overlap.term_index import Neighbour
from curator.core.learnings.overlap.weights import Weights, cosine
from curator.core.problems import BadInput, Json

LISTED_FROM = 0.3
ASKED_FROM = 0.5
_PARTNERS = 10
_WORTH_READING = 0.05
MOST_READ = 1500
"""Of the pairs that share telling terms, so many are read and scored: the closest."""


@dataclass(frozen=True)
class Pair:
    """`similarity` is their likeness; `points` are the shorter one's, as a draft for the longer."""

    a: str
    b: str
    similarity: float
    points: int

    def to_json(self) -> Json:
        return asdict(self)


def find_pairs(base: Base) -> list[Pair]:
    """Likeliest first. They are kept in the cache for as long as no learning changes."""
    thresholds = Thresholds.read(base.workspace.settings)
    rows = base.index.remembered(f"pairs {thresholds}", lambda: _compute(base, thresholds))
    return [Pair(**row) for row in rows]


def clusters(pairs: Iterable[Pair]) -> dict[str, frozenset[str]]:
    """For each document, all that are joined to it by a chain of pairs."""
    groups: dict[str, set[str]] = {}
    for pair in pairs:
        sides = (groups.setdefault(path, {path}) for path in (pair.a, pair.b))
        smaller, larger = sorted(sides, key=len)
        larger |= smaller
        groups.update(dict.fromkeys(smaller, larger))
    frozen = {id(group): frozenset(group) for group in groups.values()}
    return {path: frozen[id(group)] for path, group in groups.items()}


def _compute(base: Base, thresholds: Thresholds) -> list[Json]:
    counts, weights = base.index.term_counts(), base.index.weights()
    likely = likely_pairs(counts, weights, _PARTNERS)
    partners: dict[str, list[str]] = defaultdict(list)
    for a, b in likely:
        partners[a].append(b)
        partners[b].append(a)
    closest = (pair for pair, score in likely.items() if score >= _WORTH_READING)
    to_read = sorted(heapq.nlargest(MOST_READ, closest, key=likely.__getitem__))
    pairs = []
    for done, (a, b) in enumerate(to_read):
        base.progress("Comparing", done, len(to_read))
        try:
            shorter, longer = sorted(map(base.read, (a, b)), key=lambda one: len(one.term_counts))
        except BadInput:  # it went while we were at work, and so does this edition of the cache
            continue
        if (score := likeness(shorter, longer, weights)) >= LISTED_FROM:
            near = _neighbours(shorter.path, partners[shorter.path], counts, weights)
            similarity = next(n.similarity for n in near if n.path == longer.path)
            measures = measure(
                shorter, longer, similarity, [n for n in near if n.path != longer.path]
            )
            pairs.append(Pair(a, b, round(score, 4), bands.score(measures, thresholds, {}).points))
    base.progress("Comparing", len(to_read), len(to_read))
    return [p.to_json() for p in sorted(pairs, key=lambda p: (-p.similarity, p.a, p.b))]


def _neighbours(
    path: str, partners: list[str], counts: dict[str, dict[str, int]], weights: Weights
) -> list[Neighbour]:
    own = weights.vector(counts[path])
    near = (Neighbour(p, cosine(own, weights.vector(counts[p])), counts[p]) for p in partners)
    return sorted(near, key=lambda neighbour: (-neighbour.similarity, neighbour.path))
