"""The last look for credentials in what any answer is about to write."""

from dataclasses import replace

from curator.core.problems import BadInput
from curator.core.review.proposal import Plan
from curator.core.store.changeset import FileChange
from curator.core.text.credentials import found_in, masked
from curator.core.text.source import Source


def flagged(plan: Plan) -> Plan:
    """With a note on each credential that it would add to a file; a verdict never keeps one."""
    notes = [note for change in plan.changes if change.role == "content" for note in _notes(change)]
    kept = {name: masked(v) if isinstance(v, str) else v for name, v in plan.kept.items()}
    return replace(plan, notes=(*notes, *plan.notes), kept=kept)


def _notes(change: FileChange) -> list[str]:
    try:
        spliced = [(_text(s.removed), _text(s.inserted)) for s in change.patch.splices]
    except BadInput:  # not text
        return []
    return [
        f"{change.path} would get what seems to be {found.what} ({found.masked})."
        for old, new in spliced
        for found in found_in(new)
        if new[slice(*found.span)] not in old
    ]


def _text(data: bytes) -> str:
    return Source.decode(data, "").text
