"""Laying passages out the way a document is written: its wrapping, its bullets, its numbering."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from curator.core.learnings.passages import Passage, capitalised, is_prose, title_heading
from curator.core.learnings.topics import Topic
from curator.core.markdown.blocks import ITEM, Block, open_fence
from curator.core.markdown.document import Document
from curator.core.markdown.link_syntax import links_in
from curator.core.text.display import one_line
from curator.core.text.words import UNSPACED_RUN

_UNBREAKABLE = re.compile(r"`[^`]+`| (?=(?:[-+*>|=]+|#+|\d+[.)])(?: |$))")
_GLUE = "\0"
_PROSE = (Topic.PROBLEM, Topic.ROOT_CAUSE, Topic.SOLUTION)


@dataclass(frozen=True)
class Style:
    """`width` is None where paragraphs are not wrapped."""

    width: int | None = None
    bullet: str = "-"
    heading_level: int = 2
    blank_below_heading: bool = True

    @classmethod
    def of(cls, document: Document) -> "Style":
        blocks, lines = document.blocks, document.lines
        prose = [b for b in blocks if b.kind in ("paragraph", "item") and "```" not in b.text]
        broken = [len(line) for b in prose for line in b.text.split("\n")[:-1] if len(line) > 55]
        longest = sorted(len(line) for b in prose for line in b.text.split("\n"))
        width = max((size for size in broken if size <= 120), default=None)
        if width and sum(size > width + 15 for size in longest) > len(broken):
            width = None
        bullets = Counter(m["marker"] for b in prose if (m := ITEM.match(b.text)))
        headings = [b for b in blocks if b.kind == "heading" and b != title_heading(document)]
        tight = sum(b.stop < len(lines) and bool(lines[b.stop].strip()) for b in headings)
        return cls(
            width and max(width, 72),
            max("-*+", key=lambda marker: bullets[marker]),
            min((heading.level for heading in headings), default=2),
            tight * 2 <= len(headings),
        )

    def heading(self, title: str, level: int | None = None) -> list[str]:
        return [
            "#" * min(level or self.heading_level, 6) + f" {title}",
            *([""] if self.blank_below_heading else []),
        ]

    def item(self, text: str, marker: str | None = None) -> list[str]:
        return self._wrapped(text, f"{marker or self.bullet} ")

    def rewrapped(self, line: str) -> list[str]:
        """A paragraph or an item that stands on one line."""
        if marker := ITEM.match(line):
            return self._wrapped(line[marker.end() :], marker[0])
        return self._wrapped(line) if _continues_a_sentence(line) else [line]

    def quotation(self, text: str) -> list[str]:
        return [f"> {line[2:]}" for line in self._wrapped(text, "> ")]

    def blocks(
        self, passages: Sequence[Passage], after: Block | None = None, *, lists_prose: bool = True
    ) -> list[str]:
        """Lines for `passages`, with a blank line before each block that needs one.

        Where `after` is a list's last item, items continue that list; with `lists_prose`, so do
        sentences.
        """
        lines: list[str] = []
        marker = _next_marker(after.text) if after and after.kind == "item" else None
        in_list = lists_prose and marker is not None and not is_numbered(marker + " ")
        for kind, text in _units(passages, keeps_lines=not lists_prose and not self.width):
            if kind in ("item", "field") or (kind == "paragraph" and in_list and text[-1] != ":"):
                own = self._list_item(text, marker, kind == "item")
                lines += own if marker else ["", *own]
                marker = _next_marker(own[0])
            else:
                lines += ["", *(self._wrapped(text) if kind == "paragraph" else text.split("\n"))]
                marker, in_list = None, False
        return lines

    def _list_item(self, text: str, marker: str | None, is_marked: bool) -> list[str]:
        old = ITEM.match(text) if is_marked else None
        if old is None:
            return self.item(text, marker)
        marker = marker or ("1." if old["marker"][0].isdigit() else self.bullet)
        first, *rest = text[old.end() :].split("\n")
        if all(map(_continues_a_sentence, rest)):
            return self.item(" ".join([first, *map(str.strip, rest)]), marker)
        nested = textwrap.indent(textwrap.dedent("\n".join(rest)), " " * (len(marker) + 1))
        return [f"{marker} {first}", *nested.split("\n")]

    def _wrapped(self, text: str, lead: str = "") -> list[str]:
        if self.width is None:
            return [lead + text]
        # No break inside code or a link, nor where the next line would read as a list or heading.
        glued = list(text)
        spans = [match.span() for match in _UNBREAKABLE.finditer(text)]
        for start, stop in (*spans, *((link.start, link.stop) for link in links_in(text))):
            glued[start:stop] = text[start:stop].replace(" ", _GLUE)
        lines = textwrap.wrap(
            "".join(glued),
            self.width,
            initial_indent=lead,
            subsequent_indent=" " * len(lead),
            break_long_words=False,
            break_on_hyphens=False,
        )
        return [line.replace(_GLUE, " ") for line in lines] or [lead.rstrip()]


def is_listed(passage: Passage) -> bool:
    """An item, or a header's value that is one of several."""
    return passage.kind == "item" or (passage.kind == "field" and passage.topic not in _PROSE)


def is_numbered(item: str) -> bool:
    match = ITEM.match(item)
    return match is not None and match["marker"][0].isdigit()


def _continues_a_sentence(line: str) -> bool:
    """Only such lines may be joined and wrapped anew. A table, a quotation or code may not."""
    bare = line.lstrip()
    return bool(bare) and not ITEM.match(bare) and not bare.startswith((*"|><#", "```", "~~~"))


def _sentence(value: Passage) -> str:
    text = capitalised(value.words)
    return f"{text}." if text[-1] == "`" or (text[-1].isascii() and text[-1].isalnum()) else text


def _units(passages: Sequence[Passage], *, keeps_lines: bool) -> Iterator[tuple[str, str]]:
    """Sentences of one paragraph are joined again; everything else stands alone.

    Where text is not wrapped, a line break in a paragraph was meant, and `keeps_lines` keeps it.
    """
    for block, group in groupby(passages, key=lambda passage: passage.block):
        run = list(group)
        if block is None:
            for value in run:
                yield (
                    ("field", value.words) if is_listed(value) else ("paragraph", _sentence(value))
                )
        elif is_prose(block):
            spaced = (p.words + ("" if _ends_unspaced(p.words) else " ") for p in run)
            text = "".join(spaced).rstrip()
            yield "paragraph", block.text if keeps_lines and one_line(block.text) == text else text
        else:
            fence = open_fence(block)
            kind = "quote" if block.kind == "paragraph" else block.kind
            yield kind, f"{run[0].text.rstrip()}\n{fence}" if fence else run[0].text


def _ends_unspaced(text: str) -> bool:
    return text[-1:] in "。！？" or bool(UNSPACED_RUN.match(text[-1:]))


def _next_marker(item: str) -> str | None:
    match = ITEM.match(item)
    if match is None:
        return None
    marker = match["marker"]
    following = f"{int(marker[:-1]) + 1}{marker[-1]}" if marker[0].isdigit() else marker
    return match["indent"] + following
