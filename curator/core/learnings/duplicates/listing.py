"""The pairs that are still open, with a model's answers.

It is apart from the question so that `curator duplicates` loads nothing that merges documents.
"""

from dataclasses import replace

from curator.core.judge.answers import Answers
from curator.core.judge.task import Item, Judgment
from curator.core.learnings.base import Base
from curator.core.learnings.duplicates.finder import Pair, find_pairs
from curator.core.learnings.duplicates.task import DUPLICATES, DuplicateAnswer, TwoLearnings
from curator.core.review.verdict import Ledger

KIND = "duplicate"
# "Keep both" holds through edits, until the two have grown this much more alike.
_GROWN_ALIKE = 0.15
_PLACES = {"duplicate": 0, "": 1, "related": 2, "distinct": 3}
"""By a model's answer. Pairs that none has judged come after its duplicates."""


def open_pairs(base: Base) -> list[Pair]:
    """Likeliest first, less those that a person has said differ."""
    ledger, answers = Ledger(base.workspace.tree), Answers.of(base.workspace.tree)
    found = find_pairs(base)
    pairs = [p for p in found if not said_to_differ(key_of(base, p.a, p.b), p.similarity, ledger)]
    if not answers.has_any(DUPLICATES):
        return pairs
    pairs = [_with_answer(pair, answers.get(item_of(base, pair))) for pair in pairs]
    return sorted(pairs, key=lambda pair: _PLACES[pair.relation])


def key_of(base: Base, a: str, b: str) -> str:
    return f"{KIND}:{'+'.join(sorted(map(base.subject, (a, b))))}"


def item_of(base: Base, pair: Pair) -> Item[TwoLearnings, DuplicateAnswer]:
    one, other = map(base.read, (pair.a, pair.b))
    return Item(DUPLICATES, TwoLearnings(one, other, pair.similarity))


def said_to_differ(key: str, similarity: float, ledger: Ledger) -> bool:
    verdicts = ledger.standing(key)
    if not verdicts or any(verdict.choice not in ("differ", "link") for verdict in verdicts):
        return False
    then = verdicts[-1].kept.get("similarity")
    return not isinstance(then, float | int) or similarity < then + _GROWN_ALIKE


def _with_answer(pair: Pair, judgment: Judgment[DuplicateAnswer] | None) -> Pair:
    if judgment is None:
        return pair
    answer = judgment.answer
    return replace(pair, relation=answer.relation, by=judgment.by, reason=answer.reason)
