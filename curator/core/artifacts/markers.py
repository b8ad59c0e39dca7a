"""An artifact in the middle of a git merge: read from conflict marks, and written with them."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from curator.core.artifacts.files import decode
from curator.core.artifacts.merging import merge
from curator.core.artifacts.model import Artifact
from curator.core.artifacts.three_way import Merged, merge_three_way
from curator.core.artifacts.wire import marks
from curator.core.artifacts.wire.reader import parse
from curator.core.artifacts.wire.writer import SECTION_BREAK, marshal
from curator.core.problems import BadInput
from curator.core.store import git
from curator.core.text.source import Source

_AS_GIT_LEFT_IT, _BASE, _OURS, _THEIRS = "AUTO_MERGE", ":1", ":2", ":3"


def read_from_git(text: str, file: Path) -> Merged | None:
    """The merge made anew from git's three versions; None unless `text` is as git left it.

    This is exact where the marks are not: around them, git may have given a line to a neighbour.
    """

    def version(name: str) -> bytes:
        shown = git.run(file.parent, "cat-file", "blob", f"{name}:./{file.name}")
        return shown.encode("utf-8", "surrogateescape")

    with suppress(BadInput):
        if Source.decode(version(_AS_GIT_LEFT_IT), file.name).text == text:
            base = decode(data, file.name) if (data := version(_BASE)) else Artifact()
            ours, theirs = (decode(version(name), file.name) for name in (_OURS, _THEIRS))
            return merge_three_way(base, ours, theirs)
    return None


def read_marked(text: str, path: str) -> Merged:
    """The versions between the marks, merged. Where no ancestor is shown, nothing is removed."""
    versions = marks.split(text, path)
    try:
        ours, theirs = parse(versions.ours, path), parse(versions.theirs, path)
    except BadInput as error:
        message = (
            f"git left conflict markers here, and a version between them cannot be read "
            f"({error.message}); run `curator init`, then `git checkout -m` this file"
        )
        raise BadInput("git-conflict", message, path, marks.first_mark(text)) from None
    merged = merge_three_way(ancestor_in(text, path), ours, theirs)
    return replace(merged, artifact=merge(merged.artifact))  # a merge by line leaves counts stale


def ancestor_in(text: str, path: str) -> Artifact:
    """Empty if the marks show none that can be read."""
    with suppress(BadInput):
        return parse(marks.split(text, path).base or "", path)
    return Artifact()


def write_marked(merged: Merged) -> str:
    """The canonical text, and after it each standoff between marks."""
    hunks = (
        marks.between_marks(*map(_sections, (standoff.base, standoff.ours, standoff.theirs)))
        for standoff in merged.standoffs
    )
    return "".join([marshal(merged.artifact), *hunks])


def _sections(version: Artifact) -> str:
    _, heading, rest = marshal(version).partition(SECTION_BREAK)
    return heading + rest
