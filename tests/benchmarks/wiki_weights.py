"""Fits the weights of `judging/guessing.py`, and scores each set with weights from the others.

    python tests/benchmarks/wiki_weights.py tests/benchmarks/wiki_notes/{first,second,third}

It needs numpy. The column `was` of `expected.tsv` quotes the belief that a row changes, with `|`
between alternatives. A claim counts as flagged if the rules or the weights flag it.
"""

import argparse
import os
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy
from wiki_accuracy import expected_of, feed, plain

from curator.core import Desk
from curator.core.wiki.judging.judge import Judge
from curator.core.wiki.notes.claims import claims_of
from curator.core.wiki.notes.note import Note

THRESHOLDS = (0.1, 0.125, 0.15, 0.175, 0.2, 0.25, 0.3, 0.5)
SHRINKAGE = 0.5


class Example(NamedTuple):
    """One claim. `signs` and `changed` have an entry for each belief near it."""

    signs: list[dict[str, float]]
    changed: list[bool]
    is_change: bool
    is_ruled: bool


def examples(folder, scratch):
    (root := Path(scratch, folder.name)).mkdir()
    desk, expected = Desk.open(root), expected_of(folder)
    for path in sorted(folder.glob("*.md")):
        note = Note.decode(path.read_bytes(), path.name)
        judge, claims = Judge(desk.wiki.base(), note), claims_of(note)
        rows = [row for row in expected if row["note"] == path.name[:2] and row["was"]]
        for claim in claims:
            ours = (row for row in rows if plain(row["phrase"]) in plain(claim.said))
            was = [plain(phrase) for row in ours for phrase in row["was"].split("|")]
            yield example(judge, claim, judge.nearest(claim, claims), was)
        feed(desk, [path])


def example(judge, claim, pages, was):
    ruled = judge.ruled(claim, pages)
    relation = ruled and ruled.comparison.relation
    lineup = judge.lineup(claim, [] if relation == "restates" else pages)
    changed = [any(phrase in plain(old.text) for phrase in was) for _, old in lineup.held]
    return Example(lineup.signs(), changed, bool(was), relation == "contradicts")


def fit(cases):
    """A conditional logit, by Newton's method."""
    cases = [case for case in cases if case.signs and any(case.changed) == case.is_change]
    names = list(cases[0].signs[0])
    signs = numpy.array([[row[name] for name in names] for c in cases for row in c.signs], float)
    changed = numpy.array([is_changed for case in cases for is_changed in case.changed])
    owner = numpy.repeat(range(len(cases)), [len(case.signs) for case in cases])
    pull = numpy.array([1e-3 if name == "is near" else SHRINKAGE for name in names])
    weights = numpy.zeros(len(names))
    for _ in range(25):
        odds = numpy.exp(signs @ weights)
        chance = odds / (1 + numpy.bincount(owner, odds))[owner]
        wanted = changed * odds / numpy.maximum(numpy.bincount(owner, changed * odds), 1e-30)[owner]
        weighted, means = signs * chance[:, None], numpy.zeros((len(cases), len(names)))
        numpy.add.at(means, owner, weighted)
        curvature = weighted.T @ signs - means.T @ means + numpy.diag(pull)
        step = numpy.linalg.solve(curvature, signs.T @ (wanted - chance) - pull * weights)
        weights += step / max(1, numpy.abs(step).max())
    return dict(zip(names, weights, strict=True))


def best_chance(case, weights):
    odds = [numpy.exp(sum(weights[name] * row[name] for name in row)) for row in case.signs]
    return 1 if case.is_ruled else max(odds, default=0) / (1 + sum(odds))


def share(scored, threshold, is_change):
    flags = [chance >= threshold for case, chance in scored if case.is_change == is_change]
    return f"{sum(flags):3}/{len(flags):<3}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path, nargs="+")
    folders = parser.parse_args().sets
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["CURATOR_CACHE_DIR"] = f"{scratch}/cache"
        sets = {folder.name: list(examples(folder, scratch)) for folder in folders}
    scored = {}
    for name, cases in sets.items():
        weights = fit([case for other in sets if other != name for case in sets[other]])
        scored[name] = [(case, best_chance(case, weights)) for case in cases]
    scored["all"] = [pair for pairs in scored.values() for pair in pairs]
    print("changes and other claims flagged, by threshold")
    print(" " * 7 + "".join(f"{name:18}" for name in scored))
    for least in THRESHOLDS:
        cells = (f"{share(s, least, True)} {share(s, least, False)}" for s in scored.values())
        print(f"{least:<6}" + "   ".join(cells))
    for name, weight in fit([case for case, _ in scored["all"]]).items():
        print(f'    "{name}": {weight:.1f},')


if __name__ == "__main__":
    main()
