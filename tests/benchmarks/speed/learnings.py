"""Scoring a draft and finding duplicates, against the same at a tenth of the size."""

from functools import partial

from tests.benchmarks.generated import base
from tests.benchmarks.speed import Row, benchmark
from tests.benchmarks.timing import CURATOR, run

_SIZES = (10_000, 1000)
_SCALING = {"times": 12, "memory_times": 10}


@benchmark
def overlap(bench):
    """`overlap` against 10,000 documents and 1,000."""
    roots = [base(bench, size) for size in _SIZES]
    commands = [[*CURATOR, "-C", r, "overlap", r / ".curator/inbox/draft-2.md"] for r in roots]
    cold = bench.alternately(*(partial(run, c, bench.drop_caches) for c in commands), rounds=3)
    yield Row("overlap, 10,000 documents, cold cache", *cold, **_SCALING)
    run(commands[0])
    warm = bench.alternately(*(partial(run, command) for command in commands))
    yield Row("overlap, 10,000 documents, warm", *warm, seconds=1, **_SCALING)


@benchmark
def duplicates(bench):
    """`duplicates` over 10,000 documents and 1,000."""
    commands = [[*CURATOR, "-C", base(bench, size), "duplicates"] for size in _SIZES]
    cold = bench.alternately(*(partial(run, c, bench.drop_caches) for c in commands), rounds=3)
    yield Row(
        "duplicates, 10,000 documents, cold cache", *cold, seconds=30, megabytes=1000, **_SCALING
    )
    root = bench.copy_of(base(bench))
    command = [*CURATOR, "-C", root, "duplicates"]
    run(command)
    (again,) = bench.alternately(partial(run, command, partial(_edit, root)), rounds=3)
    yield Row("  after an edit to one document", again, seconds=0.5)


def _edit(root):
    with (root / "docs/solutions/area-0/lesson-0-0.md").open("a") as file:
        file.write("\nIt happened once more.\n")
