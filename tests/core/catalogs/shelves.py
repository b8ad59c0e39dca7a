"""Writing catalogs in few words, and reading a selection back."""

from curator.core.catalogs.request import Request
from tests.support import open_desk, write


def catalog_path(folder):
    return f"src/knowledge/{folder}/knowledge-catalog.md"


def item_path(folder):
    return f"src/knowledge/{folder}/knowledge.md"


def header(fields):
    lines = (f"{key}: {value}\n" for key, value in fields.items() if value is not None)
    return "---\n" + "".join(lines).replace("needs:", "depends-on:") + "---\n\nThe body.\n"


def catalog(folder, **fields):
    """One that matches `--kind technical --phase plan`, unless `fields` say otherwise."""
    usual = {
        "artifact": "knowledge-catalog",
        "knowledge_kind": "technical",
        "load_phase": "[plan]",
        "scope": "[shared]",
    }
    return {catalog_path(folder): header(usual | fields)}


def unmatched(folder, **fields):
    return catalog(folder, scope=None, **fields)


def domain(folder, **fields):
    """One that matches `--kind domain --stage story`, unless `fields` say otherwise."""
    usual = {"knowledge_kind": "domain", "lifecycle_stage": "[story]", "load_phase": None}
    return unmatched(folder, **usual | fields)


def item(folder, **fields):
    return {item_path(folder): header({"title": "An item"} | fields)}


def shelve(root, *files):
    for some in files:
        write(root, some)


def select(root, kind="technical", **flags):
    request = Request.parse(kind, **{"phase": "plan", "stage": "story"} | flags)
    return open_desk(root).catalogs.select(request)


def buckets(selection):
    """The bucket of each asset that has one, by its folder."""
    return {
        path.removeprefix("src/knowledge/").rpartition("/")[0]: outcome.bucket
        for path, outcome in selection.outcomes.items()
        if outcome.bucket
    }


def chosen(root, *kind, **flags):
    return set(buckets(select(root, *kind, **flags)))
