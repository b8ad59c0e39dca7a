"""Beside a member's artifact: where each entry is in its files, and what it has declined."""

import json
from functools import cached_property

import msgspec

from curator.core.artifacts.model import Artifact, Context, Entry, Origin
from curator.core.review.proposal import digest_of
from curator.core.store.changeset import ChangeSet
from curator.core.store.layout import MEMBERS
from curator.core.store.settings import check_version
from curator.core.store.tree import Tree
from curator.core.text.source import Source

VERSION = 1


class _Versioned(msgspec.Struct):
    version: int


class _Surroundings(msgspec.Struct, omit_defaults=True):
    headings: tuple[str, ...] = ()
    detail: str = ""
    tools: tuple[str, ...] = ()


class _File(_Versioned):
    source: str
    kept: dict[str, str]
    origins: dict[str, list[str]]
    contexts: dict[str, _Surroundings] = {}


class Notes:
    def __init__(self, tree: Tree, member: str) -> None:
        self._tree = tree
        self._member = member
        self._path = f"{MEMBERS}/{member}.json"

    @property
    def label(self) -> str:
        return self._file.source

    @property
    def kept(self) -> dict[str, str]:
        """The keys of the fleet's entries that the member has declined, each with its reason."""
        return self._file.kept

    def origins(self, entry: Entry) -> list[Origin]:
        places = (place.rpartition(":") for place in self._file.origins.get(_place_key(entry), ()))
        return [Origin(path, int(line)) for path, _, line in places if line.isdecimal()]

    def contexts(self, entry: Entry) -> list[Context]:
        """That of the first place where the member states it; none if it does not."""
        around = self._file.contexts.get(entry.key) or _Surroundings()
        return [
            Context(self.label, origin, around.headings, around.detail, around.tools)
            for origin in self.origins(entry)[:1]
        ]

    def noting(self, artifact: Artifact, kept: dict[str, str]) -> ChangeSet:
        file = _File(VERSION, artifact.sources[0], kept, {}, {})
        for entry in artifact.entries:
            places = (f"{origin.path}:{origin.line}" for origin in entry.origins)
            file.origins.setdefault(_place_key(entry), []).extend(places)
            for first in entry.contexts[:1]:
                file.contexts[entry.key] = _Surroundings(first.headings, first.detail, first.tools)
        text = json.dumps(msgspec.to_builtins(file), indent=1, sort_keys=True) + "\n"
        return ChangeSet.put(self._tree, self._path, text.encode())

    def removal(self) -> ChangeSet:
        return ChangeSet.put(self._tree, self._path, None)

    @cached_property
    def _file(self) -> _File:
        """A refresh writes it anew, so a damaged one is only missed."""
        text = Source.decode(self._tree.read(self._path) or b"", self._path).text
        try:
            check_version(msgspec.json.decode(text, type=_Versioned).version, VERSION, self._path)
            return msgspec.json.decode(text, type=_File)
        except (msgspec.DecodeError, RecursionError):
            return _File(VERSION, self._member, {}, {})


def _place_key(entry: Entry) -> str:
    return f"{entry.key} {digest_of(entry.substance)[:6]}" if entry.question else entry.key
