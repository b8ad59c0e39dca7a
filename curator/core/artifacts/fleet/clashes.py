"""Which of the fleet's entries a repository has in other words, or opposes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from curator.core.artifacts.fleet.pending import Clash
from curator.core.artifacts.fleet.rulings import Rulings
from curator.core.artifacts.likeness.pairs import ASKED_FROM, Pair, Relation, find_pairs
from curator.core.artifacts.model import Entry, Provenance

_DOUBTFUL = 0.44
_OURS, _THEIRS = (Provenance("ours"),), (Provenance("theirs"),)


def ruled_clashes(
    ours: Iterable[Entry], theirs: Mapping[str, Entry], rulings: Rulings
) -> Iterator[Clash]:
    """Our entries that a verdict has put another in the place of."""
    for entry in ours:
        key = rulings.prevailing(entry.key)
        if key != entry.key and key in theirs and entry.is_in_force:
            lost = Relation.OPPOSED if entry.text else Relation.SAME_QUESTION
            relation = Relation.SAME if key == rulings.wording_of(entry.key) else lost
            yield Clash(entry, theirs[key], relation, is_settled=True)


def likely_clashes(
    ours: Iterable[Entry], missing: Sequence[Entry], rulings: Rulings, *, among_them: bool
) -> Iterator[Clash]:
    """One for each of `missing` that has any. With `among_them`, an earlier one counts as ours."""
    held = {entry.key: entry for entry in ours if entry.is_in_force}
    if not missing or not (held or among_them):
        return
    entries = [replace(entry, sources=_OURS) for entry in held.values()]
    entries += (replace(entry, sources=() if among_them else _THEIRS) for entry in missing)
    related: dict[str, list[tuple[str, Pair]]] = {}
    for pair in find_pairs(entries):
        if not rulings.are_judged(pair.a, pair.b):
            related.setdefault(pair.a, []).append((pair.b, pair))
            related.setdefault(pair.b, []).append((pair.a, pair))
    added: dict[str, Entry] = {}
    for entry in missing:
        # A doubtful match with an entry of ours is worth a question; any other must be sure.
        found = (
            Clash(held.get(key) or added[key], entry, pair.relation)
            for key, pair in related.get(entry.key, ())
            if (key in held and pair.score >= _DOUBTFUL)
            or (key in added and pair.score >= ASKED_FROM[pair.relation])
        )
        if clash := next(found, None):
            yield clash
        else:
            added[entry.key] = entry
