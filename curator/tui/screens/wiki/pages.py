"""The right side of the Wiki tab: a page, a descriptor or a branch, with its links."""

import re
from collections.abc import Iterator, Sequence
from itertools import cycle

from rich.console import Group, RenderableType
from rich.style import Style
from rich.text import Text

from curator.core.markdown.blocks import ITEM, Block
from curator.core.markdown.document import Document
from curator.core.markdown.link_syntax import Link, links_in
from curator.core.text.display import counted, one_line
from curator.core.wiki.api import (
    FOOTNOTE,
    Base,
    Case,
    Descriptor,
    Page,
    citations_in,
    evidence_id,
    evidence_path,
    link_target,
    page_faults,
    skipped_by_rule,
)
from curator.tui import drawing
from curator.tui.drawing import ACCENT, BAD, CAUTION, GOOD, QUIET, clickable, hanging, plain
from curator.tui.keymap import hint

_INNER_BULLET = re.compile(r"\n +[-*+] ")
_EMPHASIS = re.compile(r"`([^`]+)`|\*\*([^*]+)\*\*")
_MOST_BLOCKS = 600


class PageRenderer:
    """Draws one thing, and lists in `links` where its links lead, from the wiki's folder."""

    def __init__(self, base: Base, marked: int | None) -> None:
        self.links: list[str] = []
        self._base = base
        self._marked = marked

    def file(self, path: str) -> RenderableType:
        document = self._base.document(path)
        if descriptor := self._base.evidence.get(evidence_id(path) or ""):
            return Group(*self._descriptor(descriptor, document))
        return Group(*self._page(path, document))

    def branch(self, title: str, pages: Sequence[Page]) -> RenderableType:
        heading = Text.assemble(
            plain(title, "bold"), plain(f"  {counted(len(pages), 'page')}", QUIET)
        )
        entries = (
            Group(Text(), self._link(page.title, page.path), plain(page.gist))
            for page in pages[:_MOST_BLOCKS]
        )
        return Group(heading, *entries)

    def _page(self, path: str, document: Document) -> Iterator[RenderableType]:
        fields = document.fields
        status = fields.text("status")
        yield plain(document.title, "bold")
        yield plain(path, QUIET)
        about = [plain(fields.text(key), QUIET) for key in ("type", "updated") if fields.text(key)]
        is_usual = status in ("current", "accepted")
        yield drawing.Flow([plain(status, GOOD if is_usual else f"bold {CAUTION}"), *about], " · ")
        yield drawing.faults(page_faults(self._base, path, document))
        for section in document.sections:
            blocks = [block for block in section.blocks if not FOOTNOTE.match(block.text)]
            has_parts = any(other.parent is section for other in document.sections)
            if section.level > 1 and (blocks or has_parts):
                is_part = section.level > 2
                yield Text()
                yield plain(section.title, "bold") if is_part else drawing.heading(section.title)
            yield from (self._block(block, document) for block in blocks[:_MOST_BLOCKS])
        shown = set(self.links)
        others = [p for p in self._base.in_order() if path in p.links and p.path not in shown]
        if others:
            yield from (Text(), drawing.heading("Also linked from"))
            yield from (hanging("• ", self._link(page.title, page.path)) for page in others)

    def _descriptor(self, descriptor: Descriptor, document: Document) -> Iterator[RenderableType]:
        yield plain(f"{descriptor.id} {descriptor.title}", "bold")
        yield plain(f"{descriptor.source_type} · {descriptor.date}", QUIET)
        yield Text()
        yield from (self._block(b, document) for b in document.blocks if b.kind != "heading")
        yield from (Text(), drawing.heading("Statements that cite this note"))
        for page in self._base.in_order():
            if beliefs := [belief for belief in page.beliefs if descriptor.id in belief.cites]:
                yield self._link(page.title, page.path)
                yield from (hanging("• ", plain(belief.text)) for belief in beliefs)

    def _block(self, block: Block, document: Document) -> RenderableType:
        if block.kind == "item" and (marker := ITEM.match(block.text)):
            texts = _INNER_BULLET.split(block.text[marker.end() :])
            first, *inner = (self._inline(one_line(text), document) for text in texts)
            return Group(hanging("• ", first), *(hanging("  • ", text) for text in inner))
        if block.kind == "paragraph":
            return self._inline(one_line(block.text), document)
        return self._inline(block.text, document) if block.kind == "table" else plain(block.text)

    def _inline(self, text: str, document: Document) -> Text:
        line, done = Text(), 0
        for link in links_in(text):
            if link.start >= done and (drawn := self._followable(link, document)):
                line.append_text(_emphasised(text[done : link.start])).append_text(drawn)
                done = link.stop
        return line.append_text(_emphasised(text[done:]))

    def _followable(self, link: Link, document: Document) -> Text | None:
        if cited := citations_in(f"[{link.label}]"):
            return self._link(f"[{cited[0]}]", evidence_path(cited[0]), style=ACCENT)
        if link.form == "wiki" and link.path:
            path = link_target(link.path)
            page = self._base.pages.get(path)
            return self._link(page.title if page and link.text == link.path else link.text, path)
        if link.is_local and link.path.endswith(".md"):
            return self._link(link.text or link.path, self._base.inner(link.resolve(document.path)))
        return None

    def _link(self, label: str, path: str, style: str = f"underline {ACCENT}") -> Text:
        if path not in self._base.pages and not self._base.tree.exists(self._base.full(path)):
            return plain(label, BAD)
        text = plain(label, style)
        if len(self.links) == self._marked:
            text.stylize(Style(reverse=True, meta={"marked": True}))
        self.links.append(path)
        return clickable(text, "open", path)


def _emphasised(text: str) -> Text:
    styles = cycle(("", ACCENT, "bold"))  # as `split` gives them: plain, code, bold
    pieces = zip(_EMPHASIS.split(text), styles, strict=False)
    return Text.assemble(*(plain(piece, style) for piece, style in pieces if piece))


def waiting_note(case: Case) -> RenderableType:
    """A run that waits for verdicts: where each open claim would go."""
    parts: list[RenderableType] = [
        plain(case.source.title, "bold"),
        plain(f"{case.source.source_type} · {case.source.date}", QUIET),
        plain(
            f"This note has {counted(len(case.open), 'question')} in the Inbox. "
            f"Press {hint('accept')} to review it."
        ),
    ]
    judgments = case.judgments[:_MOST_BLOCKS]
    for home in dict.fromkeys(judgment.home for judgment in judgments):
        parts += [
            Text(),
            drawing.heading(home.title + (" (new)" if home.path not in case.base.pages else "")),
        ]
        for judgment in (judgment for judgment in judgments if judgment.home == home):
            label = plain(f"{judgment.suggested:10}", CAUTION if judgment.is_contested else QUIET)
            parts.append(hanging(label, plain(one_line(judgment.claim.text, 200))))
    if skipped := skipped_by_rule(case):
        parts += [Text(), plain(skipped, QUIET)]
    return Group(*parts)
