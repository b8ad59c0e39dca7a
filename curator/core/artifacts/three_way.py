"""Merging two descendants of one artifact, entry by entry.

Unlike `merging.merge`, which only ever adds, this knows the ancestor, and so honours removals.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from curator.core.artifacts.model import Artifact, Entry, Identity, Resolution
from curator.core.artifacts.reconciling import Irreconcilable, reconcile, three_way_set

_NOTHING = Artifact()


@dataclass(frozen=True)
class Standoff:
    """A disagreement that the format cannot hold as two answers to one question.

    Each version is all that its branch says about the entry, and is empty if it has none.
    """

    key: str
    base: Artifact
    ours: Artifact
    theirs: Artifact


@dataclass(frozen=True)
class Merged:
    """
    artifact: everything but the entries in `standoffs`.
    disputed: the keys of conflicts in `artifact` that this merge has opened.
    """

    artifact: Artifact
    disputed: tuple[str, ...] = ()
    standoffs: tuple[Standoff, ...] = ()

    @property
    def disagreements(self) -> list[str]:
        return sorted([*self.disputed, *(standoff.key for standoff in self.standoffs)])

    def settled(self, standoff: Standoff, version: Artifact) -> "Merged":
        others = tuple(other for other in self.standoffs if other != standoff)
        return replace(self, artifact=_joined([self.artifact, version]), standoffs=others)


def merge_three_way(base: Artifact, ours: Artifact, theirs: Artifact) -> Merged:
    """Swapping `ours` and `theirs` changes nothing but the order within a standoff."""
    if theirs == base or ours == base:
        return Merged((ours if theirs == base else theirs).in_order())
    parts: list[Artifact] = []
    disputed: list[str] = []
    standoffs: list[Standoff] = []
    for key, old, mine, other in _versions(base, ours, theirs):
        if other in (old, mine):
            parts.append(mine)
        elif mine == old:
            parts.append(other)
        else:
            try:
                part, is_disputed = reconcile(old, mine, other)
            except Irreconcilable:
                standoffs.append(Standoff(key, old, mine, other))
            else:
                parts.append(part)
                if is_disputed:
                    disputed.append(key)
    sources = three_way_set(base.sources, ours.sources, theirs.sources)
    if removed := {*ours.sources, *theirs.sources} - sources:  # unless an entry still names them
        sources |= removed & {name for p in parts for e in p.entries for name in e.repositories}
    artifact = _joined([Artifact(tuple(sources)), *parts])
    return Merged(artifact, tuple(disputed), tuple(standoffs))


def _versions(*artifacts: Artifact) -> Iterator[tuple[str, Artifact, Artifact, Artifact]]:
    base, ours, theirs = map(_by_identity, artifacts)
    for identity in sorted(ours.keys() | theirs.keys()):
        old, mine, other = (parts.get(identity, _NOTHING) for parts in (base, ours, theirs))
        yield identity[1], old, mine, other


def _by_identity(artifact: Artifact) -> dict[Identity, Artifact]:
    entries: defaultdict[Identity, list[Entry]] = defaultdict(list)
    resolutions: defaultdict[Identity, list[Resolution]] = defaultdict(list)
    for entry in artifact.entries:
        entries[entry.identity].append(entry)
    for resolution in artifact.resolutions:
        resolutions[resolution.identity].append(resolution)
    return {
        identity: Artifact((), tuple(entries[identity]), tuple(resolutions.get(identity, ())))
        for identity in entries.keys() | resolutions.keys()
    }


def _joined(parts: list[Artifact]) -> Artifact:
    return Artifact(
        tuple(source for part in parts for source in part.sources),
        tuple(entry for part in parts for entry in part.entries),
        tuple(resolution for part in parts for resolution in part.resolutions),
    ).in_order()
