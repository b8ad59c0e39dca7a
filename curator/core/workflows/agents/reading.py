"""The files that an agent may be given: knowledge, and nothing else of the repository."""

import posixpath
from collections.abc import Container, Iterable, Mapping
from pathlib import Path

from curator.core.artifacts.fleet.reading import FleetReader
from curator.core.artifacts.native.places import is_in_record_folder, is_rule_file, may_be_record
from curator.core.artifacts.spectackle import SPEC, WORK
from curator.core.graph.library import Graph
from curator.core.graph.scanning.walk import GUILD_WIKI
from curator.core.problems import BadInput, Json, Refusal
from curator.core.store.layout import FLEET_FILE, INBOX, MEMBERS
from curator.core.store.tree import MARKDOWN, DiskTree
from curator.core.text.names import did_you_mean
from curator.core.text.source import Source
from curator.core.text.terms import term_set

_TEXT = (*MARKDOWN, ".txt")
_OWN_FOLDERS = (INBOX, MEMBERS, GUILD_WIKI)


class Knowledge:
    """`folders` are the searched ones, and `documents` the searched files outside them."""

    def __init__(
        self, graph: Graph, folders: Mapping[str, str], documents: Container[str] = ()
    ) -> None:
        self._graph = graph
        self._tree = graph.workspace.tree
        self._folders = folders
        self._documents = documents

    def read(self, name: str) -> Source:
        """A link counts for what it leads to. `name` may be absolute, or end in an anchor."""
        path = self._tree.writable(name if self._tree.exists(name) else name.partition("#")[0])
        if not self._holds(path):
            message = (
                "cannot be read with this tool, which serves only documents that `search` finds, "
                f"rule files and {FLEET_FILE}.{self._hint(name)}"
            )
            raise BadInput("not-knowledge", message, name)
        if (data := self._tree.read(path)) is None:
            message = f"there is no such file; take a path from `search`.{self._hint(name)}"
            raise BadInput("not-found", message, name)
        return Source.decode(data, path)

    def only(self, rows: Iterable[Json]) -> list[Json]:
        """Less those that quote a link to something else, such as `.env`."""
        return [row for row in rows if self._holds(self._landing(row["path"]))]

    def _landing(self, path: str) -> str:
        try:
            return self._tree.writable(path)
        except Refusal:
            return ""

    def _holds(self, path: str) -> bool:
        if (
            path in (FLEET_FILE, *self._folders.values())
            or path in self._documents
            or is_rule_file(path)
            or f"/{path}".endswith((f"/{SPEC}", f"/{WORK}"))
        ):
            return True
        return path.lower().endswith(_TEXT) and (
            _is_shown_in(path, (*self._folders.values(), *_OWN_FOLDERS))
            or (is_in_record_folder(path) and may_be_record(path))
            or bool((graph := self._graph.current()) and f"wiki_page:{path}" in graph.nodes)
        )

    def _hint(self, name: str) -> str:
        known = [path for folder in self._folders.values() for path in self._tree.files(folder)]
        alike = [path for path in known if Path(path).stem == Path(name).stem]
        return f" Did you mean {alike[0]}?" if alike else did_you_mean(name, known)


def fleet_entries(tree: DiskTree, words: str, limit: int) -> list[Json]:
    """Those with most of the words, then the most widely held. One in dispute says so."""
    wanted, found = term_set(words), []
    for question in FleetReader(tree, FLEET_FILE).fleet().questions:
        answer = question.live_answer
        for entry in [answer] if answer else question.sides:
            text = " ".join((entry.text, entry.question, entry.decision, entry.prose))
            if shared := len(wanted & term_set(text)):
                found.append((shared, entry, answer is None and len(question.sides) > 1))
    found.sort(key=lambda hit: (-hit[0], -hit[1].count, hit[1].key))
    unwanted = ("sources", "derived_from")
    return [
        {name: value for name, value in entry.wire_fields().items() if name not in unwanted}
        | {"kind": entry.kind.value, "disputed": is_disputed}
        for _, entry, is_disputed in found[:limit]
    ]


def _is_shown_in(path: str, folders: Iterable[str]) -> bool:
    inner = (posixpath.relpath(path, folder) for folder in folders)
    return any("/." not in f"/{rest}" for rest in inner)  # which also rules out `..`
