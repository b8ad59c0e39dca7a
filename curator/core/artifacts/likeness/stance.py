"""What a rule is about, and what it is for and against."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from curator.core.artifacts.likeness.vocabulary import (
    CASES,
    CHOICES,
    COMMON,
    EMPTY,
    MANNER,
    MEASURES,
    canonical,
)
from curator.core.artifacts.native.directives import plain_words
from curator.core.artifacts.native.rules import FORBIDS, is_lead_in
from curator.core.text.terms import term_set
from curator.core.text.words import stem

_EMPTY = re.compile(rf"\b(?:{'|'.join(map(re.escape, EMPTY.split()))})(?:e?[sd]|ing)?\b")
"""Taken out before stemming, which would confuse "important" with "import"."""
_COMMON = frozenset(map(stem, COMMON.split()))
VAGUE = _COMMON | frozenset(map(stem, MANNER.split()))
PRACTICES = frozenset(map(stem, ("forcepush", "typehint", "deadcode", "anytype")))
"""Each was two words, and tells as much as two."""
CASINGS = frozenset(stem(f"{name}case") for name in CASES)
_NEGATION = (
    r"never|not|no(?![-\w])|don't|doesn't|cannot|can't|shouldn't|mustn't|avoid(?:ing)?|forbidden"
    r"|instead of|rather than|over(?![-\w]| \d)|out of"
)
_PIECES = re.compile(
    rf"(?P<against>\b(?:{_NEGATION})\b|^(?:remove|skip)\b)|(?P<without>\bwithout\b)"
    r"|(?P<aside>\b(?:unless|except|because|so that|since|such as|e\.g\.|for example"
    r"|to (?:avoid|reduce|improve|ensure|prevent|keep|make|help)|even if)|\()"
    r"|(?P<close>\))|(?P<sentence>[.!](?:\s|$))"
    r"|(?P<clause>;|\s[-–—]+\s|—|,\s(?=(?:use|prefer|always|but)\b))"
)
_BANNED_AFTER = re.compile(r"(.{3,80}?) (?:is|are) (?:forbidden|prohibited|banned|not allowed)")
_LIMIT = re.compile(
    rf"\b(?:{_NEGATION})\b([^.;]{{0,40}}?)(?:(?:longer|larger|more) than|exceeds?|over)(?= \d)"
)
"""A ceiling forbids nothing of its subject."""
_LABEL = re.compile(rf"(?!.{{0,20}}\b(?:{_NEGATION})\b.*:)[\w/-]+(?: [\w/-]+)?: (?=\S+ \S+ \S)")
_LATER, _ASIDE, _COMMON_SHARE = 0.55, 0.35, 0.5
_CHOICES = [
    (name, re.compile(topic), {way: re.compile(rf"\b(?:{w})(?!\w)") for way, w in ways.items()})
    for name, (topic, ways) in CHOICES.items()
]
_MEASURES = [(name, re.compile(topic), re.compile(n)) for name, (topic, n) in MEASURES.items()]


class Stance(NamedTuple):
    """
    terms: how central each is, from 0 to 1. The first clause counts most, and asides least.
    wanted, banned: the terms that it speaks only for, and only against.
    head: the terms of its first clause.
    ways: for each well-known matter that it settles, the ways or numbers that it takes.
    """

    terms: dict[str, float]
    wanted: frozenset[str]
    banned: frozenset[str]
    head: frozenset[str]
    ways: dict[str, frozenset[str]]
    numbers: frozenset[str]


def read_stance(rule: str) -> Stance:
    text = _prepared(rule)
    terms: dict[str, float] = {}
    sides: dict[bool, set[str]] = {True: set(), False: set()}
    favoured, clauses = [], []
    label = _LABEL.match(text)
    pieces = [(label[0], False, _ASIDE), *_pieces(text[label.end() :])] if label else _pieces(text)
    for piece, is_against, share in pieces:
        found = term_set(_EMPTY.sub(" ", piece))
        for term in found:
            terms[term] = max(terms.get(term, 0), share * (_COMMON_SHARE if term in _COMMON else 1))
        if found and share > _ASIDE:
            sides[is_against] |= found
            clauses.append(found)
        if not is_against:
            favoured.append(piece)
    return Stance(
        terms,
        wanted=frozenset(sides[False] - sides[True]),
        banned=frozenset(sides[True] - sides[False]),
        head=next(iter(clauses), frozenset()),
        ways=_ways(text, " ".join(favoured)),
        numbers=frozenset(re.findall(r"(?<![\w.])\d+\b", text)),
    )


def _prepared(rule: str) -> str:
    first, _, rest = rule.partition("\n")
    if rest and is_lead_in(first):
        rule = f"never {rest}" if FORBIDS.fullmatch(plain_words(first)) else f"{rest} ({first})"
    text = re.sub(r"\]\([^()]*\)|https?://\S+|[*\[\]]", "", rule[:600].lower().replace("’", "'"))
    text = canonical(" ".join(text.split()))
    text = re.sub(r"`[^`]*`", lambda code: re.sub(r"[();!]|\.(?= )", " ", code[0]), text)
    if banned := _BANNED_AFTER.match(text):
        return f"never {banned[1]}{text[banned.end() :]}"
    text = _LIMIT.sub(r"limit \1", text)
    # "Never commit without tests" asks for tests.
    return re.sub(rf"\b(?:{_NEGATION})\b([^.;]{{1,40}}) without (?=\w+ing)", r"before\1 ", text)


def _pieces(text: str) -> Iterator[tuple[str, bool, float]]:
    """Each run of words, whether the rule is against it, and how central it is."""
    start, is_against, share = 0, False, 1.0
    outside = (is_against, share)
    for mark in _PIECES.finditer(text):
        yield text[start : mark.start()], is_against, share
        start = mark.end()
        if mark.lastgroup in ("against", "without"):
            is_against = True
        elif mark.lastgroup == "aside":
            outside, is_against, share = (is_against, share), False, _ASIDE
        elif mark.lastgroup == "close":
            is_against, share = outside
        else:
            is_against, share = False, _LATER if mark.start() > 20 else 1.0
    yield text[start:], is_against, share


def _ways(text: str, favoured: str) -> dict[str, frozenset[str]]:
    taken = {
        name: frozenset(way for way, pattern in ways.items() if pattern.search(favoured))
        for name, topic, ways in _CHOICES
        if topic.search(text)
    }
    for name, topic, number in _MEASURES:
        if topic.search(text):
            taken[name] = frozenset(number.findall(text)[:1])
    return {name: ways for name, ways in taken.items() if len(ways) == 1}
