"""A document's links: listing them, writing them, repointing them and taking them out."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from urllib.parse import quote

from curator.core.markdown.blocks import Block
from curator.core.markdown.document import Document
from curator.core.markdown.fences import fences
from curator.core.markdown.link_syntax import CODE_SPAN as CODE_SPAN
from curator.core.markdown.link_syntax import Link as Link
from curator.core.markdown.link_syntax import label_key, links_in
from curator.core.text.display import one_line

UNLINK = ""
"""As a link's new target: the link goes, and its text stays."""
Splice = tuple[int, int, str]
"""The offsets of a piece of text, and what is to stand there."""
# Text with none of these holds no such link, and is not searched.
_LOCAL_SIGNS = re.compile(r"\][(:]|<(?i:a|img|source|video|audio)\s")
_DEFINITION_SIGNS = re.compile(r"\[[^\[\]^]++\]:")
_WIKI_SIGNS = re.compile(r"\[\[")
_ALL_SIGNS = re.compile(r"[\[<]")


def prose_lines(document: Document) -> Iterator[tuple[int, str]]:
    """The body's lines outside code fences and comment blocks, with their numbers from 0."""
    for run in _prose_runs(document.blocks):
        yield from enumerate(document.lines[run.start : run.stop], run.start)


def _prose_runs(blocks: Iterable[Block]) -> Iterator[range]:
    """The lines of each block that is prose. A list item is cut around the fences in it."""
    for block in blocks:
        # A link that is struck out can still be followed, so it must not be left to go dead.
        if block.kind == "code" or (block.kind == "comment" and not block.text.startswith("~~")):
            continue
        start = block.start
        if block.kind == "item" and ("```" in block.text or "~~~" in block.text):
            for fence in fences(block.text.split("\n")):
                yield range(start, block.start + fence.span.start)
                start = block.start + fence.span.stop
        yield range(start, block.stop)


def all_links(document: Document, defined: dict[str, str] | None = None) -> list[Link]:
    """Every link, definition and footnote of the body, in order. Offsets count in its lines."""
    return _found(document, _ALL_SIGNS, targets_by_label(document) if defined is None else defined)


def _found(document: Document, signs: re.Pattern[str], defined: dict[str, str]) -> list[Link]:
    if not signs.search(document.source.text):
        return []
    lines, found = document.lines, list[Link]()
    lengths = [0, *accumulate(map(len, lines))]
    blocks = (b for b in document.blocks if b.kind == "heading" or signs.search(b.text))
    for run in _prose_runs(blocks):
        if signs.search(text := "\n".join(lines[run.start : run.stop])):
            found += links_in(text, defined, lengths[run.start] + run.start, run.start)
    return found


def targets_by_label(document: Document) -> dict[str, str]:
    """Where the document's link definitions lead. Of two for one label, the first holds."""
    links = _found(document, _DEFINITION_SIGNS, {})
    return {label_key(d.label): d.target for d in reversed(links) if d.form == "definition"}


def local_links(document: Document) -> list[Link]:
    """The links to files by path. For all the references to it, a definition is listed once."""
    return [link for link in _found(document, _LOCAL_SIGNS, {}) if link.is_local]


def wiki_links(document: Document) -> list[Link]:
    links = _found(document, _WIKI_SIGNS, targets_by_label(document))
    return [link for link in links if link.form == "wiki" and link.path.strip()]


def link_to(path: str, origin: str) -> str:
    """The target of a link to `path` from the file `origin`."""
    # Under a deep enough root, a path that leaves the workspace keeps its `../`.
    root = "/_" * path.count("../")
    relative = posixpath.relpath(f"{root}/{path}", posixpath.dirname(f"{root}/{origin}"))
    return re.sub(r"""[\s()<>%#?:`\\"]""", lambda mark: quote(mark[0]), relative)


def markdown_link(label: str, path: str, origin: str) -> str:
    """A label may be a heading's Markdown, so its code and its escapes stay as they are."""
    marks = re.compile(r"((?<![`\\])`[^`]+`(?!`)|\\[\[\]<\\])|[\[\]<\\]")
    escaped = marks.sub(lambda found: found[1] or f"\\{found[0]}", one_line(label))
    return f"[{escaped}]({link_to(path, origin)})"


def rebased(link: Link, origin: str, destination: str) -> str | None:
    """The target that leads from `destination` where `link` led from `origin`, if it differs."""
    if not link.is_local or (path := link.resolve(origin)) == link.resolve(destination):
        return None
    return link_to(path, destination) + "/" * link.path.endswith("/")


def retargeted(
    document: Document,
    new_path: Callable[[Link], str | None],
    new_name: Callable[[Link], str | None] = lambda _: None,
) -> dict[int, str]:
    """The lines that change, by number, when links are given new targets; `#anchors` stay.

    `new_path` is asked about each local link, and `new_name` about each wiki link. They answer with
    a target, `UNLINK`, or None for no change. An unlinked definition leaves an empty line.
    """
    splices: list[Splice] = []
    for link in all_links(document):
        if link.is_local or (link.form == "wiki" and link.path.strip()):
            splices += repointing(link, new_path(link) if link.is_local else new_name(link))
    return changed_lines(document, splices)


def changed_lines(document: Document, splices: list[Splice]) -> dict[int, str]:
    """The lines that these splices change, by number. No line is added or removed."""
    if not splices:
        return {}
    text = "\n".join(document.lines)
    in_place = ((a, b, new + "\n" * text.count("\n", a, b)) for a, b, new in splices)
    pairs = zip(document.lines, spliced(text, in_place).split("\n"), strict=True)
    return {number: new for number, (old, new) in enumerate(pairs) if new != old}


def repointing(link: Link, target: str | None) -> list[Splice]:
    """What gives one link a new path, or takes it out."""
    if target == UNLINK:
        start, stop = link.text_span
        if start == stop:
            return [(link.start, link.stop, link.text)]
        return [(link.start, start, ""), (stop, link.stop, "")]
    start = link.target_span[0]  # a reference has none: it follows its definition
    return [] if target is None or start < 0 else [(start, start + len(link.path), target)]


def plain_text(text: str, keep: Callable[[Link], bool] = lambda _: False) -> str:
    """`text` with each link as the words that it shows, and without footnote marks."""
    splices: list[Splice] = []
    for link in links_in(text):
        if keep(link):
            continue
        start = link.start
        while link.form == "footnote" and text.endswith((" ", "\t", "\n"), 0, start):
            start -= 1
        splices += repointing(link._replace(start=start), UNLINK)
    return spliced(text, splices)


def spliced(text: str, splices: Iterable[Splice]) -> str:
    """`text` after the splices. One that lies within another is left out."""
    pieces, done = [], 0
    for start, stop, new in sorted(splices):
        if start >= done:
            pieces += [text[done:start], new]
            done = stop
    return "".join([*pieces, text[done:]])
