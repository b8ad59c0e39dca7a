"""The rules of an `AGENTS.md` or its like, in the file's own words."""

import re
import unicodedata
from collections.abc import Iterator

from curator.core.artifacts.keys import content_key, trim
from curator.core.artifacts.model import Entry, EntryKind, Origin, Provenance
from curator.core.artifacts.native.directives import is_rule, plain_words
from curator.core.artifacts.native.statements import (
    Statement,
    ends_in_colon,
    introduces,
    statements,
)
from curator.core.markdown.document import Document

SHARED = "Shared rules"
"""The heading under which curator adds rules. Every bullet below it is one."""

FORBIDS = re.compile(
    r"(?i)(?:(?:things|what|patterns|practices) (?:to avoid|not to do|to never do)"
    r"|(?:\w+ ){0,3}(?:never|(?:do|must|should|shall) not|don'?ts?|avoid)"
    r"(?: do| use)?(?: this| these| (?:any of )?the following)?"
    r"|(?:forbidden|prohibited|banned|disallowed|not allowed|anti-?patterns?)(?: \w+){0,3})\W*"
)
_QUALIFIES = re.compile(
    r"(?i)(?:(?:\w+ ){0,4}(?:always|must|should|shall|prefer)(?: do)?|do"
    r"|ask(?: \w+){0,2} (?:first|before)(?: \w+)?|(?:requires?|needs?) (?:\w+ )?approval)\W*"
)
_CONDITION = re.compile(
    r"(?i)(?:when|whenever|if|before|after|unless|only (?:if|when))\b[^.]{3,80}"
)
_POINTS_AHEAD = re.compile(r"(?i)[^.]*\b(?:these|the following|this command)\b[^.]*")
_CREDIT = re.compile(r"From \[.*\]\(\S*\):")


def rule_entries(text: str, path: str, provenance: Provenance) -> tuple[Entry, ...]:
    return tuple(
        Entry(
            EntryKind.RULE,
            content_key(wording),
            text=wording,
            count=1,
            sources=(provenance,),
            origins=(Origin(path, statement.start + 1),),
        )
        for statement, wording in stated_rules(unicodedata.normalize("NFC", text))
    )


def stated_rules(text: str) -> Iterator[tuple[Statement, str]]:
    """Each statement that is a rule, and its text with any lead-in."""
    for statement in statements(Document.of(text)):
        lead_in = _lead_in(statement)
        if _counts(statement, lead_in) and trim(statement.text):
            yield statement, trim(f"{lead_in}\n{statement.text}")


def shared_keys(text: str) -> set[str]:
    """Of the rules that curator added to this file."""
    stated = stated_rules(unicodedata.normalize("NFC", text)) if SHARED in text else ()
    return {content_key(wording) for place, wording in stated if place.heading == SHARED}


def is_lead_in(line: str) -> bool:
    """Whether this line changes the meaning of the bullets below it."""
    return _makes_rules(line) or (
        introduces(line) and bool(_CONDITION.fullmatch(plain_words(line)))
    )


def _makes_rules(line: str) -> bool:
    words = plain_words(line)
    return "\n" not in line and bool(FORBIDS.fullmatch(words) or _QUALIFIES.fullmatch(words))


def _lead_in(statement: Statement) -> str:
    if not statement.is_bullet:
        return ""
    if statement.above:
        return (
            statement.above if is_lead_in(statement.above) and "\n" not in statement.above else ""
        )
    return statement.heading if _makes_rules(statement.heading) else ""


def _counts(statement: Statement, lead_in: str) -> bool:
    text = statement.text
    if is_lead_in(text) and (statement.has_children or introduces(text)):
        return False
    if statement.is_bullet and (statement.heading == SHARED or _makes_rules(lead_in)):
        return not _CREDIT.fullmatch(text)
    if introduces(text) and len(text.split()) < 5:
        return False
    if ends_in_colon(text) and _POINTS_AHEAD.fullmatch(plain_words(text)):
        return False
    context = f"{statement.heading} {statement.above if introduces(statement.above) else ''}"
    return is_rule(text, context, statement.is_bullet)
