"""Links between documents. What is inside code is no link."""

import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from urllib.parse import unquote

from curator.core.markdown.document import Document

CODE_SPAN = re.compile(r"(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)")
_TARGET = re.compile(
    r"\]\(\s*(?:<(?P<angled>[^<>]+)>|(?P<inline>(?:[^()\s]|\([^()\s]*\))+))(?:\s+[\"'][^)]*)?\s*\)"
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
        path = unquote(re.split("[#?]", self.target)[0])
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
    return re.sub(r"[\s()<>%#?]", lambda mark: f"%{ord(mark[0]):02X}", relative)


def markdown_link(label: str, path: str, origin: str) -> str:
    escaped = re.sub(r"[\[\]<\\]", r"\\\g<0>", label)
    return f"[{escaped}]({link_to(path, origin)})"


def retargeted(document: Document, new_target: Callable[[Link], str | None]) -> dict[int, str]:
    """The lines that change, by number, when links go where `new_target` says; `#parts` stay."""
    changed: dict[int, str] = {}
    for link in reversed(list(local_links(document))):
        if (target := new_target(link)) is not None:
            line = changed.get(link.line, document.lines[link.line])
            _, mark, fragment = link.target.partition("#")
            changed[link.line] = line[: link.start] + target + mark + fragment + line[link.stop :]
    return changed
