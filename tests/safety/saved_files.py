"""Each kind of file that curator reads, with what a person would see of it."""

import json
from collections.abc import Callable
from typing import NamedTuple

from tests.core.artifacts import fleets
from tests.core.wiki import wikis
from tests.learnings import CACHE, CACHE_DRAFT, CACHE_TEXT
from tests.safety import office
from tests.safety.office import command
from tests.support import open_desk


class Kind(NamedTuple):
    """`see(root, path)` gives the result, in which the clean file shows `shows`."""

    path: str
    text: str
    beside: dict
    see: Callable
    shows: str


class Refused(Exception):
    pass


def _json(root, *arguments):
    ran = command(root, *arguments, "--json")
    if ran.status:
        raise Refused(ran.err)
    return ran.json


def _overlap(root, draft):
    found = _json(root, "overlap", draft)
    scores = [(c["title"], c["points"], round(c["similarity"], 2)) for c in found["candidates"]]
    return found["decision"], scores


def _learning(root, path):
    hits = _json(root, "search", "café")
    return [hit["title"] for hit in hits], _overlap(root, "draft.md")


def _draft(root, path):
    asked = open_desk(root).inbox.survey("learning").proposals
    return [(p.title, p.suggested) for p in asked], _overlap(root, path)


def _note(root, path):
    plan = _json(root, "wiki", "evolve", path, "--dry-run")
    return plan["source"]["date"], [(c["text"], c["page"]) for c in plan["claims"]]


def _plan(root, path):
    plan = _json(root, "wiki", "evolve", "note.md", "--plan", path, "--dry-run")
    return [(claim["text"], claim["page"]) for claim in plan["claims"]]


def _page(root, path):
    pages = open_desk(root).wiki.base().pages.values()
    return [(p.title, p.status, p.edges, [(b.text, b.cites) for b in p.held]) for p in pages]


def _selection(root, path):
    return command(root, *office.SELECT).out.lower()


def _entries(*arguments):
    fields = ("kind", "key", "text", "question", "decision", "context", "status")
    return lambda root, path: [
        [entry.get(name) for name in fields]
        for entry in _json(root, *(a.format(path) for a in arguments))["entries"]
    ]


def _settings(root, path):
    return [hit["path"] for hit in _json(root, "search", "tariff")]


def _accented(text):
    return text.replace("Checkout shows", "The café shows")


_NOTE = wikis.PRD + "- The café pays by card.\n"
_CLAIM = {"text": "A café pays by card.", "quote": "The café pays by card.", "action": "create"}
_CLAIM |= {"page": wikis.EXPORT, "title": "Cafés"}
_PLAN = json.dumps({"version": 1, "claims": [_CLAIM]}, indent=2, ensure_ascii=False) + "\n"
_PAGE = wikis.page("Café export", "The café pays by card.", edges=[("supports", "a.md")])
_CATALOGS = {path: office.FILES[path] for path in (office.CATALOG, office.ITEM)}
_ARTIFACT = fleets.fleet_text(fleets.answer("billing", "Ask the café."))
_RECORD = "---\nstatus: superseded\ndate: 2026-01-05\n---\n\n# Job queue\n\n## Context\n\n"
_RECORD += "Jobs get lost.\n\n## Decision\n\nUse the café's Redis.\n"
_RULES = fleets.rule_file("Never log a café's address.", "Use pnpm for every install.")
_SETTINGS = 'version = 1\n\n[learnings]\nfolder = "café"\n'
_EXTRACT = _entries("extract", ".")
KINDS = {
    "learning": Kind(CACHE, _accented(CACHE_TEXT), {"draft.md": CACHE_DRAFT}, _learning, "update"),
    "draft": Kind(office.DRAFT, _accented(CACHE_DRAFT), {CACHE: CACHE_TEXT}, _draft, "The café"),
    "note": Kind(office.NOTE, _NOTE, {}, _note, "2026-03-02"),
    "plan": Kind("plan.json", _PLAN, {"note.md": _NOTE}, _plan, "A café pays"),
    "page": Kind(office.PAGE, _PAGE, {}, _page, "The café pays"),
    "catalog": Kind(office.CATALOG, _CATALOGS[office.CATALOG], _CATALOGS, _selection, "migrations"),
    "item": Kind(office.ITEM, _CATALOGS[office.ITEM], _CATALOGS, _selection, "migrations"),
    "artifact": Kind("fleet.md", _ARTIFACT, {}, _entries("merge", "{}"), "Ask the café."),
    "record": Kind(office.RECORD, _RECORD, {}, _EXTRACT, "superseded"),
    "rules": Kind(office.RULES, _RULES, {}, _EXTRACT, "Never log a café's address."),
    "settings": Kind(office.SETTINGS, _SETTINGS, {"café/a.md": CACHE_TEXT}, _settings, "café/a.md"),
}
