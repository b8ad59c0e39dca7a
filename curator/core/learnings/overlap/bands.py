"""From strengths to the five points, and from points to a suggestion."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Literal

from curator.core.learnings.overlap.measuring import Measures
from curator.core.store.settings import Settings

Matches = Mapping[str, bool | None]
_COPY, _COPY_SIMILARITY = 0.9, 0.35
_CLOSE = 0.2
Relation = Literal["duplicate", "related", "distinct"]
"""What a model may say of two learnings."""


class Band(StrEnum):
    UPDATE = "update"
    REFERENCE = "create-with-reference"
    CREATE = "create"

    @classmethod
    def of(cls, points: int) -> "Band":
        return cls.UPDATE if points >= 4 else cls.REFERENCE if points >= 2 else cls.CREATE


@dataclass(frozen=True)
class Thresholds:
    """The strength from which a dimension earns its point. One shared file earns `files`."""

    problem: float = 0.06
    root_cause: float = 0.22
    solution: float = 0.4
    prevention: float = 0.4

    @classmethod
    def read(cls, settings: Settings) -> "Thresholds":
        usual = cls()
        names = (field.name for field in fields(cls))
        return cls(*(settings.get(f"learnings.thresholds.{n}", getattr(usual, n)) for n in names))

    def of(self, dimension: str) -> float:
        return float(getattr(self, dimension, 1e-9))

    def scaled(self, factor: float) -> "Thresholds":
        return Thresholds(*(value * factor for value in vars(self).values()))


@dataclass(frozen=True)
class Score:
    """`assumed` are the unknown dimensions that count too, on the strength of the rest."""

    matches: Matches
    assumed: tuple[str, ...]

    @property
    def points(self) -> int:
        return sum(match is True for match in self.matches.values())

    @property
    def band(self) -> Band:
        return Band.of(self.points + len(self.assumed))


def score(measures: Measures, thresholds: Thresholds, overruled: Matches) -> Score:
    copies = is_copy(measures)
    matches: dict[str, bool | None] = dict.fromkeys(measures.strengths)
    for name, strength in measures.strengths.items():
        if strength is not None:
            matches[name] = strength >= thresholds.of(name) or (copies and name != "files")
    matches.update(overruled)
    return Score(matches, _assumed(matches, measures, thresholds))


def is_close_call(measures: Measures, thresholds: Thresholds, overruled: Matches) -> bool:
    """Whether slightly stricter and slightly laxer thresholds would suggest different things."""
    lax, strict = (
        score(measures, thresholds.scaled(1 + by), overruled) for by in (-_CLOSE, _CLOSE)
    )
    return lax.band != strict.band


def is_copy(measures: Measures) -> bool:
    """A long document has every word of a one-line note, so the two must be alike as wholes too."""
    return measures.copied >= _COPY and measures.similarity >= _COPY_SIMILARITY


def _assumed(matches: Matches, measures: Measures, thresholds: Thresholds) -> tuple[str, ...]:
    """Saying nothing is no disagreement, so an unknown dimension goes the way of the rest.

    With the same problem and solution, and no other cause, enough count for an update. With only
    the same problem, one counts: enough to link the document, and never to update it.
    """
    unknown = tuple(name for name, match in matches.items() if match is None)
    points = sum(match is True for match in matches.values())
    problem, solution = matches["problem"], matches["solution"]
    if problem is None:
        problem = measures.standing_out >= thresholds.problem
    if solution is None:
        solution = measures.lesson >= thresholds.solution or is_copy(measures)
    if problem and solution and matches["root_cause"] is not False and points + len(unknown) >= 4:
        return unknown[: max(4 - points, 0)]
    return unknown[: max(2 - points, 0)] if problem else ()
