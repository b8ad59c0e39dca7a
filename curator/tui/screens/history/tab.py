"""The History tab: every operation with its diff."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from rich.console import Group, RenderableType
from rich.text import Text

from curator.core.review.summary import reasons_given
from curator.core.store.history import Operation
from curator.core.store.layout import VERDICTS
from curator.core.store.patch import Patch
from curator.tui.drawing import CAUTION, QUIET, PathLine, empty_state, heading, plain, single_line
from curator.tui.keymap import hint
from curator.tui.keys import bindings
from curator.tui.screens.tab import Tab, matches
from curator.tui.session_history import Write
from curator.tui.sight import Offer
from curator.tui.widgets.diff_view import DiffView, verb_of

_MOST_NAMED = 8


class HistoryTab(Tab[Operation]):
    TITLE = "History"
    BINDINGS = bindings(TITLE)
    WRITES = frozenset({"revert", "revert_group"})

    _operations: Sequence[Operation] = ()

    def reload(self) -> None:
        is_being_read = self.sight.is_in_view

        def loaded(operations: list[Operation]) -> None:
            """Another program's write does not take the cursor from the row that is being read."""
            has_news = len(operations) != len(self._operations)
            self._operations = operations
            self.relist(from_top=has_news and not is_being_read)

        self.load(self.desk.history.log, loaded)

    def offer(self) -> Offer | None:
        row = self.rows.current
        return Offer(row.id, row.summary, effect=row.undone) if row else None

    def listed(self, words: str) -> Sequence[Operation]:
        return [
            op
            for op in self._operations
            if not words
            or matches(words, op.id, op.summary, op.author, *op.changed, *reasons_given(op))
        ]

    def identity(self, row: Operation) -> str:
        return row.id

    def draw(self, row: Operation) -> Text:
        when = self._local_time(row)
        is_today = when.startswith(self.desk.workspace.today())
        return single_line(
            (f"{when[11:16] if is_today else when[5:10]} ", QUIET),
            ("undone ", CAUTION) if row.undone else "",
            (row.summary, QUIET if row.undone else ""),
        )

    def detail(self, row: Operation) -> RenderableType:
        state = plain(f"Press {hint('accept')} to undo this.", QUIET)
        if row.undone:
            state = plain(f"This was undone. Press {hint('accept')} to redo it.", CAUTION)
        records = [patch for patch in row.patches if patch.path.startswith(f"{VERDICTS}/")]
        patches = [patch for patch in row.patches if patch not in records]
        return Group(
            plain(row.summary, "bold"),
            plain(f"By {row.author} on {self._local_time(row)} · {row.id}", QUIET),
            *(plain(f"Reason: {reason}") for reason in reasons_given(row)),
            state,
            Text(),
            *_files(patches),
            DiffView(patches),
            *(plain(f"The decision is saved in {patch.path}", QUIET) for patch in records),
        )

    def empty(self) -> RenderableType:
        return empty_state(
            "curator has not changed anything here yet.",
            "Every change will be listed here with its diff, and any of them can be undone. "
            "Answer a question in the Inbox to make the first.",
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        current = self.rows.current
        if action == "revert_group":
            return current is not None and bool(current.group) and not current.undone
        return action != "revert" or current is not None

    def action_revert_group(self) -> None:
        if operation := self.rows.current:
            with self.curator_app.reporting():
                undone = self.desk.history.undo_group(operation.group)
                self.curator_app.replayed(Write(self.desk.history, undone))

    def action_revert(self) -> None:
        if operation := self.rows.current:
            history = self.desk.history
            with self.curator_app.reporting():
                replay = history.redo if operation.undone else history.undo
                self.curator_app.replayed(Write(history, [replay(operation.id)]))

    def _local_time(self, operation: Operation) -> str:
        zone = self.desk.workspace.clock().tzinfo
        try:
            return f"{datetime.fromisoformat(operation.time).astimezone(zone):%Y-%m-%d %H:%M:%S}"
        except ValueError:
            return operation.time


def _files(patches: Sequence[Patch]) -> Iterator[RenderableType]:
    """Named first, since one long diff would hide that there are others."""
    if patches[1:]:
        yield from (PathLine(verb_of(patch), patch.path) for patch in patches[:_MOST_NAMED])
        if rest := patches[_MOST_NAMED:]:
            yield plain(f"and {len(rest):,} more", QUIET)
        yield heading("the changes")
