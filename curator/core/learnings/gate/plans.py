"""What each answer to a draft writes into the base."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from curator.core.judge.fidelity import missing_from
from curator.core.learnings import standing
from curator.core.learnings.base import Base
from curator.core.learnings.disagreements import settling
from curator.core.learnings.facts import FactsIndex
from curator.core.learnings.gate.assessment import Assessment
from curator.core.learnings.gate.drafts import Drafts
from curator.core.learnings.learning import Learning
from curator.core.learnings.merging.written import WrittenMerge
from curator.core.learnings.overlap.bands import Band
from curator.core.learnings.vocabulary import Vocabulary
from curator.core.learnings.writing import claims, creation
from curator.core.learnings.writing.claims import claims_validation
from curator.core.learnings.writing.filing import Filer, Filing
from curator.core.learnings.writing.header import header_edits
from curator.core.learnings.writing.known import Known
from curator.core.learnings.writing.linking import indexed
from curator.core.learnings.writing.novelty import Offer, is_second_account
from curator.core.learnings.writing.task import Labels
from curator.core.learnings.writing.updating import updated, with_account
from curator.core.markdown.header_repair import repaired
from curator.core.problems import BadInput
from curator.core.review.params import text
from curator.core.review.proposal import Plan
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.text.display import counted, listed, one_line

_MOST_LINKS, _MOST_QUOTED = 3, 3


class Plans:
    def __init__(self, base: Base, drafts: Drafts, facts: FactsIndex) -> None:
        self._facts = facts
        self._base = base
        self._workspace = base.workspace
        self._drafts = drafts

    def of(self, found: Assessment, choice: str) -> Plan:
        return {
            "update": self._update,
            "create": self._create_beside,
            "skip": self._skip,
            "correct": self._correct,
            "supersede": self._supersede,
            "keep-both": self._keep_both,
        }[choice](found)

    def _update(self, found: Assessment) -> Plan:
        """What it contradicts stays, so the document says that the two disagree."""
        if found.written and not found.disagreements:
            return self._as_written(found, found.written)
        plan = self._adding(found, _target(found), found.offers)
        taken = {offer.passage for offer in found.offers if offer.taken}
        if unsettled := [one for one in found.disagreements if one.new in taken]:
            note = (
                f"The two disagree in {counted(len(unsettled), 'place')}. Both versions are kept."
            )
            plan = self._then(plan, lambda one: settling.with_unsettled(one, unsettled))
            return replace(plan, notes=(note, *plan.notes))
        return plan

    def _correct(self, found: Assessment) -> Plan:
        target, wrong, today = _target(found), found.disagreements, self._workspace.today()
        if not wrong:
            return self._overrule(found)
        if written := found.written:
            plan = self._as_written(found, written)
            wrong = settling.no_longer_in(written.body, wrong)
        else:
            plan = self._adding(found, settling.corrected(target, wrong), _agreeing(found))
        was = written.answer.was if written else ""
        plan = self._then(plan, lambda one: settling.with_former_beliefs(one, wrong, today, was))
        if not written:
            plan = self._then(plan, lambda one: settling.with_warning(one, wrong, today))
        name = self._base.name(target.path)
        return replace(plan, summary=f"Correct {counted(len(wrong), 'passage')} of {name}")

    def _overrule(self, found: Assessment) -> Plan:
        """The person sees a contradiction, but no passage is known to be the wrong one."""
        target, today = _target(found), self._workspace.today()
        title, whole = f"Correction ({today})", [p for p in found.draft.passages if p.block]
        corrected = self._base.parse(
            with_account(target, found.draft, whole, today, title), target.path
        )
        note = (
            f"Some advice here was wrong. The section “{title}” replaces whatever it contradicts."
        )
        after = standing.annotated(corrected, note, today)
        return _rewriting(found, after, f"Add a correction to {self._base.name(target.path)}", ())

    def _keep_both(self, found: Assessment) -> Plan:
        condition = text(found.params, "condition")
        both = settling.with_exceptions(_target(found), found.disagreements, condition)
        summary = f"Add the draft's advice to {self._base.name(both.path)}, with its condition"
        return replace(self._adding(found, both, _agreeing(found)), summary=summary)

    def _supersede(self, found: Assessment) -> Plan:
        plan, old = self._create(found), _target(found)
        after = standing.superseded(old, self._result(plan), self._workspace.today())
        changes = plan.changes + ChangeSet([FileChange(old.path, old.document.source.data, after)])
        summary = f"Create a document, and mark {self._base.name(old.path)} as superseded"
        return replace(plan, summary=summary, changes=changes, params={"target": old.path})

    def _as_written(self, found: Assessment, written: WrittenMerge) -> Plan:
        edits = _some_of(len(written.taken), len(written.suggestions), "edit")
        summary = f"Make {edits} to {self._base.name(_target(found).path)}"
        return _rewriting(found, written.result(self._workspace.today()), summary, written.notes())

    def _adding(self, found: Assessment, document: Learning, offers: Sequence[Offer]) -> Plan:
        """`document` is the target, as far as it has been changed already."""
        name, today = self._base.name(document.path), self._workspace.today()
        taken = [offer.passage for offer in offers if offer.taken]
        disclaimed = [p for p in taken if found.missing_evidence and claims_validation(p)]
        added = [claims.disclaimed(p) if p in disclaimed else p for p in taken]
        is_as_offered = not (found.overlap.opinion or found.disagreements or disclaimed)
        write = with_account if is_as_offered and is_second_account(offers) else updated
        after = write(document, found.draft, added, today)
        if not taken and document != _target(found):
            after = document.document.source.edited(header_edits(document, found.draft, today))
        notes = _claim_notes(len(disclaimed), found)
        if not taken and "passages" not in found.params and not found.disagreements:
            notes.append(f"{name} seems to say all of this already.")
        elif not found.overlap.opinion and "passages" not in found.params:
            notes += _left_out_notes(offers, document)
        summary = f"Add {_some_of(len(taken), len(offers), 'passage')} to {name}"
        return _rewriting(found, after, summary if taken else f"Leave {name} as it is", notes)

    def _then(self, plan: Plan, change: Callable[[Learning], Learning]) -> Plan:
        """`plan`, with a further change to its result."""
        assert plan.result
        before = self._result(plan)
        after = change(before).document.source.data
        further = ChangeSet([FileChange(plan.result, before.document.source.data, after)])
        return replace(plan, changes=plan.changes + further)

    def _result(self, plan: Plan) -> Learning:
        assert plan.result
        data = plan.changes.over(self._workspace.tree).require(plan.result)
        return self._base.parse(data, plan.result)

    def filing(self, found: Assessment) -> Filing:
        wishes = (text(found.params, name) for name in ("category", "name"))
        vocabulary = cache(lambda: Vocabulary.of(self._facts.all()))
        overlap = replace(found.overlap, draft=self._sound(found.draft))
        return Filer(overlap, self._base, vocabulary, found.labels or Labels(), *wishes).filing()

    def _sound(self, draft: Learning) -> Learning:
        """With its front matter's syntax repaired, so that the rest of it can stay as written."""
        return self._base.parse(repaired(draft.document), draft.path)

    def _create_beside(self, found: Assessment) -> Plan:
        """A learning that the new one contradicts stays, so its readers are told."""
        plan = self._create(found)
        if not found.disagreements:
            return plan
        old, today = _target(found), self._workspace.today()
        judged = found.overlap.target and found.overlap.target.judged
        warning, new = judged.warning.strip() if judged else "", self._result(plan)
        after = settling.with_objection(old, found.disagreements, new, today, warning)
        marked = FileChange(old.path, old.document.source.data, after.document.source.data)
        unsourced = missing_from([one.document.source.text for one in (old, new)], [warning])
        notes = (
            f"It contradicts {self._base.name(old.path)}, which gets a note that says so.",
            *(f"Check {detail.quoted} in the note: it has no source." for detail in unsourced),
        )
        return replace(plan, changes=plan.changes + ChangeSet([marked]), notes=notes + plan.notes)

    def _create(self, found: Assessment) -> Plan:
        draft, filing = self._sound(found.draft), self.filing(found)
        linked = to_link(found)
        disclaimed = [p for p in draft.passages if found.missing_evidence and claims_validation(p)]
        after = creation.created(draft, filing, linked, disclaimed)
        notes = _claim_notes(len(disclaimed), found)
        if filing.guessed:
            filler = "Your model filled in" if found.labels else "curator guessed"
            notes.append(f"{filler} what the draft lacks, so check: {listed(filing.guessed)}.")
        link = f", linking {self._base.name(linked[0].path)}" if linked else ""
        summary = f"Create {filing.path.removeprefix(self._base.folder + '/')}{link}"
        entries, unlisted = indexed(self._base, self._base.parse(after, filing.path))
        changes = (
            ChangeSet([FileChange(filing.path, None, after)]) + entries + self._drafts.anchor()
        )
        return Plan(summary, changes, filing.path, notes=(*notes, *unlisted))

    def _skip(self, found: Assessment) -> Plan:
        return Plan(
            f"Skip “{found.draft.title}”",
            notes=("The draft's text is saved; `curator reopen` restores it.",),
        )


def _target(found: Assessment) -> Learning:
    if found.overlap.target is None:
        message = "no document resembles this draft; name one as the target, or create"
        raise BadInput("no-target", message, found.draft.path)
    return found.overlap.target.learning


def _agreeing(found: Assessment) -> list[Offer]:
    opposed = {one.new for one in found.disagreements if not one.setting}
    return [offer for offer in found.offers if offer.passage not in opposed]


def _rewriting(found: Assessment, after: bytes, summary: str, notes: Iterable[str]) -> Plan:
    target = _target(found)
    changes = ChangeSet([FileChange(target.path, target.document.source.data, after)])
    return Plan(summary, changes, target.path, {"target": target.path}, notes=tuple(notes))


def to_link(found: Assessment) -> list[Learning]:
    overlap = found.overlap
    chosen = [overlap.target] if overlap.target and "target" in found.params else []
    if overlap.band is Band.CREATE:
        return [candidate.learning for candidate in chosen]
    near = [c for c in overlap.candidates if c.band is not Band.CREATE and c not in chosen]
    # The closest is linked even in doubt, and a runner-up only on evidence.
    near[1:] = (c for c in near[1:] if not c.score.assumed and not c.is_close_call)
    return [candidate.learning for candidate in (chosen + near)[:_MOST_LINKS]]


def _some_of(taken: int, offered: int, noun: str) -> str:
    return counted(taken, noun) if taken == offered else f"{taken} of {counted(offered, noun)}"


def _left_out_notes(offers: Sequence[Offer], document: Learning) -> Iterator[str]:
    """That a passage only rewords the document is a guess, and the diff would not show it."""
    known = Known(document)
    left = [o.passage for o in offers if not o.taken and not known.has(o.passage.words)]
    if left:
        quoted = ", ".join(f"“{one_line(passage.words, 90)}”" for passage in left[:_MOST_QUOTED])
        more = f", and {len(left) - _MOST_QUOTED} more" if left[_MOST_QUOTED:] else ""
        yield f"Left out, as it seems to add nothing: {quoted}{more}."


def _claim_notes(number: int, found: Assessment) -> list[str]:
    note = f"{counted(number, 'claim')} of validation moved under “Not validated”"
    return [f"{note}: {found.missing_evidence}."] if number else []
