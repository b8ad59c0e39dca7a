"""Which lines two texts share."""

from collections.abc import Sequence
from difflib import Match, SequenceMatcher

_MANY_LINES = 1000


class LineMatcher(SequenceMatcher[str]):
    """difflib's matches read best but are too slow for a long file, where rapidfuzz steps in."""

    def __init__(self, old: Sequence[str], new: Sequence[str]) -> None:
        super().__init__(None, old, new)
        self._sides = (old, new)

    def get_matching_blocks(self) -> list[Match]:
        if min(map(len, self._sides)) < _MANY_LINES:
            return super().get_matching_blocks()
        from rapidfuzz.distance import Levenshtein

        numbers: dict[str, int] = {}
        old, new = ([numbers.setdefault(line, len(numbers)) for line in s] for s in self._sides)
        blocks = Levenshtein.editops(old, new).as_matching_blocks()
        return [Match(block.a, block.b, block.size) for block in blocks]
