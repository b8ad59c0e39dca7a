"""The body of a document as a flat run of blocks, each with its lines.

A CommonMark parser would be some thirty times slower, and every document of a base is read this
way; all that the engine needs is where blocks start and end.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

Kind = Literal["heading", "paragraph", "item", "code", "table", "rule", "comment"]

_HEADING = re.compile(r" {0,3}(#{1,6})(?:[ \t\xa0]+(.*))?$")
_FENCE = re.compile(r"[ \t]*(`{3,}+(?![^`\n]*`)|~{3,})")
_WRAPPER = re.compile(r"(`{3,})(?:markdown|md)[ \t]*$")
_RULE = re.compile(r" {0,3}([-*_])(?:[ \t]*\1){2,}[ \t]*$")
_UNDERLINE = re.compile(r" {0,3}(={3,}|-{3,})[ \t]*$")
ITEM = re.compile(r"(?P<indent> {0,3})(?P<marker>[-*+]|\d{1,9}[.)])[ \t\xa0]+")


class Block(NamedTuple):
    """Lines `start` up to `stop`, counted from 0. An item includes what is nested in it."""

    kind: Kind
    start: int
    stop: int
    text: str
    level: int = 0


def scan(lines: Sequence[str], start: int = 0, stop: int | None = None) -> Iterator[Block]:
    end = len(lines) if stop is None else stop
    at = start
    comments_end: int | None = None  # found once, or each unclosed comment would seek to the end
    while at < end:
        if comments_end is None and lines[at].startswith("<!--"):
            comments_end = next((n + 1 for n in range(end - 1, at - 1, -1) if "-->" in lines[n]), 0)
        if lines[at].strip():
            block = _block(lines, at, end, comments_end or 0)
            yield block
            at = block.stop
        else:
            at += 1


def open_fence(block: Block) -> str | None:
    """The marker that would close this block, if it is a fence that runs off the file's end."""
    fence = _FENCE.match(block.text) if block.kind == "code" else None
    _, broken, last = block.text.rstrip().rpartition("\n")
    return fence[1] if fence and not (broken and _closes(last, fence[1])) else None


def wrapping(lines: Sequence[str]) -> tuple[int, ...]:
    """The two lines of a fence around a whole document, as one copied from a chat has."""
    first = next((n for n, line in enumerate(lines) if line.strip()), None)
    if first is None or not (fence := _WRAPPER.match(lines[first])):
        return ()
    last = next(n for n in reversed(range(len(lines))) if lines[n].strip())
    is_closed = last > first + 1 and _closes(lines[last], fence[1])
    return (
        (first, last)
        if is_closed and not any(map(open_fence, scan(lines, first + 1, last)))
        else ()
    )


def _block(lines: Sequence[str], at: int, end: int, comments_end: int) -> Block:
    line = lines[at]
    if heading := _HEADING.match(line):
        title = (heading[2] or "").rstrip()
        bare = title.rstrip("#")
        title = bare.rstrip() if bare.endswith(" ") else title
        return Block("heading", at, at + 1, title, len(heading[1]))
    kind: Kind
    if fence := _FENCE.match(line):
        kind, stop = "code", _fence_end(lines, at, end, fence[1])
    elif _RULE.match(line):
        kind, stop = "rule", at + 1
    elif line.startswith("<!--"):
        closing = (n for n in range(at, comments_end) if "-->" in lines[n])
        kind, stop = "comment", next(closing, at) + 1
    elif item := ITEM.match(line):
        kind, stop = "item", _item_end(lines, at, end, len(item["indent"]) + 2)
    elif at + 1 < end and (underline := _UNDERLINE.match(lines[at + 1])):
        return Block("heading", at, at + 2, line.strip(), 1 if "=" in underline[1] else 2)
    else:
        kind = "table" if line.lstrip().startswith("|") else "paragraph"
        stop = next((n for n in range(at + 1, end) if _interrupts(lines[n])), end)
    return Block(kind, at, stop, "\n".join(lines[at:stop]))


def _closes(line: str, marker: str) -> bool:
    bare = line.strip()
    return bare.startswith(marker) and not bare.strip(marker[0])


def _fence_end(lines: Sequence[str], at: int, end: int, marker: str) -> int:
    return next((n + 1 for n in range(at + 1, end) if _closes(lines[n], marker)), end)


def _interrupts(line: str) -> bool:
    if line[:1].isalpha():
        return False
    return not line.strip() or any(p.match(line) for p in (_HEADING, _FENCE, ITEM, _RULE))


def _item_end(lines: Sequence[str], at: int, end: int, indent: int) -> int:
    stop = following = at + 1
    while following < end:
        line = lines[following]
        if not line.strip():
            following += 1
        elif line.startswith((" " * indent, "\t")):
            fence = _FENCE.match(line)
            stop = following = (
                _fence_end(lines, following, end, fence[1]) if fence else following + 1
            )
        elif following == stop and not _interrupts(line):
            stop = following = following + 1
        else:
            break
    return stop
