"""What git's merge driver makes of three versions of a file."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

from curator.core.artifacts.markers import ancestor_in, write_marked
from curator.core.artifacts.model import Artifact
from curator.core.artifacts.three_way import merge_three_way
from curator.core.artifacts.wire.marks import first_mark
from curator.core.artifacts.wire.reader import has_foreign_lines, parse
from curator.core.problems import BadInput, Refusal
from curator.core.store.tree import read_file
from curator.core.text.source import Source

_MOST_CONFLICTS = 127  # a higher status from `git merge-file` is an error


@dataclass(frozen=True)
class Outcome:
    """
    disagreements: the keys that a person has to settle.
    fallback: why the file was merged line by line; None if it was merged by entry.
    """

    data: bytes
    is_clean: bool
    disagreements: tuple[str, ...] = ()
    fallback: str | None = None


def merge_files(base: Path, ours: Path, theirs: Path, name: str) -> Outcome:
    """`name` is the file's own, since git hands over temporary copies. Nothing is written."""
    versions = [read_file(file, str(file)) for file in (base, ours, theirs)]
    try:
        old, mine, other = (Source.decode(data, name) for data in versions)
        merged = merge_three_way(_ancestor(old), _whole(mine), _whole(other))
        text = write_marked(merged)
        data = text.encode() if mine.text.encode() == versions[1] else mine.replaced(text)
    except (BadInput, Refusal) as error:
        return _merge_lines(base, ours, theirs, name, error.message)
    return Outcome(data, not merged.disagreements, tuple(merged.disagreements))


def _ancestor(source: Source) -> Artifact:
    """Git gives an empty one if both added the file, and a marked one if it had to merge two."""
    if not source.text.strip() or first_mark(source.text):
        return ancestor_in(source.text, source.path)
    return parse(source.text, source.path)


def _whole(source: Source) -> Artifact:
    artifact = parse(source.text, source.path)
    if has_foreign_lines(source.text):
        message = "it has comments, headings or fields that a merge by entry would drop"
        raise BadInput("foreign-text", message, source.path)
    return artifact


def _merge_lines(base: Path, ours: Path, theirs: Path, name: str, cause: str) -> Outcome:
    labels = ("-L", "ours", "-L", "base", "-L", "theirs")
    command = ["git", "merge-file", "-p", "--diff3", *labels, "--", ours, base, theirs]
    try:
        done = subprocess.run(list(map(str, command)), capture_output=True, check=False)
    except OSError:
        done = None
    if done is None or not 0 <= done.returncode <= _MOST_CONFLICTS:
        message = f"cannot be merged by entry ({cause}) or by line; our version is left as it is"
        raise Refusal("cannot-merge", message, name)
    return Outcome(done.stdout, done.returncode == 0, fallback=cause)
