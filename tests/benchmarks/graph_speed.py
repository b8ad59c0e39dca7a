"""How long the graph takes, and how much memory, on the first N files of a folder.

    python tests/benchmarks/graph_speed.py FOLDER 300 3000

Markdown files are copied to docs/knowledge/, so that each is a page. A folder with too few files
is used more than once, each time with a line added so that no two files are the same.
"""

import itertools
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from curator.core.graph.scanning.walk import list_files
from curator.core.store.tree import DiskTree

COMMANDS = ("build --yes", "stale", "query error handling", "build --yes")


def lay_out(folder, root, count):
    tree = DiskTree(folder)
    paths = list_files(tree, tree).paths
    random.Random(0).shuffle(paths)
    size = 0
    for number, path in enumerate(itertools.islice(itertools.cycle(paths), count)):
        copy = number // len(paths)
        file = root / ("docs/knowledge" if path.endswith(".md") else "code") / f"c{copy}" / path
        file.parent.mkdir(parents=True, exist_ok=True)
        size += file.write_bytes((folder / path).read_bytes() + b"\n" * copy)
    return size


def measure(root, command):
    arguments = [sys.executable, "-m", "curator", "-C", root / "repo", "graph", *command.split()]
    environment = {**os.environ, "CURATOR_CACHE_DIR": str(root / "cache")}
    started = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    _, status, used = os.wait4(subprocess.Popen(arguments, env=environment, **quiet).pid, 0)
    wall, cpu = time.perf_counter() - started, used.ru_utime + used.ru_stime
    print(f"  {command:22}{wall:6.1f} s  {cpu:6.1f} s CPU  {used.ru_maxrss // 1024:5} MB")
    if status:
        sys.exit(f"`graph {command}` failed")


if __name__ == "__main__":
    for count in map(int, sys.argv[2:]):
        with tempfile.TemporaryDirectory() as scratch:
            size = lay_out(Path(sys.argv[1]), Path(scratch) / "repo", count)
            print(f"{count} files, {size / 1e6:.1f} MB")
            for command in COMMANDS:
                measure(Path(scratch), command)
