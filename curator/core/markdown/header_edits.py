"""Changing one field of a header, in the style that it is written in."""

import json
import re
from collections.abc import Sequence

from curator.core.markdown import safe_yaml
from curator.core.markdown.front_matter import KEY_LINE, LIST_ITEM, FrontMatter
from curator.core.text.source import Edit

_TRAILING_COMMENT = re.compile(r"\s+#[^\"']*$")
_FLOW_END = re.compile(r",?(?P<tail>\s*\](?:\s+#.*)?\s*)$")
_TYPED = re.compile(r"(?i)true|false|yes|no|on|off|[-+]?[\d._:]+")


def quoted(value: str, *, in_brackets: bool = False) -> str:
    """`value` as YAML: bare where every reader would take it for that text."""
    try:
        read_back = safe_yaml.load(f"[{value}]" if in_brackets else f"- {value}")
    except safe_yaml.YamlFault:
        read_back = None
    is_safe = read_back == [value] and not _TYPED.fullmatch(value)
    return value if is_safe else json.dumps(value, ensure_ascii=False)


def set_field(header: FrontMatter, key: str, value: str) -> Edit:
    """Give `key` this value, keeping its quotes and comment; a new key goes last."""
    span = header.spans.get(key)
    if span is None:
        return Edit.insert(header.closing, [f"{key}: {quoted(value)}"])
    name, _, old = header.lines[span.start].partition(":")
    comment = _TRAILING_COMMENT.search(old)
    new = quoted(value)
    if new == value and "'" not in value and (mark := old.strip()[:1]) in ("'", '"'):
        new = f"{mark}{value}{mark}"
    return Edit(span.start, span.stop, [f"{name}: {new}{comment[0] if comment else ''}"])


def extend_list(header: FrontMatter, key: str, items: Sequence[str]) -> Edit | None:
    """Add `items` to a list. None if there are none, or the list is too odd to add to safely."""
    span = header.spans.get(key)
    if not items or (span and any(fault.line in span for fault in header.faults)):
        return None
    inline = ", ".join(quoted(item, in_brackets=True) for item in items)
    if span is None:
        return Edit.insert(header.closing, [f"{key}: [{inline}]"])
    own = header.lines[span.start : span.stop]
    match = KEY_LINE.match(own[0])
    first = (match["value"] or "").strip() if match else ""
    if len(own) > 1 and (item := LIST_ITEM.match(own[1])):
        return Edit.insert(span.stop, [item["dash"] + quoted(new) for new in items])
    if end := _FLOW_END.search(own[-1]):
        return _extend_brackets(header, span, end, inline)
    if len(own) > 1 or first.startswith(("'", '"', "#", "{")) or " #" in first:
        return None
    if not header.items(key):
        return Edit(span.start, span.stop, [f"{own[0].partition(':')[0]}: [{inline}]"])
    is_bare = inline == ", ".join(items)
    return Edit(span.start, span.stop, [f"{own[0].rstrip()}, {inline}"]) if is_bare else None


def _extend_brackets(
    header: FrontMatter, span: range, end: re.Match[str], inline: str
) -> Edit | None:
    last = span.stop - 1
    head = header.lines[last][: end.start()]
    if head.strip():
        comma = "" if head.endswith("[") else ", "
        return Edit(last, last + 1, [f"{head}{comma}{inline}{end['tail']}"])
    above = header.lines[last - 1].rstrip()
    if not above.endswith(","):
        return None
    indent = above[: len(above) - len(above.lstrip())] or "  "
    return Edit.insert(last, [f"{indent}{inline},"])
