"""The likely duplicates of a base, and the clusters that they form."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Any, TypedDict, TypeVar

from curator.core.learnings.base import Base
from curator.core.learnings.duplicates.candidates import likely_pairs
from curator.core.learnings.duplicates.likeness import Weighed, likeness_of
from curator.core.learnings.learning import Learning
from curator.core.learnings.overlap import bands
from curator.core.learnings.overlap.bands import Thresholds
from curator.core.learnings.overlap.counts import PackedCounts
from curator.core.learnings.overlap.measuring import measure
from curator.core.learnings.overlap.term_index import Neighbour
from curator.core.problems import BadInput, Json
from curator.core.store.tree import Tree
from curator.core.store.workers import parallel_map
from curator.core.text.vectors import Vector, Weights, cosine

T = TypeVar("T")
LISTED_FROM = 0.3
ASKED_FROM = 0.5
SURE_FROM = 0.6
"""Below this likeness, labelled pairs are as often two lessons as one."""
_PARTNERS = 10
_WORTH_READING = 0.05
_SECONDS_A_PAIR = 0.002
MOST_READ = 1500
"""Of the pairs that share telling terms, so many are read and scored: the closest."""
_LEARNINGS_A_REVISION = 500
"""For so many learnings in a base, one may change before all pairs are sought anew."""


@dataclass(frozen=True)
class Pair:
    """`similarity` is their likeness; `points` are the shorter one's, as a draft for the longer.

    relation, by, reason: a model's answer, once one has judged the pair.
    """

    a: str
    b: str
    similarity: float
    points: int
    relation: str = ""
    by: str = ""
    reason: str = ""

    @property
    def is_likely(self) -> bool:
        """Whether it is worth a question."""
        return self.relation == "duplicate" if self.relation else self.similarity >= ASKED_FROM

    def to_json(self) -> Json:
        return {name: value for name, value in vars(self).items() if value != ""}


class _Search(TypedDict):
    """What the cache keeps.

    floor: how close a pair had to be for it to be read.
    checksums: of the learnings that the pairs are about.
    revisions: how many learnings have changed since all were compared.
    """

    pairs: list[Json]
    floor: float
    checksums: dict[str, str]
    revisions: int


def find_pairs(base: Base) -> list[Pair]:
    """Likeliest first. They are kept in the cache for as long as no learning changes."""
    thresholds = Thresholds.read(base.workspace.settings)
    search = base.index.revised(f"pairs-2 {thresholds}", partial(_search, base, thresholds))
    return [Pair(**row) for row in search["pairs"]]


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


def _search(base: Base, thresholds: Thresholds, last: _Search | None) -> _Search:
    """An edit changes how rare its words are, and so every score a little. In a large base that
    is too little to matter, and only the pairs of the changed learnings are scored again."""
    now = base.index.checksums()
    if last:
        changed = {path for path, _ in now.items() ^ last["checksums"].items()}
        revisions = last["revisions"] + len(changed)
        if revisions <= len(now) // _LEARNINGS_A_REVISION:
            kept = [Pair(**row) for row in last["pairs"] if not {row["a"], row["b"]} & changed]
            pairs = _ranked([*kept, *_pairs_of(changed, base, thresholds, last["floor"])])
            return _Search(pairs=pairs, floor=last["floor"], checksums=now, revisions=revisions)
    counts, weights = base.index.term_counts(), base.index.weights()
    likely = likely_pairs(counts, weights, _PARTNERS, base.progress)
    close = (pair for pair, score in likely.items() if score >= _WORTH_READING)
    closest = heapq.nlargest(MOST_READ, close, key=likely.__getitem__)
    floor = likely[closest[-1]] if len(closest) == MOST_READ else _WORTH_READING
    pairs = _ranked(_scored(closest, likely, counts, weights, base, thresholds))
    return _Search(pairs=pairs, floor=floor, checksums=now, revisions=0)


def _pairs_of(paths: set[str], base: Base, thresholds: Thresholds, floor: float) -> list[Pair]:
    counts = {near: own for path in paths for near, own in base.index.around(path).items()}
    weights = base.index.weights(set().union(*(own.terms.split() for own in counts.values())))
    likely = likely_pairs(counts, weights, _PARTNERS, base.progress)
    close = [pair for pair, score in likely.items() if score >= floor and paths.intersection(pair)]
    return _scored(close, likely, counts, weights, base, thresholds)


def _scored(
    to_read: list[tuple[str, str]],
    likely: Iterable[tuple[str, str]],
    counts: Mapping[str, PackedCounts],
    weights: Weights,
    base: Base,
    thresholds: Thresholds,
) -> list[Pair]:
    """Those of `to_read` that are alike enough to list. `likely` has the rivals of each."""
    partners: dict[str, list[str]] = defaultdict(list)
    for a, b in likely:
        partners[a].append(b)
        partners[b].append(a)

    def report(done: int) -> None:
        base.progress("Comparing", done, len(to_read))

    near = {path: partners[path] for pair in to_read for path in pair}
    needed = {path: counts[path] for paths in near.values() for path in paths}
    reader = _Reader(base.workspace.tree, base.folder, weights, thresholds, near, needed)
    scored = parallel_map(reader.pair, by_neighbourhood(to_read), _SECONDS_A_PAIR, report)
    pairs = list(filter(None, scored))
    report(len(to_read))
    return pairs


def _ranked(pairs: Iterable[Pair]) -> list[Json]:
    return [pair.to_json() for pair in sorted(pairs, key=lambda p: (-p.similarity, p.a, p.b))]


def by_neighbourhood(pairs: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """So that a document's pairs come close together, and it is read once for all of them."""
    waiting: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for pair in pairs:
        for path in pair:
            waiting[path].append(pair)
    ordered: dict[tuple[str, str], None] = {}
    pending = list(waiting)
    while pending:
        for pair in waiting.pop(pending.pop(), ()):
            ordered[pair] = None
            pending += pair
    return list(ordered)


def _remembered(
    size: int,
) -> Callable[[Callable[[Any, str], T]], cached_property[Callable[[str], T]]]:
    """For a method: its last answers are kept by the object, and go with it."""
    return lambda method: cached_property(lambda self: lru_cache(size)(partial(method, self)))


@dataclass
class _Reader:
    """Scores pairs, in whichever process."""

    tree: Tree
    folder: str
    weights: Weights
    thresholds: Thresholds
    partners: dict[str, list[str]]
    counts: dict[str, PackedCounts]

    def pair(self, paths: tuple[str, str]) -> Pair | None:
        try:
            one, other = sorted(map(self._read, paths), key=lambda read: len(read.vector))
        except BadInput:  # it went while we were at work, and so does this edition of the cache
            return None
        if (score := likeness_of(one, other)) < LISTED_FROM:
            return None
        shorter, longer = one.learning, other.learning
        near = self._neighbours(shorter.path)
        similarity = next(n.similarity for n in near if n.path == longer.path)
        measures = measure(shorter, longer, similarity, [n for n in near if n.path != longer.path])
        return Pair(*paths, round(score, 4), bands.score(measures, self.thresholds, {}).points)

    @_remembered(400)
    def _read(self, path: str) -> Weighed:
        learning = Learning(self.tree.document(path), self.folder)
        return Weighed(learning, self._vector(path), self.weights)

    @_remembered(600)
    def _vector(self, path: str) -> Vector:
        return self.weights.vector(self.counts[path].unpacked())

    @_remembered(50)
    def _neighbours(self, of: str) -> list[Neighbour]:
        own, vectors = self._vector(of), {path: self._vector(path) for path in self.partners[of]}
        near = (Neighbour(path, cosine(own, vector), vector) for path, vector in vectors.items())
        return sorted(near, key=lambda neighbour: (-neighbour.similarity, neighbour.path))
