"""What one repository's own files say, as an artifact."""

import posixpath
import re
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import NamedTuple

from curator.core.artifacts.model import Artifact, Entry, Provenance
from curator.core.artifacts.spectackle import SPEC, WORK, spec_entries, work_entries
from curator.core.artifacts.spectackle.folders import find_folders
from curator.core.problems import BadInput, Finding
from curator.core.store import git
from curator.core.store.tree import DiskTree
from curator.core.text.source import Source

_READERS = {SPEC: spec_entries, WORK: work_entries}
_REMOTES = (
    re.compile(r"[a-z+]+://(?:[^/]*@)?([^/:]+)(?::[0-9]*)?/+(.+)", re.IGNORECASE),
    re.compile(r"(?:[^/]*@)?([^/:]{2,}):(?!//)/?(.+)"),  # as scp writes it
)


class ReadFile(NamedTuple):
    data: bytes
    source: Source
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class Extraction:
    """`files` are those that were read, as they were then; `faults` name those that were not."""

    artifact: Artifact
    files: dict[str, ReadFile]
    faults: tuple[Finding, ...]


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
        self._folders, self._faults = find_folders(tree)
        self._parsed: dict[str, ReadFile] = {}

    def read(self) -> Extraction:
        files, faults = {}, list(self._faults)
        for folder, name in product(self._folders, _READERS):
            try:
                if file := self._read_file(folder, name):
                    files[file.source.path] = file
            except BadInput as error:
                faults.append(error.as_finding())
        entries = tuple(entry for file in files.values() for entry in file.entries)
        return Extraction(Artifact((self.label,), entries), files, tuple(faults))

    def _read_file(self, folder: str, name: str) -> ReadFile | None:
        path = posixpath.join(folder, name)
        data, file = self._tree.read(path), self._parsed.get(path)
        if data is None:
            return None
        if file is None or file.data != data:
            source = Source.decode(data, path)
            entries = _READERS[name](source.text, path, Provenance(self.label, folder))
            file = self._parsed[path] = ReadFile(data, source, entries)
        return file


def default_label(root: Path) -> str:
    """The origin's `host/path`, never with its user or password; else the folder's name."""
    url = git.run(root, "config", "remote.origin.url").strip() if git.find_repository(root) else ""
    for form in _REMOTES:
        if found := form.fullmatch(url):
            return f"{found[1]}/{found[2].rstrip('/').removesuffix('.git')}"
    return root.name
