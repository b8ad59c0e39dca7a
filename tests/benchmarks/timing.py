"""Timing whole processes, alternately with a yardstick, so that a busy machine slows both."""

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

CURATOR = [sys.executable, "-m", "curator"]
EMPTY_APP = [
    sys.executable,
    "-c",
    "from textual.app import App\nfrom textual.widgets import Static\n"
    "class Empty(App):\n    def compose(self):\n        yield Static('Painted')\nEmpty().run()",
]


@dataclass
class Cost:
    seconds: float
    megabytes: float


def run(command, before=None):
    """A command from start to end."""
    if before:
        before()
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if process.returncode is None and (code := os.waitstatus_to_exitcode(status)) != 0:
        raise RuntimeError(f"{command} exited with {code}")
    return Cost(time.perf_counter() - started, usage.ru_maxrss / 1024)


def until_painted(command, text, before=None):
    """An app in a terminal, from its start until it has drawn what matches `text`."""
    if before:
        before()
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(ours, (36, 120))
    started, seen = time.perf_counter(), b""
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs)
    os.close(theirs)
    try:
        while not re.search(text.encode(), seen):
            if not select.select([ours], [], [], 120)[0]:
                raise RuntimeError(f"{command} never drew {text!r}")
            seen = seen[-200:] + os.read(ours, 65536)
        seconds = time.perf_counter() - started
    finally:
        process.send_signal(signal.SIGKILL)
        usage = os.wait4(process.pid, 0)[2]
        os.close(ours)
    return Cost(seconds, usage.ru_maxrss / 1024)


def alternately(*measurements, rounds=7):
    """For each, the median time and the highest memory."""
    results = zip(*([measure() for measure in measurements] for _ in range(rounds)), strict=True)
    return [
        Cost(statistics.median(c.seconds for c in costs), max(c.megabytes for c in costs))
        for costs in results
    ]


def row(work, cost, yardstick=None, target=""):
    ratio = (
        f"{cost.seconds / yardstick.seconds:5.2f}× of {yardstick.seconds:.3f} s"
        if yardstick
        else ""
    )
    print(
        f"{work:48}{cost.seconds:8.3f} s {cost.megabytes:5.0f} MB  {ratio:22}{target}", flush=True
    )
