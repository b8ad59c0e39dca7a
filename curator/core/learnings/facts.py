"""A cache of what each learning cites and what is wrong with it, so no survey reads them all."""

import json
import sqlite3
from dataclasses import dataclass
from functools import partial
from typing import Any

from curator.core.learnings.citations import Citation
from curator.core.learnings.faults import faults_of, misfiled_as
from curator.core.learnings.learning import Learning
from curator.core.markdown.document import Document
from curator.core.markdown.links import local_links
from curator.core.problems import Finding
from curator.core.store.cache import FileCache, Progress
from curator.core.store.rows import Decoded
from curator.core.store.workspace import Workspace

Rows = list[list[Any]]


@dataclass(frozen=True)
class Facts:
    """`links` hold the workspace paths that they point to."""

    path: str
    files: list[Citation]
    links: list[Citation]
    faults: list[Finding]
    misfiled_as: str
    is_reviewed_for_staleness: bool

    @classmethod
    def of(cls, learning: Learning) -> "Facts":
        document = learning.document
        links = [
            Citation(link.resolve(document.path), link.line + 1) for link in local_links(document)
        ]
        is_marked = document.fields.text("status").lower() == "stale"
        is_reviewed = (
            learning.holds_a_lesson and not is_marked and "archive" not in learning.category
        )
        faults = faults_of(learning)
        return cls(learning.path, learning.files, links, faults, misfiled_as(learning), is_reviewed)


class FactsIndex(FileCache):
    name = "facts-1"
    schema = "CREATE TABLE IF NOT EXISTS facts (id INTEGER PRIMARY KEY, facts TEXT);"

    def __init__(self, workspace: Workspace, folder: str, progress: Progress) -> None:
        stamps = partial(workspace.tree.stamps, folder)
        super().__init__(workspace, stamps, progress, partial(_extract, folder))
        self._decoded = Decoded(lambda row: _facts(*json.loads(row)))

    def all(self) -> list[Facts]:
        """As the files are now, by path."""
        self.refresh()
        sql = "SELECT facts FROM facts"
        found = self._query(lambda db: self._decoded.of(db.execute(sql)))
        return sorted(found, key=lambda facts: facts.path)

    def _add(self, db: sqlite3.Connection, file_id: int, row: str) -> None:
        db.execute("INSERT INTO facts VALUES (?, ?)", (file_id, row))

    def _drop(self, db: sqlite3.Connection, file_id: int) -> None:
        db.execute("DELETE FROM facts WHERE id = ?", (file_id,))


def _extract(folder: str, document: Document) -> str:
    facts = Facts.of(Learning(document, folder))
    return json.dumps(facts, default=lambda one: list(vars(one).values()))


def _facts(
    path: str, files: Rows, links: Rows, faults: Rows, misfiled: str, is_reviewed: bool
) -> Facts:
    cited, linked = ([Citation(*row) for row in rows] for rows in (files, links))
    return Facts(path, cited, linked, [Finding(*row) for row in faults], misfiled, is_reviewed)
