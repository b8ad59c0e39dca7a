"""What it costs to start."""

from functools import partial
from pathlib import Path

from tests.benchmarks.generated import base
from tests.benchmarks.speed import Row, benchmark
from tests.benchmarks.timing import CURATOR, PYTHON, run, until_painted

SAMPLE = Path(__file__).parents[3] / "sample_kb"
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    def compose(self):
        yield Static("Painted")

Empty().run()
"""


@benchmark
def help_(bench):
    """`curator --help`, against `python -c pass`."""
    yield Row("--help", *_against_python(bench, "--help"), plus=0.06)


@benchmark
def select(bench):
    """`select` on the sample, against `python -c pass`."""
    request = ("--kind", "technical", "--phase", "plan", "--capabilities", "api,database")
    costs = _against_python(bench, "-C", SAMPLE, "select", *request)
    yield Row("select, on the sample", *costs, plus=0.12)


@benchmark
def first_paint(bench):
    """The app on 10,000 documents, against an empty Textual app."""
    ours = partial(until_painted, [*CURATOR, "-C", base(bench)], "History", bench.drop_caches)
    empty = partial(until_painted, [*PYTHON, EMPTY_APP], "Painted")
    ours()
    costs = bench.alternately(ours, empty, rounds=11)
    yield Row("first paint, 10,000 documents, cold cache", *costs, times=1.3)


def _against_python(bench, *arguments):
    ours = partial(run, [*CURATOR, *arguments])
    ours()
    return bench.alternately(ours, partial(run, [*PYTHON, "pass"]), rounds=21)
