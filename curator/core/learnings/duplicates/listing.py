"""The pairs that are still open, with a model's answers.

It is apart from the question so that `curator duplicates` loads nothing that merges documents.
"""

import math
from dataclasses import replace

from curator.core.judge.answers import Answers
from curator.core.judge.task import Item, Judgment
from curator.core.learnings.base import Base
from curator.core.learnings.duplicates.finder import Pair, find_pairs
from curator.core.learnings.duplicates.task import DUPLICATES, DuplicateAnswer, TwoLearnings
from curator.core.review.verdict import Ledger
from curator.core.store.layout import VERDICTS
from curator.core.store.listings import has_settled
from curator.core.store.memo import remembered
from curator.core.store.workspace import Workspace

KIND = "duplicate"
# "Keep both" holds through edits, until the two have grown this much more alike.
_GROWN_ALIKE = 0.15
_PLACES = {"duplicate": 0, "": 1, "related": 2, "distinct": 3}
"""By a model's answer. Pairs that none has judged come after its duplicates."""


def open_pairs(base: Base) -> list[Pair]:
    """Likeliest first, less those that a person has said differ."""
    apart, answers = _kept_apart(base.workspace), Answers.of(base.workspace.tree)
    pairs = [p for p in find_pairs(base) if p.similarity >= apart.get(key_of(base, p.a, p.b), 0)]
    if not answers.has_any(DUPLICATES):
        return pairs
    pairs = [_with_answer(pair, answers.get(item_of(base, pair))) for pair in pairs]
    return sorted(pairs, key=lambda pair: _PLACES[pair.relation])


def key_of(base: Base, a: str, b: str) -> str:
    return f"{KIND}:{'+'.join(sorted(map(base.subject, (a, b))))}"


def item_of(base: Base, pair: Pair) -> Item[TwoLearnings, DuplicateAnswer]:
    one, other = map(base.read, (pair.a, pair.b))
    return Item(DUPLICATES, TwoLearnings(one, other, pair.similarity))


def asked_again_from(key: str, ledger: Ledger) -> float:
    """The likeness below which a person's answer that the two differ still holds; 0 if none."""
    verdicts = ledger.standing(key)
    if not verdicts or any(verdict.choice not in ("differ", "link") for verdict in verdicts):
        return 0
    then = verdicts[-1].kept.get("similarity")
    return then + _GROWN_ALIKE if isinstance(then, float | int) else math.inf


def _kept_apart(workspace: Workspace) -> dict[str, float]:
    """By key. A team has thousands of verdicts, so they are read only once one has changed."""

    def read() -> dict[str, float]:
        ledger = Ledger(workspace.tree)
        return {key: asked_again_from(key, ledger) for key in ledger.decided_keys(KIND)}

    stamps = workspace.tree.stamps(VERDICTS, (".json",)).values()
    if not stamps or not has_settled(max(stamps)):
        return read()
    return dict(remembered(workspace, "kept-apart-1", str(hash(frozenset(stamps))), read))


def _with_answer(pair: Pair, judgment: Judgment[DuplicateAnswer] | None) -> Pair:
    if judgment is None:
        return pair
    answer = judgment.answer
    return replace(pair, relation=answer.relation, by=judgment.by, reason=answer.reason)
