"""A rule that a branch added, beside the one that it repeats or opposes."""

from rich.console import Group, RenderableType

from curator.core.workflows.branch.rules import NewRule
from curator.tui.drawing import ACCENT, QUIET, hanging, plain
from curator.tui.views.base import Controls, ProposalView, Shown


class View(ProposalView):
    offers = frozenset({"pick", "edit"})
    numbers_choices = True

    def evidence(self, shown: Shown) -> RenderableType:
        found = shown.proposal.evidence
        assert isinstance(found, NewRule)
        rows = [("reworded" if found.was else "new", found.rule.text, found.rule.place)]
        if found.was:
            rows.append(("before", found.was, ""))
        if found.closest:
            rows.append((found.relation, found.closest.text, found.closest.place))
        return Group(
            *(
                hanging(plain(f"{label:9}", ACCENT), plain(text).append(plain(f"  {place}", QUIET)))
                for label, text, place in rows
            )
        )

    def edit(self, shown: Shown, controls: Controls) -> None:
        controls.curator_app.edit_file(shown.proposal.path)
