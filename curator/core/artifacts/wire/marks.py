"""Git's conflict marks in a text, and the versions that they stand between.

Only a mark in the first column counts. An entry's own text is indented or quoted, so it is safe.
"""

import re
from typing import NamedTuple

from curator.core.problems import BadInput

_SHORTEST = "<" * 7
_OPENING = re.compile(r"^(<{7,})(?: .*)?$", re.MULTILINE)


class Versions(NamedTuple):
    """`base` is None unless every conflict shows it, as git's diff3 and zdiff3 styles do."""

    base: str | None
    ours: str
    theirs: str


def first_mark(text: str) -> int | None:
    """The line on which the first conflict opens, in a text with LF line ends."""
    # One character is found ten times as quickly as seven.
    found = _OPENING.search(text) if "<" in text and _SHORTEST in text else None
    return text.count("\n", 0, found.start()) + 1 if found else None


def split(text: str, path: str) -> Versions:
    base, ours, theirs = [], [], []
    done, shows_base = 0, True
    while opening := _OPENING.search(text, done):
        hunk = _hunk(len(opening[1])).match(text, opening.end())
        if hunk is None:
            message = "these conflict marks are incomplete; `git checkout -m` this file, or edit it"
            raise BadInput("git-conflict", message, path, text.count("\n", 0, opening.start()) + 1)
        common = text[done : opening.start()]
        base += [common, hunk["base"] or ""]
        ours += [common, hunk["ours"]]
        theirs += [common, hunk["theirs"]]
        done, shows_base = hunk.end(), shows_base and hunk["base"] is not None
    old, mine, other = ("".join([*pieces, text[done:]]) for pieces in (base, ours, theirs))
    return Versions(old if shows_base else None, mine, other)


def between_marks(base: str, ours: str, theirs: str) -> str:
    return f"<<<<<<< ours\n{ours}||||||| base\n{base}=======\n{theirs}>>>>>>> theirs\n"


def _hunk(size: int) -> re.Pattern[str]:
    """Marks of another length belong to another merge, and are only text here."""
    lines = rf"(?:(?!(?:<{{{size}}}|\|{{{size}}}|={{{size}}}|>{{{size}}})(?: |$)).*\n)*"
    return re.compile(
        rf"\n(?P<ours>{lines})(?:\|{{{size}}}(?: .*)?\n(?P<base>{lines}))?"
        rf"={{{size}}}\n(?P<theirs>{lines})>{{{size}}}(?: .*)?$\n?",
        re.MULTILINE,
    )
