"""SQLite caches that follow a set of files. Deleting or corrupting one loses nothing."""

import contextlib
import json
import os
import sqlite3
import threading
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar

from curator.core.problems import BadInput, Finding
from curator.core.store.database import Database, Version, version
from curator.core.store.listings import Stamp, is_glancing, settled_before
from curator.core.store.progress import Progress
from curator.core.store.tree import Tree
from curator.core.store.workspace import Workspace

if TYPE_CHECKING:
    from curator.core.markdown.document import Document

T = TypeVar("T")
Extract = Callable[["Document"], Any]

_FORMAT = 3
_BATCH = 200
_FEW = 50
_SECONDS_A_FILE = 0.001
_FILES = """CREATE TABLE IF NOT EXISTS files
    (id INTEGER PRIMARY KEY, path BLOB UNIQUE, stamp INT, checksum TEXT, code TEXT, fault TEXT);
    CREATE INDEX IF NOT EXISTS stamps ON files (stamp, path);
    CREATE INDEX IF NOT EXISTS faults ON files (path) WHERE fault IS NOT NULL;"""
# One row is read in half the time of a row for each file. No path has `//` in it.
_ALL_STAMPS = "SELECT CAST(group_concat(path, '//') AS BLOB), json_group_array(stamp) FROM files"


class _Outdated(NamedTuple):
    """`stamp` is None for a file that has gone. `checksum` is that of what the cache holds."""

    path: str
    stamp: Stamp | None
    checksum: str | None


class _Reading(NamedTuple):
    """`kept` is None if there is nothing to keep, or if the file is as the cache has it."""

    of: _Outdated
    checksum: str | None = None
    kept: Any = None
    fault: BadInput | None = None


class FileCache(ABC):
    """Subclasses say what to keep for a document; this keeps it in step with the disk.

    `extract` makes of a document what `_add` is given. It may run in another process, so it must be
    picklable. Without one, `_add` is given the document itself.
    """

    name: ClassVar[str]
    """The database's file name. Give it a new number whenever what is stored changes."""
    schema: ClassVar[str]

    def __init__(
        self,
        workspace: Workspace,
        followed: Callable[[], Mapping[str, Stamp]],
        progress: Progress,
        extract: Extract | None = None,
    ) -> None:
        self._workspace = workspace
        self._followed = followed
        self._progress = progress
        self._extract = extract
        self._database = Database(self._file, _FILES + self.schema)
        self._lock = self._database.lock
        self._catching_up = threading.Lock()
        self._complete: sqlite3.Connection | None = None
        self._known: dict[str, int | None] = {}
        self._known_at: Version | None = None

    @abstractmethod
    def _add(self, db: sqlite3.Connection, file_id: int, kept: Any, /) -> None: ...

    @abstractmethod
    def _drop(self, db: sqlite3.Connection, file_id: int) -> None: ...

    def _begin_batch(self) -> None:  # noqa: B027
        """Called as each transaction starts; an earlier one may have been rolled back."""

    def _end_batch(self, db: sqlite3.Connection) -> None:  # noqa: B027
        """Called before each commit, for what is cheaper to write once for many files."""

    def refresh(self) -> None:
        self._database.persisting(self._follow)

    def unreadable(self) -> list[Finding]:
        """The files that the last refresh had to leave out."""
        sql = "SELECT path, code, fault FROM files WHERE fault IS NOT NULL ORDER BY path"
        rows = self._query(lambda db: db.execute(sql).fetchall())
        return [Finding(os.fsdecode(path), 1, code, "error", fault) for path, code, fault in rows]

    def close(self) -> None:
        self._database.close()

    def _query(self, ask: Callable[[sqlite3.Connection], T]) -> T:
        """Run `ask` on the cache as of the last refresh. It has the database to itself."""

        def attempt() -> T:
            with self._database.held() as db:
                if db is self._complete:
                    return ask(db)
            # A database that was just opened may be new, or half built.
            with self._database.held(self._follow()) as db:
                return ask(db)

        return self._database.persisting(attempt)

    def _file(self) -> str:
        self._workspace.cache_folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        return str(self._workspace.cache_folder / f"{self.name}.{_FORMAT}.sqlite")

    def _follow(self) -> sqlite3.Connection:
        db, outdated = self._outdated()
        if len(outdated) <= _FEW or not self._extract:
            self._catch_up(db, outdated)
        elif not (is_glancing() and db is self._complete):
            with self._in_turn(self._catching_up) as has_waited:
                db, outdated = self._outdated() if has_waited else (db, outdated)
                self._catch_up(db, outdated)
        self._complete = db
        return db

    @contextlib.contextmanager
    def _in_turn(self, turn: "threading.Lock") -> Iterator[bool]:
        """So that two threads do not both do long work. The one that waits can be stopped."""
        has_waited = turn.locked()
        while not turn.acquire(timeout=0.04):
            self._progress("", 0, 0)
        try:
            yield has_waited
        finally:
            turn.release()

    def _outdated(self) -> tuple[sqlite3.Connection, list[_Outdated]]:
        with self._database.held() as db:
            known = self._stamps_known(db).copy()
        on_disk = self._followed()
        now = dict(zip(on_disk, map(hash, on_disk.values()), strict=True))
        paths = sorted({path for path, _ in now.items() ^ known.items()})
        with self._database.held(db):
            return db, [_Outdated(p, on_disk.get(p), _row(db, p)[1]) for p in paths]

    def _stamps_known(self, db: sqlite3.Connection) -> dict[str, int | None]:
        """The hash of each file's stamp. They are read again if another process has written."""
        if (state := version(db)) != self._known_at:
            joined, stamps = db.execute(_ALL_STAMPS).fetchone()
            paths = os.fsdecode(joined).split("//") if joined else []
            self._known, self._known_at = dict(zip(paths, json.loads(stamps), strict=True)), state
        return self._known

    def _catch_up(self, db: sqlite3.Connection, outdated: list[_Outdated]) -> None:
        """Files are read with the database free, and written a batch at a time."""
        if not outdated:
            return
        from curator.core.store.workers import parallel_map

        def report(done: int) -> None:
            self._progress("Indexing", done, len(outdated))

        settled, read = settled_before(), partial(_read, self._workspace.tree, self._extract)
        readings = parallel_map(read, outdated, _SECONDS_A_FILE if self._extract else 0, report)
        with contextlib.closing(readings):
            while batch := list(islice(readings, _BATCH)):
                self._write(db, batch, settled)
        report(len(outdated))

    def _write(self, db: sqlite3.Connection, batch: list[_Reading], settled: int) -> None:
        with self._database.held(db):
            known_at, self._known_at = self._known_at, None  # should this fail half way
            with db:
                db.execute("BEGIN IMMEDIATE")
                self._begin_batch()
                for reading in batch:
                    self._store(db, reading, settled)
                self._end_batch(db)
            self._known_at = known_at

    def _store(self, db: sqlite3.Connection, reading: _Reading, settled: int) -> None:
        path, stamp, expected = reading.of
        file_id, held = _row(db, path)
        if held != expected and held != reading.checksum:  # another has been here, maybe later
            if stamp is None:
                return
            reading = _read(self._workspace.tree, self._extract, _Outdated(path, stamp, held))
        code, fault = (reading.fault.code, reading.fault.message) if reading.fault else (None, None)
        # Being unreadable can pass without the file changing, so that too is tried again.
        is_sure = stamp and stamp.changed_ns < settled and code != "unreadable"
        written = self._known[path] = hash(stamp) if is_sure else None
        if file_id and held == reading.checksum:
            sql = "UPDATE files SET stamp = ?1 WHERE id = ?2 AND stamp IS NOT ?1"
            db.execute(sql, (written, file_id))
            return
        if file_id:
            self._drop(db, file_id)
            db.execute("DELETE FROM files WHERE id = ?", (file_id,))
        if stamp is None:
            del self._known[path]
            return
        values = (os.fsencode(path), written, reading.checksum, code, fault)
        file_id = db.execute("INSERT INTO files VALUES (NULL, ?, ?, ?, ?, ?)", values).lastrowid
        if file_id and reading.kept is not None:
            self._add(db, file_id, reading.kept)


def _row(db: sqlite3.Connection, path: str) -> tuple[int | None, str | None]:
    sql = "SELECT id, checksum FROM files WHERE path = ?"
    return db.execute(sql, (os.fsencode(path),)).fetchone() or (None, None)


def _read(tree: Tree, extract: Extract | None, file: _Outdated) -> _Reading:
    from curator.core.markdown.document import Document

    if file.stamp is None:
        return _Reading(file)
    try:
        data = tree.require(file.path)
        checksum = f"{len(data)}:{zlib.crc32(data)}:{zlib.adler32(data)}"
        if checksum == file.checksum:
            return _Reading(file, checksum)
        document = Document.decode(data, file.path)
    except BadInput as error:
        return _Reading(file, f"{error.code}: {error.message}", fault=error)
    return _Reading(file, checksum, extract(document) if extract else document)
