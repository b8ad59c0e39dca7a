"""Merging a large fleet, comparing its entries, and working on it in the app.

BENCH_ARTIFACTS=FOLDER   `merge` and `resolve` take these artifacts in place of generated ones
BENCH_CHECKOUTS=FOLDER   `similar` takes a fleet grown from these repositories' entries
"""

import os
import subprocess
import time
from functools import partial
from pathlib import Path

from tests.benchmarks.generated_fleet import (
    FLEET_FILE,
    write_artifacts,
    write_fleet,
    write_grown_fleet,
)
from tests.benchmarks.speed import Row, benchmark
from tests.benchmarks.timing import CURATOR, PYTHON, Cost, Terminal, percentile, run

_SCALING = {"times": 12, "memory_times": 10}
_PREVIEW = r"[0-9a-f]{16} · in"
BARE_LOAD = """
import sys, yaml

loaded = []
for name in sys.argv[1:]:
    sections = open(name, encoding="utf-8").read().split("\\n## ")[1:]
    loaded += (yaml.load(s.partition("\\n")[2], yaml.CSafeLoader) for s in sections)
"""


@benchmark
def merge(bench):
    """`merge` of 100 artifacts of 1,000 entries, against PyYAML's C loader and a tenth."""
    files, tenth = (
        _artifacts(bench),
        sorted(bench.made("artifacts-100", write_artifacts, 100).iterdir()),
    )
    commands = (
        [*CURATOR, "merge", *files],
        [*PYTHON, BARE_LOAD, *files],
        [*CURATOR, "merge", *tenth],
    )
    ours, loading, small = bench.alternately(*(partial(run, c) for c in commands), rounds=3)
    yield Row(
        "merge, 100 × 1,000 entries, against loading them", ours, loading, times=0.5, megabytes=350
    )
    yield Row("  against a tenth", ours, small, **_SCALING)


@benchmark
def resolve(bench):
    """Settling conflicts of that merge in the app, each until the next is shown."""
    files = _artifacts(bench)
    root = bench.copy_of(bench.made(f"merged-{files[0].parent.name}", _merged, files))
    with Terminal([*CURATOR, "-C", root]) as app:
        app.until("History")
        app.press("]").until(r"(?<!\d)1 of \d")  # from the Overview to the Inbox
        app.read_for(2)  # a key that comes before the question could be read is refused
        keys = [_timed(app, "\r", rf"(?<!\d){done} done", rest=1) for done in range(1, 21)]
    yield Row("resolve until the next is shown, in that merge", _at(0.5, keys, app), seconds=0.3)
    yield Row("  95th percentile", _at(0.95, keys, app))


@benchmark
def fleet_keys(bench):
    """Opening a fleet of 100,000 rows with a cold cache, then moving and filtering in it."""
    root = bench.made("fleet-100000", write_fleet, 100_000)
    bench.drop_caches()
    with Terminal([*CURATOR, "-C", root, root / FLEET_FILE]) as app:
        painted, listed, whole = (
            Cost(app.until(text), app.megabytes())
            for text in ("History", "of 100,000", "of 100,000 +recurring")
        )
        early = [_timed(app, "j", _PREVIEW, rest=0.5) for _ in range(40)]
        app.press("g").until_still(10)
        moves = [_timed(app, "j", _PREVIEW) for _ in range(30)]
        app.press("G").until_still()
        moves += (_timed(app, "k", _PREVIEW) for _ in range(30))
        app.press("/").until_still()
        words = "never the error"
        keys = [_timed(app, key, "of 100,000") for key in words + "\x7f" * len(words)]
    yield Row("Fleet tab, 100,000 rows, first paint", painted)
    yield Row("  until the rows that recur are listed", listed, seconds=2, megabytes=350)
    yield Row("  until the single entries are read too", whole)
    yield Row("  the slowest key while likely pairs are sought", _at(1, early, app))
    yield Row("  next row and preview, 95th", _at(0.95, moves, app), seconds=0.033)
    yield Row("  a filter keystroke, 95th", _at(0.95, keys, app), seconds=0.1)


@benchmark
def similar(bench):
    """`similar` on 20,000 entries and 2,000."""
    name, write = "fleet", write_fleet
    if checkouts := _given("BENCH_CHECKOUTS"):
        name, write = f"grown-{checkouts.name}", partial(write_grown_fleet, checkouts=checkouts)
    roots = [bench.made(f"{name}-{size}", write, size) for size in (20_000, 2000)]
    commands = [[*CURATOR, "similar", root / FLEET_FILE, "--json"] for root in roots]
    costs = bench.alternately(*(partial(run, command) for command in commands), rounds=3)
    yield Row("similar, 20,000 entries", *costs, seconds=30, megabytes=1000, **_SCALING)


def _timed(app, key, pattern, rest=0):
    """The app goes on with its background work during the rest."""
    measured = app.press(key).until(pattern), app.busy()
    app.until_still(0.1)
    time.sleep(rest)
    return measured


def _at(share, keys, app):
    seconds, busy = (percentile(values, share) for values in zip(*keys, strict=True))
    return Cost(seconds, app.cost.megabytes, busy)


def _given(variable):
    return Path(os.environ[variable]).resolve() if os.environ.get(variable) else None


def _artifacts(bench):
    folder = _given("BENCH_ARTIFACTS") or bench.made("artifacts-1000", write_artifacts, 1000)
    return sorted(folder.glob("*.md"))


def _output(*arguments):
    return subprocess.run([*CURATOR, *arguments], capture_output=True, text=True, check=True).stdout


def _merged(root, files):
    (root / ".curator").mkdir()
    (root / FLEET_FILE).write_text(_output("merge", *files))
