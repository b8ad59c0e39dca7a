"""Settling or reopening one question in a large file, without reading all the rest.

A canonical file holds its decisions first and its resolutions last. Only the sections of the one
question are parsed and written again; rules and prose pass through unread. A file whose outline
is not canonical is parsed and marshalled whole.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from curator.core.artifacts.keys import content_key
from curator.core.artifacts.model import Artifact, Conflict, Entry, EntryKind, Origin, Resolution
from curator.core.artifacts.pacing import Progress, paced, unheard
from curator.core.artifacts.settling import apply, find_question, reopen
from curator.core.artifacts.wire.marks import first_mark
from curator.core.artifacts.wire.reader import parse
from curator.core.artifacts.wire.sections import read_section
from curator.core.artifacts.wire.truncation import ends_as_generated
from curator.core.artifacts.wire.writer import SECTION_BREAK, marshal, write_entry, write_resolution

_DECISION = re.compile(r"adr (\S+)\nquestion: (.*)\n(?=[a-z])(?:.*\n)*?count: ([0-9]{1,9})\n")
_RESOLUTION = re.compile(r"resolution adr (\S+)\nwinner:\n    question: (.*)\n(?=    [a-z])")
_LOSER_QUESTION = re.compile(r"\n    - question: (.*)")
_OTHER_HEADING = re.compile(r"\n## (?!intent |rule )")


class ArtifactText:
    """An artifact's text, of which no more is read than a call needs, and nothing twice."""

    def __init__(self, text: str, path: str, progress: Progress = unheard) -> None:
        self.text = text
        self.path = path
        self.progress = progress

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
        return self._outline.read(self._outline.sections, self.progress)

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
        return _read_outline(self.text, self.path)

    def _rewritten(self, key: str, change: Callable[[Artifact], Artifact]) -> str:
        if self._outline is None:
            return marshal(change(self.artifact))
        return self._outline.text_with(key, change(self._outline.about(key)))


class _Section(NamedTuple):
    rank: int  # sorts before `key`: minus a decision's count, and 0 for a resolution
    key: str
    text: str
    line: int = 0


@dataclass(frozen=True, slots=True)
class _Outline:
    path: str
    header: str
    decisions: list[_Section]
    rules_and_prose: str
    resolutions: list[_Section]

    @property
    def sections(self) -> list[_Section]:
        return self.decisions + self.resolutions

    def about(self, key: str) -> Artifact:
        return self.read([section for section in self.sections if section.key == key])

    def read(self, sections: list[_Section], progress: Progress = unheard) -> Artifact:
        contents = [
            read_section(section.text, Origin(self.path, section.line))
            for section in paced(sections, "Reading decisions", progress)
        ]
        return Artifact(
            entries=tuple(content for content in contents if isinstance(content, Entry)),
            resolutions=tuple(content for content in contents if isinstance(content, Resolution)),
        )

    def text_with(self, key: str, question: Artifact) -> str:
        def spliced(old: list[_Section], new: list[_Section]) -> list[str]:
            sections = [section for section in old if section.key != key] + new
            sections.sort(key=lambda section: (section.rank, section.key))
            return [SECTION_BREAK + section.text for section in sections]

        decisions = [_Section(-entry.count, key, write_entry(entry)) for entry in question.entries]
        resolutions = [_Section(0, key, write_resolution(r)) for r in question.resolutions]
        return "".join(
            [
                self.header,
                *spliced(self.decisions, decisions),
                self.rules_and_prose,
                *spliced(self.resolutions, resolutions),
            ]
        )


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
    return _Outline(path, header, decisions, text[middle:tail], resolutions)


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
        line += section.count("\n") + 1
    return sections


def _place_decision(section: str, origin: Origin) -> _Section | None:
    if place := _plain_place(section):
        return _Section(*place, section, origin.line)
    entry = read_section(section, origin)
    if isinstance(entry, Entry) and section.startswith(f"adr {entry.key}\n"):
        return _Section(-entry.count, entry.key, section, origin.line)
    return None


@lru_cache(maxsize=40_000)  # settling one question leaves all other sections as they were
def _plain_place(section: str) -> tuple[int, str] | None:
    """A heading's key is checked, since a question edited by hand leaves it stale."""
    found = _DECISION.match(section)
    return (-int(found[3]), found[1]) if found and content_key(found[2]) == found[1] else None


def _place_resolution(section: str, origin: Origin) -> _Section | None:
    found = _RESOLUTION.match(section)
    if found and {*map(content_key, [found[2], *_LOSER_QUESTION.findall(section)])} == {found[1]}:
        return _Section(0, found[1], section, origin.line)
    resolution = read_section(section, origin)
    if (
        isinstance(resolution, Resolution)
        and section.startswith(f"resolution adr {resolution.key}\n")
        and all(loser.key == resolution.key for loser in resolution.losers)
    ):
        return _Section(0, resolution.key, section, origin.line)
    return None
