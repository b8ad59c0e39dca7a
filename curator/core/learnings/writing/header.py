"""What an update changes in a header: its keywords and its date, written as they are there."""

import re
from collections.abc import Iterator, Sequence

from curator.core.learnings.dialects import MAX_TAGS, Dialect
from curator.core.learnings.learning import Learning
from curator.core.markdown.front_matter import FrontMatter
from curator.core.markdown.header_edits import extend_list, set_field
from curator.core.text.names import slugify
from curator.core.text.source import Edit
from curator.core.text.words import stem

_UPDATED = re.compile(r"(?:last|date)?[_-]?(?:updated|modified)[_-]?(?:date|at|on)?")


def header_edits(target: Learning, draft: Learning, today: str) -> Iterator[Edit]:
    header = target.document.header
    if header is None or not header.closed:  # where an open header ends is only a guess
        return
    key = "tags" if "tags" in header or target.dialect is Dialect.COMPOUND else "keywords"
    new = distinct_keywords(draft.keywords, target.keywords)
    # A document that is folded in must still be found by all of its own keywords.
    if target.dialect is Dialect.COMPOUND and draft.is_draft:
        new = new[: max(MAX_TAGS - len(target.keywords), 0)]
    is_welcome = key in header or target.dialect is not Dialect.PLAIN  # else the dialect changes
    if is_welcome:
        yield from extended(header, key, new)
    yield from date_edits(target, today)


def date_edits(target: Learning, today: str) -> Iterator[Edit]:
    header = target.document.header
    if header is None or not header.closed:
        return
    dates = [key for key in header.spans if _UPDATED.fullmatch(key)]
    if target.dialect is Dialect.KEYSTONE:
        dates.append("date")
    yield from (set_field(header, key, today) for key in dates or ["last_updated"])


def extended(header: FrontMatter, key: str, new: Sequence[str]) -> Iterator[Edit]:
    """Adds entries to a list, quoted as its others are."""
    if edit := extend_list(header, key, new):
        yield _quoted_like_the_rest(edit, header, key, new)


def distinct_keywords(wanted: Sequence[str], known: Sequence[str] = ()) -> list[str]:
    """Less each whose words are all in another: `flaky` finds nothing that `flaky-tests` misses."""
    held = [_stems(keyword) for keyword in known]
    new = []
    for keyword in wanted:
        if not any(_stems(keyword) <= stems for stems in held):
            held.append(_stems(keyword))
            new.append(slugify(keyword))
    return new


def _stems(keyword: str) -> set[str]:
    return set(map(stem, slugify(keyword).split("-")))


def _quoted_like_the_rest(edit: Edit, header: FrontMatter, key: str, new: Sequence[str]) -> Edit:
    written = "\n".join(header.lines[number] for number in header.spans.get(key, ()))
    old = header.items(key)
    mark = next((q for q in "\"'" if old and all(q + item + q in written for item in old)), "")
    words = "|".join(map(re.escape, new))
    bare = re.compile(rf"""("[^"]*"|'[^']*'|#.*)|(?<= )({words})(?=\s*(?:[,\]]|$))""")
    lines = [bare.sub(lambda m: m[1] or mark + m[2] + mark, line) for line in edit.lines]
    return Edit(edit.start, edit.stop, lines)
