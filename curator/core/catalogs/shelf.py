"""Every catalog and item that was found, and what their names refer to."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePosixPath
from typing import Generic, TypeVar

from curator.core.catalogs.assets import Asset, Catalog, Item
from curator.core.catalogs.vocabulary import CATALOG_FILE, FOLDER, ITEM_FILE, canonical
from curator.core.store.tree import Tree

A = TypeVar("A", bound=Asset)


class ByFolder(Generic[A]):
    """References are looked up here and never opened, so `../x` can lead nowhere."""

    def __init__(self, assets: Sequence[A]) -> None:
        self._exact = {asset.folder: asset for asset in assets}
        self._folded = {canonical(asset.folder): asset for asset in reversed(assets)}

    def get(self, reference: str) -> A | None:
        """In any case; of two folders that differ by case alone, the one that is spelled so."""
        return self._exact.get(reference) or self._folded.get(canonical(reference))


class Shelf:
    """`misnamed` files would be catalogs or items but for the case of their names."""

    def __init__(
        self, catalogs: Sequence[Catalog], items: Sequence[Item], misnamed: Sequence[str] = ()
    ) -> None:
        self.misnamed = misnamed
        self.catalogs = catalogs
        self.items = items
        self.catalog = ByFolder(catalogs).get
        self.item = ByFolder(items).get
        self.listed: Mapping[Catalog, Mapping[str, Item | None]] = {
            catalog: dict(self._listing(catalog)) for catalog in catalogs
        }
        """Each name in a catalog's `knowledge_items` with its item, or None if it has no file."""
        self._listers: dict[Item, list[Catalog]] = {item: [] for item in items}
        for catalog, listing in self.listed.items():
            for item in filter(None, listing.values()):
                self._listers[item].append(catalog)

    @classmethod
    def read(cls, tree: Tree) -> "Shelf":
        paths, names = tree.files(FOLDER), (f"/{CATALOG_FILE}", f"/{ITEM_FILE}")
        return cls(
            [Catalog.read(tree, path) for path in paths if path.endswith(f"/{CATALOG_FILE}")],
            [Item.read(tree, path) for path in paths if path.endswith(f"/{ITEM_FILE}")],
            [path for path in paths if path.lower().endswith(names) and not path.endswith(names)],
        )

    def listers(self, item: Item) -> Sequence[Catalog]:
        """The catalogs that list it: one as a rule, more only where catalogs are nested."""
        return self._listers[item]

    def home(self, item: Item) -> Catalog | None:
        """The catalog that lists it, or else the nearest one above it."""
        if listers := self.listers(item):
            return listers[0]
        above = (self.catalog("/".join(up.parts)) for up in PurePosixPath(item.folder).parents)
        return next(filter(None, above), None)

    def needed(self, catalog: Catalog) -> list[Catalog]:
        """Its dependencies that can be active."""
        return [found for found in map(self.catalog, catalog.needs) if found and found.is_live]

    def unresolved(self, catalog: Catalog) -> dict[str, str]:
        """Its other dependencies, each with what is wrong."""
        flaws = {reference: flaw(self.catalog(reference)) for reference in catalog.needs}
        return {reference: cause for reference, cause in flaws.items() if cause}

    def referent(self, reference: str) -> Asset | None:
        """What an item's dependency names."""
        return self.catalog(reference) or self.item(reference)

    def _listing(self, catalog: Catalog) -> Iterable[tuple[str, Item | None]]:
        prefix = f"{catalog.folder}/" if catalog.folder else ""
        return ((name, self.item(prefix + name)) for name in catalog.written("knowledge_items"))


def flaw(asset: Asset | None) -> str:
    """Why no request can make this active, as words that follow "is"; empty if one can."""
    if asset is None:
        return "missing"
    if asset.faults:
        return "malformed"
    if isinstance(asset, Catalog) and not asset.is_declared:
        return "not marked as a catalog"
    return "" if asset.status == "active" else asset.status
