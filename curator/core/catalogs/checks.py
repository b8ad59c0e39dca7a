"""What is wrong in the catalogs, whatever the request."""

from collections.abc import Iterable, Iterator

from curator.core.catalogs import dependencies
from curator.core.catalogs.assets import Asset, Catalog, Item
from curator.core.catalogs.shelf import Shelf, flaw
from curator.core.catalogs.vocabulary import ALLOWED, DEFAULTS, STEP_FIELD, canonical, either
from curator.core.problems import Finding, Severity
from curator.core.text.names import did_you_mean

_COMMON_FIELDS = ("status", "depends-on", *STEP_FIELD.values())
_ITEM_FIELDS = (*_COMMON_FIELDS, "load_scope")
_CATALOG_FIELDS = (
    *_COMMON_FIELDS,
    *("artifact", "knowledge_kind", "grouper", "mandatory", "knowledge_items"),
    *("scope", "stack", "type", "segment", "product"),
)


def check(shelf: Shelf) -> list[Finding]:
    findings = [fault for asset in (*shelf.catalogs, *shelf.items) for fault in asset.faults]
    for path in shelf.misnamed:
        message = "is ignored; write its name in lower case"
        findings.append(Finding(path, 1, "misnamed", "warning", message))
    for catalog in shelf.catalogs:
        if not catalog.faults and catalog.status != "removed":
            findings += _check_catalog(shelf, catalog)
    for item in shelf.items:
        if not item.faults and item.status != "removed":
            findings += _check_item(shelf, item)
    return sorted({*findings, *_cycles(shelf)})


def _check_catalog(shelf: Shelf, catalog: Catalog) -> Iterator[Finding]:
    if not catalog.is_declared:
        message = "is ignored; add `artifact: knowledge-catalog` to its front matter"
        if "artifact" in catalog.header and "artifact" not in catalog.header.values:
            message = "is ignored; write the key `artifact`, like all keys, in lower case"
        yield _warning(catalog, catalog.line_of("artifact"), "not-a-catalog", message)
        return
    yield from _check_fields(catalog, _CATALOG_FIELDS)
    if not catalog.is_live:
        return
    yield from _never_matches(catalog)
    for name, cause in shelf.unresolved(catalog).items():
        yield _unresolved(catalog, name, cause, shelf.catalogs)
    for name, item in shelf.listed[catalog].items():
        if item is None:
            message = f"lists {name}, but there is no {catalog.item_path(name)}; add or unlist it"
            line = catalog.line_of("knowledge_items", name)
            yield Finding(catalog.path, line, "missing-item", "error", message)


def _check_item(shelf: Shelf, item: Item) -> Iterator[Finding]:
    yield from _check_fields(item, _ITEM_FIELDS)
    home = shelf.home(item)
    if item.status != "active" or (home and not home.is_live):
        return
    if not shelf.listers(item):
        where = home.path if home else "a catalog in the folder above"
        message = f"never loads; add it to `knowledge_items` in {where}"
        yield _warning(item, 1, "unlisted-item", message)
    if item.choice("load_scope") == "stage" and not any(map(item.words, STEP_FIELD.values())):
        message = f"never loads; a stage item needs its own {either(STEP_FIELD.values())}"
        yield _warning(item, item.line_of("load_scope"), "never-selected", message)
    for name in item.needs:
        needed = shelf.referent(name)
        is_unlisted = isinstance(needed, Item) and not shelf.listers(needed)
        if cause := flaw(needed) or ("in no catalog's list" if is_unlisted else ""):
            yield _unresolved(item, name, cause, (*shelf.catalogs, *shelf.items))


def _check_fields(asset: Asset, known: tuple[str, ...]) -> Iterator[Finding]:
    by_letters = {_letters(key): key for key in known}
    for key, value in asset.header.values.items():
        if key in known:
            yield from _check_values(asset, key, value)
        elif meant := by_letters.get(_letters(key)):
            message = f"`{key}` is not read; spell it `{meant}`"
            yield _warning(asset, asset.line_of(key), "misspelt-field", message)


def _check_values(asset: Asset, key: str, value: object) -> Iterator[Finding]:
    def unknown(message: str, word: str = "") -> Finding:
        fallback = f"; it counts as {DEFAULTS[key]}" if DEFAULTS.get(key) else ""
        return _warning(asset, asset.line_of(key, word), "unknown-value", message + fallback)

    parts = value if isinstance(value, list) else [value]
    if any(isinstance(part, list | dict) for part in parts):
        yield unknown(f"`{key}` takes plain words, and what is nested in it is not read")
    elif key in DEFAULTS and len(asset.words(key)) > 1:
        yield unknown(f"`{key}` takes only one of {either(ALLOWED[key])}")
    elif key in ALLOWED:
        for word in asset.written(key):
            if canonical(word) not in ALLOWED[key]:
                yield unknown(f"`{key}` takes {either(ALLOWED[key])}, not {word!r}", word)


def _never_matches(catalog: Catalog) -> Iterator[Finding]:
    field = STEP_FIELD.get(catalog.choice("knowledge_kind"), "knowledge_kind")
    if not catalog.words(field):
        message = f"has no `{field}`, so it loads only as another catalog's dependency"
        yield Finding(catalog.path, catalog.line_of(field), "never-selected", "info", message)


def _unresolved(asset: Asset, name: str, cause: str, known: Iterable[Asset]) -> Finding:
    severity: Severity = "warning" if cause in ("deprecated", "removed") else "error"
    hint = did_you_mean(name, (other.folder for other in known)) if cause == "missing" else ""
    message = f"depends on {name}, which is {cause}; correct or remove the reference.{hint}"
    line = asset.line_of("depends-on", name)
    return Finding(asset.path, line, "unresolved-dependency", severity, message)


def _cycles(shelf: Shelf) -> Iterator[Finding]:
    live = [catalog for catalog in shelf.catalogs if catalog.is_live]
    for catalog, onward in dependencies.cycles(shelf, live).items():
        name = next(name for name in catalog.needs if shelf.catalog(name) is onward)
        link = "" if onward is catalog else f" through {name}"
        message = f"depends on itself{link}; remove one link of the cycle"
        yield _warning(catalog, catalog.line_of("depends-on", name), "dependency-cycle", message)


def _warning(asset: Asset, line: int, code: str, message: str) -> Finding:
    return Finding(asset.path, line, code, "warning", message)


def _letters(key: str) -> str:
    return "".join(filter(str.isalpha, key.casefold()))
