"""Whether a catalog, taken alone, fits a request."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from curator.core.catalogs.assets import Asset, Catalog
from curator.core.catalogs.request import Request
from curator.core.catalogs.vocabulary import (
    CAPABILITY_TYPES,
    PATTERNS_FOLDER,
    SHARED,
    canonical,
    canonical_all,
    either,
)
from curator.core.problems import BadInput
from curator.core.store.layout import CONFIG
from curator.core.store.workspace import Workspace

_TYPES_SETTING = "catalogs.capability_types"


class Reason(NamedTuple):
    """One thing that speaks for an asset (`holds`) or against it."""

    code: str
    holds: bool
    text: str


class Matcher(NamedTuple):
    """`default_groupers` is empty where all groupers count."""

    capability_types: Mapping[str, tuple[str, ...]] = CAPABILITY_TYPES
    default_groupers: tuple[str, ...] = ()

    @classmethod
    def of(cls, workspace: Workspace) -> "Matcher":
        projects = workspace.tree.folders(PATTERNS_FOLDER)
        return cls(
            capability_types(workspace), canonical_all([SHARED, *projects]) if projects else ()
        )

    def capabilities(self, catalog: Catalog) -> dict[str, str]:
        """Each capability that would match it, with the field's value that makes it so."""
        found = {word: f"stack {word}" for word in catalog.words("stack")}
        for word in catalog.words("type"):
            rows = (name for name, types in self.capability_types.items() if word in types)
            found = dict.fromkeys((word, *rows), f"type {word}") | found
        return found

    def filters(self, catalog: Catalog, request: Request) -> Iterator[Reason]:
        """The catalog is matched if all of these hold."""
        kind = catalog.choice("knowledge_kind")
        if kind != request.kind:
            said = f"it is {kind} knowledge" if kind else "it has no valid knowledge_kind"
            yield Reason("kind", False, f"{said}, and the request is for {request.kind}")
            return
        yield step_filter(catalog, request)
        if catalog.grouper == SHARED:
            yield Reason("match", True, "its grouper is shared, which matches any request")
        elif request.is_technical:
            yield self._technical_match(catalog, request)
        else:
            yield _domain_match(catalog, request)
        yield from self._grouper_filter(catalog, request)

    def _technical_match(self, catalog: Catalog, request: Request) -> Reason:
        if SHARED in catalog.words("scope"):
            return Reason("match", True, "its scope is shared, which matches any request")
        offered = self.capabilities(catalog)
        if hit := next((name for name in request.capabilities if name in offered), None):
            return Reason("match", True, f"its {offered[hit]} matches the capability {hit}")
        if not offered:
            return Reason("match", False, "it has no stack or type for a capability to match")
        return Reason("match", False, f"it needs the capability {either(sorted(offered))}")

    def _grouper_filter(self, catalog: Catalog, request: Request) -> Iterator[Reason]:
        said = f"its grouper is {catalog.grouper or 'not given'}"
        if request.grouper == catalog.grouper != "":
            yield Reason("grouper", True, f"{said}, as asked")
        elif request.grouper:
            yield Reason("grouper", False, f"{said}, not {request.grouper}")
        elif self.default_groupers and catalog.grouper not in self.default_groupers:
            yield Reason("grouper", False, f"{said}, which has no folder in {PATTERNS_FOLDER}/")


def step_filter(asset: Asset, request: Request) -> Reason:
    field = request.step_field
    steps = asset.words(field)
    if request.step in steps:
        return Reason(request.axis, True, f"its {field} includes {request.step}")
    if not steps:
        return Reason(request.axis, False, f"it has no {field}")
    return Reason(request.axis, False, f"its {field} is {', '.join(steps)}, not {request.step}")


def capability_types(workspace: Workspace) -> dict[str, tuple[str, ...]]:
    """The built-in table, with the rows that the workspace's settings replace or add."""
    table: dict[str, tuple[str, ...]] = dict(CAPABILITY_TYPES)
    rows: dict[str, object] = workspace.settings.get(_TYPES_SETTING, {})
    for name, row in rows.items():
        types = row.split(",") if isinstance(row, str) else row
        if not isinstance(types, list) or not all(isinstance(word, str) for word in types):
            message = f'`{_TYPES_SETTING}.{name}` must be a list of types, such as ["rest"]'
            raise BadInput("bad-settings", message, CONFIG)
        table[canonical(name)] = canonical_all(types)
    return table


def _domain_match(catalog: Catalog, request: Request) -> Reason:
    if not catalog.words("segment"):
        return Reason("match", True, "it has no segment, so it applies to all of them")
    wanted = []
    for field, asked in (("segment", request.segment), ("product", request.product)):
        offered = catalog.words(field)
        if hit := next((word for word in asked if word in offered), None):
            return Reason("match", True, f"its {field} includes {hit}")
        if offered:
            wanted.append(f"the {field} {either(offered)}")
    return Reason("match", False, f"it needs {', or '.join(wanted)}")
