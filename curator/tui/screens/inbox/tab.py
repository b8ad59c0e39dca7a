"""The Inbox tab: what each key does to the question under the cursor."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from curator.core.problems import CuratorError
from curator.core.review.proposal import Params, Proposal
from curator.core.store.history import Operation
from curator.core.text.display import printable
from curator.tui import drawing
from curator.tui.keymap import hint
from curator.tui.keys import KEYS, bindings
from curator.tui.screens.dialogs import Prompt, Sheet
from curator.tui.screens.inbox.controls import QuestionControls
from curator.tui.screens.inbox.listing import QuestionList
from curator.tui.screens.inbox.review import Review
from curator.tui.widgets.diff_view import DiffView

if TYPE_CHECKING:
    from curator.core.review.batch import Outcome

_ON_A_QUESTION = {"accept", "turn_choice", "later", "why", "mark", "mark_all", "ask"}


class InboxTab(QuestionList):
    BINDINGS = bindings("Inbox")
    WRITES = frozenset({"accept"})
    ADJUSTS = frozenset(key.call[0] for key in KEYS["Inbox"]) - {"copy", "ask_all"}

    def permits(self, action: str) -> bool:
        if action == "accept" and self.queue.marked:  # it only leads to a sheet with every write
            return self.curator_app.may_adjust(self.sight)
        return super().permits(action)

    def adjust(self, params: Params | None = None, choice: str | None = None) -> None:
        if review := self.review:
            self._controls(review).adjust(params, choice)

    def _controls(self, review: Review) -> QuestionControls:
        return QuestionControls(self, review.proposal)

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
            return bool(self.queue.answered)
        if action in ("diff", "edit_result"):
            plan = review.plan if review else None
            return bool(plan and (plan.changes if action == "diff" else plan.result))
        return True

    def action_accept(self) -> None:
        if self.queue.marked:
            self._accept_marked()
        else:
            self._write()

    def _write(self) -> None:
        review = self.review
        if review is None:
            return
        if review.plan is None:
            if review.obstacle and review.obstacle.code == "missing-param":
                self.action_edit()
            else:
                self.curator_app.status.complain(str(review.obstacle))
            return
        inbox, key = self.desk.inbox, review.proposal.key
        try:
            with self.glancing():  # it reads only verdicts, which are never edited in place
                decision = inbox.answer(review.proposal, review.choice, review.plan, review.why)
            operation = inbox.commit(decision)
        except CuratorError as error:
            self.curator_app.status.complain(str(self._with_edit_kept(error, review)))
            self.show_detail(keep_place=True)
            return
        self.queue.gains[key] = decision.plan.gains
        self._answered([key], [operation])

    def action_mark(self) -> None:
        if review := self.review:
            self.queue.toggle_marks({review.proposal.key})
            self.relist()
            self.action_move(1)

    def action_mark_all(self) -> None:
        self.queue.toggle_marks({row.key for row in self.rows.items if isinstance(row, Proposal)})
        self.relist()

    def action_clear_filter(self) -> None:
        if self.filter_box.display:
            super().action_clear_filter()
        else:
            self.queue.marked.clear()
            self.relist()

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(printable(self.curator_app.session_history.commit_message()))
        self.curator_app.status.say("Copied the commit message. It is also printed when you quit.")

    def _accept_marked(self) -> None:
        from curator.tui.screens.inbox.marked import answer_marked, show_left

        def done(outcome: "Outcome") -> None:
            self.queue.gains |= {key: plan.gains for key, plan in outcome.answered.items()}
            if outcome.written:
                self.curator_app.notice.display = False  # of questions that these answers took away
                self._answered(outcome.answered, outcome.written)
            if outcome.left:
                show_left(self.curator_app, outcome, self.queue.survey.proposals)

        answer_marked(self.curator_app, self.queue.marked_reviews(), done)

    def _answered(self, keys: Collection[str], operations: Sequence[Operation]) -> None:
        self.queue.remove(keys)
        self.drop_prepared_for({path for operation in operations for path in operation.changed})
        self.curator_app.wrote(*operations)
        self.relist()

    def action_choose(self, choice: str) -> None:
        self.adjust(choice=choice)

    def action_turn_choice(self, by: int) -> None:
        if review := self.review:
            names = [choice.name for choice in review.proposal.choices]
            self.adjust(choice=names[(names.index(review.choice) + by) % len(names)])

    def action_pick(self, number: int) -> None:
        if review := self.review:
            controls = self._controls(review)
            review.view.pick(review.shown, number, controls)
            if not controls.was_used and self.screen.is_active:
                self.curator_app.refuse(f"This question has no number {number} to pick.")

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
        shown = self.offer()

        def closed(accepted: bool | None) -> None:
            if accepted and self.offer() != shown:
                self.curator_app.refuse(
                    "The question changed while its diff was open. Review it again."
                )
            elif accepted:
                self._write()

        if self.review and (plan := self.review.plan):
            diff = DiffView([change.patch for change in plan.changes])
            self.app.push_screen(Sheet(plan.summary, diff, accept="writes this"), closed)

    def action_read(self) -> None:
        if review := self.review:
            documents = review.view.documents(review.shown)
            if not documents:
                self.curator_app.refuse(f"This is about many files. {hint('diff')} shows them.")
                return
            is_wide = self.size.width >= drawing.WIDE_WINDOW
            whole = drawing.side_by_side(*documents) if is_wide else drawing.stacked(*documents)
            self.app.push_screen(Sheet(review.proposal.title, whole))

    def action_later(self) -> None:
        if review := self.review:
            self.queue.postpone(review.proposal.key)
            was_last = self.rows.cursor >= len(self.rows.items) - 1
            self.show_rows(self.listed(self.filter_box.value), 0 if was_last else self.rows.cursor)
            self.show_detail()
            self.curator_app.status.mention(
                f"Left “{review.proposal.title}” for later; nothing was written."
            )

    def action_edit(self) -> None:
        if review := self.review:
            with self.curator_app.reporting():
                review.view.edit(review.shown, self._controls(review))

    def action_edit_result(self) -> None:
        review = self.review
        if review and (plan := review.plan) and (source := plan.result_source()):
            with self.curator_app.reporting():
                text = self.curator_app.edit_text(source.text, source.path)
                if text == source.text:
                    self.curator_app.status.mention("Nothing was changed.")
                else:
                    review.edit(plan, text)
                    self.adjust()
                    self.curator_app.status.mention(f"Edited. {hint('accept')} writes it.")

    def action_target(self) -> None:
        if review := self.review:
            review.view.target(review.shown, self._controls(review))

    def action_ask(self) -> None:
        self.curator_app.ask_model(self.review.proposal if self.review else None)

    def action_ask_all(self) -> None:
        self.curator_app.ask_model(None)

    def action_why(self) -> None:
        if review := self.review:
            label = review.proposal.choice(review.choice).label
            prompt = Prompt(f"Your reason for “{label}”, to be saved with the decision", review.why)
            controls = self._controls(review)
            self.app.push_screen(
                prompt, lambda why: None if why is None else controls.adjust(why=why)
            )

    def _inspect(self) -> None:
        with self.keeping_preview():
            self.adjust()
        self.pane.reveal("inspected", lines_after=8)

    def _with_edit_kept(self, error: CuratorError, review: Review) -> CuratorError:
        from curator.tui import editor

        if review.edited and review.is_edited:
            return editor.rescued(error, review.edited[1], review.proposal.path)
        return error
