"""What one repository's own files say, as an artifact."""

import os
import posixpath
import re
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import NamedTuple

from curator.core.artifacts.model import Artifact, Entry, Provenance
from curator.core.artifacts.native.places import (
    is_generated,
    is_rule_file,
    may_be_record,
    places_of,
    precedence,
    record_scope,
    scope_of,
)
from curator.core.artifacts.native.records import read_record, record_entries
from curator.core.artifacts.native.rules import rule_entries
from curator.core.artifacts.spectackle import SPEC, WORK, spec_entries, work_entries
from curator.core.artifacts.spectackle.folders import search
from curator.core.markdown.document import Document
from curator.core.problems import BadInput, Finding
from curator.core.sources.clients.imports import imports_in
from curator.core.store import git
from curator.core.store.tree import MARKDOWN, DiskTree
from curator.core.text.source import Source

_Reader = Callable[[str, str, Provenance], tuple[Entry, ...]]
_READERS: dict[str, _Reader] = {SPEC: spec_entries, WORK: work_entries}
_REMOTES = (
    re.compile(r"[a-z+]+://(?:[^/]*@)?([^/:]+)(?::[0-9]*)?/+(.+)", re.IGNORECASE),
    re.compile(r"(?:[^/]*@)?([^/:]{2,}):(?!//)/?(.+)"),  # as scp writes it
)


class _Reading(NamedTuple):
    """`places` are those of the rule file that imports this one."""

    path: str
    folder: str
    reader: _Reader
    places: tuple[str, ...] = ()


class ReadFile(NamedTuple):
    """`is_copy`: a link or a generated file, which is never written to.

    `holds_rules`: it is a rule file, or one imports it.
    """

    data: bytes
    source: Source
    entries: tuple[Entry, ...]
    is_copy: bool = False
    warnings: tuple[Finding, ...] = ()
    holds_rules: bool = False


@dataclass(frozen=True)
class Extraction:
    """`files` are those that were read, as they were then; `faults` name those that were not.

    `warnings` name the decision records whose status or sections could not be read.
    """

    artifact: Artifact
    files: dict[str, ReadFile]
    faults: tuple[Finding, ...]
    warnings: tuple[Finding, ...] = ()


def extract(folder: str | Path, source: str | None = None) -> Extraction:
    """The rules, decisions and prose of the repository in `folder`, under the label `source`."""
    if not Path(folder).is_dir():
        raise BadInput("not-a-folder", "there is no such folder", str(folder))
    return Repository(DiskTree(Path(folder)), source).read()


class Repository:
    """Searches for the files once; each `read`, on any thread, sees them as they are then."""

    def __init__(self, tree: DiskTree, label: str | None = None) -> None:
        self.label = label or default_label(tree.root)
        self._tree = tree
        self._found = search(tree, lambda path: is_rule_file(path) or may_be_record(path))
        self._parsed: dict[_Reading, ReadFile] = {}

    def read(self) -> Extraction:
        files, faults, warnings = {}, list(self._found.faults), list[Finding]()
        readings, seen = deque(self._readings()), set(self._found.files)
        while readings:
            reading = readings.popleft()
            try:
                file = self._read_file(reading)
            except BadInput as error:
                if error.code != "outside-workspace" or reading.reader in _READERS.values():
                    faults.append(error.as_finding())
                continue
            warnings += file.warnings if file else ()
            if file and (file.entries or reading.reader is not record_entries):
                files[reading.path] = file
            if file and file.holds_rules:
                imported = [path for path in self._imports(file) if path not in seen]
                seen.update(imported)
                places = reading.places or places_of(Document(file.source))
                readings += (_Reading(path, "", rule_entries, places) for path in imported)
        artifact = Artifact((self.label,), _entries(files))
        return Extraction(artifact, files, tuple(faults), tuple(warnings))

    def _readings(self) -> Iterator[_Reading]:
        for folder, name in product(self._found.folders, _READERS):
            yield _Reading(posixpath.join(folder, name), folder, _READERS[name])
        for path in sorted(filter(is_rule_file, self._found.files), key=precedence):
            yield _Reading(path, scope_of(path), rule_entries)
        for path in self._found.files:
            if not is_rule_file(path) and not os.path.islink(self._tree.root / path):
                yield _Reading(path, record_scope(path), record_entries)

    def _imports(self, file: ReadFile) -> list[str]:
        """The Markdown files that it names with `@path`. An imported manifest holds no rules."""
        targets = dict.fromkeys(found.target for found in imports_in(Document(file.source)))
        return [
            path
            for path in targets
            if path and path.endswith(MARKDOWN) and os.path.isfile(self._tree.root / path)
        ]

    def _read_file(self, reading: _Reading) -> ReadFile | None:
        data, file = self._tree.read(reading.path), self._parsed.get(reading)
        if data is None:
            return None
        if file is None or file.data != data:
            file = self._parsed[reading] = self._parse(reading, data)
        return file

    def _parse(self, reading: _Reading, data: bytes) -> ReadFile:
        path, provenance = reading.path, Provenance(self.label, reading.folder)
        if reading.reader in _READERS.values():
            source = Source.decode(data, path)
            return ReadFile(data, source, reading.reader(source.text, path, provenance))
        document = Document.decode(data, path)
        source = document.source
        if reading.reader is record_entries:
            entries, warnings = read_record(source.text, path, provenance)
            return ReadFile(data, source, entries, warnings=warnings)
        entries = rule_entries(source.text, path, provenance, reading.places or places_of(document))
        is_copy = os.path.islink(self._tree.root / path) or is_generated(source.text)
        return ReadFile(data, source, entries, is_copy, holds_rules=True)


def _entries(files: dict[str, ReadFile]) -> tuple[Entry, ...]:
    """A rule that several rule files repeat is one entry. Copies add only what is new."""
    entries: list[Entry] = []
    rules: dict[str, Entry] = {}
    for file in sorted(files.values(), key=lambda file: file.is_copy):
        if not file.holds_rules:
            entries += file.entries
            continue
        for rule in file.entries:
            first = rules.setdefault(rule.key, rule)
            if first is not rule and not file.is_copy:
                sources = tuple(sorted({*first.sources, *rule.sources}))
                origins = first.origins + rule.origins
                rules[rule.key] = replace(first, sources=sources, origins=origins)
    return (*entries, *rules.values())


def origin_of(root: Path) -> str:
    return git.run(root, "config", "remote.origin.url").strip() if git.find_repository(root) else ""


def default_label(root: Path) -> str:
    """The origin's `host/path`, never with its user or password; else its name, or the folder's."""
    return label_of_origin(origin_of(root), root)


def label_of_origin(url: str, root: Path) -> str:
    for form in _REMOTES:
        if found := form.fullmatch(url):
            return f"{found[1]}/{found[2].rstrip('/').removesuffix('.git')}"
    # Every clone of an origin on a disk shares that one's name, though not the path to it.
    name = re.split(r"[/\\]", url.rstrip("/\\").removesuffix(".git").rstrip("/\\"))[-1]
    return name if name.strip(".") else root.name
