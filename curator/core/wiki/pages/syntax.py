"""Citations, wiki links and the lines that are made of them."""

import re
from collections.abc import Iterable, Iterator

from curator.core.markdown.blocks import ITEM, Block
from curator.core.markdown.document import Document
from curator.core.markdown.links import CODE_SPAN, prose_lines
from curator.core.text.display import one_line
from curator.core.wiki.layout import INVERSES, evidence_path

CITATION = re.compile(r"(?:(?<!\s)\s+)?\[\^(E-\d+)\](?!:)")
_MARK = re.compile(r"\[\^(E-\d+)\](?!:)")
"""A citation without the space before it, which is much quicker to find."""
FOOTNOTE = re.compile(r" {0,3}\[\^(E-\d+)\]:")
WIKI_LINK = re.compile(r"\[\[(?P<target>[^\[\]|#]+)(?:#[^\[\]|]*)?(?:\|(?P<label>[^\[\]]*))?\]\]")
TYPED_LINK = re.compile(r"\s*[-*+]\s+\**(?P<rel>[a-z-]+)\**:?\s*+(?:→|←|->|<-)?\s*\[\[")
_PLACEHOLDER = re.compile(r"(?i)\W*(none|n/a|tbd|nothing)( yet| known| recorded)?\W*")
_MARKDOWN_LINK = re.compile(r"!?\[([^\[\]]*)\](?:\((?:[^()]|\([^()]*\))*\)|\[[^\[\]^]*\])")


def outside_code(pattern: re.Pattern[str], line: str) -> Iterator[re.Match[str]]:
    """The matches that no code span holds. Their offsets are good for `line`."""
    masked = CODE_SPAN.sub(lambda span: "`" * len(span[0]), line) if "`" in line else line
    return pattern.finditer(masked)


def found_in(document: Document, pattern: re.Pattern[str]) -> Iterator[tuple[int, re.Match[str]]]:
    for number, line in prose_lines(document):
        if "[" in line:
            yield from ((number, match) for match in outside_code(pattern, line))


def link_target(written: str) -> str:
    return written.strip().lstrip("/").removesuffix(".md") + ".md"


def wiki_link(path: str) -> str:
    return f"[[{path.removesuffix('.md')}]]"


def edge_line(rel: str, target: str) -> str:
    return f"- {rel} → {wiki_link(target)}"


def backlink_line(rel: str, origin: str) -> str:
    return f"- {INVERSES.get(rel, rel)} ← {wiki_link(origin)}"


def footnote_line(name: str) -> str:
    return f"[^{name}]: see {evidence_path(name)}"


def cited(text: str, names: Iterable[str]) -> str:
    return f"{text} {''.join(f'[^{name}]' for name in names)}".rstrip()


def bare_text(block: Block) -> str:
    """What a paragraph or bullet says, without its marker and citations."""
    marker = ITEM.match(block.text) if block.kind == "item" else None
    *cited, last = _MARK.split(block.text[marker.end() if marker else 0 :])
    return one_line("".join([*map(str.rstrip, cited[::2]), last]))


def citations_in(text: str) -> tuple[str, ...]:
    return tuple(match[1] for match in outside_code(_MARK, text))


def is_statement(block: Block) -> bool:
    if block.kind not in ("item", "paragraph") or FOOTNOTE.match(block.text):
        return False
    return not _PLACEHOLDER.fullmatch(block.text)


def inert(text: str) -> str:
    """`text` on one line, with nothing that a page would take for a link, citation or heading."""
    text = WIKI_LINK.sub(lambda link: link["label"] or link["target"], one_line(text))
    text = _MARKDOWN_LINK.sub(r"\1", re.sub(r"\s?\[\^[^\[\]]*\]:?", "", text))
    return re.sub(r"^(?:(?:#+|>|[-*+])\s+|`{3,}|~{3,})+", "", text.replace("<!--", "<! --")).strip()
