"""Which of the fleet's entries a repository has in other words, or opposes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from curator.core.artifacts.fleet.pending import Clash
from curator.core.artifacts.fleet.rulings import Rulings
from curator.core.artifacts.fleet.standards import Standards
from curator.core.artifacts.likeness.judged import judged_pairs
from curator.core.artifacts.likeness.pairs import ASKED_FROM, Pair, Relation, find_pairs
from curator.core.artifacts.likeness.subjects import reverses
from curator.core.artifacts.model import Entry, Provenance

_DOUBTFUL, _CLOSE = 0.44, 0.7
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


def further_losers(
    ours: Iterable[Entry], lost: Sequence[Clash], standards: Standards
) -> Iterator[Clash]:
    """Our rules that no verdict names, though they too oppose a winner that we may adopt."""
    winners = {clash.theirs.key: clash.theirs for clash in lost}
    held = {entry.key: entry for entry in ours if entry.text and entry.key not in winners}
    related = _related(list(held.values()), list(winners.values()), standards) if winners else {}
    for key, winner in winners.items():
        for other, pair in related.get(key, ()):
            is_opposed = pair.relation is Relation.OPPOSED
            if other in held and is_opposed and pair.score >= ASKED_FROM[pair.relation]:
                yield Clash(held[other], winner, Relation.OPPOSED, is_settled=True)
        for ours_too in held.values() if winner.text else ():
            is_free = standards.rulings.are_judged(key, ours_too.key)
            if reverses(ours_too, winner) and not (
                is_free or standards.are_apart(ours_too, winner)
            ):
                yield Clash(ours_too, winner, Relation.OPPOSED, is_settled=True)


def _related(
    ours: Sequence[Entry], theirs: Sequence[Entry], standards: Standards, among_them: bool = False
) -> dict[str, list[tuple[str, Pair]]]:
    """For each key, the others that it is related to, as a model says or else as the words do."""
    entries = [replace(entry, sources=_OURS) for entry in ours]
    entries += (replace(entry, sources=() if among_them else _THEIRS) for entry in theirs)
    by_key = {entry.key: entry for entry in (*ours, *theirs)}
    related: dict[str, list[tuple[str, Pair]]] = {}
    for pair in judged_pairs([*ours, *theirs], find_pairs(entries), standards.answers).pairs:
        is_opposed = pair.relation is Relation.OPPOSED
        is_apart = is_opposed and standards.are_apart(by_key[pair.a], by_key[pair.b])
        if not is_apart and not standards.rulings.are_judged(pair.a, pair.b):
            related.setdefault(pair.a, []).append((pair.b, pair))
            related.setdefault(pair.b, []).append((pair.a, pair))
    return related


def likely_clashes(
    ours: Iterable[Entry], missing: Sequence[Entry], standards: Standards, *, among_them: bool
) -> Iterator[Clash]:
    """One for each of `missing` that has any. With `among_them`, an earlier one counts as ours."""
    held = {entry.key: entry for entry in ours if entry.is_in_force}
    if not missing or not (held or among_them):
        return
    related = _related(list(held.values()), missing, standards, among_them)
    added: dict[str, Entry] = {}
    for entry in missing:
        found = (
            Clash(held.get(key) or added[key], entry, pair.relation)
            for key, pair in related.get(entry.key, ())
            if (key in held and pair.score >= _least_score(pair, entry))
            or (key in added and pair.score >= ASKED_FROM[pair.relation])
        )
        if clash := next(found, None):
            yield clash
        else:
            added[entry.key] = entry


def _least_score(pair: Pair, entry: Entry) -> float:
    """A doubtful match with an entry of ours is worth a question, but not a mere resemblance."""
    is_resemblance = bool(entry.text) and pair.relation is Relation.SAME_QUESTION
    return _CLOSE if is_resemblance else _DOUBTFUL
