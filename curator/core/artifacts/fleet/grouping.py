"""From related pairs to the few questions that are worth a person's time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from statistics import fmean

from rapidfuzz import fuzz

from curator.core.artifacts.fleet.links import SURE_FROM, Links, agrees, is_asked, is_sure
from curator.core.artifacts.fleet.rulings import KIND
from curator.core.artifacts.fleet.standards import Standards
from curator.core.artifacts.fleet.wording import short_names
from curator.core.artifacts.likeness.choosing import best_first
from curator.core.artifacts.likeness.pairs import ASKED_FROM, Pair, Relation
from curator.core.artifacts.likeness.subjects import open_alike
from curator.core.artifacts.model import Entry
from curator.core.markdown.inline import ends_in_colon
from curator.core.review.proposal import digest_of
from curator.core.text.sentences import sentence_spans

LARGEST = 9
"""Of a larger cluster, the rest are asked about once these are confirmed."""
_COHESION = 0.55
_NEARLY_EQUAL = 80
"""Percent of their letters. Between freer rewordings, a stray "not" or number means nothing."""
_Cluster = frozenset[str]
Side = tuple[Entry, ...]
"""Wordings of one answer, the suggested one first."""


@dataclass(frozen=True)
class Group:
    """`sides` are in the order shown, the suggested one first. The inbox lists the queued.

    Where all seem to agree, each wording is a side of its own.
    by, agree: see `Pair`.
    has_a_leader: more repositories have come to the first side by themselves than to the next.
    exception: why another side should stand all the same.
    """

    relation: Relation
    sides: tuple[Side, ...]
    score: float
    why: str = ""
    is_queued: bool = False
    has_a_leader: bool = False
    exception: str = ""
    by: str = ""
    agree: bool = False

    @property
    def members(self) -> tuple[Entry, ...]:
        return tuple(member for side in self.sides for member in side)

    @property
    def keys(self) -> list[str]:
        return sorted(member.key for member in self.members)

    @property
    def key(self) -> str:
        return f"{KIND}:{digest_of(self.keys)}"

    @property
    def repositories(self) -> list[str]:
        return repositories_of(self.members)

    @property
    def is_recurrence(self) -> bool:
        return self.relation is Relation.SAME or self.agree

    @property
    def is_conflict(self) -> bool:
        """Rules that only look alike are none."""
        is_record = not self.sides[0][0].text
        return self.relation is Relation.OPPOSED or (is_record and not self.agree)

    @property
    def worth(self) -> float:
        """From 0 to 1: how sure it is, and how many repositories it concerns."""
        least = ASKED_FROM[self.relation]
        sure = min(max(self.score - least, 0) / (SURE_FROM[self.relation] - least), 1)
        is_told = self.is_recurrence or self.is_conflict
        return 0.7 * sure * is_told + 0.3 * (1 - 2 / max(len(self.repositories), 2))

    def side_of(self, key: str) -> Side:
        return next((side for side in self.sides if any(e.key == key for e in side)), ())


def repositories_of(entries: Iterable[Entry]) -> list[str]:
    return sorted({label for entry in entries for label in entry.repositories})


def find_groups(
    pairs: Iterable[Pair], answers: Mapping[str, Entry], standards: Standards
) -> list[Group]:
    """The worthiest first. `pairs` come likeliest first; what has been judged is left out."""
    return sorted(_Grouping(pairs, answers, standards), key=lambda group: (-group.worth, group.key))


class _Grouping:
    def __init__(
        self, pairs: Iterable[Pair], answers: Mapping[str, Entry], standards: Standards
    ) -> None:
        self._answers = answers
        self._standards = standards
        self._rulings = standards.rulings
        self._links = Links(pairs, answers, standards)
        self._clusters: dict[str, _Cluster] = {}
        for link in filter(self._links.may_join, self._links):
            self._join(self._cluster(link.a), self._cluster(link.b))

    def __iter__(self) -> Iterator[Group]:
        """A conflict takes in the clusters of its sides, so that a subject is one question."""
        conflicts = list(self._collisions())
        taken = {key for group in conflicts if group.is_conflict for key in group.keys}
        yield from conflicts
        for cluster in {cluster - taken for cluster in self._clusters.values()}:
            if any(map(self._links.raises_a_question, self._links.within(cluster))):
                yield self._recurrence(cluster)

    def _cluster(self, key: str) -> _Cluster:
        return self._clusters.get(key) or frozenset([key])

    def _are_judged(self, one: _Cluster, other: _Cluster) -> bool:
        return any(self._rulings.are_judged(*two) for two in product(one, other))

    def _were_compared(self, a: str, b: str) -> bool:
        """Two wordings of one repository are not, so the lack of a link says nothing about them."""
        return len({*self._answers[a].repositories, *self._answers[b].repositories}) > 1

    def _join(self, one: _Cluster, other: _Cluster) -> None:
        """Only if their members are alike on average, so that chains do not form."""
        if one == other or len(one | other) > LARGEST:
            return
        known = self._links.between(one, other)
        across = sum(
            bool(self._links.between(two[:1], two[1:])) or self._were_compared(*two)
            for two in product(one, other)
        )
        if (
            all(map(agrees, known))
            and not self._are_judged(one, other)
            and fmean(link.score for link in known) >= _COHESION
            and 3 * len(known) > 2 * across
            and (all(map(is_sure, known)) or self._files(one).isdisjoint(self._files(other)))
        ):
            self._clusters.update(dict.fromkeys(one | other, one | other))

    def _files(self, cluster: _Cluster) -> set[tuple[str, str]]:
        """A file seldom states one rule twice, so a guess does not join two of its rules."""
        contexts = (context for key in cluster for context in self._links.entry(key).contexts)
        return {(context.source, context.origin.path) for context in contexts}

    def _side(self, cluster: _Cluster) -> Side:
        return best_first([self._answers[key] for key in cluster], self._links.within(cluster))

    def _recurrence(self, cluster: _Cluster) -> Group:
        inner, sides = self._links.within(cluster), tuple((entry,) for entry in self._side(cluster))
        best, score = max(inner, key=lambda link: link.score), fmean(link.score for link in inner)
        return Group(best.relation, sides, score, best.why, by=best.by, agree=best.agree)

    def _collides(self, link: Pair) -> bool:
        if agrees(link):
            return False
        a, b = self._answers[link.a], self._answers[link.b]
        if not (is_asked(link) or (link.relation is Relation.OPPOSED and open_alike(a, b))):
            return False
        if ends_in_colon(a.text) or ends_in_colon(b.text):
            return False  # what it leads into was not compared
        if not a.text:  # two records of one repository are that repository's business
            return len(repositories_of((a, b))) > 1
        if self._is_look_alike(link) and fuzz.ratio(a.text.lower(), b.text.lower()) < _NEARLY_EQUAL:
            return False
        return not self._standards.are_apart(a, b) and self._links.is_borne_out(link)

    def _collisions(self) -> Iterator[Group]:
        """An entry, or its cluster, is in one collision at a time: that may settle the rest."""
        colliding = sorted(filter(self._collides, self._links), key=self._is_look_alike)
        rivals: dict[str, list[str]] = {}
        for link in colliding:
            if not self._is_look_alike(link):
                rivals.setdefault(link.a, []).append(link.b)
                rivals.setdefault(link.b, []).append(link.a)
        busy: set[str] = set()
        for link in colliding:
            if link.a in busy or link.b in busy:
                continue
            sides = [self._cluster(link.a), self._cluster(link.b)]
            if self._is_look_alike(link) or self._are_judged(*sides):
                busy.update(*sides)
                sides = [frozenset([link.a]), frozenset([link.b])]
            else:
                sides = self._all_sides(sides, rivals, busy)
                if self._share_a_repository(*sides[:2]):
                    sides = _opposing(sides, rivals)
            yield self._collision(link, sides)

    def _is_look_alike(self, link: Pair) -> bool:
        return link.relation is Relation.SAME_QUESTION and bool(self._answers[link.a].text)

    def _all_sides(
        self, sides: list[_Cluster], rivals: Mapping[str, Sequence[str]], busy: set[str]
    ) -> list[_Cluster]:
        """What opposes every side is a new side. What opposes all but one may belong to that."""
        busy.update(*sides)
        waiting = sorted(key for side in sides for key in side)
        for key in waiting:  # it grows on the way
            for rival in (rival for rival in rivals.get(key, ()) if rival not in busy):
                new = self._cluster(rival)
                against = {other for one in new for other in rivals.get(one, ())}
                free = [number for number, side in enumerate(sides) if against.isdisjoint(side)]
                if any(self._are_judged(new, side) for side in sides):
                    continue
                if not free and len(sides) < LARGEST:
                    sides.append(new)
                elif len(free) == 1 and self._may_agree(new, sides[free[0]]):
                    sides[free[0]] |= new
                else:
                    continue
                busy.update(new)
                waiting += sorted(new)
        return sides

    def _may_agree(self, one: _Cluster, other: _Cluster) -> bool:
        """They are alike, or one repository states both and so can hardly mean two things."""
        return any(map(agrees, self._links.between(one, other))) or self._share_a_repository(
            one, other
        )

    def _share_a_repository(self, one: _Cluster, other: _Cluster) -> bool:
        ours, theirs = (repositories_of(self._answers[key] for key in c) for c in (one, other))
        return not set(ours).isdisjoint(theirs)

    def _collision(self, link: Pair, clusters: Sequence[_Cluster]) -> Group:
        def votes(side: Side) -> int:
            return len({n for entry in side for n in self._standards.members.copies.authors(entry)})

        sides = sorted(map(self._side, clusters), key=lambda side: (-votes(side), side[0].key))
        group = Group(link.relation, tuple(sides), link.score, link.why, by=link.by)
        has_a_leader = votes(sides[0]) > votes(sides[1])
        is_widespread = 2 * votes(sides[0]) > len(self._standards.members.profiles)
        exception = "" if is_widespread else next(self._exceptions(sides), "")
        return replace(group, has_a_leader=has_a_leader, exception=exception)

    def _exceptions(self, sides: Sequence[Side]) -> Iterator[str]:
        """Signs that a minority has chosen its side on purpose, or for its own kind of code."""
        languages_of = self._standards.languages_of
        leading = {name for label in repositories_of(sides[0]) for name in languages_of(label)}
        for side in sides[1:]:
            for label, name in short_names(repositories_of(side)).items():
                if (times := sum(label in entry.repositories for entry in side)) > 1:
                    yield f"{name} seems to mean its choice, as it has {times} rules on it"
                elif len(list(sentence_spans(side[0].text))) > 2:
                    yield f"{name} explains its choice at length"
                elif leading and (own := languages_of(label)) and leading.isdisjoint(own):
                    yield f"{name} is written in {own[0]}, unlike those on side 1"


def _opposing(sides: Sequence[_Cluster], rivals: Mapping[str, Sequence[str]]) -> list[_Cluster]:
    """Only the wordings that oppose another side themselves.

    A rule that says two things may agree with its cluster on one and be opposed on the other,
    which would put one repository on both sides.
    """
    everyone = frozenset[str]().union(*sides)
    return [
        frozenset(key for key in side if (everyone - side).intersection(rivals.get(key, ())))
        for side in sides
    ]
