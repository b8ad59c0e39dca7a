"""Disks that fail, and one operation that writes in every way there is."""

import builtins
import contextlib
import io
import itertools
import os
import shutil
import stat
from pathlib import Path
from unittest import mock

from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.store.history import History
from curator.core.store.workspace import Workspace
from tests.support import NOW, write

BEFORE = {"docs/edited.md": b"one\ntwo\n", "removed.md": b"draft\n"}
AFTER = {"docs/edited.md": b"one\n2\n", "new/made.md": b"filed\n"}
CHANGES = ChangeSet(FileChange(p, BEFORE.get(p), AFTER.get(p)) for p in sorted(BEFORE | AFTER))
ACTIONS = {
    "apply": (lambda history: history.apply(CHANGES, "File a draft"), BEFORE, AFTER),
    "undo": (lambda history: history.undo(), AFTER, BEFORE),
    "redo": (lambda history: history.redo(), BEFORE, AFTER),
}
LOOKS = ("stat", "lstat")
_CALLS = (*LOOKS, "listdir", "open", "fsync", "replace", "unlink", "mkdir", "rmdir", "chmod")


def open_history(root, warn=lambda message: None, remake=lambda tree, paths: ChangeSet()):
    return History(Workspace(root, lambda: NOW), warn, remake)


def ready_for(action, root):
    """Makes `root` a workspace in which `action` is the next thing to do."""
    shutil.rmtree(root, ignore_errors=True)
    write(root, BEFORE)
    for earlier in itertools.takewhile(lambda name: name != action, ACTIONS):
        ACTIONS[earlier][0](open_history(root))


def image_of(root):
    return {str(p.relative_to(root)): p.read_bytes() for p in root.rglob("*") if p.is_file()}


def restore(root, image):
    shutil.rmtree(root, ignore_errors=True)
    root.mkdir()
    write(root, image)


@contextlib.contextmanager
def watched(root, hear):
    """`hear(name, target)` comes before each file-system call below `root`, and may raise."""
    hearing = False

    def announce(name, target):
        nonlocal hearing
        if not hearing and (name == "fsync" or str(target).startswith(f"{root}/")):
            hearing = True
            try:
                hear(name, target)
            finally:
                hearing = False

    def wrapped(name, real):
        def call(target, *arguments, **options):
            announce(name, target)
            return real(target, *arguments, **options)

        return call

    class Stream(io.FileIO):
        def write(self, data):
            half = super().write(data[: len(data) // 2])
            announce("write", self.name)
            return half + super().write(data[half:])

    def opened(file, mode="r", *arguments, real=io.open, **options):
        return Stream(file, "x") if mode == "xb" else real(file, mode, *arguments, **options)

    calls = {name: wrapped(name, getattr(os, name)) for name in _CALLS}
    calls["fsync"] = wrapped("fsync", lambda descriptor: None)
    with (
        mock.patch.multiple(os, **calls),
        mock.patch.object(io, "open", wrapped("open", opened)),
        mock.patch.object(builtins, "open", wrapped("open", opened)),
    ):
        yield


class Fault:
    """Fails call number `at`, and with `lasting` every later one too."""

    def __init__(self, at=None, code=0, lasting=False):
        self.at, self.code, self.lasting = at, code, lasting
        self.calls = []

    def __call__(self, name, target):
        number = len(self.calls)
        self.calls.append(name)
        if number == self.at or (self.lasting and number > self.at):
            raise OSError(self.code, os.strerror(self.code), str(target))


class VolatileDisk:
    """Knows what has been flushed, and so what a loss of power could leave.

    A file holds only its flushed bytes. Each folder holds its flushed names or its latest ones.
    """

    def __init__(self, root, pins):
        self.root, self.pins = root, pins
        self.names, self.data, self.images = {}, {}, []
        for path in (root, *root.rglob("*")):
            self._flush(path)

    def __call__(self, name, target):
        if name not in LOOKS:
            self.images += (image for image in self.possible() if image not in self.images)
        if name == "fsync":
            inode = os.fstat(target).st_ino
            self._flush(next(p for p in self._paths() if p.stat().st_ino == inode))

    def possible(self):
        latest = {path: self._listing(path) for path in self._paths() if path.is_dir()}
        unflushed = [path for path in latest if latest[path] != self.names.get(path, {})]
        for count in range(len(unflushed) + 1):
            for lucky in itertools.combinations(unflushed, count):
                yield dict(self._files(self.root, self.names | {p: latest[p] for p in lucky}))

    def _paths(self):
        return [self.root, *self.root.rglob("*")]

    def _flush(self, path):
        if path.is_dir():
            self.names[path] = self._listing(path)
        else:
            self.pins.callback(os.close, os.open(path, os.O_RDONLY))  # so no inode is used twice
            self.data[path.stat().st_ino] = path.read_bytes()

    def _listing(self, folder):
        found = {path.name: path.stat() for path in folder.iterdir() if path.name != "lock"}
        return {name: None if stat.S_ISDIR(s.st_mode) else s.st_ino for name, s in found.items()}

    def _files(self, folder, names):
        for name, inode in names.get(folder, {}).items():
            if inode is None:
                yield from self._files(folder / name, names)
            else:
                yield str(Path(folder, name).relative_to(self.root)), self.data.get(inode, b"")
