"""The Fleet tab: what many repositories say, ranked by how many say it."""

from collections.abc import Callable, Sequence

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from curator.core.artifacts.fleet.conflict import AGAIN, conflict_key
from curator.core.artifacts.fleet.divergence import divergence_key
from curator.core.artifacts.fleet.fold import Fold
from curator.core.artifacts.fleet.ranking import Ranked, Ranking, as_artifact
from curator.core.artifacts.model import EntryKind, Identity
from curator.core.desk import Desk
from curator.core.problems import CuratorError
from curator.core.review.inbox import Decision
from curator.core.review.verdict import REOPENED
from curator.core.text.display import counted
from curator.tui import drawing
from curator.tui.drawing import ACCENT, QUIET, single_line
from curator.tui.keys import bindings
from curator.tui.screens import fleet_panels
from curator.tui.screens.dialogs import Picker, Sheet
from curator.tui.screens.tab import Tab, matches
from curator.tui.widgets.diff_view import BriefDiff

_ALL = "all"
_KINDS: dict[str, Callable[[Ranked], bool]] = {
    _ALL: lambda row: True,
    "rules": lambda row: row.entry.kind is EntryKind.RULE,
    "decisions": lambda row: row.entry.kind is EntryKind.ADR,
    "prose": lambda row: row.entry.kind is EntryKind.INTENT,
    "open conflicts": lambda row: row.question.is_open,
    "resolved": lambda row: row.is_resolved,
}
_FILTERS = {"kind", "source", "min_count"}


class FleetTab(Tab[Ranked]):
    TITLE = "Fleet"
    BINDINGS = bindings(TITLE)
    DEFAULT_CSS = """
    FleetTab .filters { height: 1; padding: 0 1; background: $panel 50%; }
    FleetTab.-empty .filters { display: none; }
    """

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._ranking = Ranking((), {})
        self._fault: CuratorError | None = None
        self._kind = _ALL
        self._source: str | None = None
        self._least = 1
        self._filters = Static(classes="filters")

    def compose(self) -> ComposeResult:
        yield self._filters
        yield from super().compose()

    def on_mount(self) -> None:
        self.query_one(".list").set_styles(width="42%", max_width=80)  # rows are whole sentences

    def reload(self) -> None:
        def read() -> Ranking | CuratorError:
            try:
                return self.desk.fleet.ranking()
            except CuratorError as error:
                return error

        self.load(read, self._loaded)

    def _loaded(self, read: Ranking | CuratorError) -> None:
        self._fault = read if isinstance(read, CuratorError) else None
        self._ranking = read if isinstance(read, Ranking) else Ranking((), {})
        self.relist()

    def relist(self, *, from_top: bool = False) -> None:
        super().relist(from_top=from_top)
        self.set_class(not self._ranking.rows, "-empty")  # filters that match nothing stay in view
        self._filters.update(self._filter_line())

    def listed(self, words: str) -> Sequence[Ranked]:
        is_of_kind, typed = _KINDS[self._kind], words.casefold().split()
        rows = [row for row in self._ranking.rows if is_of_kind(row)]
        if self._least > 1:
            rows = [row for row in rows if row.count >= self._least]
        if self._source is not None:
            rows = [row for row in rows if self._source in row.repositories]
        for word in typed:
            rows = [row for row in rows if word in row.words]
        return rows

    def identity(self, row: Ranked) -> Identity:
        return row.entry.identity

    def draw(self, row: Ranked) -> Text:
        return fleet_panels.row_line(row, self._total)

    def detail(self, row: Ranked) -> RenderableType:
        return fleet_panels.detail(row, self._total)

    def empty(self) -> RenderableType:
        if self._fault:
            advice = "The file is left as it is. Mend it or restore it from git, then press r."
            return drawing.empty_state("The fleet cannot be read.", f"✗ {self._fault}\n\n{advice}")
        if self._ranking.rows:
            return drawing.empty_state("Nothing matches.", "esc clears the filters.")
        return drawing.empty_state(
            f"There are no entries in {self.desk.fleet.file} yet.",
            "The rules and decisions of several repositories appear here, ranked by how many "
            "share each. Extract every repository, merge the results, and press r:",
            "curator extract ../billing -o .curator/fleet/billing.md",
            f"curator merge .curator/fleet/*.md -o {self.desk.fleet.file}",
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        row = self.rows.current
        if action in _FILTERS:
            return bool(self._ranking.rows)
        if action == "review":
            return bool(row and row.waiting) and not self.filter_box.has_focus
        if action == "reopen":
            return bool(row and (row.is_resolved or row.kept_by))
        return action != "fold" or row is not None

    def action_kind(self) -> None:
        names = list(_KINDS)
        self._kind = names[(names.index(self._kind) + 1) % len(names)]
        self.relist(from_top=True)

    def action_source(self) -> None:
        sources = self._ranking.sources

        def find(words: str) -> list[tuple[str | None, int]]:
            everything = [] if words else [(None, len(self._ranking.rows))]
            return [*everything, *(item for item in sources.items() if matches(words, item[0]))]

        def draw(item: tuple[str | None, int]) -> Text:
            name = "all sources" if item[0] is None else item[0]
            return single_line(name, (f"  {counted(item[1], 'entry', 'entries')}", QUIET))

        def picked(item: tuple[str | None, int] | None) -> None:
            if item:
                self._source = item[0]
                self.relist(from_top=True)

        self.app.push_screen(Picker("Show the entries of which source?", find, draw), picked)

    def action_min_count(self, by: int) -> None:
        """Steps to the next count that some entry has, so that each press changes the list."""
        counts = {row.count for row in self._ranking.rows} | {1}
        beyond = [count for count in counts if (count - self._least) * by > 0]
        self._least = min(beyond, key=lambda count: count * by, default=self._least)
        self.relist()

    def action_clear_filter(self) -> None:
        if not self.filter_box.display:
            self._kind, self._source, self._least = _ALL, None, 1
            self.relist()
        super().action_clear_filter()

    async def action_review(self) -> None:
        if (row := self.rows.current) and row.waiting:
            await self.shell.review(row.waiting)

    def action_fold(self) -> None:
        rows = self.rows.items

        async def preview() -> None:
            with self.shell.reporting():
                fold = await self.shell.in_thread(lambda: self.desk.fleet.fold(as_artifact(rows)))
                listed = counted(len(rows), "listed entry", "listed entries")
                title = f"Fold the {listed} into {self.desk.workspace.root.name}"
                accept = "writes this" if fold.changes else ""
                sheet = Sheet(title, fleet_panels.fold_preview(fold), accept)
                self.app.push_screen(sheet, lambda accepted: self._fold(fold) if accepted else None)

        self.run_worker(preview(), group="fold", exclusive=True)

    def action_reopen(self) -> None:
        if row := self.rows.current:
            with self.shell.reporting():
                decision = self._reopening(row)
                sheet = Sheet(decision.plan.summary, BriefDiff(decision.changes), "writes this")
                self.app.push_screen(sheet, lambda yes: self._commit(decision) if yes else None)

    def _reopening(self, row: Ranked) -> Decision:
        """The later of the row's two possible answers: keeping ours, else the resolution."""
        inbox = self.desk.inbox
        if row.kept_by:
            return inbox.withdrawal(divergence_key(row.entry.key))
        proposal = inbox.get(conflict_key(row.entry.key), {AGAIN: True})
        return inbox.answer(proposal, REOPENED, self.desk.fleet.conflicts.reopening(proposal))

    def _commit(self, decision: Decision) -> None:
        with self.shell.reporting():
            self.shell.wrote(self.desk.inbox.commit(decision))

    def _fold(self, fold: Fold) -> None:
        with self.shell.reporting():
            self.shell.wrote(self.desk.history.apply(fold.changes, fold.summary))

    @property
    def _total(self) -> int:
        return max(len(self._ranking.sources), 1)

    def _filter_line(self) -> Text:
        def setting(name: str, value: str, is_set: bool) -> Text:
            return single_line((f"{name} ", QUIET), (f"{value}   ", f"bold {ACCENT}" * is_set))

        return single_line(
            (f"{len(self.rows.items):,} of {len(self._ranking.rows):,}   ", "bold"),
            setting("kind", self._kind, self._kind != _ALL),
            setting("min count", str(self._least), self._least > 1),
            setting("source", self._source or _ALL, self._source is not None),
        )
