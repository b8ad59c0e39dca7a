"""One entry that two branches have both changed: its sides, their fields, its resolutions."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple, TypeVar

from curator.core.artifacts.keys import content_key
from curator.core.artifacts.merging import gather, merge
from curator.core.artifacts.model import (
    TEXT_FIELDS,
    Artifact,
    Entry,
    Provenance,
    Resolution,
    Substance,
)
from curator.core.problems import Json

_T = TypeVar("_T")


class Irreconcilable(Exception):
    """Any single result would drop what one of the branches did."""


class _Choice(NamedTuple):
    """A resolution, apart from who stands behind its sides."""

    winner: Substance
    named: frozenset[Substance]
    round: int


class _Version:
    def __init__(self, part: Artifact) -> None:
        questions = gather([part])
        if len(questions) > 1:  # a loser's question was edited by hand
            raise Irreconcilable
        self.is_open = any(question.is_open for question in questions)
        self.sides = {side.substance: side for question in questions for side in question.sides}
        self.sources = {row for side in self.sides.values() for row in side.sources}
        self.choices = {
            _Choice(r.winner.substance, frozenset(side.substance for side in r.sides), r.round)
            for question in questions
            for r in question.resolutions
        }

    def rewritten_since(self, base: "_Version") -> set[tuple[Provenance | None, Substance]]:
        """Who gives an answer that they did not give before; None stands for nobody named."""
        return self._answers() - base._answers()

    def _answers(self) -> set[tuple[Provenance | None, Substance]]:
        written = {choice.winner for choice in self.choices}
        return {
            (row, substance)
            for substance, side in self.sides.items()
            for row in side.sources or ([None] if substance not in written else [])
        }


def three_way_set(base: Iterable[_T], ours: Iterable[_T], theirs: Iterable[_T]) -> set[_T]:
    """What both have kept, and what either has added."""
    mine, other = set(ours), set(theirs)
    return (mine & other) | ((mine | other) - set(base))


def reconcile(base: Artifact, ours: Artifact, theirs: Artifact) -> tuple[Artifact, bool]:
    """The merged entry, and whether the branches' disagreement has left it an open conflict."""
    old, mine, other = map(_Version, (base, ours, theirs))
    _refuse_lost_rewrite(old, mine, other)
    _refuse_lost_rewrite(old, other, mine)
    sides = {
        substance: side
        for substance in mine.sides.keys() | other.sides.keys()
        if (side := _side(*(version.sides.get(substance) for version in (old, mine, other))))
    }
    choices = three_way_set(old.choices, mine.choices, other.choices)
    if any(choice.winner not in sides for choice in choices - old.choices):
        raise Irreconcilable
    are_rivals = _chose_differently(old, mine, other)
    resolutions = _resolutions(_levelled(choices) if are_rivals else choices, sides)
    merged = merge(Artifact((), tuple(sides.values()), tuple(resolutions)))
    question = next(iter(gather([merged])), None)
    is_asked = question is not None and question.live_answer is None
    if are_rivals or _rewrote_differently(old, mine, other):
        if not is_asked:
            raise Irreconcilable
        return merged, True
    return merged, is_asked and not (mine.is_open or other.is_open)


def _refuse_lost_rewrite(old: _Version, removing: _Version, rewriting: _Version) -> None:
    gone: set[Provenance | None] = {*(old.sources - removing.sources)}
    if old.sides and not removing.sides:
        gone.add(None)
    if any(row in gone for row, _ in rewriting.rewritten_since(old)):
        raise Irreconcilable


def _rewrote_differently(old: _Version, mine: _Version, other: _Version) -> bool:
    ours, theirs = mine.rewritten_since(old), other.rewritten_since(old)
    return bool({row for row, _ in ours - theirs} & {row for row, _ in theirs - ours})


def _chose_differently(old: _Version, mine: _Version, other: _Version) -> bool:
    ours, theirs = ({c.winner for c in version.choices - old.choices} for version in (mine, other))
    return bool(ours and theirs and ours != theirs)


def _levelled(choices: set[_Choice]) -> set[_Choice]:
    """Among the same sides and in the same round, no choice overrules another."""
    named = frozenset(substance for choice in choices for substance in choice.named)
    last_round = max(choice.round for choice in choices)
    return {_Choice(choice.winner, named, last_round) for choice in choices}


def _resolutions(choices: set[_Choice], sides: dict[Substance, Entry]) -> Iterator[Resolution]:
    for winner, named, round_ in choices:
        losers = tuple(sides[loser] for loser in named - {winner} if loser in sides)
        if winner in sides and losers:
            yield Resolution(sides[winner], losers, round_)


def _side(old: Entry | None, mine: Entry | None, other: Entry | None) -> Entry | None:
    """None if it is removed, or if nobody is left who says it."""
    if mine is None or other is None:
        left = mine or other
        return _outliving(old, left) if old and left else left
    old = old or Entry(mine.kind, mine.key)
    texts: Json = {name: _text(name, old, mine, other) for name in TEXT_FIELDS}
    side = Entry(
        mine.kind,
        mine.key,
        **texts,
        options=_options(old.options, mine.options, other.options),
        sources=tuple(three_way_set(old.sources, mine.sources, other.sources)),
        derived_from=tuple(three_way_set(old.derived_from, mine.derived_from, other.derived_from)),
    )
    return side if _rows(side) or not (_rows(mine) and _rows(other)) else None


def _outliving(old: Entry, left: Entry) -> Entry | None:
    """The other branch removed `old`: that speaks only for the repositories that it knew of."""
    sources = tuple(set(left.sources) - set(old.sources))
    derived_from = tuple(set(left.derived_from) - set(old.derived_from))
    if sources or derived_from:
        return replace(left, sources=sources, derived_from=derived_from)
    if _rows(left) == _rows(old) and left != old:
        raise Irreconcilable
    return None


def _text(name: str, old: Entry, mine: Entry, other: Entry) -> str:
    was, ours, theirs = (str(getattr(entry, name)) for entry in (old, mine, other))
    if theirs in (was, ours):
        return ours
    if ours == was:
        return theirs

    def came_with_a_repository(text: str, entry: Entry, rival: Entry) -> bool:
        """A merge shows the lowest of its inputs' texts, so this need be nobody's edit."""
        return bool(text and (not was or text < was) and _rows(entry) - _rows(old) - _rows(rival))

    if content_key(ours) == content_key(theirs) or (
        came_with_a_repository(ours, mine, other) and came_with_a_repository(theirs, other, mine)
    ):
        return min(filter(None, (ours, theirs)))
    raise Irreconcilable


def _options(
    old: tuple[str, ...], mine: tuple[str, ...], other: tuple[str, ...]
) -> tuple[str, ...]:
    if other in (old, mine):
        return mine
    return other if mine == old else tuple(sorted(three_way_set(old, mine, other)))


def _rows(entry: Entry) -> set[Provenance]:
    return {*entry.sources, *entry.derived_from}
