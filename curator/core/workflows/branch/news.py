"""The part of a document that its earlier version did not have."""

from rapidfuzz import fuzz, process

from curator.core.markdown.blocks import Block
from curator.core.markdown.document import Document
from curator.core.text.display import one_line

_SAME_BUT_FOR_A_TYPO = 92


def news_in(document: Document, earlier: Document) -> Document:
    """The new blocks under their headings. Every other line is blank, so line numbers hold."""
    known = dict.fromkeys(one_line(block.text) for block in earlier.blocks)

    def is_new(block: Block) -> bool:
        words = one_line(block.text)
        return words not in known and not process.extractOne(
            words, list(known), scorer=fuzz.ratio, score_cutoff=_SAME_BUT_FOR_A_TYPO
        )

    lines = [""] * len(document.lines)
    for section in document.sections:
        new = list(filter(is_new, section.blocks))
        headings = [s.heading for s in section.lineage() if new and s.heading and s.level > 1]
        for block in (*headings, *new):
            lines[block.start : block.stop] = document.lines[block.start : block.stop]
    return Document.of("\n".join(lines) + "\n", document.path)
