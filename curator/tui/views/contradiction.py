"""A contradiction in the Inbox: the old belief and the new, with the evidence for each."""

from rich.console import Group, RenderableType

from curator.core.wiki.judging.judgment import DISPUTE, KEEP_BOTH, REPLACE, SKIP
from curator.core.wiki.pages.page import Descriptor
from curator.tui.drawing import QUIET, plain
from curator.tui.views import claim
from curator.tui.views.base import Controls, Shown
from curator.tui.widgets.comparison import Comparison, Rival

_STANDING = {REPLACE: "new", DISPUTE: "old", SKIP: "old", KEEP_BOTH: "old new"}


class View(claim.View):
    def evidence(self, shown: Shown) -> RenderableType:
        question = claim.question_of(shown)
        judgment, standing = question.judgment, _STANDING.get(shown.choice, "")
        if judgment.belief is None or not judgment.is_contested:  # it was sent to another page
            return super().evidence(shown)
        cited = "; ".join(map(_told, question.old_evidence)) or "no evidence"
        old = plain(f"“{judgment.home.title}” holds: ").append_text(plain(cited, QUIET))
        new = plain("The note says: ").append_text(plain(_told(question.case.source), QUIET))
        rivals = [
            Rival(old, {"belief": judgment.belief.text}, "old" in standing),
            Rival(new, {"belief": judgment.claim.text}, "new" in standing),
        ]
        has_context = judgment.claim.passage != judgment.claim.said
        return Group(Comparison(rivals), *(claim.passage(question) if has_context else ()))

    def pick(self, shown: Shown, number: int, controls: Controls) -> None:
        if not claim.question_of(shown).judgment.is_contested:
            super().pick(shown, number, controls)
        elif number <= 2:
            controls.adjust(choice=SKIP if number == 1 else REPLACE)


def _told(source: Descriptor) -> str:
    return f"{source.id} {source.title}, {source.date}".strip()
