"""SQLite caches that follow a set of files. Deleting or corrupting one loses nothing."""

import contextlib
import os
import sqlite3
import threading
import time
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, ClassVar, TypeVar

from curator.core.problems import BadInput, Finding
from curator.core.store.tree import Stamp
from curator.core.store.workspace import Workspace

if TYPE_CHECKING:
    from curator.core.markdown.document import Document

T = TypeVar("T")
Progress = Callable[[str, int, int], None]
"""Hears what is being done, how much of it is done, and how much there is."""

# A file this young may change again without its stamp changing, so it is read again next time.
_SETTLING_NS = 2_000_000_000
_BATCH = 500
_FILES = """CREATE TABLE IF NOT EXISTS files
    (id INTEGER PRIMARY KEY, path BLOB UNIQUE, stamp TEXT, checksum TEXT, code TEXT, fault TEXT);"""


class FileCache(ABC):
    """Subclasses say what to keep for a document; this keeps it in step with the disk."""

    name: ClassVar[str]
    """The database's file name. Give it a new number whenever what is stored changes."""
    schema: ClassVar[str]

    def __init__(
        self, workspace: Workspace, followed: Callable[[], Mapping[str, Stamp]], progress: Progress
    ) -> None:
        self._workspace = workspace
        self._followed = followed
        self._progress = progress
        self._lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None
        self._opened: tuple[str, int | None] = (":memory:", None)  # the file and its inode

    @abstractmethod
    def _add(self, db: sqlite3.Connection, file_id: int, document: "Document") -> None: ...

    @abstractmethod
    def _drop(self, db: sqlite3.Connection, file_id: int) -> None: ...

    def _begin_batch(self) -> None:  # noqa: B027
        """Called as each transaction starts; an earlier one may have been rolled back."""

    def _end_batch(self, db: sqlite3.Connection) -> None:  # noqa: B027
        """Called before each commit, for what is cheaper to write once for many files."""

    def refresh(self) -> None:
        self._query(self._follow)

    def unreadable(self) -> list[Finding]:
        """The files that the last refresh had to leave out."""
        sql = "SELECT path, code, fault FROM files WHERE fault IS NOT NULL ORDER BY path"
        rows = self._query(lambda db: db.execute(sql).fetchall())
        return [Finding(os.fsdecode(path), 1, code, "error", fault) for path, code, fault in rows]

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def _query(self, ask: Callable[[sqlite3.Connection], T]) -> T:
        """Run `ask`; if the database fails, build it again: on disk, or at last in memory."""
        with self._lock:
            for _ in range(2):
                try:
                    return self._ask(ask, self._file)
                except (sqlite3.Error, OSError, ValueError) as error:
                    if not _is_busy(error):  # a busy database is sound, and someone is using it
                        self._discard()
                    self.close()
            return self._ask(ask, lambda: ":memory:")

    def _ask(self, ask: Callable[[sqlite3.Connection], T], file: Callable[[], str]) -> T:
        if self._connection and not self._was_replaced():
            return ask(self._connection)
        self.close()
        db = self._open(file())
        if ask != self._follow:  # a database that was just opened may be new, or half built
            self._follow(db)
        return ask(db)

    def _was_replaced(self) -> bool:
        file, inode = self._opened
        return inode is not None and _inode(file) != inode

    def _file(self) -> str:
        self._workspace.cache_folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        return str(self._workspace.cache_folder / f"{self.name}.sqlite")

    def _open(self, file: str) -> sqlite3.Connection:
        db = sqlite3.connect(file, timeout=60, check_same_thread=False, isolation_level=None)
        self._connection, self._opened = db, (file, _inode(file))
        # No WAL: its side files outlive a deleted database, and lock up the one made next.
        db.executescript(f"PRAGMA synchronous=OFF; {_FILES} {self.schema}")
        return db

    def _discard(self) -> None:
        """Remove the failed database, unless another process has made a new one in its place."""
        if self._connection and self._was_replaced():
            return
        self.close()
        for ending in ("-journal", ""):
            with contextlib.suppress(OSError):
                os.unlink(self._file() + ending)

    def _follow(self, db: sqlite3.Connection) -> None:
        settled = time.time_ns() - _SETTLING_NS
        on_disk = self._followed()
        known = {os.fsdecode(p): stamp for p, stamp in db.execute("SELECT path, stamp FROM files")}
        outdated = sorted(
            (known.keys() - on_disk.keys())
            | {path for path, stamp in on_disk.items() if known.get(path) != _written(stamp)}
        )
        for done in range(0, len(outdated), _BATCH):
            self._progress("Indexing", done, len(outdated))
            with db:
                db.execute("BEGIN IMMEDIATE")
                self._begin_batch()
                for path in outdated[done : done + _BATCH]:
                    self._update(db, path, on_disk.get(path), settled)
                self._end_batch(db)
        if outdated:
            self._progress("Indexing", len(outdated), len(outdated))

    def _update(self, db: sqlite3.Connection, path: str, stamp: Stamp | None, settled: int) -> None:
        from curator.core.markdown.document import Document

        key = os.fsencode(path)
        sql = "SELECT id, checksum, fault FROM files WHERE path = ?"
        row = db.execute(sql, (key,)).fetchone()
        written = _written(stamp) if stamp and stamp.changed_ns < settled else ""
        checksum = document = code = fault = None
        try:
            if stamp:
                data = self._workspace.tree.require(path)
                checksum = f"{len(data)}:{zlib.crc32(data)}:{zlib.adler32(data)}"
                if row and row[1] == checksum:
                    db.execute("UPDATE files SET stamp = ? WHERE id = ?", (written, row[0]))
                    return
                document = Document.decode(data, path)
        except BadInput as error:
            code, fault = error.code, error.message
            if code == "unreadable":  # that can pass without the file changing: try again next time
                written = ""
                if row and row[2] == fault:
                    return
        if row:
            self._drop(db, row[0])
            db.execute("DELETE FROM files WHERE id = ?", (row[0],))
        if stamp:
            values = (key, written, checksum, code, fault)
            file_id = db.execute("INSERT INTO files VALUES (NULL, ?, ?, ?, ?, ?)", values).lastrowid
            if document and file_id:
                self._add(db, file_id, document)


def _inode(file: str) -> int | None:
    try:
        return None if file == ":memory:" else os.stat(file).st_ino
    except OSError:
        return -1


def _is_busy(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY


def _written(stamp: Stamp) -> str:
    return "%d %d %d %d" % stamp  # noqa: UP031 - thrice as fast as a join, for every file
