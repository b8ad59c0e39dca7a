"""The Graph tab: the topics, and from any node to its neighbours and the lines behind it."""

from collections.abc import Hashable, Sequence

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from curator.core.desk import Desk
from curator.core.graph.api import (
    Branch,
    Cost,
    KnowledgeGraph,
    Neighbour,
    Node,
    Skipped,
    Staleness,
    neighbours,
    reshaped,
    topic_tree,
)
from curator.core.problems import Finding
from curator.core.store.changeset import ChangeSet
from curator.core.store.progress import Progress
from curator.core.text.display import counted, one_line
from curator.tui import drawing
from curator.tui.drawing import BAD, CAUTION, GOOD, QUIET, single_line
from curator.tui.keymap import hint
from curator.tui.keys import bindings
from curator.tui.screens.dialogs import Prompt, Sheet
from curator.tui.screens.graph import panels
from curator.tui.screens.graph.dialogs import PARAMS, topic_picker
from curator.tui.screens.graph.work import Making, Work
from curator.tui.screens.tab import Tab

_MOST_HITS = 100


class GraphTab(Tab[Branch]):
    """The right side shows the row's node, or the last of `_trail`, which was reached from it."""

    TITLE = "Graph"
    BINDINGS = bindings(TITLE)
    FILTER_HINT = "search"
    DEFAULT_CSS = """
    #graph-state {
        height: 1;
        padding: 0 1;
        background: $panel 50%;
        text-wrap: nowrap;
        text-overflow: ellipsis;
    }"""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._graph: KnowledgeGraph | None = None
        self._health: tuple[Cost, Staleness] | None = None
        self._work: Work | None = None
        self._closed_topics: set[str] = set()
        self._trail: list[tuple[str, int | None]] = []
        self._origin = ""
        self._marked: int | None = None
        self._state_line = Static(id="graph-state")

    @property
    def node(self) -> Node | None:
        row = self.rows.current
        if row is None or self._graph is None:
            return None
        if row.node.id != self._origin:  # the cursor has moved on
            self._origin, self._trail, self._marked = row.node.id, [], None
        return self._graph.nodes[self._trail[-1][0]] if self._trail else row.node

    @property
    def _near(self) -> list[Neighbour]:
        return neighbours(self._graph, node.id) if self._graph and (node := self.node) else []

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._state_line

    def reload(self) -> None:
        self.load(self._read, self._loaded)

    def _read(self) -> tuple[KnowledgeGraph | None, Cost, Staleness]:
        graph = self.desk.graph
        graph.as_typed("", 1)  # so that the first key of a search does not wait for the index
        return graph.current(), graph.gate(), graph.stale()

    def _loaded(self, found: tuple[KnowledgeGraph | None, Cost, Staleness]) -> None:
        self._graph, self._health = found[0], found[1:]
        if not self._graph or any(name not in self._graph.nodes for name, _ in self._trail):
            self._trail = []
        self._marked = None
        self.relist()
        self._show_state()

    def listed(self, words: str) -> Sequence[Branch]:
        if self._graph is None:
            return []
        if words.strip():
            hits = self.desk.graph.as_typed(words, _MOST_HITS)
            return [Branch(hit.node) for hit in hits if hit.node.id in self._graph.nodes]
        return list(topic_tree(self._graph, self._closed_topics))

    def identity(self, row: Branch) -> str:
        return row.node.id

    def go_to(self, wanted: Hashable) -> bool:
        """A node that the tree does not list is shown as if it had been followed to."""
        if not self._graph or wanted not in self._graph.nodes:
            return False
        if not super().go_to(wanted) and self.node:
            self._trail, self._marked = [(str(wanted), None)], None
            self.show_detail()
        return True

    def draw(self, row: Branch) -> Text:
        if self.filter_box.value.strip():
            return panels.hit_row(row.node)
        return panels.tree_row(row, row.node.id in self._closed_topics, self.rows.room)

    def detail(self, row: Branch) -> RenderableType:
        graph, node = self._graph, self.node
        assert graph and node
        way = [row.node, *(graph.nodes[name] for name, _ in self._trail)][:-1]
        crumbs = "".join(f"{one_line(step.name, 24)} › " for step in way[-3:])
        # A topic has no lines of its own, so it shows those of the source that is marked.
        is_abstract = node.type in ("topic", "domain")
        behind = self._near[self._marked].node if is_abstract and self._marked is not None else node
        return Group(
            *([single_line((crumbs, QUIET))] if crumbs else []),
            panels.node_panel(graph, node, self._near, self._marked),
            drawing.heading(""),
            panels.anchored_lines(behind.anchor, self.desk.graph.place(behind.anchor)),
        )

    def empty(self) -> RenderableType:
        return drawing.empty_state(
            f"No topics yet. Press {hint('build')} to build the graph.",
            "The graph groups your documents and code by topic, and links each page to the code "
            "it describes. Topics with no page get a suggested one in the Inbox. A build calls no "
            "model, writes to .guild/, and can be undone.",
            "curator graph build",
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        node = self.node
        if action in ("rename", "reparent", "fold"):
            return node is not None and node.type == "topic" and self._work is None
        if action in ("turn_link", "follow"):
            is_linked = bool(node and self._graph and self._graph.edges_of(node.id))
            return is_linked and not self.filter_box.has_focus
        if action == "back":
            return bool(self._trail)
        return node is not None or action not in ("edit", "collapse")

    def action_turn_link(self, by: int) -> None:
        start = self._marked if self._marked is not None else -1 if by > 0 else 0
        self._marked = (start + by) % len(self._near)
        self._show_mark()

    def action_follow(self, clicked: int | None = None) -> None:
        number = self._marked if clicked is None else clicked
        if number is None:
            self.action_turn_link(1)
            return
        self._trail.append((self._near[number].node.id, number))
        self._marked = None
        self.show_detail()

    def action_back(self) -> None:
        _, self._marked = self._trail.pop()
        self._show_mark()

    def action_collapse(self) -> None:
        if (row := self.rows.current) and row.subtopics:
            self._closed_topics ^= {row.node.id}
            self.relist()

    def action_edit(self) -> None:
        if node := self.node:
            self.curator_app.edit_file(node.path)

    def action_rename(self) -> None:
        if topic := self.node:
            self.app.push_screen(
                Prompt(f"A new name for “{topic.name}”", topic.name, writes=True),
                lambda name: self._reshape(topic, "rename", "name", name != topic.name and name),
            )

    def action_reparent(self) -> None:
        self._pick_topic("move")

    def action_fold(self) -> None:
        self._pick_topic("fold")

    def action_build(self) -> None:
        if self._work:
            self._work.cancel()
        elif self._health and self._health[0].gate == "confirm":
            question = drawing.plain(
                f"{counted(self._health[0].files, 'file')}: {self._health[0].reason}.\n\n"
                "The tokens only estimate its size: a build calls no model. It can be cancelled "
                "while it runs, and undone afterwards."
            )
            sheet = Sheet("This is a large build", question, accept="builds it")
            self.app.push_screen(sheet, lambda yes: self._build(confirmed=True) if yes else None)
        else:
            self._build(confirmed=False)

    def _build(self, *, confirmed: bool) -> None:
        skipped: list[Skipped] = []

        def make(progress: Progress) -> tuple[ChangeSet, str]:
            made = self.desk.graph.build(confirmed=confirmed, progress=progress)
            skipped.extend(made.skipped)
            return made.changes, made.summary

        self._start(make, skipped)

    def _pick_topic(self, choice: str) -> None:
        if self._graph and (topic := self.node):
            self.app.push_screen(
                topic_picker(self._graph, topic, choice, writes=True),
                lambda other: self._reshape(topic, choice, PARAMS[choice], other),
            )

    def _reshape(self, topic: Node, choice: str, param: str, value: object) -> None:
        def make(progress: Progress) -> tuple[ChangeSet, str]:
            desk = self.desk
            decision = reshaped(desk.graph, desk.inbox, topic.id, choice, {param: value}, progress)
            return decision.changes, decision.plan.summary

        if value:
            self._start(make, [])

    def _start(self, make: Making, skipped: Sequence[Skipped]) -> None:
        work = self._work = Work()

        async def run() -> None:
            ticking = self.set_interval(0.1, self._show_state)
            await work.run(self.curator_app, make)
            ticking.stop()
            self._work = None
            self._show_state()
            if skipped and self.display and len(self.app.screen_stack) == 1:
                found = (Finding(path, 1, "", "warning", reason) for path, reason in skipped)
                self.app.push_screen(Sheet("The build skipped these files", drawing.faults(found)))

        self._show_state()
        self.run_worker(run())

    def _show_mark(self) -> None:
        self.show_detail(keep_place=True)
        self.pane.reveal(panels.MARKED)

    def _show_state(self) -> None:
        if self._work:
            task, done, total = self._work.state
            line = single_line(
                drawing.bar(done / max(total, 1)), f" {task}… ", (f"{hint('build')} cancels", QUIET)
            )
        elif self._health:
            line = _health_line(*self._health, is_built=bool(self._graph))
        else:
            line = Text()
        self._state_line.update(line)
        self.curator_app.refresh_bars()


def _health_line(cost: Cost, stale: Staleness, *, is_built: bool) -> Text:
    size = (f" · {counted(cost.files, 'file')}", QUIET)
    if cost.gate == "abort":
        return single_line(("✗ Too large to build: ", BAD), cost.reason)
    if is_built and stale:
        advice = f" Press {hint('build')} to rebuild. Why: {stale.reason}"
        return single_line(("! Out of date.", CAUTION), advice, size)
    return single_line(("✓ Up to date", GOOD) if is_built else "Not built yet", size)
