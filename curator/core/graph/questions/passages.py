"""The passage of each source that says most about a topic."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from curator.core.graph.anchors import Anchors, Landmarks
from curator.core.graph.model import KnowledgeGraph, Node
from curator.core.graph.scanning.prose import unfenced
from curator.core.graph.scanning.walk import GUILD_WIKI, MARKDOWN
from curator.core.graph.stages.phrases import key_of
from curator.core.markdown.blocks import ITEM
from curator.core.markdown.document import Document, Section
from curator.core.problems import BadInput
from curator.core.store.tree import Tree
from curator.core.text.display import one_line
from curator.core.text.sentences import sentence_spans
from curator.core.text.terms import term_set
from curator.core.text.words import fold

CONCEPTS = f"{GUILD_WIKI}/concepts"
_MOST = 6
_SHORTEST, _LONGEST = 50, 420
_TEACHES = re.compile(
    r"(?i)solution|fix|guidance|prevent|rule|summary|decision|lesson|insight|takeaway|understanding"
)
_EXPLAINS = re.compile(r"(?i)why|cause|context|problem")
_MISLEADS = re.compile(
    r"(?i)didn.t work|not work|failed|attempt|symptom"
    r"|related|reference|see also|files|verif|before|sources|change ?log|question"
)
_LEANS_ON_CONTEXT = re.compile(
    r"(This|That|These|Those|It|They|Then|Also|But|And|So|Both|Instead)\b"
)
_DIARY = re.compile(
    r"#\d|\b(above|below|previously)\b|^\W*(Files?|Added|Removed|Updated|Changed)\b"
)
_COMMENT_MARKS = re.compile(
    r"""(?m)^\s*(r?"{3}|'{3}|/\*+|\*+/?|//+!?|#+|--+)|("{3}|'{3}|\*/)\s*$"""
)
_FOOTNOTE = re.compile(r"^\[\^[^\]]+\]:.*|\s*\[\^[^\]]+\]", re.MULTILINE)
_LINK = re.compile(r"!?\[([^\[\]]*)\]\((?!https?:)[^)]*\)|\[\[(?:[^\]|]*\|)?([^\]]*)\]\]")


class Passage(NamedTuple):
    """A quotation. `line` counts from 1, and `source` is the title of its file."""

    text: str
    source: str
    anchor: str
    line: int

    @property
    def path(self) -> str:
        return self.anchor.partition("#")[0]


def ranked_members(graph: KnowledgeGraph, node: Node) -> list[Node]:
    """Those that are named for the topic first. Concept pages only quote, so they are left out."""
    key = set(key_of(node.name))
    members = (m for m in graph.members(node.id) if not m.path.startswith(f"{CONCEPTS}/"))

    def rank(member: Node) -> tuple[bool, bool, float, str]:
        is_named, is_prose = key <= set(key_of(member.name)), member.path.endswith(MARKDOWN)
        focus = len(key) / max(len(key_of(member.name)), 1) * is_named
        standing = member.weight + 3 * focus + len(graph.edges_of(member.id)) / 100
        return not is_named, not is_prose, -standing, member.id

    return sorted(members, key=rank)


def passages_for(graph: KnowledgeGraph, node: Node, tree: Tree) -> list[Passage]:
    terms, found = term_set(node.name), dict[str, Passage]()
    for member in ranked_members(graph, node)[: 2 * _MOST]:
        if len(found) == _MOST:
            break
        try:
            if member.path.lower().endswith(MARKDOWN):
                passage = _best(tree.document(member.path), terms)
            else:
                passage = _opening(graph, member, tree)
        except BadInput:  # gone since the build
            continue
        if passage:
            found.setdefault(passage.text, passage)
    return list(found.values())


def without_links(text: str) -> str:
    """On one line, with the label of each local link, which elsewhere would lead nowhere."""
    return _LINK.sub(lambda link: link[1] or link[2] or "", one_line(_FOOTNOTE.sub("", text)))


def _opening(graph: KnowledgeGraph, file: Node, tree: Tree) -> Passage | None:
    """A source file is quoted by its opening comment."""
    for concept in graph.sources(file.id, "evidenced_by"):
        if concept.type == "concept" and (place := Anchors(tree).place(concept.anchor)):
            lines = place.lines[place.span.start : place.span.stop]
            if text := _sentences(one_line(_COMMENT_MARKS.sub("", "\n".join(lines)))):
                return Passage(text, file.name, concept.anchor, place.span.start + 1)
    return None


def _sentences(text: str) -> str:
    """As many whole sentences as fit, the last of which announces nothing that is left out."""
    ends = (stop for _, stop in sentence_spans(text) if stop <= _LONGEST)
    whole = [stop for stop in ends if not text[:stop].rstrip("*").endswith((":", "："))]
    return text[: max(whole, default=0)]


def _best(document: Document, terms: frozenset[str]) -> Passage | None:
    scored = [
        (_worth(text, section, terms), -line, text, number)
        for number, section in enumerate(document.sections)
        for text, line in _quotable(section)
    ]
    if not scored:
        return None
    _, line, text, number = max(scored)
    section = document.sections[number]
    start = (section.heading or section.blocks[0]).start
    anchor = Landmarks(document.source).section_anchor(start, section.blocks[-1].stop)
    return Passage(text, document.title, anchor, 1 - line)


def _quotable(section: Section) -> Iterator[tuple[str, int]]:
    """Whole sentences from the start of each block, which can be read without what follows."""
    for block in section.blocks:
        if block.kind not in ("paragraph", "item"):
            continue
        opening = re.split(r"\n\s*\n|\n\s+(?:[-*+]|\d+\.)\s", unfenced(block))[0]
        bare = re.sub(
            r"(?m)^\s*> ?", "", opening[m.end() :] if (m := ITEM.match(opening)) else opening
        )
        text = without_links(bare).removeprefix("[ ] ")
        if len((quotation := _sentences(text)).encode()) >= _SHORTEST // 2:
            yield quotation, block.start


def _worth(text: str, section: Section, terms: frozenset[str]) -> float:
    titles = " ".join(above.title for above in section.lineage() if above.level > 1)
    place = -3 if _MISLEADS.search(titles) else 1.5 if _TEACHES.search(titles) else 0
    place += 0.5 * bool(_EXPLAINS.search(titles) or not titles)
    # Stemming every sentence would be most of the time that the Inbox takes to open.
    lowered = fold(text).lower()
    on_topic = sum(term.removesuffix("i") in lowered for term in terms) / max(len(terms), 1)
    reads_alone = (
        text[-1] in ".。!" and len(text) >= _SHORTEST and not _LEANS_ON_CONTEXT.match(text)
    )
    is_diary = bool(_DIARY.search(text))
    return 2.5 * on_topic + place + 2 * reads_alone - 2 * is_diary + min(len(text), 240) / 160
