"""Fits the tables of `curator/core/wiki/weighing/`, and rewrites them.

    python -m tests.benchmarks.wiki_weights tests/benchmarks/wiki_notes/fitted/* FOLDER…

It needs numpy and scipy. In each round every set is fed to an empty wiki under the weights so far,
so that the next weights are fitted to wikis as curator really builds them, mistakes included.

Give it some folders of real documents as well, with no labels. Real prose is denser than the sets,
and without it two sentences on one subject look like a change far too often. The tables were fitted
with the decision records of alphagov's govuk-aws and govuk-infrastructure, ministryofjustice's
cloud-platform and modernisation-platform, and thomvaill/log4brains; one folder of `docs/solutions`
each from yldio/cinzel and EveryInc/compound-engineering-plugin; and the changelogs of
charset_normalizer, node-gyp and pyenv-virtualenv, a release to a file.
"""

import argparse
import multiprocessing
import textwrap
from collections import Counter, defaultdict
from pathlib import Path

import numpy

import curator.core.wiki
from curator.core.wiki.language.wording import wording
from tests.benchmarks.wiki_examples import examples_of
from tests.benchmarks.wiki_logit import Choices
from tests.benchmarks.wiki_sets import NoteSet

PACKAGE = Path(curator.core.wiki.__file__).parent
FOLDS = 5
THRESHOLDS = (0.15, 0.2, 0.225, 0.25, 0.275, 0.3, 0.35, 0.4, 0.5)
SLIGHT = 0.05


def write_everyday_words(sets):
    counts = Counter()
    for notes in sets:
        lines = (line for data in notes.notes.values() for line in data.decode().splitlines())
        counts.update({root for line in lines for root in wording(line).content})
    by_share = defaultdict(list)
    for root, count in sorted(counts.items()):
        by_share[round(count / len(sets), 1)].append(root)
    lines = [
        f"{share} {line}\n"
        for share in sorted(by_share, reverse=True)
        if share >= 0.2
        for line in textwrap.wrap(" ".join(by_share[share]), 96)
    ]
    about = (
        "# Roots, after the share of products whose notes have them. wiki_weights.py writes this.\n"
    )
    (PACKAGE / "language/words/everyday.txt").write_text("".join([about, *lines]))


def write_table(table, weights):
    """Named signs first, then single words."""
    order = sorted(weights, key=lambda name: (":" in name, name))
    lines = (f"{weights[name]:.2f}\t{name}\n" for name in order if abs(weights[name]) >= SLIGHT)
    (PACKAGE / f"weighing/{table}.tsv").write_text("".join(lines))


def show_thresholds(choices):
    """Each set is scored with weights that were fitted without it."""
    chance = numpy.bincount(choices.owner, choices.left_out(FOLDS) * (choices.table == 0))
    outcome = numpy.array(choices.outcomes)
    print("chance  changes flagged  other claims flagged  unlabelled claims flagged")
    for least in THRESHOLDS:
        found, false, real = (
            numpy.mean(chance[outcome == kind] >= least)
            for kind in ("changes", "other", "background")
        )
        print(f"{least:<8}{found:15.1%}{false:22.1%}{real:27.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path, nargs="+")
    parser.add_argument("--rounds", type=int, default=1)
    arguments = parser.parse_args()
    sets = list(map(NoteSet.read, arguments.sets))
    write_everyday_words([notes for notes in sets if notes.labels])
    for _ in range(arguments.rounds):
        with multiprocessing.get_context("spawn").Pool() as pool:  # fresh, to read the new tables
            found = pool.map(examples_of, sets, chunksize=1)
        for tables in sorted({tables for each in found for tables in each}, reverse=True):
            choices = Choices(tables, [each[tables] for each in found if tables in each])
            for table, weights in choices.fitted().items():
                write_table(table, weights)
    show_thresholds(choices)


if __name__ == "__main__":
    main()
