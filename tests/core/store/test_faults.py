"""Whatever fails and whenever, the workspace ends wholly before or wholly after."""

import contextlib
import errno
import random

import pytest

from curator.core.problems import CuratorError, Refusal
from curator.core.store.writer import UNCHANGED, UNFINISHED, WAITING
from tests.benchmarks import kills
from tests.core.store.disks import (
    ACTIONS,
    AFTER,
    BEFORE,
    CHANGES,
    LOOKS,
    Fault,
    VolatileDisk,
    image_of,
    open_history,
    ready_for,
    restore,
    watched,
)
from tests.support import contents
from tests.sweeps import IS_THOROUGH

CODES = (errno.ENOSPC, errno.EACCES, errno.EIO)
"""In a quick run they take turns, and only a sample of the many `stat` calls fails."""


def under_each_fault(root, act):
    """Runs `act` from the same start with each call failing in turn; yields what it said."""
    start = image_of(root)

    def attempt(fault):
        restore(root, start)
        said = []
        history = open_history(root, said.append)
        with watched(root, fault):
            try:
                act(history)
            except CuratorError as error:
                return error, said
        return None, said

    attempt(counted := Fault())
    assert {"unlink", "fsync"} <= set(counted.calls)
    for number, name in enumerate(counted.calls):
        if IS_THOROUGH:
            yield from (attempt(Fault(number, code)) for code in CODES)
        elif name not in LOOKS or number % 7 == 0:
            yield attempt(Fault(number, CODES[number % 3]))
        if IS_THOROUGH or name in ("replace", "unlink", "write"):
            yield attempt(Fault(number, errno.EIO, lasting=True))


def settled(root):
    """The files after recovery, with which the log must agree."""
    history = open_history(root)
    history.recover()
    is_done = any(not operation.undone for operation in history.log())
    assert contents(root) == (AFTER if is_done else BEFORE)
    return contents(root)


def interrupted(root, renames):
    """Leaves an operation as a process would that died before this rename."""
    ready_for("apply", root)
    images = []
    with watched(root, lambda name, _: name == "replace" and images.append(image_of(root))):
        open_history(root).apply(CHANGES, "File a draft")
    restore(root, images[renames])


@pytest.mark.parametrize("action", ACTIONS)
def test_any_failed_call_leaves_before_or_after_and_says_which(root, action):
    act, before, after = ACTIONS[action]
    ready_for(action, root)
    for error, _ in under_each_fault(root, act):
        if error is None:
            assert contents(root) == after == settled(root)
        elif UNFINISHED in error.message:
            settled(root)
        else:
            assert any(words in error.message for words in (UNCHANGED, WAITING, "nothing was")), (
                error
            )
            assert contents(root) == before == settled(root)


@pytest.mark.parametrize(
    ("renames", "word", "end"), [(2, "Rolled", BEFORE), (3, "Finished", AFTER)]
)
def test_recovery_survives_any_failed_call(root, renames, word, end):
    interrupted(root, renames)
    for error, said in under_each_fault(root, lambda history: history.recover()):
        if error is None:
            assert said[0].startswith(word) and contents(root) == end
        assert settled(root) == end


def test_recovery_never_touches_a_file_that_changed_since(root):
    interrupted(root, 3)
    (root / "removed.md").write_bytes(b"typed later")
    said = []
    open_history(root, said.append).recover()
    assert contents(root) == BEFORE | {"removed.md": b"typed later"}
    assert "left alone: removed.md" in said[0]


@pytest.mark.parametrize("path", BEFORE)
def test_a_file_saved_during_the_write_is_kept(root, path):
    def editor(name, target):
        if name == "write" and "/new/" in str(target):
            (root / path).write_bytes(b"typed")

    ready_for("apply", root)
    with watched(root, editor), pytest.raises(Refusal, match=f"{path}.*{UNCHANGED}"):
        open_history(root).apply(CHANGES, "File a draft")
    assert contents(root) == BEFORE | {path: b"typed"}


def test_ctrl_c_takes_the_write_back(root):
    def press(name, target):
        if name == "unlink" and str(target).endswith("removed.md"):
            raise KeyboardInterrupt

    ready_for("apply", root)
    with watched(root, press), pytest.raises(KeyboardInterrupt):
        open_history(root).apply(CHANGES, "File a draft")
    assert contents(root) == BEFORE


@pytest.mark.parametrize("action", [*ACTIONS, "finish", "take back"])
def test_power_loss_leaves_before_or_after(root, action):
    if action in ACTIONS:
        ready_for(action, root)
        act, _, end = ACTIONS[action]
    else:
        interrupted(root, 3 if action == "finish" else 2)
        act, end = (lambda history: history.recover()), AFTER if action == "finish" else BEFORE
    with contextlib.ExitStack() as pins:
        disk = VolatileDisk(root, pins)
        with watched(root, disk):
            act(open_history(root))
        once_done = list(disk.possible())
    assert len(disk.images) > 2
    for image in disk.images:
        restore(root, image)
        settled(root)
    for image in once_done:
        restore(root, image)
        assert settled(root) == end


def test_killed_processes_leave_before_or_after(root):
    assert kills.run(root, 6, random.Random(1)).total() == 6


def test_processes_that_write_at_once_lose_nothing(root):
    writers = [kills.PROCESSES.Process(target=kills.append, args=(root, n, 8)) for n in "abc"]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    lines = (root / "shared.md").read_text().split()
    assert sorted(lines) == [f"{name}{number}" for name in "abc" for number in range(8)]
    assert len({operation.id for operation in open_history(root).log()}) == 24
