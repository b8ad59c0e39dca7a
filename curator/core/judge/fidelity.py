"""Checks written text against its sources, both ways: what was dropped, and what has no source.

Words cannot tell whether a sentence was reworded faithfully. They can tell whether its hard
details survived: numbers, identifiers, links, code blocks and prohibitions.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from curator.core.judge.stance import read_stance
from curator.core.markdown.fences import fences
from curator.core.markdown.link_syntax import CODE_SPAN, links_in
from curator.core.markdown.links import plain_text, spliced
from curator.core.markdown.statements import BULLET
from curator.core.problems import Json
from curator.core.text.display import one_line
from curator.core.text.modality import NEGATION
from curator.core.text.sentences import sentence_spans
from curator.core.text.values import Value, values_in

Kind = Literal["number", "identifier", "link", "code", "prohibition"]

_URL = re.compile(r"https?://[^\s<>`)\]]*[^\s<>`)\].,;:!?]")
# Without backticks, a name shows itself by its shape: snake_case, camelCase, a call or a --flag.
_BARE_NAME = re.compile(
    r"(?<![\w-])(?:[^\W_]+(?:_[^\W_]+)+|[a-z]{2,}(?:[A-Z][a-z\d]+)+|\w+(?=\(\))|--[a-z][\w-]+)"
)
_FORBIDS = re.compile(
    rf"(?:^|[,;:—] ?|\b(?:and|but|so) )\W*(?:do (?=not))?(?!no\b|not\b(?<!do not))(?:{NEGATION})\b"
    r"|\b(?:must|should|shall|may)(?: not| never|n't)\b|\b(?:is|are) (?:forbidden|not allowed)\b"
)
"""An order not to do something. "The pool did not drain" only reports."""
_NEW_STATEMENT = re.compile(r"\n(?=\s*(?:\n|[-*+#|>]|\d+[.)] ))")


class Detail(NamedTuple):
    """`text` is as it is written: for a code block its lines, for a prohibition its sentence."""

    kind: Kind
    text: str

    def __str__(self) -> str:
        first, _, rest = self.text.strip().partition("\n")
        return f"{self.kind} {first}{' …' if rest else ''}"

    @property
    def quoted(self) -> str:
        """For the middle of a sentence."""
        noun = {"identifier": "name", "prohibition": "warning"}.get(self.kind, self.kind)
        return f"the {noun} “{one_line(self.text, 70)}”"

    def to_json(self) -> Json:
        return {"kind": self.kind, "text": self.text}


class Fidelity(NamedTuple):
    """
    dropped: details of the sources that the written text lacks.
    unsourced: details of the written text that no source has.
    """

    dropped: tuple[Detail, ...] = ()
    unsourced: tuple[Detail, ...] = ()

    @property
    def is_faithful(self) -> bool:
        return not self.dropped and not self.unsourced

    def to_json(self) -> Json:
        return {
            "dropped": [detail.to_json() for detail in self.dropped],
            "unsourced": [detail.to_json() for detail in self.unsourced],
        }


def check_written(sources: Sequence[str], written: str, background: Sequence[str] = ()) -> Fidelity:
    """`written` may also draw on the `background`, but need not keep what that says."""
    return Fidelity(
        missing_from([written], sources), missing_from([*sources, *background], [written])
    )


def missing_from(holders: Sequence[str], texts: Iterable[str]) -> tuple[Detail, ...]:
    """The details of `texts` that none of the `holders` has, in order."""
    held = [Holder(text) for text in holders]
    found = dict.fromkeys(detail for text in texts for detail in details_in(text))
    return tuple(detail for detail in found if not any(holder.has(detail) for holder in held))


def details_in(text: str) -> Iterator[Detail]:
    prose, code = _prose_and_code(text)
    yield from (Detail("code", block) for block in code if block.strip())
    for link in links_in(prose):
        if link.target:
            yield Detail("link", link.target)
    prose = plain_text(prose)
    yield from (Detail("identifier", one_line(span[2])) for span in CODE_SPAN.finditer(prose))
    words = CODE_SPAN.sub(" ", prose)
    yield from (Detail("link", url) for url in _URL.findall(words))
    words = _URL.sub(" ", words)
    yield from (Detail("identifier", name) for name in _BARE_NAME.findall(words))
    for value in _values(words):
        if re.search(r"\d", value.written) or value.kind != "count" or value.amount != 1:
            yield Detail("number", value.written)
    for sentence in _sentences(prose):
        if _FORBIDS.search(sentence.lower().replace("’", "'")) and read_stance(sentence).banned:
            yield Detail("prohibition", sentence)


class Holder:
    """A text, prepared for asking many times whether it has a detail."""

    def __init__(self, text: str) -> None:
        self._text = one_line(text)
        self._lines = {one_line(line) for line in text.split("\n")}
        self._written = text
        self._values: list[Value] | None = None

    def has(self, detail: Detail) -> bool:
        match detail.kind:
            case "code":
                lines = filter(None, map(one_line, detail.text.split("\n")))
                return all(line in self._lines for line in lines) or self._says(detail.text)
            case "link":
                # Text that moves to another folder reaches the same file by another path.
                is_url = "://" in detail.text
                return self._says(detail.text if is_url else detail.text.rpartition("/")[2])
            case "identifier":
                return self._says(detail.text.removesuffix("()"))
            case "number":
                return self._has_number(detail.text)
            case "prohibition":
                return self._says(detail.text) or self._forbids(detail.text)

    def _says(self, text: str) -> bool:
        text = one_line(text)
        edges = (r"(?<!\w)" * text[:1].isalnum(), r"(?!\w)" * text[-1:].isalnum())
        if not re.search(r"\w", text):  # `--` is not in `--force`
            edges = (r"(?<![\w-])", r"(?![\w-])")
        return text in self._text and bool(re.search(re.escape(text).join(edges), self._text))

    def _has_number(self, written: str) -> bool:
        if self._values is None:
            self._values = _values(self._written)
        wanted = values_in(written)
        if not wanted:  # "an hour" is a value only within its sentence
            return self._says(written)
        # A month may be named alone where the text has it within a date.
        is_named = written.isalpha() and written.istitle() and self._says(written)
        return is_named or any(map(wanted[0].equals, self._values))

    def _forbids(self, sentence: str) -> bool:
        """Whether one of its sentences is against most of what this one is against."""
        banned = read_stance(sentence).banned
        ours = _sentences(plain_text(_prose_and_code(self._written)[0]))
        negated = (
            s for s in ours if re.search(rf"\b(?:{NEGATION})\b", s.lower().replace("’", "'"))
        )
        return any(2 * len(banned & read_stance(s).banned) > len(banned) for s in negated)


def _values(text: str) -> list[Value]:
    """The numbers of a list's items count nothing."""
    markers = [(*m.span(), "\n") for m in re.finditer(rf"(?m)^(?:#+ )?{BULLET.pattern}", text)]
    return values_in(spliced(text, markers))


def _prose_and_code(text: str) -> tuple[str, list[str]]:
    lines, code = text.split("\n"), []
    for span in [fence.span for fence in fences(lines)]:
        inside = lines[span.start + 1 : span.stop]
        code.append("\n".join(line for line in inside if line.strip(" \t`~")))
        lines[span.start : span.stop] = [""] * len(span)
    return "\n".join(lines), code


def _sentences(prose: str) -> Iterator[str]:
    for run in _NEW_STATEMENT.split(prose):
        text = one_line(run)
        text = text[bullet.end() :] if (bullet := BULLET.match(text)) else text
        yield from (text[start:stop] for start, stop in sentence_spans(text))
