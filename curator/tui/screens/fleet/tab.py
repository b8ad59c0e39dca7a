"""The Fleet tab: what many repositories say, ranked by how many say it."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from curator.core.artifacts.api import EntryKind, Fleet, Identity, Matrix, Member, Ranked, Ranking
from curator.core.desk import Desk
from curator.core.problems import CuratorError
from curator.core.store.layout import FLEET_FILE
from curator.core.text.display import counted
from curator.tui import drawing
from curator.tui.drawing import ACCENT, QUIET, single_line
from curator.tui.keymap import hint
from curator.tui.keys import bindings
from curator.tui.screens.dialogs import Picker, Sheet
from curator.tui.screens.fleet import actions, membership, mending, panels
from curator.tui.screens.fleet.outline import Outline, Subject
from curator.tui.screens.tab import Tab, matches

_ALL = "all"
# Each is asked of every row of a large fleet while a key waits, so the cheapest test comes first.
_KINDS: dict[str, Callable[[Ranked], bool]] = {
    _ALL: lambda row: True,
    "rules": lambda row: row.entry.kind is EntryKind.RULE,
    "decisions": lambda row: row.entry.kind is EntryKind.ADR,
    "prose": lambda row: row.entry.kind is EntryKind.INTENT,
    "open conflicts": lambda row: (
        (len(row.question.sides) > 1 and row.is_open)
        or (bool(row.groups) and any(group.is_conflict for group in row.groups))
    ),
    "resolved": lambda row: bool(row.verdicts) or row.is_resolved,
    "likely": lambda row: bool(row.groups),
    "some behind": lambda row: bool((row.beaten or row.question.sides[1:]) and row.behind),
}
_FILTERS = {"kind", "source", "min_count", "top"}
_TOPS = (None, 10, 25, 50)
_WIDE = 100
_MATRIX_ROWS = 50
_Read = tuple[Ranking | CuratorError, Outline, list[Member]]
_with_likely = partial(Fleet.ranking, likely=True)


class FleetTab(Tab[Ranked | Subject]):
    TITLE = "Fleet"
    BINDINGS = bindings(TITLE)
    DEFAULT_CSS = """
    FleetTab .filters { height: 1; padding: 0 1; background: $panel 50%; }
    FleetTab.-empty .filters { display: none; }
    """

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._ranking = Ranking((), {})
        self._outline = Outline()
        self._shows_tail = False
        self._entries: Sequence[Ranked] = ()
        self._fault: CuratorError | None = None
        self._shown: Ranked | Subject | None = None
        self._kind = _ALL
        self._source: str | None = None
        self._least = 1
        self._top: int | None = None
        self._members: list[Member] = []
        self._filters = Static(classes="filters")

    def compose(self) -> ComposeResult:
        yield self._filters
        yield from super().compose()

    def on_mount(self) -> None:
        self.query_one(".list").set_styles(width="42%", max_width=80)  # rows are whole sentences

    def reload(self) -> None:
        """First what recurs, then every entry, then the likely relations. Each takes longer."""
        is_listed = self._ranking.rows and not self._ranking.unread
        self._read(_with_likely if is_listed else Fleet.first_ranking)

    def _read(self, rank: Callable[[Fleet], Ranking]) -> None:
        def read() -> _Read:
            fleet = self.desk.fleet
            try:
                ranking = rank(fleet)
                return ranking, Outline.of(ranking, fleet.standards()), fleet.members()
            except CuratorError as error:
                return error, Outline(), []

        def loaded(result: _Read) -> None:
            found, self._outline, self._members = result
            self._fault = found if isinstance(found, CuratorError) else None
            self._ranking = found if isinstance(found, Ranking) else Ranking((), {})
            if self._ranking.unread:
                self._read(Fleet.ranking)
            elif self._ranking.rows and rank is not _with_likely:
                self._read(_with_likely)
            self.relist(from_top=self.rows.cursor == 0)

        self.load(read, loaded)

    def relist(self, *, from_top: bool = False) -> None:
        super().relist(from_top=from_top)
        self.set_class(not self._ranking.rows, "-empty")  # filters that match nothing stay in view
        self._filters.update(self._filter_line(), layout=False)

    def listed(self, words: str) -> Sequence[Ranked | Subject]:
        """Typing, or choosing a kind or a source, looks through the long tail too."""
        rows = self._outline.head if self._hides_tail else self._ranking.having(words)
        if self._kind != _ALL:
            rows = list(filter(_KINDS[self._kind], rows))
        if self._least > 1:
            rows = [row for row in rows if row.count >= self._least]
        if self._source is not None:
            rows = [row for row in rows if self._source in row.repositories]
        self._entries = rows[: self._top] if self._top else rows
        return self._entries if words else self._outline.grouped(self._entries)

    def identity(self, row: Ranked | Subject) -> Identity | str:
        return row.name if isinstance(row, Subject) else row.entry.identity

    def go_to(self, wanted: Hashable) -> bool:
        if self._hides_tail and all(self.identity(row) != wanted for row in self.rows.items):
            self._shows_tail = True
            self.relist()
        return super().go_to(wanted)

    def draw(self, row: Ranked | Subject) -> Text:
        if isinstance(row, Subject):
            return single_line((row.name, "bold"), (f"  {len(row.rows):,}", QUIET))
        highest = max(self._ranking.rows[0].count, 1)
        return panels.row_line(row, highest, is_narrow=self.app.size.width < _WIDE)

    def show_detail(self, *, keep_place: bool = False) -> None:
        """Most keystrokes of a filter leave the same row on top, and it never changes."""
        row, shown = self.rows.current, self._shown
        self._shown = row
        if keep_place and row is not None and row is shown:
            self.curator_app.refresh_bars()
        else:
            super().show_detail(keep_place=keep_place)

    def detail(self, row: Ranked | Subject) -> RenderableType:
        if isinstance(row, Subject):
            return panels.matrix(Matrix(row.rows[:_MATRIX_ROWS], list(self._ranking.sources)))
        key, members = row.entry.key, self._members if row.behind else ()
        kept = {member.label: member.kept[key] for member in members if key in member.kept}
        return panels.detail(row, kept)

    def empty(self) -> RenderableType:
        if self._fault:
            advice = "The file is left as it is. Fix it or restore it from git."
            return drawing.empty_state("The fleet cannot be read.", f"✗ {self._fault}\n\n{advice}")
        if self._ranking.unread:
            return drawing.empty_state("Reading the entries that only one repository has…", "")
        if self._ranking.rows:
            return drawing.empty_state("Nothing matches.", "esc clears the filters.")
        return drawing.empty_state(
            f"There are no entries in {self.desk.fleet.file} yet."
            if self._members or self.desk.fleet_file
            else "No repositories are compared yet.",
            "The rules and decisions of several repositories appear here, ranked by how many "
            f"share each. Press {hint('create')} to add their checkouts, or a folder that holds "
            "them. From a shell:",
            "curator fleet add ../billing ../ledger",
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        row = self._row
        if action in _FILTERS:
            return bool(self._ranking.rows)
        if action == "review":
            return bool(row and row.waiting) and not self.filter_box.has_focus
        if action == "reopen":
            return bool(row and (row.answers or (row.is_resolved and row.question.resolutions)))
        if action == "scope":
            return bool(row and row.entry.text)
        if action == "join":
            return bool(row and not (row.is_open or row.entry.prose))
        if action == "take_out":
            return bool(row and row.variants)
        if action == "refresh":
            return any(member.checkout for member in self._members)
        if action == "add":
            return self.desk.fleet_file in (None, FLEET_FILE)
        if action in ("remove", "ask_all"):
            return bool(self._members)
        if action in ("fold", "matrix"):
            return bool(self._entries)
        return action != "open" or row is not None

    def action_kind(self) -> None:
        names = list(_KINDS)
        self._kind = names[(names.index(self._kind) + 1) % len(names)]
        self.relist(from_top=True)

    def action_source(self) -> None:
        sources = self._ranking.sources

        def find(words: str) -> list[tuple[str | None, int]]:
            everything = [] if words else [(None, self._ranking.total)]
            return [*everything, *(item for item in sources.items() if matches(words, item[0]))]

        def draw(item: tuple[str | None, int]) -> Text:
            name = "all repositories" if item[0] is None else item[0]
            return single_line(name, (f"  {counted(item[1], 'entry', 'entries')}", QUIET))

        def picked(item: tuple[str | None, int] | None) -> None:
            if item:
                self._source = item[0]
                self.relist(from_top=True)

        self.app.push_screen(Picker("Show the entries of which repository?", find, draw), picked)

    def action_min_count(self, by: int) -> None:
        """Steps to the next count that some entry has, so that each press changes the list."""
        if self._outline.has_long_tail and self._least == 1 and self._shows_tail == (by > 0):
            self._shows_tail = by < 0
            self.relist()
            return
        counts = {row.count for row in self._ranking.rows} | {1}
        beyond = [count for count in counts if (count - self._least) * by > 0]
        self._least = min(beyond, key=lambda count: count * by, default=self._least)
        self.relist()

    def action_clear_filter(self) -> None:
        if not self.filter_box.display:
            self._kind, self._source, self._least, self._top = _ALL, None, 1, None
            self._shows_tail = False
            self.relist()
        super().action_clear_filter()

    async def action_review(self) -> None:
        if (row := self._row) and row.waiting:
            await self.curator_app.review(row.waiting)

    def action_top(self) -> None:
        self._top = _TOPS[(_TOPS.index(self._top) + 1) % len(_TOPS)]
        self.relist()

    def action_fold(self) -> None:
        actions.offer_fold(self.curator_app, self._entries, self._members)

    def action_matrix(self) -> None:
        table = Matrix(self._entries[:_MATRIX_ROWS], list(self._ranking.sources))
        title = f"Who has the top {counted(len(table.rows), 'listed entry', 'listed entries')}"
        self.app.push_screen(Sheet(title, panels.matrix(table)))

    def action_open(self) -> None:
        if row := self._row:
            actions.open_origin(self.curator_app, row, self._members)

    def action_refresh(self) -> None:
        membership.offer_refresh(self.curator_app)

    def action_add(self) -> None:
        membership.offer_adding(self.curator_app)

    def action_remove(self) -> None:
        membership.offer_removal(self.curator_app, self._members)

    def action_ask_all(self) -> None:
        self.curator_app.ask_model(None)

    def action_reopen(self) -> None:
        if row := self._row:
            mending.offer_reopening(self.curator_app, row)

    def action_scope(self) -> None:
        if row := self._row:
            mending.offer_scope(self.curator_app, row)

    def action_join(self) -> None:
        if row := self._row:
            mending.offer_join(self.curator_app, row, self._ranking)

    def action_take_out(self) -> None:
        if row := self._row:
            mending.offer_taking_out(self.curator_app, row)

    @property
    def _row(self) -> Ranked | None:
        return self.rows.current if isinstance(self.rows.current, Ranked) else None

    @property
    def _hides_tail(self) -> bool:
        is_searching = self.filter_box.value or self._kind != _ALL or self._source is not None
        return self._outline.has_long_tail and not (self._shows_tail or is_searching)

    def _filter_line(self) -> Text:
        def setting(name: str, value: str, is_set: bool) -> Text:
            style = f"bold {ACCENT}" if is_set else ""
            return single_line((f"{name} ", QUIET), (f"{value}   ", style))

        tail = f"recurring or contested ({hint('lower_count')} shows all)   "
        # Choosing a kind or a repository shows the tail, so these two give way to that note.
        kind = setting("kind", self._kind, self._kind != _ALL)
        source = setting("repository", self._source or _ALL, self._source is not None)
        return single_line(
            (f"{len(self._entries):,} of {self._ranking.total:,}   ", "bold"),
            ("reading the rest…   " * bool(self._ranking.unread), QUIET),
            (tail, ACCENT) if self._hides_tail else kind,
            setting("min count", str(self._least), self._least > 1),
            setting("top", str(self._top or _ALL), self._top is not None),
            "" if self._hides_tail else source,
        )
