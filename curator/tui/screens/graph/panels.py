"""What the Graph tab draws: a row, a node with its neighbours, and the lines behind a node."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.style import Style
from rich.syntax import Syntax
from rich.text import Text

from curator.core.graph.api import (
    SCANNED_TYPES,
    Branch,
    KnowledgeGraph,
    Neighbour,
    Node,
    Place,
    excerpt,
)
from curator.core.text.display import counted, one_line, printable
from curator.tui.drawing import ACCENT, CAUTION, QUIET, Flow, clickable, heading, plain, single_line

MARKED = "marked"
_IMPORTANCE = {"high": ("▇", ACCENT), "medium": ("▄", ACCENT), "low": ("▁", QUIET)}
_SHORT_TYPES = {"wiki_page": "page", "function": "func", "entity": "term"}
_WINDOW = 6
_MOST_LINES = 200
_LINES_AT_ONCE = 20


def type_name(node: Node) -> str:
    return _SHORT_TYPES.get(node.type, node.type)


def tree_row(branch: Branch, is_closed: bool, width: int) -> Text:
    node = branch.node
    fold = "+ " if is_closed and branch.subtopics else ""
    name = single_line("  " * branch.depth, (fold, ACCENT), node.name)
    name.truncate(max(width - 6, 4), overflow="ellipsis", pad=True)
    mark = _IMPORTANCE.get(node.importance or "", " ")
    return single_line(name, (f"{branch.sources:4} ", QUIET), mark)


def hit_row(node: Node) -> Text:
    return single_line(
        (f"{type_name(node):7} ", ACCENT), one_line(excerpt(node), 120), (_home(node), QUIET)
    )


def node_panel(
    graph: KnowledgeGraph, node: Node, near: Sequence[Neighbour], marked: int | None
) -> Group:
    parts: list[RenderableType] = [
        plain(node.name if node.type != "claim" else _section(node), "bold"),
        Flow([plain(fact, QUIET) for fact in _facts(graph, node)], " · "),
    ]
    return Group(*parts, *_neighbour_lines(near, marked))


def anchored_lines(anchor: str, place: Place | None) -> Group:
    if place is None:
        return Group(
            heading(anchor), plain("This is no longer in the file. Rebuild the graph.", CAUTION)
        )
    lines = [printable(line[:500]) for line in place.lines[place.span.start :][: len(place.span)]]
    text = "\n".join(lines[:_MOST_LINES]).rstrip()
    length, lexer = text.count("\n") + 1, Syntax.guess_lexer(place.path)
    # Rich highlights and wraps all of a `Syntax` at once, and only the first lines are in view.
    code = (
        Syntax(
            text,
            lexer,
            theme="ansi_light",
            line_numbers=True,
            start_line=place.span.start + 1,
            line_range=(first + 1, min(first + _LINES_AT_ONCE, length)),
            word_wrap=True,
        )
        for first in range(0, length, _LINES_AT_ONCE)
    )
    rest = len(lines) - _MOST_LINES
    more = [plain(f"… and {counted(rest, 'more line')}", QUIET)] if rest > 0 else []
    return Group(plain(f"{place.path}:{place.span.start + 1}", ACCENT), *code, *more)


def _home(node: Node) -> str:
    return f"  {node.path}" if node.type in SCANNED_TYPES else ""


def _section(claim: Node) -> str:
    return claim.anchor.rpartition("/")[2]


def _facts(graph: KnowledgeGraph, node: Node) -> Iterator[str]:
    yield node.type.replace("wiki_", "")
    if node.type == "wiki_page":
        yield str(node.category)
    if node.importance:
        yield f"{node.importance} importance"
    if node.type in ("topic", "domain"):
        yield counted(len(graph.members(node.id)), "source")
    if node.confidence == "low":
        yield "not reviewed"
    if node.labels:
        yield ", ".join(node.labels)


def _neighbour_lines(near: Sequence[Neighbour], marked: int | None) -> Iterator[Text]:
    """Of each relation a few, and the window follows the mark."""
    first = 0
    for relation, size in Counter(neighbour.relation for neighbour in near).items():
        within = marked - first if marked is not None and marked < first + size else 0
        start = first + max(within - _WINDOW + 1, 0)
        stop = min(start + _WINDOW, first + size)
        shown = f"{start - first + 1}-{stop - first} of {size}" if size > _WINDOW else ""
        yield heading(f"{relation} {shown}")
        yield from (_neighbour(near[at], at, at == marked) for at in range(start, stop))
        first += size


def _neighbour(neighbour: Neighbour, number: int, is_marked: bool) -> Text:
    node = neighbour.node
    line = single_line(
        ("▸ " if is_marked else "  ", ACCENT),
        (f"{type_name(node):8}", QUIET),
        (one_line(node.name, 160), "reverse" if is_marked else ""),
        ("  unsure" if neighbour.weight < 0.7 else "", CAUTION),
        (_home(node), QUIET),
    )
    if is_marked:
        line.stylize(Style.from_meta({MARKED: True}))
    return clickable(line, "follow", number)
