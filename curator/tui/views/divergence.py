"""A divergence in the Inbox: our answer beside the fleet's."""

from rich.console import Group, RenderableType
from rich.text import Text

from curator.core.artifacts.api import ADD, ADOPT, KEEP, Difference, Entry, headline
from curator.tui.drawing import QUIET, hanging, heading, plain
from curator.tui.keymap import hint
from curator.tui.views.base import ProposalView, Shown
from curator.tui.views.conflict_answers import as_other_words, as_rival, backing
from curator.tui.widgets.comparison import Comparison

_RESULTS = {
    KEEP: (
        "result: we keep our answer",
        "This is not asked again until one of the two answers changes. Press {why} to say why.",
    ),
    ADOPT: (
        "result: we adopt the fleet's answer",
        "It replaces ours in every file that states it.",
    ),
    ADD: ("result: we keep both", "The fleet's entry is added, and ours stays as it is."),
}


def _place(entry: Entry) -> str:
    under = f" › {entry.heading}" if entry.heading else ""
    return f"{entry.origins[0].path}:{entry.origins[0].line}{under}"


class View(ProposalView):
    def evidence(self, shown: Shown) -> RenderableType:
        assert isinstance(shown.proposal.evidence, Difference)
        divergence = shown.proposal.evidence.divergence
        ours, theirs = divergence.ours, divergence.theirs
        here = plain(_place(ours), QUIET)
        there = backing(theirs, theirs.repositories)
        draw = as_rival if ours.key == theirs.key else as_other_words
        rivals = [
            draw(ours, Text.assemble("ours ", here), shown.choice != ADOPT),
            draw(theirs, Text.assemble("fleet ", there), shown.choice != KEEP),
        ]
        also = (
            hanging(
                plain("also ours: ", "bold"),
                plain(headline(e, 300)).append(plain(f"  {_place(e)}", QUIET)),
            )
            for e in divergence.also
        )
        return Group(Comparison(rivals), *also)

    def result(self, shown: Shown) -> RenderableType:
        title, explanation = _RESULTS[shown.choice]
        return Group(heading(title), plain(explanation.format(why=hint("why")), QUIET))
