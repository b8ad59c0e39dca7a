"""A conditional logit: among a claim's options, each has odds of exp(weights · signs)."""

from collections import Counter
from typing import NamedTuple

import numpy
from scipy import optimize, sparse

_PULL, _PULL_ON_A_WORD = 1, 8
_FEWEST_SETS = 5


class Choice(NamedTuple):
    """`right` has, for each option, whether it is right under each table. None may be."""

    options: list[dict[str, float]]
    right: list[tuple[bool, ...]]
    is_usable: bool = True
    outcome: str = ""


class Packed:
    """One set's choices, small enough to pass between processes."""

    def __init__(self, choices):
        choices = [choice for choice in choices if choice.options]
        options = [{k: v for k, v in signs.items() if v} for c in choices for signs in c.options]
        self.names = sorted({name for signs in options for name in signs})
        column = {name: number for number, name in enumerate(self.names)}
        self.values = numpy.array([v for signs in options for v in signs.values()], "float32")
        self.columns = numpy.array([column[name] for signs in options for name in signs], "int32")
        self.starts = numpy.cumsum([0, *map(len, options)])
        self.right = numpy.array([right for choice in choices for right in choice.right], float)
        self.sizes = [len(choice.options) for choice in choices]
        self.usable = [choice.is_usable for choice in choices]
        self.outcomes = [choice.outcome for choice in choices]

    def matrix(self, column):
        """Signs that `column` lacks go to a last column."""
        moved = numpy.array([column.get(name, len(column)) for name in self.names])[self.columns]
        shape = len(self.starts) - 1, len(column) + 1
        return sparse.csr_matrix((self.values, moved, self.starts), shape, float)[:, :-1]


class Choices:
    """With several tables, each option stands once for each of them."""

    def __init__(self, tables, sets):
        self.tables = tables
        spread = Counter(name for each in sets for name in each.names)
        self.names = sorted(name for name, count in spread.items() if count >= _FEWEST_SETS)
        column = {name: number for number, name in enumerate(self.names)}
        self.signs = sparse.vstack([each.matrix(column) for each in sets]).tocsr()
        sizes = [size for each in sets for size in each.sizes]
        self.owner = numpy.repeat(numpy.repeat(range(len(sizes)), sizes), len(tables))
        self.table = numpy.tile(range(len(tables)), sum(sizes))
        self.right = numpy.concatenate([each.right for each in sets]).ravel()
        self.usable = numpy.array([flag for each in sets for flag in each.usable])
        self.outcomes = [outcome for each in sets for outcome in each.outcomes]
        self.sets = numpy.repeat(range(len(sets)), [len(each.sizes) for each in sets])
        self.pull = numpy.array([_PULL_ON_A_WORD if ":" in n else _PULL for n in self.names], float)
        if tables == ("small_talk",):
            self.pull /= 6

    def fitted(self):
        weights = self._fit(self.usable)
        return {
            table: dict(zip(self.names, weights[:, number], strict=True))
            for number, table in enumerate(self.tables)
        }

    def left_out(self, folds):
        """Each option's chance, under weights that were fitted without its set."""
        chance = numpy.zeros(len(self.owner))
        for fold in range(folds):
            is_out = self.sets % folds == fold
            odds, totals = self._odds(self._fit(self.usable & ~is_out))
            chance += is_out[self.owner] * odds / totals[self.owner]
        return chance

    def _odds(self, weights):
        odds = numpy.exp(numpy.clip(self.signs @ weights, -50, 50)).ravel()
        return odds, 1 + numpy.bincount(self.owner, odds)

    def _fit(self, counted):
        shape, has_answer = (
            (len(self.names), len(self.tables)),
            numpy.bincount(self.owner, self.right) > 0,
        )

        def loss(flat):
            weights = flat.reshape(shape)
            odds, totals = self._odds(weights)
            good = numpy.where(has_answer, numpy.bincount(self.owner, odds * self.right), 1)
            error = (
                odds
                * (1 / totals[self.owner] - self.right / good[self.owner])
                * counted[self.owner]
            )
            pulled = self.pull[:, None] * weights
            slope = self.signs.T @ error.reshape(-1, shape[1]) + pulled
            return counted @ numpy.log(totals / good) + (pulled * weights).sum() / 2, slope.ravel()

        found = optimize.minimize(
            loss, numpy.zeros(shape).ravel(), jac=True, method="L-BFGS-B", options={"maxiter": 400}
        )
        return found.x.reshape(shape)
