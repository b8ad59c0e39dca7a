"""Names with weights: the roots of a sentence, or the subjects that it suggests."""

import math
from collections.abc import Iterable, Mapping

Bag = Mapping[str, float]


def mass(bag: Bag) -> float:
    return sum(bag.values())


def mean(values: Iterable[float]) -> float:
    each = list(values)
    return sum(each) / len(each) if each else 0


def merged(bags: Iterable[Bag]) -> Bag:
    total: dict[str, float] = {}
    for bag in bags:
        for name, weight in bag.items():
            total[name] = total.get(name, 0) + weight
    return total


def cosine(one: Bag, other: Bag) -> float:
    """Damped, so that two faint signs do not make a strong one."""
    shared = sum(weight * other[name] for name, weight in one.items() if name in other)
    return shared and shared / math.hypot(*one.values(), 0.7) / math.hypot(*other.values(), 0.7)
