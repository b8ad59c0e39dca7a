"""A learning that has drifted: what has left the code, and what has moved."""

from collections.abc import Iterator
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.text import Text

from curator.core.learnings.api import Drift, Repairs
from curator.core.text.display import counted, listed, one_line
from curator.tui.drawing import (
    BAD,
    CAUTION,
    LOW_WINDOW,
    QUIET,
    TALL_WINDOW,
    PathLine,
    hanging,
    plain,
    single_line,
)
from curator.tui.views import writing_parts
from curator.tui.views.base import Controls, ProposalView, Shown, Switch
from curator.tui.widgets.document_view import DocumentView


class View(ProposalView):
    offers = frozenset({"edit", "read"})

    def switches(self, shown: Shown) -> list[Switch]:
        return writing_parts.repair_switches(shown)

    def evidence(self, shown: Shown) -> RenderableType:
        if isinstance(shown.proposal.evidence, Repairs):
            return writing_parts.RepairList(shown)
        drift = _drift(shown)
        rows: list[RenderableType] = [PathLine(Text(), drift.learning.path), _Signs(drift)]
        if drift.linked_from:
            rows.append(plain(f"It cannot be deleted: {', '.join(drift.linked_from)} links to it."))
        return Group(*rows)

    def documents(self, shown: Shown) -> list[RenderableType]:
        found = shown.proposal.evidence
        return [DocumentView(found.learning.document)] if isinstance(found, Drift) else []

    def edit(self, shown: Shown, controls: Controls) -> None:
        """Edits the document; or, where replacing it is the choice, writes its successor."""
        if shown.choice != "replace":
            controls.curator_app.edit_file(shown.proposal.path)
        else:
            writing_parts.rewrite(_drift(shown).learning.document.source.text, shown, controls)


@dataclass(frozen=True)
class _Signs:
    """A commit is named once. What can be repaired is in the diff, so it may be only counted."""

    drift: Drift

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        losses, repairable = self.drift.losses, self.drift.repairable
        for commit in dict.fromkeys(signal.commit for signal in losses):
            own = [signal for signal in losses if signal.commit == commit]
            names = list(dict.fromkeys(signal.old for signal in own))
            words = plain(f"{listed(names)} {'are' if names[1:] else 'is'} gone")
            words.append_text(plain(f"; removed in {commit}" if commit else "", QUIET))
            yield hanging(plain("✗ ", BAD), words)
            if options.size.height >= LOW_WINDOW:
                yield from self._quoted([signal.line for signal in own], options.size.height)
        if losses and repairable and options.size.height < TALL_WINDOW:
            others = counted(len(repairable), "other reference is", "other references are")
            yield hanging(plain("→ ", CAUTION), plain(f"{others} out of date"))
            return
        for signal in repairable:
            mark = plain("→ ", CAUTION) if signal.new else plain("✗ ", BAD)
            yield hanging(mark, plain(str(signal)))
            if signal.kind != "category":
                yield from self._quoted([signal.line], options.size.height)

    def _quoted(self, numbers: list[int], height: int) -> Iterator[Text]:
        for number in list(dict.fromkeys(numbers))[: None if height >= TALL_WINDOW else 1]:
            line = one_line(self.drift.learning.document.lines[number - 1], 300)
            yield single_line((f"  line {number}: {line}", QUIET))


def _drift(shown: Shown) -> Drift:
    assert isinstance(shown.proposal.evidence, Drift)
    return shown.proposal.evidence
