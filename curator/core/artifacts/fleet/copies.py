"""What a member holds only because a fold put it there, which is no opinion of its own."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from curator.core.artifacts.extraction import Extraction
from curator.core.artifacts.model import Entry
from curator.core.artifacts.native.places import is_rule_file
from curator.core.artifacts.native.record_writing import is_credited
from curator.core.artifacts.native.rules import shared_keys
from curator.core.store.changeset import ChangeSet
from curator.core.store.layout import MEMBERS
from curator.core.store.tree import Tree

VERSION = 1
_SUFFIX = ".folded"


def folded_keys(found: Extraction) -> set[str]:
    keys: set[str] = set()
    for path, file in found.files.items():
        if is_rule_file(path):
            keys |= shared_keys(file.source.text)
        elif is_credited(file.source):
            keys.update(entry.key for entry in file.entries)
    return keys


def noting_copies(tree: Tree, member: str, found: Extraction | None) -> ChangeSet:
    """A small file of its own, since every ranking reads it."""
    data = None
    if found and (keys := folded_keys(found)):
        noted = {"version": VERSION, "source": found.artifact.sources[0], "keys": sorted(keys)}
        data = f"{json.dumps(noted, indent=1)}\n".encode()
    return ChangeSet.put(tree, f"{MEMBERS}/{member}{_SUFFIX}", data)


@dataclass(frozen=True)
class Copies:
    """By key, the repositories that got the entry from the fleet."""

    holders: Mapping[str, set[str]] = field(default_factory=dict)

    @classmethod
    def read(cls, tree: Tree) -> "Copies":
        holders: dict[str, set[str]] = {}
        for path in tree.files(MEMBERS, (_SUFFIX,)):
            # A refresh writes it anew, so a damaged one is only missed.
            with suppress(ValueError, LookupError, TypeError, RecursionError):
                noted = json.loads(tree.read(path) or b"")
                for key in noted["keys"]:
                    holders.setdefault(key, set()).add(noted["source"])
        return cls(holders)

    def authors(self, entry: Entry) -> list[str]:
        """If all hold copies, one of them stands for whoever wrote it."""
        labels, copiers = entry.repositories, self.holders.get(entry.key, ())
        return [label for label in labels if label not in copiers] or labels[:1]
