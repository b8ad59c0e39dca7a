"""Settings of the interpreter, for processes that curator owns.

They affect the whole process, so only the front ends call them. The engine leaves the interpreter
of a program that imports it alone.
"""

import gc
import sys


def collect_rarely() -> None:
    """Starting, indexing and building make millions of objects, and next to no cycles."""
    gc.set_threshold(50_000)


def keep_what_is_loaded() -> None:
    """Spare the collector from walking the objects that exist now, in this run and at its exit."""
    gc.freeze()


def answer_keys_quickly() -> None:
    """Keep the interpreter's pauses short.

    A key should not wait Python's usual 5 ms, time and again, for a worker thread. And painting
    leaves cycles, which take 50 ms to collect once 50,000 objects have gathered.
    """
    sys.setswitchinterval(0.001)
    gc.set_threshold(5_000, 1, 300)
