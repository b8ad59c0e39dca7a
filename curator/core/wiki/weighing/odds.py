"""A judgment as a sum: each sign that is present counts with its weight.

The weights are in the tables beside this file, which `tests/benchmarks/wiki_weights.py` writes.
"""

import math
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Literal

Signs = dict[str, float]
"""By name, each from 0 to about 1. A name with a colon stands for one word: "says: now"."""

Table = Literal["small_talk", "filing_alone", "filing", "changes", "restates"]

_SURE = 50


@cache
def weights(table: Table) -> dict[str, float]:
    lines = files(__package__).joinpath(f"{table}.tsv").read_text("utf-8").splitlines()
    return {name: float(weight) for weight, name in (line.split("\t") for line in lines)}


def odds(table: Table, signs: Signs) -> float:
    known = weights(table)
    total = sum(known.get(name, 0) * sign for name, sign in signs.items() if sign)
    return math.exp(max(-_SURE, min(total, _SURE)))


def chances(table: Table, options: Iterable[Signs]) -> list[float]:
    """The options compete with each other, and with "none of them", whose odds are 1."""
    each = [odds(table, signs) for signs in options]
    total = 1 + sum(each)
    return [one / total for one in each]


def marks(kind: str, words: Iterable[str]) -> Signs:
    return {f"{kind}: {word}": 1 for word in sorted(words)}
