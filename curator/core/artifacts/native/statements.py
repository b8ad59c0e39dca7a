"""A rule file cut into its bullets and paragraphs, each with what leads into it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from curator.core.markdown.blocks import Block, scan
from curator.core.markdown.document import Document

BULLET = re.compile(r"(?P<indent>\s*)(?P<marker>[-*+•]|\d{1,3}[.)])\s+(?:\[[ xX]\]\s+)?(?=\S)")
_LABEL_ONLY = re.compile(r"\W*(?:\*\*|__)[^*]+(?:\*\*|__)\W*")
_FENCE = re.compile(r"\s*(?:```|~~~)")


@dataclass(frozen=True)
class Statement:
    """
    start, stop: its own lines, counted from 0; what is nested in it is not among them.
    above: the bullet that holds it, or else the line that introduces its list.
    """

    text: str
    start: int
    stop: int
    heading: str
    above: str = ""
    is_bullet: bool = False
    has_children: bool = False


def statements(document: Document) -> Iterator[Statement]:
    heading = introduction = ""
    for block in _blocks(document):
        if block.kind == "item":
            yield from _bullets(block, heading, introduction)
        elif block.kind == "paragraph":
            found = list(_paragraph(block, heading))
            yield from found
            introduction = found[-1].text if introduces(found[-1].text) else ""
        elif block.kind == "heading":
            heading, introduction = block.text, ""
        elif block.kind != "comment":
            introduction = ""


def introduces(text: str) -> bool:
    return ends_in_colon(text) or _LABEL_ONLY.fullmatch(text) is not None


def ends_in_colon(text: str) -> bool:
    return text.rstrip("*_ ").endswith(":")


def _blocks(document: Document) -> Iterator[Block]:
    """Prose under `description:` in a header that is the whole file still counts as prose."""
    if document.blocks or not document.header:
        return iter(document.blocks)
    return (b for b in scan(document.lines, document.header.opening + 1) if b.kind == "item")


def _paragraph(block: Block, heading: str) -> Iterator[Statement]:
    """Some files put one rule on each line, with no bullet; wrapped lines stay together."""
    lines, start = block.text.split("\n"), 0
    for at in range(1, len(lines) + 1):
        if at == len(lines) or _starts_anew(lines, at):
            text = "\n".join(lines[start:at]).strip()
            bullet = BULLET.match(text)
            text = text[bullet.end() :] if bullet else text
            yield Statement(text, block.start + start, block.start + at, heading)
            start = at


def _starts_anew(lines: list[str], at: int) -> bool:
    line, before = lines[at].strip(), lines[at - 1].rstrip("*_ ")
    if BULLET.match(line) or (at == len(lines) - 1 and _LABEL_ONLY.fullmatch(line)):
        return True
    return before.endswith((".", "!")) and line.lstrip("*_")[:1].isupper()


def _bullets(block: Block, heading: str, introduction: str) -> Iterator[Statement]:
    lines = block.text.split("\n")
    starts = list(_bullet_lines(lines))
    holders: list[tuple[int, str]] = []
    for number, (start, bullet) in enumerate(starts):
        following = starts[number + 1] if number + 1 < len(starts) else None
        end = following[0] if following else len(lines)
        ends = (n for n in range(start + 1, end) if not lines[n].strip() or _FENCE.match(lines[n]))
        stop, depth = next(ends, end), _depth(bullet)
        text = "\n".join(lines[start:stop])[bullet.end() :].strip()
        holders = [holder for holder in holders if holder[0] < depth]
        yield Statement(
            text,
            block.start + start,
            block.start + stop,
            heading,
            above=holders[-1][1] if holders else introduction,
            is_bullet=True,
            has_children=following is not None and _depth(following[1]) > depth,
        )
        holders.append((depth, text))


def _bullet_lines(lines: list[str]) -> Iterator[tuple[int, re.Match[str]]]:
    in_code = False
    for number, line in enumerate(lines):
        if _FENCE.match(line):
            in_code = not in_code
        elif not in_code and (bullet := BULLET.match(line)):
            yield number, bullet


def _depth(bullet: re.Match[str]) -> int:
    return len(bullet["indent"].expandtabs(4))
