"""Every command that writes, with one of its file-system calls failing."""

import errno
import os
import random
import shutil

import pytest

from curator.core.store.writer import UNCHANGED, UNFINISHED, WAITING
from tests.core.store.disks import Fault, image_of, restore, watched
from tests.safety.office import IS_THOROUGH, KINDS, SCRATCH, WRITES, command, files, questions
from tests.support import open_desk, write

CODES = (errno.ENOSPC, errno.EACCES, errno.EIO)
CHANGING = ("mkdir", "chmod", "write", "fsync", "replace", "unlink", "rmdir")


@pytest.fixture(scope="module")
def verdicts(template):
    return {p.kind: ("decide", p.key, p.suggested) for p in reversed(questions(template))}


def fault_points(calls, seed):
    """Each call that changes the disk, or just one of them."""
    points = range(len(calls))
    return points if IS_THOROUGH else [random.Random(seed).choice(points)]


def check_under_faults(root, arguments):
    before, journal = files(root), image_of(root / ".git/curator")

    def attempt(fault):
        shutil.rmtree(root / SCRATCH, ignore_errors=True)
        now = files(root)
        for path in now.keys() - before.keys():
            (root / path).unlink()
            if not any((root / path).parent.iterdir()):
                os.removedirs((root / path).parent)
        write(root, dict(before.items() - now.items()))
        restore(root / ".git/curator", journal)
        with watched(root, lambda name, target: name in CHANGING and fault(name, target)):
            return command(root, *arguments)

    attempt(counted := Fault())
    after = files(root)
    assert after != before
    for number in fault_points(counted.calls, arguments[0] + arguments[-1]):
        said = attempt(Fault(number, CODES[number % 3])).err
        if UNFINISHED in said:
            open_desk(root)
            assert files(root) in (before, after)
        elif "error: " in said:
            assert UNCHANGED in said or WAITING in said
            assert files(root) == before
        else:
            assert files(root) == after


@pytest.mark.parametrize("arguments", WRITES, ids=" ".join)
def test_a_command_ends_before_or_after_and_says_which(office, arguments):
    check_under_faults(office, arguments)


@pytest.mark.parametrize("kind", sorted(KINDS))
def test_so_does_a_verdict_of_each_kind(office, verdicts, kind):
    check_under_faults(office, verdicts[kind])


@pytest.mark.parametrize("folder", [".curator/verdicts", ".curator/fleet"])
def test_a_folder_that_cannot_be_listed_is_not_taken_for_empty(office, monkeypatch, folder):
    def scandir(path, real=os.scandir):
        if str(path).endswith(folder):
            raise OSError(errno.EIO, os.strerror(errno.EIO))
        return real(path)

    before = files(office)
    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", scandir)
        assert f"{folder}/: cannot be read" in command(office, "fleet", "refresh").err
    assert files(office) == before
