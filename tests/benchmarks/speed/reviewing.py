"""Keys in the real app, in a terminal, on 10,000 documents."""

import os
import random
import shutil
from pathlib import Path

from tests.benchmarks.generated import base, two_words
from tests.benchmarks.speed import Row, benchmark
from tests.benchmarks.timing import CURATOR, Cost, Terminal, percentile, run

_DRAFTS = 24
_NOUNS = ["invoice", "label", "wallet", "carrier", "parcel", "shop", "refund", "ledger", "queue"]


@benchmark
def accept(bench):
    """Accepting drafts, each until the next is shown."""
    with _warm_app(bench.copy_of(base(bench))) as app:
        app.until(f"New drafts {_DRAFTS}")
        app.until_still(3)
        keys = []
        for left in range(_DRAFTS - 1, 3, -1):
            keys.append((app.press("\r").until(rf"(?<!\d)1 of {left}(?!\d)", 10), app.busy()))
            app.read_for(2)
    yield Row("accept until the next is shown, 10,000 documents", _at(0.5, keys, app), seconds=0.15)
    yield Row("  95th percentile", _at(0.95, keys, app))


@benchmark
def marked(bench):
    """Accepting 500 marked drafts that overlap each other, while the app goes on painting."""
    root, dice = bench.folder / "marked", random.Random(1)
    shutil.rmtree(root, ignore_errors=True)
    (root / ".curator/inbox").mkdir(parents=True)
    for number in range(500):
        sections = (f"## {name}\n\n{_prose(dice)}\n" for name in ("Problem", "Cause", "Solution"))
        text = "\n".join([f"# Fault {number} of the {dice.choice(_NOUNS)}\n", *sections])
        (root / f".curator/inbox/{number}.md").write_text(text)
    with _warm_app(root) as app:
        app.until("New drafts 500")
        app.until_still(1)
        app.press("X").until("500 marked")
        app.read_for(0.5)
        app.press("\r").until("Which answer")
        app.read_for(0.5)
        app.press("\r").until("answers to write", 120)
        app.until_still(1)
        shown = app.press("\r").until(r"\d of 500")
        whole = shown + app.until("undoes them", 300)
    assert not list(root.glob(".curator/inbox/*.md"))
    yield Row("500 marked drafts, until progress is shown", Cost(shown, 0, 0), seconds=0.5)
    yield Row("  until all are written", Cost(whole, app.cost.megabytes, 0))


def _prose(dice):
    pairs = (dice.sample(_NOUNS, 2) for _ in range(4))
    return " ".join(f"The {a} holds {dice.randint(2, 900)} for each {b}." for a, b in pairs)


@benchmark
def learnings_keys(bench):
    """Moving and searching in the Learnings tab."""
    root = base(bench)
    with _warm_app(root) as app:
        app.until(f"New drafts {_DRAFTS}")
        app.press("]]").until("last changed")
        app.until_still(3)
        moves = []
        for _ in range(60):  # until the preview names its file
            moves.append((app.press("j").until(r"docs/solutions/\S+\.md"), app.busy()))
            app.read_for(0.2)
        app.press("/").until_still()
        words = " ".join(["the", *two_words(root), "error"])
        keys = []
        for key in words + "\x7f" * len(words):
            keys.append((app.press(key).until_still(0.05), app.busy()))
            app.read_for(0.1)
    yield Row("Learnings tab, next row and preview, median", _at(0.5, moves, app))
    yield Row("Learnings tab, next row and preview, 95th", _at(0.95, moves, app), seconds=0.033)
    yield Row("Learnings tab, a filter keystroke, 95th", _at(0.95, keys, app), seconds=0.1)


def _at(share, keys, app):
    seconds, busy = (percentile(values, share) for values in zip(*keys, strict=True))
    return Cost(seconds, app.cost.megabytes, busy)


def _warm_app(root):
    run([*CURATOR, "-C", root, "inbox"])
    run([*CURATOR, "-C", root, "search", "error"])
    for remembered in Path(os.environ["CURATOR_CACHE_DIR"]).glob("*/place.json"):
        remembered.unlink()
    return Terminal([*CURATOR, "-C", root])
