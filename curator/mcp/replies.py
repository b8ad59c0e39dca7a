"""Replies that fit in an agent's context, and say so when they were cut to fit."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from mcp.types import CallToolResult, TextContent

from curator.core.problems import BadInput, CuratorError, Json
from curator.core.text.display import one_line, printable
from curator.core.text.source import Source

MOST_CHARACTERS = 24_000
_PAGE = 16_000


def success(reply: Json) -> CallToolResult:
    text = _written(bounded(reply))
    return CallToolResult(content=[TextContent(text=text)], structured_content=json.loads(text))


def failure(error: CuratorError) -> CallToolResult:
    place = f"{one_line(error.path, 200)}: " if error.path else ""
    text = printable(f"{error.code}: {place}{one_line(error.message, 2000)}")
    return CallToolResult(content=[TextContent(text=text)], is_error=True)


def bounded(reply: Json) -> Json:
    """Halves the largest list or text until the whole fits; `cut` then names what was shortened."""
    reply = dict(json.loads(_written(reply)))  # a copy, in which every sequence is a list
    cut: set[str] = set()
    while len(_written(reply)) > MOST_CHARACTERS - 500:
        holder, slot, name = max(_parts(reply, ""), key=lambda p: len(_written(p[0][p[1]])))
        holder[slot] = holder[slot][: len(holder[slot]) // 2]
        cut.add(name)
    if cut:
        reply["cut"] = f"Too long, so the end of {', '.join(sorted(cut))} is missing. Ask for less."
    return reply


def page_of(source: Source, start: int, most_lines: int | None) -> Json:
    """Lines from `start` on, which counts from 1. `next_line` is there if more follow."""
    total = len(source.lines)
    if start > max(total, 1):
        message = f"has {total} lines; give a start_line from 1 to {max(total, 1)}"
        raise BadInput("past-the-end", message, source.path)
    wanted = source.lines[start - 1 :][:most_lines]
    taken = wanted[: _fitting(wanted)]
    page: Json = {"path": source.path, "start_line": start, "total_lines": total}
    if (following := start + len(taken)) <= total:
        page["next_line"] = following
    if len(taken) < len(wanted):
        page["cut"] = f"Too long for one reply. Call again with start_line={following}."
    return page | {"text": "\n".join(taken)}


def _fitting(lines: Sequence[str]) -> int:
    """At least one, so that reading on always gets further."""
    size = 0
    for number, line in enumerate(lines):
        size += len(_written(line))
        if size > _PAGE:
            return max(number, 1)
    return len(lines)


def _parts(value: Any, name: str) -> Iterator[tuple[Any, Any, str]]:
    """What can be shortened: each text, and each list of several, with its holder and its name."""
    for slot, part in value.items() if isinstance(value, dict) else enumerate(value):
        own = f"`{slot}`" if isinstance(slot, str) else name
        if isinstance(part, str | list) and len(part) > 1:
            yield value, slot, own
        elif isinstance(part, dict | list):
            yield from _parts(part, own)


def _written(value: object) -> str:
    """A file's name may hold bytes that are not UTF-8, which the protocol cannot carry."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return text.encode("utf-8", "replace").decode()
