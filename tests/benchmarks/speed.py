"""How fast curator is, and how much memory it takes. Needs a POSIX system.

python -m tests.benchmarks.speed [--corpus REPOSITORY]
"""

import argparse
import os
import shutil
import tempfile
import time
from functools import partial
from pathlib import Path

from tests.benchmarks.generated import write_base
from tests.benchmarks.timing import CURATOR, EMPTY_APP, alternately, row, run, until_painted


def drop_caches():
    shutil.rmtree(os.environ["CURATOR_CACHE_DIR"], ignore_errors=True)


def on_a_corpus(root):
    curator = [*CURATOR, "-C", str(root)]
    empty, first, listed = alternately(
        partial(until_painted, EMPTY_APP, "Painted"),
        partial(until_painted, curator, "History", drop_caches),
        partial(until_painted, curator, "last changed|Inbox [0-9]", drop_caches),
    )
    row("first paint, cold cache", first, empty, "2×")
    row("until the inbox is listed, cold cache", listed, target="200 MB")
    (search,) = alternately(partial(run, [*curator, "search", "test", "failure"]))
    row("warm search", search, target="0.3 s")


def on_generated_bases(scratch):
    for size in (1000, 10_000):
        root = scratch / str(size)
        write_base(root, size)
        time.sleep(2)  # younger files are read again on every call
        curator = [*CURATOR, "-C", str(root)]
        overlap = partial(run, [*curator, "overlap", str(root / ".curator/inbox/draft-1.md")])
        row(f"overlap, {size:,} documents, cold cache", overlap())
        row(f"overlap, {size:,} documents, warm", *alternately(overlap), target="1 s")
        duplicates = run([*curator, "duplicates"], drop_caches)
        row(f"duplicates, {size:,} documents, cold cache", duplicates, target="30 s, 1 GB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, help="a real repository with docs/solutions/")
    corpus = parser.parse_args().corpus
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["CURATOR_CACHE_DIR"] = str(Path(scratch, "cache"))
        if corpus:
            on_a_corpus(corpus)
        on_generated_bases(Path(scratch))


if __name__ == "__main__":
    main()
