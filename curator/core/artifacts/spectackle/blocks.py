"""Cutting a workspace file at its headings."""

import re
from dataclasses import dataclass

from curator.core.artifacts.keys import trim
from curator.core.artifacts.model import Origin
from curator.core.artifacts.wire.front_matter import check_schema, clean, read_front_matter


@dataclass(frozen=True, slots=True)
class Block:
    heading: re.Match[str]
    origin: Origin
    lines: list[str]


def read_blocks(text: str, path: str, heading: re.Pattern[str]) -> list[Block]:
    """Each line that matches `heading`, with the lines up to the next. Fences hide nothing."""
    text = clean(text)
    header, start = read_front_matter(text, path)
    if header is not None and header["schema"].value is not None:
        check_schema(header["schema"])
    blocks: list[Block] = []
    for number, line in enumerate(text[start:].split("\n"), text.count("\n", 0, start) + 1):
        if found := heading.fullmatch(line):
            blocks.append(Block(found, Origin(path, number), []))
        elif blocks:
            blocks[-1].lines.append(line)
    return blocks


def joined_lines(text: str) -> str:
    """The files give a rationale or an option one line; joining keeps all its words."""
    return " ".join(filter(None, map(trim, text.split("\n"))))
