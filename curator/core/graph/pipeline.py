"""K1 to K5 in order: a pure function of the files, the judgments and the limits."""

from collections.abc import Callable
from dataclasses import replace

from curator.core.graph.config import Config
from curator.core.graph.judgments import Judges
from curator.core.graph.model import FULL, KnowledgeGraph
from curator.core.graph.scanning.corpus import Corpus
from curator.core.graph.stages.links import links
from curator.core.graph.stages.mentions import Mentions
from curator.core.graph.stages.pages import diagrams, pages
from curator.core.graph.stages.stage import Stage
from curator.core.graph.stages.statements import statements
from curator.core.graph.stages.taxonomy import taxonomy
from curator.core.store.progress import Progress


def enrich(
    structure: KnowledgeGraph, corpus: Corpus, judges: Judges, config: Config, progress: Progress
) -> tuple[KnowledgeGraph, dict[str, Stage]]:
    """The full graph, and what each stage put into it."""
    nodes = {name: node._replace(language=None) for name, node in structure.nodes.items()}
    edges, mentions, stages = list(structure.edges), Mentions(corpus), {}
    steps: dict[str, tuple[str, Callable[[], Stage]]] = {
        "k1": ("Finding claims", lambda: statements(corpus, judges)),
        "k2": ("Classifying pages", lambda: pages(corpus, judges)),
        "k3": ("Reading diagrams", lambda: diagrams(corpus)),
        "k4": ("Finding topics", lambda: taxonomy(corpus, mentions, nodes, judges, config)),
        "k5": ("Linking", lambda: links(corpus, mentions, nodes, edges, judges, config)),
    }
    for done, (name, (task, run)) in enumerate(steps.items()):
        progress(task, done, len(steps))
        stages[name] = run()
        nodes |= stages[name].nodes
        edges += stages[name].edges
    unique = list({edge[:3]: edge for edge in edges}.values())
    return replace(structure, version=FULL, nodes=nodes, edges=unique), stages
