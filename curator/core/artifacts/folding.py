"""What an artifact would bring to a workspace. The workspace's own answers always stay."""

from collections import Counter, defaultdict

from curator.core.artifacts.merging import merge
from curator.core.artifacts.model import Artifact, Divergence, Entry, Identity


def fold_into(current: Artifact, incoming: Artifact) -> Artifact:
    """The entries of `incoming` that `current` lacks, without its open conflicts."""
    held = {entry.identity for entry in current.entries}
    missing = tuple(entry for entry in _undisputed(incoming) if entry.identity not in held)
    return Artifact(incoming.sources, missing)


def diverging(current: Artifact, incoming: Artifact) -> tuple[Divergence, ...]:
    """The answers of `incoming` that `current` contradicts, without its open conflicts."""
    held: defaultdict[Identity, list[Entry]] = defaultdict(list)
    for entry in current.entries:
        held[entry.identity].append(entry)
    return tuple(
        Divergence(ours[0], theirs)
        for theirs in _undisputed(incoming)
        if (ours := held.get(theirs.identity))
        and all(entry.substance != theirs.substance for entry in ours)
    )


def _undisputed(artifact: Artifact) -> list[Entry]:
    entries = merge(artifact).entries
    sides = Counter(entry.identity for entry in entries)
    return [entry for entry in entries if sides[entry.identity] == 1]
