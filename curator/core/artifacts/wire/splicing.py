"""Settling or reopening one question in a large file, without reading all the rest.

A canonical file holds its decisions first and its resolutions last. Only the sections of the one
question are parsed and written again; rules and prose pass through unread. A file whose outline
is not canonical is parsed and marshalled whole.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from curator.core.artifacts.keys import content_key
from curator.core.artifacts.model import Artifact, Conflict, Entry, EntryKind, Origin, Resolution
from curator.core.artifacts.settling import apply, find_question, reopen
from curator.core.artifacts.wire.marks import first_mark
from curator.core.artifacts.wire.reader import parse
from curator.core.artifacts.wire.sections import read_section
from curator.core.artifacts.wire.truncation import ends_as_generated
from curator.core.artifacts.wire.writer import SECTION_BREAK, marshal, write_entry, write_resolution
from curator.core.store.progress import Progress, no_progress, with_progress

_DECISION = re.compile(r"adr (\S+)\nquestion: (.*)\n(?=[a-z])(?:.*\n)*?count: ([0-9]{1,9})\n")
_RESOLUTION = re.compile(r"resolution adr (\S+)\nwinner:\n    question: (.*)\n(?=    [a-z])")
_LOSER_QUESTION = re.compile(r"\n    - question: (.*)")
_OTHER_HEADING = re.compile(r"\n## (?!intent |rule )")


class ArtifactText:
    """An artifact's text, of which no more is read than a call needs, and nothing twice."""

    def __init__(
        self,
        text: str,
        path: str,
        progress: Progress = no_progress,
        earlier: "ArtifactText | None" = None,
    ) -> None:
        """If `earlier` has just made this text, its outline is known already."""
        self.text = text
        self.path = path
        self.progress = progress
        # The last two: while one answer is shown, the app prepares the next question's.
        self._made: tuple[tuple[str, _Outline], ...] = ()
        made = earlier._made if earlier and earlier.path == path else ()
        known = (outline for its_text, outline in made if its_text == text)
        self._known = next(known, None) if ends_as_generated(text) else None

    @cached_property
    def artifact(self) -> Artifact:
        return parse(self.text, self.path, self.progress)

    @property
    def is_spliced(self) -> bool:
        """False if a change writes the whole text again, in canonical form."""
        return self._outline is not None

    def decision(self, key: str) -> Conflict | None:
        """All that is said about this question, whether or not it is disputed."""
        about = self._outline.about(key) if self._outline else self.artifact
        return find_question(about, (EntryKind.ADR, key))

    def decisions_only(self) -> Artifact:
        """At least the decisions and resolutions."""
        if self._outline is None:
            return self.artifact
        return self._outline.about(None, self.progress)

    def applied(self, resolution: Resolution) -> str:
        """`marshal(apply(self.artifact, resolution))`, but quick."""
        if any(side.identity != (EntryKind.ADR, resolution.key) for side in resolution.sides):
            return marshal(apply(self.artifact, resolution))
        return self._rewritten(resolution.key, lambda artifact: apply(artifact, resolution))

    def reopened(self, key: str) -> str:
        """`marshal(reopen(self.artifact, key))`, but quick."""
        return self._rewritten(key, lambda artifact: reopen(artifact, key, self.path))

    @cached_property
    def _outline(self) -> "_Outline | None":
        return self._known or _read_outline(self.text, self.path)

    def _rewritten(self, key: str, change: Callable[[Artifact], Artifact]) -> str:
        if self._outline is None:
            return marshal(change(self.artifact))
        outline = self._outline.with_question(key, change(self._outline.about(key)))
        text = outline.text
        self._made = (text, outline), *self._made[:1]
        return text


class _Section(NamedTuple):
    rank: int  # sorts before `key`: minus a decision's count, and 0 for a resolution
    key: str
    text: str
    lines: int


@dataclass(frozen=True, slots=True)
class _Outline:
    path: str
    header: str
    decisions: list[_Section]
    rules_and_prose: str
    lines_between: int
    resolutions: list[_Section]

    @property
    def text(self) -> str:
        def joined(sections: list[_Section]) -> str:
            return SECTION_BREAK.join(["", *(section.text for section in sections)])

        parts = (
            self.header,
            joined(self.decisions),
            self.rules_and_prose,
            joined(self.resolutions),
        )
        return "".join(parts)

    def about(self, key: str | None, progress: Progress = no_progress) -> Artifact:
        placed = list(self._placed(key))
        contents = [
            read_section(*one) for one in with_progress(placed, "Reading decisions", progress)
        ]
        return Artifact(
            entries=tuple(content for content in contents if isinstance(content, Entry)),
            resolutions=tuple(content for content in contents if isinstance(content, Resolution)),
        )

    def with_question(self, key: str, question: Artifact) -> "_Outline":
        def spliced(old: list[_Section], new: list[_Section]) -> list[_Section]:
            return sorted([s for s in old if s.key != key] + new, key=attrgetter("rank", "key"))

        decisions = [_section(-entry.count, key, write_entry(entry)) for entry in question.entries]
        resolutions = [_section(0, key, write_resolution(r)) for r in question.resolutions]
        return replace(
            self,
            decisions=spliced(self.decisions, decisions),
            resolutions=spliced(self.resolutions, resolutions),
        )

    def _placed(self, key: str | None) -> Iterator[tuple[str, Origin]]:
        line = self.header.count("\n") + 2
        for sections in (self.decisions, self.resolutions):
            for section in sections:
                if key is None or key == section.key:
                    yield section.text, Origin(self.path, line)
                line += section.lines
            line += self.lines_between


def _section(rank: int, key: str, text: str) -> _Section:
    return _Section(rank, key, text, text.count("\n") + 1)


def _read_outline(text: str, path: str) -> _Outline | None:
    if not ends_as_generated(text) or "\r" in text or first_mark(text):
        return None
    tail = _find(text, "resolution ", len(text))
    middle = _find(text, "intent ", _find(text, "rule ", tail))
    start = _find(text, "", middle)
    header = text[:start]
    if _OTHER_HEADING.search(text, middle, tail) or not header.endswith("\n---\n"):
        return None
    if marshal(parse(header, path)) != header:
        return None
    decisions = _index(text, start, middle, path, _place_decision)
    resolutions = _index(text, tail, len(text), path, _place_resolution)
    if decisions is None or resolutions is None:
        return None
    between = text[middle:tail]
    return _Outline(path, header, decisions, between, between.count("\n"), resolutions)


def _find(text: str, heading: str, end: int) -> int:
    """Where the first section with such a heading starts; `end` if none does before it."""
    offset = text.find(SECTION_BREAK + heading, 0, end)
    return end if offset < 0 else offset


def _index(
    text: str, start: int, end: int, path: str, place: Callable[[str, Origin], _Section | None]
) -> list[_Section] | None:
    sections = []
    line = text.count("\n", 0, start) + 2 if start < end else 0
    for section in text[start:end].split(SECTION_BREAK)[1:]:
        placed = place(section, Origin(path, line)) if section.endswith("\n") else None
        if placed is None:
            return None
        sections.append(placed)
        line += placed.lines
    return sections


def _place_decision(section: str, origin: Origin) -> _Section | None:
    """A heading's key is checked, since a question edited by hand leaves it stale."""
    found = _DECISION.match(section)
    if found and content_key(found[2]) == found[1]:
        return _section(-int(found[3]), found[1], section)
    entry = read_section(section, origin)
    if isinstance(entry, Entry) and section.startswith(f"adr {entry.key}\n"):
        return _section(-entry.count, entry.key, section)
    return None


def _place_resolution(section: str, origin: Origin) -> _Section | None:
    found = _RESOLUTION.match(section)
    if found and {*map(content_key, [found[2], *_LOSER_QUESTION.findall(section)])} == {found[1]}:
        return _section(0, found[1], section)
    resolution = read_section(section, origin)
    if (
        isinstance(resolution, Resolution)
        and section.startswith(f"resolution adr {resolution.key}\n")
        and all(loser.key == resolution.key for loser in resolution.losers)
    ):
        return _section(0, resolution.key, section)
    return None
