"""Making a stranger's text safe and short enough to show."""

import re
from collections.abc import Sequence

# C0 and C1 controls (but tab and LF), direction overrides, and lone surrogates.
_UNSAFE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


def printable(text: str) -> str:
    """`text` with nothing left in it that a terminal would obey."""
    is_plain = text.replace("\n", "").isprintable()  # then the pattern is not even compiled
    return text if is_plain else re.sub(_UNSAFE, "\ufffd", text)


def one_line(text: str, limit: int | None = None) -> str:
    line = " ".join(text.split())
    if limit is None or len(line) <= limit:
        return line
    return line[: limit - 1].rstrip() + "…"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(names: Sequence[str]) -> str:
    """As in "a, b and c"."""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
