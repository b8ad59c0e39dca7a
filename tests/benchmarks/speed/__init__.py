"""The speed benchmarks, a module for each subject.

A benchmark is a function marked `@benchmark` that takes the `Bench` and yields `Row`s.
"""

import importlib
import multiprocessing
import pkgutil
import shutil
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass

from tests.benchmarks import timing
from tests.benchmarks.timing import Cost

HEADING = f"{'':54}{'time':>9}{'CPU':>10}{'memory':>9}{'yardstick':>11}{'ratio':>8}  target"
_KNOWN = {}


def benchmark(function):
    _KNOWN[function.__name__.rstrip("_").replace("_", "-")] = function
    return function


def benchmarks():
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    return _KNOWN


class Bench:
    def __init__(self, folder, rounds=None):
        self.folder = folder
        self.caches = folder / "caches"
        self._rounds = rounds

    def made(self, name, write, *arguments):
        """The folder that `write(folder, *arguments)` fills, unless an earlier run has.

        That happens in another process: a child's peak memory starts from its parent's.
        """
        folder, done = self.folder / name, self.folder / f"{name}.done"
        if not done.exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as other:
                other.submit(write, folder, *arguments).result()
            time.sleep(2)  # curator reads younger files again on every call
            done.touch()
        return folder

    def copy_of(self, folder):
        """For a benchmark that writes."""
        copy = self.folder / "copy"
        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(folder, copy)
        time.sleep(2)
        return copy

    def drop_caches(self):
        shutil.rmtree(self.caches, ignore_errors=True)

    def alternately(self, *measurements, rounds=7):
        return timing.alternately(*measurements, rounds=self._rounds or rounds)


@dataclass(frozen=True)
class Row:
    """A measurement and its targets, each an upper limit.

    seconds, megabytes: of the work itself.
    times, memory_times: as a multiple of the yardstick's.
    plus: seconds more than the yardstick.
    """

    work: str
    cost: Cost
    yardstick: Cost | None = None
    seconds: float | None = None
    megabytes: float | None = None
    times: float | None = None
    memory_times: float | None = None
    plus: float | None = None

    @property
    def holds(self):
        return all(is_met for _, is_met in self._targets())

    def __str__(self):
        cost, yardstick = self.cost, self.yardstick
        cpu = _duration(cost.cpu) if cost.cpu else ""
        text = f"{self.work:54}{_duration(cost.seconds):>9}{cpu:>10}{cost.megabytes:6.0f} MB"
        if yardstick:
            text += f"{_duration(yardstick.seconds):>11}{cost.seconds / yardstick.seconds:7.2f}×"
        targets = (target + ("" if is_met else " MISSED") for target, is_met in self._targets())
        return f"{text:101}  {', '.join(targets)}".rstrip()

    def _targets(self):
        cost, yardstick = self.cost, self.yardstick
        if self.times:
            yield f"{self.times}×", cost.seconds <= self.times * yardstick.seconds
        if self.plus:
            more = cost.seconds - yardstick.seconds
            yield f"+{_duration(self.plus)} (is +{_duration(more)})", more <= self.plus
        if self.seconds:
            yield _duration(self.seconds), cost.seconds <= self.seconds
        if self.memory_times:
            ratio = cost.megabytes / yardstick.megabytes
            yield f"{self.memory_times}× the memory (is {ratio:.1f}×)", ratio <= self.memory_times
        if self.megabytes:
            yield f"{self.megabytes} MB", cost.megabytes <= self.megabytes


def _duration(seconds):
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"
