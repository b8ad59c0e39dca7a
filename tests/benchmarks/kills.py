"""Kill a writing process at random moments, and check what the next one finds.

python tests/benchmarks/kills.py [--kills 1000] [--seed 1]
"""

import argparse
import contextlib
import multiprocessing
import random
import shutil
import tempfile
import time
from collections import Counter
from pathlib import Path

from curator.core.problems import Refusal
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.store.history import History
from curator.core.store.workspace import Workspace

PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(["curator.core.store.history", "filelock", "subprocess"])


def open_history(root, warn=lambda message: None):
    workspace = Workspace(root)
    workspace.author = "benchmark"
    return History(workspace, warn, lambda tree, paths: ChangeSet())


def files_after(operations):
    """Each operation edits three files, removes one, and makes one in a new folder."""
    if not operations:
        return {}
    text = f"edition {operations}\n".encode() * 50
    return dict.fromkeys(["a.md", "docs/b.md", "docs/c.md", f"new/{operations}/d.md"], text)


def advance(history, standing):
    old, new = files_after(standing), files_after(standing + 1)
    history.apply(ChangeSet(FileChange(p, old.get(p), new.get(p)) for p in old | new), "Advance")


def write_until_killed(root, standing, ready):
    history = open_history(root)
    ready.send(True)
    while True:
        advance(history, standing)
        history.undo()
        history.redo()
        standing += 1


def append(root, name, count):
    """Adds lines to a file that others are adding to, looking again whenever it is refused."""
    history, tree, done = open_history(root), Workspace(root).tree, 0
    while done < count:
        old = tree.read("shared.md")
        change = FileChange("shared.md", old, (old or b"") + f"{name}{done}\n".encode())
        with contextlib.suppress(Refusal):
            history.apply(ChangeSet([change]), "Append")
            done += 1


def kill_a_writer(root, standing, delay):
    listening, ready = PROCESSES.Pipe(duplex=False)
    writer = PROCESSES.Process(target=write_until_killed, args=(root, standing, ready))
    writer.start()
    ready.close()
    listening.recv()
    time.sleep(delay)
    assert writer.is_alive(), "the writer failed by itself"
    writer.kill()
    writer.join()


def files_in(root):
    paths = (file.relative_to(root).as_posix() for file in root.rglob("*") if file.is_file())
    return {p: (root / p).read_bytes() for p in paths if not p.startswith(".curator/local/")}


def run(root, kills, chance):
    """Counts what recovery did. Raises if the files ever differ from what the log says."""
    outcomes, standing = Counter(), 0
    for number in range(1, kills + 1):
        kill_a_writer(root, standing, chance.uniform(0, 0.04))
        said = []
        history = open_history(root, said.append)
        history.recover()
        outcomes[said[0].partition(":")[0] if said else "Nothing was pending"] += 1
        standing = sum(not operation.undone for operation in history.log())
        assert files_in(root) == files_after(standing), f"torn after kill {number}"
        if number % 20 == 0 or number == kills:
            for _ in range(standing):
                history.undo()
            assert files_in(root) == {}, f"undoing everything left files after kill {number}"
            shutil.rmtree(root / ".curator", ignore_errors=True)
            standing = 0
    return outcomes


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        counted = run(Path(folder), options.kills, random.Random(options.seed))
    for outcome, times in counted.most_common():
        print(f"{times:6,}  {outcome}")
    print(f"{counted.total():6,}  kills; the files matched the log after each")
