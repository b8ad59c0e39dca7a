"""Do two documents teach one lesson?"""

from typing import NamedTuple

import msgspec

from curator.core.judge.task import Item, Task, Text
from curator.core.learnings.duplicates.finder import ASKED_FROM, SURE_FROM
from curator.core.learnings.excerpts import excerpt
from curator.core.learnings.learning import Learning
from curator.core.learnings.overlap.bands import Relation

_EXCERPT = 1800


class TwoLearnings(NamedTuple):
    one: Learning
    other: Learning
    similarity: float

    def in_order(self) -> list[Learning]:
        """By content, so that a rename asks nothing."""
        return sorted(self[:2], key=lambda learning: learning.document.source.text)


class DuplicateAnswer(msgspec.Struct, omit_defaults=True):
    relation: Relation
    reason: str
    quotes: list[str] = []


class JudgeDuplicates(Task[TwoLearnings, DuplicateAnswer]):
    name = "duplicate"
    schema = DuplicateAnswer
    batch = 20
    instructions = """
Each item has excerpts of two documents from a base of engineering lessons. Give their relation:
- duplicate: they teach one lesson, with the same cause and the same fix or advice, so that a reader
  of both would read the same thing twice. They may tell of different occasions, and one may go
  further.
- related: they concern the same component or problem, but another cause or fix. So are two lessons
  from one incident, an overview and one of its cases, and incidents with different errors.
- distinct: a reader of the one would not need the other.
Give one plain sentence as the reason, for a person who sees both titles. Quote a short phrase from
each, copied exactly, that bears it out.
"""
    form = '"relation": "related", "reason": "…", "quotes": ["…", "…"]'

    def sources(self, subject: TwoLearnings) -> list[str]:
        return [learning.document.source.text for learning in subject.in_order()]

    def texts(self, subject: TwoLearnings) -> list[Text]:
        first, second = (excerpt(learning, _EXCERPT) for learning in subject.in_order())
        return [Text("first", first), Text("second", second)]

    def check(self, item: Item[TwoLearnings, DuplicateAnswer], answer: DuplicateAnswer) -> None:
        item.check_quotes(answer.quotes)

    def built_in(self, subject: TwoLearnings) -> DuplicateAnswer:
        reason = f"They are {subject.similarity:.0%} alike."
        if subject.similarity >= SURE_FROM:
            return DuplicateAnswer("duplicate", reason)
        return DuplicateAnswer(
            "related" if subject.similarity >= ASKED_FROM else "distinct", reason
        )


DUPLICATES = JudgeDuplicates()
