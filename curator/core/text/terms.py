"""The terms by which two texts are compared."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, pairwise

from curator.core.text.stop_words import STOP_WORDS
from curator.core.text.words import UNSPACED, UNSPACED_RUN, fold, stem

# A word may have combining marks (Hindi), and an identifier may be joined by `_`, `.` or `-`.
_PART = f"(?:[^\\W_{UNSPACED}]|[\u0300-\u036f\u0900-\u0963\u0966-\u0dff])+"
_TOKEN = re.compile(f"{_PART}(?:[_.-]{_PART})*|[{UNSPACED}]+")
_ASCII_TOKEN = re.compile("[A-Za-z0-9]+(?:[_.-][A-Za-z0-9]+)*")
_JOINT = re.compile("[_.-]|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_LONGEST = 80


def count_terms(text: str) -> Counter[str]:
    return Counter(_terms(text))


def term_set(text: str) -> frozenset[str]:
    return frozenset(_terms(text))


def _terms(text: str) -> Iterator[str]:
    found = _ASCII_TOKEN.findall(text) if text.isascii() else _TOKEN.findall(fold(text))
    return chain.from_iterable(map(terms_of, found))


def tokens(text: str) -> Iterator[re.Match[str]]:
    """The words and identifiers of `text`, with their places."""
    return _TOKEN.finditer(text)


@lru_cache(maxsize=200_000)
def terms_of(token: str) -> tuple[str, ...]:
    """A word's stem; an identifier whole and in parts; Chinese and Japanese in pairs."""
    token = fold(token)
    if UNSPACED_RUN.match(token):
        return tuple(map("".join, pairwise(token))) or (token,)
    if len(token) > _LONGEST:
        return ()
    parts = [part.lower() for part in _JOINT.split(token)]
    words = (stem(part) for part in parts if _is_telling(part))
    is_identifier = len(parts) > 1 and len(token) > 4 and not token[0].isdigit()
    return (*words, token.lower()) if is_identifier else tuple(words)


def _is_telling(word: str) -> bool:
    return len(word) > (2 if word.isdigit() else 1) and word not in STOP_WORDS
