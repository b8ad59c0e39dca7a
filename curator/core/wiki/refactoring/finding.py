"""Where a wiki has outgrown its structure."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import Literal

from curator.core.problems import BadInput, Json
from curator.core.text.display import counted
from curator.core.text.terms import tokens
from curator.core.wiki import layout
from curator.core.wiki.pages.base import Base
from curator.core.wiki.pages.page import Page, name_terms, sectioned

_LONG_PAGE, _MANY_FACETS = 400, 6
_SAME_CONCEPT, _FEWEST_TERMS = 0.6, 8
_RARE = 6
_MOST_GROUPS = 6


@dataclass(frozen=True)
class Refactor:
    """
    subject: a page, or a folder; for a merge, the page that stays.
    parts: by the name of each new page or group, what goes there: claims, or the paths of pages.
    """

    verb: Literal["split", "merge", "regroup", "subdivide"]
    subject: str
    title: str
    reason: str
    parts: Mapping[str, Sequence[str]]

    def to_json(self) -> Json:
        return {"action": self.verb, "subject": self.subject, "parts": dict(self.parts)}

    def describe(self) -> Iterator[str]:
        for name, members in self.parts.items():
            yield from (name, *(f"  {member}" for member in members))


@lru_cache(maxsize=2)
def refactors(base: Base) -> list[Refactor]:
    return _among(base, base.live())


def refactors_near(base: Base, paths: Collection[str]) -> list[Refactor]:
    """Only among the neighbours and look-alikes of these pages, which is quick in any wiki."""
    folders, near = set(map(posixpath.dirname, paths)), [base.pages[path] for path in paths]

    def is_near(page: Page) -> bool:
        alike = (page.name == p.name or len(page.terms & p.terms) >= _FEWEST_TERMS for p in near)
        return posixpath.dirname(page.path) in folders or any(alike)

    return _among(base, list(filter(is_near, base.live())))


def _among(base: Base, candidates: Sequence[Page]) -> list[Refactor]:
    pages = [page for page in candidates if page.sound]
    concepts = [page for page in pages if not page.is_record]
    splits = filter(None, (_split(base, page) for page in concepts))
    return [*_merges(concepts), *splits, *_groupings(pages)]


def _split(base: Base, page: Page) -> Refactor | None:
    if page.length <= _LONG_PAGE and len(page.facets) <= _MANY_FACETS:
        return None
    try:
        parts = _by_facet(base, page)
    except BadInput:
        return None
    if len(parts) < 2:
        parts = _grouped({held.text: held.text for held in page.held}, page.name, 3)
    size = (
        counted(page.length, "line")
        if page.length > _LONG_PAGE
        else f"{len(page.facets)} subsections"
    )
    title = f"Split “{page.title}” into {len(parts)} pages"
    return Refactor("split", page.path, title, f"it has {size}", parts) if len(parts) > 1 else None


def _by_facet(base: Base, page: Page) -> dict[str, list[str]]:
    parts: dict[str, list[str]] = {}
    held, facet = {belief.line: belief.text for belief in page.held}, None
    for section, block in sectioned(base.document(page.path)):
        if section == layout.UNDERSTANDING and block.kind == "heading" and block.level == 3:
            facet = parts.setdefault(block.text, [])
        elif facet is not None and block.start in held:
            facet.append(held[block.start])
    return {name: claims for name, claims in parts.items() if claims and name != layout.HISTORY}


def _merges(pages: Sequence[Page]) -> Iterator[Refactor]:
    """Only pages with one title, or with several rare terms in common, are compared."""
    by_title, by_term = defaultdict(list), defaultdict(list)
    for page in pages:
        by_title[page.name | {*filter(str.isdigit, page.title.split())}].append(page)
        for term in page.terms:
            by_term[term].append(page)
    namesakes = [
        (same[0], other) for terms, same in by_title.items() if terms for other in same[1:]
    ]
    sharing = Counter(p for on in by_term.values() if len(on) <= _RARE for p in combinations(on, 2))
    reasons = {
        pair: "their titles are nearly the same" for pair in namesakes if _are_of_a_kind(*pair)
    }
    for one, other in (pair for pair, count in sharing.items() if count >= 3):
        shared, whole = len(one.terms & other.terms), len(one.terms | other.terms)
        if shared >= max(_SAME_CONCEPT * whole, _FEWEST_TERMS):
            reasons.setdefault(
                (one, other), f"they have {shared / whole:.0%} of their words in common"
            )
    for pair, reason in sorted(reasons.items(), key=lambda item: [p.path for p in item[0]]):
        stays, goes = sorted(pair, key=lambda page: (_fullness(page), page.path), reverse=True)
        names = [p.path if goes.title == stays.title else f"“{p.title}”" for p in (goes, stays)]
        title = f"Merge {' into '.join(names)}"
        yield Refactor("merge", stays.path, title, reason, {stays.title: [goes.path]})


def _are_of_a_kind(one: Page, other: Page) -> bool:
    """Two areas may each have their own "Customer feedback"."""
    return one.type == other.type and (one.area == other.area or one.type == "product")


def _fullness(page: Page) -> tuple[int, int, int]:
    return (
        len({name for belief in page.beliefs for name in belief.cites}),
        len(page.beliefs),
        page.length,
    )


def _groupings(pages: Sequence[Page]) -> Iterator[Refactor]:
    folders = defaultdict(list)
    for page in pages:
        folders[posixpath.dirname(page.path)].append(page)
    for folder, members in folders.items():
        is_shelf = folder.startswith("areas/") and folder.split("/")[2:] == ["knowledge"]
        if folder in layout.SHARED_FOLDERS:
            members = [page for page in members if not page.group]  # noqa: PLW2901
        elif not is_shelf:
            continue
        if len(members) < (layout.CROWDED_AREA if is_shelf else layout.CROWDED_FOLDER):
            continue
        own, reason = name_terms(folder) | {"adr"}, f"it holds {len(members)} pages"
        parts = _grouped({page.path: page.title for page in members}, own, 2)
        parts = parts or _grouped({page.path: page.gist for page in members}, own, 2)
        if parts and is_shelf:
            yield Refactor("regroup", folder, f"Give {folder} subfolders", reason, parts)
        elif parts:
            yield Refactor("subdivide", folder, f"List {folder} under subheadings", reason, parts)


def _grouped(texts: Mapping[str, str], own: frozenset[str], least: int) -> dict[str, list[str]]:
    """Members by the word that most of their texts share, and so on with those that are left."""
    words = {member: _words_in(text) for member, text in texts.items()}
    groups: dict[str, list[str]] = {}
    while len(groups) < _MOST_GROUPS:
        counts = Counter(term for found in words.values() for term in found if term not in own)
        fitting = [term for term, count in counts.items() if least <= count <= 0.8 * len(texts)]
        if not fitting:
            break
        term = max(fitting, key=lambda term: counts[term])
        members = [member for member, found in words.items() if term in found]
        groups[words[members[0]][term].capitalize()] = members
        words = {member: found for member, found in words.items() if term not in found}
    return groups


def _words_in(text: str) -> dict[str, str]:
    """By their terms."""
    words = (token[0] for token in tokens(text) if not token[0].isdigit())
    return {min(terms): word for word in words if (terms := name_terms(word))}
