"""Passages of the workspace's own documents, written to a page as cited claims."""

import posixpath
from collections.abc import Sequence
from typing import NamedTuple

from curator.core.problems import BadInput
from curator.core.store.changeset import ChangeSet
from curator.core.text.display import printable
from curator.core.text.names import free_path, slugify
from curator.core.wiki import layout
from curator.core.wiki.filing.homes import home_of
from curator.core.wiki.judging.judgment import ACCEPT, Home, Judgment
from curator.core.wiki.notes.claims import Claim
from curator.core.wiki.notes.note import hash_of
from curator.core.wiki.pages.base import Base
from curator.core.wiki.pages.page import Descriptor, name_terms
from curator.core.wiki.pages.syntax import inert
from curator.core.wiki.runs.question import Ruling
from curator.core.wiki.runs.writing import revised


class CitedPassage(NamedTuple):
    """`source` is the workspace path of the document that says `text`."""

    text: str
    source: str
    source_title: str = ""


def with_passages(
    base: Base, home: Home, passages: Sequence[CitedPassage], today: str
) -> ChangeSet:
    """One descriptor for each source. A passage that the page has and cites is left out."""
    page, sources = base.pages.get(home.path), dict[Descriptor, list[Ruling]]()
    for passage in passages:
        text, source = inert(printable(passage.text)), _descriptor(passage, today)
        known = base.evidence_for(source.input_hash)
        beliefs = page.beliefs if page and known else ()
        if text and not any(b.text == text and known and known.id in b.cites for b in beliefs):
            judgment = Judgment(Claim(text), "update", home, "")
            sources.setdefault(source, []).append((judgment, ACCEPT))
    changes = revised(base, today, list(sources.items())).changes
    return ChangeSet(sorted(changes, key=lambda change: change.path != base.full(home.path)))


def home_for(base: Base, title: str, page: str | None, area: str) -> Home:
    if page:
        if base.inner(page) not in base.pages:
            raise BadInput("bad-target", "is not a page of the wiki", page)
        return home_of(base.pages[base.inner(page)])
    title, terms = inert(printable(title)), name_terms(title)
    if same := [p for p in base.live() if terms and p.sound and p.name == terms]:
        return home_of(same[0])
    folder = layout.home_of("product", slugify(area, fallback=layout.DEFAULT_AREA))
    return Home(free_path(folder, slugify(title, 48), base.files()), title, "product")


def _descriptor(passage: CitedPassage, today: str) -> Descriptor:
    title = inert(printable(passage.source_title)) or posixpath.basename(passage.source)
    identity = hash_of(f"path:{passage.source}".encode("utf-8", "replace"))
    summary = f"The document `{inert(passage.source)}` of this repository."
    return Descriptor("", title, "design-review", today, identity, summary, is_dated=False)
