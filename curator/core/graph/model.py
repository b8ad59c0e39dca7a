"""Nodes, edges, and the graph that holds them."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from curator.core.problems import Json
from curator.core.text.names import slugify

STRUCTURAL, FULL = "guild.knowledge_graph.v1", "guild.knowledge_graph.v2"
UNCLASSIFIED = "note"
LEVELS = ("high", "medium", "low")


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SCANNED_TYPES = words("file function class")
KNOWLEDGE_TYPES = words("topic concept claim entity wiki_page diagram")
OTHER_TYPES = words("""domain module config document service table endpoint pipeline schema
    resource flow step article source""")
CATEGORIES = words("""function class module config endpoint pipeline schema concept fact claim
    principle definition example guide tutorial reference overview changelog architecture decision
    standard recipe checklist component domain diagram index note""")
SCANNED_EDGES = words("contains imports")
KNOWLEDGE_EDGES = words("related subtopic_of belongs_to_domain evidenced_by relates_to mentions")
OTHER_EDGES = words("""defines exports inherits implements implemented_by calls subscribes
    publishes middleware reads_from writes_to transforms validates depends_on tested_by configures
    similar_to deploys serves provisions triggers migrates documents routes defines_schema
    contains_flow flow_step cross_domain cites contradicts builds_on exemplifies categorized_under
    authored_by""")


class Node(NamedTuple):
    """The fields are in the order in which they are written; those that are None are left out."""

    id: str
    type: str
    name: str
    confidence: str
    source_refs: tuple[str, ...]
    category: str | None = None
    importance_score: float | None = None
    importance: str | None = None
    topic_path: tuple[str, ...] | None = None
    labels: tuple[str, ...] | None = None
    language: str | None = None

    @property
    def anchor(self) -> str:
        return self.source_refs[0] if self.source_refs else ""

    @property
    def path(self) -> str:
        return self.anchor.partition("#")[0]

    @property
    def weight(self) -> float:
        """Importance as a number, for any type of node."""
        if self.importance_score is not None:
            return self.importance_score
        return {"high": 0.8, "medium": 0.4, "low": 0.1}.get(self.importance or "", 0)


class Edge(NamedTuple):
    source: str
    target: str
    type: str
    weight: float = 1
    direction: str = "out"
    description: str | None = None

    @property
    def key(self) -> str:
        return f"{self.source}→{self.target}:{self.type}"


@dataclass(frozen=True)
class KnowledgeGraph:
    version: str
    nodes: dict[str, Node]
    edges: list[Edge]
    layers: list[Json] = field(default_factory=list)
    tour: list[Json] = field(default_factory=list)
    project: Json = field(default_factory=lambda: {"name": "project", "description": ""})
    commit: str = "unknown"

    def of_type(self, node_type: str) -> list[Node]:
        """The most important first."""
        found = self._by_type.get(node_type, [])
        return sorted(found, key=lambda node: (-node.weight, node.name.casefold(), node.id))

    def edges_of(self, node_id: str) -> list[Edge]:
        return self._touching.get(node_id, [])

    def targets(self, node_id: str, edge_type: str) -> list[Node]:
        edges = (e for e in self.edges_of(node_id) if e.type == edge_type and e.source == node_id)
        return [self.nodes[edge.target] for edge in edges]

    def sources(self, node_id: str, edge_type: str) -> list[Node]:
        edges = (e for e in self.edges_of(node_id) if e.type == edge_type and e.target == node_id)
        return [self.nodes[edge.source] for edge in edges]

    def parent(self, topic_id: str) -> Node | None:
        return next(iter(self.targets(topic_id, "subtopic_of")), None)

    def members(self, node_id: str) -> list[Node]:
        """What a topic stands on, or what all the topics of a domain do."""
        topics = [topic.id for topic in self.sources(node_id, "belongs_to_domain")] or [node_id]
        return list(dict.fromkeys(n for t in topics for n in self.targets(t, "evidenced_by")))

    @cached_property
    def _by_type(self) -> dict[str, list[Node]]:
        by_type = defaultdict(list)
        for node in self.nodes.values():
            by_type[node.type].append(node)
        return by_type

    @cached_property
    def _touching(self) -> dict[str, list[Edge]]:
        touching = defaultdict(list)
        for edge in self.edges:
            touching[edge.source].append(edge)
            touching[edge.target].append(edge)
        return touching


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:8]


def anchored_id(node_type: str, name: str, anchor: str) -> str:
    return f"{node_type}:{anchor}:" + short_hash(f"{name.strip().lower()}\0{anchor}")


def topic_id(members: Iterable[str]) -> str:
    return "topic:" + short_hash("|".join(sorted(members)))


FALLBACK = topic_id(["project-knowledge"])
"""The topic of the pages that have no other."""
APPARATUS = topic_id(["indexes-and-evidence"])
"""The topic of the pages that only serve other pages."""
SHELVES = frozenset([FALLBACK, APPARATUS])
"""These hold pages, and are no subjects."""


def slug_of(name: str) -> str:
    """C, C++ and C# are three subjects."""
    return slugify(re.sub(r"(?<=\w)#", "sharp", name.replace("++", "pp")))


def band(score: float) -> str:
    return "high" if score >= 0.8 else "medium" if score >= 0.5 else "low"
