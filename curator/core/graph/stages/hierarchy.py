"""Which topic goes below which."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from curator.core.graph.config import Config
from curator.core.graph.stages.clusters import Cluster
from curator.core.graph.stages.phrases import key_of
from curator.core.graph.validation import ancestors

_SHARED = 2 / 3


class Hierarchy:
    """Starts from the parents that were judged, and adds only those that break no invariant."""

    def __init__(self, judged: Mapping[str, str], config: Config) -> None:
        self.parents = dict(judged)
        self._config = config

    def place(self, topic: str, wanted: Iterator[str]) -> None:
        """Put `topic` below the first of these that has room."""
        children = Counter(self.parents.values())
        below = (ancestors(other, self.parents) for other in self.parents if children[topic])
        height = max((line.index(topic) + 1 for line in below if topic in line), default=0)
        for parent in wanted:
            line = [parent, *ancestors(parent, self.parents)]
            has_room = children[parent] < self._config.max_branching
            if has_room and topic not in line and len(line) + height <= self._config.max_depth:
                self.parents[topic] = parent
                return


class Containment:
    """Suggests parents: larger clusters that hold most of a cluster's members."""

    def __init__(self, clusters: list[Cluster]) -> None:
        self._holding: dict[str, list[Cluster]] = defaultdict(list)
        for cluster in clusters:
            for member in cluster.members:
                self._holding[member].append(cluster)

    def parents_of(self, cluster: Cluster) -> Iterator[str]:
        """First one whose name is part of this one's, then the smallest."""
        others = {o.id: o for member in cluster.members for o in self._holding[member]}
        shared = Counter(o.id for member in cluster.members for o in self._holding[member])
        words, size, ranked = set(key_of(cluster.name)), len(cluster.members), []
        for other in others.values():
            is_namesake = set(key_of(other.name)) < words
            holds_most = shared[other.id] >= (0.5 if is_namesake else _SHARED) * size
            if holds_most and len(other.members) > size:
                ranked.append((not is_namesake, len(other.members), other.id))
        return (topic for *_, topic in sorted(ranked))
