"""What a person is shown for each dimension: the shared words, and the passages that hold them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from curator.core.learnings.learning import Learning
from curator.core.learnings.overlap.measuring import TOPICS, shared_files
from curator.core.learnings.passages import Passage
from curator.core.learnings.topics import Topic
from curator.core.text.terms import terms_of, tokens
from curator.core.text.vectors import Weights

_PHRASES = 5
_PAIRS = 2
_WORDS_IN_A_PHRASE = 4
_PASSAGES_COMPARED = 200


@dataclass(frozen=True)
class Shared:
    """`pairs` hold a passage of the draft and the document's closest one. `silent` names the
    side that says nothing, if one does."""

    phrases: tuple[str, ...] = ()
    pairs: tuple[tuple[Passage, Passage], ...] = ()
    silent: str = ""


def shared(dimension: str, draft: Learning, other: Learning, weights: Weights) -> Shared:
    if dimension == "files":
        silent = _silent(bool(draft.files), bool(other.files))
        files = shared_files(draft, other)
        pairs = ((_citing(draft, path), _citing(other, path)) for path in files[:_PAIRS])
        return Shared(tuple(files), tuple((a, b) for a, b in pairs if a and b), silent)
    topics = TOPICS[dimension]
    own = draft.about(*topics)[:_PASSAGES_COMPARED]
    if silent := _silent(bool(own), bool(other.about(*topics))):
        return Shared(silent=silent)
    theirs = [p for p in other.passages if p.topic not in (Topic.FAILED, Topic.RELATED)]

    def closeness(pair: tuple[Passage, Passage]) -> float:
        a, b = pair
        weight = sum(sorted(map(weights.rarity, a.terms & b.terms)))
        return weight / math.sqrt(len(b.terms) + 20) * (1.5 if b.topic in topics else 1)

    candidates = (p for p in product(own, theirs[:_PASSAGES_COMPARED]) if p[0].terms & p[1].terms)
    best: dict[Passage, Passage] = {}
    for a, b in sorted(candidates, key=closeness, reverse=True):
        is_chance = best and len(a.terms & b.terms) < 2
        if a not in best and b not in best.values() and not is_chance:
            best[a] = b
    return Shared(_phrases(list(best.items()), weights), tuple(best.items())[:_PAIRS])


def _silent(draft_speaks: bool, other_speaks: bool) -> str:
    if draft_speaks:
        return "" if other_speaks else "document"
    return "draft" if other_speaks else "both"


def _citing(learning: Learning, path: str) -> Passage | None:
    name = path.rpartition("/")[2]
    return next((passage for passage in learning.passages if name in passage.text), None)


def _phrases(pairs: Sequence[tuple[Passage, Passage]], weights: Weights) -> tuple[str, ...]:
    """The rarest runs of shared words, as the draft spells them."""
    runs = [run for a, b in pairs for run in _runs(a.words, b.terms)]
    runs.sort(key=lambda run: -sum(sorted(map(weights.rarity, run[1]))))
    chosen: list[str] = []
    seen: set[str] = set()
    for text, terms in runs:
        if len(terms - seen) * 2 > len(terms):
            chosen.append(text)
            seen |= terms
    return tuple(chosen[:_PHRASES])


def _runs(text: str, known: frozenset[str]) -> Iterator[tuple[str, set[str]]]:
    run: list[tuple[int, int]] = []
    for start, stop in [*shared_spans(text, known), (len(text) + 2, 0)]:
        if run and (text[run[-1][1] : start] != " " or len(run) == _WORDS_IN_A_PHRASE):
            yield text[run[0][0] : run[-1][1]], {t for a, b in run for t in terms_of(text[a:b])}
            run = []
        run.append((start, stop))


def shared_spans(text: str, known: frozenset[str]) -> Iterator[tuple[int, int]]:
    """Where `text` has words whose terms are `known`."""
    for token in tokens(text):
        terms = terms_of(token[0])
        if terms and terms[0] == token[0][:2] != token[0] and not token[0].isascii():
            yield from _shared_pairs(token.start(), [term in known for term in terms])
        elif terms and known.issuperset(terms):
            yield token.span()


def _shared_pairs(offset: int, is_known: list[bool]) -> Iterator[tuple[int, int]]:
    """In unspaced text each term is two characters, and overlaps the next."""
    start = None
    for place, known in enumerate([*is_known, False]):
        if known and start is None:
            start = place
        elif not known and start is not None:
            yield offset + start, offset + place + 1
            start = None
