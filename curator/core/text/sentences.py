"""Where sentences end."""

import re

_END = re.compile(
    r"(?P<code>`[^`]*`)"
    r"|(?P<short>\b(?:e\.g|i\.e|vs|etc|cf|z\.B|approx)\.)"
    r"|[.!?][\"'”’)*_]*\s+(?![a-z][a-z ]{3}(?!\w*[_(.]))(?=\S)"
    r"|[。！？][”’）」]*\s*(?=\S)"
)


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Start and stop of each sentence. A full stop in a code span or abbreviation ends none."""
    ends = [match.end() for match in _END.finditer(text) if not match.lastgroup]
    spans = zip([0, *ends], [*ends, len(text)], strict=True)
    return [
        (start, start + len(text[start:stop].rstrip())) for start, stop in spans if stop > start
    ]
