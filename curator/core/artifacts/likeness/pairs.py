"""The pairs of entries, from different repositories, that are related in other words."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from curator.core.artifacts.likeness.records import RecordJudge
from curator.core.artifacts.likeness.rules import RuleJudge
from curator.core.artifacts.likeness.vectors import close_pairs
from curator.core.artifacts.model import Entry, EntryKind
from curator.core.problems import Json
from curator.core.store.cache import Progress


class Relation(StrEnum):
    SAME = "same"
    OPPOSED = "opposed"
    SAME_QUESTION = "same-question"


LISTED_FROM = {Relation.SAME: 0.35, Relation.OPPOSED: 0.38, Relation.SAME_QUESTION: 0.35}
ASKED_FROM = {Relation.SAME: 0.55, Relation.OPPOSED: 0.58, Relation.SAME_QUESTION: 0.55}
_PARTNERS = 10


class Pair(NamedTuple):
    """`a` and `b` are entry keys, the lower first."""

    a: str
    b: str
    relation: Relation
    score: float
    why: str = ""

    def to_json(self) -> Json:
        return self._asdict()


def find_pairs(entries: Sequence[Entry], progress: Progress = lambda *_: None) -> list[Pair]:
    """The likeliest first."""
    ordered = sorted(entries, key=lambda entry: (entry.key, entry.decision))
    rules = [entry for entry in ordered if entry.kind is EntryKind.RULE]
    records = [entry for entry in ordered if entry.kind is EntryKind.ADR]
    found = [*_rule_pairs(rules, progress), *_record_pairs(records)]
    best: dict[tuple[str, str], Pair] = {}
    for pair in sorted(found, key=lambda pair: (-pair.score, pair)):
        if pair.a != pair.b:
            best.setdefault((pair.a, pair.b), pair)
    return list(best.values())


def _rule_pairs(rules: Sequence[Entry], progress: Progress) -> Iterator[Pair]:
    judge = RuleJudge([rule.text for rule in rules])
    for done, (a, b) in enumerate(close_pairs(judge.search_vectors(), _owners(rules), _PARTNERS)):
        if done % 5000 == 0:
            progress("Comparing rules", a, len(rules))
        scores = judge.scores(a, b)
        relation = Relation.OPPOSED if scores.opposed else Relation.SAME
        if (score := scores.opposed or scores.same) >= LISTED_FROM[relation]:
            yield Pair(rules[a].key, rules[b].key, relation, round(score, 4), scores.why)
    progress("Comparing rules", len(rules), len(rules))


def _record_pairs(records: Sequence[Entry]) -> Iterator[Pair]:
    judge = RecordJudge(records)
    for a, b in close_pairs(judge.search_vectors(), _owners(records), _PARTNERS):
        if (score := judge.score(a, b)) >= LISTED_FROM[Relation.SAME_QUESTION]:
            yield Pair(records[a].key, records[b].key, Relation.SAME_QUESTION, round(score, 4))


def _owners(entries: Sequence[Entry]) -> list[object]:
    """Two entries that one repository alone states are not compared."""
    labels = ({row.source for row in entry.sources} for entry in entries)
    return [own.pop() if len(own) == 1 else number for number, own in enumerate(labels)]
