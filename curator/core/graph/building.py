"""A scan or a build, as the changes that it would write."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

from curator.core.graph import model, wire
from curator.core.graph.anchors import Anchors
from curator.core.graph.config import Config
from curator.core.graph.judgments import Judges, run_folder
from curator.core.graph.model import KnowledgeGraph
from curator.core.graph.pipeline import enrich
from curator.core.graph.scanning.corpus import OutlineCache, read_corpus
from curator.core.graph.scanning.structure import keeping, looks_scanned, structure_of
from curator.core.graph.scanning.walk import Listing, Skipped
from curator.core.graph.stages.stage import Stage
from curator.core.graph.staleness import baseline_bytes, read_baseline
from curator.core.graph.validation import violations
from curator.core.problems import Refusal
from curator.core.store import git
from curator.core.store.changeset import ChangeSet, Role
from curator.core.store.layout import GRAPH_JUDGMENTS
from curator.core.store.progress import Progress
from curator.core.store.tree import Tree
from curator.core.store.workspace import Workspace
from curator.core.text.display import counted

Phase = Literal["round1", "round2", "finalize"]
_ROUNDS = {"round1": ("k1", "k2", "k3", "k4"), "round2": ("k5",), "finalize": ()}


@dataclass(frozen=True)
class Build:
    """`changes` is empty if the files are as they should be already."""

    graph: KnowledgeGraph
    changes: ChangeSet
    summary: str
    files: int
    skipped: list[Skipped]


class Builder:
    """`replace_theirs` allows losing what another tool has put into the graph."""

    def __init__(
        self,
        workspace: Workspace,
        tree: Tree,
        listing: Listing,
        progress: Progress,
        replace_theirs: bool,
    ) -> None:
        self._workspace = workspace
        self._tree = tree
        self._progress = progress
        self._replace_theirs = replace_theirs
        self._anchors = Anchors(tree)
        self._earlier = wire.read_graph(tree)
        self._corpus = read_corpus(tree, listing, OutlineCache(workspace.cache_folder), progress)

    def scan(self) -> Build:
        """The structure alone; in a full graph, the knowledge stays while it resolves."""
        is_full = self._earlier is not None and self._earlier.version == model.FULL
        graph = self._structure(knowledge=is_full)
        if is_full:
            nodes = {name: node._replace(language=None) for name, node in graph.nodes.items()}
            graph = replace(graph, version=model.FULL, nodes=nodes)
        self._guard(graph)
        if not graph.nodes:
            raise Refusal("invalid-graph", "there is no file to scan, so nothing was written")
        return self._made(
            graph, self._put_graph(graph), f"Scan {counted(len(self._corpus.hashes), 'file')}"
        )

    def build(self, run_id: str | None, phase: Phase | None) -> Build:
        folder, config = run_folder(run_id), Config.read(self._tree)
        judges = Judges.read(self._tree, folder)
        graph, stages = enrich(self._structure(), self._corpus, judges, config, self._progress)
        ignore = f"{folder}/.gitignore"
        changes = ChangeSet() if self._tree.exists(ignore) else self._put(ignore, b"*\n")
        for name in _ROUNDS[phase] if phase else stages:
            changes += self._candidates(folder, name, stages[name])
        if phase in ("round1", "round2"):
            return self._made(graph, changes, f"List the graph's candidates for {phase}")
        self._progress("Checking", 0, 2)
        self._guard(graph)
        self._validate(graph, config)
        self._progress("Writing", 1, 2)
        changes += self._projection(graph, run_id)
        changes += self._put(
            wire.BASELINE, baseline_bytes(self._corpus, judges.inputs_digests(config))
        )
        if kept := judges.kept_bytes():
            changes += ChangeSet.put(self._tree, GRAPH_JUDGMENTS, kept)
        topics = counted(len(graph.of_type("topic")), "topic")
        summary = f"Build the graph: {topics} from {counted(len(self._corpus.hashes), 'file')}"
        return self._made(graph, changes, summary)

    def _structure(self, *, knowledge: bool = False) -> KnowledgeGraph:
        commit = git.run(self._workspace.root, "rev-parse", "--verify", "HEAD").strip()
        ours = structure_of(self._corpus, commit or "unknown")
        if self._earlier is None:
            return ours
        return keeping(ours, self._earlier, self._anchors, knowledge=knowledge)

    def _guard(self, graph: KnowledgeGraph) -> None:
        """Refuse to lose anything of a graph that curator did not write."""
        earlier = self._earlier
        if earlier is None or self._replace_theirs:
            return
        is_known = earlier.version in (model.STRUCTURAL, model.FULL)
        was_built_here = "curator" in (read_baseline(self._tree) or {})
        if is_known and (
            looks_scanned(earlier) or (was_built_here and earlier.version == model.FULL)
        ):
            return
        gone = (node for node in earlier.nodes.values() if node.id not in graph.nodes)
        lost = [node.id for node in gone if all(map(self._anchors.resolves, node.source_refs))]
        if lost or not is_known:
            loss = f"{counted(len(lost), 'node')}, such as {lost[0]}," if lost else "its format"
            message = (
                f"was written by another tool, and {loss} would be lost; "
                "run `curator graph build --replace` to overwrite it"
            )
            raise Refusal("foreign-graph", message, wire.GRAPH)

    def _validate(self, graph: KnowledgeGraph, config: Config) -> None:
        if faults := list(islice(violations(graph, config, self._anchors), 3)):
            advice = (
                " Fix the agent's judgment file, or `curator reopen` the decision that caused this."
            )
            message = f"the graph was not written: {'; '.join(faults)}."
            raise Refusal("invalid-graph", message + (advice if graph.nodes else ""))

    def _projection(self, graph: KnowledgeGraph, run_id: str | None) -> ChangeSet:
        """K6. The sidecar alone knows of runs and time, and changes only with a reason."""
        changes = self._put_graph(graph)
        changes += self._put(wire.RECALL, wire.recall_bytes(graph))
        sidecar = wire.provenance_bytes(graph, run_id, self._workspace.timestamp())
        before = self._tree.read(wire.PROVENANCE) or b""
        is_same_run = (
            before.partition(b'"generated_at"')[0] == sidecar.partition(b'"generated_at"')[0]
        )
        return (
            changes + self._put(wire.PROVENANCE, sidecar) if changes or not is_same_run else changes
        )

    def _candidates(self, folder: str, name: str, stage: Stage) -> ChangeSet:
        header = {"schema_version": "guild.knowledge.candidates.v1", "stage": name}
        path = f"{folder}/{name}-{'nodes' if name == 'k3' else 'candidates'}.json"
        return self._put(path, wire.dump({**header, **stage.candidates}))

    def _put_graph(self, graph: KnowledgeGraph) -> ChangeSet:
        """Where the graph is the whole operation, a later one blocks its undo and is not remade."""
        is_alone = self._tree is self._workspace.tree
        role: Role = "content" if is_alone else "derived"
        return ChangeSet.put(self._tree, wire.GRAPH, wire.graph_bytes(graph), role)

    def _put(self, path: str, data: bytes) -> ChangeSet:
        return ChangeSet.put(self._tree, path, data, "derived")

    def _made(self, graph: KnowledgeGraph, changes: ChangeSet, summary: str) -> Build:
        self._progress("Writing", 2, 2)
        return Build(graph, changes, summary, len(self._corpus.hashes), self._corpus.skipped)
