"""What a member is called as a source. Members with one label count as one repository."""

import os
from collections import defaultdict
from collections.abc import Container, Iterable
from pathlib import Path

from curator.core.artifacts.extraction import default_label, label_of_origin, origin_of
from curator.core.artifacts.fleet.members import Member


def ambiguous_labels(members: Iterable[Member]) -> set[str]:
    """Those that different origins on a disk share, as `a/repo` and `b/repo` do."""
    origins = defaultdict(set)
    for folder in (member.folder for member in members if member.folder):
        origin = origin_of(folder) if os.path.exists(folder / ".git") else ""
        if origin and "/" not in (label := label_of_origin(origin, folder)):
            origins[label].add(origin)
    return {label for label, own in origins.items() if len(own) > 1}


def label_for(member: Member, checkout: Path, ambiguous: Container[str]) -> str:
    """Once it goes by its name it keeps that, also where its namesakes are not checked out."""
    label = _own_label(checkout)
    is_known = member.tree.exists(member.path)
    goes_by_name = is_known and "/" not in label and member.label == member.name
    return member.name if label == checkout.name or label in ambiguous or goes_by_name else label


def _own_label(checkout: Path) -> str:
    """Without a git folder of its own, it would take the label of a repository around it."""
    return default_label(checkout) if os.path.exists(checkout / ".git") else checkout.name
