"""How likely it is that two documents teach one lesson."""

import math
from statistics import fmean

from curator.core.learnings.learning import Learning
from curator.core.learnings.overlap.measuring import LESSON, shared_pairings
from curator.core.learnings.overlap.weights import Weights, cosine
from curator.core.learnings.topics import Topic

# One cause makes one lesson; one area does not. So the problem counts only through the whole.
_SHARES = {Topic.ROOT_CAUSE: 0.35, Topic.SOLUTION: 0.175, Topic.PREVENTION: 0.175}
_SHARE_OF_THE_WHOLE = 0.3
# Whoever linked to the other knew of it, and chose to write apart.
_IF_LINKED = 0.9


def likeness(a: Learning, b: Learning, weights: Weights) -> float:
    """From 0 to 1: how much of each one's cause, solution and prevention the other holds."""
    whole = cosine(weights.vector(a.term_counts), weights.vector(b.term_counts))
    lesson = _mutual(a, b, LESSON, weights)
    unknown = whole if lesson is None else lesson
    parts = ((share, _mutual(a, b, (topic,), weights)) for topic, share in _SHARES.items())
    score = _SHARE_OF_THE_WHOLE * whole
    score += sum(share * (unknown if held is None else held) for share, held in parts)
    phrasing = fmean([shared_pairings(a, b), shared_pairings(b, a)])
    score += (1 - score) * phrasing
    return score * (_IF_LINKED if _mentions(a, b) or _mentions(b, a) else 1)


def _mutual(a: Learning, b: Learning, topics: tuple[Topic, ...], weights: Weights) -> float | None:
    shares = []
    for one, other in ((a, b), (b, a)):
        terms = one.terms_about(*topics) & one.term_counts.keys()
        if terms:
            held = math.fsum(map(weights.rarity, terms & other.term_counts.keys()))
            shares.append(held / math.fsum(map(weights.rarity, terms)))
    return fmean(shares) if shares else None


def _mentions(one: Learning, other: Learning) -> bool:
    text = one.document.source.text
    return any(mark + other.name in text for mark in "/(`")
