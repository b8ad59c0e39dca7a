"""Repositories whose rules are copies of one template, and so are one opinion."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations

from curator.core.artifacts.model import Entry

_LEAST_SHARED = 12
_LEAST_SHARE = 0.4


class Templates:
    """Two repositories have one template if many of their rules agree to the letter."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        stated: defaultdict[str, set[str]] = defaultdict(set)
        for entry in entries:
            if entry.text and not entry.derived_from:
                for row in entry.sources:
                    stated[row.source].add(entry.key)
        self._family: dict[str, frozenset[str]] = {}
        for (a, ours), (b, theirs) in combinations(stated.items(), 2):
            shared = ours & theirs
            if len(shared) >= max(_LEAST_SHARED, _LEAST_SHARE * min(len(ours), len(theirs))):
                family = self._family_of(a) | self._family_of(b)
                self._family.update(dict.fromkeys(family, family))

    def voices(self, entry: Entry) -> int:
        """Its count, with the copies of a template taken as one."""
        if not self._family or not entry.text:
            return entry.count
        return len(set(map(self._family_of, entry.repositories)))

    def _family_of(self, label: str) -> frozenset[str]:
        return self._family.get(label) or frozenset([label])
