"""YAML as nodes that know their line, read safely and with every scalar left as text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import yaml

from curator.core.problems import BadInput

NULLS = frozenset({"", "~", "null", "Null", "NULL"})
MAX_DEPTH = 50

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_FORBIDDEN_CHARACTER = re.compile(
    "[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]"
)
_WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,18}")


@dataclass(frozen=True, slots=True)
class Node:
    """A value and its place. Each accessor reads null as empty and refuses another shape."""

    value: "str | list[Node] | dict[str, Node] | None"
    name: str
    path: str
    line: int

    def text(self) -> str:
        if isinstance(self.value, list | dict):
            raise self.wrong_shape("text; put it in quotes")
        return self.value or ""

    def number(self, default: int) -> int:
        if self.value is None:
            return default
        if not isinstance(self.value, str) or not _WHOLE_NUMBER.fullmatch(self.value):
            raise self.wrong_shape("a whole number")
        return int(self.value)

    def items(self) -> "list[Node]":
        if isinstance(self.value, str | dict):
            raise self.wrong_shape("a list; start each item with `- `")
        return [item for item in self.value or () if item.value is not None]

    def __getitem__(self, name: str) -> "Node":
        if isinstance(self.value, str | list):
            raise self.wrong_shape(f"`name: value` lines, such as `{name}: …`")
        return (self.value or {}).get(name) or Node(None, f"`{name}`", self.path, self.line)

    def wrong_shape(self, expected: str) -> BadInput:
        return BadInput("wrong-shape", f"{self.name} must be {expected}", self.path, self.line)


def load(text: str, name: str, path: str, first_line: int) -> Node:
    """The one document in `text`, which starts at `first_line` of `path`."""
    if found := _FORBIDDEN_CHARACTER.search(text):
        message = f"YAML does not allow the character U+{ord(found[0]):04X}; remove it"
        raise BadInput("bad-yaml", message, path, first_line + text.count("\n", 0, found.start()))
    try:
        return _Composer(text, path, first_line).document(name)
    except yaml.MarkedYAMLError as error:
        offset = error.problem_mark.line if error.problem_mark else 0
        line = first_line + min(offset, text.rstrip("\n").count("\n"))
        cause = " ".join(filter(None, (error.problem, error.context)))
        message = f"bad YAML: {cause}; check the quotes and the indentation"
        raise BadInput("bad-yaml", message, path, line) from None


class _Composer:
    """Builds from events, so that an alias or deep nesting is refused before it costs anything."""

    def __init__(self, text: str, path: str, first_line: int) -> None:
        self._events: Iterator[yaml.Event] = yaml.parse(text, Loader=_LOADER)
        self._path = path
        self._first_line = first_line

    def document(self, name: str) -> Node:
        documents = [
            self._node(next(self._events), name, depth=1)
            for event in self._events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
        filled = [document for document in documents if document.value is not None]
        if len(filled) > 1:
            message = "a second YAML document starts here; to join artifacts, use `curator merge`"
            raise BadInput("bad-yaml", message, self._path, filled[1].line)
        return filled[0] if filled else Node(None, name, self._path, self._first_line)

    def _node(self, event: yaml.Event, name: str, depth: int) -> Node:
        line = self._first_line + (event.start_mark.line if event.start_mark else 0)
        if isinstance(event, yaml.ScalarEvent):
            is_null = event.implicit[0] and event.value in NULLS
            return Node(None if is_null else event.value, name, self._path, line)
        if isinstance(event, yaml.AliasEvent):
            message = "YAML aliases are not read; write the value out, or quote a leading `*`"
            raise BadInput("bad-yaml", message, self._path, line)
        if depth > MAX_DEPTH:
            message = f"YAML is nested more than {MAX_DEPTH} levels deep; flatten it"
            raise BadInput("bad-yaml", message, self._path, line)
        if isinstance(event, yaml.MappingStartEvent):
            return Node(self._fields(depth + 1), name, self._path, line)
        items = [self._node(item, f"an item of {name}", depth + 1) for item in self._children()]
        return Node(items, name, self._path, line)

    def _fields(self, depth: int) -> dict[str, Node]:
        fields: dict[str, Node] = {}
        for event in self._children():
            key = self._node(event, "a field's name", depth)
            name = key.text()
            if name in fields:
                message = f"the field {name!r} is given twice; keep one"
                raise BadInput("bad-yaml", message, self._path, key.line)
            fields[name] = self._node(next(self._events), f"`{name}`", depth)
        return fields

    def _children(self) -> Iterator[yaml.Event]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event
