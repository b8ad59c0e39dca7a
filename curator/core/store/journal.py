"""The record of every write in this checkout: one file each, oldest first.

A record is written as `pending.json` before any file changes, and renamed to its number after
the last one has. Its name says what was done to which operation, so listing the folder is
enough to know what can be undone.
"""

import json
import os
import re
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple, cast, get_args

from curator.core.problems import BadInput, Json
from curator.core.store import durable
from curator.core.store.changeset import Role
from curator.core.store.patch import Patch
from curator.core.store.settings import check_version
from curator.core.store.workspace import PENDING_WRITE

VERSION = 1
MAX_BYTES = 64_000_000
MAX_RECORDS = 5000
Action = Literal["apply", "undo", "redo"]
_NAME = re.compile(r"(\d+)-(apply|undo|redo)-([0-9a-f]+)\.json")


@dataclass(frozen=True)
class Step:
    """A patch, and the file that it landed in: `target` is its path with links followed."""

    patch: Patch
    role: Role
    target: str
    mode: int | None

    def reversed(self) -> "Step":
        return replace(self, patch=self.patch.reversed())


@dataclass(frozen=True)
class Record:
    action: Action
    operation: str
    time: str
    author: str
    summary: str
    steps: tuple[Step, ...]
    made_folders: tuple[str, ...] = ()
    group: str = ""

    def to_json(self) -> Json:
        steps = [{**vars(step), "patch": step.patch.to_json()} for step in self.steps]
        return {"version": VERSION, **vars(self), "steps": steps}


class Mark(NamedTuple):
    """What a record's file name tells."""

    number: int
    action: Action
    operation: str

    @property
    def name(self) -> str:
        return f"{self.number:08}-{self.action}-{self.operation}.json"


class Journal:
    def __init__(self, local_folder: Path) -> None:
        self._pending = local_folder / PENDING_WRITE
        self.folder = self._pending.parent

    def marks(self) -> list[Mark]:
        names = os.listdir(self.folder) if durable.is_present(self.folder) else []
        matches = filter(None, map(_NAME.fullmatch, names))
        return sorted(Mark(int(m[1]), cast(Action, m[2]), m[3]) for m in matches)

    def read(self, mark: Mark) -> Record:
        return _read(self.folder / mark.name)

    def has_pending(self) -> bool:
        return durable.is_present(self._pending)

    def pending(self) -> Record:
        return _read(self._pending)

    def begin(self, record: Record) -> None:
        durable.make_folders(self.folder)
        durable.replace_own_file(self._pending, json.dumps(record.to_json()).encode())

    def finish(self, record: Record) -> None:
        marks = self.marks()
        mark = Mark(marks[-1].number + 1 if marks else 1, record.action, record.operation)
        durable.rename(self._pending, self.folder / mark.name)

    def abandon(self) -> None:
        self._pending.unlink(missing_ok=True)
        durable.flush_folder(self.folder)

    def set_aside(self, label: str) -> Path:
        """Keep a pending record that cannot be used, out of the way of later writes."""
        names = (self.folder / f"unfinished-{label}-{number}.json" for number in count(1))
        return self._pending.replace(next(n for n in names if not durable.is_present(n)))

    def prune(self) -> None:
        """Drop the oldest records past the limits; the newest stays, however large."""
        size = 0
        for kept, mark in enumerate(reversed(self.marks())):
            file = self.folder / mark.name
            size += file.stat().st_size
            if kept and (size > MAX_BYTES or kept >= MAX_RECORDS):
                file.unlink()


def _read(file: Path) -> Record:
    """Raises `OSError` if the disk fails, which says nothing about the record."""
    try:
        if file.is_symlink():
            raise ValueError("it is a symbolic link")
        if not file.is_file():
            file.stat()  # a missing record is not a damaged one
            raise ValueError("it is not a file")
        data = json.loads(file.read_bytes())
        check_version(data["version"], VERSION, str(file))
        return _record(data)
    except (
        ValueError,
        KeyError,
        TypeError,
        AttributeError,
        OverflowError,
        RecursionError,
    ) as error:
        message = f"this journal record is damaged, and is left as it is ({error})"
        raise BadInput("bad-journal", message, str(file)) from None


def _record(data: Json) -> Record:
    texts = (str(data[name]) for name in ("operation", "time", "author", "summary"))
    operation, time, author, summary = texts
    if not _NAME.fullmatch(Mark(1, data["action"], operation).name):  # it becomes a file's name
        raise ValueError("it names no operation")
    steps, folders = tuple(map(_step, data["steps"])), tuple(map(str, data["made_folders"]))
    group = str(data["group"])
    return Record(data["action"], operation, time, author, summary, steps, folders, group)


def _step(data: Json) -> Step:
    role, mode = data["role"], data["mode"]
    if role not in get_args(Role):
        raise ValueError(f"there is no role {role!r}")
    permissions = None if mode is None else mode & 0o777  # never set-user-ID
    return Step(Patch.from_json(data["patch"]), role, str(data["target"]), permissions)
