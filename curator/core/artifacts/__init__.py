"""Portable artifacts: the rules, decisions and prose that repositories share.

Each name is imported on first use, so a command pays only for what it calls.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from curator.core.artifacts.authoring import new_entry as new_entry
    from curator.core.artifacts.extraction import extract as extract
    from curator.core.artifacts.folding import diverging as diverging
    from curator.core.artifacts.folding import fold_into as fold_into
    from curator.core.artifacts.keys import adr_key as adr_key
    from curator.core.artifacts.merging import merge as merge
    from curator.core.artifacts.model import Artifact as Artifact
    from curator.core.artifacts.model import Conflict as Conflict
    from curator.core.artifacts.model import Divergence as Divergence
    from curator.core.artifacts.model import Entry as Entry
    from curator.core.artifacts.model import EntryKind as EntryKind
    from curator.core.artifacts.model import Origin as Origin
    from curator.core.artifacts.model import Provenance as Provenance
    from curator.core.artifacts.model import Resolution as Resolution
    from curator.core.artifacts.settling import all_conflicts as all_conflicts
    from curator.core.artifacts.settling import apply as apply
    from curator.core.artifacts.settling import conflicts as conflicts
    from curator.core.artifacts.settling import find_conflict as find_conflict
    from curator.core.artifacts.settling import reopen as reopen
    from curator.core.artifacts.settling import resolve as resolve
    from curator.core.artifacts.settling import resolve_with_answer as resolve_with_answer
    from curator.core.artifacts.wire.reader import parse as parse
    from curator.core.artifacts.wire.splicing import ArtifactText as ArtifactText
    from curator.core.artifacts.wire.writer import marshal as marshal

_EXPORTS = {
    "authoring": ("new_entry",),
    "extraction": ("extract",),
    "folding": ("diverging", "fold_into"),
    "keys": ("adr_key",),
    "merging": ("merge",),
    "model": (
        "Artifact",
        "Conflict",
        "Divergence",
        "Entry",
        "EntryKind",
        "Origin",
        "Provenance",
        "Resolution",
    ),
    "wire.reader": ("parse",),
    "settling": (
        "apply",
        "conflicts",
        "all_conflicts",
        "find_conflict",
        "reopen",
        "resolve",
        "resolve_with_answer",
    ),
    "wire.splicing": ("ArtifactText",),
    "wire.writer": ("marshal",),
}
__all__ = [name for names in _EXPORTS.values() for name in names]

if not TYPE_CHECKING:  # a visible `__getattr__` would let misspelt imports pass the type check

    def __getattr__(name: str) -> object:
        for module, names in _EXPORTS.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
