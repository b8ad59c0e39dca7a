"""What in a document looks like a path, and the words around it. Nothing is looked up here."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from curator.core.instructions.corpus import statements_of
from curator.core.markdown.document import Document
from curator.core.markdown.fences import FENCE
from curator.core.markdown.hidden import visible_text
from curator.core.markdown.link_syntax import links_in
from curator.core.markdown.statements import Statement
from curator.core.text.sentences import sentence_spans

Form = Literal["prose", "shell", "diagram"]

_SHELLS = {"", "bash", "sh", "shell", "zsh", "console", "text", "txt", "plaintext", "powershell"}
_WORD = re.compile(r"""[^\s`"'(),;|=\[\]（）、。]+""")
_AFTER_PATH = re.compile(r"(?:::.*|:\d.*|#.*|:\w+)?[.:!?*]*$")
_PLAIN_PART = re.compile(r"[\w.+-]+")
_BLANK = re.compile(r"[\w.-]*(?:<[^>]+>|\{[^},]+\}|\[[^]]+\](?!\())")
_BRANCH = re.compile(r"[├└][─-]+ *([^\s#]+)")


class Line(NamedTuple):
    """A line that a reader sees. `statement` is None for a heading."""

    number: int
    text: str
    form: Form
    statement: Statement | None

    def sentence(self, column: int) -> tuple[int, int]:
        """The columns of the sentence around this one."""
        spans = sentence_spans(self.text) if self.form == "prose" else []
        return next((span for span in spans if column < span[1]), (0, len(self.text)))

    def whole_sentence(self, column: int) -> str:
        """The sentence around this column, with what of it is wrapped onto other lines."""
        lines, place = [self.text], 0
        if self.statement and self.statement.kind != "table":
            lines, place = self.statement.text.split("\n"), self.number - self.statement.start
        before, after = (" ".join(part) for part in (lines[:place], lines[place + 1 :]))
        joined = self._replace(text=f"{before} {self.text} {after}")
        return joined.text[slice(*joined.sentence(len(before) + 1 + column))]


class Mention(NamedTuple):
    """
    written: as the line spells it, from `column` on.
    path: what it names. In a diagram, that includes the folders above it.
    is_partial: it is only the start of a pattern, as `src/jobs/` is of `src/jobs/<name>.py`.
    """

    line: Line
    column: int
    written: str
    path: str
    is_partial: bool = False

    @property
    def is_template(self) -> bool:
        """Whether a name is to be filled in after it, as in `docs/plans/{date}.md`."""
        rest = self.line.text[self.column + len(self.written) :]
        return self.is_partial and _BLANK.match(rest) is not None


@lru_cache(maxsize=1024)
def visible_lines(document: Document) -> list[Line]:
    """The prose, shell commands and folder diagrams. Code in other languages is a sample."""
    lines = [
        Line(block.start, document.lines[block.start], "prose", None)
        for block in document.blocks
        if block.kind == "heading"
    ]
    for statement in statements_of(document):
        own, form = range(statement.start, statement.own_stop), form_of(statement)
        text = "\n".join(document.lines[own.start : own.stop])
        shown = (text if statement.kind == "code" else visible_text(text)).split("\n")
        if form:
            lines += (Line(n, line, form, statement) for n, line in zip(own, shown, strict=False))
    return sorted(lines, key=lambda line: line.number)


def mentions(document: Document) -> Iterator[Mention]:
    """Links and `@` imports are left to those who know their syntax."""
    branches: list[tuple[int, str]] = []
    for line in visible_lines(document):
        if line.form != "diagram":
            yield from _in_words(line) if "/" in line.text or "." in line.text else ()
        elif branch := _BRANCH.search(line.text):
            branches = [
                *(b for b in branches if b[0] < branch.start()),
                (branch.start(), branch[1]),
            ]
            parts = [part for _, name in branches for part in name.strip("/").split("/")]
            if all(_PLAIN_PART.fullmatch(part) and part.strip(".") for part in parts):
                yield Mention(line, branch.start(1), branch[1], "/".join(parts))
        elif line.text.strip("│ "):
            branches = []


def form_of(statement: Statement) -> Form | None:
    if statement.kind != "code":
        return None if statement.kind == "definition" else "prose"
    if _BRANCH.search(statement.text):
        return "diagram"
    fence = FENCE.match(statement.text)
    return "shell" if fence and fence["language"].lower() in _SHELLS else None


def _in_words(line: Line) -> Iterator[Mention]:
    links = [range(link.start, link.stop) for link in links_in(line.text)]
    for word in _WORD.finditer(line.text):
        if ("/" not in word[0] and "." not in word[0][:-1]) or any(
            word.start() in s for s in links
        ):
            continue
        is_bold = word[0].startswith("**") and not word[0].startswith("**/")
        bare = word[0][2:].partition("**")[0] if is_bold else word[0]
        written = _AFTER_PATH.sub("", bare, count=1)
        parts = written.removeprefix("./").removesuffix("/").split("/")
        plain = next((n for n, part in enumerate(parts) if not _is_plain(part)), len(parts))
        if plain:
            path, is_partial = "/".join(parts[:plain]), plain < len(parts) or "/*" in bare
            written = written[: written.index(path) + len(path) + 1] if is_partial else written
            yield Mention(line, word.start() + 2 * is_bold, written, path, is_partial)


def _is_plain(part: str) -> bool:
    return _PLAIN_PART.fullmatch(part) is not None and "..." not in part
