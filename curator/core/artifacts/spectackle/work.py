"""The decisions in a `work.md`."""

import re
from collections.abc import Iterable

from curator.core.artifacts.keys import adr_key, trim
from curator.core.artifacts.model import SUBSTANCE_FIELDS, Entry, EntryKind, Provenance
from curator.core.artifacts.spectackle.blocks import Block, joined_lines, read_blocks

MULTILINE_FIELDS = ("context", "decision", "consequences")
OPTION = "option: "
ITEM_HEADING = re.compile(
    r"## +(?:ADR|[PTBRD])-(?:[0-9]{4}|[0-7][0-9A-HJKMNP-TV-Z]{25})[ \t]+(\S.*)"
)

_CONTINUATION = "  "
_HEADER_LINE = re.compile(r"([^ \t]+): (.*)")
_INLINE_OPTIONS = re.compile(r"(?:outcome|choose)=([\w-]+(?:\|[\w-]+)+)", re.ASCII)


def work_entries(text: str, path: str, provenance: Provenance) -> tuple[Entry, ...]:
    """The decisions of a `work.md` in file order, each asserted by `provenance`."""
    items = (_decision(block, provenance) for block in read_blocks(text, path, ITEM_HEADING))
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


def header_names(lines: list[str]) -> list[str]:
    """For each of an item's header lines, the field that it starts or continues."""
    names: list[str] = []
    for line in lines:
        if field := _HEADER_LINE.fullmatch(line):
            names.append(field[1])
        elif names and names[-1] in MULTILINE_FIELDS and line and not line.startswith("## "):
            names.append(names[-1])
        else:
            break
    return names


def field_lines(decision: Entry) -> list[str]:
    """The header lines that hold this answer."""
    values = {name: trim(getattr(decision, name)) for name in SUBSTANCE_FIELDS}
    return [
        line
        for name, value in values.items()
        if value
        for line in f"{name}: {value}".replace("\n", "\n" + _CONTINUATION).split("\n")
    ]


def option_lines(options: Iterable[str]) -> list[str]:
    return [f"{OPTION}{option}" for option in map(joined_lines, options) if option]


def _split_header(lines: list[str]) -> tuple[dict[str, str], list[str]]:
    header: dict[str, str] = {}
    names = header_names(lines)
    for name, line in zip(names, lines, strict=False):
        if field := _HEADER_LINE.fullmatch(line):
            header[name] = field[2]
        else:
            header[name] += "\n" + line.removeprefix(_CONTINUATION)
    return header, lines[len(names) :]


def _options(body: list[str]) -> tuple[str, ...]:
    lines = [trim(line) for line in body]
    if one_per_line := _values(lines, OPTION):
        return tuple(one_per_line)
    if listed := _values(lines, "options: "):
        return tuple(filter(None, map(trim, listed[0].split(","))))
    inline = _INLINE_OPTIONS.search("\n".join(lines))
    return tuple(inline[1].split("|")) if inline else ()


def _values(lines: list[str], label: str) -> list[str]:
    return [trim(line.removeprefix(label)) for line in lines if line.startswith(label)]
