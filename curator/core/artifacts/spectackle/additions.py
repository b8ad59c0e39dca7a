"""The lines that fold entries into a `spec.md` or a `work.md`.

Every block is read back before it is accepted. One that would come back as something else is
refused, for a later fold would add it again, or see a disagreement that nobody has.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date

from curator.core.artifacts.keys import trim
from curator.core.artifacts.model import SCHEMA, Entry, EntryKind, Provenance
from curator.core.artifacts.spectackle.blocks import joined_lines
from curator.core.artifacts.spectackle.spec import (
    RATIONALE,
    RULE_PREFIX,
    highest_rule_number,
    spec_entries,
)
from curator.core.artifacts.spectackle.work import field_lines, option_lines, work_entries
from curator.core.artifacts.wire.front_matter import clean
from curator.core.problems import Json

_Reader = Callable[[str, str, Provenance], tuple[Entry, ...]]
_NOBODY = Provenance("")
_ADOPTABLE_STATUSES = ("", "proposed", "accepted", "deprecated")
_LIMITS = {
    EntryKind.RULE: f"a rule is one line, which starts with neither `## ` nor `{RATIONALE}`",
    EntryKind.INTENT: "prose is not empty and has no line that starts with `## `",
    EntryKind.ADR: "a question is one line, and no field starts or ends in white space",
}


@dataclass(frozen=True, slots=True)
class Refused:
    entry: Entry
    reason: str

    def __str__(self) -> str:
        entry = self.entry
        return f"{entry.kind} {entry.key} ({entry.title!r}) is not folded in: {self.reason}"

    def to_json(self) -> Json:
        return {"entry": self.entry.to_json(), "reason": self.reason}


@dataclass(frozen=True, slots=True)
class Addition:
    """`text` goes at the end of the file; it is empty if no entry was added."""

    text: str
    added: tuple[Entry, ...]
    refused: tuple[Refused, ...]


def spec_addition(
    existing: str, path: str, entries: Iterable[Entry], highest_number: int = 0
) -> Addition:
    """Appends the rules and prose among `entries`; `existing` is empty for a new file.

    `highest_number` is the `highest_rule_number` of the workspace's other files.
    """
    number = max(highest_number, highest_rule_number([existing]))
    draft = _Draft(existing, path, spec_entries)
    for entry in entries:
        if entry.kind is EntryKind.INTENT:
            draft.add(entry, ["## notes", trim(entry.prose)])
        elif entry.kind is EntryKind.RULE and draft.add(entry, _rule_lines(entry, number + 1)):
            number += 1
    has_rule = any(entry.kind is EntryKind.RULE for entry in draft.added)
    return draft.finish(extra_header=f"prefix: {RULE_PREFIX}\n" if has_rule else "")


def work_addition(existing: str, path: str, entries: Iterable[Entry], created: date) -> Addition:
    """Appends the decisions among `entries`; `existing` is empty for a new file."""
    draft = _Draft(existing, path, work_entries)
    for entry in entries:
        if entry.kind is not EntryKind.ADR:
            continue
        if entry.status in _ADOPTABLE_STATUSES:
            draft.add(entry, _decision_lines(entry, created))
        else:
            allowed = ", ".join(filter(None, _ADOPTABLE_STATUSES))
            reason = f"its status is {entry.status!r}; a new record can be {allowed}"
            draft.refused.append(Refused(entry, reason))
    return draft.finish()


class _Draft:
    def __init__(self, existing: str, path: str, read: _Reader) -> None:
        read(existing, path, _NOBODY)  # raises rather than let us add to a file we cannot read
        self._existing = existing
        self._path = path
        self._read = read
        self._blocks: list[str] = []
        self.added: list[Entry] = []
        self.refused: list[Refused] = []

    def add(self, entry: Entry, lines: list[str]) -> bool:
        block = clean("\n".join(["", *lines, ""]))
        again = self._read(block, self._path, _NOBODY)
        if [(e.identity, e.substance) for e in again] != [(entry.identity, entry.substance)]:
            reason = f"the file's format would alter it; reword it so that {_LIMITS[entry.kind]}"
            self.refused.append(Refused(entry, reason))
            return False
        self._blocks.append(block)
        self.added.append(entry)
        return True

    def finish(self, extra_header: str = "") -> Addition:
        text = self._lead(extra_header) + "".join(self._blocks) if self._blocks else ""
        if self._existing.partition("\n")[0].endswith("\r"):
            text = text.replace("\n", "\r\n")
        return Addition(text, tuple(self.added), tuple(self.refused))

    def _lead(self, extra_header: str) -> str:
        if not clean(self._existing):
            return f"---\nschema: {SCHEMA}\n{extra_header}---\n"
        return "" if self._existing.endswith("\n") else "\n"


def _rule_lines(rule: Entry, number: int) -> list[str]:
    lines = [f"## {RULE_PREFIX}-{number:03d}", trim(rule.text)]
    rationale = joined_lines(rule.rationale)
    return [*lines, "", f"{RATIONALE} {rationale}"] if rationale else lines


def _decision_lines(decision: Entry, created: date) -> list[str]:
    lines = [
        f"## ADR-0{decision.key.upper()}{'0' * 9} {trim(decision.question)}",
        "kind: adr",
        "state: done",
        f"created: {created:%Y-%m-%d}",
        *field_lines(decision),
    ]
    options = option_lines(decision.options)
    return [*lines, "", *options] if options else lines
