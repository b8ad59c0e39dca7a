"""Cutting a note into passages, and those into sentences: one to a bullet or a table's row."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from curator.core.markdown.blocks import Block
from curator.core.markdown.document import Section
from curator.core.text.display import one_line
from curator.core.text.sentences import sentence_spans
from curator.core.text.terms import term_set
from curator.core.wiki.language.lexicon import is_known
from curator.core.wiki.notes import cues
from curator.core.wiki.notes.note import DATES, HEADER_LINE, Note
from curator.core.wiki.pages.syntax import inert

EMPHASIS = re.compile(r"(\*\*|__)(\S(?:.*?\S)?)\1")
_MARKER = re.compile(r"(\s*)(?:[-*+•–]|\d{1,3}[.)])\s+")
_QUESTION = re.compile(
    r"(?i)\**(?:q\d*|question|interviewer|pm|me)\**:(?:[^.]*\?$|\W*(?:tell|walk|describe)\b)"
)
_GREETING = re.compile(r"(?i)(?:hi|hello|hey|dear|thanks|cheers|best|regards)\b[^.]{0,30}$")
_SHORT_FORM = re.compile(
    r"(?:\b(?:min|max|sec|hrs?|mo|avg|incl|est|etc|approx|vs)\.(?= [a-z])|"
    r"\b\d\d?\.(?= (?:Januar|Februar|März|Mai|Ju[nl]i|Oktober|Dezember)\b)|"
    r"(?:(?<=\bam )|(?<=\bdem )|(?<=\bzum )|(?<=\bvom ))\d\d?\.|"
    r"\b(?:Dr|Mrs?|Ms|Prof|St)\.|\b[ap]\.m\.(?= (?:[a-z]|Eastern|Pacific|Central|[A-Z]{2})))"
)
_LOWER_START = re.compile(r"(?<=[\w%)]{2}[.!?] )[a-z]")
_CHAT_FURNITURE = re.compile(
    r"(?P<name>(?:[A-Z][\w.'’-]* ){1,3}) *\[?\d\d?:\d\d ?[AP]M\]?"
    r"|\d+ repl(?:y|ies)(?: +Last reply.{0,40})?"
)
_EMOJI = re.compile(r"(?<![\w:]):[a-z+][a-z0-9_+-]*:(?![\w:])")
_ROLL_CALL = re.compile(r"[A-Z][\w ]{0,20}(?:, [A-Z][\w ]{0,20}){2,}")
_LONGEST_QUOTATION = 300


def passages(note: Note, section: Section) -> Iterator[tuple[int, str, str]]:
    """Each with its line, and the heading, lead-in or outer bullet that it stands under."""
    title = note.document.title_block
    own = "" if section.heading == title else inert(section.title)
    outer = section.parent.title if section.parent and section.parent.heading != title else ""
    own = outer if cues.DOUBT_HEADING.search(outer) else own
    heading = own
    for block, following in zip_longest(section.blocks, section.blocks[1:]):
        if block == title and note.stated_title:
            continue
        if block.kind == "table":
            yield from ((line, row, heading) for line, row in _rows(block))
        elif following and following.kind == "item" and _heads_a_list(block):
            heading = inert(EMPHASIS.sub(r"\2", block.text))
        elif block.kind in ("item", "paragraph"):
            if block.kind == "paragraph" and _label(block.text) is None:
                heading = own if heading.endswith(":") else heading
            parent = ""
            runs = list(_runs(block))
            is_lone_item = block.kind == "item" and len(runs) == 1
            for line, text, is_nested in runs:
                if text == note.opening_title:
                    continue
                if not (is_lone_item or is_nested) and (label := _label(text)):
                    parent, heading = (label, heading) if block.kind == "item" else ("", label)
                elif is_nested and parent.endswith(":") and len(text.split()) < 5:
                    yield line, f"{parent} {text}", parent
                elif heading and block.kind == "item" and len(text.split()) < 3:
                    yield line, f"{heading.rstrip(':')}: {text}", heading
                else:
                    yield line, text, parent if is_nested and parent else heading


def _heads_a_list(block: Block) -> bool:
    is_short = len(block.text.split()) <= 6 and "\n" not in block.text
    is_label = is_short and block.text[-1].isalpha() and not _is_furniture(block.text, block.start)
    return block.kind == "paragraph" and is_label


def _label(text: str) -> str | None:
    """A short line that only introduces what follows."""
    text = text.strip()
    is_bold = text.startswith("**") and EMPHASIS.fullmatch(text) and not text.endswith(".**")
    bare = inert(EMPHASIS.sub(r"\2", text))
    is_name = len(bare.split()) <= 2 and bare[:1].isupper() and bare[-1].isalpha()
    is_lead_in = bare.endswith(":") and len(bare.split()) <= 12 and ". " not in bare
    return bare if is_bold or is_lead_in or (is_name and bare.isascii()) else None


def _runs(block: Block) -> Iterator[tuple[int, str, bool]]:
    """The block's text with wrapped lines joined: its line, the text, whether it is nested."""
    runs: list[tuple[int, list[str], bool]] = []
    fenced = broken = False
    is_unwrapped = _is_unwrapped(block)
    for number, raw in enumerate(block.text.split("\n"), block.start):
        marker = _MARKER.match(raw)
        line = raw[marker.end() if marker else 0 :].strip().lstrip("> ")
        line = line if "`" in line else _EMOJI.sub("", line).strip()
        fenced ^= line.startswith(("```", "~~~"))
        if fenced or _is_furniture(line, number):
            broken = True
            continue
        if marker or broken or is_unwrapped or not runs or _starts_anew(runs[-1][1][-1], line):
            runs.append((number, [line], bool(marker and marker[1])))
        else:
            runs[-1][1].append(line)
        broken = False
    yield from ((number, one_line(" ".join(lines)), nested) for number, lines, nested in runs)


def _is_furniture(line: str, number: int) -> bool:
    if (
        not line
        or line.startswith(("```", "~~~"))
        or _QUESTION.match(line)
        or _GREETING.match(line)
    ):
        return True
    chat = _CHAT_FURNITURE.fullmatch(line)
    if chat and not any(map(is_known, (chat["name"] or "").lower().split())):
        return True
    header = HEADER_LINE.fullmatch(line) if number < 20 else None
    if header and (len(header["value"].split()) < 16 or not line.endswith(".")):
        return True
    is_caption = len(line.split()) <= 10 and line[-1] not in ".!?" and number < 4
    return is_caption and bool(_ROLL_CALL.fullmatch(line) or _is_dateline(line))


def _is_dateline(line: str) -> bool:
    return any(
        date.match(line.lstrip("*_")) or (date.search(line) and len(line.split()) <= 4)
        for date in DATES
    )


def _is_unwrapped(block: Block) -> bool:
    """Where most lines end early, a long one has not been wrapped either."""
    lines = block.text.split("\n")[:-1]
    early = sum(_starts_anew(line, "") for line in lines)
    return block.kind == "paragraph" and 2 * early > len(lines)


def _starts_anew(above: str, line: str) -> bool:
    """Untidy notes have a fact to a line, with neither bullets nor full stops."""
    is_speaker = re.match(r"(?:\[[\d: AaPpMm]+\] )?[A-Z][\w ]{0,20}: ", line)
    return bool(is_speaker) or (len(above) < 60 and not above.endswith(","))


def _rows(table: Block) -> Iterator[tuple[int, str]]:
    lines = table.text.split("\n")
    header, *rows = ([cell.strip() for cell in line.strip(" |").split("|")] for line in lines)
    for number, (first, *cells) in enumerate(rows, table.start + 1):
        pairs = [f"{name} {cell}".strip() for name, cell in zip(header[1:], cells, strict=False)]
        if first.strip(":- "):
            yield number, f"{first}: {', '.join(pairs)}"


def sentences(passage: str) -> Iterator[str]:
    """A fragment such as "Not anymore." stays with the sentence before it."""
    spans: list[tuple[int, int]] = []
    masked = _SHORT_FORM.sub(lambda short: short[0].replace(".", "_"), passage)
    for start, stop in sentence_spans(_LOWER_START.sub(lambda first: first[0].upper(), masked)):
        is_fragment = len(term_set(passage[start:stop])) < 2 and len(passage[start:stop]) < 24
        is_quoted = passage.count('"', 0, start) % 2 and stop - spans[-1][0] < _LONGEST_QUOTATION
        spans.append((spans.pop()[0] if spans and (is_fragment or is_quoted) else start, stop))
    yield from (passage[start:stop] for start, stop in spans)
