"""A cache of each learning's terms and labels, for finding its neighbours without reading it."""

import json
import os
import sqlite3
import threading
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeVar, cast

from curator.core.learnings.dialects import HEADINGS
from curator.core.learnings.learning import Learning
from curator.core.learnings.overlap import frequencies
from curator.core.learnings.overlap.counts import PackedCounts
from curator.core.markdown.document import Document
from curator.core.sources.kinds.learnings import LEARNINGS
from curator.core.sources.locating import Sources
from curator.core.store.cache import FileCache
from curator.core.store.progress import Progress
from curator.core.store.rows import Rows
from curator.core.store.workspace import Workspace
from curator.core.text.terms import term_set
from curator.core.text.vectors import Vector, Weights, cosine

T = TypeVar("T")
_NO_MEMO: tuple[str | None, Any] = (None, None)
_QUERY_TERMS = 60
_SHORTLIST = 50
_PAGE = 500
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
    name = "terms-4"
    schema = f"""
        CREATE VIRTUAL TABLE IF NOT EXISTS lessons USING fts5(
            terms, counts UNINDEXED, tokenize = "ascii tokenchars '_.-'");
        CREATE TABLE IF NOT EXISTS memos (name TEXT PRIMARY KEY, token TEXT, value TEXT);
        {Rows.schema("profiles")}
        {frequencies.SCHEMA}"""

    def __init__(self, workspace: Workspace, folder: str, progress: Progress) -> None:
        stamps = partial(Sources(workspace).stamps, LEARNINGS)
        super().__init__(workspace, stamps, progress, partial(_extract, folder))
        self._frequencies = frequencies.Frequencies()
        self._profiles = Rows("profiles", lambda row: Profile(**row))
        self._gained: Counter[str] = Counter()
        self._added = self._dropped = 0
        self._computing = threading.Lock()

    def edition(self) -> str:
        """Brings the index up to date, and gives a token that changes whenever a learning has."""
        self.refresh()
        return self._query(frequencies.edition)[0]

    def remembered(self, name: str, compute: Callable[[], T]) -> T:
        """What `compute` gives, which is asked again only once a learning has changed."""
        return self.revised(name, lambda _: compute())

    def revised(self, name: str, revise: Callable[[T | None], T]) -> T:
        """As `remembered`, but `revise` is given its own last result, if the cache has one."""
        with self._in_turn(self._computing):
            edition, sql = self.edition(), "SELECT token, value FROM memos WHERE name = ?"
            token, value = self._query(
                lambda db: next(((t, json.loads(v)) for t, v in db.execute(sql, [name])), _NO_MEMO)
            )
            if token != edition:
                value = revise(value)
                row = (name, edition, json.dumps(value))
                self._query(lambda db: db.execute("REPLACE INTO memos VALUES (?, ?, ?)", row))
            return cast("T", value)

    def checksums(self) -> dict[str, str]:
        """Of each file as it was indexed, by path."""
        rows = self._query(lambda db: db.execute("SELECT path, checksum FROM files").fetchall())
        return {os.fsdecode(path): checksum for path, checksum in rows}

    def weights(self, terms: Iterable[str] | None = None) -> Weights:
        """For these terms, or for all."""
        wanted = None if terms is None else list(terms)
        return self._query(lambda db: self._frequencies.weights(db, wanted))

    def nearest(
        self, counts: Mapping[str, int], also: Mapping[str, Mapping[str, int]]
    ) -> list[Neighbour]:
        """The learnings closest to these terms, best first, and those given in `also`."""
        known = self.weights(counts)
        wanted = known.vector(counts)
        found = self._shortlist(wanted, known)
        self._progress("", 0, 0)
        shortlist = {**{path: packed.unpacked() for path, packed in found.items()}, **also}
        weights = self.weights(set().union(*shortlist.values()))
        # A Chinese draft and an English document can share only names; judge them by those.
        # The template's English headings are no names.
        headings = term_set(
            " ".join(["Root Cause", *(h for t in HEADINGS.values() for h in t.values())])
        )
        names = known.vector({t: n for t, n in counts.items() if t.isascii() and t not in headings})
        is_mostly_latin = sum(map(str.isascii, wanted)) >= len(wanted) / 2
        neighbours = []
        for path, terms in shortlist.items():
            self._progress("", 0, 0)
            is_foreign = not is_mostly_latin and _is_latin(terms)
            similarity = cosine(names if is_foreign else wanted, weights.vector(terms))
            neighbours.append(Neighbour(path, similarity, terms))
        return sorted(neighbours, key=lambda neighbour: (-neighbour.similarity, neighbour.path))

    def around(self, path: str) -> dict[str, PackedCounts]:
        """This learning and those that share its most telling terms. Empty if it is not indexed."""
        own = self._counts("SELECT id FROM files WHERE path = ?", os.fsencode(path))
        if not own:
            return {}
        counts = own[path].unpacked()
        known = self.weights(counts)
        return own | self._shortlist(known.vector(counts), known)

    def term_counts(self) -> dict[str, PackedCounts]:
        """Read a page at a time, so that no other thread waits long for the database."""
        ids = self._query(lambda db: [n for (n,) in db.execute("SELECT id FROM profiles")])
        counts: dict[str, PackedCounts] = {}
        for start in range(0, len(ids), _PAGE):
            self._progress("", 0, 0)
            counts |= self._counts(
                "SELECT value FROM json_each(?)", json.dumps(ids[start:][:_PAGE])
            )
        return counts

    def profiles(self) -> dict[str, Profile]:
        """By path."""
        return {profile.path: profile for profile in self._query(self._profiles.all)}

    def _shortlist(self, wanted: Vector, known: Weights) -> dict[str, PackedCounts]:
        """Ties go by path: a row's number tells when it was indexed."""
        if known.size <= _SHORTLIST:
            return self.term_counts()
        terms = sorted(known.frequency, key=lambda term: (-wanted[term], term))[:_QUERY_TERMS]
        best = f"""SELECT id FROM lessons JOIN files ON id = lessons.rowid
            WHERE lessons MATCH ? ORDER BY bm25(lessons), path LIMIT {_SHORTLIST}"""
        return self._counts(best, " OR ".join(f'"{term}"' for term in terms)) if terms else {}

    def _counts(self, ids: str, argument: str | bytes) -> dict[str, PackedCounts]:
        sql = f"""SELECT path, terms, counts FROM lessons JOIN files ON id = lessons.rowid
            WHERE lessons.rowid IN ({ids})"""
        rows = self._query(lambda db: db.execute(sql, [argument]).fetchall())
        return {os.fsdecode(path): PackedCounts(terms, times) for path, terms, times in rows}

    def _add(self, db: sqlite3.Connection, file_id: int, kept: tuple[PackedCounts, str]) -> None:
        counts, profile = kept
        sql = "INSERT INTO lessons (rowid, terms, counts) VALUES (?, ?, ?)"
        db.execute(sql, (file_id, *counts))
        self._profiles.add(db, file_id, profile)
        self._gained.update(counts.terms.split())
        self._added += 1

    def _drop(self, db: sqlite3.Connection, file_id: int) -> None:
        for (terms,) in db.execute("SELECT terms FROM lessons WHERE rowid = ?", (file_id,)):
            self._gained.subtract(terms.split())
            self._dropped += 1
        db.execute("DELETE FROM lessons WHERE rowid = ?", (file_id,))
        self._profiles.drop(db, file_id)

    def _begin_batch(self) -> None:
        self._gained.clear()
        self._added = self._dropped = 0

    def _end_batch(self, db: sqlite3.Connection) -> None:
        if self._added or self._dropped:
            self._frequencies.add(db, self._gained, self._added - self._dropped)


def _extract(folder: str, document: Document) -> tuple[PackedCounts, str] | None:
    learning = Learning(document, folder)
    if not learning.holds_a_lesson:
        return None
    labels = {label: value for label in _LABELS if (value := document.fields.text(label))}
    profile = Profile(document.path, learning.category, learning.dialect, learning.keywords, labels)
    return PackedCounts.of(learning.term_counts), json.dumps(vars(profile))


def _is_latin(terms: Collection[str]) -> bool:
    return sum(map(str.isascii, terms)) > 0.9 * len(terms)
