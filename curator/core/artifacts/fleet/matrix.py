"""Entries by repository: who has, lacks or contradicts each."""

from collections.abc import Sequence
from dataclasses import dataclass

from curator.core.artifacts.fleet.ranked import Position, Ranked
from curator.core.problems import Json

MARKS = {
    Position.HAS: "✓",
    Position.LIKELY: "~",
    Position.LACKS: "·",
    Position.CONTRADICTS: "✗",
    Position.MAY_CONTRADICT: "?",
    Position.DOES_NOT_APPLY: "–",
}
LEGEND = (
    "✓ has  ~ likely has  · lacks  ✗ contradicts  ≠ keeps its own  ? may contradict  "
    "– does not apply"
)


@dataclass(frozen=True)
class Matrix:
    """A column is one character wide, so that a large fleet fits."""

    rows: Sequence[Ranked]
    labels: Sequence[str]

    def positions(self, row: Ranked) -> list[Position]:
        return row.positions(self.labels)

    def marks(self, row: Ranked) -> list[str]:
        """One who contradicts it for a recorded reason is told apart, as `fleet check` does."""
        notes = row.standards.members.notes if row.standards else {}

        def mark(label: str, position: Position) -> str:
            reasons = (one.kept.get(row.entry.key, "").strip() for one in notes.get(label, ()))
            return "≠" if position is Position.CONTRADICTS and any(reasons) else MARKS[position]

        return list(map(mark, self.labels, self.positions(row)))

    def header(self) -> list[str]:
        """The columns' numbers, to be read downward."""
        width = len(str(len(self.labels)))
        numbers = [f"{number:{width}}" for number in range(1, len(self.labels) + 1)]
        return ["".join(digits) for digits in zip(*numbers, strict=True)]

    def to_json(self) -> list[Json]:
        return [
            {
                "key": row.entry.key,
                "title": row.entry.title,
                "count": row.count,
                "could_apply": row.could_apply,
                "scope": row.scope.to_json(),
                "likely": sorted(row.likely),
                "behind": row.behind,
                "repositories": dict(zip(self.labels, self.positions(row), strict=True)),
            }
            for row in self.rows
        ]
