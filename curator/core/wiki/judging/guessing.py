"""How likely it is that a claim changes each of the beliefs near it.

The beliefs compete with each other and with "none of them", so a claim that is a little like many
changes none. `tests/benchmarks/wiki_weights.py` fits the weights, and chooses `WORTH_ASKING`.
"""

import math
from collections.abc import Sequence

from curator.core.wiki.judging.signs import Signs

FAR_FETCHED, WORTH_ASKING, LIKELY, VERY_LIKELY = 0.05, 0.175, 0.5, 0.8
WEIGHTS = {
    "is near": -9.2,
    "announces a change": 3.2,
    "stands among changes": 1.0,
    "looks ahead": 1.6,
    "has a value": -0.6,
    "shared terms": 2.4,
    "share of the belief": 4.2,
    "share of a clause": 1.7,
    "is headed otherwise": -1.2,
    "names the belief's subject": 1.7,
    "belief names its subject": 1.0,
    "names the page": 0.5,
    "another value": 0.5,
    "same kind of value": 1.1,
    "near in size": 3.2,
    "recalls the old value": 0.6,
    "belief's value is unanswered": -0.5,
    "value is new to the belief": -1.4,
    "lifts an exclusion": 1.0,
    "widens": 1.5,
    "gives up what was held": 0.3,
    "another name": 0.2,
    "belief is a report": -1.1,
}


def chances(lineup: Sequence[Signs]) -> list[float]:
    """They add up to less than 1; the rest is the chance that the claim changes nothing."""
    odds = [math.exp(sum(WEIGHTS[name] * sign for name, sign in signs.items())) for signs in lineup]
    total = 1 + sum(odds)
    return [each / total for each in odds]
