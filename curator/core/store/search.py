"""Full-text search over the workspace's documents."""

import os
import re
import sqlite3
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import asdict, dataclass
from itertools import islice
from typing import TYPE_CHECKING

from curator.core.problems import Json
from curator.core.store.cache import FileCache
from curator.core.store.progress import Progress
from curator.core.store.search_query import Query, indexable
from curator.core.store.tree import Stamp
from curator.core.store.workspace import Workspace
from curator.core.text.display import printable

if TYPE_CHECKING:
    from curator.core.markdown.document import Document

_LABELS = ("name", "keywords", "tags", "category", "module", "component", "problem_type")
_OUTDATED = ("stale", "deprecated", "superseded")
_DATE = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)")
_DATE_IN_A_NAME = re.compile(r"(?<!\d)(20\d\d)-?([01]\d)-?([0-3]\d)(?!\d)")


@dataclass(frozen=True)
class Listed:
    """`date` is the latest one in the header, or else the path's, as YYYY-MM-DD, or empty.

    `status` is the header's, if it says that the document no longer holds.
    """

    path: str
    kind: str
    title: str
    date: str
    status: str = ""


@dataclass(frozen=True)
class Hit:
    """`score` is above 1 if the file has all the words, and below if it has some."""

    path: str
    line: int
    title: str
    kind: str
    score: float
    snippet: str
    status: str = ""

    def to_json(self) -> Json:
        return asdict(self)


def marked_title(found: Listed | Hit) -> str:
    return f"[{found.status}] {found.title}" if found.status else found.title


class SearchIndex(FileCache):
    """`searched` lists the documents of each kind."""

    name = "search-5"
    schema = """
        CREATE TABLE IF NOT EXISTS listing (
            id INTEGER PRIMARY KEY, title TEXT, date TEXT, status TEXT);
        CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5(
            title, labels, body, tokenize = "unicode61 remove_diacritics 2", prefix = 1);
        CREATE VIRTUAL TABLE IF NOT EXISTS vocabulary USING fts5vocab(words, row);"""

    def __init__(
        self,
        workspace: Workspace,
        searched: Callable[[], Mapping[str, Mapping[str, Stamp]]],
        progress: Progress,
    ) -> None:
        super().__init__(workspace, self._stamps, progress, _extract)
        self.searched = searched
        self._by_kind: Mapping[str, Mapping[str, Stamp]] = {}

    def search(self, text: str, limit: int = 20, kind: str | None = None) -> list[Hit]:
        """The best files as they are on disk now, each with the line that fits best."""
        self.refresh()
        query = self._parse(text)
        hits = []
        for listed, score in self._rank(query, limit, kind):
            line, snippet = query.best_line(self._workspace.tree, listed.path)
            hits.append(
                Hit(listed.path, line, listed.title, listed.kind, score, snippet, listed.status)
            )
        return hits

    def as_typed(
        self, text: str, kind: str, limit: int = 500, *, partly: bool = True
    ) -> list[Listed]:
        """For a list that narrows with each key: files with some words only if none has all."""
        query = self._parse(text)
        if not query.words:
            return self.listing(kind)
        expressions = (
            expression for has_all, expression in query.expressions() if has_all or partly
        )
        found = (self._matches(expression, limit, kind) for expression in expressions)
        return [listed for listed, _ in next(filter(None, found), [])]

    def snippet(self, text: str, path: str) -> str:
        """From the line of this file that fits the words best."""
        return self._parse(text).best_line(self._workspace.tree, path)[1]

    def _parse(self, text: str) -> Query:
        return self._query(lambda db: Query.parse(text, db))

    def _rank(
        self, query: Query, limit: int, kind: str | None = None
    ) -> list[tuple[Listed, float]]:
        """As of the last refresh: files with all the words, then those with some."""
        found: dict[str, tuple[Listed, float]] = {}
        for bonus, expression in query.expressions():
            if len(found) < limit:
                for listed, weight in self._matches(expression, limit, kind):
                    score = round(bonus + weight / (1 + weight), 6)
                    found.setdefault(listed.path, (listed, score))
        return list(found.values())[:limit]

    def listing(self, kind: str) -> list[Listed]:
        """Every readable document of one kind as of the last refresh, by path."""
        sql = "SELECT path, title, date, status FROM files JOIN listing USING (id) ORDER BY path"
        rows = self._query(lambda db: db.execute(sql).fetchall())
        return [listed for row in rows if (listed := self._listed(*row)).kind == kind]

    def _matches(self, expression: str, limit: int, kind: str | None) -> list[tuple[Listed, float]]:
        """A document that no longer holds comes after the one that has replaced it."""
        sql = """
            SELECT path, listing.title, date, status,
                -bm25(words, 5, 3, 1) / CASE status WHEN '' THEN 1 ELSE 10 END AS weight
            FROM words JOIN files ON files.id = words.rowid JOIN listing ON listing.id = files.id
            WHERE words MATCH ?1 AND substr(path, 1, length(?2)) = ?2
            ORDER BY weight DESC, path LIMIT ?3"""

        def best(db: sqlite3.Connection) -> list[tuple[Listed, float]]:
            if kind and not self._by_kind.get(kind):
                return []
            # What the kind's paths begin with spares SQLite the ranking of most other files.
            start = os.path.commonprefix(list(self._by_kind[kind])) if kind else ""  # noqa: RUF071
            others = sum(len(paths) for of, paths in self._by_kind.items() if kind and of != kind)
            arguments = expression, os.fsencode(start), limit + others
            with closing(db.execute(sql, arguments)) as rows:
                found = ((self._listed(*row[:-1]), row[-1]) for row in rows)
                return list(islice((one for one in found if kind in (None, one[0].kind)), limit))

        return self._query(best)

    def _listed(self, key: bytes, title: str, date: str, status: str) -> Listed:
        path = os.fsdecode(key)
        kinds = (kind for kind, paths in self._by_kind.items() if path in paths)
        return Listed(path, next(kinds, "document"), title, date, status)

    def _stamps(self) -> dict[str, Stamp]:
        self._by_kind = by_kind = self.searched()
        stamps: dict[str, Stamp] = {}
        for of_kind in by_kind.values():
            stamps |= of_kind
        return stamps

    def _add(self, db: sqlite3.Connection, file_id: int, kept: tuple[str, ...]) -> None:
        title, date, status, *columns = kept
        db.execute("INSERT INTO listing VALUES (?, ?, ?, ?)", (file_id, title, date, status))
        sql = "INSERT INTO words (rowid, title, labels, body) VALUES (?, ?, ?, ?)"
        db.execute(sql, (file_id, *columns))

    def _drop(self, db: sqlite3.Connection, file_id: int) -> None:
        db.execute("DELETE FROM listing WHERE id = ?", (file_id,))
        db.execute("DELETE FROM words WHERE rowid = ?", (file_id,))


def _extract(document: "Document") -> tuple[str, ...]:
    title = printable(document.title)
    name = printable(document.path.rpartition("/")[2].rpartition(".")[0])
    labels = " ".join([name, *document.fields.items(*_LABELS)])
    status = document.fields.text("status").lower()
    columns = map(indexable, (title, labels, document.source.text))
    return title, _date(document), status if status in _OUTDATED else "", *columns


def _date(document: "Document") -> str:
    stated = " ".join(document.fields.items("date", "created", "last_updated", "last_refreshed"))
    dates = _DATE.findall(stated) or _DATE_IN_A_NAME.findall(document.path)
    return max((f"{y}-{m:0>2}-{d:0>2}" for y, m, d in dates), default="")
