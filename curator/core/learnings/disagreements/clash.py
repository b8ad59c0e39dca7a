"""Two documents that disagree, and what each way of settling it writes into one of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from curator.core.judge.fidelity import missing_from
from curator.core.learnings.disagreements import settling
from curator.core.learnings.disagreements.finding import Disagreement
from curator.core.learnings.learning import Learning
from curator.core.learnings.merging.written import WrittenMerge
from curator.core.learnings.writing.header import date_edits
from curator.core.markdown.carrying import carry
from curator.core.markdown.document import Document
from curator.core.problems import Json
from curator.core.text.display import one_line


@dataclass(frozen=True)
class Clash:
    """`old` is the document that would give way. `answered` is a model's correction of it."""

    old: Learning
    new: Learning
    found: Sequence[Disagreement]
    answered: WrittenMerge | None = None

    @property
    def written(self) -> WrittenMerge | None:
        """The model's edits, if it wrote any."""
        return self.answered if self.answered and self.answered.suggestions else None

    def turned(self, *, keeps_wording: bool = False) -> "Clash":
        found = [replace(one.turned(), wording=one.wording * keeps_wording) for one in self.found]
        return Clash(self.new, self.old, found)

    def corrected(self, today: str, *, is_learning: bool) -> bytes:
        """A rule file gets no record of the change, which agents would load every time."""
        if self.written:
            result, summary = self.written.body, self.written.answer.was
            wrong = self.found if self.written.taken else []
            wrong = wrong if summary else settling.no_longer_in(result, wrong)
        else:
            wrong, summary = self._carried(), ""
            result = settling.corrected(self.old, wrong)
        if not is_learning or result == self.old:
            return result.document.source.data
        result = settling.with_former_beliefs(result, wrong, today, summary, self.new)
        if not self.written:
            result = settling.with_warning(result, wrong, today, self.new)
        return result.document.source.edited(date_edits(result, today))

    def with_both(self, condition: str) -> Document:
        return settling.with_exceptions(self.old, self._carried(), condition).document

    def notes(self) -> Iterator[str]:
        """On what a model's correction says that neither document does."""
        if self.written:
            yield from self.written.notes_on_unsourced()
            return
        known = [self.old.document.body, self.new.document.body]
        for detail in missing_from(known, [one.wording for one in self.found]):
            yield f"Check what neither document has: {detail.quoted}."

    def _carried(self) -> list[Disagreement]:
        """With the new passages' links written for the document that they go into."""
        texts = carry([one.new.text for one in self.found], self.new.document, self.old.document)
        pairs = zip(self.found, texts.texts, strict=True)
        return [replace(one, new=replace(one.new, text=text)) for one, text in pairs]

    def to_json(self) -> Json:
        return {
            "gives_way": self.old.path,
            "holds": self.new.path,
            "disagreements": [one.to_json() for one in self.found],
            "correction": self.written.to_json() if self.written else None,
        }

    def describe(self) -> Iterator[str]:
        for one in self.found:
            yield f"- {self.old.path}:{one.old.line}: {one_line(one.statements[0], 400)}"
            yield f"+ {self.new.path}:{one.new.line}: {one_line(one.statements[1], 400)}"
        if self.written:
            yield from self.written.describe_edits()
