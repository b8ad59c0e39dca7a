"""Reading only the entries of a large artifact that recur or are disputed.

Nearly all of a large fleet is entries that one repository alone states. Telling those by their
layout, without parsing them, takes a tenth of the time.
"""

import re
from collections import Counter
from collections.abc import Container
from typing import NamedTuple

from curator.core.artifacts.model import Artifact, Entry, Origin, Resolution
from curator.core.artifacts.wire.reader import parse
from curator.core.artifacts.wire.sections import read_section
from curator.core.artifacts.wire.writer import SECTION_BREAK

_COUNT_OF_ONE = "\ncount: 1\n"
_ONE_SOURCE = re.compile(r"sources:\n    - source: ([\w./][\w./-]*)\n      dir: .+\n")

Unread = Counter[tuple[str, str]]
"""How many entries were passed over, by their kind and their repository."""


class Skimmed(NamedTuple):
    artifact: Artifact
    unread: Unread


def skim(text: str, path: str, wanted: Container[str]) -> Skimmed:
    """All but the single entries, of which only those with a `wanted` key are read.

    It trusts the keys in the headings and checks nothing that it passes over, so it is for a
    first look, and never a base for writing.
    """
    header, *sections = text.split(SECTION_BREAK)
    headings = [section[: section.find("\n")] for section in sections]
    repeats = Counter(heading.removeprefix("resolution ") for heading in headings)
    contents, unread = [], []
    line = header.count("\n") + 2
    for heading, section in zip(headings, sections, strict=True):
        kind, _, key = heading.partition(" ")
        source = _ONE_SOURCE.fullmatch(section.rpartition(_COUNT_OF_ONE)[2])
        if source and repeats[heading] == 1 and key not in wanted:
            unread.append((kind, source[1]))
        else:
            contents.append(read_section(section + "\n", Origin(path, line)))
        line += section.count("\n") + 1
    artifact = Artifact(
        parse(header, path).sources,
        tuple(content for content in contents if isinstance(content, Entry)),
        tuple(content for content in contents if isinstance(content, Resolution)),
    )
    return Skimmed(artifact, Counter(unread))
