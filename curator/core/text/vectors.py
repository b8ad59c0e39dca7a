"""Texts as weighted terms."""

import math

Vector = dict[str, float]


def cosine(one: Vector, other: Vector) -> float:
    """Both have length 1. The sum is exact, so the order of the terms never shows in it."""
    return math.fsum(one[term] * other[term] for term in one.keys() & other.keys())
