"""Which small edits make one document hold all that another adds to it?"""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from curator.core.judge.task import BadAnswer, Item, Task, Text, check_numbers
from curator.core.learnings.learning import Learning
from curator.core.markdown.blocks import open_fence, scan
from curator.core.text.credentials import masked

_LONGEST = 32_000
"""Characters of either document. Both are sent whole, since what is not seen would be lost."""
_HEADER = "the document's header"


class Merge(NamedTuple):
    """`source` is a draft or a duplicate. `guidance` is a sentence from the person.

    briefing: further texts for the model, such as what its first attempt lost.
    """

    target: Learning
    source: Learning
    guidance: str = ""
    briefing: tuple[Text, ...] = ()

    @property
    def can_be_asked(self) -> bool:
        return can_be_sent(self.target) and can_be_sent(self.source)


def can_be_sent(learning: Learning) -> bool:
    return bool(learning.document.blocks) and len(learning.document.source.text) <= _LONGEST


class BlockEdit(msgspec.Struct, omit_defaults=True):
    """Replaces the blocks from `block` to `through`, or with `after` inserts below `block`."""

    block: int
    text: str
    why: str
    after: bool = False
    through: int = 0

    @property
    def last(self) -> int:
        return self.block if self.after else max(self.through, self.block)


class Written(msgspec.Struct, omit_defaults=True):
    """
    header: for lists in the front matter, the entries to add.
    was: what the document said before, if the edits correct it.
    reason: why the two do not fit, or what the correction comes to.
    """

    edits: list[BlockEdit]
    left_out: list[str] = []
    fits: bool = True
    header: dict[str, list[str]] = {}
    was: str = ""
    reason: str = ""


EDIT_FORM = """\
An edit either replaces the blocks from "block" to "through" (one, if that is left out) with "text",
or with "after": true inserts "text" below "block". Write Markdown, with list markers and without
the blocks' numbers. A person may take or leave each edit, so each must stand alone; "why" tells
them in a few words what it does. If you correct the document, finish in "was" the sentence "Until
today, this document said that", in under 30 words; it is added for you, so write no such note.
If there is guidance, it is from the person who decides: follow it."""


class WriteMerge(Task[Merge, Written]):
    name = "merge"
    schema = Written
    batch = 2
    instructions = f"""
Each item has a document from a base of engineering lessons, cut into numbered blocks, and a source
on the same lesson, which is about to be deleted. Write small edits to the document so that it holds
all that the source adds, and reads as if one author had written it in one go. Its maintainer should
want to merge your diff as it is.
First decide whether the two belong in one document. If not, give "fits": false, no edits, and one
plain sentence as the "reason"; they are then linked. They do not if they are different lessons,
even from one incident; if they are separate incidents, each with its own errors and its own fix; if
a merge would only string them together; or if someone who needs the source would not look under
the document's title.
- Keep every fact, number, name, link, piece of code and warning of the source that the document
  lacks. Add nothing that it says already in other words, and nothing that neither text says. Leave
  out remarks on the writer's day. In "left_out", list briefly any fact that you chose not to keep.
- Put each addition where a reader would look for it, under the document's own headings, in its
  voice, list style and line width. Do not speak of "the source" or "the draft". Where the source
  tells of another occasion, say so in a few words, so that the document's own story stays true.
- Lose nothing of the document, and do not reword what needs no change. Prefer inserting a sentence
  or an item to rewriting a block. Tables stay tables, code stays code, steps stay in order, and an
  item goes directly below the last item of its list.
- Where the two disagree, a draft is right: correct every passage of the document that it makes
  untrue. Between two documents, follow the one that shows itself to be later, and say in a clause
  what the earlier value was; or else give both values and say plainly that they differ.
- If the source has a symptom or the like that a list in the document's header lacks, give it in
  "header", under the name of that list and in its style. Tags and dates are merged for you.
{EDIT_FORM}
If an item has a first attempt and the details that it lost, write all the edits again so that the
result has those details, word for word. Leave out only a code sample that repeats another, or what
a draft corrects or tells in passing. If they have no natural place, the two do not fit.
"""
    form = (
        '"fits": true, "edits": [{"block": 7, "after": true, "text": "- …", "why": "…"}, '
        '{"block": 12, "through": 13, "text": "…", "why": "…"}], "header": {"symptoms": ["…"]}, '
        '"left_out": ["…"], "was": "", "reason": ""'
    )

    def sources(self, subject: Merge) -> list[str]:
        """Not the document's header, so that a new date or tag there asks nothing again."""
        return [text.content for text in self.texts(subject) if text.label != _HEADER]

    def texts(self, subject: Merge) -> Iterator[Text]:
        target = subject.target.document
        if target.header:
            yield Text(_HEADER, "\n".join(target.lines[: target.header.end]))
        blocks = (
            "\n".join([f"⟦{number}⟧", *target.lines[block.start : block.stop]])
            for number, block in enumerate(target.blocks, 1)
        )
        yield Text("document", "\n".join([f"(dated {_date(subject.target)})", *blocks]))
        yield self._source(subject)
        yield from subject.briefing
        if subject.guidance:
            yield Text("guidance", subject.guidance)

    def _source(self, subject: Merge) -> Text:
        label = "source, a draft" if subject.source.is_draft else "source, a document"
        return Text(label, subject.source.document.source.text)

    def check(self, item: Item[Merge, Written], answer: Written) -> None:
        document, done = item.subject.target.document, 0
        for edit in sorted(answer.edits, key=lambda edit: (edit.block, edit.after)):
            check_numbers((edit.block, edit.last), len(document.blocks), "block")
            if edit.block < done or (edit.block == done and not edit.after):
                raise BadAnswer(f"two of its edits change block {edit.block}")
            if "⟦" in edit.text or any(map(open_fence, scan(edit.text.split("\n")))):
                raise BadAnswer(f"its edit of block {edit.block} is not sound Markdown")
            replaced = () if edit.after else document.blocks[edit.block - 1 : edit.last]
            if any(masked(block.text) != block.text for block in replaced):
                raise BadAnswer(f"it rewrites block {edit.block}, which it saw only in part")
            done = edit.last
        if any("\n" in entry for entries in answer.header.values() for entry in entries):
            raise BadAnswer("one of its header entries has more than one line")

    def built_in(self, subject: Merge) -> Written:
        """Nothing is written: without a model, whole blocks move unchanged."""
        return Written([], fits=False)


MERGE = WriteMerge()


def _date(learning: Learning) -> str:
    return learning.document.fields.text("date", "created")[:10] or "unknown"
