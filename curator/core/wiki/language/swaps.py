"""Where two sentences of one build differ: "Uploads on *Free*…" and "Uploads on *Pro*…"."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from curator.core.wiki.language.wording import Word, Wording

_ALIKE = 0.45
_LONGEST = 4


class Swap(NamedTuple):
    """Each side has the telling words that the other sentence lacks; one side may have none."""

    ours: list[Word]
    theirs: list[Word]
    is_before_the_value: bool

    def has(self, *roles: str) -> bool:
        return all(any(word.role in roles for word in side) for side in (self.ours, self.theirs))


def swaps(new: Wording, old: Wording) -> list[Swap]:
    """None, unless the two have much the same words in the same order."""
    ours, theirs = _skeleton(new), _skeleton(old)
    keys = [[_key(word) for word in words] for words in (ours, theirs)]
    if LCSseq.normalized_similarity(*keys) < _ALIKE:
        return []
    found = []
    for (start, stop), (old_start, old_stop) in _gaps(*keys):
        sides = (_lacking(ours[start:stop], old), _lacking(theirs[old_start:old_stop], new))
        if any(sides) and max(map(len, sides)) <= _LONGEST:
            found.append(Swap(*sides, "#" not in keys[0][:start]))
    return found


def _skeleton(said: Wording) -> list[Word]:
    """A value counts as one word."""
    runs = groupby(said.words, lambda word: word.role == "value")
    return [word for is_value, run in runs for word in ([next(run)] if is_value else run)]


def _key(word: Word) -> str:
    return "#" if word.role == "value" else word.root


def _gaps(one: list[str], other: list[str]) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    at, old_at = 0, 0
    for block in LCSseq.opcodes(one, other).as_matching_blocks():
        yield (at, block.a), (old_at, block.b)
        at, old_at = block.a + block.size, block.b + block.size


def _lacking(words: list[Word], other: Wording) -> list[Word]:
    return [w for w in words if w.role not in ("grammar", "value") and w.root not in other.content]
