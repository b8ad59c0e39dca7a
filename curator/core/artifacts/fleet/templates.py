"""Repositories whose rules are copies of one template, and so are one opinion."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import combinations

from curator.core.artifacts.fleet.copies import Copies
from curator.core.artifacts.model import Entry

_LEAST_SHARED = 12
_LEAST_SHARE = 0.4


class Templates:
    """Two repositories have one template if many of their rules agree to the letter."""

    def __init__(self, entries: Iterable[Entry], copies: Copies, unread: Mapping[str, int]) -> None:
        """`unread` is how many rules of its own each repository has besides `entries`."""
        self._copies = copies
        stated = Counter(unread)
        common: defaultdict[str, set[str]] = defaultdict(set)
        for entry in entries:
            if entry.text and not entry.derived_from and entry.key not in copies.holders:
                holders = {row.source for row in entry.sources}
                for label in holders:
                    stated[label] += 1
                    if len(holders) > 1:
                        common[label].add(entry.key)
        self._family: dict[str, frozenset[str]] = {}
        for (a, ours), (b, theirs) in combinations(common.items(), 2):
            fewest = min(stated[a], stated[b])
            if len(ours & theirs) >= max(_LEAST_SHARED, _LEAST_SHARE * fewest):
                family = self._family_of(a) | self._family_of(b)
                self._family.update(dict.fromkeys(family, family))

    def voices(self, entry: Entry) -> int:
        """Its count, with the copies of a template taken as one, and without folded copies."""
        if entry.key in self._copies.holders:
            authors = self._copies.authors(entry)
            return len(set(map(self._family_of, authors)) if entry.text else authors)
        if not self._family or not entry.text:
            return entry.count
        return len(set(map(self._family_of, entry.repositories)))

    def _family_of(self, label: str) -> frozenset[str]:
        return self._family.get(label) or frozenset([label])
