"""Portable artifacts: the rules, decisions and prose that repositories share.

Each name is imported on first use, so a command pays only for what it calls.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from curator.core.artifacts.authoring import new_entry
    from curator.core.artifacts.extraction import extract
    from curator.core.artifacts.folding import diverging, fold_into
    from curator.core.artifacts.keys import adr_key
    from curator.core.artifacts.merging import merge
    from curator.core.artifacts.model import (
        Artifact,
        Conflict,
        Divergence,
        Entry,
        EntryKind,
        Origin,
        Provenance,
        Resolution,
    )
    from curator.core.artifacts.settling import (
        apply,
        conflicts,
        disputes,
        find_dispute,
        reopen,
        resolve,
        resolve_with_answer,
    )
    from curator.core.artifacts.wire.reader import parse
    from curator.core.artifacts.wire.splicing import ArtifactText
    from curator.core.artifacts.wire.writer import marshal

__all__ = [
    "Artifact",
    "ArtifactText",
    "Conflict",
    "Divergence",
    "Entry",
    "EntryKind",
    "Origin",
    "Provenance",
    "Resolution",
    "adr_key",
    "apply",
    "conflicts",
    "disputes",
    "diverging",
    "extract",
    "find_dispute",
    "fold_into",
    "marshal",
    "merge",
    "new_entry",
    "parse",
    "reopen",
    "resolve",
    "resolve_with_answer",
]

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
        "disputes",
        "find_dispute",
        "reopen",
        "resolve",
        "resolve_with_answer",
    ),
    "wire.splicing": ("ArtifactText",),
    "wire.writer": ("marshal",),
}

if not TYPE_CHECKING:  # a visible `__getattr__` would let misspelt imports pass the type check

    def __getattr__(name: str) -> object:
        for module, names in _EXPORTS.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
