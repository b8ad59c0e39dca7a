"""One `## ` section of an artifact, read as an entry or a resolution."""

import re

from curator.core.artifacts.keys import content_key
from curator.core.artifacts.model import (
    IDENTIFYING_FIELD,
    TEXT_FIELDS,
    Entry,
    EntryKind,
    Origin,
    Provenance,
    Resolution,
)
from curator.core.artifacts.wire.fast_reader import read_canonical_entry
from curator.core.artifacts.wire.yaml_nodes import Node, load
from curator.core.problems import BadInput, Json

_KINDS = {kind.value: kind for kind in EntryKind}
_HEADING = re.compile(rf"[ \t]*(resolution[ \t]+)?({'|'.join(_KINDS)})[ \t]+(\S+)[ \t]*(?:\n|\Z)")


def read_section(section: str, origin: Origin) -> Entry | Resolution | None:
    """What `section`, the text after a `## `, holds; None under a heading of no known kind."""
    heading = _HEADING.match(section)
    if not heading:
        return None
    is_resolution, kind, key = heading.groups()
    body = section[heading.end() :]
    if is_resolution:
        return _resolution(_KINDS[kind], key, _load_body(body, origin))
    entry = read_canonical_entry(_KINDS[kind], key, body, origin)
    return entry or read_yaml_entry(_KINDS[kind], key, body, origin)


def read_yaml_entry(kind: EntryKind, key: str, body: str, origin: Origin) -> Entry:
    return _entry(kind, key, _load_body(body, origin), origin)


def _load_body(body: str, heading: Origin) -> Node:
    fields = load(body, "a section", heading.path, heading.line + 1)
    if fields.value is None:
        message = "nothing follows this heading; the file may be cut short: fill it or remove it"
        raise BadInput("truncated", message, heading.path, heading.line)
    return fields


def _entry(kind: EntryKind, key: str, fields: Node, origin: Origin) -> Entry:
    texts: Json = {name: fields[name].text() for name in TEXT_FIELDS}
    return Entry(
        kind,
        content_key(texts[IDENTIFYING_FIELD[kind]]) or key,
        **texts,
        options=tuple(option.text() for option in fields["options"].items()),
        count=fields["count"].number(default=0),
        sources=_rows(fields["sources"]),
        derived_from=_rows(fields["derived_from"]),
        origins=(origin,),
    )


def _rows(rows: Node) -> tuple[Provenance, ...]:
    return tuple(Provenance(row["source"].text(), row["dir"].text()) for row in rows.items())


def _resolution(kind: EntryKind, key: str, fields: Node) -> Resolution:
    def side(node: Node, fallback_key: str) -> Entry:
        return _entry(kind, fallback_key, node, Origin(node.path, node.line))

    if fields["winner"].value is None:
        raise fields["winner"].wrong_shape("a whole entry; add it, or remove the resolution")
    round_ = fields["round"].number(default=1)
    if round_ < 1:
        raise fields["round"].wrong_shape("1 or more")
    winner = side(fields["winner"], key)
    losers = tuple(side(loser, winner.key) for loser in fields["losers"].items())
    return Resolution(winner, losers, round_)
