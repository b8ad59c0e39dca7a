"""Which stages have inputs that changed since the last build."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from curator.core.graph import wire
from curator.core.graph.anchors import Landmarks
from curator.core.graph.scanning.outline import hash_of, language_of
from curator.core.graph.scanning.parsing import outline_of
from curator.core.graph.scanning.walk import DIAGRAMS, MARKDOWN, Listing
from curator.core.problems import BadInput, Json
from curator.core.store.tree import Tree
from curator.core.text.display import counted
from curator.core.text.source import Source

if TYPE_CHECKING:
    from curator.core.graph.scanning.corpus import Corpus

STAGES = ("k1", "k2", "k3", "k4", "k5", "k6")
_VERSION = "guild.kstage_fingerprint.v1"
_MAPS = ("files", "docCommentHashes", "nonCommentHashes")
_STRUCTURE = "structure"
_KNOWLEDGE_NODE = re.compile(rb'"type":\s*"(topic|wiki_page|concept|claim|entity|diagram)"')


@dataclass(frozen=True)
class Staleness:
    stages: frozenset[str]
    structure: bool
    clobbered: bool
    reason: str

    def __bool__(self) -> bool:
        return bool(self.stages) or self.structure

    def to_json(self) -> Json:
        return {
            **{stage: stage in self.stages for stage in STAGES},
            "structuralSkip": not self.structure,
            "knowledgeTierClobbered": self.clobbered,
            "reason": self.reason,
        }


def baseline_bytes(corpus: "Corpus", judged: Mapping[str, str]) -> bytes:
    return wire.dump(
        {
            "version": _VERSION,
            "files": corpus.hashes,
            "docCommentHashes": {path: code.comment_hash for path, code in corpus.code.items()},
            "nonCommentHashes": {path: code.code_hash for path, code in corpus.code.items()},
            "mermaidDocs": corpus.with_mermaid,
            "curator": dict(judged),
        }
    )


def read_baseline(tree: Tree) -> Json | None:
    try:
        baseline = wire.load(tree, wire.BASELINE, "") or {}
    except BadInput:
        return None
    has_maps = all(isinstance(baseline.get(name), dict) for name in _MAPS)
    has_rest = isinstance(baseline.get("mermaidDocs"), list)
    return baseline if baseline.get("version") == _VERSION and has_maps and has_rest else None


def staleness(tree: Tree, listing: Listing, judged: Mapping[str, str]) -> Staleness:
    baseline = read_baseline(tree)
    if baseline is None:
        return Staleness(frozenset(STAGES), True, False, "there is no record of an earlier build")
    stale, reasons, changed = set[str](), [], []
    for path, data in _changed(tree, listing, baseline):
        if touched := set(_touched(path, data, listing, baseline)):
            stale |= touched
            changed.append(path)
    if changed:
        others = f" and {counted(len(changed) - 1, 'other file')}" if changed[1:] else ""
        reasons.append(f"{changed[0]}{others} changed")
    before = baseline.get("curator")
    if isinstance(before, dict) and (rejudged := {s for s in judged if before.get(s) != judged[s]}):
        stale |= rejudged
        reasons.append("decisions, model answers or settings changed")
    has_pages = any(listing.is_page(path) for path in listing.paths)
    clobbered = has_pages and not _KNOWLEDGE_NODE.search(tree.read(wire.GRAPH) or b"")
    if clobbered:
        stale.add("k2")
        reasons.append("its topics and pages are missing from the file")
    elif not (tree.exists(wire.GRAPH) and tree.exists(wire.RECALL)):
        stale.add("k6")
        reasons.append("the graph or its search file is missing")
    stages = frozenset(stale - {_STRUCTURE})
    stages |= {"k4", "k5", "k6"} if stages else set()
    return Staleness(stages, _STRUCTURE in stale, clobbered, "; ".join(reasons) or "nothing stale")


def _changed(tree: Tree, listing: Listing, baseline: Json) -> Iterator[tuple[str, bytes | None]]:
    listed = set(listing.paths)
    for path in sorted(listed | baseline["files"].keys()):
        try:
            data = tree.read(path) if path in listed else None
        except BadInput:
            data = None
        digest = None if data is None else hashlib.sha256(data).hexdigest()
        if digest != baseline["files"].get(path):
            yield path, data


def _touched(path: str, data: bytes | None, listing: Listing, baseline: Json) -> Iterator[str]:
    if language := language_of(path):
        comments, code = _hashes(path, data, language)
        if comments != baseline["docCommentHashes"].get(path, hash_of([])):
            yield "k1"
        if code is None or code != baseline["nonCommentHashes"].get(path):
            yield _STRUCTURE
    elif path.lower().endswith(MARKDOWN):
        yield "k1"
        if listing.is_page(path):
            yield "k2"
        if path in baseline["mermaidDocs"] or _has_mermaid(path, data):
            yield "k3"
    elif path.lower().endswith(DIAGRAMS):
        yield "k3"
    elif data is None or path not in baseline["files"]:
        yield _STRUCTURE  # any other file is only a node


def _hashes(path: str, data: bytes | None, language: str) -> tuple[str, str | None]:
    try:
        outline = None if data is None else outline_of(data, path, language)
    except BadInput:
        outline = None
    return (outline.comment_hash, outline.code_hash) if outline else (hash_of([]), None)


def _has_mermaid(path: str, data: bytes | None) -> bool:
    try:
        return bool(Landmarks(Source.decode(data or b"", path)).mermaid)
    except BadInput:
        return False
