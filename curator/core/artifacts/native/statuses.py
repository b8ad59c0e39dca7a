"""A decision record's status, from its many spellings and places."""

import re
from typing import NamedTuple

from curator.core.markdown.document import Document

_SPELLINGS = {
    "superseded": r"super[sc]eded|replaced by|obsoleted by",
    "deprecated": r"deprecated|obsolete|retired",
    "rejected": r"rejected|declined|withdrawn|abandoned|not accepted",
    "accepted": r"accepted|approved|adopted|agreed|decided|implemented|active|final|done",
    "proposed": r"proposed|proposal|pending|draft|(?:in|under) (?:review|discussion)",
}
_STATUS = re.compile("|".join(rf"\b(?P<{name}>{words})\b" for name, words in _SPELLINGS.items()))
_FIELD = re.compile(r"(?i)[\W_]*(?:status|state)[*_ ]*[:|][*_ ]*")
_SUPERSEDED_FIELD = re.compile(r"(?i)[\W_]*super[sc]eded(?:[*_]*:| by\b)(?![\W_]*(?:n/?a|none|$))")
_UNFILLED = re.compile(r"\W*(?:or|[|/,])\W*")
_PARTLY = re.compile(r"\b(?:part(?:ial)?ly super[sc]eded|super[sc]eded in part)")


class Status(NamedTuple):
    """`line` counts from 0, and the value starts at `column`. `value` is empty if unknown."""

    value: str = ""
    line: int | None = None
    column: int = 0
    place: str = "section"


def read_status(document: Document) -> Status:
    if span := document.fields.spans.get("status"):
        return Status(
            meaning(document.fields.text("status")), span.start, len("status: "), "header"
        )
    for section in document.sections:
        if field := _FIELD.match(section.title):
            assert section.heading
            column = document.lines[section.heading.start].index(section.title) + field.end()
            if value := meaning(section.title[field.end() :]):
                return Status(value, section.heading.start, column)
        if re.fullmatch(r"(?i)[\W\d]*(?:status|state)\W*", section.title) and section.blocks:
            if stated := _in_opening(document):
                return stated
            return _in_section([(block.start, block.text) for block in section.blocks])
    return _in_opening(document) or Status()


def meaning(text: str) -> str:
    """What the first line says. A list of all the possible words says nothing."""
    line = re.sub(r"\]\([^)]{0,500}+\)|<!--.*|_", " ", text.strip().partition("\n")[0].lower())
    found = list(_STATUS.finditer(line))[:2]
    if len(found) == 2 and _UNFILLED.fullmatch(line, found[0].end(), found[1].start()):
        is_history = line[found[1].end() :].startswith(" by")
        return (found[1].lastgroup or "") if is_history else ""
    if _PARTLY.search(line):
        return "accepted"
    return (found[0].lastgroup or "") if found else ""


def _in_section(blocks: list[tuple[int, str]]) -> Status:
    """adr-tools leaves `Accepted` standing, and adds `Superseded by` as a paragraph below."""
    for start, text in blocks[1:]:
        if _SUPERSEDED_FIELD.match(text) and meaning(blocks[0][1]):
            return Status("superseded", start)
    start, text = next((b for b in blocks if not b[1].startswith("<!--")), blocks[0])
    return Status(meaning(text), start)


def _in_opening(document: Document) -> Status | None:
    """A field between the title and the first section."""
    opening = (s for s in document.sections[:2] if s.level < 2 or not document.sections[0].blocks)
    blocks = (block for section in opening for block in section.blocks if block.kind != "code")
    stated = None
    for number in (n for block in blocks for n in range(block.start, block.stop)):
        line = document.lines[number]
        if _SUPERSEDED_FIELD.match(line) and not _PARTLY.search(line.lower()):
            return Status("superseded", number, 0, "field")
        if not stated and (field := _FIELD.match(line)):
            stated = Status(meaning(line[field.end() :]), number, field.end(), "field")
    return stated
