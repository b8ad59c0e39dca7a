"""The pairs that are still open, as links between what the fleet says in their place now."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations, product

from curator.core.artifacts.fleet.standards import Standards
from curator.core.artifacts.likeness.choosing import has_code_of_its_own
from curator.core.artifacts.likeness.pairs import ASKED_FROM, Pair, Relation
from curator.core.artifacts.likeness.subjects import share_a_subject
from curator.core.artifacts.model import Entry
from curator.core.judge import comparison

SURE_FROM = {Relation.SAME: 0.9, Relation.OPPOSED: 0.72, Relation.SAME_QUESTION: 0.7}
_CLOSE = 0.7
_AGREEING_RECORDS = 0.85


class Links:
    """`pairs` come likeliest first, and so do the links."""

    def __init__(
        self, pairs: Iterable[Pair], answers: Mapping[str, Entry], standards: Standards
    ) -> None:
        self._answers = answers
        self._standards = standards
        self._rulings = standards.rulings
        self._links: dict[frozenset[str], Pair] = {}
        indirect: Counter[frozenset[str]] = Counter()
        for pair in pairs:
            if link := self._link(pair):
                two = frozenset((link.a, link.b))
                if agrees(link) and two != {pair.a, pair.b}:
                    # One wording of a confirmed entry may say more than the entry does.
                    indirect[two] += 1
                    if 2 * indirect[two] <= self._wordings(link.a) * self._wordings(link.b):
                        continue
                self._links.setdefault(two, link)

    def __iter__(self) -> Iterator[Pair]:
        return iter(self._links.values())

    def _link(self, pair: Pair) -> Pair | None:
        """Between what the fleet says in their place now; None if there is nothing left to ask."""
        rulings, answers = self._rulings, self._answers
        a, b = map(rulings.wording_of, (pair.a, pair.b))
        lost = [key for key in (a, b) if rulings.prevailing(key) != key]
        if len(lost) == 1 and pair.relation is Relation.SAME and not rulings.are_judged(a, b):
            why = "One says the same as a rule that lost to the other."
            pair = pair._replace(relation=Relation.OPPOSED, why=why, agree=False)
            a, b = map(rulings.prevailing, (a, b))
        elif lost:
            return None
        if a == b or a not in answers or b not in answers or rulings.are_judged(a, b):
            return None
        if not answers[a].text and not pair.by and pair.score >= _AGREEING_RECORDS:
            decisions = comparison.compare(answers[a].decision, answers[b].decision)
            if decisions.guess is comparison.Relation.SAME:
                why = "They seem to answer one question, in much the same words."
                pair = pair._replace(agree=True, why=why)
        return pair if (pair.a, pair.b) == (a, b) else pair._replace(a=min(a, b), b=max(a, b))

    def _wordings(self, key: str) -> int:
        """How many the members have for this entry."""
        stated = (self._answers.get(one) for one in (key, *self._rulings.variants_of(key)))
        return sum(bool(entry and entry.sources) for entry in stated)

    def between(self, one: Iterable[str], other: Iterable[str]) -> list[Pair]:
        found = (self._links.get(frozenset(two)) for two in product(one, other))
        return [link for link in found if link]

    def within(self, cluster: Iterable[str]) -> list[Pair]:
        found = (self._links.get(frozenset(two)) for two in combinations(sorted(cluster), 2))
        return [link for link in found if link]

    def is_borne_out(self, link: Pair) -> bool:
        """A guess from a few shared words is asked about only if the rules have one subject."""
        if is_sure(link):
            return True
        a, b = self.entry(link.a), self.entry(link.b)
        if a.text and link.relation is Relation.SAME and self._are_each_for_its_language(a, b):
            return False
        return share_a_subject(a, b)

    def _are_each_for_its_language(self, a: Entry, b: Entry) -> bool:
        """Then neither wording could be the standard for both."""
        ours, theirs = map(self._standards.main_languages, (a, b))
        return bool(ours and theirs and ours.isdisjoint(theirs)) and all(
            has_code_of_its_own(one, [other]) or self._standards.scope(one).languages
            for one, other in ((a, b), (b, a))
        )

    def may_join(self, link: Pair) -> bool:
        """Whether it is reason enough to put its two entries in one cluster."""
        return agrees(link) and is_asked(link) and (link.score >= _CLOSE or self.is_borne_out(link))

    def raises_a_question(self, link: Pair) -> bool:
        """A looser match may add a wording to a question, but alone it is left to a model."""
        return link.score >= _CLOSE and self.is_borne_out(link)

    def entry(self, key: str) -> Entry:
        return self._standards.in_context(self._answers[key])


def agrees(link: Pair) -> bool:
    return link.relation is Relation.SAME or link.agree


def is_sure(link: Pair) -> bool:
    return bool(link.by) or link.score >= SURE_FROM[Relation.SAME]


def is_asked(link: Pair) -> bool:
    return link.score >= ASKED_FROM[link.relation]
