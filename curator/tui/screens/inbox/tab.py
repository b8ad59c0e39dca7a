"""The Inbox tab: one queue of questions, whatever their kind."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.events import Click
from textual.widgets import Static

from curator.core.desk import Desk
from curator.core.problems import CuratorError, Finding
from curator.core.review.proposal import Params, Proposal, Survey
from curator.core.store.history import Operation
from curator.core.text.display import counted, one_line, printable
from curator.tui import drawing
from curator.tui.background import Superseded
from curator.tui.drawing import ACCENT, BAD, QUIET, single_line
from curator.tui.keymap import hint
from curator.tui.keys import bindings
from curator.tui.screens.dialogs import Prompt, Sheet
from curator.tui.screens.inbox import panels
from curator.tui.screens.inbox.queue import Queue
from curator.tui.screens.inbox.review import Review
from curator.tui.screens.tab import Tab
from curator.tui.widgets.diff_view import DiffView
from curator.tui.widgets.pane import Pane

if TYPE_CHECKING:
    from curator.core.review.batch import Outcome

_ON_A_QUESTION = {"accept", "turn_choice", "later", "why", "mark", "mark_all"}


class ChoiceBar(Static):
    ALLOW_SELECT = False

    def on_click(self, event: Click) -> None:
        if action := event.style.meta.get("action"):
            self.post_message(Pane.Clicked(action, tuple(event.style.meta["arguments"])))


class InboxTab(Tab[Proposal | Finding]):
    """A file that could not be asked about is listed last, with the cause."""

    TITLE = "Inbox"
    BINDINGS = bindings(TITLE)
    DEFAULT_CSS = """
    ChoiceBar { display: none; padding: 0 1; background: $panel 50%; }
    #progress { height: 1; padding: 0 1; background: $panel 50%; text-wrap: nowrap; }
    """

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.review: Review | None = None
        self._queue = Queue()
        self._prepared: Review | None = None
        self._progress = Static(id="progress")
        self._choice_bar = ChoiceBar()

    @property
    def label(self) -> str:
        return f"{self.TITLE} {len(self._queue)}" if self._queue else self.TITLE

    def unwritten(self) -> Sequence[str]:
        return self._queue.typed()

    def compose_list(self) -> ComposeResult:
        yield from super().compose_list()
        yield self._progress

    def compose_detail(self) -> ComposeResult:
        yield self.pane
        yield self._choice_bar

    def reload(self) -> None:
        quick = partial(self.desk.inbox.survey, costly=False)
        self.load(quick, self._loaded_quick, patient=bool(self._queue))

    def _loaded_quick(self, quick: Survey) -> None:
        """The costly questions from before stay listed while they are being worked out again."""
        inbox, before = self.desk.inbox, self._queue.survey.proposals
        self.load(lambda: quick + inbox.survey(costly=True), self._loaded_all, patient=True)
        self._loaded(Survey([p for p in before if inbox.is_costly(p)]) + quick)

    def _loaded_all(self, survey: Survey) -> None:
        self._loaded(survey)
        if self.shell.opened_by_default and not self.rows.items:
            self.app.call_later(self.shell.action_show_tab, "Learnings")

    def _loaded(self, survey: Survey) -> None:
        if returned := self._queue.renew(survey):
            self.awaited = returned[0]
        self.relist()

    def relist(self, *, from_top: bool = False) -> None:
        super().relist(from_top=from_top)
        self._progress.update(panels.progress(self._queue))

    def listed(self, words: str) -> Sequence[Proposal | Finding]:
        return self._queue.listed(words)

    def identity(self, row: Proposal | Finding) -> str:
        return row.key if isinstance(row, Proposal) else row.path

    def draw(self, row: Proposal | Finding) -> Text:
        if isinstance(row, Finding):
            return single_line(("✗ ", BAD), row.path.rpartition("/")[2])
        room = 13 if self.rows.size.width > 50 else 10 if self.rows.size.width > 32 else 1
        kind = f"{one_line(row.kind, room) if room > 1 else row.kind[0]:{room}} "
        mark = ("[x] " if row.key in self._queue.marked else "[ ] ") if self._queue.marked else ""
        return single_line(
            mark, (kind, ACCENT), (row.title, QUIET if row.key in self._queue.later else "")
        )

    def detail(self, row: Proposal | Finding) -> RenderableType:
        if isinstance(row, Finding):
            advice = drawing.plain("\nThe file is left as it is until you mend it.", QUIET)
            return Group(drawing.faults([row]), advice)
        self.review = self._queue.review_of(row)
        if self.review.adopt(self._prepared):
            self._prepared = None
            self.call_after_refresh(self.show_detail, keep_place=True)  # as the files are now
        else:
            self.review.preview(self.desk.inbox)
        if self.shell.live:
            self.run_worker(self._prepare_next())
        self._choice_bar.update(panels.choices(self.review, len(self._queue.marked)))
        alike = [p.key for p in self.rows.items if isinstance(p, Proposal) and p.kind == row.kind]
        place = f"{row.kind} {alike.index(row.key) + 1} of {len(alike)}"
        return panels.question(self.review, place, self.app.size.height < 30)

    async def _prepare_next(self) -> None:
        """While a person reads one question, so that the next can be drawn at once."""
        shown, following = self.review, self.rows.items[self.rows.cursor + 1 :][:1]
        for row in (row for row in following if isinstance(row, Proposal)):
            copy = replace(self._queue.review_of(row))
            preview = partial(copy.preview, self.desk.inbox)
            with suppress(Superseded):
                await self.shell.background.run(preview, lambda: self.review is shown, patient=True)
                self._prepared = copy

    def show_detail(self, *, keep_place: bool = False) -> None:
        if left := self.review:  # a plan holds whole files, and a fleet's has many megabytes
            left.plan = None
            if left == Review(left.proposal):
                self._queue.reviews.pop(left.proposal.key, None)
        self.review = None
        super().show_detail(keep_place=keep_place)
        self._choice_bar.display = self.review is not None

    def empty(self) -> RenderableType:
        if self.is_loading:
            return drawing.empty_state("Looking for more questions…", "")
        message = self.shell.sitting.commit_message()
        return panels.all_done(len(self._queue.answered), message, self.desk.reviews_branch)

    def adjust(
        self, params: Params | None = None, choice: str | None = None, why: str | None = None
    ) -> None:
        if review := self.review:
            review.adjust(params or {})
            review.chosen = choice or review.chosen
            review.why = review.why if why is None else why
            self.show_detail(keep_place=True)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        review = self.review
        if action in _ON_A_QUESTION:
            return review is not None and not self.filter_box.has_focus
        if action in ("pick", "edit", "target", "read"):
            return review is not None and action in review.view.offers
        if action == "choose":
            return review is not None and parameters[0] in [c.name for c in review.proposal.choices]
        if action == "turn_switch":
            return review is not None and bool(review.switches)
        if action == "passages":
            return review is not None and any(s.group == action for s in review.switches)
        if action == "flip":
            return review is not None and review.shown.inspected is not None
        if action == "copy":
            return bool(self._queue.answered)
        if action in ("diff", "edit_result"):
            return bool(review and review.plan and (action == "diff" or review.plan.result))
        return True

    def action_accept(self) -> None:
        review = self.review
        if self._queue.marked:
            self._accept_marked()
            return
        if review is None:
            return
        if review.plan is None:
            if review.obstacle and review.obstacle.code == "missing-param":
                self.action_edit()
            else:
                self.shell.status.complain(str(review.obstacle))
            return
        inbox, key = self.desk.inbox, review.proposal.key
        try:
            with self.glancing():  # it reads only verdicts, which are never edited in place
                decision = inbox.answer(review.proposal, review.choice, review.plan, review.why)
            operation = inbox.commit(decision)
        except CuratorError as error:
            self.shell.status.complain(str(self._with_edit_kept(error, review)))
            self.show_detail(keep_place=True)
            return
        self._answered([key], [operation])

    def action_mark(self) -> None:
        if review := self.review:
            self._queue.toggle_marks({review.proposal.key})
            self.relist()
            self.action_move(1)

    def action_mark_all(self) -> None:
        self._queue.toggle_marks({row.key for row in self.rows.items if isinstance(row, Proposal)})
        self.relist()

    def action_clear_filter(self) -> None:
        if self.filter_box.display:
            super().action_clear_filter()
        else:
            self._queue.marked.clear()
            self.relist()

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(printable(self.shell.sitting.commit_message()))
        self.shell.status.say("Copied the commit message. It is printed on quitting, too.")

    def _accept_marked(self) -> None:
        from curator.tui.screens.inbox.marked import answer_marked

        def done(outcome: "Outcome") -> None:
            if outcome.written:
                self._answered(self._queue.marked - outcome.left.keys(), outcome.written)
            if causes := list(outcome.left.values()):
                left = counted(len(causes), "question stays", "questions stay")
                self.shell.status.complain(f"Wrote {len(outcome.written)}; {left}: {causes[0]}")

        answer_marked(self.shell, self._queue.marked_reviews(), done)

    def _answered(self, keys: Collection[str], operations: Sequence[Operation]) -> None:
        self._queue.remove(keys)
        self.shell.wrote(*operations)
        self.relist()

    def action_choose(self, choice: str) -> None:
        self.adjust(choice=choice)

    def action_turn_choice(self, by: int) -> None:
        if review := self.review:
            names = [choice.name for choice in review.proposal.choices]
            self.adjust(choice=names[(names.index(review.choice) + by) % len(names)])

    def action_pick(self, number: int) -> None:
        if review := self.review:
            review.view.pick(review.shown, number, self)

    def action_turn_switch(self, by: int) -> None:
        if (review := self.review) and (count := len(review.switches)):
            start = review.cursor if review.cursor is not None else -1 if by > 0 else 0
            review.cursor = (start + by) % count
            self._inspect()

    def action_passages(self) -> None:
        if review := self.review:
            review.cursor = [switch.group for switch in review.switches].index("passages")
            self._inspect()

    def action_flip(self, *clicked: str) -> None:
        if review := self.review:
            if clicked:
                review.cursor = [s[:2] == clicked for s in review.switches].index(True)
            if switch := review.shown.inspected:
                group = {**review.params.get(switch.group, {}), switch.name: not switch.on}
                self.adjust({switch.group: group})

    def action_diff(self) -> None:
        if self.review and (plan := self.review.plan):
            diff = DiffView([change.patch for change in plan.changes])
            sheet = Sheet(plan.summary, diff, accept="writes this")
            self.app.push_screen(sheet, lambda accepted: self.action_accept() if accepted else None)

    def action_read(self) -> None:
        if review := self.review:
            documents = review.view.documents(review.shown)
            is_wide = self.size.width >= 100
            whole = drawing.side_by_side(*documents) if is_wide else drawing.stacked(*documents)
            self.app.push_screen(Sheet(review.proposal.title, whole))

    def action_later(self) -> None:
        if review := self.review:
            self._queue.postpone(review.proposal.key)
            was_last = self.rows.cursor >= len(self.rows.items) - 1
            self.rows.show(self.listed(self.filter_box.value), 0 if was_last else self.rows.cursor)
            self.show_detail()
            self.shell.status.mention(
                f"Left “{review.proposal.title}” for later; nothing was written."
            )

    def action_edit(self) -> None:
        if review := self.review:
            with self.shell.reporting():
                review.view.edit(review.shown, self)

    def action_edit_result(self) -> None:
        review = self.review
        if review and (plan := review.plan) and (source := plan.result_source()):
            with self.shell.reporting():
                text = self.shell.edit_text(source.text, source.path)
                if text == source.text:
                    self.shell.status.mention("Nothing was changed.")
                else:
                    review.edit(plan, text)
                    self.adjust()
                    self.shell.status.mention(f"Edited. {hint('accept')} writes it.")

    def action_target(self) -> None:
        if review := self.review:
            review.view.target(review.shown, self)

    def action_why(self) -> None:
        if review := self.review:
            prompt = Prompt(f"Why {review.choice}? The verdict keeps your reason.", review.why)
            self.app.push_screen(prompt, lambda why: self.adjust(why=why))

    def _inspect(self) -> None:
        self.adjust()
        self.pane.reveal("inspected", lines_after=8)

    def _with_edit_kept(self, error: CuratorError, review: Review) -> CuratorError:
        from curator.tui import editor

        if review.edited and review.is_edited:
            return editor.rescued(error, review.edited[1], review.proposal.path)
        return error
