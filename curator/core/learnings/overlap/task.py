"""Is this draft worth keeping, which document does it repeat, and what does it add to that?"""

from collections.abc import Iterator
from dataclasses import replace

import msgspec

from curator.core.judge.answers import Answers
from curator.core.judge.task import (
    BadAnswer,
    Item,
    Judgment,
    Opinion,
    Task,
    Text,
    check_numbers,
    clipped,
    digest,
)
from curator.core.learnings.excerpts import excerpt, passage_text
from curator.core.learnings.learning import Learning
from curator.core.learnings.overlap.bands import Band, Relation
from curator.core.learnings.overlap.result import Candidate, Judged, Overlap
from curator.core.learnings.passages import Passage
from curator.core.learnings.topics import Topic
from curator.core.learnings.writing.novelty import offered

BANDS: dict[Relation, Band] = {
    "duplicate": Band.UPDATE,
    "related": Band.REFERENCE,
    "distinct": Band.CREATE,
}
_EXCERPTS = (3200, 1300, 1300)
"""Characters of each candidate. The first is nearly always the right one."""
_MOST_OF_A_DRAFT = 6000


class Worth(msgspec.Struct, omit_defaults=True):
    non_trivial: bool | None = None
    verified: bool | None = None
    non_obvious: bool | None = None
    recurs: bool | None = None


class Matches(msgspec.Struct, omit_defaults=True):
    problem: bool | None = None
    root_cause: bool | None = None
    solution: bool | None = None
    files: bool | None = None
    prevention: bool | None = None


class Contradiction(msgspec.Struct):
    passage: int
    document_says: str


class DraftAnswer(msgspec.Struct, omit_defaults=True):
    relation: Relation
    reason: str
    document: int | None = None
    worth: Worth = msgspec.field(default_factory=Worth)
    matches: Matches = msgspec.field(default_factory=Matches)
    new: list[int] = []
    contradicts: list[Contradiction] = []
    warning: str = ""
    quotes: list[str] = []


class JudgeDraft(Task[Overlap, DraftAnswer]):
    name = "draft"
    schema = DraftAnswer
    batch = 4
    instructions = """
Each item is a draft of an engineering lesson, cut into numbered passages, with excerpts of the
known documents that are most like it. Decide:
- document: the number of the document that is closest to the draft, or null if none is close.
- relation: "duplicate" if that document teaches the same lesson, with the same cause and kind of
  fix, so that the draft belongs in it, even if it corrects it; "related" if it concerns the same
  component or problem, but another cause or fix, so that a new document should link to it;
  "distinct" if a reader of the one would not need the other.
- matches: whether the two agree in each respect; null where either does not say.
- new: for a duplicate, the passages with a fact or advice that the document lacks. A retelling
  in other words is not new, and nor are remarks on the writer's day or the fix's status.
- contradicts: the passages that say that something in the document is wrong or has changed, each
  with the document's words. Leave out what the document itself already marks as outdated.
- warning: if it contradicts a document that is only related, one or two short sentences to stand in
  that document: which of its advice no longer holds, and what holds instead. State only what the
  texts bear out, and do not speak of "the draft". A link to the new lesson is added for you.
- worth: is it more than a typo, a slip or a toggle (non_trivial); was the fix shown to work
  (verified); would a capable engineer have needed to find it out (non_obvious); could it happen
  again (recurs)? Answer false only on the draft's own evidence, and null if it does not tell.
- reason: one plain sentence for the person who decides, without the numbers.
- quotes: one or two short phrases, copied exactly from the texts, that bear the reason out.
"""
    form = (
        '"document": 1, "relation": "duplicate", "matches": {"problem": true, "root_cause": true, '
        '"solution": false, "files": null, "prevention": null}, "new": [3], "contradicts": '
        '[{"passage": 5, "document_says": "exact words"}], "warning": "", "worth": '
        '{"non_trivial": true, "verified": null, "non_obvious": true, "recurs": true}, '
        '"reason": "…", "quotes": ["…"]'
    )

    def sources(self, subject: Overlap) -> list[str]:
        return [_numbered(subject.draft), *map(_source, _shown(subject))]

    def texts(self, subject: Overlap) -> Iterator[Text]:
        yield Text("draft", _numbered(subject.draft))
        like = subject.draft.terms_about(*Topic)
        for number, (candidate, most) in enumerate(zip(_shown(subject), _EXCERPTS, strict=False)):
            yield Text(f"document {number + 1}", excerpt(candidate.learning, most, like))

    def check(self, item: Item[Overlap, DraftAnswer], answer: DraftAnswer) -> None:
        named = [*answer.new, *(one.passage for one in answer.contradicts)]
        check_numbers(named, len(_passages(item.subject.draft)), "passage")
        item.check_quotes(answer.quotes)
        if answer.document is not None:
            check_numbers([answer.document], len(item.texts) - 1, "document")
            said = (one.document_says for one in answer.contradicts)
            item.check_quotes(said, f"document {answer.document}")
        elif answer.relation != "distinct" or answer.contradicts:
            raise BadAnswer("it relates the draft to a document, but names none")

    def built_in(self, subject: Overlap) -> DraftAnswer:
        """The measures of `bands.py`."""
        relation = next(name for name, band in BANDS.items() if band is subject.band)
        return DraftAnswer(relation, subject.explain(), 1 if subject.candidates else None)


DRAFT = JudgeDraft()


def judged(overlap: Overlap, answers: Answers, is_target_chosen: bool) -> Overlap:
    """`overlap`, as measured, with a model's answer laid over it if there is one that holds."""
    judgment = _holding(overlap, answers) if answers.has_any(DRAFT) else None
    if judgment is None:
        return overlap
    answer, passages = judgment.answer, dict(enumerate(_passages(overlap.draft), 1))
    closest = _named(judgment)
    contradicted = {one.passage: one.document_says for one in answer.contradicts}
    news = {p.words: n in answer.new or n in contradicted for n, p in passages.items()}

    def with_answer(candidate: Candidate) -> Candidate:
        if digest(_source(candidate)) != closest:
            is_chosen = is_target_chosen and candidate is overlap.target
            return candidate if is_chosen else replace(candidate, judged=Judged(Band.CREATE))
        said = {p.words: contradicted[n] for n, p in passages.items() if n in contradicted}
        is_duplicate = answer.relation == "duplicate"
        matches = msgspec.to_builtins(answer.matches)
        band = BANDS[answer.relation]
        found = Judged(band, matches, news if is_duplicate else {}, said, answer.warning)
        return replace(candidate, judged=found)

    candidates = sorted(overlap.candidates, key=lambda c: digest(_source(c)) != closest)
    by_path = {candidate.path: with_answer(candidate) for candidate in candidates}
    target = overlap.target if is_target_chosen else next(iter(candidates), None)
    target = target and by_path[target.path]
    opinion = Opinion(judgment.by, answer.reason, tuple(answer.quotes))
    return replace(
        overlap,
        candidates=tuple(by_path.values()),
        target=target,
        opinion=opinion if target is None or target.judged else None,
        worth=msgspec.to_builtins(answer.worth),
    )


def _holding(overlap: Overlap, answers: Answers) -> Judgment[DraftAnswer] | None:
    """An edit elsewhere may reorder the runners-up, which is no reason to ask again.

    An answer holds while its document is unchanged, and none that it has not seen comes first.
    """
    now = [digest(_source(candidate)) for candidate in overlap.candidates]
    draft = digest(_numbered(overlap.draft))
    for judgment in answers.about(DRAFT, draft):
        has_seen_first = set(now[:1]) <= set(judgment.about[1:])
        if judgment.about[0] == draft and has_seen_first and _named(judgment) in (None, *now):
            return judgment
    return None


def _named(judgment: Judgment[DraftAnswer]) -> str | None:
    """The digest of the document that the answer names."""
    return dict(enumerate(judgment.about[1:], 1)).get(judgment.answer.document or 0)


def _shown(overlap: Overlap) -> list[Candidate]:
    return sorted(overlap.candidates, key=lambda c: (-c.similarity, c.path))[: len(_EXCERPTS)]


def _source(candidate: Candidate) -> str:
    return candidate.learning.document.source.text


def _passages(draft: Learning) -> list[Passage]:
    """Those of a long draft that do not fit are left to the built-in comparison."""
    passages, room = [], _MOST_OF_A_DRAFT
    for passage in offered(draft):
        if (room := room - len(passage_text(passage))) < 0:
            break
        passages.append(passage)
    return passages


def _numbered(draft: Learning) -> str:
    lines = (f"{n}. {passage_text(passage)}" for n, passage in enumerate(_passages(draft), 1))
    return "\n".join([clipped(draft.title, 200), *lines])
