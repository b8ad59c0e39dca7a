"""Git's account of which files each commit added, changed, moved and removed."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from curator.core.store import git

_COMMITS_SEARCHED = 5000
_HEAD_MARK = "\x01"
_RAW = ("--raw", "--relative", "--no-ext-diff", "-z")


class Entry(NamedTuple):
    """`status` is git's letter. `before` is the blob that stood at `path`, and `new` is where the
    file is afterwards, which is another path only for a rename. `kept` is the percentage that a
    renamed file has in common with what it was."""

    status: str
    before: str
    path: str
    new: str
    kept: int = 100


class Record(NamedTuple):
    """What is not committed yet has only its entries."""

    commit: str
    date: str
    subject: str
    entries: list[Entry]


def log_command(*options: str) -> tuple[str, ...]:
    return ("log", f"-{_COMMITS_SEARCHED}", "--format=%x01%h %as %s", *options)


def without_renames(root: Path, command: Sequence[str]) -> list[Record]:
    """This needs no file's content, so it is quick and works in a partial clone."""
    return _parsed(git.ask(root, (*command, "--no-renames", *_RAW)).text)


def with_renames(root: Path, command: Sequence[str]) -> list[Record]:
    """A partial clone lacks old contents, and then shows only the files that moved unchanged."""
    for similarity in ("-M", "-M100%"):
        if not (reply := git.ask(root, (*command, similarity, *_RAW))).lacks_objects:
            return _parsed(reply.text)
    return []


def _parsed(raw: str) -> list[Record]:
    """A log gives a record for each commit, the newest first. A diff gives one, or none."""
    records: list[Record] = []
    fields = iter(raw.split("\0"))
    for head in (text.lstrip("\n") for text in fields):
        if head.startswith(_HEAD_MARK):
            commit, date, subject = head[1:].split(" ", 2)
            records.append(Record(commit, date, subject, []))
        elif head.startswith(":"):
            records = records or [Record("", "", "", [])]
            *_, before, _, status = head.split()
            path = next(fields, "")
            new, kept = (next(fields, ""), int(status[1:])) if status[0] == "R" else (path, 100)
            records[-1].entries.append(Entry(status[0], before, path, new, kept))
    return records
