"""Links between documents. What is inside code is no link."""

import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby
from urllib.parse import quote, unquote

from curator.core.markdown.document import Document
from curator.core.text.display import one_line

# The bounds keep a long line from being read once for each mark that is never closed.
CODE_SPAN = re.compile(r"(?<!`)(`{1,10})(?!`)(.+?)(?<!`)\1(?!`)")
_TARGET = re.compile(
    r"\]\(\s*(?:<(?P<angled>[^<>]+)>|(?P<inline>(?:[^()\s]|\([^()\s]*\))+))(?:\s+[\"'][^)]{0,500}+)?\s*\)"
    r"|^ {0,3}\[[^\]^]+\]:\s+(?P<defined>[^\s<]\S*)(?:\s+[\"'].*)?\s*$"
)
_EXTERNAL = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]+:(?!\d)|//|#")
_NESTED_FENCE = re.compile(r"\s*(```|~~~)(?!.*```)")


@dataclass(frozen=True)
class Link:
    """`target` as written, in columns `start` to `stop` of `line` (all from 0)."""

    line: int
    start: int
    stop: int
    target: str

    def resolve(self, origin: str) -> str:
        """The workspace path that this points to when it stands in the file `origin`."""
        path = unquote(_path_of(self.target))
        folder = "" if path.startswith("/") else posixpath.dirname(origin)
        return posixpath.normpath(posixpath.join(folder, path.lstrip("/")))


def prose_lines(document: Document) -> Iterator[tuple[int, str]]:
    """The body's lines outside code fences and comments, with their numbers from 0."""
    for block in document.blocks:
        if block.kind in ("code", "comment"):
            continue
        fenced = False
        for number in range(block.start, block.stop):
            line = document.lines[number]
            if _NESTED_FENCE.match(line):
                fenced = not fenced
            elif not fenced:
                yield number, line


def local_links(document: Document) -> Iterator[Link]:
    for number, line in prose_lines(document):
        if "](" not in line and "]:" not in line:
            continue
        masked = CODE_SPAN.sub(lambda span: "`" * len(span[0]), line)
        for match in _TARGET.finditer(masked):
            group = match.lastgroup or 0
            if not _EXTERNAL.match(match[group]) and "`" not in match[group]:
                yield Link(number, match.start(group), match.end(group), match[group])


def link_to(path: str, origin: str) -> str:
    """The target of a link to `path` from the file `origin`."""
    relative = posixpath.relpath(f"/{path}", posixpath.dirname(f"/{origin}"))
    return re.sub(r"[\s()<>%#?:`\\]", lambda mark: quote(mark[0]), relative)


def markdown_link(label: str, path: str, origin: str) -> str:
    escaped = re.sub(r"[\[\]<\\]", r"\\\g<0>", one_line(label))
    return f"[{escaped}]({link_to(path, origin)})"


def retargeted(document: Document, new_target: Callable[[Link], str | None]) -> dict[int, str]:
    """The lines that change, by number, when links go where `new_target` says; `#parts` stay."""
    changed: dict[int, str] = {}
    for number, links in groupby(local_links(document), lambda link: link.line):
        line, pieces, done = document.lines[number], [], 0
        for link in links:
            if (target := new_target(link)) is not None:
                pieces += [line[done : link.start], target]
                done = link.start + len(_path_of(link.target))
        if pieces:
            changed[number] = "".join([*pieces, line[done:]])
    return changed


def _path_of(target: str) -> str:
    return re.split("[#?]", target, maxsplit=1)[0]
