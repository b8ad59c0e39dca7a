"""A table of a cache whose rows stay decoded from one query to the next."""

import json
import sqlite3
from collections.abc import Callable
from operator import attrgetter
from typing import Any, Generic, Protocol, TypeVar

from curator.core.store.database import Version, version


class _OfAFile(Protocol):
    @property
    def path(self) -> str: ...


T = TypeVar("T", bound=_OfAFile)


class Rows(Generic[T]):
    """One JSON value for each file. Writing and reading need the database held."""

    def __init__(self, table: str, decode: Callable[[Any], T]) -> None:
        self._table = table
        self._decode = decode
        self._read: dict[int, T] = {}
        self._read_at: Version | None = None
        self._written: set[int] = set()

    @staticmethod
    def schema(table: str) -> str:
        return f"CREATE TABLE IF NOT EXISTS {table} (id INTEGER PRIMARY KEY, row TEXT);"

    def add(self, db: sqlite3.Connection, file_id: int, row: str) -> None:
        self._written.add(file_id)
        db.execute(f"INSERT INTO {self._table} VALUES (?, ?)", (file_id, row))

    def drop(self, db: sqlite3.Connection, file_id: int) -> None:
        self._written.add(file_id)
        db.execute(f"DELETE FROM {self._table} WHERE id = ?", (file_id,))

    def all(self, db: sqlite3.Connection) -> list[T]:
        """By path. Unless another process has written, only what this one has is read again."""
        state, sql = version(db), f"SELECT id, row FROM {self._table}"
        if state == self._read_at:
            sql += f" WHERE id IN ({', '.join(map(str, self._written))})"
            for file_id in self._written:
                self._read.pop(file_id, None)
        else:
            self._read = {}
        self._read |= {file_id: self._decode(json.loads(row)) for file_id, row in db.execute(sql)}
        self._read_at, self._written = state, set()
        return sorted(self._read.values(), key=attrgetter("path"))
