"""Two decision records with one number, as two branches that each add a record leave them."""

import posixpath
from collections.abc import Iterable, Iterator

from curator.core.artifacts.native.places import NUMBERED
from curator.core.problems import Finding

_DATED = 8
"""A number of this many characters is a date, which records may share."""


def repeated_numbers(records: Iterable[str]) -> Iterator[Finding]:
    first: dict[tuple[str, str, int], str] = {}
    for path in sorted(records):
        folder, name = posixpath.split(path)
        found = NUMBERED.match(name)
        if found is None or len(found["number"]) >= _DATED:
            continue
        other = first.setdefault((folder, found["prefix"].lower(), int(found["number"])), name)
        # `0007-queue.de.md` is a translation of `0007-queue.md`, and `7.1-` a part of record 7.
        if other.partition(".")[0] != name.partition(".")[0]:
            message = f"has the number {found['number']}, and so does {other}; renumber one of them"
            yield Finding(path, 1, "repeated-number", "warning", message)
