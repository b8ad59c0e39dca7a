"""What a repository is made of, and so which of its rules are for one language only."""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

import msgspec

from curator.core.artifacts.model import Artifact, Entry
from curator.core.artifacts.native import languages
from curator.core.artifacts.spectackle.folders import search
from curator.core.problems import BadInput
from curator.core.store.changeset import ChangeSet
from curator.core.store.layout import MEMBERS
from curator.core.store.settings import check_version
from curator.core.store.tree import MARKDOWN, DiskTree, Tree
from curator.core.text.source import Source
from curator.core.text.terms import term_set

VERSION = 1
SUFFIX = ".profile"
_MANIFESTS = {
    "package.json": json.loads,
    "pyproject.toml": tomllib.loads,
    "Cargo.toml": tomllib.loads,
}
_WORD = re.compile(r"[a-z][a-z0-9-]+")


class Profile(msgspec.Struct):
    """A small file of its own for each member, since every ranking reads it.

    folders: those at the root.
    bound: by key, the languages of the rules that are not for all code.
    """

    version: int
    source: str
    languages: list[str]
    folders: list[str]
    bound: dict[str, list[str]]


def examined(tree: DiskTree, artifact: Artifact) -> tuple[Profile, Artifact]:
    """The profile of the repository in `tree`, and its `artifact` with each rule's tools noted."""
    files = search(tree, lambda path: True).files
    own, tools = languages.written_in(files), _tools(tree, files)
    folders = sorted({path.partition("/")[0] for path in files if "/" in path})
    rules = (entry for entry in artifact.entries if entry.contexts)
    bound = {rule.key: sorted(found) for rule in rules if (found := languages.bound_to(rule, own))}

    def with_tools(entry: Entry) -> Entry:
        # `go.mod` does not make a tool of the verb in "tests go here".
        named = tuple(sorted(filter(term_set, tools & {*_WORD.findall(entry.text.lower())})))
        return replace(entry, contexts=tuple(c._replace(tools=named) for c in entry.contexts))

    entries = tuple(map(with_tools, artifact.entries))
    profile = Profile(VERSION, artifact.sources[0], own, folders, bound)
    return profile, replace(artifact, entries=entries)


def noting_profile(tree: Tree, member: str, profile: Profile | None) -> ChangeSet:
    data = profile and json.dumps(msgspec.to_builtins(profile), indent=1, sort_keys=True) + "\n"
    return ChangeSet.put(tree, f"{MEMBERS}/{member}{SUFFIX}", data.encode() if data else None)


def read_profiles(tree: Tree) -> dict[str, Profile]:
    """By the member's name. A refresh writes them anew, so a damaged one is only missed."""
    profiles = {}
    for path in tree.files(MEMBERS, (SUFFIX,)):
        with suppress(msgspec.DecodeError, RecursionError):
            text = Source.decode(tree.read(path) or b"", path).text
            profile = msgspec.json.decode(text, type=Profile)
            check_version(profile.version, VERSION, path)
            profiles[path.removeprefix(f"{MEMBERS}/").removesuffix(SUFFIX)] = profile
    return profiles


def _tools(tree: DiskTree, files: Iterable[str]) -> set[str]:
    """As its files at the root name them, such as `uv.lock`, or as its manifests do."""
    at_root = [path for path in files if "/" not in path and not path.endswith(MARKDOWN)]
    names = [path.lstrip(".").partition(".")[0] for path in at_root]
    for path in _MANIFESTS.keys() & at_root:
        with suppress(ValueError, RecursionError, BadInput):  # it is not ours to report
            names += _dependencies(_MANIFESTS[path](Source.decode(tree.require(path), path).text))
    return {found[0] for name in names if (found := _WORD.match(name.lower().lstrip("@")))}


def _dependencies(table: object, is_listing: bool = False) -> Iterator[str]:
    """The keys or items of each table that lists dependencies, or the settings of tools."""
    if isinstance(table, list) and is_listing:
        yield from (item for item in table if isinstance(item, str))
    elif isinstance(table, Mapping):
        for key, value in table.items():
            if is_listing:
                yield key
            lists_more = is_listing and isinstance(value, list)
            yield from _dependencies(
                value, lists_more or "dependenc" in key.lower() or key == "tool"
            )
