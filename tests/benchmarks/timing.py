"""Timing whole processes, alternately with a yardstick, so that a busy machine slows both."""

import math
import os
import pty
import re
import select
import signal
import statistics
import subprocess
import sys
import termios
import time
from dataclasses import dataclass
from pathlib import Path

PYTHON = [sys.executable, "-c"]
CURATOR = [*PYTHON, "from curator.cli.main import main; main()"]  # as its installed script does
_ESCAPE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")


@dataclass(frozen=True)
class Cost:
    """`cpu` counts child processes too; `megabytes` is the peak of the largest one."""

    seconds: float
    megabytes: float
    cpu: float = 0.0


def run(command, before=None, statuses=(0,)):
    """A command from start to end."""
    if before:
        before()
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    cost = _ended(process, started)
    if process.returncode not in statuses:
        raise RuntimeError(f"{command} exited with {process.returncode}")
    return cost


def alternately(*measurements, rounds=7):
    """For each, the median times and the highest memory."""
    results = zip(*([measure() for measure in measurements] for _ in range(rounds)), strict=True)
    return [
        Cost(
            statistics.median(cost.seconds for cost in costs),
            max(cost.megabytes for cost in costs),
            statistics.median(cost.cpu for cost in costs),
        )
        for costs in results
    ]


def percentile(values, share):
    return sorted(values)[math.ceil(len(values) * share) - 1]


class Terminal:
    """An app in a terminal of 120 by 36. Once the `with` block is left, `cost` is known."""

    def __init__(self, command):
        self._ours, theirs = pty.openpty()
        termios.tcsetwinsize(self._ours, (36, 120))
        self._started = self._pressed = time.perf_counter()
        self._process = subprocess.Popen(
            command,
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=os.environ | {"TERM": "xterm-256color"},
        )
        os.close(theirs)
        self._busy_before = 0.0
        self.cost = None

    def __enter__(self):
        return self

    def __exit__(self, *error):
        os.kill(self._process.pid, signal.SIGKILL)
        self.cost = _ended(self._process, self._started)
        os.close(self._ours)

    def press(self, keys):
        self._busy_before, self._pressed = self._busy(), time.perf_counter()
        os.write(self._ours, keys.encode())
        return self

    def until(self, pattern, patience=90):
        """Seconds from the last key, or the start, until text that matches has been drawn."""
        drawn = b""
        while not re.search(pattern, _ESCAPE.sub("", drawn.decode(errors="ignore"))):
            if not (more := self._read(patience)):
                seen = _ESCAPE.sub("", drawn.decode(errors="ignore"))
                raise RuntimeError(f"{pattern!r} was never drawn; the last was: {seen}")
            drawn = drawn[-2000:] + more
        return time.perf_counter() - self._pressed

    def until_still(self, quiet=0.2):
        """Seconds from the last key to the last paint before the screen stays `quiet`."""
        painted = self._pressed
        while self._read(quiet if painted > self._pressed else max(quiet, 2)):
            painted = time.perf_counter()
        return painted - self._pressed

    def read_for(self, seconds):
        """As a person does between keys, whatever progress is drawn meanwhile."""
        end = time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            self._read(left)

    def busy(self):
        """CPU seconds of the app's main thread since the last key; 0 where that is not told."""
        return self._busy() - self._busy_before

    def cpu(self):
        """CPU seconds of all the app's threads so far; 0 where that is not told."""
        counts = Path(f"/proc/{self._process.pid}/stat")
        ticks = counts.read_text().rpartition(")")[2].split()[11:13] if counts.exists() else ()
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")

    def megabytes(self):
        """The app's peak memory so far; 0 where that is not told."""
        status = Path(f"/proc/{self._process.pid}/status")
        found = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
        return int(found[1]) / 2**10 if found else 0.0

    def _busy(self):
        counts = Path(f"/proc/{self._process.pid}/schedstat")
        return int(counts.read_text().split()[0]) / 1e9 if counts.exists() else 0.0

    def _read(self, patience):
        is_ready = select.select([self._ours], [], [], patience)[0]
        return os.read(self._ours, 65536) if is_ready else b""


def until_painted(command, pattern, before=None):
    """An app from its start until it has drawn what matches `pattern`."""
    if before:
        before()
    with Terminal(command) as app:
        seconds = app.until(pattern)
    return Cost(seconds, app.cost.megabytes, app.cost.cpu)


def _ended(process, started):
    _, status, used = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(time.perf_counter() - started, megabytes, used.ru_utime + used.ru_stime)
