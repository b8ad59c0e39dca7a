"""The invariants of a graph. One that breaks any of them is not written."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise

from curator.core.graph import model
from curator.core.graph.anchors import Anchors
from curator.core.graph.config import Config
from curator.core.graph.model import KnowledgeGraph, Node, slug_of

_NODE_TYPES = model.SCANNED_TYPES | model.KNOWLEDGE_TYPES | model.OTHER_TYPES
_EDGE_TYPES = model.SCANNED_EDGES | model.KNOWLEDGE_EDGES | model.OTHER_EDGES
_SPELLED_OUT = {"src": "source", "lib": "library", "pkg": "package"}


def violations(graph: KnowledgeGraph, config: Config, anchors: Anchors) -> Iterator[str]:
    if not graph.nodes:
        yield "there is no file to read"
    layers = Counter(name for layer in graph.layers for name in layer["nodeIds"])
    for node in graph.nodes.values():
        if node.type == "file" and layers[node.id] != 1:
            yield f"{node.id} is in {layers[node.id]} layers"
        yield from _of_node(node, config, anchors)
    yield from _of_edges(graph)
    yield from _of_flows(graph)
    parents = {e.source: e.target for e in graph.edges if e.type == "subtopic_of"}
    yield from taxonomy_violations(parents, {n.id: n.name for n in graph.nodes.values()}, config)


def taxonomy_violations(
    parents: Mapping[str, str], names: Mapping[str, str], config: Config
) -> Iterator[str]:
    for parent, children in Counter(parents.values()).items():
        if children > config.max_branching:
            yield f"“{names[parent]}” has {children} subtopics; the limit is {config.max_branching}"
    for topic in parents:
        above = ancestors(topic, parents)
        if topic in above:
            yield f"“{names[topic]}” is below itself"
        elif len(above) > config.max_depth:
            yield f"“{names[topic]}” is {len(above)} levels deep; the limit is {config.max_depth}"


def ancestors(topic: str, parents: Mapping[str, str]) -> list[str]:
    """The nearest first. In a cycle, each once."""
    above: list[str] = []
    while topic in parents and parents[topic] not in above:
        topic = parents[topic]
        above.append(topic)
    return above


def folder_word(name: str, paths: Collection[str]) -> str | None:
    """A word that keeps `name` from being a domain's, since a top-level folder is called so."""
    folders = {path.partition("/")[0].lower() for path in paths if "/" in path}
    taken = {w for f in folders for w in (f, f.removesuffix("s"), _SPELLED_OUT.get(f))}
    slug = slug_of(name)
    return next((word for word in (slug, *slug.split("-")) if word in taken), None)


def _of_node(node: Node, config: Config, anchors: Anchors) -> Iterator[str]:
    if node.type not in _NODE_TYPES:
        yield f"{node.id} has the unknown type {node.type!r}"
    if node.type in model.KNOWLEDGE_TYPES:
        if node.category not in model.CATEGORIES:
            yield f"{node.id} has the unknown category {node.category!r}"
        for anchor in node.source_refs or ("",):
            if not anchors.resolves(anchor):
                yield f"the anchor {anchor!r} of {node.id} leads nowhere"
    if node.type == "topic" and node.weight < config.min_topic_importance:
        yield f"“{node.name}” scores under {config.min_topic_importance}"


def _of_edges(graph: KnowledgeGraph) -> Iterator[str]:
    for edge in graph.edges:
        if edge.type not in _EDGE_TYPES or not 0 <= edge.weight <= 1:
            yield f"the edge {edge.key} has an unknown type or a weight outside 0 to 1"
        if edge.source not in graph.nodes or edge.target not in graph.nodes:
            yield f"the edge {edge.key} points to a missing node"
    if len({edge[:3] for edge in graph.edges}) < len(graph.edges):
        yield "an edge is repeated"
    children = Counter(edge.source for edge in graph.edges if edge.type == "subtopic_of")
    yield from (f"{topic} has {count} parents" for topic, count in children.items() if count > 1)


def _of_flows(graph: KnowledgeGraph) -> Iterator[str]:
    """Along a chain of steps that does not branch, weights never fall."""
    leaving = defaultdict(list)
    for edge in graph.edges:
        if edge.type == "flow_step":
            leaving[edge.source].append(edge)
    for steps in leaving.values():
        chain = [*steps, *leaving.get(steps[0].target, ())]
        if len(steps) == 1 and len(chain) == 2:
            falling = (later for first, later in pairwise(chain) if later.weight < first.weight)
            yield from (
                f"the weights of a flow's steps must rise, but fall at {edge.key}"
                for edge in falling
            )
