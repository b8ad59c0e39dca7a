"""Reviewing a branch that adds many rules."""

import random
import subprocess
from functools import partial

from tests.benchmarks.generated import Writer
from tests.benchmarks.speed import Row, benchmark
from tests.benchmarks.timing import CURATOR, run

_VERBS = ("keep", "send", "block", "check", "store", "show")


@benchmark
def review(bench):
    """`review` of a branch that adds 1,500 rules, and of one that adds 150."""
    roots = [bench.made(f"branch-{rules}", write_branch, rules) for rules in (1500, 150)]
    commands = [[*CURATOR, "-C", root, "review", "--json"] for root in roots]
    costs = bench.alternately(*(partial(run, c, bench.drop_caches) for c in commands), rounds=3)
    yield Row("review, 1,500 new rules, cold cache", *costs, times=12, memory_times=10)


def write_branch(root, rules):
    """They share a hundred words, so that each has many neighbours to be compared with."""
    dice, words = random.Random(1), Writer().vocabulary[500:600]

    def rule():
        opening = f"{dice.choice(['Always', 'Never'])} {dice.choice(_VERBS)}"
        return "- {} the {} {} before the {} {}.\n".format(opening, *dice.sample(words, 4))

    git = ["git", "-C", root, "-c", "user.name=bench", "-c", "user.email=bench@example.com"]
    for step in ("init -q -b main", "commit -q --allow-empty -m start", "checkout -qb more"):
        subprocess.run([*git, *step.split()], check=True)
    (root / "AGENTS.md").write_text("## Rules\n\n" + "".join(rule() for _ in range(rules)))
