"""A model's merge as a person sees it: edits to take or leave, and what they lose or invent."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, groupby, pairwise

import msgspec

from curator.core.judge.answers import Answers
from curator.core.judge.fidelity import Detail, missing_from
from curator.core.judge.task import Item, Text, digest
from curator.core.learnings.learning import Learning
from curator.core.learnings.merging.task import MERGE, BlockEdit, Merge, WriteMerge, Written
from curator.core.learnings.passages import title_heading
from curator.core.learnings.writing.header import extended, header_edits
from curator.core.learnings.writing.style import Style, is_numbered
from curator.core.markdown.blocks import ITEM, Block, scan
from curator.core.markdown.document import Document
from curator.core.problems import Json
from curator.core.review.params import switches
from curator.core.review.proposal import Params
from curator.core.text.source import Edit

_MOST_LISTED = 8


@dataclass(frozen=True)
class Suggestion:
    """`unsourced` are its details that neither document has."""

    id: str
    edit: BlockEdit
    taken: bool
    unsourced: tuple[Detail, ...]

    def to_json(self) -> Json:
        told = {"id": self.id, "why": self.edit.why, "text": self.edit.text, "taken": self.taken}
        return {**told, "unsourced": [detail.to_json() for detail in self.unsourced]}


@dataclass(frozen=True)
class WrittenMerge:
    merge: Merge
    by: str
    answer: Written
    suggestions: Sequence[Suggestion]

    @classmethod
    def of(
        cls, merge: Merge, answers: Answers, params: Params, task: WriteMerge = MERGE
    ) -> "WrittenMerge | None":
        """The model's last attempt. None until it has made one, and where a person picks the
        passages instead."""
        first = None if params.get("passages") else cls._stored(merge, answers, task)
        if first is None:
            return None
        again = first.second_attempt if task is MERGE else None
        last = (again and cls._stored(again, answers, task)) or first
        said = switches(params, "edits", [one.id for one in last.suggestions])
        if not said:
            return last
        chosen = [replace(one, taken=said.get(one.id, True)) for one in last.suggestions]
        return replace(last, suggestions=chosen)

    @classmethod
    def _stored(cls, merge: Merge, answers: Answers, task: WriteMerge) -> "WrittenMerge | None":
        judgment = answers.get(Item(task, merge))
        if judgment is None:
            return None
        edits = sorted(judgment.answer.edits, key=lambda edit: (edit.block, edit.after))
        by_id = {digest(f"{edit.block} {edit.text}")[:6]: edit for edit in edits}
        known = [one.document.source.text for one in (merge.target, merge.source)]
        suggestions = [
            Suggestion(name, edit, True, missing_from(known, [edit.text]))
            for name, edit in by_id.items()
        ]
        return cls(merge, judgment.by, judgment.answer, suggestions)

    @property
    def second_attempt(self) -> Merge | None:
        """What to ask if a first attempt has lost something. There is no third."""
        is_unwanted = not self.answer.fits or (self.merge.source.is_draft and not self.suggestions)
        if self.merge.briefing or is_unwanted or not self.dropped:
            return None
        edits = msgspec.json.encode(self.answer.edits).decode()
        lost = "\n".join(f"- {detail}" for detail in self.dropped)
        briefing = Text("first attempt", edits), Text("details that it lost", lost)
        return self.merge._replace(briefing=briefing)

    @property
    def lost_facts(self) -> list[Detail]:
        """Two documents on one lesson have a code sample each, and one of these may go."""
        return [detail for detail in self.dropped if detail.kind != "code"]

    @property
    def taken(self) -> list[Suggestion]:
        return [suggestion for suggestion in self.suggestions if suggestion.taken]

    @cached_property
    def body(self) -> Learning:
        """The target after the edits that are taken."""
        target = self.merge.target
        edits = [_as_lines(suggestion.edit, target.document) for suggestion in self.taken]
        edited = Document.decode(target.document.source.edited(edits), target.path)
        data = edited.source.edited(_renumbering(edited, target.document))
        return Learning(Document.decode(data, target.path), target.folder)

    def result(self, today: str) -> bytes:
        """With the source's keywords and header entries, and today's date, if it adds anything."""
        source = self.merge.source
        if source.is_draft and not self.taken:
            return self.body.document.source.data
        edits = [*self._header_entries(), *header_edits(self.body, source, today)]
        return self.body.document.source.edited(edits)

    def _header_entries(self) -> Iterator[Edit]:
        header = self.body.document.header
        for key, entries in self.answer.header.items():
            is_list = header and header.closed and isinstance(header.value(key), list)
            if header and is_list and key not in ("tags", "keywords"):
                yield from extended(header, key, [e for e in entries if e not in header.items(key)])

    @cached_property
    def dropped(self) -> tuple[Detail, ...]:
        """A title is no loss: the document that stays has its own."""
        sources = [_below_title(one.document) for one in (self.merge.target, self.merge.source)]
        return missing_from([self.body.document.source.text], sources)

    def notes(self) -> Iterator[str]:
        yield from self.notes_on_unsourced()
        if self.dropped:
            yield f"The merged text no longer has {_listed(self.dropped)}"

    def notes_on_unsourced(self) -> Iterator[str]:
        known = [one.document.source.text for one in (self.merge.target, self.merge.source)]
        besides = [self.answer.was, *chain.from_iterable(self.answer.header.values())]
        if unsourced := missing_from(known, [*(one.edit.text for one in self.taken), *besides]):
            yield f"Check what neither document has: {_listed(unsourced)}"

    def to_json(self) -> Json:
        return {
            "by": self.by,
            "edits": [suggestion.to_json() for suggestion in self.suggestions],
            "dropped": [detail.to_json() for detail in self.dropped],
            "left_out": self.answer.left_out,
        }

    def describe_edits(self) -> Iterator[str]:
        yield f"\nEdits by {self.by}, taken (+) or left:"
        yield from (f"{'+' if s.taken else ' '} {s.id}  {s.edit.why}" for s in self.suggestions)

    def describe(self) -> Iterator[str]:
        yield from self.describe_edits()
        yield from (f"dropped: {detail}" for detail in self.dropped)
        yield from (f"left out on purpose: {what}" for what in self.answer.left_out)


def _listed(details: Sequence[Detail]) -> str:
    shown = ", ".join(detail.quoted for detail in details[:_MOST_LISTED])
    rest = len(details) - _MOST_LISTED
    return f"{shown}, and {rest} more." if rest > 0 else f"{shown}."


def _below_title(document: Document) -> str:
    title = title_heading(document)
    return document.body.replace(title.text, "", 1) if title else document.body


def _as_lines(edit: BlockEdit, document: Document) -> Edit:
    """A model gives the text. The blank lines around it, and its wrapping, are the document's."""
    first, last = document.blocks[edit.block - 1], document.blocks[edit.last - 1]
    lines = _wrapped(edit.text.strip("\n"), Style.of(document))
    following = next(iter(document.blocks[edit.last :]), None)
    if not lines:
        stop = following.start if following else last.stop
        return Edit.insert(last.stop, []) if edit.after else Edit(first.start, stop, [])
    own = list(scan(lines))
    is_tight = following is not None and following.start == last.stop
    if is_tight and following and not own[-1].kind == following.kind == "item":
        lines = [*lines, ""] if edit.after or own[-1].kind != last.kind else lines
    if not edit.after:
        return Edit(first.start, last.stop, lines)
    return Edit.insert(last.stop, lines if _runs_on(last, own[0], document) else ["", *lines])


def _runs_on(above: Block, new: Block, document: Document) -> bool:
    """Whether `new` continues a table, or a list that has no blank lines between its items."""
    if above.kind == new.kind == "table":
        return "---" not in new.text
    if above.kind == "heading":
        return not Style.of(document).blank_below_heading
    is_loose = any(
        above in (one, other) and one.kind == other.kind == "item" and other.start > one.stop
        for one, other in pairwise(document.blocks)
    )
    return above.kind == new.kind == "item" and not is_loose


def _wrapped(text: str, style: Style) -> list[str]:
    lines = text.split("\n") if text.strip() else []
    for block in reversed(list(scan(lines))) if style.width else ():
        if block.stop - block.start == 1 and block.kind in ("paragraph", "item"):
            lines[block.start : block.stop] = style.rewrapped(block.text)
    return lines


def _renumbering(edited: Document, before: Document) -> Iterator[Edit]:
    """A step that is put in moves the numbers of those after it. Other lists stay as they are."""
    old = {block.text for block in before.blocks}
    for is_steps, run in groupby(edited.blocks, lambda b: b.kind == "item" and is_numbered(b.text)):
        steps = [(block, match) for block in run if is_steps and (match := ITEM.match(block.text))]
        numbers = [int(match["marker"][:-1]) for _, match in steps]
        if len(set(numbers)) < 2 or all(block.text in old for block, _ in steps):
            continue
        for number, (block, match) in enumerate(steps, numbers[0]):
            rest = edited.lines[block.start][match.end("marker") - 1 :]
            yield Edit(block.start, block.start + 1, [f"{match['indent']}{number}{rest}"])
