"""Answering the marked questions together: pick the answer, see every write, accept."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.text import Text

from curator.core.review import batch
from curator.core.review.batch import Intent, Outcome
from curator.core.review.proposal import Proposal
from curator.core.text.display import counted, one_line
from curator.tui.drawing import BAD, CAUTION, hanging, heading, plain, single_line
from curator.tui.screens.dialogs import Picker, Sheet
from curator.tui.screens.inbox.review import Review
from curator.tui.screens.progress import Step, Working
from curator.tui.screens.tab import matches
from curator.tui.widgets.diff_view import BriefDiff

if TYPE_CHECKING:
    from curator.tui.app import CuratorApp

_EACH_ITS_OWN = "the suggestion for each, or the choice that you made for it"


def answer_marked(
    curator_app: "CuratorApp",
    reviews: Sequence[Review],
    done: Callable[[Outcome], None],
) -> None:
    inbox = curator_app.desk.inbox
    answers = [_EACH_ITS_OWN, *batch.shared_choices([review.proposal for review in reviews])]

    def preview(answer: str, step: Step) -> list[Review] | None:
        seen: list[Review] = []
        for review in reviews:
            if not step(len(seen)):
                return None
            seen.append(_previewed(curator_app, review, answer))
        return seen

    def picked(answer: str | None) -> None:
        if answer:
            title = "Preparing the previews"
            curator_app.push_screen(Working(title, len(reviews), partial(preview, answer)), show)

    def show(seen: list[Review] | None) -> None:
        intents = [Intent(r.proposal, r.choice, r.plan, r.why) for r in seen or () if r.plan]

        def write(accepted: bool | None) -> None:
            if accepted:
                writing = Working("Writing", len(intents), partial(batch.carry_out, inbox, intents))
                curator_app.push_screen(writing, lambda outcome: done(outcome or Outcome()))

        if seen:
            title = f"{counted(len(intents), 'answer')} to write"
            accept = "writes them all" if intents else ""
            curator_app.push_screen(Sheet(title, Group(*_writes(seen)), accept=accept), write)

    question = f"Which answer for {counted(len(reviews), 'marked question')}?"
    picker = Picker(question, lambda words: [a for a in answers if matches(words, a)], single_line)
    if answers[1:]:
        curator_app.push_screen(picker, picked)
    else:
        curator_app.call_later(picked, _EACH_ITS_OWN)


def show_left(curator_app: "CuratorApp", outcome: Outcome, waiting: Sequence[Proposal]) -> None:
    """Say why each of the marked questions that were not answered stays open."""
    left = counted(len(outcome.left), "question stays", "questions stay")
    title = f"Wrote {len(outcome.written)}; {left}"
    if len(causes := set(outcome.left.values())) == 1:
        curator_app.status.complain(f"{title}: {causes.pop()}")
        return
    titles = {proposal.key: proposal.title for proposal in waiting}
    rows = (
        hanging(plain("✗ ", BAD), Group(plain(titles.get(key, key), "bold"), plain(cause)))
        for key, cause in outcome.left.items()
    )
    curator_app.push_screen(Sheet(f"{title} open", Group(*rows)))


def _previewed(curator_app: "CuratorApp", review: Review, answer: str) -> Review:
    chosen = review.chosen if answer == _EACH_ITS_OWN else answer
    seen = Review(review.proposal, review.params, chosen, review.why, edited=review.edited)
    seen.preview(curator_app.desk.inbox)
    return seen


def _writes(reviews: Sequence[Review]) -> Iterator[RenderableType]:
    for review in reviews:
        label = review.proposal.choice(review.choice).label
        yield heading(f"{label}: {one_line(review.proposal.title, 56)}")
        if review.plan:
            yield plain(review.plan.summary, "bold")
            yield from (hanging(plain("! ", CAUTION), plain(note)) for note in review.plan.notes)
            yield BriefDiff(review.plan.changes)
        else:
            yield hanging(plain("✗ ", BAD), plain(f"This one stays open: {review.obstacle}"))
        yield Text()
