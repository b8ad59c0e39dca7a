"""Entries that a person or an agent writes, rather than a repository's files."""

from collections.abc import Iterable

from curator.core.artifacts.keys import content_key, trim
from curator.core.artifacts.model import (
    IDENTIFYING_FIELD,
    Entry,
    EntryKind,
    Provenance,
    count_repositories,
)
from curator.core.problems import BadInput, Json

_REQUIRED = {
    EntryKind.ADR: ("question", "decision"),
    EntryKind.INTENT: ("prose",),
    EntryKind.RULE: ("text",),
}
_OPTIONAL = {
    EntryKind.ADR: ("context", "consequences", "status"),
    EntryKind.INTENT: (),
    EntryKind.RULE: ("rationale",),
}


def new_entry(
    kind: EntryKind | str,
    *,
    sources: Iterable[Provenance] = (),
    derived_from: Iterable[Provenance] = (),
    options: Iterable[str] = (),
    **texts: str,
) -> Entry:
    """A checked entry, keyed and trimmed as an extracted one is, so that the two merge.

    `texts` are the kind's text fields by name, such as `question=` and `decision=`.
    """
    kind = _known_kind(kind)
    fields: Json = {name: trim(text) for name, text in texts.items()}
    _check_fields(kind, fields)
    asserted, derived = tuple(sorted(set(sources))), tuple(sorted(set(derived_from)))
    if not asserted and not derived:
        raise BadInput("bad-entry", "no repository is given as its source; name at least one")
    return Entry(
        kind,
        content_key(fields[IDENTIFYING_FIELD[kind]]),
        **fields,
        options=tuple(options) if kind is EntryKind.ADR else (),
        count=count_repositories(asserted + derived),
        sources=asserted,
        derived_from=derived,
    )


def _known_kind(kind: str) -> EntryKind:
    try:
        return EntryKind(kind)
    except ValueError:
        known = ", ".join(EntryKind)
        raise BadInput("bad-entry", f"{kind!r} is no kind of entry; use one of {known}") from None


def _check_fields(kind: EntryKind, texts: dict[str, str]) -> None:
    allowed = _REQUIRED[kind] + _OPTIONAL[kind]
    for name in texts:
        if name not in allowed:
            message = f"{kind} entries have no {name}; use {', '.join(allowed)}"
            raise BadInput("bad-entry", message)
    for name in _REQUIRED[kind]:
        if not texts.get(name):
            raise BadInput("bad-entry", f"the {name} is empty; {kind} entries need one")
