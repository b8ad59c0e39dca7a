"""Which of a draft's passages a document does not already say."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from curator.core.learnings.learning import Learning
from curator.core.learnings.passages import Passage
from curator.core.learnings.topics import Topic
from curator.core.markdown.links import CODE_SPAN
from curator.core.problems import Json
from curator.core.text.display import one_line
from curator.core.text.words import fold

# A passage is a rewording if the document has more than this share of its terms. No measure of
# words tells a free rewording from news, and leaving out news is the worse mistake.
_SAID = 0.55
_SHORT_LEAD_IN = 5
_ADDITION = re.compile(r"(?i)\b(?:also|too\W*$|as well|another|one more|besides|additionally)")
_NUMBER = re.compile(r"(?<![\w.])[a-z]?\d+(?:[.:]\d+)*")
_NAME = re.compile(r"\b(?:\w+_\w+|\w*[a-z][A-Z]\w*|[A-Z]{3,})\b|(?<=[a-z,] )[A-Z][a-z]+")
_NEGATION = re.compile(r"(?i)\b(?:not|never|no|without|avoid|cannot|nicht|не)\b|n't|不|没")


@dataclass(frozen=True)
class Offer:
    """`echo` is the document's passage that already says this, if one does."""

    passage: Passage
    taken: bool
    echo: Passage | None = None

    @property
    def id(self) -> str:
        return hashlib.sha256(self.passage.words.encode()).hexdigest()[:6]

    def to_json(self) -> Json:
        return {
            "id": self.id,
            **self.passage.to_json(),
            "topic": self.passage.topic.value,
            "taken": self.taken,
            "already_said_on_line": self.echo.line if self.echo else None,
        }


def offers(draft: Learning, document: Learning) -> list[Offer]:
    """The draft's passages, each once; those that are new to the document are taken."""
    known = _Known(document)
    in_body = {passage.topic for passage in draft.passages if passage.block}
    found: dict[str, Offer] = {}
    for passage in draft.passages:
        # A header's values mostly repeat the body; a title is never added.
        if passage.block or (passage.topic not in in_body and passage.words != draft.title):
            echo = known.echo(passage)
            is_new = echo is None and not known.has(passage.words)
            found.setdefault(_bare(passage.words), Offer(passage, is_new, echo))
    return _with_lead_ins(list(found.values()), known)


def everything_else(folded: Learning, document: Learning) -> list[Offer]:
    """All of `folded` that `document` does not hold word for word, reworded passages too."""
    known = _Known(document)
    body = _bare(folded.document.body)
    found: dict[str, Offer] = {}
    is_announced = False
    for passage in folded.passages:
        # What a lead-in announces stays with it, even if the document has it too.
        is_needed = is_announced and passage.kind in ("code", "table")
        is_announced = not known.has(passage.words) and passage.text.endswith((":", "："))
        if known.has(passage.words) and not is_needed:
            continue
        if not passage.block and passage.words == folded.title:
            also = replace(passage, text=f"Also recorded as “{folded.title}”.")
            found[passage.words] = Offer(also, bool(folded.document.stated_title))
        elif passage.block or _bare(passage.words) not in body:
            found.setdefault(_bare(passage.words), Offer(passage, True, known.echo(passage)))
    return list(found.values())


class _Known:
    def __init__(self, document: Learning) -> None:
        self._text = _bare(document.document.source.text)
        self._numbers = set(_NUMBER.findall(self._text))
        self._passages = [p for p in document.passages if p.topic is not Topic.RELATED]
        self._terms = frozenset().union(*(passage.terms for passage in self._passages))

    def has(self, text: str) -> bool:
        return _bare(text).rstrip(".:。") in self._text

    def echo(self, passage: Passage) -> Passage | None:
        terms = passage.terms
        closest = max(
            self._passages,
            key=lambda p: (len(p.terms & terms), p.topic == passage.topic, -len(p.terms)),
            default=None,
        )
        if closest is None or not terms or self.has(passage.words):
            return closest if terms else None
        if passage.kind in ("code", "table"):
            lines = (line for line in passage.text.split("\n") if line.strip(" `~|-"))
            return closest if all(self.has(line) for line in lines if "```" not in line) else None
        if self._has_new_literal(passage) or _contradicts(passage, closest):
            return None
        known = len(terms & self._terms) / len(terms)
        is_offered_as_news = known < 1 and _ADDITION.search(passage.words)
        return closest if known > _SAID and not is_offered_as_news else None

    def _has_new_literal(self, passage: Passage) -> bool:
        """A number, a name or code cannot have been reworded, so one that is not found is new."""
        numbers = _NUMBER.findall(_bare(passage.words))
        spans = (span[2] for span in CODE_SPAN.finditer(passage.words))
        names = _NAME.findall(CODE_SPAN.sub(" ", passage.words))
        return not self._numbers.issuperset(numbers) or not all(map(self.has, [*spans, *names]))


def _contradicts(passage: Passage, closest: Passage) -> bool:
    """Nearly the same words, but for a "not"."""
    is_alike = len(passage.terms & closest.terms) >= 0.8 * len(passage.terms | closest.terms)
    return is_alike and bool(_NEGATION.search(passage.text)) != bool(_NEGATION.search(closest.text))


def _with_lead_ins(found: Sequence[Offer], known: _Known) -> list[Offer]:
    """A sentence that ends in a colon goes with the code or list that it opens."""
    result = list(found)
    for number, (offer, following) in enumerate(pairwise(found)):
        if offer.passage.kind == "paragraph" and offer.passage.text.endswith((":", "：")):
            if following.passage.kind in ("code", "table") and following.taken:
                result[number] = replace(offer, taken=not known.has(offer.passage.words))
            elif not following.taken and len(offer.passage.terms) <= _SHORT_LEAD_IN:
                result[number] = replace(offer, taken=False)
    return result


def _bare(text: str) -> str:
    return one_line(re.sub(r"[`*_\"“”]", "", fold(text))).lower()
