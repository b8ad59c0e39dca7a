"""How one string is written in an artifact.

Artifacts travel between tools and are compared byte for byte, so the quoting is that of Go's
YAML emitter, which PyYAML cannot be made to match.
"""

import math
import re
from datetime import datetime

INDICATORS = "#,[]{}&*!|>'\"%@`"

_SPECIAL = "\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe-\U0010ffff"
_ORDINARY_ASCII = b"\t\n" + bytes(range(0x20, 0x7F))
_SPECIAL_CHARACTER = re.compile(f"[{_SPECIAL}]")
_ESCAPED_CHARACTER = re.compile(f'[{_SPECIAL}\t\n"\\\\]')
_SHORT_ESCAPES = dict(
    zip('"\\\0\a\b\t\n\v\f\r\x1b\x85\u2028\u2029', '"\\0abtnvfreNLP', strict=True)
)

_TYPED_WORDS = {"~", ".nan", ".NaN", ".NAN"} | {
    *(sign + word for sign in ("", "+", "-") for word in (".inf", ".Inf", ".INF")),
    *(
        spelling
        for word in ("null", "true", "false", "yes", "no", "on", "off", "y", "n")
        for spelling in (word, word.title(), word.upper())
    ),
}
_FLOAT = re.compile(r"[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?", re.ASCII)
_RADIX_INTEGER = re.compile(r"[-+]?0(x[0-9a-f]+|o[0-7]+|b[01]+)", re.ASCII | re.IGNORECASE)
_BASE_60 = re.compile(r"[-+]?\d[\d_]*(:[0-5]?\d)+(\.[\d_]*)?", re.ASCII)
_TIME = r"(\d\d?):(\d\d?):(\d\d?)(?:\.\d+)?"
_DATE = re.compile(
    rf"(\d{{4}})-(\d\d?)-(\d\d?)(?: {_TIME}|[Tt]{_TIME}(?:Z|[-+]\d\d:\d\d))?", re.ASCII
)


def has_special(text: str) -> bool:
    """Whether it has a character that only double quotes can hold."""
    if text.isascii():  # several times quicker than the pattern
        return bool(text.encode().translate(None, _ORDINARY_ASCII))
    return bool(_SPECIAL_CHARACTER.search(text))


def write_scalar(value: str, indent: int, *, may_start_indented: bool, may_end_blank: bool) -> str:
    """`value` as YAML, with the lines of a literal at column `indent`.

    The flags say whether, in this place, a literal with such an edge would read back unchanged.
    """
    if has_special(value):
        return _double_quoted(value)
    if "\n" in value:
        fragile = (
            " \n" in value
            or value.endswith(" ")
            or value.startswith(("\n", "\t"))
            or (value.startswith(" ") and not may_start_indented)
            or (value.endswith("\n\n") and not may_end_blank)
        )
        return _double_quoted(value) if fragile else _literal(value, indent)
    if not value or "\t" in value or _looks_typed(value):
        return _double_quoted(value)
    if _looks_like_syntax(value):
        return "'" + value.replace("'", "''") + "'"
    return value


def _literal(value: str, indent: int) -> str:
    depth = "4" if value.startswith(" ") else ""
    ending = "+" if value.endswith("\n\n") else "" if value.endswith("\n") else "-"
    lines = value.removesuffix("\n").split("\n")
    return "\n".join([f"|{depth}{ending}", *(line and " " * indent + line for line in lines)])


def _double_quoted(value: str) -> str:
    return '"' + _ESCAPED_CHARACTER.sub(lambda found: _escape(found[0]), value) + '"'


def _escape(character: str) -> str:
    if character in _SHORT_ESCAPES:
        return "\\" + _SHORT_ESCAPES[character]
    code = ord(character)
    if 0xD800 <= code <= 0xDFFF:
        return "\ufffd"  # a byte from an undecodable file name, which YAML cannot hold
    if code <= 0xFF:
        return f"\\x{code:02X}"
    return f"\\u{code:04X}" if code <= 0xFFFF else f"\\U{code:08X}"


def _looks_like_syntax(value: str) -> bool:
    return (
        value[0] in INDICATORS
        or value.startswith((" ", "---", "...", "- ", "? "))
        or value in ("-", "?")
        or value[-1] in " :"
        or ": " in value
        or " #" in value
    )


def _looks_typed(value: str) -> bool:
    if value in _TYPED_WORDS:
        return True
    if value[0] not in "0123456789+-.":
        return False
    return _is_number(value.replace("_", "")) or bool(_BASE_60.fullmatch(value)) or _is_date(value)


def _is_number(value: str) -> bool:
    if _RADIX_INTEGER.fullmatch(value):
        limit = 2**63 if value[0] in "+-" else 2**64
        return -limit <= int(value, 0) < limit
    return bool(_FLOAT.fullmatch(value)) and math.isfinite(float(value))


def _is_date(value: str) -> bool:
    found = _DATE.fullmatch(value)
    if not found:
        return False
    parts = [int(part) for part in found.groups() if part]
    year, month, day, hour, minute, second = [*parts, 0, 0, 0][:6]
    try:
        datetime(year or 2000, month, day, hour, minute, second)  # year 0 is a leap year too
    except ValueError:
        return False
    return True
