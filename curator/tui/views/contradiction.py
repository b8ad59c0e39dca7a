"""A contradiction in the Inbox: the old belief and the new, with the evidence for each."""

from collections.abc import Iterator

from rich.console import Group, RenderableType

from curator.core.text.display import one_line
from curator.core.wiki.api import (
    DISPUTE,
    KEEP_BOTH,
    REPLACE,
    SKIP,
    Belief,
    Descriptor,
    Question,
    question_of,
)
from curator.tui.drawing import QUIET, clickable, hanging, plain
from curator.tui.views import claim
from curator.tui.views.base import Controls, Shown
from curator.tui.widgets.comparison import Comparison, Rival

_STANDING = {REPLACE: "new", DISPUTE: "old", SKIP: "old", KEEP_BOTH: "old new"}
_FIRST_OTHER = 3


class View(claim.View):
    def evidence(self, shown: Shown) -> RenderableType:
        question = question_of(shown.proposal)
        judgment, standing = question.lead, _STANDING.get(shown.choice, "")
        if judgment.belief is None or not judgment.is_contested:  # it was sent to another page
            return super().evidence(shown)
        cited = "; ".join(map(_told, question.old_evidence)) or "no source cited"
        page = question.case.base.pages[judgment.belief.page]
        old = plain(f"The page “{page.title}”").append_text(plain(f" ({cited})", QUIET))
        new = plain("The note").append_text(plain(f" ({_told(question.case.source)})", QUIET))
        rivals = [
            Rival(old, {"belief": judgment.outdated or judgment.belief.text}, "old" in standing),
            Rival(new, {"belief": judgment.news or judgment.claim.text}, "new" in standing),
        ]
        rest = judgment.claim.text.replace(judgment.news, "…") if judgment.news else "…"
        context = [hanging(plain("│ ", QUIET), plain(rest, QUIET))] if rest != "…" else []
        return Group(Comparison(rivals), *context, *_alternatives(question))

    def pick(self, shown: Shown, number: int, controls: Controls) -> None:
        question = question_of(shown.proposal)
        if not question.lead.is_contested:
            super().pick(shown, number, controls)
        elif number < _FIRST_OTHER:
            controls.adjust(choice=SKIP if number == 1 else REPLACE)
        elif belief := _others(question).get(number):
            controls.adjust({"supersedes": belief.text}, choice=REPLACE)


def _others(question: Question) -> dict[int, Belief]:
    """By their digits: a guess may have the right page and the wrong belief."""
    lead = question.lead
    others = (belief for belief in question.closest(lead) if belief != lead.belief)
    return (
        dict(enumerate(others, _FIRST_OTHER)) if lead.suggested != REPLACE or lead.opinion else {}
    )


def _alternatives(question: Question) -> Iterator[RenderableType]:
    if others := _others(question):
        yield plain("If it replaces one of these instead, press its number:", QUIET)
    for number, belief in others.items():
        text = one_line(belief.text, claim.LONGEST_BELIEF)
        yield hanging(clickable(plain(f"○ {number} ", QUIET), "pick", number), plain(text, QUIET))


def _told(source: Descriptor) -> str:
    return f"{source.id} {source.title}, {source.date}".strip()
