"""Signs that an artifact was cut short.

The format has no end mark, and a hand-written file may leave out any field. So a file counts as
cut only if it bears a program's marks and stops where a program never does. A cut between two
sections, or between two provenance rows, cannot be seen.
"""

import re

from curator.core.artifacts.model import Entry, Resolution, count_repositories

_GENERATED_HEADING = re.compile(r"(?:resolution )?(?:adr|intent|rule) ([0-9a-f]{16})\n")
_HEADING_STARTS = [
    f"## {resolution}{kind} "
    for resolution in ("", "resolution ")
    for kind in ("adr", "intent", "rule")
]
_DANGLING_LINE = re.compile(r"(?:    )+- source:.*| *(?:-|dir:|sources:|derived_from:|losers:) *")
_COUNT_AT_END = re.compile(r"count: \S+\n(?:losers: \[\]\n)?(?:round: [0-9]+\n)?\s*\Z")
_CLOSING_LINE = re.compile(r" +dir: .+|round: [0-9]+")


def ends_as_generated(text: str) -> bool:
    """Whether the last line is whole, and one that a generated section ends in."""
    return text.endswith("\n") and bool(_CLOSING_LINE.fullmatch(_last_line(text)))


def ends_inside_heading(text: str) -> bool:
    unfinished = text[text.rfind("\n") + 1 :]
    return bool(unfinished) and any(start.startswith(unfinished) for start in _HEADING_STARTS)


def is_cut_short(section: str, content: Entry | Resolution, previous_section: str) -> bool:
    """Whether a file's last section, which read as `content`, has lost its end."""
    heading = _GENERATED_HEADING.match(section)
    if not heading:
        return False
    entry = content.sides[-1] if isinstance(content, Resolution) else content
    rows = entry.sources + entry.derived_from
    stops_early = (
        bool(_DANGLING_LINE.fullmatch(_last_line(section)))
        or (isinstance(content, Resolution) and "\nlosers:" not in section)
        or (not rows and not _COUNT_AT_END.search(section))
    )
    if not section.endswith("\n"):
        return stops_early or section.endswith(" ") or count_repositories(rows) < entry.count
    return stops_early and heading[1] == content.key and ends_as_generated(previous_section)


def _last_line(text: str) -> str:
    end = len(text)
    while text.endswith("\n", 0, end):  # `rstrip` would copy the whole file
        end -= 1
    return text[text.rfind("\n", 0, end) + 1 : end]
