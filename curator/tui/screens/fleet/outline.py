"""What the Fleet tab opens on: the entries that recur or are contested, by subject."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from curator.core.artifacts.api import Ranked, Ranking, Standards, subjects_of

_LONG_TAIL = 50
"""Fewer single entries than this are simply listed after the others."""
_GROUPED = 500


@dataclass(frozen=True)
class Subject:
    """A row that heads others."""

    name: str
    rows: Sequence[Ranked]


@dataclass(frozen=True)
class Outline:
    """`subjects` has, by key, the subject of the first rows of `head`, if any is known."""

    head: Sequence[Ranked] = ()
    subjects: dict[str, str] = field(default_factory=dict)
    has_long_tail: bool = False

    @classmethod
    def of(cls, ranking: Ranking, standards: Standards) -> "Outline":
        head = [row for row in ranking.rows if row.stands_out]
        # A wording that was written for the fleet has the subject of those that it stands for.
        stated = (
            r.entry if r.entry.sources else (*r.variants, r.entry)[0] for r in head[:_GROUPED]
        )
        subjects = subjects_of(list(map(standards.in_context, stated)), standards.answers)
        names = zip((row.entry for row in head), subjects, strict=False)
        is_long = bool(head) and ranking.total - len(head) > _LONG_TAIL
        return cls(head, {entry.key: name for entry, name in names if name}, is_long)

    def grouped(self, rows: Sequence[Ranked]) -> Sequence[Ranked | Subject]:
        """A subject stands where its best row would. With one subject, headings tell nothing."""
        if len(set(self.subjects.values())) < 2:
            return rows
        by_subject: dict[str, list[Ranked]] = {}
        for row in rows:
            by_subject.setdefault(self.subjects.get(row.entry.key, ""), []).append(row)
        by_subject.setdefault("Other entries", []).extend(by_subject.pop("", []))
        lines: list[Ranked | Subject] = []
        for name, own in by_subject.items():
            lines += [Subject(name, own), *own] if own else []
        return lines
