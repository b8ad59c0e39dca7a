"""What a document says already, and so whether a passage is news to it.

No count of words tells a free rewording from news, but a passage's place helps. A draft of a known
lesson opens each topic with its own version of the known point. What it has to add comes after.
"""

import heapq
import re

from curator.core.judge.comparison import Comparison, Relation, compare
from curator.core.judge.fidelity import Holder, details_in
from curator.core.learnings.learning import Learning
from curator.core.learnings.passages import Passage, unlabelled
from curator.core.learnings.topics import Topic
from curator.core.text.display import one_line
from curator.core.text.words import normalized

# The share of a passage's terms, found in one known passage, above which it is a rewording.
# For the passage that opens a topic, the share that is found under that topic.
_SAID, _RETOLD = 0.6, 0.15
_FEWEST_NEW_TERMS = 2
_STORY = (Topic.PROBLEM, Topic.ROOT_CAUSE)
_COMPARED = 3
_ALIKE = 0.55
_RETELLINGS = (Relation.SAME, Relation.ADDS)


class Known:
    def __init__(self, document: Learning) -> None:
        self._document = document
        self._text = bare(document.document.source.text)
        self._details = Holder(document.document.source.text)
        self._passages = [p for p in document.passages if p.topic is not Topic.RELATED]
        self._terms = frozenset().union(*(passage.terms for passage in self._passages))

    def has(self, text: str) -> bool:
        """Word for word."""
        return bare(unlabelled(text)).rstrip(".:。") in self._text

    def closest(self, passage: Passage) -> Passage | None:
        return next(iter(self._nearest(passage)), None)

    def _nearest(self, passage: Passage) -> list[Passage]:
        terms = passage.terms
        return heapq.nlargest(
            _COMPARED,
            (p for p in self._passages if p.terms & terms),
            key=lambda p: (len(p.terms & terms), p.topic == passage.topic, -len(p.terms)),
        )

    def _compared(self, passage: Passage) -> list[Comparison]:
        return [compare(known.words, passage.words) for known in self._nearest(passage)]

    def is_news(self, passage: Passage, *, opens_topic: bool = False) -> bool:
        """In doubt it is: a repetition can be seen in the diff, and a lost fact cannot."""
        if self.has(passage.words):
            return False
        if passage.kind in ("code", "table"):
            lines = (line for line in passage.text.split("\n") if line.strip(" `~|-"))
            return not all(self.has(line) for line in lines if "```" not in line)
        found = self._compared(passage)
        if any(one.relation is Relation.SAME for one in found):
            return False
        # A number or a name cannot have been reworded, so one that is not found is new.
        if not all(map(self._details.has, details_in(passage.text))):
            return True
        # Where it is nearly a known sentence, what differs is the point.
        if any(one.guess not in _RETELLINGS and one.score >= _ALIKE for one in found):
            return True
        is_slight = len(passage.terms - self._terms) < _FEWEST_NEW_TERMS
        return not is_slight and (
            self._goes_on(passage) or not self._is_rewording(passage, opens_topic)
        )

    def _goes_on(self, passage: Passage) -> bool:
        """Whether it has a known sentence word for word, and then what no other sentence says."""
        own, nearest = bare(passage.words), self._nearest(passage)
        held = (p for p in nearest if len(p.terms) > 2 and bare(p.words).rstrip(".:。") in own)
        rests = (passage.terms - known.terms for known in held)
        return any(all(len(rest & p.terms) <= _SAID * len(rest) for p in nearest) for rest in rests)

    def _is_rewording(self, passage: Passage, opens_topic: bool) -> bool:
        terms, under_topic = passage.terms, self._document.terms_about(passage.topic)
        if not under_topic or not opens_topic:
            return any(len(terms & p.terms) > _SAID * len(terms) for p in self._nearest(passage))
        told = self._terms if passage.topic in _STORY or passage.guessed else under_topic
        return len(terms & told) > _RETOLD * len(terms)


def bare(text: str) -> str:
    return one_line(re.sub(r"[`*_\"“”]", "", normalized(text))).lower()
