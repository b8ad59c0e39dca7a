"""How far one learning has drifted from the code, and what to do about it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from curator.core.judge.answers import Answers
from curator.core.judge.fidelity import Detail, missing_from
from curator.core.judge.task import BUILT_IN, Item, Judgment, Opinion
from curator.core.learnings import inbound
from curator.core.learnings.base import Base
from curator.core.learnings.learning import Learning
from curator.core.learnings.stale.mending import mended
from curator.core.learnings.stale.signals import Signal
from curator.core.learnings.stale.source_tree import SourceTree
from curator.core.learnings.stale.task import STILL_TRUE, AdviceAndCode, StillTrue
from curator.core.problems import Json


@dataclass(frozen=True)
class Drift:
    base: Base
    source: SourceTree
    learning: Learning
    signals: Sequence[Signal]

    @cached_property
    def losses(self) -> list[Signal]:
        return [signal for signal in self.signals if signal.is_loss]

    @cached_property
    def repairable(self) -> list[Signal]:
        return [signal for signal in self.signals if not signal.is_loss]

    @cached_property
    def repaired(self) -> Learning:
        return self.base.parse(mended(self.learning, self.repairable), self.learning.path)

    @cached_property
    def item(self) -> Item[AdviceAndCode, StillTrue]:
        return Item(STILL_TRUE, AdviceAndCode(self.repaired, self.losses, self.source))

    @cached_property
    def judgment(self) -> Judgment[StillTrue]:
        stored = Answers.of(self.base.workspace.tree).get(self.item)
        return stored or Judgment(STILL_TRUE.built_in(self.item.subject), BUILT_IN)

    @property
    def opinion(self) -> Opinion | None:
        by, answer = self.judgment.by, self.judgment.answer
        return Opinion(by, answer.reason, (*answer.quotes,)) if by != BUILT_IN else None

    @property
    def holds(self) -> bool:
        """Whether nothing but its references may need mending."""
        return self.judgment.answer.state == "holds"

    @property
    def note(self) -> str:
        """What to tell its readers. A person may want one even where a model saw no need."""
        return self.judgment.answer.note or STILL_TRUE.built_in(self.item.subject).note

    @property
    def reason(self) -> str:
        if self.opinion:
            return self.opinion.reason
        if self.cites_nothing_left:
            return (
                "Every file that it cites is gone. The lesson may still hold, so a note is enough."
            )
        first, *others = self.losses or self.signals
        more = f" (and {len(others)} more)" if others else ""
        if self.losses:
            return (
                f"It names {first.old}{more}, which the code no longer has. A note tells readers "
                "so, and keeps the lesson."
            )
        return f"Line {first.line}: {first}{more}. The fix changes no advice."

    @property
    def why_outdated(self) -> str:
        """The reason of a model which found it outdated, else what is gone."""
        judged = "" if self.holds else self.judgment.answer.reason
        return judged or self.note or "; ".join(map(str, self.signals[:3]))

    @property
    def unsourced(self) -> tuple[Detail, ...]:
        """What a model's note says that none of its texts does."""
        note = self.judgment.answer.note if self.opinion else ""
        return missing_from([text.content for text in self.item.texts], [note]) if note else ()

    @cached_property
    def cites_nothing_left(self) -> bool:
        cited = [citation.path for citation in self.learning.files if "/" in citation.path]
        gone = {signal.old for signal in self.signals if not (signal.new or signal.lead)}
        return bool(cited) and gone.issuperset(cited)

    @cached_property
    def linked_from(self) -> Sequence[str]:
        """Looked up only where nothing that it cites is left, as it bars deleting."""
        workspace, path = self.base.workspace, self.learning.path
        return inbound.referring(workspace, path) if self.cites_nothing_left else []

    def to_json(self) -> Json:
        return {
            "signals": [signal.to_json() for signal in self.signals],
            "cites_nothing_left": self.cites_nothing_left,
            "linked_from": list(self.linked_from),
        }

    def describe(self) -> Iterator[str]:
        yield from (f"{self.learning.path}:{signal.line}: {signal}" for signal in self.signals)
        yield from (f"linked from {path}" for path in self.linked_from)
