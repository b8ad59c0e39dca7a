"""Selecting: match catalogs, follow their dependencies, then weigh their items."""

from collections.abc import Iterator

from curator.core.catalogs import dependencies
from curator.core.catalogs.assets import Asset, Catalog, Item
from curator.core.catalogs.matching import Matcher, Reason, step_filter
from curator.core.catalogs.request import Request
from curator.core.catalogs.selection import Outcome, Selection
from curator.core.catalogs.shelf import Shelf, flaw
from curator.core.catalogs.vocabulary import ACTIVE_BUCKETS, CATALOG_FILE, FOLDER


def select(shelf: Shelf, matcher: Matcher, request: Request) -> Selection:
    run = _Run(shelf, matcher, request)
    outcomes = {catalog.path: run.catalog_outcome(catalog) for catalog in shelf.catalogs}
    outcomes |= {item.path: run.item_outcome(item) for item in shelf.items}
    outcomes |= dict(run.missing_items())
    log = list(dict.fromkeys(run.warnings()))
    if not shelf.catalogs:
        log.append(f"[INFO] there is no {CATALOG_FILE} under {FOLDER}/")
    elif not any(outcome.bucket for outcome in outcomes.values()):
        log.append("[INFO] no knowledge asset matches this request; --explain says why")
    return Selection(request, dict(sorted(outcomes.items())), log)


class _Run:
    """One request. Each asset's tests both decide about it and explain it."""

    def __init__(self, shelf: Shelf, matcher: Matcher, request: Request) -> None:
        self._shelf, self._matcher, self._request = shelf, matcher, request
        self._tests: dict[Asset, list[Reason]] = {
            catalog: list(self._catalog_tests(catalog)) for catalog in shelf.catalogs
        }
        matched = [catalog for catalog in shelf.catalogs if self._is_wanted(catalog)]
        self._active = dependencies.place(shelf, matched)
        self._cycles = dependencies.cycles(shelf, self._active)
        self._tests |= {item: list(self._item_tests(item)) for item in shelf.items}
        in_scope = [item for item in shelf.items if self._is_wanted(item)]
        self._unmet = dependencies.unmet(shelf, self._active, in_scope)

    def catalog_outcome(self, catalog: Catalog) -> Outcome:
        if catalog not in self._active:
            return self._inactive(catalog)
        bucket, root, via = self._active[catalog]
        reasons = list(self._tests[catalog]) if self._passes(catalog) else []
        if via:
            link = "" if via is root else f" through {via.folder}"
            text = f"{root.folder}, which is {bucket}, depends on it{link}"
            reasons.insert(0, Reason("promoted" if reasons else "dependency", True, text))
        elif bucket != "optional":
            reasons.append(Reason("mandatory", True, f"it is {bucket} whenever it matches"))
        for name, cause in self._shelf.unresolved(catalog).items():
            text = f"its dependency {name} is {cause}, and is not loaded"
            reasons.append(Reason("unresolved", False, text))
        return Outcome(bucket, reasons)

    def item_outcome(self, item: Item) -> Outcome:
        catalog = self._best_lister(item)
        if catalog is None or not self._is_wanted(item):
            return self._inactive(item)
        if name := self._unmet.get(item):
            cause = flaw(self._shelf.referent(name)) or "not selected"
            text = f"it depends on {name}, which is {cause}"
            return Outcome(None, [Reason("depends-on", False, text)])
        met = [
            Reason("depends-on", True, f"it depends on {n}, which is selected") for n in item.needs
        ]
        return Outcome(self._active[catalog].bucket, [*self._tests[item], *met])

    def missing_items(self) -> Iterator[tuple[str, Outcome]]:
        for catalog, listing in self._shelf.listed.items():
            for name in (name for name, item in listing.items() if item is None):
                text = f"{catalog.folder} lists it, but there is no such file"
                yield catalog.item_path(name), Outcome(None, [Reason("missing", False, text)])

    def warnings(self) -> Iterator[str]:
        for catalog in self._shelf.catalogs:
            if catalog.faults:
                yield f"[WARN] malformed frontmatter: {catalog.path}"
            elif catalog in self._active:
                yield from self._warnings_of(catalog)

    def _warnings_of(self, catalog: Catalog) -> Iterator[str]:
        for name in self._shelf.unresolved(catalog):
            yield f"[WARN] unresolved knowledge depends-on: {catalog.path} ({name})"
        if catalog in self._cycles:
            yield f"[WARN] cycle detected in knowledge depends-on: {catalog.path}"
        for name, item in self._shelf.listed[catalog].items():
            if item is None:
                yield f"[WARN] missing knowledge item: {catalog.item_path(name)}"
            elif item.faults:
                yield f"[WARN] malformed frontmatter: {item.path}"
            elif item in self._unmet:
                yield f"[SKIP] {item.path}: depends-on not satisfied ({self._unmet[item]})"

    def _catalog_tests(self, catalog: Catalog) -> Iterator[Reason]:
        if catalog.faults:
            yield _malformed(catalog)
        elif not catalog.is_declared:
            yield Reason("undeclared", False, "it lacks `artifact: knowledge-catalog`")
        else:
            yield from self._status_test(catalog)
            yield from self._matcher.filters(catalog, self._request)
            if catalog.is_live and catalog.choice("mandatory") == "optional":
                yield self._only_with_optional("optional")

    def _item_tests(self, item: Item) -> Iterator[Reason]:
        if item.faults:
            yield _malformed(item)
            return
        yield self._catalog_test(item)
        yield from self._status_test(item)
        if item.choice("load_scope") == "stage":
            yield step_filter(item, self._request)
        else:
            yield Reason("baseline", True, "it is baseline, so it loads with its catalog")

    def _catalog_test(self, item: Item) -> Reason:
        if catalog := self._best_lister(item):
            text = f"its catalog {catalog.folder} is {self._active[catalog].bucket}"
            return Reason("catalog", True, text)
        home = self._shelf.home(item)
        if home and (not home.is_declared or self._shelf.listers(item)):
            cause = flaw(home) or "left out"
            return Reason("catalog", False, f"its catalog {home.folder} is {cause}")
        return Reason("unlisted", False, "no catalog lists it in knowledge_items")

    def _status_test(self, asset: Asset) -> Iterator[Reason]:
        if asset.status == "removed":
            yield Reason("removed", False, "its status is removed")
        elif asset.status == "deprecated":
            yield self._only_with_optional("deprecated")

    def _only_with_optional(self, what: str) -> Reason:
        asked = self._request.include_optional
        how = "included" if asked else "not included"
        return Reason(what, asked, f"it is {what}, and optional assets are {how}")

    def _best_lister(self, item: Item) -> Catalog | None:
        active = (catalog for catalog in self._shelf.listers(item) if catalog in self._active)
        return min(active, key=lambda c: ACTIVE_BUCKETS.index(self._active[c].bucket), default=None)

    def _passes(self, asset: Asset) -> bool:
        return all(reason.holds for reason in self._tests[asset])

    def _is_wanted(self, asset: Asset) -> bool:
        return self._passes(asset) and asset.status == "active"

    def _inactive(self, asset: Asset) -> Outcome:
        if self._passes(asset):  # and yet not active, which only a deprecated one can be
            return Outcome("deprecated", self._tests[asset])
        return Outcome(None, [reason for reason in self._tests[asset] if not reason.holds])


def _malformed(asset: Asset) -> Reason:
    fault = asset.faults[0]
    return Reason("malformed", False, f"it is malformed at line {fault.line}: {fault.message}")
