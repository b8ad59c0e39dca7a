"""Adding an artifact's missing entries to this repository's own files."""

from collections.abc import Iterator
from dataclasses import dataclass

from curator.core.artifacts.extraction import Extraction
from curator.core.artifacts.fleet.clashes import likely_clashes, ruled_clashes
from curator.core.artifacts.fleet.pending import Clash, read_pending, with_pending
from curator.core.artifacts.fleet.rulings import Rulings
from curator.core.artifacts.fleet.target import Target, is_spectackle
from curator.core.artifacts.fleet.wording import gist, headline
from curator.core.artifacts.folding import diverging, fold_into
from curator.core.artifacts.likeness.pairs import Relation
from curator.core.artifacts.merging import gather
from curator.core.artifacts.model import Artifact, Conflict, Divergence, Entry
from curator.core.artifacts.settling import conflicts
from curator.core.artifacts.spectackle import Refused
from curator.core.problems import Finding, Json
from curator.core.store.changeset import ChangeSet
from curator.core.store.workspace import Workspace
from curator.core.text.display import counted

_HOW = {
    Relation.SAME: "says it in other words",
    Relation.OPPOSED: "opposes it",
    Relation.SAME_QUESTION: "answers the same question",
}


@dataclass(frozen=True)
class Fold:
    """Only `added` is written. `faults` are files of ours that may hold some of it already."""

    changes: ChangeSet
    added: tuple[Entry, ...]
    diverging: tuple[Divergence, ...]
    conflicts: tuple[Conflict, ...]
    refused: tuple[Refused, ...]
    faults: tuple[Finding, ...]
    unplaced: tuple[Entry, ...] = ()

    @property
    def summary(self) -> str:
        return f"Fold {counted(len(self.added), 'entry', 'entries')} into this repository"

    def notes(self) -> Iterator[str]:
        """What is left out, and why."""
        yield from map(str, self.faults)
        yield from map(str, self.refused)
        yield from map(_held_back, self.diverging)
        for entry in self.unplaced:
            why = "rule files hold no prose" if entry.prose else f"it is {entry.status}"
            yield f"“{headline(entry)}” is left out: {why}"
        for conflict in self.conflicts:
            yield f"“{conflict.sides[0].title}” is left out: conflict {conflict.key} is open"

    def to_json(self) -> Json:
        names = ("added", "diverging", "conflicts", "refused", "faults", "unplaced")
        return {name: [item.to_json() for item in getattr(self, name)] for name in names}


def plan_fold(
    workspace: Workspace,
    ours: Extraction,
    incoming: Artifact,
    rulings: Rulings,
    *,
    for_agents: bool = False,
) -> Fold:
    """`rulings` are those of the fleet that `incoming` is from."""
    target, held = Target(workspace, ours), ours.artifact
    is_native = target.is_native or for_agents
    answers = _live(incoming) if is_native else incoming
    keys = {entry.key for entry in incoming.entries}
    lacking = [
        entry
        for entry in fold_into(held, answers).entries
        if (prevailing := rulings.prevailing(entry.key)) == entry.key or prevailing not in keys
    ]
    unplaced = [e for e in lacking if is_native and (e.prose or not e.is_in_force)]
    missing = {e.key: e for e in lacking if not is_native or (e.is_in_force and not e.prose)}

    exact = diverging(held, answers)
    pending = {clash.theirs.key: clash for clash in read_pending(workspace.tree, held)}
    resolved = {resolution.key for resolution in incoming.resolutions}
    pending |= {
        found.key: Clash(found.ours, found.theirs, is_settled=found.key in resolved)
        for found in exact
        if found.ours.is_live and not is_spectackle(found.ours.origins[0].path)
    }
    pending |= {clash.theirs.key: clash for clash in ruled_clashes(held.entries, missing, rulings)}
    free = sorted((e for key, e in missing.items() if key not in pending), key=lambda e: -e.count)
    likely = likely_clashes(held.entries, free, rulings, among_them=is_native)
    pending |= {clash.theirs.key: clash for clash in likely}

    written = target.add(
        [e for key, e in missing.items() if key not in pending], for_agents=for_agents
    )
    return Fold(
        written.changes + with_pending(workspace.tree, pending.values()),
        added=tuple(written.added),
        diverging=(*exact, *(clash for key, clash in pending.items() if key in missing)),
        conflicts=tuple(c for c in conflicts(incoming) if not is_native or c.live_answer is None),
        refused=tuple(written.refused),
        faults=ours.faults,
        unplaced=tuple(unplaced),
    )


def _live(artifact: Artifact) -> Artifact:
    answers = (question.live_answer for question in gather([artifact]))
    return Artifact(
        artifact.sources, tuple(answer for answer in answers if answer and answer.is_live)
    )


def _held_back(divergence: Divergence) -> str:
    ours, theirs = divergence.ours, divergence.theirs
    if not isinstance(divergence, Clash):
        return f"“{ours.title}” keeps our answer, “{gist(ours)}”, and not “{gist(theirs)}”"
    verb = _HOW[divergence.relation]
    how = verb if divergence.is_settled else f"probably {verb}"
    return f"“{headline(theirs, 50)}” waits in the inbox: “{headline(ours, 50)}” {how}"
