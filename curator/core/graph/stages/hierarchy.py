"""Which topic goes below which."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from curator.core.graph.config import Config
from curator.core.graph.stages.clusters import Cluster
from curator.core.graph.stages.coverage import Coverage
from curator.core.graph.stages.phrases import key_of
from curator.core.graph.validation import ancestors

_SHARED = 2 / 3
_NARROWER = 3 / 4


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
    """Suggests parents: the clusters that a cluster is a part of."""

    def __init__(self, clusters: list[Cluster], coverage: Coverage) -> None:
        self._speakers = coverage.speakers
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
            its_words, share = set(key_of(other.name)), shared[other.id] / size
            if its_words < words and share >= 0.5:
                ranked.append((0, -len(its_words), len(other.members), other.id))
            elif share >= _SHARED and not words <= its_words and self._is_within(cluster, other):
                ranked.append((1, 0, len(other.members), other.id))
        return (topic for *_, topic in sorted(ranked))

    def _is_within(self, part: Cluster, whole: Cluster) -> bool:
        """Two labels can meet by chance. A part is seldom spoken of outside its whole."""
        ours, theirs = self._speakers[part.id], self._speakers[whole.id]
        is_narrower = len(part.members) <= _NARROWER * len(whole.members)
        return is_narrower and len(ours & theirs) >= _SHARED * len(ours) and len(ours) < len(theirs)
