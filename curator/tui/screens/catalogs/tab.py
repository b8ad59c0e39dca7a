"""The Catalogs tab: what `curator select` would give, and why, as the controls change."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult

from curator.core.catalogs.api import (
    CATALOG_FILE,
    FOLDER,
    ITEM_FILE,
    KINDS,
    Library,
    Outcome,
    Request,
    Selection,
    check,
)
from curator.core.desk import Desk
from curator.core.problems import BadInput, Finding
from curator.core.text.display import printable
from curator.tui.drawing import BAD, GOOD, QUIET, empty_state, faults, hanging, plain, single_line
from curator.tui.keymap import hint
from curator.tui.keys import KEYS, bindings
from curator.tui.screens.catalogs import tree
from curator.tui.screens.catalogs.checklist import Checklist
from curator.tui.screens.catalogs.controls import Controls, command_line
from curator.tui.screens.catalogs.tree import Node
from curator.tui.screens.tab import Tab
from curator.tui.widgets.document_view import DocumentView

_OWN_ACTIONS = {key.call[0] for key in KEYS["Catalogs"]}


class CatalogsTab(Tab[Node]):
    TITLE = "Catalogs"
    BINDINGS = bindings(TITLE)
    FILTER_HINT = "filter by path or bucket"
    DEFAULT_CSS = """
    CatalogsTab .list { min-width: 39; }
    CatalogsTab Controls { height: auto; padding: 0 1; }
    CatalogsTab.-empty Controls { display: none; }
    CatalogsTab Checklist { display: none; max-height: 55%; padding-left: 1; }
    CatalogsTab Checklist Static { height: 1; text-wrap: nowrap; text-overflow: clip; }
    """

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.selection = Selection(Request(), {}, ())
        self._library: Library | None = None
        self._findings: Sequence[Finding] = ()
        self._groupers: Sequence[Node] = ()
        self._collapsed: set[str] = set()
        self._controls = Controls()
        self._checklist = Checklist(self._ticked)

    @property
    def request(self) -> Request:
        return self.selection.request

    def compose(self) -> ComposeResult:
        yield self._controls
        yield from super().compose()

    def compose_detail(self) -> ComposeResult:
        yield self.pane
        yield self._checklist

    def reload(self) -> None:
        self.load(self._read, self._loaded)

    def _read(self) -> tuple[Library, list[Finding]]:
        library = self.desk.catalogs.read()
        return library, check(library.shelf)

    def _loaded(self, result: tuple[Library, list[Finding]]) -> None:
        self._library, self._findings = result
        self._groupers = tree.grow(self._library.shelf)
        self._ask(self.request)

    def _ask(self, request: Request) -> None:
        if self._library:
            self.selection = self._library.select(request)
            self._controls.show(self.selection)
            self.relist()

    def listed(self, words: str) -> Sequence[Node]:
        if words.strip():
            return list(tree.filtered(self._groupers, words, self.selection))
        return list(tree.opened(self._groupers, self._collapsed))

    def identity(self, row: Node) -> str:
        return row.key

    def go_to(self, wanted: Hashable) -> bool:
        if self._collapsed and all(row.key != wanted for row in self.rows.items):
            self._collapsed.clear()
            self.relist()
        return super().go_to(wanted)

    def draw(self, row: Node) -> Text:
        is_closed = row.key in self._collapsed and not self.filter_box.value
        return tree.draw(row, self.selection, is_closed, self.rows.size.width - 4)

    def detail(self, row: Node) -> RenderableType:
        return Group(*(self._asset(row) if row.depth else self._grouper(row)))

    def foreseen(self, row: Node) -> RenderableType:
        is_file = row.depth and self.selection.outcomes[row.key].obstacle != "missing"
        return DocumentView(self.desk.workspace.tree.document(row.key)) if is_file else ""

    def empty(self) -> RenderableType:
        return empty_state(
            "There are no knowledge catalogs here.",
            "A catalog tells agents which documents to load in each phase or stage of work. "
            f"Press {hint('accept')} to preview a first one, made from the files in docs/. "
            "To write one by hand, start with these two files; `curator demo` has examples.",
            f"{FOLDER}/GROUPER/CATALOG/{CATALOG_FILE}",
            f"{FOLDER}/GROUPER/CATALOG/ITEM/{ITEM_FILE}",
        )

    async def action_start(self) -> None:
        from curator.tui.screens.catalogs.starting import offer_first_catalog

        await offer_first_catalog(self.curator_app)

    def _grouper(self, row: Node) -> Iterator[RenderableType]:
        for child in row.children:
            yield from _explained(child.name, self.selection.outcomes[child.key])

    def _asset(self, row: Node) -> Iterator[RenderableType]:
        outcome = self.selection.outcomes[row.key]
        findings_say_why = outcome.obstacle == "malformed"
        yield from _explained(row.name, Outcome(None, ()) if findings_say_why else outcome)
        if outcome.obstacle == "missing":  # its path is made of a listed name: never open that
            yield plain(row.key, QUIET)
            return
        findings = {finding for finding in self._findings if finding.path == row.key}
        views = []
        try:
            views.append(DocumentView(self.desk.workspace.tree.document(row.key)))
        except BadInput as error:
            findings.add(error.as_finding())
        if findings:
            yield from (faults(sorted(findings)), Text())
        yield from views

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "start":
            return self.has_class("-empty")
        return action not in _OWN_ACTIONS or not self.has_class("-empty")

    def on_focus(self) -> None:
        self._checklist.display = self.screen.focused is self._checklist

    def action_kind(self, kind: str = "") -> None:
        other = next(name for name in KINDS if name != self.request.kind)
        self.screen.set_focus(self)
        self._ask(self.request._replace(kind=kind or other))

    def action_step(self, step: str) -> None:
        self._ask(self.request.at(step))

    def action_turn_step(self, by: int) -> None:
        steps = self.request.steps
        self.action_step(steps[(steps.index(self.request.step) + by) % len(steps)])

    def action_capabilities(self) -> None:
        self._choose("capabilities", self.request.capabilities, "technical")

    def action_segments(self) -> None:
        self._choose("segment", self.request.segment, "domain")

    def action_products(self) -> None:
        self._choose("product", self.request.product, "domain")

    def action_grouper(self) -> None:
        grouper = self.request.grouper
        self._choose("grouper", (grouper,) if grouper else (), self.request.kind)

    def action_optional(self) -> None:
        self._ask(self.request._replace(include_optional=not self.request.include_optional))

    def action_collapse(self) -> None:
        """On an item, this closes the branch that holds it."""
        if self.rows.current is None or self.filter_box.value:
            return
        above = reversed(range(self.rows.cursor + 1))
        depth = self.rows.current.depth + bool(self.rows.current.children)
        self.rows.move_to(next(n for n in above if self.rows.items[n].depth < depth))
        self._collapsed ^= {self.rows.items[self.rows.cursor].key}
        self.relist()

    def action_copy(self) -> None:
        line = printable(command_line(self.request))
        self.app.copy_to_clipboard(line)
        self.curator_app.status.say(f"Copied: {line}")

    def _choose(self, field: str, ticked: tuple[str, ...], kind: str) -> None:
        """Open a checklist, and turn to the kind that it counts for."""
        offered = self._library.offered(field) if self._library else {}
        if offered or ticked:
            self._ask(self.request._replace(kind=kind))
            self._checklist.open(field, offered, ticked, only_one=field == "grouper")
        else:
            self.curator_app.status.mention(f"No catalog here has a value for {field}.")

    def _ticked(self, field: str, values: tuple[str, ...]) -> None:
        change: dict[str, Any] = {field: "".join(values) if field == "grouper" else values}
        self._ask(self.request._replace(**change))


def _explained(name: str, outcome: Outcome) -> Iterator[RenderableType]:
    state = tree.label(outcome) if outcome.bucket else Text("left out")
    yield single_line((f"{name}: ", "bold"), state)
    for reason in outcome.reasons:
        yield hanging(plain("✓ ", GOOD) if reason.holds else plain("✗ ", BAD), plain(reason.text))
    yield Text()
