"""The Overview tab: what was found, what it costs, what is wrong, and what to do first."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from curator.core.problems import Finding
from curator.core.review.proposal import Survey
from curator.core.workflows.overview import Overview, overview_of
from curator.tui.drawing import ACCENT, QUIET, empty_state, plain, single_line
from curator.tui.keymap import hint
from curator.tui.keys import bindings
from curator.tui.places import TABS
from curator.tui.screens.dialogs import Sheet
from curator.tui.screens.overview.entries import QUESTIONS, Entry, entries
from curator.tui.screens.tab import Tab, matches


class OverviewTab(Tab[Entry]):
    """The questions are those that the Inbox has read, so that they are sought only once."""

    TITLE = "Overview"
    BINDINGS = bindings(TITLE)

    _overview: Overview | None = None
    _findings: Sequence[Finding] | None = None

    def reload(self) -> None:
        self.load(lambda: overview_of(self.desk.workspace), self._loaded)

    def _loaded(self, overview: Overview) -> None:
        self._overview = overview
        self.relist()
        self.load(self.desk.check, self._checked, patient=True)

    def _checked(self, findings: Sequence[Finding]) -> None:
        self._findings = findings
        self.relist()

    def listed(self, words: str) -> Sequence[Entry]:
        if self._overview is None:
            return ()
        inbox = self.curator_app.inbox_tab
        survey, is_reading = (inbox.queue.survey, inbox.is_loading) if inbox else (Survey(), True)
        found = entries(self._overview, survey, self._findings, is_reading)
        return [entry for entry in found if matches(words, entry.text, entry.remark, entry.section)]

    def heading_of(self, row: Entry) -> str:
        inbox = self.curator_app.inbox_tab
        may_grow = row.section == QUESTIONS and inbox and not inbox.is_complete
        return f"{row.section} (looking for more…)" if may_grow else row.section

    def identity(self, row: Entry) -> tuple[str, str]:
        return row.section, row.name

    def draw(self, row: Entry) -> Text:
        return single_line((row.text, row.style), (f"  {row.remark}", QUIET))

    def detail(self, row: Entry) -> RenderableType:
        leads = plain(f"{hint('accept')} opens the {row.tab} tab." if row.tab else "", ACCENT)
        detail = [Text(), row.detail] if row.detail else []
        return Group(plain(row.about), *([leads] if row.tab else []), *detail)

    def empty(self) -> RenderableType:
        return empty_state("Reading this repository…", "")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "open" or self.rows.current is not None

    async def action_open(self) -> None:
        if (row := self.rows.current) and row.place:
            await self.curator_app.reveal(row.tab, row.place)
        elif row and row.tab in TABS:
            await self.curator_app.action_show_tab(row.tab)
        elif row:
            self.app.push_screen(Sheet(row.text.strip(), self.detail(row)))

    async def on_rows_chosen(self) -> None:
        await self.action_open()
