"""The structural graph: files, their symbols, and their imports."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from curator.core.graph import model
from curator.core.graph.anchors import Anchors, line_anchor
from curator.core.graph.model import Edge, KnowledgeGraph, Node
from curator.core.graph.scanning.corpus import Corpus
from curator.core.graph.scanning.outline import Symbol, language_of
from curator.core.graph.scanning.paths import Modules
from curator.core.problems import Json

_IMPORT_WEIGHT = 0.7


def symbol_id(path: str, symbol: Symbol) -> str:
    return f"{symbol.type}:{path}:{symbol.name}"


def structure_of(corpus: Corpus, commit: str) -> KnowledgeGraph:
    nodes = {node.id: node for node in _nodes(corpus)}
    edges = list(dict.fromkeys(_edges(corpus)))
    return KnowledgeGraph(model.STRUCTURAL, nodes, edges, _layers(nodes, []), commit=commit)


def keeping(
    ours: KnowledgeGraph, earlier: KnowledgeGraph, anchors: Anchors, *, knowledge: bool
) -> KnowledgeGraph:
    """`ours`, with what only another tool could have put into `earlier`, while that resolves.

    With `knowledge`, what a build has put there stays as well.
    """
    node_types = model.OTHER_TYPES | (model.KNOWLEDGE_TYPES if knowledge else set())
    edge_types = model.OTHER_EDGES | (model.KNOWLEDGE_EDGES if knowledge else set())
    named_by_a_build = {e.target for e in earlier.edges if e.type == "belongs_to_domain"}
    theirs = {
        node.id: node
        for node in earlier.nodes.values()
        if node.type in node_types
        and (knowledge or node.id not in named_by_a_build)
        and all(map(anchors.resolves, node.source_refs))
    }
    nodes, edges = ours.nodes | theirs, {edge[:3]: edge for edge in ours.edges}
    for edge in earlier.edges:
        joins_theirs = edge.type in model.SCANNED_EDGES and {*edge[:2]} & theirs.keys()
        if (edge.type in edge_types or joins_theirs) and {*edge[:2]} <= nodes.keys():
            edges.setdefault(edge[:3], edge)
    layers = _layers(nodes, [layer for layer in earlier.layers if not _is_folder(layer)])
    kept = replace(ours, nodes=nodes, edges=list(edges.values()), layers=layers)
    return replace(kept, tour=earlier.tour, project=earlier.project)


def looks_scanned(graph: KnowledgeGraph) -> bool:
    """Whether a graph has just the shape that `structure_of` gives."""
    is_plain = all(node.type in model.SCANNED_TYPES for node in graph.nodes.values())
    return is_plain and bool(graph.layers) and all(map(_is_folder, graph.layers))


def _nodes(corpus: Corpus) -> Iterator[Node]:
    for path in corpus.hashes:
        language = language_of(path) or ("markdown" if path in corpus.prose else "unknown")
        name = path.rpartition("/")[2]
        yield Node(f"file:{path}", "file", name, "high", (path,), language=language)
    for path, outline in corpus.code.items():
        for symbol in outline.symbols:
            anchor = line_anchor(path, symbol.start, symbol.stop)
            yield Node(symbol_id(path, symbol), symbol.type, symbol.name, "high", (anchor,))


def _edges(corpus: Corpus) -> Iterator[Edge]:
    modules = Modules(corpus.code)
    for path, outline in corpus.code.items():
        for symbol in outline.symbols:
            yield Edge(f"file:{path}", symbol_id(path, symbol), "contains")
        for target in (t for name in outline.imports for t in modules.imported(name, path)):
            if target != path:
                yield Edge(f"file:{path}", f"file:{target}", "imports", _IMPORT_WEIGHT)


def _layers(nodes: dict[str, Node], given: list[Json]) -> list[Json]:
    """The given layers, then one for each top-level folder with files that are in none of them."""
    unplaced, layers = set(nodes), {}
    for layer in given:
        members = sorted(unplaced.intersection(layer["nodeIds"]))
        unplaced.difference_update(members)
        layers[str(layer.get("id"))] = {**layer, "nodeIds": members}
    by_folder = defaultdict(list)
    for node in (nodes[name] for name in sorted(unplaced) if nodes[name].type == "file"):
        by_folder[node.path.partition("/")[0] if "/" in node.path else "root"].append(node.id)
    for folder, members in sorted(by_folder.items()):
        empty = {"id": f"layer:{folder}", "name": folder, "description": "", "nodeIds": []}
        layers.setdefault(f"layer:{folder}", empty)["nodeIds"] += members
    return [layer for layer in layers.values() if layer["nodeIds"]]


def _is_folder(layer: Json) -> bool:
    return layer.get("id") == f"layer:{layer.get('name')}" and not layer.get("description")
