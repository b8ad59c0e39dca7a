"""Settling or reopening one question in a large file, without reading all the rest.

A canonical file holds its decisions first and its resolutions last. Only the sections of the one
question are parsed and written again; rules and prose pass through unread. A file whose outline
is not canonical is parsed and marshalled whole.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from curator.core.artifacts.keys import content_key
from curator.core.artifacts.model import Artifact, Conflict, Entry, EntryKind, Origin, Resolution
from curator.core.artifacts.reader import GIT_CONFLICT_MARK, parse
from curator.core.artifacts.sections import read_section
from curator.core.artifacts.settling import apply, find_dispute, reopen
from curator.core.artifacts.truncation import ends_as_generated
from curator.core.artifacts.writer import SECTION_BREAK, marshal, write_entry, write_resolution

_DECISION = re.compile(r"adr (\S+)\nquestion: (.*)\n(?=[a-z])(?:.*\n)*?count: ([0-9]{1,9})\n")
_RESOLUTION = re.compile(r"resolution adr (\S+)\nwinner:\n    question: (.*)\n(?=    [a-z])")
_LOSER_QUESTION = re.compile(r"\n    - question: (.*)")
_OTHER_HEADING = re.compile(r"\n## (?!intent |rule )")


def find_dispute_in_text(text: str, key: str, path: str) -> Conflict:
    """`find_dispute(parse(text, path), key, path)`, but quick."""
    outline = _outline(text, path)
    return find_dispute(outline.about(key) if outline else parse(text, path), key, path)


def apply_in_text(text: str, resolution: Resolution, path: str) -> str:
    """`marshal(apply(parse(text, path), resolution))`, but quick."""
    if any(side.identity != (EntryKind.ADR, resolution.key) for side in resolution.sides):
        return marshal(apply(parse(text, path), resolution))
    return _rewrite(text, resolution.key, path, lambda artifact: apply(artifact, resolution))


def reopen_in_text(text: str, key: str, path: str) -> str:
    """`marshal(reopen(parse(text, path), key, path))`, but quick."""
    return _rewrite(text, key, path, lambda artifact: reopen(artifact, key, path))


def _rewrite(text: str, key: str, path: str, change: Callable[[Artifact], Artifact]) -> str:
    outline = _outline(text, path)
    if outline is None:
        return marshal(change(parse(text, path)))
    return outline.text_with(key, change(outline.about(key)))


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

    def about(self, key: str) -> Artifact:
        contents = [
            read_section(section.text, Origin(self.path, section.line))
            for section in self.decisions + self.resolutions
            if section.key == key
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


def _outline(text: str, path: str) -> _Outline | None:
    if not ends_as_generated(text) or "\r" in text or GIT_CONFLICT_MARK in text:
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
    """A heading's key is checked, since a question edited by hand leaves it stale."""
    found = _DECISION.match(section)
    if found and content_key(found[2]) == found[1]:
        return _Section(-int(found[3]), found[1], section, origin.line)
    entry = read_section(section, origin)
    if isinstance(entry, Entry) and section.startswith(f"adr {entry.key}\n"):
        return _Section(-entry.count, entry.key, section, origin.line)
    return None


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
