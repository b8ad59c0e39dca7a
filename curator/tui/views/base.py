"""What the Inbox asks of a kind's view, and what a view may ask of the Inbox."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Protocol

from rich.console import Group, RenderableType

from curator.core.review.proposal import Params, Proposal
from curator.tui.drawing import plain

if TYPE_CHECKING:
    from curator.tui.app import CuratorApp


class Switch(NamedTuple):
    """Something that a person can flip. Doing so sets `params[group][name]` to `not on`."""

    group: str
    name: str
    on: bool | None


@dataclass(frozen=True)
class Shown:
    """A question as it stands on the screen. `inspected` is the switch under the cursor."""

    proposal: Proposal
    choice: str
    inspected: Switch | None = None


class Controls(Protocol):
    @property
    def curator_app(self) -> "CuratorApp": ...

    def adjust(
        self, params: Params | None = None, choice: str | None = None, why: str | None = None
    ) -> None:
        """Lay `params` over the earlier ones, or show another choice, and preview again."""

    def ask_model(self) -> None:
        """About this question, as it has been adjusted."""


class ProposalView:
    """The Inbox draws the title, the suggestion, the choices and the diff; a view, the evidence."""

    offers: ClassVar[frozenset[str]] = frozenset({"pick"})
    """Which of `pick`, `edit`, `target` and `read` work for this kind."""
    numbers_choices: ClassVar[bool] = False
    """Whether the choices are shown with the digits that pick them."""

    def evidence(self, shown: Shown) -> RenderableType:
        return Group(*map(plain, shown.proposal.evidence.describe()))

    def result(self, shown: Shown) -> RenderableType | None:
        """What the choice comes to, in words, above its diff."""
        return None

    def documents(self, shown: Shown) -> list[RenderableType]:
        """The files that the question is about, to be read whole and side by side."""
        return []

    def switches(self, shown: Shown) -> list[Switch]:
        return []

    def pick(self, shown: Shown, number: int, controls: Controls) -> None:
        """A digit was pressed; `number` counts from 1."""
        for choice in shown.proposal.choices[number - 1 : number]:
            controls.adjust(choice=choice.name)

    def edit(self, shown: Shown, controls: Controls) -> None:
        """Also called on accepting a choice whose `needs` is not yet among the params."""

    def target(self, shown: Shown, controls: Controls) -> None:
        """Let the person search for another document."""


class PlainView(ProposalView):
    """For evidence that has no view of its own."""

    numbers_choices = True
