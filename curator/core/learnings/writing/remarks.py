"""Sentences that cannot be moved into another document as they are. The cues are English."""

import re

from curator.core.learnings.passages import Passage
from curator.core.learnings.topics import Topic
from curator.core.learnings.writing.claims import claims_validation
from curator.core.markdown.link_syntax import CODE_SPAN

_SHIPPED = r"(?:released|shipped|deployed|merged|rolled out|live)"
_STATUS = re.compile(
    rf"(?i)(?:^|\b(?:fix|change|patch|this|it) (?:is|was|has been) (?:now )?){_SHIPPED}"
    r"(?:\W*$| (?:in|on|to|today|yesterday)\b)|^(?:status|done|thanks)\b(?::|\W*$)"
)
_DIARY = re.compile(
    r"\b(?:I|[Mm]y|me)\b|(?i:\b(?:lost|spent|wasted|ate)\b.{0,20}(?:morning|afternoon|hour|day))"
)


def is_status(passage: Passage) -> bool:
    """It says how far the fix has got. One with a command or a number also gives evidence."""
    if passage.kind not in ("paragraph", "item") or re.search(r"[`\d]", passage.words):
        return False
    return claims_validation(passage) or bool(_STATUS.search(passage.words))


def is_diary(passage: Passage) -> bool:
    """It tells of the writer's day, and names nothing in the code."""
    is_story = passage.topic in (Topic.PROBLEM, Topic.ROOT_CAUSE) and passage.kind == "paragraph"
    return is_story and bool(_DIARY.search(passage.words)) and not CODE_SPAN.search(passage.words)
