"""A cache of each learning's terms and labels, for finding its neighbours without reading it."""

import json
import os
import sqlite3
import threading
import uuid
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from sys import intern
from typing import NamedTuple

from curator.core.learnings.learning import Learning
from curator.core.learnings.overlap.weights import MOST_TIMES, Weights, cosine
from curator.core.markdown.document import Document
from curator.core.problems import Json
from curator.core.store.cache import FileCache, Progress
from curator.core.store.workspace import Workspace

_QUERY_TERMS = 60
_SHORTLIST = 50
_LABELS = ("module", "component", "root_cause", "problem_type")


class Neighbour(NamedTuple):
    path: str
    similarity: float
    terms: Collection[str]


@dataclass(frozen=True)
class Profile:
    """How one learning is filed. A new one is filed the way its neighbours are."""

    path: str
    category: str
    dialect: str
    keywords: list[str]
    labels: dict[str, str]


class TermIndex(FileCache):
    name = "terms-1"
    schema = """
        CREATE VIRTUAL TABLE IF NOT EXISTS lessons USING fts5(
            terms, counts UNINDEXED, tokenize = "ascii tokenchars '_.-'");
        CREATE TABLE IF NOT EXISTS profiles (id INTEGER PRIMARY KEY, profile TEXT);
        CREATE TABLE IF NOT EXISTS frequency (term TEXT PRIMARY KEY, files INT) WITHOUT ROWID;
        CREATE TABLE IF NOT EXISTS edition (id INTEGER PRIMARY KEY, token TEXT);
        CREATE TABLE IF NOT EXISTS memos (name TEXT PRIMARY KEY, token TEXT, value TEXT);"""

    def __init__(self, workspace: Workspace, folder: str, progress: Progress) -> None:
        super().__init__(workspace, lambda: workspace.tree.stamps(folder), progress)
        self._folder = folder
        self._gained: Counter[str] = Counter()
        self._changed = False
        self._computing = threading.Lock()

    def edition(self) -> str:
        """Brings the index up to date, and gives a token that changes whenever a learning has."""
        self.refresh()
        row = self._query(lambda db: db.execute("SELECT token FROM edition").fetchone())
        return str(row[0]) if row else ""

    def remembered(self, name: str, compute: Callable[[], list[Json]]) -> list[Json]:
        """What `compute` gives, which is asked again only once a learning has changed."""
        with self._computing:
            key, sql = (
                (name, self.edition()),
                "SELECT value FROM memos WHERE name = ? AND token = ?",
            )
            known: list[list[Json]] = self._query(
                lambda db: [json.loads(value) for (value,) in db.execute(sql, key)]
            )
            if not known:
                known.append(compute())
                row = (*key, json.dumps(known[0]))
                self._query(lambda db: db.execute("REPLACE INTO memos VALUES (?, ?, ?)", row))
            return known[0]

    def weights(self, terms: Iterable[str] | None = None) -> Weights:
        """For these terms, or for all."""
        sql, arguments = "SELECT term, files FROM frequency", []
        if terms is not None:
            sql += " WHERE term IN (SELECT value FROM json_each(?))"
            arguments.append(json.dumps(list(terms)))

        def ask(db: sqlite3.Connection) -> Weights:
            size = db.execute("SELECT count(*) FROM profiles").fetchone()[0]
            return Weights(size, dict(db.execute(sql, arguments)))

        return self._query(ask)

    def nearest(
        self, counts: Mapping[str, int], also: Mapping[str, Mapping[str, int]]
    ) -> list[Neighbour]:
        """The learnings closest to these terms, best first, and those given in `also`."""
        known = self.weights(counts)
        wanted = known.vector(counts)
        telling = sorted(known.frequency, key=lambda term: (-wanted[term], term))[:_QUERY_TERMS]
        expression = " OR ".join(f'"{term}"' for term in telling)
        best = f"SELECT rowid FROM lessons WHERE lessons MATCH ? ORDER BY rank LIMIT {_SHORTLIST}"
        if known.size <= _SHORTLIST:
            found = self.term_counts()
        else:
            found = self._counts(f"WHERE lessons.rowid IN ({best})", expression) if telling else {}
        shortlist = {**found, **also}
        weights = self.weights({term for terms in shortlist.values() for term in terms})
        # A Chinese draft and an English document can share only names; judge them by those.
        names = known.vector({term: n for term, n in counts.items() if term.isascii()})
        neighbours = []
        for path, terms in shortlist.items():
            is_foreign = len(names) < len(wanted) / 2 and _is_latin(terms)
            similarity = cosine(names if is_foreign else wanted, weights.vector(terms))
            neighbours.append(Neighbour(path, similarity, terms))
        return sorted(neighbours, key=lambda neighbour: (-neighbour.similarity, neighbour.path))

    def term_counts(self) -> dict[str, dict[str, int]]:
        return self._counts("")

    def profiles(self) -> dict[str, Profile]:
        sql = "SELECT profile FROM profiles"
        found = self._query(lambda db: [Profile(**json.loads(row)) for (row,) in db.execute(sql)])
        return {profile.path: profile for profile in sorted(found, key=lambda p: p.path)}

    def _counts(self, condition: str, *arguments: str) -> dict[str, dict[str, int]]:
        sql = (
            f"SELECT path, terms, counts FROM lessons JOIN files ON id = lessons.rowid {condition}"
        )
        return self._query(
            lambda db: {
                os.fsdecode(path): dict(zip(map(intern, terms.split()), counts, strict=True))
                for path, terms, counts in db.execute(sql, arguments)
            }
        )

    def _add(self, db: sqlite3.Connection, file_id: int, document: Document) -> None:
        learning = Learning(document, self._folder)
        if not learning.holds_a_lesson:
            return
        counts = learning.term_counts
        row = (
            file_id,
            " ".join(counts),
            bytes(min(times, MOST_TIMES) for times in counts.values()),
        )
        db.execute("INSERT INTO lessons (rowid, terms, counts) VALUES (?, ?, ?)", row)
        labels = {label: value for label in _LABELS if (value := document.fields.text(label))}
        profile = Profile(
            document.path, learning.category, learning.dialect, learning.keywords, labels
        )
        db.execute("INSERT INTO profiles VALUES (?, ?)", (file_id, json.dumps(vars(profile))))
        self._gained.update(counts.keys())
        self._changed = True

    def _drop(self, db: sqlite3.Connection, file_id: int) -> None:
        for (terms,) in db.execute("SELECT terms FROM lessons WHERE rowid = ?", (file_id,)):
            self._gained.subtract(terms.split())
        db.execute("DELETE FROM lessons WHERE rowid = ?", (file_id,))
        db.execute("DELETE FROM profiles WHERE id = ?", (file_id,))
        self._changed = True

    def _begin_batch(self) -> None:
        self._gained.clear()
        self._changed = False

    def _end_batch(self, db: sqlite3.Connection) -> None:
        sql = "INSERT INTO frequency VALUES (?1, ?2) ON CONFLICT DO UPDATE SET files = files + ?2"
        db.executemany(sql, sorted(self._gained.items()))
        lost = ((term,) for term, gain in self._gained.items() if gain < 0)
        db.executemany("DELETE FROM frequency WHERE term = ? AND files = 0", lost)
        if self._changed:
            db.execute("REPLACE INTO edition VALUES (1, ?)", (uuid.uuid4().hex,))


def _is_latin(terms: Collection[str]) -> bool:
    return sum(map(str.isascii, terms)) > 0.9 * len(terms)
