"""The words in Mermaid and SVG diagrams. Nothing is drawn, fetched or expanded."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.etree import ElementTree

from curator.core.graph.anchors import Landmarks
from curator.core.graph.scanning.walk import Skipped, stem
from curator.core.text.source import Source

_MERMAID_TYPE = re.compile(
    r"(graph|flowchart|\w+Diagram|gantt|pie|journey|gitGraph|mindmap|timeline|quadrantChart|C4\w+"
    r"|kanban|zenuml|block|packet|sankey|xychart|architecture|treemap|\w+-beta)\b"
)
_ACTIVE = re.compile(r"<(\w+:)?script\b|\son[a-z]+\s*=\s*[\"']|=\s*[\"']\s*javascript:", re.I)
_MAX_SVG = 2_000_000


class Diagram(NamedTuple):
    anchor: str
    name: str
    text: str


def diagrams_in(source: Source, landmarks: Landmarks) -> Iterator[Diagram | Skipped]:
    title = stem(source.path)[:1].upper() + stem(source.path)[1:]
    if source.path.lower().endswith(".svg"):
        yield _svg(source, f"{title} (svg)")
        return
    for number, span in enumerate(landmarks.mermaid):
        lines = _statements(source.lines[span.start : span.stop])
        if fault := _mermaid_fault(lines):
            yield Skipped(source.path, f"the Mermaid diagram at line {span.start + 1} {fault}")
        else:
            anchor = f"{source.path}#mermaid-{number}"
            yield Diagram(anchor, f"{title} flow (mermaid)", "\n".join(lines[1:]))


def _statements(block: Sequence[str]) -> list[str]:
    """The lines of a diagram, less its fences, comments and front matter."""
    bare = (part.strip() for line in block for part in line.split(";"))
    lines = [line for line in bare if line and not line.startswith(("```", "~~~", "%%"))]
    has_header = lines[:1] == ["---"] and "---" in lines[1:]
    return lines[lines.index("---", 1) + 1 :] if has_header else lines


def _mermaid_fault(lines: Sequence[str]) -> str | None:
    if not lines or not _MERMAID_TYPE.match(lines[0]):
        return "does not start with a diagram type, such as `flowchart`"
    if lines[0].startswith(("graph", "flowchart")):
        unquoted = re.sub(r'"[^"]*"', "", "\n".join(lines))
        if any(unquoted.count(left) > unquoted.count(right) for left, right in ("[]", "()", "{}")):
            return "has a bracket that is never closed"
        if lines[-1].endswith(("-->", "==>", ".->")):
            return "has an arrow with no target"
    return None if lines[1:] else "is empty"


def _svg(source: Source, name: str) -> Diagram | Skipped:
    text = source.text
    if len(text) > _MAX_SVG:
        return Skipped(source.path, "is an SVG of over 2 MB")
    if "<!ENTITY" in text:
        return Skipped(source.path, "is an SVG that declares entities, which are never expanded")
    if _ACTIVE.search(text):
        return Skipped(source.path, "is an SVG that holds a script")
    try:
        root = ElementTree.fromstring(text.lstrip())
    except (ElementTree.ParseError, ValueError) as error:
        return Skipped(source.path, f"is not well-formed SVG ({error})")
    labels = [element.get("id") for element in root.iter()]
    labels += (e.text for e in root.iter() if not e.tag.endswith(("style", "metadata")))
    return Diagram(f"{source.path}#svg", name, " ".join(" ".join(filter(None, labels)).split()))
