"""Keys in the real app, in a terminal, on 10,000 documents."""

from tests.benchmarks.generated import base, two_words
from tests.benchmarks.speed import Row, benchmark
from tests.benchmarks.timing import CURATOR, Cost, Terminal, percentile, run

_DRAFTS = 24


@benchmark
def accept(bench):
    """Accepting drafts, each until the next is shown."""
    with _warm_app(bench.copy_of(base(bench))) as app:
        app.until(f"learning 1 of {_DRAFTS}")
        app.until_still(3)
        times = []
        for left in range(_DRAFTS - 1, 3, -1):
            times.append(app.press("\r").until(rf"learning 1 of {left}\b"))
            app.until_still(1)
    median, slow = (Cost(percentile(times, share), app.cost.megabytes) for share in (0.5, 0.95))
    yield Row("accept until the next is shown, 10,000 documents", median, seconds=0.15)
    yield Row("  95th percentile", slow)


@benchmark
def learnings_keys(bench):
    """Moving and searching in the Learnings tab, until the last paint that a key causes."""
    root = base(bench)
    with _warm_app(root) as app:
        app.until(f"learning 1 of {_DRAFTS}")
        app.press("]").until("under a|older")
        app.until_still(3)
        moves = [app.press("j").until_still() for _ in range(60)]
        app.press("/").until_still()
        words = " ".join(["the", *two_words(root), "error"])
        strokes = [app.press(key).until_still() for key in words + "\x7f" * len(words)]
    move, stroke = (Cost(percentile(times, 0.95), app.cost.megabytes) for times in (moves, strokes))
    yield Row("Learnings tab, next row with its preview, 95th", move, seconds=0.033)
    yield Row("Learnings tab, a filter keystroke, 95th", stroke, seconds=0.1)


def _warm_app(root):
    run([*CURATOR, "-C", root, "inbox"])
    run([*CURATOR, "-C", root, "search", "error"])
    return Terminal([*CURATOR, "-C", root])
