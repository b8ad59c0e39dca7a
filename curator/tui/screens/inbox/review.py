"""One question while a person works on it: what they have adjusted, and what that would write."""

from dataclasses import dataclass, field

from curator.core.problems import CuratorError, Json
from curator.core.review.dispute import Dispute
from curator.core.review.inbox import Inbox
from curator.core.review.proposal import Params, Plan, Proposal
from curator.core.store.changeset import FileChange
from curator.core.store.layout import INBOX, VERDICTS
from curator.tui.sight import Offer
from curator.tui.views import view_for
from curator.tui.views.base import PlainView, ProposalView, Shown, Switch


@dataclass
class Review:
    """
    chosen: None while the choice follows the suggestion.
    plan: exactly what is on the screen, and so what accepting writes. None if `obstacle` says why.
    edited: the person's own wording of the result, and the choice and bytes it was made for.
    """

    proposal: Proposal
    params: Json = field(default_factory=dict)
    chosen: str | None = None
    why: str = ""
    cursor: int | None = None
    plan: Plan | None = None
    obstacle: CuratorError | None = None
    edited: tuple[Plan, str] | None = None
    _earlier_edits: tuple[str, ...] = ()

    @property
    def view(self) -> ProposalView:
        is_dispute = isinstance(self.proposal.evidence, Dispute)
        return PlainView() if is_dispute else view_for(self.proposal.kind)

    @property
    def choice(self) -> str:
        offered = [choice.name for choice in self.proposal.choices]
        return self.chosen if self.chosen in offered else self.proposal.suggested

    @property
    def switches(self) -> list[Switch]:
        return self.view.switches(Shown(self.proposal, self.choice))

    @property
    def shown(self) -> Shown:
        under_cursor = [] if self.cursor is None else self.switches[self.cursor :]
        return Shown(self.proposal, self.choice, next(iter(under_cursor), None))

    @property
    def is_edited(self) -> bool:
        return bool(self.plan and self.plan.params.get("edited"))

    @property
    def typed(self) -> list[str]:
        """The person's own words. A param of one word was picked, not typed."""
        forms = (form for form in self.params.values() if isinstance(form, dict))
        fields = [text for form in forms for text in form.values() if isinstance(text, str)]
        wordings = [text for text in self.params.values() if isinstance(text, str) and " " in text]
        edits = (*self._earlier_edits, self.edited[1] if self.edited else "")
        return [*edits, *fields, *wordings, self.why]

    @property
    def set_aside(self) -> list[str]:
        """Edits of other results than the one that would be written now."""
        last = [self.edited[1]] if self.edited and not self.is_edited else []
        return [*self._earlier_edits, *last]

    def offer(self, *, has_marks: bool) -> Offer:
        """With marks, enter means something else."""
        proposal, plan = self.proposal, self.plan
        effect = plan and (plan.summary, plan.notes, [_as_shown(c) for c in plan.changes])
        adjusted = self.params, self.chosen, self.why, self.edited
        subject = proposal.key, has_marks
        return Offer(subject, proposal.title, proposal.digest, adjusted, (self.choice, effect))

    def edit(self, plan: Plan, text: str) -> None:
        self._earlier_edits = tuple(self.set_aside)
        self.edited = self.edited[0] if self.edited and self.is_edited else plan, text

    def adjust(self, params: Params) -> None:
        """A param set to None is forgotten."""
        self.params = {k: v for k, v in {**self.params, **params}.items() if v is not None}

    def adopt(self, prepared: "Review | None") -> bool:
        """Take over a preview that was worked out earlier, if it is one of this very answer."""
        if prepared is None or prepared.plan is None or _asked(prepared) != _asked(self):
            return False
        self.proposal, self.plan, self.obstacle = prepared.proposal, prepared.plan, None
        return True

    def preview(self, inbox: Inbox) -> None:
        """Look at the files again, and work out what the choice would write now."""
        self.plan = self.obstacle = None
        try:
            self.proposal = inbox.get(self.proposal.key, self.params)
            plan = inbox.plan(self.proposal, self.choice)
            # An edit comes back with the result that it was made on, and applies to no other.
            if self.edited and _same_result(self.edited[0], plan):
                plan = plan.with_result(self.edited[1])
            self.plan = plan
        except CuratorError as error:
            self.obstacle = error


def _asked(review: Review) -> tuple[object, ...]:
    return review.proposal.key, review.params, review.chosen, review.edited


def _as_shown(change: FileChange) -> FileChange | str:
    """The preview only names derived files and curator's own records, which may hold the time."""
    is_record = change.after is not None and change.path.startswith((f"{INBOX}/", f"{VERDICTS}/"))
    return change.path if is_record or change.role == "derived" else change


def _same_result(one: Plan, other: Plan) -> bool:
    return one.changes.get(one.result or "") == other.changes.get(other.result or "")
