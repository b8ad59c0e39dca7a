"""Everything that the gate has found out about one draft, with a person's corrections applied."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from curator.core.judge.answers import Answers
from curator.core.judge.task import Item, Opinion
from curator.core.learnings.base import Base
from curator.core.learnings.disagreements.finding import (
    Disagreement,
    disagreements,
    reverses_the_solution,
)
from curator.core.learnings.gate import masking, worthiness
from curator.core.learnings.gate.keystone import Keystone
from curator.core.learnings.gate.masking import Suspect
from curator.core.learnings.gate.worthiness import Criterion
from curator.core.learnings.learning import Learning
from curator.core.learnings.merging.task import Merge
from curator.core.learnings.merging.written import WrittenMerge
from curator.core.learnings.overlap.bands import Band, is_copy
from curator.core.learnings.overlap.measuring import TOPICS
from curator.core.learnings.overlap.result import MARKS, Overlap
from curator.core.learnings.writing.claims import claims_validation
from curator.core.learnings.writing.novelty import Offer, offers
from curator.core.learnings.writing.task import LABELS, Labels, NewLearning
from curator.core.problems import Json
from curator.core.review.params import check_names, switches, text
from curator.core.review.proposal import Params
from curator.core.text.display import counted
from curator.core.text.source import Source

PARAMS = (
    *("target", "worthiness", "dimensions", "passages", "credentials", "category", "name"),
    *("edits", "guidance", "condition"),
)


@dataclass(frozen=True)
class Assessment:
    """`waiting` is the draft's file. The draft that is scored and written has `suspects` masked.

    stored: the answers of models.
    recorded_in: the document that this draft was accepted into before, if it was.
    is_here: false if the draft's file is in another worktree.
    receipt: see `Waiting.receipt`.
    """

    waiting: Source
    suspects: tuple[Suspect, ...]
    overlap: Overlap
    answers: tuple[Criterion, ...]
    keystone: Keystone
    params: Params
    stored: Answers
    to_label: Item[NewLearning, Labels]
    recorded_in: str = ""
    is_here: bool = True
    receipt: Json = field(default_factory=dict)

    @classmethod
    def of(cls, draft: Learning, base: Base, params: Params, recorded_in: str = "") -> "Assessment":
        check_names(params, PARAMS)
        waiting = draft.document.source
        if suspects := masking.suspects(waiting, params):
            draft = base.parse(masking.without(waiting, suspects), draft.path)
        target = text(params, "target")
        overlap = base.overlap(draft, base.find(target) if target else None)
        if overruled := switches(params, "dimensions", TOPICS):
            overlap = overlap.overruling(overruled)
        keystone = Keystone.read(base.workspace.tree)
        said = switches(params, "worthiness", worthiness.QUESTIONS)
        answers = worthiness.judge(overlap, keystone, said)
        stored = Answers.of(base.workspace.tree)
        to_label = Item(LABELS, NewLearning(draft, lambda: base.index.profiles().values()))
        return cls(
            waiting, suspects, overlap, answers, keystone, params, stored, to_label, recorded_in
        )

    @property
    def draft(self) -> Learning:
        return self.overlap.draft

    @property
    def suggested(self) -> str:
        if self.recorded_in or any(answer.yes is False for answer in self.answers):
            return "skip"
        if self.overlap.band is not Band.UPDATE or (self._is_apart and not self.disagreements):
            return "create"
        if not self.disagreements:
            return "skip" if self._adds_nothing else "update"
        is_reversed = reverses_the_solution(self.disagreements)
        return "supersede" if is_reversed and not self.written else "correct"

    @property
    def reason(self) -> str:
        if self.recorded_in:
            return f"It is already recorded in {self.recorded_in}."
        if failed := next((answer for answer in self.answers if answer.yes is False), None):
            is_models = self.opinion and self.overlap.worth.get(failed.name) is False
            because = f". {self.overlap.explain()}" if is_models else f": {failed.because}."
            return failed.failure + because
        if self.disagreements and not self.overlap.opinion:
            passages = counted(len(self.disagreements), "passage")
            return f"It contradicts {passages} of the closest document. {self.disagreements[0].why}"
        if self._answered and self.unfit:
            why = self._answered.answer.reason or "The two teach different lessons."
            return f"{why} So the draft gets its own document, with a link."
        if self._cites_the_target and self.suggested == "create":
            return (
                "It cites the closest learning, so it is meant to stand beside that one. If it "
                f"overturns it, correct or supersede it instead. {self.overlap.explain()}"
            )
        if self.suggested == "skip":
            return f"The draft adds nothing to the document. {self.overlap.explain()}"
        if self.overlap.band is Band.CREATE:
            return self.overlap.explain() if self.opinion else "No learning covers this."
        if self.opinion and self.disagreements and self.suggested == "create":
            return f"{self.opinion.reason} The advice that it contradicts gets a note and a link."
        if self.opinion:
            return self.opinion.reason
        if self.overlap.band is not Band.UPDATE:
            return f"It is new, but related to one. {self.overlap.explain()}"
        # Words take a rebuttal for a repeat.
        doubt = "If it says the opposite, untick “solution”."
        return f"It seems to repeat the closest learning. {self.overlap.explain()} {doubt}"

    @property
    def _is_apart(self) -> bool:
        return self.unfit or self._cites_the_target

    @property
    def _cites_the_target(self) -> bool:
        """Whether the draft names the learning that only its words make it a repeat of."""
        target = self.overlap.target
        if target is None or target.judged or target.overruled or "target" in self.params:
            return False
        is_guess = target.band is Band.UPDATE and not is_copy(target.measures)
        return is_guess and self._names(target.learning)

    def _names(self, learning: Learning) -> bool:
        """By its file's name, or by its title in quotation marks."""
        own = self.draft.document.source.text
        return learning.name in own or any(f"{mark}{learning.title}" in own for mark in '"“')

    @property
    def may_contradict(self) -> bool:
        """Words miss most contradictions. A person who sees one has picked the target or said that
        its solution differs, unless the draft names it anyway."""
        if (target := self.overlap.target) is None:
            return False
        is_picked = "target" in self.params or target.overruled.get("solution") is False
        return bool(self.disagreements) or is_picked or self._names(target.learning)

    @property
    def _adds_nothing(self) -> bool:
        """Only a model can tell a retelling from news."""
        if self.written:
            return not self.written.suggestions
        is_judged = self.overlap.opinion is not None and "passages" not in self.params
        return is_judged and not any(offer.taken for offer in self.offers)

    @property
    def labels(self) -> Labels | None:
        """The title and header values that a model wrote for a new document."""
        judgment = self.stored.get(self.to_label)
        return judgment.answer if judgment else None

    @cached_property
    def disagreements(self) -> list[Disagreement]:
        target = self.overlap.target
        if target is None or (target.band is Band.CREATE and "target" not in self.params):
            return []
        return disagreements(target.learning, self.draft, target.judged)

    @cached_property
    def merge(self) -> Merge | None:
        """What a model could be asked to write."""
        target, guidance = self.overlap.target, text(self.params, "guidance")
        merge = Merge(target.learning, self.draft, guidance) if target else None
        return merge if merge and merge.can_be_asked else None

    @cached_property
    def _answered(self) -> WrittenMerge | None:
        return WrittenMerge.of(self.merge, self.stored, self.params) if self.merge else None

    @property
    def written(self) -> WrittenMerge | None:
        """Claims of validation that cannot stand are told apart only among moved passages."""
        is_claiming = self.missing_evidence and any(map(claims_validation, self.draft.passages))
        return None if self.unfit or is_claiming else self._answered

    @property
    def unfit(self) -> bool:
        """Whether the model that was to write the merge found two lessons."""
        return self._answered is not None and not self._answered.answer.fits

    @property
    def opinion(self) -> Opinion | None:
        return None if self.recorded_in else self.overlap.opinion

    @property
    def missing_evidence(self) -> str:
        """Why the draft's claims of validation cannot stand, if they cannot."""
        is_verified = next(answer.yes for answer in self.answers if answer.name == "verified")
        return self.keystone.missing_evidence or (
            "it is not verified" if is_verified is False else ""
        )

    @cached_property
    def offers(self) -> list[Offer]:
        """Each passage of the draft, and whether an update would add it."""
        if self.overlap.target is None:
            return []
        found = offers(self.draft, self.overlap.target.learning, self.overlap.target.judged)
        said = switches(self.params, "passages", [offer.id for offer in found])
        return [replace(offer, taken=said.get(offer.id, offer.taken)) for offer in found]

    def to_json(self) -> Json:
        return {
            "worthiness": {a.name: {"yes": a.yes, "because": a.because} for a in self.answers},
            "credentials": [
                {"id": s.id, **s.credential.to_json(), "is_masked": s.is_masked}
                for s in self.suspects
            ],
            "overlap": self.overlap.to_json(),
            "passages": [offer.to_json() for offer in self.offers],
            "disagreements": [one.to_json() for one in self.disagreements],
            "merge": self.written.to_json() if self.written else None,
            "gate": str(self.keystone.shut or "open"),
            "draft": self.draft.document.source.text,
        }

    def describe(self) -> Iterator[str]:
        yield from (f"! {suspect}" for suspect in self.suspects)
        for answer in self.answers:
            yield f"{MARKS[answer.yes]} {answer.label:12} {answer.because}"
        yield ""
        yield from self.overlap.describe()
        yield from (f"! line {one.old.line}: {one}" for one in self.disagreements)
        if self.written:
            yield from self.written.describe()
        elif self.offers:
            yield "\nPassages that an update would add (+) or leave:"
            yield from (
                f"{'+' if o.taken else ' '} {o.id}  {o.passage.excerpt}" for o in self.offers
            )
