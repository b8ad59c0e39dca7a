"""Adding an artifact's missing entries to this repository's own files."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from curator.core.artifacts.extraction import Extraction
from curator.core.artifacts.fleet.wording import gist
from curator.core.artifacts.folding import diverging, fold_into
from curator.core.artifacts.model import Artifact, Conflict, Divergence, Entry, EntryKind
from curator.core.artifacts.settling import conflicts
from curator.core.artifacts.spectackle import (
    SPEC,
    WORK,
    Addition,
    Refused,
    highest_rule_number,
    spec_addition,
    work_addition,
)
from curator.core.problems import Finding, Json
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.store.workspace import Workspace
from curator.core.text.display import counted
from curator.core.text.source import Edit, Source


@dataclass(frozen=True)
class Fold:
    """Only `added` is written. `faults` are files of ours that may hold some of it already."""

    changes: ChangeSet
    added: tuple[Entry, ...]
    diverging: tuple[Divergence, ...]
    conflicts: tuple[Conflict, ...]
    refused: tuple[Refused, ...]
    faults: tuple[Finding, ...]

    @property
    def summary(self) -> str:
        return f"Fold {counted(len(self.added), 'entry', 'entries')} into this repository"

    def notes(self) -> Iterator[str]:
        """What is left out, and why."""
        yield from map(str, self.faults)
        yield from map(str, self.refused)
        for divergence in self.diverging:
            ours, theirs = divergence.ours, divergence.theirs
            yield f"“{ours.title}” keeps our answer, “{gist(ours)}”, and not “{gist(theirs)}”"
        for conflict in self.conflicts:
            yield f"“{conflict.sides[0].title}” is left out: conflict {conflict.key} is open"

    def to_json(self) -> Json:
        names = ("added", "diverging", "conflicts", "refused", "faults")
        return {name: [item.to_json() for item in getattr(self, name)] for name in names}


def plan_fold(workspace: Workspace, ours: Extraction, incoming: Artifact) -> Fold:
    missing = fold_into(ours.artifact, incoming).entries
    highest = highest_rule_number(file.source.text for file in ours.files.values())
    today = workspace.clock().date()
    parts = []
    if any(entry.kind is not EntryKind.ADR for entry in missing):
        parts.append(
            _append(workspace, SPEC, lambda old: spec_addition(old, SPEC, missing, highest))
        )
    if any(entry.kind is EntryKind.ADR for entry in missing):
        parts.append(_append(workspace, WORK, lambda old: work_addition(old, WORK, missing, today)))
    return Fold(
        ChangeSet(change for change, _ in parts),
        added=tuple(entry for _, addition in parts for entry in addition.added),
        diverging=diverging(ours.artifact, incoming),
        conflicts=conflicts(incoming),
        refused=tuple(refused for _, addition in parts for refused in addition.refused),
        faults=ours.faults,
    )


def _append(
    workspace: Workspace, path: str, add: Callable[[str], Addition]
) -> tuple[FileChange, Addition]:
    before = workspace.tree.read(path)
    source = Source.decode(before or b"", path)
    # Given whole lines that end in LF, the addition leaves line ends to `Source`.
    addition = add("".join(f"{line}\n" for line in source.lines))
    lines = addition.text.split("\n")[:-1]
    after = source.edited([Edit.insert(len(source.lines), lines)]) if lines else before
    return FileChange(path, before, after), addition
