"""What a verdict wrote into a document, in a form that any clone can check and take back.

The journal stays in one checkout. A trace travels with its verdict, and so it goes by text, not
by bytes: git may change line ends, and a merge moves lines.
"""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass

from curator.core.problems import BadInput, Json
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.store.layout import OWN
from curator.core.text.credentials import MASK, masked
from curator.core.text.source import Source

_MOST_CHARACTERS = 20_000
_MOST_BYTES_COMPARED = 1_000_000


@dataclass(frozen=True)
class Trace:
    """
    how: "created", "edited" or "removed".
    lines, digest: of the text as the verdict left it.
    edits: each run of old lines with the run that replaced it; none if they were too long to keep.
    """

    path: str
    how: str
    lines: int = 0
    digest: str = ""
    edits: tuple[tuple[str, str], ...] = ()

    @classmethod
    def from_json(cls, data: Json) -> "Trace":
        edits = tuple((str(old), str(new)) for old, new in data["edits"])
        path, how, digest = (str(data[name]) for name in ("path", "how", "digest"))
        return cls(path, how, int(data["lines"]), digest, edits)

    def is_intact(self, source: Source) -> bool:
        return _digest(source) == self.digest

    def reverted(self, source: Source) -> bytes | None:
        """The file without these edits; None if one of them cannot be found for certain."""
        text = "\n" + _whole_lines(source.lines)
        for old, new in self.edits:
            if text.count(f"\n{new}") != 1:
                return None
            text = text.replace(f"\n{new}", f"\n{old}")
        is_exact = self.edits and not any(MASK in old for old, _ in self.edits)
        return source.replaced(text[1:]) if is_exact else None


def traces(changes: ChangeSet) -> Iterator[Trace]:
    for change in changes:
        if change.role == "content" and not change.path.startswith(f"{OWN}/"):
            try:
                yield _trace(change)
            except BadInput:  # not text
                continue


def _trace(change: FileChange) -> Trace:
    if change.after is None:
        return Trace(change.path, "removed")
    after = Source.decode(change.after, change.path)
    if change.before is None:
        return Trace(change.path, "created", len(after.lines), _digest(after))
    edits = tuple(edit for old, new in _regions(change, after) for edit in _edits(old, new))
    is_short = sum(len(old) + len(new) for old, new in edits) <= _MOST_CHARACTERS
    lines = after.text.count("\n") + (after.text[-1:] not in "\n")
    return Trace(change.path, "edited", lines, _digest(after), edits if is_short else ())


def _regions(change: FileChange, after: Source) -> Iterator[tuple[list[str], list[str]]]:
    """Old and new lines. Comparing all those of a fleet's file would take many seconds."""
    sides = [(change.before or b"", change.after or b"")]
    if len(change.before or b"") > _MOST_BYTES_COMPARED and after.encoding == "utf-8":
        sides = [(splice.removed, splice.inserted) for splice in change.patch.splices]
    for old, new in sides:
        yield Source.decode(old, change.path).lines, Source.decode(new, change.path).lines


def _edits(old: list[str], new: list[str]) -> Iterator[tuple[str, str]]:
    """With a line of context on each side, by which even a removal can be found again."""
    from curator.core.text.line_diff import LineMatcher

    for group in LineMatcher(old, new).get_grouped_opcodes(1):
        (_, old_start, _, new_start, _), (_, _, old_stop, _, new_stop) = group[0], group[-1]
        was, now = _whole_lines(old[old_start:old_stop]), _whole_lines(new[new_start:new_stop])
        yield masked(was), masked(now)


def _whole_lines(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def _digest(source: Source) -> str:
    return hashlib.sha256(source.text.encode()).hexdigest()[:16]
