"""A cache of what each learning cites and what is wrong with it, so no survey reads them all."""

import json
import re
import sqlite3
from dataclasses import dataclass
from functools import partial
from typing import Any

from curator.core.learnings.citations import Citation
from curator.core.learnings.dialects import required_fields
from curator.core.learnings.faults import (
    closed_values,
    faults_of,
    misfiled_as,
    missing_fields,
    odd_values,
)
from curator.core.learnings.learning import Learning
from curator.core.learnings.names import named_in
from curator.core.markdown.document import Document
from curator.core.markdown.links import local_links
from curator.core.problems import Finding
from curator.core.sources.kinds.learnings import LEARNINGS
from curator.core.sources.locating import Sources
from curator.core.store.cache import FileCache
from curator.core.store.progress import Progress
from curator.core.store.rows import Rows
from curator.core.store.workspace import Workspace

_COMMIT = re.compile(r"\b([0-9a-f]{7})[0-9a-f]{0,33}\b")


@dataclass(frozen=True)
class Facts:
    """
    links: hold the workspace paths that they point to.
    commits: the first seven digits of each that it names.
    required, missing: the fields that its dialect demands, and those of them that it lacks.
    """

    path: str
    date: str
    files: list[Citation]
    links: list[Citation]
    names: list[Citation]
    commits: list[str]
    faults: list[Finding]
    closed_values: dict[str, str]
    odd_values: dict[str, str]
    required: list[str]
    missing: list[str]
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
        return cls(
            learning.path,
            document.fields.text("date", "created")[:10],
            learning.files,
            links,
            named_in(document),
            _COMMIT.findall(document.source.text),
            faults_of(learning),
            closed_values(learning),
            odd_values(learning) if learning.holds_a_lesson else {},
            list(required_fields(document.fields)) if learning.holds_a_lesson else [],
            missing_fields(document.fields) if learning.holds_a_lesson else [],
            misfiled_as(learning),
            is_reviewed,
        )


class FactsIndex(FileCache):
    name = "facts-8"
    schema = Rows.schema("facts")

    def __init__(self, workspace: Workspace, folder: str, progress: Progress) -> None:
        stamps = partial(Sources(workspace).stamps, LEARNINGS)
        super().__init__(workspace, stamps, progress, partial(_extract, folder))
        self._rows = Rows("facts", _facts)

    def all(self) -> list[Facts]:
        """As the files are now, by path."""
        self.refresh()
        return self._query(self._rows.all)

    def _add(self, db: sqlite3.Connection, file_id: int, row: str) -> None:
        self._rows.add(db, file_id, row)

    def _drop(self, db: sqlite3.Connection, file_id: int) -> None:
        self._rows.drop(db, file_id)


def _extract(folder: str, document: Document) -> str:
    facts = Facts.of(Learning(document, folder))
    return json.dumps(facts, default=lambda one: list(vars(one).values()))


def _facts(row: list[Any]) -> Facts:
    path, date, files, links, names, commits, faults, *rest = row
    files, links, names = ([Citation(*one) for one in rows] for rows in (files, links, names))
    return Facts(path, date, files, links, names, commits, [Finding(*one) for one in faults], *rest)
