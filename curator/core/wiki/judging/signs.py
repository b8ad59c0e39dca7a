"""The signs that a claim changes a belief, though it says so in other words.

No sign is enough alone. `guessing.py` weighs them.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from curator.core.wiki.judging.comparing import WIDENING
from curator.core.wiki.judging.concepts import heading_concept, is_weak
from curator.core.wiki.judging.statement import CHANGE, Statement, readings, statement, topic_terms
from curator.core.wiki.judging.values import Value, values_in
from curator.core.wiki.notes.claims import Claim
from curator.core.wiki.pages.page import Belief, Page

Signs = dict[str, float]
Held = tuple[Page, Belief]

_ROOT = 5
_AHEAD = re.compile(r"(?i)\b(?:will|can|must|going to|ha(?:ve|s) to|need to)\b|['’]ll\b")
_REPORTED = re.compile(
    r"(?i)\b(?:interviewees?|she|he|her|his|was|were|had|did|said|most|median)\b|% of|^\W*\d"
)
_EXCLUDES = re.compile(r"(?i)\b(?:only|not|no|never|cannot|out of scope)\b|n['’]t\b")
_UNNUMBERED = {
    "price": re.compile(r"(?i)\b(?:free|no (?:charge|cost|fee))\b"),
    "share": re.compile(r"(?i)\b(?:half|a (?:third|quarter|fifth)|one in \w+)\b"),
}
_FAMILIES = {"weekday": "duration", "year": "date"}


class Lineup:
    """A claim, and the beliefs that it might change. A term that few of them have tells most."""

    def __init__(self, claim: Claim, title: str, held: Sequence[Held]) -> None:
        self._claim = claim
        self._title = title
        self.held = held
        self._new = statement(claim.text)
        self._said = _roots(self._new.terms)
        self._subject = _roots(self._new.subject)
        topic = heading_concept(claim.heading)
        self._heading = _roots(topic_terms(topic.title if topic else ""))
        self._clauses = [_roots(clause.terms) for clause in readings(claim.text)]
        self._nearby = values_in(claim.passage)
        self._spread = Counter(root for _, b in held for root in _roots(statement(b.text).terms))

    def signs(self) -> list[Signs]:
        """For each belief, in order; each sign is from 0 to 1."""
        return [
            self._of_claim
            | self._of_words(page, statement(belief.text))
            | self._of_values(statement(belief.text))
            | self._of_stance(statement(belief.text))
            for page, belief in self.held
        ]

    @cached_property
    def _of_claim(self) -> Signs:
        claim = self._claim
        return {
            "is near": 1,
            "announces a change": self._new.announces_change,
            "stands among changes": bool(CHANGE.search(self._setting)),
            "looks ahead": self._new.is_decision or bool(_AHEAD.search(claim.text)),
            "has a value": bool(self._new.current),
        }

    @cached_property
    def _setting(self) -> str:
        claim = self._claim
        return f"{self._title}. {claim.heading}. {claim.passage.replace(claim.said, '')}"

    @cached_property
    def _context(self) -> frozenset[str]:
        return _roots(topic_terms(self._setting)) - self._said

    def _weight(self, roots: Iterable[str]) -> float:
        return sum((0.5 if is_weak(r) else 1) / math.sqrt(self._spread[r] or 1) for r in roots)

    def _of_words(self, page: Page, old: Statement) -> Signs:
        held, title = _roots(old.terms), _roots(topic_terms(page.title))
        shared = self._weight(self._said & held)
        return {
            "shared terms": math.tanh(shared / 2),
            "share of the belief": shared / (self._weight(held) or 1),
            "share of a clause": max(
                self._weight(clause & held) / (self._weight(clause) or 1)
                for clause in self._clauses
            ),
            "is headed otherwise": bool(self._heading) and not self._heading & (held | title),
            "names the belief's subject": bool(_roots(old.subject) & self._said),
            "belief names its subject": bool(self._subject & (held | title)),
            "names the page": bool(title & (self._said | self._context)),
        }

    def _of_values(self, old: Statement) -> Signs:
        new = self._new
        fresh = [v for v in new.current if not any(map(v.agrees, old.values))]
        gone = [v for v in old.current if not any(map(v.agrees, new.current))]
        rivals = [(a, b) for a in fresh for b in gone if a.rivals(b)]
        return {
            "another value": bool(rivals),
            "same kind of value": bool(_kinds(new, fresh) & _kinds(old, gone)),
            "near in size": max((_nearness(*pair) for pair in rivals), default=0),
            "recalls the old value": any(a.agrees(b) for a in gone for b in self._nearby),
            "belief's value is unanswered": bool(gone) and not fresh,
            "value is new to the belief": bool(fresh) and not old.current,
        }

    def _of_stance(self, old: Statement) -> Signs:
        new = self._new
        excludes = bool(_EXCLUDES.search(old.text)) and not _EXCLUDES.search(new.text)
        return {
            "lifts an exclusion": excludes,
            "widens": excludes and bool(new.words & WIDENING),
            "gives up what was held": bool(
                (new.denied | new.withdrawn | new.displaced) & (old.terms - old.denied)
            ),
            "another name": bool(new.names - old.terms and old.names - new.terms),
            "belief is a report": bool(_REPORTED.search(old.text)),
        }


@lru_cache(maxsize=20_000)
def _roots(terms: frozenset[str]) -> frozenset[str]:
    """Looser than stems, which keep "assess" from "assessor"."""
    return frozenset(term if is_weak(term) else term[:_ROOT] for term in terms)


def _kinds(said: Statement, values: Iterable[Value]) -> set[str]:
    kinds = {_FAMILIES.get(value.kind, value.kind) for value in values}
    return kinds | {kind for kind, cue in _UNNUMBERED.items() if cue.search(said.text)}


def _nearness(one: Value, other: Value) -> float:
    """A price goes from 24 to 27 more often than to 4,000."""
    if isinstance(one.amount, frozenset) or isinstance(other.amount, frozenset):
        return 0.7
    least, most = sorted((one.amount, other.amount))
    return math.sqrt(least / most) if most else 0
