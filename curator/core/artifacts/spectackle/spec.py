"""The rules and prose in a `spec.md`."""

import re
from collections.abc import Iterable

from curator.core.artifacts.keys import content_key, trim
from curator.core.artifacts.model import Entry, EntryKind, Provenance
from curator.core.artifacts.spectackle.blocks import Block, read_blocks

RULE_PREFIX = "KB"
RATIONALE = "Rationale:"

_PROSE_HEADINGS = ("intent", "notes", "design", "context")
_ANY_HEADING = re.compile(r"## (.*)")
_ONE_WORD = re.compile(r"\s*(\S+)(?:\s+\{applies:[^}]*\})?\s*", re.ASCII)
_FOLDED_RULE = re.compile(rf"^\ufeff?## +{RULE_PREFIX}-([0-9]{{1,18}})(?!\S)", re.MULTILINE)


def spec_entries(text: str, path: str, provenance: Provenance) -> tuple[Entry, ...]:
    """The entries of a `spec.md` in file order, each asserted by `provenance`."""
    entries = []
    for block in read_blocks(text, path, _ANY_HEADING):
        if word := _ONE_WORD.fullmatch(block.heading[1]):
            read = _prose if word[1] in _PROSE_HEADINGS else _rule
            entries.append(read(block, provenance))
    return tuple(entry for entry in entries if entry.key)


def highest_rule_number(spec_texts: Iterable[str]) -> int:
    """The highest N of a `## KB-N` heading in any of the texts, or 0."""
    return max((int(n) for text in spec_texts for n in _FOLDED_RULE.findall(text)), default=0)


def _prose(block: Block, provenance: Provenance) -> Entry:
    prose = trim("\n".join(block.lines))
    return Entry(
        EntryKind.INTENT,
        content_key(prose),
        prose=prose,
        count=1,
        sources=(provenance,),
        origins=(block.origin,),
    )


def _rule(block: Block, provenance: Provenance) -> Entry:
    text = rationale = ""
    for line in map(trim, block.lines):
        if line.startswith(RATIONALE):
            rationale = trim(line.removeprefix(RATIONALE))
        elif not text:
            text = line
    return Entry(
        EntryKind.RULE,
        content_key(text),
        text=text,
        rationale=rationale,
        count=1,
        sources=(provenance,),
        origins=(block.origin,),
    )
