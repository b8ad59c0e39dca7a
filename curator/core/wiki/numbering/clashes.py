"""Finding what a merge has left with one number.

Two decision records usually differ in their slugs, so git merges them without a word. Two
descriptors are one file, so git stops; but whichever is then kept, the citations of the other stay
on the pages. Only the verdicts, which never conflict, still know that there were two sources.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from curator.core.markdown.document import Document
from curator.core.markdown.links import prose_lines
from curator.core.problems import Finding
from curator.core.review.verdict import Ledger
from curator.core.wiki import layout
from curator.core.wiki.pages.base import Base
from curator.core.wiki.runs.case import MINTED, subject_of, verdicts_on_notes

CODE = "number-clash"
BEFORE_MERGING = (
    "run `git merge --abort` and `curator wiki renumber BRANCH` (the one being merged), "
    "commit, and merge again"
)
_MARK = re.compile(r"(?:<{7}|>{7}) ")


class LostSource(NamedTuple):
    """A note that was written in as `id`, which now describes another."""

    id: str
    input_hash: str
    note: str


def twin_records(base: Base) -> dict[str, list[str]]:
    """By number, the paths of the decision records that share it."""
    paths = defaultdict(list)
    for path in sorted(base.pages):
        if number := layout.number_of(path):
            paths[number].append(path)
    return {number: twins for number, twins in paths.items() if len(twins) > 1}


def lost_sources(base: Base) -> list[LostSource]:
    described = {descriptor.input_hash for descriptor in base.evidence.values()}
    minted = {
        LostSource(
            str(verdict.kept.get("evidence")),
            str(verdict.kept.get("input_hash")),
            subject_of(verdict.key).partition("/")[0],
        )
        for verdict in verdicts_on_notes(Ledger(base.tree))
        if verdict.kept.get(MINTED) and verdict.kept.get("kb_root") == base.folder
    }
    return sorted(s for s in minted if s.id in base.evidence and s.input_hash not in described)


def findings(base: Base, unmerged: set[str]) -> Iterator[Finding]:
    """`unmerged` are the files that have been reported for their conflict markers."""
    for number, (first, *others) in twin_records(base).items():
        message = f"{number} is also the number of {first}; `curator wiki renumber` fixes this"
        yield from (Finding(base.full(path), 1, CODE, "error", message) for path in others)
    for lost in lost_sources(base):
        path = base.full(layout.evidence_path(lost.id))
        message = (
            f"two branches used the id {lost.id}: the note “{lost.note}” has it too, "
            "so its claims cite the wrong source; `curator wiki renumber` fixes this"
        )
        if path not in unmerged:
            yield Finding(path, 1, CODE, "error", message)


def conflict_in(document: Document, path: str) -> Finding | None:
    """What git's conflict markers in this file mean, if it has any."""
    if "<<<<<<< " not in document.source.text:
        return None
    header = enumerate(document.lines[: document.fields.end])
    marks = [n for n, line in (*header, *prose_lines(document)) if _MARK.match(line)]
    if not marks:
        return None
    if number := layout.number_of(path):
        message = f"has git's conflict markers; if both branches made a {number}, {BEFORE_MERGING}"
        return Finding(document.path, marks[0] + 1, CODE, "error", message)
    message = "has git's conflict markers; keep the claims and citations of both sides"
    return Finding(document.path, marks[0] + 1, "merge-conflict", "error", message)
