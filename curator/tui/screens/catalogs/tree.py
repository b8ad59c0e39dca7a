"""The left side of the Catalogs tab: groupers, their catalogs, and those catalogs' items."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from rich.text import Text

from curator.core.catalogs.api import SHARED, Catalog, Outcome, Selection, Shelf
from curator.tui.drawing import ACCENT, BAD, CAUTION, GOOD, QUIET, single_line
from curator.tui.screens.tab import matches

BUCKET_STYLES = {"required": GOOD, "recommended": ACCENT, "optional": "", "deprecated": CAUTION}
_FAULTS = ("malformed", "missing")
_OBSTACLE_LABELS = {
    "match": "no match",
    "depends-on": "dependency",
    "kind": "other kind",
    "phase": "other phase",
    "stage": "other stage",
}


class Node(NamedTuple):
    """`key` is an asset's path, or at depth 0 a grouper's name."""

    key: str
    name: str
    depth: int
    children: Sequence["Node"] = ()

    def below(self) -> Iterator["Node"]:
        for child in self.children:
            yield child
            yield from child.below()


def grow(shelf: Shelf) -> list[Node]:
    """The groupers, `shared` first. An item that has no catalog hangs right below its grouper."""
    items: dict[Catalog, list[Node]] = defaultdict(list)
    groupers: dict[str, list[Node]] = defaultdict(list)
    for catalog, listing in shelf.listed.items():
        for name, item in listing.items():
            if item is None:
                items[catalog].append(Node(catalog.item_path(name), name, 2))
            elif shelf.home(item) is catalog:
                items[catalog].append(Node(item.path, item.name, 2))
    for item in (item for item in shelf.items if not shelf.listers(item)):
        if home := shelf.home(item):
            items[home].append(Node(item.path, item.name, 2))
        else:
            groupers[item.grouper].append(Node(item.path, item.name, 1))
    for catalog in shelf.catalogs:
        once = list(dict.fromkeys(items[catalog]))
        groupers[catalog.grouper].append(Node(catalog.path, catalog.name, 1, once))
    names = sorted(groupers, key=lambda name: (name != SHARED, name))
    return [Node(name, name or "no grouper", 0, groupers[name]) for name in names]


def opened(nodes: Iterable[Node], closed: Collection[str]) -> Iterator[Node]:
    for node in nodes:
        yield node
        if node.key not in closed:
            yield from opened(node.children, closed)


def filtered(nodes: Iterable[Node], words: str, selection: Selection) -> Iterator[Node]:
    """The assets whose path or label has these words, each below its branch."""
    for node in nodes:
        inside = list(filtered(node.children, words, selection))
        outcome = selection.outcomes[node.key] if node.depth else None
        if inside or (outcome and matches(words, node.key, label(outcome).plain)):
            yield node
            yield from inside


def label(outcome: Outcome) -> Text:
    """The bucket, or in brackets what keeps the asset out, so that no colour is needed."""
    if outcome.bucket:
        return Text(outcome.bucket, BUCKET_STYLES[outcome.bucket])
    if outcome.obstacle in _FAULTS:
        return Text.assemble(("✗ ", BAD), (outcome.obstacle, "bold"))
    if outcome.obstacle == "catalog":  # the row above says why
        return Text()
    return Text(f"({_OBSTACLE_LABELS.get(outcome.obstacle, outcome.obstacle)})", QUIET)


def draw(node: Node, selection: Selection, is_closed: bool, width: int) -> Text:
    if node.depth:
        outcome = selection.outcomes[node.key]
        right, style = label(outcome), "" if outcome.bucket else QUIET
    else:
        buckets = [selection.outcomes[asset.key].bucket for asset in node.below()]
        right, style = Text(f"{sum(map(bool, buckets))} of {len(buckets)}", QUIET), "bold"
    mark = ("+ " if is_closed else "- ") if node.children else "  "
    line = single_line((" " * node.depth + mark, QUIET), (node.name, style))
    line.truncate(max(width - right.cell_len - 1, 8), overflow="ellipsis", pad=True)
    return single_line(line, " ", right)
