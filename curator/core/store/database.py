"""An SQLite file that threads and processes share, and that may be deleted or damaged any time."""

import contextlib
import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from typing import TypeVar

T = TypeVar("T")
Version = tuple[sqlite3.Connection, int]
_IN_MEMORY = ":memory:"


class Lost(Exception):
    """The database failed or was replaced, so whatever was known of it is void."""


class Database:
    """`file` says where it lives, and may raise `OSError`."""

    def __init__(self, file: Callable[[], str], schema: str) -> None:
        self._file = file
        self._schema = schema
        self.lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None
        self._opened: tuple[str, int | None] = (_IN_MEMORY, None)  # the file and its inode

    def persisting(self, work: Callable[[], T]) -> T:
        """Run `work`, and again if the database is lost: on disk, or at last in memory."""
        for _ in range(2):
            with contextlib.suppress(Lost):
                return work()
        with self.lock:
            if not self._connection or self._opened[0] != _IN_MEMORY:
                self._open(_IN_MEMORY)
        return work()

    @contextlib.contextmanager
    def held(self, same_as: sqlite3.Connection | None = None) -> Iterator[sqlite3.Connection]:
        """The connection, for this thread alone. Others wait, so hold it briefly."""
        with self.lock:
            try:
                db = self._connection
                if db is None or self._was_replaced():
                    db = self._open(self._file())
                if same_as not in (None, db):
                    raise Lost
                yield db
            except (sqlite3.Error, OSError, ValueError) as error:
                if not _is_busy(error):  # a busy database is sound, and someone is using it
                    self._discard()
                self.close()
                raise Lost from error

    def close(self) -> None:
        with self.lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def _was_replaced(self) -> bool:
        file, inode = self._opened
        return inode is not None and _inode(file) != inode

    def _open(self, file: str) -> sqlite3.Connection:
        self.close()
        db = sqlite3.connect(file, timeout=60, check_same_thread=False, isolation_level=None)
        self._connection, self._opened = db, (file, _inode(file))
        # No WAL: its side files outlive a deleted database, and lock up the one made next.
        db.executescript(f"PRAGMA synchronous=OFF; PRAGMA cache_size=-16000; {self._schema}")
        return db

    def _discard(self) -> None:
        """Remove the failed database, unless another process has made a new one in its place."""
        if self._connection and self._was_replaced():
            return
        self.close()
        for ending in ("-journal", ""):
            with contextlib.suppress(OSError):
                os.unlink(self._file() + ending)


def version(db: sqlite3.Connection) -> Version:
    """Stays the same for as long as all writing is done through `db`."""
    return db, db.execute("PRAGMA data_version").fetchone()[0]


def _inode(file: str) -> int | None:
    try:
        return None if file == _IN_MEMORY else os.stat(file).st_ino
    except OSError:
        return -1


def _is_busy(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
