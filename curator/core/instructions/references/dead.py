"""A reference that does not hold, and what the words around one say about it."""

import re
from typing import NamedTuple

from curator.core.instructions.corpus import File
from curator.core.instructions.references.mentions import Line
from curator.core.markdown.link_syntax import masked

# The tree and its history decide what is dead. These words only ever withdraw a finding.
_PAST = re.compile(
    r"(?i)\b(?:removed|deleted|renamed|moved|replaced|retired|former(?:ly)?|previously|legacy"
    r"|deprecated|no longer|used to|instead of|do(?:es)? ?n[o']t exist|there is no)\b"
)
_EXAMPLE = re.compile(r"(?i)\b(?:e\.g\.|example:|(?:for example|such as|bad|wrong)\b)")
_SUPPOSED = re.compile(
    rf"{_EXAMPLE.pattern}|\b(?:examples?|like|if|optional|new|add)\b"
    r"|\b(?:creat|generat|scaffold|output|writ(?:e|ten)|sav(?:e|ing))"
)
PLACEHOLDER = re.compile(
    r"(?i)(?:^|[/_.:-])(?:foo|bar|baz|my|your|example|some|name|file|path|x+|y{4}\w*|n{3,})"
    r"(?:$|[/_.:-])|(?-i:\b(?:[Mm]y|[Yy]our)[A-Z])|[<>{}$*…]|\.\.\."
)


class Dead(NamedTuple):
    """
    written: as the line spells it, from `column` on.
    target: what is missing. It is the same for every mention, however that is spelled.
    why: the evidence, as the rest of a sentence that starts with `written`.
    new: what to write instead, if that is known.
    cause: references with the same cause are one question. `because` says it in words.
    certainty: from 0 to 1.
    is_open: the evidence does not tell which edit is right, so none is suggested.
    """

    file: File
    line: Line
    column: int
    written: str
    code: str
    target: str
    why: str
    certainty: float
    new: str = ""
    cause: str = ""
    because: str = ""
    is_open: bool = False

    @property
    def subject(self) -> str:
        return f"{self.code.rpartition('-')[2]}/{self.target}"


def tells_of_the_past(line: Line, column: int) -> bool:
    """As in "`old.py` was removed", which is true because the file is gone."""
    return _PAST.search(words_around(line, column)) is not None


def is_an_example(line: Line, column: int) -> bool:
    return _EXAMPLE.search(words_around(line, column)) is not None


def is_supposed(line: Line, column: int) -> bool:
    """Whether it stands in an example, or names something that is yet to be made."""
    above = line.statement.context[-2:] if line.statement else []
    return any(map(_SUPPOSED.search, [words_around(line, column), *map(masked, above)]))


def words_around(line: Line, column: int) -> str:
    """The sentence without its code and paths; for a command, its comment and the one above."""
    if line.form == "prose":
        text = masked(line.whole_sentence(column))
    else:
        block = line.statement.text.split("\n") if line.statement else []
        offset = line.number - line.statement.start if line.statement else 0
        text = " ".join(one.partition("#")[2] for one in block[offset - 1 : offset + 1])
    return re.sub(r"(?<!\S)\S*?\w/\S*", "", text)
