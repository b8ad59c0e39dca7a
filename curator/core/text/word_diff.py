"""Which words set one text apart from its rivals. Spacing and line breaks never count."""

import re
from collections.abc import Iterable

from rapidfuzz.distance import Indel

Span = tuple[int, int]
# Chinese and Japanese are written without spaces, so each of their characters is a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[^\W{_UNSPACED}]+(?:['’.-][^\W{_UNSPACED}]+)*|\S")


def words(text: str) -> list[str]:
    return _WORD.findall(text)


def likeness(one: str, other: str) -> float:
    """The share of their words that two texts have in the same order, from 0 to 1."""
    return Indel.normalized_similarity(words(one), words(other))


def differences(text: str, others: Iterable[str]) -> list[Span]:
    """The stretches of `text`, as offsets, that at least one of `others` does not have."""
    found = list(_WORD.finditer(text))
    own = [word[0] for word in found]
    differing = {
        step.src_pos
        for other in others
        for step in Indel.editops(own, words(other))
        if step.tag == "delete"
    }
    spans: list[Span] = []
    for number in sorted(differing):
        start = spans.pop()[0] if number - 1 in differing else found[number].start()
        spans.append((start, found[number].end()))
    return spans
