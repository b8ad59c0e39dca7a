"""Which edits make a whole document agree with another that contradicts it?

The search for contradictions sees only excerpts. This reads the document in full, so it can also
find that nothing is wrong, or that too much is for edits to mend.
"""

from collections.abc import Sequence

from curator.core.judge.task import BadAnswer, Item, Text
from curator.core.learnings.disagreements.finding import Disagreement
from curator.core.learnings.excerpts import excerpt
from curator.core.learnings.learning import Learning
from curator.core.learnings.merging.task import EDIT_FORM, Merge, WriteMerge, Written
from curator.core.text.terms import term_set

_SOURCE = 7000
"""Characters of the document that is right."""


class WriteCorrection(WriteMerge):
    name = "correction"
    instructions = f"""
Each item has a document from a repository, cut into numbered blocks; excerpts of a source, which is
a later lesson or the rules for coding agents; and passages in which the two seem to disagree. Both
files stay. Give one of three answers, with one plain sentence as the "reason":
- They do not really disagree: read in full, they differ only in wording or detail, speak of
  different code or conditions, or the document already says that things have changed. Give
  "fits": true and no edits.
- The source reverses the document's main lesson, so that its title, cause or solution would have
  to be rewritten. Give "fits": false and no edits. The document is then marked as superseded.
- A part of its advice is out of date. Give "fits": true, and the edits that correct it.
The document's maintainer should want to merge your diff as it is. Correct every place that gives
the old advice, in tables, checklists and code samples too, so that nothing in the result
contradicts anything else in it. Say what to do now, in full, so that nobody needs the source. What
tells of the past, such as the error that was seen or the fix that was made then, stays true: leave
it, and if it could be taken for advice, add a sentence on what has changed since. Change as few
words as will do, keep the document's voice and layout, and add no fact that the texts do not give.
{EDIT_FORM}
"""
    form = (
        '"fits": true, "reason": "…", "edits": [{"block": 7, "text": "…", "why": "…"}, '
        '{"block": 12, "after": true, "text": "…", "why": "…"}], "was": "…"'
    )

    def _source(self, subject: Merge) -> Text:
        disputed = term_set(" ".join(text.content for text in subject.briefing))
        date = subject.source.document.fields.text("last_updated", "date", "created")[:10]
        shown = excerpt(subject.source, _SOURCE, disputed)
        return Text("source", f"(dated {date})\n{shown}" if date else shown)

    def check(self, item: Item[Merge, Written], answer: Written) -> None:
        super().check(item, answer)
        if not answer.reason.strip():
            raise BadAnswer("it gives no reason")


CORRECTION = WriteCorrection()


def correcting(old: Learning, new: Learning, found: Sequence[Disagreement], guidance: str) -> Merge:
    lines = (f"- document: {one.statements[0]}\n  source: {one.statements[1]}" for one in found)
    return Merge(old, new, guidance, (Text("seem to disagree", "\n".join(lines)),))
