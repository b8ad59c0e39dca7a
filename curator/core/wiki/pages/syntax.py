"""Citations, wiki links and the lines that are made of them."""

import re
from collections.abc import Collection, Iterable

from curator.core.markdown.blocks import ITEM, Block
from curator.core.markdown.document import Document
from curator.core.markdown.link_syntax import links_in, masked
from curator.core.markdown.links import all_links, plain_text
from curator.core.text.display import one_line
from curator.core.text.sentences import sentence_spans
from curator.core.wiki.layout import INVERSES, evidence_path

CITATION = re.compile(r"(?:(?<!\s)\s+)?\[\^(E-\d+)\](?!:)")
_MARK = re.compile(r"\[\^(E-\d+)\](?!:)")
"""A citation without the space before it, which is much quicker to find."""
FOOTNOTE = re.compile(r" {0,3}\[\^(E-\d+)\]:")
TYPED_LINK = re.compile(r"\s*[-*+]\s+\**(?P<rel>[a-z-]+)\**:?\s*+(?:→|←|->|<-)?\s*\[\[")
NESTED = " • "
"""Stands before each inner bullet, where a passage is held as one line."""
SUMMARY = "summary as of "
# These two look back only after a literal, which is found many times quicker than a look back.
DATE = re.compile(rf"(?m) \((?<=\] \()(?P<summary>{SUMMARY})?(?P<date>\d{{4}}(?:-\d\d){{1,2}})\)$")
"""Follows the citation of a passage or a summary: when it was said."""
_INNER_BULLET = re.compile(r"\n(?<=\]\n) +- ")
_BLOCK_MARKS = re.compile(r"^(?:(?:#+|>|[-*+])\s+|`{3,}|~{3,})+")
_PLACEHOLDER = re.compile(r"(?i)\W*(none|n/a|tbd|nothing)( yet| known| recorded)?\W*")


def cited_lines(document: Document) -> list[tuple[int, str]]:
    """Each citation of evidence in a page: its line, and the evidence's id."""
    marks = (link for link in all_links(document) if link.form == "footnote")
    return [(mark.line, mark.label[1:]) for mark in marks if _MARK.match(f"[{mark.label}]")]


def link_target(written: str) -> str:
    return written.strip().lstrip("/").removesuffix(".md") + ".md"


def wiki_link(path: str) -> str:
    return f"[[{path.removesuffix('.md')}]]"


def edge_line(rel: str, target: str) -> str:
    return f"- {rel} → {wiki_link(target)}"


def backlink_line(rel: str, origin: str) -> str:
    return f"- {INVERSES.get(rel, rel)} ← {wiki_link(origin)} (that page links here)"


def footnote_line(name: str) -> str:
    return f"[^{name}]: see {evidence_path(name)}"


def cited(text: str, names: Iterable[str]) -> str:
    return f"{text} {''.join(f'[^{name}]' for name in names)}".rstrip()


def bullet(text: str, names: Collection[str], date: str = "") -> list[str]:
    """A passage as lines of a page. Each is cited, and the first is dated."""
    first, *inner = text.split(NESTED)
    lines = [f"  - {cited(line, names)}" for line in inner]
    return [f"- {cited(first, names)}" + (f" ({date})" if date else ""), *lines]


def sentences_of(text: str) -> list[str]:
    return [line[start:stop] for line in text.split(NESTED) for start, stop in sentence_spans(line)]


def without(text: str, sentences: Collection[str]) -> str:
    if not sentences:
        return text
    kept = ([s for s in sentences_of(line) if s not in sentences] for line in text.split(NESTED))
    return NESTED.join(" ".join(line) for line in kept if line)


def bare_text(block: Block) -> str:
    """What a paragraph or bullet says, without its marker, citations and date."""
    marker = ITEM.match(block.text) if block.kind == "item" else None
    text = DATE.sub("", block.text[marker.end() if marker else 0 :])
    *cited, last = _MARK.split(_INNER_BULLET.sub(NESTED, text))
    return one_line("".join([*map(str.rstrip, cited[::2]), last]))


def citations_in(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_MARK.findall(masked(text))))


def is_definition(block: Block) -> bool:
    """Whether it opens with a footnote's text or a link's definition."""
    first = next(links_in(block.text), None) if block.text.lstrip().startswith("[") else None
    return first is not None and first.line == 0 and first.form in ("note", "definition")


def is_statement(block: Block) -> bool:
    if block.kind not in ("item", "paragraph") or is_definition(block):
        return False
    return not _PLACEHOLDER.fullmatch(block.text)


def inert(text: str) -> str:
    """`text` on one line, with nothing that a page would take for a link, citation or heading."""
    text = _BLOCK_MARKS.sub("", one_line(text).replace("<!--", "<! --"))
    text = plain_text(text, keep=lambda link: link.form in ("autolink", "definition", "html"))
    return _BLOCK_MARKS.sub("", text).strip()
