"""YAML read as text, with guards against input that would exhaust memory or the stack."""

from typing import Any

import yaml

MAX_DEPTH = 50
_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NULLS = {"", "~", "null", "Null", "NULL"}


class YamlFault(Exception):
    """`line` counts from 0 within the text that was loaded."""

    def __init__(self, cause: str, line: int) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line


def load(text: str) -> Any:
    """Mappings, lists, and scalars as they were written (`no` stays "no"); a bare null is None."""
    open_collections: list[list[Any]] = [[]]
    try:
        for event in yaml.parse(text, _Loader):
            _take(event, open_collections)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        raise YamlFault(error.problem or "bad YAML", mark.line if mark else 0) from None
    except (yaml.YAMLError, UnicodeError):
        raise YamlFault("holds a control character that YAML forbids", 0) from None
    documents = open_collections[0]
    if len(documents) > 1:
        raise YamlFault("holds more than one YAML document", 0)
    return documents[0] if documents else None


def _take(event: Any, open_collections: list[list[Any]]) -> None:
    if isinstance(event, yaml.ScalarEvent):
        is_null = not event.style and event.value in _NULLS
        open_collections[-1].append(None if is_null else event.value)
    elif isinstance(event, yaml.CollectionStartEvent):
        if len(open_collections) > MAX_DEPTH:
            raise YamlFault(f"nests deeper than {MAX_DEPTH} levels", event.start_mark.line)  # type: ignore[union-attr]
        open_collections.append([])
    elif isinstance(event, yaml.SequenceEndEvent):
        items = open_collections.pop()
        open_collections[-1].append(items)
    elif isinstance(event, yaml.MappingEndEvent):
        flat = open_collections.pop()
        open_collections[-1].append(dict(zip(map(str, flat[::2]), flat[1::2], strict=True)))
    elif isinstance(event, yaml.AliasEvent):
        raise YamlFault("YAML aliases (*name) are not read", event.start_mark.line)  # type: ignore[union-attr]
