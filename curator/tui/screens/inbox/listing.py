"""Reading the questions, listing them, and showing the one under the cursor."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from functools import partial

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from curator.core.desk import Desk
from curator.core.problems import Finding
from curator.core.review.groups import Group as QuestionGroup
from curator.core.review.proposal import Proposal, Survey
from curator.tui import drawing
from curator.tui.background import Superseded
from curator.tui.drawing import BAD, QUIET, single_line
from curator.tui.screens.inbox import panels
from curator.tui.screens.inbox.choice_bar import ChoiceBar
from curator.tui.screens.inbox.queue import Queue
from curator.tui.screens.inbox.review import Review
from curator.tui.screens.tab import Tab
from curator.tui.sight import Offer


class QuestionList(Tab[Proposal | Finding]):
    """A file that could not be asked about is listed last, with the cause."""

    TITLE = "Inbox"
    DEFAULT_CSS = """
    #progress { height: 1; padding: 0 1; text-wrap: nowrap; }
    """

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.review: Review | None = None
        self.queue = Queue()
        self._headings: dict[QuestionGroup, str] = {}
        self._kept: Review | None = None
        self._prepared: Review | None = None
        self._prepared_in_load = 0
        self._is_preview_due = False
        self.is_complete = False
        self._progress = Static(id="progress")
        self._choice_bar = ChoiceBar()

    @property
    def label(self) -> str:
        """Until the slow checks have ended for the first time, the count may still grow."""
        more = "" if self.is_complete else "+"
        return f"{self.TITLE} {len(self.queue):,}{more}" if self.queue else self.TITLE

    def unwritten(self) -> Sequence[str]:
        return self.queue.typed()

    def offer(self) -> Offer | None:
        return self.review.offer(has_marks=bool(self.queue.marked)) if self.review else None

    def note_paint(self) -> None:
        if self._choice_bar.is_drawn:
            super().note_paint()

    def compose_list(self) -> ComposeResult:
        yield from super().compose_list()
        yield self._progress

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._choice_bar  # under both columns, where it takes the fewest lines from the diff

    def reload(self) -> None:
        quick = partial(self.desk.inbox.survey, costly=False)
        self.load(quick, self._loaded_quick, patient=bool(self.queue))

    def _loaded_quick(self, quick: Survey) -> None:
        """The costly questions from before stay listed while they are being worked out again."""
        inbox, before = self.desk.inbox, self.queue.survey.proposals
        self.load(lambda: quick + inbox.survey(costly=True), self._loaded_all, patient=True)
        held_back = Counter(self.queue.survey.held_back) - Counter(quick.held_back)
        self._loaded(Survey([p for p in before if inbox.is_costly(p)], (), held_back) + quick)

    def _loaded_all(self, survey: Survey) -> None:
        self.is_complete = True
        self._loaded(survey)
        if self.curator_app.opened_by_default and not self.rows.items:
            self.app.call_later(self.curator_app.action_show_tab, "Overview")

    def _loaded(self, survey: Survey) -> None:
        if returned := self.queue.renew(survey):
            self.awaited = returned[0]
        self.relist()

    def relist(self, *, from_top: bool = False) -> None:
        with nullcontext() if self._is_taking_news else self.keeping_preview():
            super().relist(from_top=from_top)
        self._progress.update(panels.progress(self.queue))
        self.curator_app.questions_changed()

    def listed(self, words: str) -> Sequence[Proposal | Finding]:
        return self.queue.listed(words)

    def show_rows(self, rows: Sequence[Proposal | Finding], cursor: int) -> None:
        self._headings = self.queue.headings(panels.widest_heading(self.app.size.width))
        super().show_rows(rows, cursor)

    def heading_of(self, row: Proposal | Finding) -> str:
        if isinstance(row, Finding):
            return "Could not be read"
        return (
            "Later"
            if row.key in self.queue.later
            else self._headings[row.group or QuestionGroup.OTHER]
        )

    def identity(self, row: Proposal | Finding) -> str:
        return row.key if isinstance(row, Proposal) else row.path

    def draw(self, row: Proposal | Finding) -> Text:
        if isinstance(row, Finding):
            return single_line(("✗ ", BAD), row.path.rpartition("/")[2])
        mark = ("[x] " if row.key in self.queue.marked else "[ ] ") if self.queue.marked else ""
        return single_line(
            mark,
            (f"{row.branch} " if row.branch else "", QUIET),
            (row.title, QUIET if row.key in self.queue.later else ""),
        )

    def detail(self, row: Proposal | Finding) -> RenderableType:
        if isinstance(row, Finding):
            advice = drawing.plain("\ncurator skips this file until you fix it.", QUIET)
            return Group(drawing.faults([row]), advice)
        self.review = self.queue.review_of(row)
        if not self.review.adopt(self._kept):
            self._preview(self.review)
        if self.curator_app.live:
            self.run_worker(self._prepare_next())
        self._choice_bar.show(panels.choices(self.review, len(self.queue.marked)))
        listed = (p for p in self.rows.items if isinstance(p, Proposal))
        alike = [p.key for p in listed if p.group is row.group]
        held_back = {} if self.filter_box.value else self.queue.survey.held_back
        count = len(alike) + held_back.get(row.group or QuestionGroup.OTHER, 0)
        place = f"{alike.index(row.key) + 1} of {count:,}"
        place += f" · on {row.branch}" if row.branch else ""
        return panels.question(self.review, place, self.app.size.height < drawing.LOW_WINDOW)

    @contextmanager
    def keeping_preview(self) -> Iterator[None]:
        """For a key that changes no answer, so that it need not wait for the files to be read."""
        self._kept = self.review and replace(self.review)
        try:
            yield
        finally:
            self._kept = None

    def drop_prepared_for(self, written: Collection[str]) -> None:
        """A plan for a file that was just written would be shown only to change at once."""
        plan = self._prepared and self._prepared.plan
        if plan and any(c.path in written and c.role != "derived" for c in plan.changes):
            self._prepared = None

    def _preview(self, review: Review) -> None:
        if not review.adopt(self._prepared):
            review.preview(self.desk.inbox)
            return
        self._prepared = None
        if self._prepared_in_load != self._loads:  # files have changed since, so look again
            self.call_after_refresh(self.show_detail, keep_place=True)

    async def _prepare_next(self) -> None:
        """While a person reads one question, so that the next can be drawn at once."""
        shown, following = self.review, self.rows.items[self.rows.cursor + 1 :][:1]
        for row in (row for row in following if isinstance(row, Proposal)):
            copy, load = replace(self.queue.review_of(row)), self._loads
            preview = partial(copy.preview, self.desk.inbox)
            with suppress(Superseded):
                await self.curator_app.background.run(
                    preview, lambda: self.review is shown, patient=True
                )
                self._prepared, self._prepared_in_load = copy, load

    def show_detail(self, *, keep_place: bool = False) -> None:
        if left := self.review:  # a plan holds whole files, and a fleet's has many megabytes
            left.plan = None
            if left == Review(left.proposal):
                self.queue.reviews.pop(left.proposal.key, None)
        self.review = None
        # The Inbox is read for its count while another tab is in view. Its preview can wait.
        self._is_preview_due = not self.display
        if self.display:
            super().show_detail(keep_place=keep_place)
            self._choice_bar.display = self.review is not None
        else:
            self.curator_app.refresh_bars()

    def enter_view(self) -> None:
        if self._is_preview_due:
            self.show_detail()

    def empty(self) -> RenderableType:
        if self.is_loading:
            return drawing.empty_state("Looking for more questions…", "")
        message = self.curator_app.session_history.commit_message()
        return panels.all_done(self.queue, message, self.desk.reviews_branch)
