"""The record of every write in this checkout: one file each, oldest first.

A record is written as `pending.json` before any file changes, and renamed to its number after
the last one has. Its name says what was done to which operation, so listing the folder is
enough to know what can be undone.
"""

import json
import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple, cast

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
        names = os.listdir(self.folder) if os.path.isdir(self.folder) else []
        matches = filter(None, map(_NAME.fullmatch, names))
        return sorted(Mark(int(m[1]), cast(Action, m[2]), m[3]) for m in matches)

    def read(self, mark: Mark) -> Record:
        return _read(self.folder / mark.name)

    def has_pending(self) -> bool:
        return os.path.exists(self._pending)

    def pending(self) -> Record:
        return _read(self._pending)

    def begin(self, record: Record) -> None:
        durable.make_folders(self.folder)
        durable.replace_file(self._pending, json.dumps(record.to_json()).encode())

    def finish(self, record: Record) -> None:
        marks = self.marks()
        mark = Mark(marks[-1].number + 1 if marks else 1, record.action, record.operation)
        os.replace(self._pending, self.folder / mark.name)

    def abandon(self) -> None:
        self._pending.unlink(missing_ok=True)
        durable.flush_folder(self.folder)

    def set_aside(self, label: str) -> Path:
        """Keep a pending record that cannot be used, out of the way of later writes."""
        return self._pending.replace(self.folder / f"unfinished-{label}.json")

    def prune(self) -> None:
        """Drop the oldest records past the limits; the newest stays, however large."""
        size = 0
        for kept, mark in enumerate(reversed(self.marks())):
            file = self.folder / mark.name
            size += file.stat().st_size
            if kept and (size > MAX_BYTES or kept >= MAX_RECORDS):
                file.unlink()


def _read(file: Path) -> Record:
    try:
        data = json.loads(file.read_bytes())
        check_version(data["version"], VERSION, str(file))
        steps = tuple(
            Step(Patch.from_json(step["patch"]), step["role"], step["target"], step["mode"])
            for step in data["steps"]
        )
        texts = (str(data[name]) for name in ("operation", "time", "author", "summary"))
        operation, time, author, summary = texts
        folders = tuple(map(str, data["made_folders"]))
        return Record(
            data["action"], operation, time, author, summary, steps, folders, str(data["group"])
        )
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        message = f"this journal record is damaged, and is left as it is ({error})"
        raise BadInput("bad-journal", message, str(file)) from None
