"""A workspace's catalogs: the way in for every front end."""

from collections.abc import Iterator
from typing import NamedTuple

from curator.core.catalogs import selecting
from curator.core.catalogs.assets import Catalog
from curator.core.catalogs.matching import Matcher, capability_types
from curator.core.catalogs.request import Request
from curator.core.catalogs.selection import Selection
from curator.core.catalogs.shelf import Shelf
from curator.core.problems import BadInput, Finding
from curator.core.store.workspace import Workspace
from curator.core.text.names import did_you_mean


class Library(NamedTuple):
    """The catalogs as they were read once. It answers any number of requests without the disk."""

    shelf: Shelf
    matcher: Matcher

    def select(self, request: Request) -> Selection:
        return selecting.select(self.shelf, self.matcher, request)

    def offered(self, field: str) -> dict[str, list[Catalog]]:
        """The values worth asking for in this field of a request, and the catalogs behind each."""
        found: dict[str, list[Catalog]] = {}
        for catalog in self.shelf.catalogs:
            if catalog.is_declared and catalog.status != "removed":
                for value in filter(None, self._values(catalog, field)):
                    found.setdefault(value, []).append(catalog)
        return dict(sorted(found.items()))

    def likely_typos(self, request: Request) -> Iterator[str]:
        """A capability that no catalog has is ordinary, unless it is nearly one that some have."""
        known = self.offered("capabilities") if request.capabilities else {}
        for word in request.capabilities:
            alike = [name.lower() for name in known if name[:2].lower() == word[:2]]
            if alike and word not in alike and (hint := did_you_mean(word, alike, 80)):
                yield f"[INFO] no catalog has the capability {word!r}.{hint}"

    def _values(self, catalog: Catalog, field: str) -> tuple[str, ...]:
        if field == "capabilities":
            return tuple(self.matcher.capabilities(catalog))
        return (catalog.grouper,) if field == "grouper" else catalog.words(field)


class Catalogs:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def read(self) -> Library:
        return Library(Shelf.read(self._workspace.tree), Matcher.of(self._workspace))

    def select(self, request: Request) -> Selection:
        library = self.read()
        selection = library.select(request)
        return selection._replace(log=[*selection.log, *library.likely_typos(request)])

    def check(self) -> list[Finding]:
        from curator.core.catalogs import checks  # `select` need not pay for it

        findings = checks.check(Shelf.read(self._workspace.tree))
        try:
            capability_types(self._workspace)
        except BadInput as error:
            findings.insert(0, error.as_finding())
        return findings
