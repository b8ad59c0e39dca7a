"""Merging artifacts. Order, grouping and repetition of the inputs never change a byte.

Each step only grows a set or takes a minimum, which is what makes that true.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any, TypeVar

from curator.core.artifacts.model import (
    ROW_ORDER,
    TEXT_FIELDS,
    Artifact,
    Conflict,
    Entry,
    Identity,
    Resolution,
    Substance,
    count_repositories,
    in_side_order,
)
from curator.core.problems import Json

_T = TypeVar("_T")
_ORIGIN_ORDER = attrgetter("path", "line")
_texts = attrgetter(*TEXT_FIELDS)


def merge(*artifacts: Artifact) -> Artifact:
    """One artifact with every entry once. An open conflict keeps an entry for each side."""
    entries: list[Entry] = []
    resolutions: list[Resolution] = []
    for question in gather(artifacts):
        entries += standing_entries(question)
        resolutions += question.resolutions
    sources = tuple(source for artifact in artifacts for source in artifact.sources)
    return Artifact(sources, tuple(entries), tuple(resolutions)).in_order()


def standing_entries(question: Conflict) -> tuple[Entry, ...]:
    answer = question.answer
    return question.sides if answer is None else (answer,)


def gather(artifacts: Iterable[Artifact]) -> list[Conflict]:
    """All that the artifacts say about each identity; most have one side and no dispute."""
    copies: defaultdict[Identity, list[Entry]] = defaultdict(list)
    choices: defaultdict[Identity, list[Resolution]] = defaultdict(list)
    for artifact in artifacts:
        for entry in artifact.entries:
            copies[entry.kind, entry.key].append(entry)
        for resolution in artifact.resolutions:
            choices[resolution.identity].append(resolution)
            for side in resolution.sides:
                copies[side.identity].append(side)
    questions = []
    for identity, entries in copies.items():
        sides = _sides(entries)
        questions.append(Conflict(sides, _standing_resolutions(choices.get(identity), sides)))
    return questions


def _sides(entries: Sequence[Entry]) -> tuple[Entry, ...]:
    spellings = set(map(_texts, entries))
    if len(spellings) == 1:
        return (_unite(entries),)
    agreeing: defaultdict[Substance, list[Entry]] = defaultdict(list)
    for entry in entries:
        agreeing[entry.substance].append(entry)
    return in_side_order(map(_unite, agreeing.values()))


def _unite(copies: Sequence[Entry]) -> Entry:
    first = copies[0]
    if len(copies) == 1 and first.count == len(first.sources) == 1 and not first.derived_from:
        return first
    sources = _union([copy.sources for copy in copies], ROW_ORDER)
    derived_from = _union([copy.derived_from for copy in copies], ROW_ORDER)
    lowest: Json = {
        name: min(filter(None, values))
        for name, *values in zip(TEXT_FIELDS, *set(map(_texts, copies)), strict=True)
        if any(values)
    }
    return Entry(
        first.kind,
        first.key,
        **lowest,
        options=_unite_options(copies, rows=len(sources) + len(derived_from)),
        count=count_repositories(sources + derived_from),
        sources=sources,
        derived_from=derived_from,
        origins=_union([copy.origins for copy in copies], _ORIGIN_ORDER),
    )


def _union(groups: list[tuple[_T, ...]], order: Callable[[_T], Any]) -> tuple[_T, ...]:
    """Sorted and unique by `order`, whose plain tuples compare far faster than dataclasses."""
    unique = {order(item): item for group in groups for item in group}
    return tuple(map(unique.__getitem__, sorted(unique)))


def _unite_options(copies: Sequence[Entry], rows: int) -> tuple[str, ...]:
    """The author's order survives only while there is a single author."""
    lists = {copy.options for copy in copies if copy.options}
    if rows <= 1 and len(lists) == 1:
        return lists.pop()
    return tuple(sorted({option for options in lists for option in options}))


def _standing_resolutions(
    resolutions: Sequence[Resolution] | None, sides: Sequence[Entry]
) -> tuple[Resolution, ...]:
    """Those that no other overrules, each holding the united sides."""
    if not resolutions:
        return ()
    # A loser whose question was edited by hand has become a side of that other question.
    number = {(side.key, side.substance): index for index, side in enumerate(sides)}

    def numbers(entries: Iterable[Entry]) -> frozenset[int]:
        marks = [(entry.key, entry.substance) for entry in entries]
        return frozenset(number[mark] for mark in marks if mark in number)

    choices = {(number[r.key, r.winner.substance], numbers(r.sides), r.round) for r in resolutions}
    standing = sorted(
        (winner, sorted(named - {winner}), round_)
        for winner, named, round_ in choices
        if not any(
            named < other or (named == other and round_ < other_round)
            for _, other, other_round in choices
        )
    )
    return tuple(
        Resolution(sides[winner], tuple(sides[loser] for loser in losers), round_)
        for winner, losers, round_ in standing
    )
