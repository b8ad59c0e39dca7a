"""An artifact in the middle of a git merge: read from conflict marks, and written with them."""

from contextlib import suppress

from curator.core.artifacts.model import Artifact
from curator.core.artifacts.three_way import Merged, merge_three_way
from curator.core.artifacts.wire import marks
from curator.core.artifacts.wire.reader import parse
from curator.core.artifacts.wire.writer import SECTION_BREAK, marshal
from curator.core.problems import BadInput


def read_marked(text: str, path: str) -> Merged:
    """The versions between the marks, merged. Where no ancestor is shown, nothing is removed."""
    versions = marks.split(text, path)
    try:
        ours, theirs = parse(versions.ours, path), parse(versions.theirs, path)
    except BadInput as error:
        message = (
            f"git left conflict marks here, and a version between them cannot be read "
            f"({error.message}); run `curator init`, then `git checkout -m` this file"
        )
        raise BadInput("git-conflict", message, path, marks.first_mark(text)) from None
    return merge_three_way(ancestor_in(text, path), ours, theirs)


def ancestor_in(text: str, path: str) -> Artifact:
    """Empty if the marks show none that can be read."""
    with suppress(BadInput):
        return parse(marks.split(text, path).base or "", path)
    return Artifact()


def write_marked(merged: Merged) -> str:
    """The canonical text, and after it each standoff between marks. It reads back the same."""
    hunks = (
        marks.between_marks(*map(_sections, (standoff.base, standoff.ours, standoff.theirs)))
        for standoff in merged.standoffs
    )
    return "".join([marshal(merged.artifact), *hunks])


def _sections(version: Artifact) -> str:
    _, heading, rest = marshal(version).partition(SECTION_BREAK)
    return heading + rest
