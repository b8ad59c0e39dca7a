"""The `summary` proposal: a model's prose for a page whose passages are all decided."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from curator.core.judge.answers import Answers
from curator.core.judge.task import AnyItem, Item, Opinion
from curator.core.problems import Json
from curator.core.review.groups import Group
from curator.core.review.params import check_names
from curator.core.review.proposal import Choice, Params, Plan, Proposal, ProposalKind, Survey
from curator.core.store.changeset import ChangeSet
from curator.core.store.workspace import Workspace
from curator.core.wiki.indexes.derived import derive
from curator.core.wiki.judging.judgment import ACCEPT, SKIP
from curator.core.wiki.pages.base import Base
from curator.core.wiki.pages.page import Page
from curator.core.wiki.pages.revision import Revision
from curator.core.wiki.summaries.task import SUMMARIZE_PAGE, is_worth_summarizing
from curator.core.wiki.summaries.writing import Draft, draft_for, is_current, summarize

_VALUE = 0.3
_REASON = "A summary saves reading the page's whole history. Each sentence cites its sources."


@dataclass(frozen=True)
class Offer:
    page: Page
    draft: Draft

    def to_json(self) -> Json:
        return {"text": self.draft.paragraph, "left_out": self.draft.left_out}

    def describe(self) -> Iterator[str]:
        yield self.draft.paragraph
        yield from (f"left out: {sentence}" for sentence in self.draft.left_out)


class SummaryKind(ProposalKind):
    name = "summary"
    group = Group.PAGES

    def __init__(self, workspace: Workspace, base: Callable[[], Base]) -> None:
        self._workspace = workspace
        self._base = base

    def survey(self) -> Survey:
        answers = Answers.of(self._workspace.tree)
        pages = self._base().live() if answers.has_any(SUMMARIZE_PAGE) else []
        drafts = ((page, draft_for(page, answers)) for page in pages)
        return Survey([self._proposal(page, draft) for page, draft in drafts if draft])

    def examine(self, key: str, params: Params) -> Proposal | None:
        check_names(params, ())
        return super().examine(key, params)

    def items(self) -> Iterator[AnyItem]:
        pages = filter(is_worth_summarizing, self._base().live())
        return (Item(SUMMARIZE_PAGE, page) for page in pages if not is_current(page))

    def plan(self, proposal: Proposal, choice: str) -> Plan:
        offer = proposal.evidence
        assert isinstance(offer, Offer)
        if choice == SKIP:
            return Plan(f"Leave “{offer.page.title}” as it is")
        revision = Revision(self._base(), self._workspace.today())
        summarize(revision, offer.page.path, offer.draft)
        revision.preserve_provenance()
        derive(revision)
        changes = sorted(revision.changes, key=lambda change: change.path != proposal.path)
        return Plan(proposal.title, ChangeSet(changes), proposal.path)

    def _proposal(self, page: Page, draft: Draft) -> Proposal:
        return Proposal(
            f"{self.name}:{page.path.removesuffix('.md')}",
            f"Add a summary to “{page.title}”",
            (Choice(ACCEPT, ACCEPT), Choice(SKIP, SKIP)),
            ACCEPT,
            _REASON,
            Offer(page, draft),
            Item(SUMMARIZE_PAGE, page).id,
            _VALUE,
            self._base().full(page.path),
            opinion=Opinion(draft.by, _REASON),
        )
