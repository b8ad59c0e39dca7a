"""A text file as it was saved, and edits that leave every other byte of it alone."""

import codecs
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from curator.core.problems import BadInput, Refusal

_BOMS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_LINE_END = re.compile(r"\r\n|\r|\n")
# Slow to compile and seldom needed, so these two are left to `re`'s own cache.
_STRAY_BYTE = "[\udc80-\udcff]"
_NON_ASCII = "[^\x00-\x7f]"
_BINARY_CONTROL = re.compile("[\x01-\x06\x0e-\x19\x1c-\x1f]")


@dataclass(frozen=True)
class Edit:
    """Replace lines `start` up to `stop` (counted from 0) with `lines`."""

    start: int
    stop: int
    lines: Sequence[str]

    @classmethod
    def insert(cls, at: int, lines: Sequence[str]) -> "Edit":
        return cls(at, at, lines)


@dataclass(frozen=True)
class Source:
    path: str
    raw: str
    encoding: str = "utf-8"
    bom: bytes = b""

    @classmethod
    def decode(cls, data: bytes, path: str) -> "Source":
        """Read UTF-8, UTF-16, UTF-32 or Windows-1252; raise `BadInput` for a binary file."""
        bom, encoding = next((pair for pair in _BOMS if data.startswith(pair[0])), (b"", ""))
        encoding = encoding or _guess_encoding(data)
        try:
            raw = data[len(bom) :].decode(encoding, _on_error(encoding))
        except UnicodeDecodeError:
            message = f"is not valid {encoding.upper()}; save it again as UTF-8"
            raise BadInput("bad-encoding", message, path) from None
        if "\0" in raw or len(_BINARY_CONTROL.findall(raw, 0, 2000)) > 20:
            raise BadInput("binary-file", "is a binary file, not text", path)
        return cls(path, raw, encoding, bom)

    @property
    def data(self) -> bytes:
        """The bytes that this was decoded from."""
        return self._encode(self.raw)

    @cached_property
    def text(self) -> str:
        """The content with LF line ends, whatever the file has."""
        text = self.raw.replace("\r\n", "\n").replace("\r", "\n") if "\r" in self.raw else self.raw
        try:
            if not text.isascii():
                text.encode()  # ten times as quick as the pattern, which is seldom needed
        except UnicodeEncodeError:
            return re.sub(_STRAY_BYTE, "\ufffd", text)
        return text

    @cached_property
    def lines(self) -> list[str]:
        return self.text.removesuffix("\n").split("\n") if self.text else []

    @cached_property
    def newline(self) -> str:
        crlf = self.raw.count("\r\n")
        counts = {"\n": self.raw.count("\n") - crlf, "\r\n": crlf}
        counts["\r"] = self.raw.count("\r") - crlf
        return max(counts, key=lambda end: counts[end])

    def edited(self, edits: Iterable[Edit]) -> bytes:
        """The file's bytes after `edits`. Insertions at one place keep the order given."""
        old = _LINE.findall(self.raw)
        unterminated = bool(old) and not old[-1].endswith(("\n", "\r"))
        if unterminated:
            old[-1] += self.newline
        pieces: list[str] = []
        done = 0
        for edit in sorted(edits, key=lambda edit: (edit.start, edit.stop)):
            if edit.start < done:
                raise ValueError(f"edits overlap at line {edit.start + 1} of {self.path}")
            pieces += old[done : edit.start]
            pieces += (_LINE_END.sub(self.newline, line) + self.newline for line in edit.lines)
            done = edit.stop
        pieces += old[done:]
        for number in range(1, len(pieces)):
            if pieces[number][0] == "\n" and pieces[number - 1][-1] == "\r":
                pieces[number] = "\r" + pieces[number]  # or two line ends would read as one CRLF
        if unterminated and pieces:
            pieces[-1] = pieces[-1].rstrip("\r\n") or pieces[-1]
        return self._encode("".join(pieces))

    def replaced(self, text: str) -> bytes:
        """The bytes of `text` saved the way this file is; unchanged lines keep their own ends."""
        from curator.core.text.line_diff import LineMatcher

        new = Source(self.path, text).lines
        steps = LineMatcher(self.lines, new).get_opcodes()
        return self.edited(Edit(a, b, new[c:d]) for step, a, b, c, d in steps if step != "equal")

    def _encode(self, raw: str) -> bytes:
        try:
            return self.bom + raw.encode(self.encoding, _on_error(self.encoding))
        except UnicodeEncodeError as error:
            message = (
                f"is saved as {self.encoding}, which cannot hold {raw[error.start]!r}; "
                "save it as UTF-8 and try again"
            )
            raise Refusal("cannot-encode", message, self.path) from None


def _on_error(encoding: str) -> str:
    """A stray byte can be carried along only where a character may be a single byte."""
    return "surrogateescape" if encoding in ("utf-8", "cp1252") else "strict"


def _guess_encoding(data: bytes) -> str:
    head = data[:400]
    if b"\0" in head:
        # UTF-16 without a BOM: Latin text leaves every other byte zero.
        even, odd = head[0::2].count(0), head[1::2].count(0)
        if max(even, odd) > len(head) / 3 and min(even, odd) <= len(head) / 100:
            return "utf-16-le" if odd > even else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        lenient = data.decode("utf-8", "surrogateescape")
        # UTF-8 with a damaged byte or two is still UTF-8.
        if 2 * len(re.findall(_STRAY_BYTE, lenient)) > len(re.findall(_NON_ASCII, lenient)):
            return "cp1252"
    return "utf-8"
