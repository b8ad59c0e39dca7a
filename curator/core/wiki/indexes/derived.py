"""Bringing every derived file in step with the pages. One that is true already is left alone."""

from collections.abc import Callable, Collection, Iterable

from curator.core.problems import BadInput, Refusal
from curator.core.text.names import did_you_mean
from curator.core.wiki.indexes import installer, listings, skills
from curator.core.wiki.indexes.listings import Reasons, dated, existing
from curator.core.wiki.indexes.skills import TOP_LEVEL, Scope
from curator.core.wiki.pages.base import Base
from curator.core.wiki.pages.page import Page
from curator.core.wiki.pages.revision import Revision

README = "README.md"
_README = b"""# About this knowledge base

Start at [the index](index.md). A page says what is believed now, and each of its claims cites a
descriptor in `evidence/`. What was believed before is in the page's change log.

Pages may be edited by hand. `curator wiki evolve NOTE` adds a note, `curator wiki index` brings
the indexes up to date, and `curator check` finds what is uncited or unlinked.
"""


def derive(revision: Revision) -> None:
    """Only the files that list a page which `revision` has changed, and those that are missing."""
    _derive(revision, revision.before, set(revision.touched()))


def rebuild(
    revision: Revision, earlier: Base, wanted: Collection[str] = (), retired: Collection[str] = ()
) -> None:
    """Every derived file.

    earlier: the pages that the indexes were last made from.
    wanted, retired: skills that someone has asked for, or asked to be rid of.
    """
    areas = revision.base.areas()
    for path in revision.base.files("areas"):
        if path.endswith("/area-index.md") and path.split("/")[1] not in areas:
            _empty(revision, path)
    _derive(revision, earlier, None, wanted, retired)


def _derive(
    revision: Revision,
    earlier: Base,
    changed: set[str] | None,
    wanted: Collection[str] = (),
    retired: Collection[str] = (),
) -> None:
    base = revision.base

    def is_due(path: str, pages: Iterable[Page]) -> bool:
        if changed is None or not base.tree.exists(base.full(path)):
            return True
        return any(page.path in changed for page in pages)

    if not base.tree.exists(base.full(README)):
        revision.put(README, _README, "derived")
    for listing in listings.listings(base):
        if listing.path == listings.MASTER or is_due(listing.path, listing.pages):
            old = existing(base, listing.path)
            reasons = Reasons(base, earlier, listing.path, old.text)
            revision.put(
                listing.path, listings.rendered(listing, reasons, old, revision.today), "derived"
            )
    _derive_skills(revision, is_due, wanted, retired)


def skill_for(revision: Revision, name: str) -> str:
    """The skill of the area or domain `name`, which may be the skill's own name."""
    known = {scope.name: skill for skill, scope in skills.scopes(revision.base).items()}
    if name in (*known.values(), *skills.present(revision.base)):
        return name
    if name not in known:
        message = f"there is no area or domain {name!r}; use {', '.join(known)}."
        raise BadInput("unknown-area", message + did_you_mean(name, known))
    return known[name]


def _empty(revision: Revision, path: str) -> None:
    """The index of an area whose pages are all gone goes too, if it still lists them."""
    if listings.entries_in(path, existing(revision.base, path).text):
        revision.put(path, None, "derived")


def _derive_skills(
    revision: Revision,
    is_due: Callable[[str, Iterable[Page]], bool],
    wanted: Collection[str],
    retired: Collection[str],
) -> None:
    base, today = revision.base, revision.today
    present = [skill for skill in skills.present(base) if skill.endswith(TOP_LEVEL)]
    requested = {*wanted, *(s for s in present if skills.was_requested(base, s))} - {*retired}
    scopes = skills.scopes(base)
    kept = {name: s for name, s in scopes.items() if s.is_crowded or name in requested}
    _refuse_to_retire(kept, retired)
    texts = {name: skills.finer(base, s, name in requested, today) for name, s in kept.items()}
    if TOP_LEVEL in requested:
        texts[TOP_LEVEL] = skills.top_level(base, kept, today)
    for name, lines in texts.items():
        path = skills.skill_path(name)
        if name == TOP_LEVEL or is_due(path, kept[name].pages):
            revision.put(path, dated(list(lines), existing(base, path), today), "derived")
    removed = {
        name: "retired on request" if name in retired else "its pages are too few, or gone"
        for name in present
        if name not in texts
    }
    for name in removed:
        revision.put(skills.skill_path(name), None, "derived")
    if texts or removed:
        installer.write_installer(revision, texts, removed)


def _refuse_to_retire(kept: dict[str, Scope], retired: Collection[str]) -> None:
    for name in retired:
        if name in kept:
            message = f"{kept[name].name} has so many pages that it must have an index skill"
            raise Refusal("skill-required", message)
