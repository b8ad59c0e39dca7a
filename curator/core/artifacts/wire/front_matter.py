"""The versioned header that artifacts and `.spectackle` files share."""

import re

from curator.core.artifacts.model import SCHEMA
from curator.core.artifacts.wire.yaml_nodes import Node, load
from curator.core.problems import BadInput

_FENCE = re.compile(r"^---[ \t]*$", re.MULTILINE)
_NEWER_SCHEMA = re.compile(r"v([2-9]|[1-9][0-9]+)")


def clean(text: str) -> str:
    """`text` without a byte order mark, and with LF line ends."""
    text = text.removeprefix("\ufeff")
    return text.replace("\r\n", "\n") if "\r" in text else text


def read_front_matter(text: str, path: str) -> tuple[Node | None, int]:
    """The header of a clean text, if it has one, and the offset at which it ends."""
    opening = _FENCE.match(text)
    if not opening:
        return None, 0
    closing = _FENCE.search(text, opening.end())
    if not closing:
        message = "the front matter never closes; the file may be cut short, or lack a `---` line"
        raise BadInput("truncated", message, path, 1)
    return load(text[opening.end() : closing.start()], "the front matter", path, 1), closing.end()


def check_schema(schema: Node) -> None:
    version = schema.text()
    if _NEWER_SCHEMA.fullmatch(version):
        message = f"schema {version} is newer than the {SCHEMA} that curator reads; upgrade curator"
        raise BadInput("newer-schema", message, schema.path, schema.line)
    if version != SCHEMA:
        found = f"schema {version!r} is not supported" if version else "no schema is given"
        message = f"{found}; curator reads files that say `schema: {SCHEMA}`"
        raise BadInput("wrong-schema", message, schema.path, schema.line)
