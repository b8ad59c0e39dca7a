"""Front matter to repair: many headers at once, or one that a person must rewrite."""

from rich.console import RenderableType

from curator.core.learnings.api import BrokenHeader, Repairs
from curator.tui.views import writing_parts
from curator.tui.views.base import Controls, ProposalView, Shown, Switch


class View(ProposalView):
    offers = frozenset({"edit"})

    def switches(self, shown: Shown) -> list[Switch]:
        return writing_parts.repair_switches(shown)

    def evidence(self, shown: Shown) -> RenderableType:
        found = shown.proposal.evidence
        is_batch = isinstance(found, Repairs)
        return writing_parts.RepairList(shown) if is_batch else super().evidence(shown)

    def edit(self, shown: Shown, controls: Controls) -> None:
        if isinstance(found := shown.proposal.evidence, BrokenHeader):
            writing_parts.rewrite(found.document.source.text, shown, controls)
        else:
            controls.curator_app.edit_file(shown.proposal.path)
