"""A decision record in Nygard's, MADR's or a home-made form, as an entry."""

import re
import unicodedata
from collections.abc import Sequence

from curator.core.artifacts.keys import content_key, trim
from curator.core.artifacts.model import ARTIFACT_KIND, Entry, EntryKind, Origin, Provenance
from curator.core.artifacts.native.places import NUMBERED, is_in_record_folder
from curator.core.artifacts.native.statements import BULLET
from curator.core.artifacts.native.statuses import read_status
from curator.core.markdown.document import Document, Section

TITLE_NUMBER = re.compile(
    r"(?i)\[?(?:[a-z]{0,2}dr[-_ #]*\d+\]?[.:]?|\d+[.:)]|\d{1,3}|0\d+)\s+(?:[-–—:]\s+)?"
)
# For each field, the headings that name it: the surest first.
_HEADINGS = {
    "decision": (
        r"decisions?(?: outcome| made| taken| and \w+)?(?: ?[:–—-] .*)?",
        r"(?:the|our|final) (?:\w+ )?decision|outcome|resolution|chosen \w+|conclusion",
        r"(?:the )?proposal|what.s proposed|(?:proposed )?solution|recommendation",
    ),
    "context": (r"context\b.*", r"background|(?:the )?problem(?: statement)?|motivation|issue"),
    "consequences": (
        r"consequences",
        r"(?:\w+ )?consequences\b.*|implications|trade-?offs\b.*|impact",
    ),
    "options": (r"(?:considered )?(?:options|alternatives)(?: considered)?",),
}
_METADATA = re.compile(
    r"(?i)[\W_]*(?:date|status|deciders|tags|authors?|super[sc]ede[ds])\b.{0,4}:|From the fleet\b"
)
_PLACEHOLDER = re.compile(r"[\[{<][^\]}>]*[\]}>]+")


def record_entries(text: str, path: str, provenance: Provenance) -> tuple[Entry, ...]:
    """One entry, or none if the file is a template, an index, a signpost or no record at all."""
    document = Document.of(unicodedata.normalize("NFC", text), path)
    if document.fields.text("kind") == ARTIFACT_KIND:
        return ()
    found = {name: section for name in _HEADINGS if (section := find_section(document, name))}
    status, question = read_status(document), _question(document)
    if not _is_record(path, found, status.line is not None) or _PLACEHOLDER.fullmatch(question):
        return ()
    texts = {
        name: _text(document, section, list(found.values())) for name, section in found.items()
    }
    decision = texts.get("decision") or _unheaded(document, list(found.values()))
    if not question or not (decision or texts.get("context")):
        return ()
    title = document.title_block
    entry = Entry(
        EntryKind.ADR,
        content_key(question),
        question=question,
        context=texts.get("context", ""),
        decision=decision,
        consequences=texts.get("consequences", ""),
        status=status.value,
        options=_options(document, found.get("options")),
        count=1,
        sources=(provenance,),
        origins=(Origin(path, title.start + 1 if title else 1),),
    )
    return (entry,)


def find_section(document: Document, field: str) -> Section | None:
    """The shallowest section with the surest heading."""
    sections = (s for s in document.sections[1:] if s.heading != document.title_block)
    by_depth = sorted(sections, key=lambda section: section.level)
    for pattern in _HEADINGS[field]:
        for section in by_depth:
            if re.fullmatch(pattern, _bare(section.title), re.IGNORECASE):
                return section
    return None


def _is_record(path: str, found: dict[str, Section], has_status: bool) -> bool:
    if is_in_record_folder(path):
        is_numbered = NUMBERED.match(path.rpartition("/")[2]) is not None
        return "decision" in found or has_status or (is_numbered and "context" in found)
    says_decision = "decision" in found and "decision" in found["decision"].title.lower()
    return says_decision and (has_status or {"context", "consequences"} <= found.keys())


def _bare(title: str) -> str:
    return re.sub(r"<!--.*|^[\W\d]+|(?<![\s*_:])[\s*_:]+$", "", title).strip()


def _question(document: Document) -> str:
    title = document.title
    number = TITLE_NUMBER.match(title)
    return trim(title[number.end() :] if number else re.sub(r"^ADR: +", "", title))


def _within(document: Document, section: Section) -> list[Section]:
    return [s for s in document.sections if any(held is section for held in s.lineage())]


def _text(document: Document, section: Section, fields: Sequence[Section]) -> str:
    """With its subsections, up to one that is another field."""
    assert section.heading
    start = stop = section.heading.stop
    for part in _within(document, section):
        if part is not section and any(part is field for field in fields):
            break
        stop = part.blocks[-1].stop if part.blocks else stop
    in_heading = re.match(r"(?i)decision ?[:–—-] (.*)", _bare(section.title))
    body = trim("\n".join(document.lines[start:stop]))
    return f"{in_heading[1]}\n\n{body}".strip() if in_heading else body


def _unheaded(document: Document, fields: Sequence[Section]) -> str:
    """With no heading for it, the decision is the first prose that belongs to no other field."""
    for section in document.sections:
        is_taken = any(held is field for held in section.lineage() for field in fields)
        is_aside = re.match(r"(?i)status|state|links|table of", _bare(section.title))
        blocks = (block for block in section.blocks if block.kind != "comment")
        prose = [block.text for block in blocks if not _METADATA.match(block.text)]
        if prose and not is_taken and not is_aside:
            return trim("\n\n".join(prose))
    return ""


def _options(document: Document, section: Section | None) -> tuple[str, ...]:
    if section is None:
        return ()
    parts = [part.title for part in _within(document, section) if part.parent is section]
    lines = (block.text.partition("\n")[0] for block in section.blocks if block.kind == "item")
    bullets = [line[bullet.end() :] for line in lines if (bullet := BULLET.match(line))]
    return tuple(filter(None, map(trim, bullets or parts)))
