"""The decisions in a `work.md`."""

import re

from curator.core.artifacts.keys import adr_key, trim
from curator.core.artifacts.model import Entry, EntryKind, Provenance
from curator.core.artifacts.spectackle.blocks import Block, read_blocks

MULTILINE_FIELDS = ("context", "decision", "consequences")
CONTINUATION = "  "

_ITEM_HEADING = re.compile(
    r"## +(?:ADR|[PTBRD])-(?:[0-9]{4}|[0-7][0-9A-HJKMNP-TV-Z]{25})[ \t]+(\S.*)"
)
_HEADER_LINE = re.compile(r"([^ \t]+): (.*)")
_INLINE_OPTIONS = re.compile(r"(?:outcome|choose)=([\w-]+(?:\|[\w-]+)+)", re.ASCII)


def work_entries(text: str, path: str, provenance: Provenance) -> tuple[Entry, ...]:
    """The decisions of a `work.md` in file order, each asserted by `provenance`."""
    items = (_decision(block, provenance) for block in read_blocks(text, path, _ITEM_HEADING))
    return tuple(item for item in items if item is not None)


def _decision(block: Block, provenance: Provenance) -> Entry | None:
    header, body = _split_header(block.lines)
    if trim(header.get("kind", "")) != EntryKind.ADR:
        return None
    question = trim(block.heading[1])
    return Entry(
        EntryKind.ADR,
        adr_key(question),
        question=question,
        context=trim(header.get("context", "")),
        decision=trim(header.get("decision", "")),
        consequences=trim(header.get("consequences", "")),
        status=trim(header.get("status", "")),
        options=_options(body),
        count=1,
        sources=(provenance,),
        origins=(block.origin,),
    )


def _split_header(lines: list[str]) -> tuple[dict[str, str], list[str]]:
    header: dict[str, str] = {}
    name = ""
    for index, line in enumerate(lines):
        if field := _HEADER_LINE.fullmatch(line):
            name = field[1]
            header[name] = field[2]
        elif name in MULTILINE_FIELDS and line and not line.startswith("## "):
            header[name] += "\n" + line.removeprefix(CONTINUATION)
        else:
            return header, lines[index:]
    return header, []


def _options(body: list[str]) -> tuple[str, ...]:
    lines = [trim(line) for line in body]
    if one_per_line := _values(lines, "option: "):
        return tuple(one_per_line)
    if listed := _values(lines, "options: "):
        return tuple(filter(None, map(trim, listed[0].split(","))))
    inline = _INLINE_OPTIONS.search("\n".join(lines))
    return tuple(inline[1].split("|")) if inline else ()


def _values(lines: list[str], label: str) -> list[str]:
    return [trim(line.removeprefix(label)) for line in lines if line.startswith(label)]
