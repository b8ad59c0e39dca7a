"""Whether a person can have seen what a key would write.

Each tab and dialog that writes has a `Sight`. It is told what the screen offers and when that was
painted, and it compares this with the time at which a key was pressed, not when it is handled.
"""

import math
from collections.abc import Hashable
from typing import NamedTuple

from textual.message import Message

from curator.core.text.display import one_line


def now() -> float:
    """By the clock that stamps the keys."""
    return Message().time


class Pace(NamedTuple):
    """In seconds.

    glance: the least time in which a person can take in something new and answer it.
    surprise: the same, when it has replaced what they were reading.
    """

    glance: float = 0.0
    surprise: float = 0.0


HUMAN = Pace(glance=0.25, surprise=1.0)


class Offer(NamedTuple):
    """What a screen asks, and what accepting would do. The last three are only compared.

    adjusted: what the person has chosen or typed.
    """

    subject: Hashable
    title: str
    evidence: object = None
    adjusted: object = None
    effect: object = None


class Sight:
    def __init__(self, pace: Pace) -> None:
        self._pace = pace
        self._offer: Offer | None = None
        self._painted_at = math.inf  # the offer as it stands
        self._reading_from = math.inf  # its subject, however it was adjusted since
        self._surprise = ""

    @property
    def is_in_view(self) -> bool:
        return self._reading_from < math.inf

    def is_newer_than(self, pressed_at: float) -> bool:
        return self._offer is not None and pressed_at < self._painted_at

    def show(self, offer: Offer | None, *, unprompted: bool = False) -> str:
        """Take note of what will be painted. Gives the news, if it upsets what was being read."""
        before, self._offer = self._offer, offer
        if offer == before:
            return ""
        self._painted_at = math.inf
        if before and offer and before.subject == offer.subject:
            if before.adjusted == offer.adjusted:
                unprompted = True
            elif before.evidence == offer.evidence:
                return ""  # the person's own choice, which needs no second reading
        was_read = now() >= self._reading_from + self._pace.glance
        self._reading_from = math.inf
        if not (before and unprompted):
            self._surprise = ""
        elif was_read:
            is_same = offer and offer.title == before.title
            happened = "has changed since it was first shown" if is_same else "is no longer here"
            self._surprise = f"“{one_line(before.title, 40)}” {happened}."
        return self._surprise

    def hide(self) -> None:
        """It is out of view, and must be seen anew when it comes back."""
        self._painted_at = self._reading_from = math.inf
        self._surprise = ""

    def painted(self) -> None:
        if self._offer and self._painted_at == math.inf:
            self._painted_at = now()
            self._reading_from = min(self._reading_from, self._painted_at)

    def objection_to_writing(self, offer: Offer | None, pressed_at: float) -> str:
        """Why a key that was pressed then is no answer to `offer`. Empty if it is one."""
        if self._is_surprised(pressed_at):
            return f"{self._surprise} Check what is shown now, then press the key again."
        is_painted = offer and offer == self._offer and not self.is_newer_than(pressed_at)
        if not is_painted or pressed_at < self._reading_from + self._pace.glance:
            return "It came before this preview was shown. Check the preview, then press it again."
        return ""

    def objection_to_adjusting(self, pressed_at: float) -> str:
        """A key that writes nothing may be typed ahead, unless it was meant for something else."""
        if not self._is_surprised(pressed_at):
            return ""
        # An enter that follows would accept the suggestion, and not the choice that was refused.
        self._reading_from = max(self._reading_from, pressed_at)
        return f"{self._surprise} Check what is shown now, then press the key again."

    def _is_surprised(self, pressed_at: float) -> bool:
        return bool(self._surprise) and pressed_at < self._reading_from + self._pace.surprise
