"""Giving a recorded decision another answer, with the old one quoted below it."""

from curator.core.artifacts.keys import trim
from curator.core.artifacts.model import SUBSTANCE_FIELDS, Entry, Provenance
from curator.core.artifacts.spectackle.blocks import Block, joined_lines, read_blocks
from curator.core.artifacts.spectackle.spec import RATIONALE
from curator.core.artifacts.spectackle.work import (
    ITEM_HEADING,
    OPTION,
    field_lines,
    header_names,
    option_lines,
    work_entries,
)
from curator.core.problems import Refusal
from curator.core.text.source import Edit, Source


def adopted(source: Source, ours: Entry, theirs: Entry, today: str) -> bytes:
    """The `work.md` in which the record `ours` gives the answer `theirs`.

    The record is changed rather than followed by a second one, since the next merge would read
    two records of one question as a conflict.
    """
    blocks = read_blocks(source.text, source.path, ITEM_HEADING)
    record = next(block for block in blocks if block.origin in ours.origins)
    after = source.edited([_new_header(record, theirs, today), _new_options(record, ours, theirs)])
    again = work_entries(Source.decode(after, source.path).text, source.path, Provenance(""))
    if [entry.substance for entry in again if entry.origins == ours.origins] != [theirs.substance]:
        message = "this file's format would alter the fleet's answer; copy it by hand"
        raise Refusal("cannot-adopt", message, source.path, record.origin.line)
    return after


def reworded(source: Source, ours: Entry, theirs: Entry) -> bytes:
    """The `spec.md` in which the rule `ours` has the text of `theirs`, and its rationale."""
    start = ours.origins[0].line
    ends = (n for n in range(start, len(source.lines)) if source.lines[n].startswith("## "))
    lines = range(start, next(ends, len(source.lines)))
    at = next(n for n in lines if trim(source.lines[n]) == ours.text)
    reason = ["", f"{RATIONALE} {joined_lines(theirs.rationale)}"] if theirs.rationale else []
    old = (Edit(n, n + 1, ()) for n in lines if source.lines[n].startswith(RATIONALE))
    return source.edited([Edit(at, at + 1, [theirs.text, *reason]), *old])


def retired(source: Source, ours: Entry) -> bytes:
    """The `work.md` in which the record `ours` is superseded."""
    blocks = read_blocks(source.text, source.path, ITEM_HEADING)
    record = next(block for block in blocks if block.origin in ours.origins)
    names, start = header_names(record.lines), record.origin.line
    at = start + (names.index("status") if "status" in names else len(names))
    return source.edited([Edit(at, at + ("status" in names), ["status: superseded"])])


def _new_header(record: Block, theirs: Entry, today: str) -> Edit:
    names = header_names(record.lines)
    header = list(zip(names, record.lines, strict=False))
    old = [line for name, line in header if name in SUBSTANCE_FIELDS]
    lines = [line for name, line in header if name not in SUBSTANCE_FIELDS]
    at = next((n for n, name in enumerate(names) if name in SUBSTANCE_FIELDS), len(names))
    lines[at:at] = field_lines(theirs)
    lines += ["", f"Adopted from the fleet on {today}. Before that:", *(f"> {o}" for o in old)]
    if any(record.lines[len(names) : len(names) + 1]):
        lines.append("")
    return Edit(record.origin.line, record.origin.line + len(names), lines)


def _new_options(record: Block, ours: Entry, theirs: Entry) -> Edit:
    """One `option:` line hides every other way of listing them, so ours are spelled out too."""
    header = len(header_names(record.lines))
    body = {n: line.strip() for n, line in enumerate(record.lines, 1) if n > header}
    listed = {n: line for n, line in body.items() if line.startswith(OPTION)}
    wanted = dict.fromkeys(option_lines(ours.options + theirs.options))
    missing = [line for line in wanted if line not in listed.values()]
    gap = [""] if missing and not listed else []
    return Edit.insert(record.origin.line + max(listed, default=header), gap + missing)
