"""Following `depends-on`. Nothing here recurses, so a chain may be of any length."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from curator.core.catalogs.assets import Asset, Catalog, Item
from curator.core.catalogs.shelf import Shelf
from curator.core.catalogs.vocabulary import ACTIVE_BUCKETS

Edges = Callable[[Catalog], Iterable[Catalog]]


class Placement(NamedTuple):
    """`root` is the matched catalog that set the bucket, and `via` the last link from it."""

    bucket: str
    root: Catalog
    via: Catalog | None = None


def place(shelf: Shelf, matched: Collection[Catalog]) -> dict[Catalog, Placement]:
    """The active catalogs. Higher buckets spread first, so the order of files cannot matter."""
    placed: dict[Catalog, Placement] = {}
    for bucket in ACTIVE_BUCKETS:
        queue = [c for c in matched if c.choice("mandatory") == bucket and c not in placed]
        placed |= {catalog: Placement(bucket, catalog) for catalog in queue}
        for catalog in queue:
            for needed in shelf.needed(catalog):
                if needed not in placed:
                    placed[needed] = Placement(bucket, placed[catalog].root, catalog)
                    queue.append(needed)
    return placed


def cycles(shelf: Shelf, catalogs: Collection[Catalog]) -> dict[Catalog, Catalog]:
    """Each catalog that reaches itself, with its dependency that leads back.

    Those are the ones with an edge inside their strongly connected component (Kosaraju).
    """
    finished = _post_order(catalogs, shelf.needed, set())
    dependents: dict[Catalog, list[Catalog]] = {catalog: [] for catalog in finished}
    for catalog in finished:
        for needed in shelf.needed(catalog):
            dependents[needed].append(catalog)
    seen: set[Catalog] = set()
    component = {
        member: leader
        for leader in reversed(finished)
        for member in _post_order([leader], dependents.__getitem__, seen)
    }
    return {
        catalog: needed
        for catalog in catalogs
        for needed in reversed(shelf.needed(catalog))
        if component[needed] is component[catalog]
    }


def unmet(shelf: Shelf, active: Collection[Catalog], items: Collection[Item]) -> dict[Item, str]:
    """The items that drop out, each with its first dependency that is unmet at the end."""
    kept: set[Asset] = {*active, *items}

    def lacking(item: Item) -> str:
        return next((name for name in item.needs if shelf.referent(name) not in kept), "")

    while dropped := [item for item in items if item in kept and lacking(item)]:
        kept.difference_update(dropped)
    return {item: lacking(item) for item in items if item not in kept}


def _post_order(starts: Iterable[Catalog], edges: Edges, seen: set[Catalog]) -> list[Catalog]:
    finished: list[Catalog] = []
    stack = [(start, False) for start in starts]
    while stack:
        catalog, is_finished = stack.pop()
        if is_finished:
            finished.append(catalog)
        elif catalog not in seen:
            seen.add(catalog)
            stack += [(catalog, True), *((following, False) for following in edges(catalog))]
    return finished
