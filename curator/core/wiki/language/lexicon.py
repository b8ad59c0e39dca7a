"""The word lists in `words/`. In them `_` joins a phrase, and a line with `#` is a comment."""

from collections import defaultdict
from collections.abc import Container, Iterator
from functools import cache, lru_cache
from importlib.resources import files

from curator.core.text.stop_words import STOP_WORDS
from curator.core.text.words import stem

_COMMON = 0.3
_PLAIN_LISTS = ("verbs", "modifiers", "people", "vague", "chatter")


def lines_of(name: str) -> Iterator[str]:
    text = files(__package__).joinpath("words", f"{name}.txt").read_text("utf-8")
    return (line for line in text.splitlines() if line and not line.startswith("#"))


@lru_cache(maxsize=50_000)
def root(word: str) -> str:
    """What the forms of a lower-case word or phrase share: "paid" and "pays" are "pay"."""
    return "_".join(stem(base_forms().get(part, part)) for part in word.split("_"))


@cache
def base_forms() -> dict[str, str]:
    return {form: base for base, *forms in map(str.split, lines_of("irregular")) for form in forms}


@cache
def listed(name: str) -> frozenset[str]:
    """The words of a list, as they are written there."""
    return frozenset(word for line in lines_of(name) for word in line.split())


@cache
def roots(name: str) -> frozenset[str]:
    return frozenset(map(root, listed(name)))


@cache
def kindred() -> dict[str, frozenset[int]]:
    """For each root, its groups of words that people use for one thing."""
    groups = defaultdict(set)
    for number, line in enumerate(lines_of("kindred")):
        for word in line.split():
            groups[root(word)].add(number)
    return {word: frozenset(numbers) for word, numbers in groups.items()}


@cache
def subjects() -> dict[str, dict[str, float]]:
    """For each root, the usual page titles that it suggests, and how strongly, up to 1."""
    suggested: dict[str, dict[str, float]] = defaultdict(dict)
    for line in lines_of("subjects"):
        title, _, cues = line.partition(": ")
        each = cues.split()
        for place, cue in enumerate(each):
            suggested[root(cue)].setdefault(title, 1 - 0.6 * place / len(each))
    return {  # a word that suggests many titles says little for any
        cue: {title: strength / len(titles) ** 0.3 for title, strength in titles.items()}
        for cue, titles in suggested.items()
    }


def opposites(ours: frozenset[str], theirs: frozenset[str]) -> tuple[str, str] | None:
    """A word of each that are opposite answers to one question, if there are such."""
    found = ((ours & one, theirs & other) for one, other in _sides())
    return next(((min(a), min(b)) for a, b in found if a and b), None)


@cache
def _sides() -> list[tuple[frozenset[str], ...]]:
    pairs = (line.split("/") for line in lines_of("opposites"))
    return [tuple(frozenset(side.split()) for side in way) for p in pairs for way in (p, p[::-1])]


@cache
def _spread() -> dict[str, float]:
    shares = (line.split() for line in lines_of("everyday"))
    return {word: float(share) for share, *words in shares for word in words}


def everydayness(word_root: str) -> float:
    """The share of products whose notes have this root. It is near 1 for "work" and "people"."""
    return _spread().get(word_root, 0.0)


def is_weak(term: str) -> bool:
    """A common verb, a vague word or a kind of person, which two sentences share by chance."""
    is_plain = any(term in roots(name) for name in ("verbs", "modifiers", "people", "vague"))
    return is_plain and everydayness(term) >= _COMMON


def is_known(word: str) -> bool:
    """Whether a lower-case word is on some list. Most names of people and products are not."""
    lists: list[Container[str]] = [kindred(), subjects(), _spread(), *map(roots, _PLAIN_LISTS)]
    return word in STOP_WORDS or any(root(word) in each for each in lists)
