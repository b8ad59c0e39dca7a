"""What a stage hands on."""

from dataclasses import dataclass, field

from curator.core.graph.model import Edge, Node
from curator.core.problems import Json


@dataclass
class Stage:
    """`candidates` has the lists of the stage's file, by name, for an agent to judge."""

    candidates: dict[str, list[Json]]
    nodes: dict[str, Node] = field(default_factory=dict)
    edges: list[Edge] = field(default_factory=list)

    def offer(self, collection: str, key: str, **evidence: object) -> None:
        self.candidates[collection].append({"candidate_key": key, **evidence})

    def add(self, node: Node, holder: str | None = None) -> None:
        """Add a node that stands in the page or file `holder`. The first with an id wins."""
        if node.id not in self.nodes:
            self.nodes[node.id] = node
            if holder:
                self.edges.append(Edge(node.id, holder, "evidenced_by"))
