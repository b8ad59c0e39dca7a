"""The one plan for some answers on a note: its pages, its verdicts, and what is learnt from it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from curator.core.problems import Json
from curator.core.review.groups import Gain
from curator.core.review.proposal import Answer, Plan, Proposal
from curator.core.store.changeset import ChangeSet
from curator.core.store.tree import Tree
from curator.core.text.display import counted, one_line
from curator.core.wiki.filing import rules
from curator.core.wiki.judging import judgment as choices
from curator.core.wiki.pages.revision import Revision
from curator.core.wiki.runs.case import MINTED, Case
from curator.core.wiki.runs.decided import MARKS, marks_of
from curator.core.wiki.runs.pending_notes import PendingNotes
from curator.core.wiki.runs.question import Question, Ruling
from curator.core.wiki.runs.tally import Tally
from curator.core.wiki.runs.writing import revised

_DONE = {
    choices.QUESTION: "Add an open question to {page}",
    choices.REPLACE: "Replace the old statement on {page}, and log the change",
    choices.DISPUTE: "Keep the old statement on {page}, and mark it as disputed",
    choices.KEEP_BOTH: "Add to {page}, and keep the old statement too",
    choices.SKIP: "Skip “{claim}”",
    "merge": "Add a citation to {page}",
    "create": "Create the page {page}",
}


class Settlement(NamedTuple):
    plan: Plan
    revision: Revision


def question_of(proposal: Proposal) -> Question:
    assert isinstance(proposal.evidence, Question)
    return proposal.evidence


def as_suggested(case: Case, subjects: Sequence[str]) -> list[Answer]:
    proposals = (Question(case, subject, case.open[subject]).proposal({}) for subject in subjects)
    return [Answer(proposal, proposal.suggested) for proposal in proposals]


def settle(pending_notes: PendingNotes, answers: Sequence[Answer]) -> Settlement:
    """The note leaves the inbox with its last question."""
    first = question_of(answers[0].proposal)
    case, tree, waiting = first.case, pending_notes.workspace.tree, pending_notes.waiting()
    rulings = [ruling for a in answers for ruling in question_of(a.proposal).rulings(a.choice)]
    rulings.sort(key=lambda ruling: ruling[0].claim.line)
    revision = revised(case.base, case.today, [(case.source, rulings)], case.answers)
    learnt, notes = _learnt(tree, first, answers[0])
    is_last = _is_last(case, answers, learnt.over(tree) if learnt else None)
    evidence = case.evidence or revision.base.evidence_for(case.note.input_hash)
    kept: Json = {"input_hash": case.note.input_hash, "kb_root": case.base.folder}
    kept |= {"evidence": evidence.id} if evidence else {}
    if case.path and (case.branch or is_last):
        kept |= waiting.receipt(case.path)
    own, changes = kept | _settled(answers[0]), revision.changes + learnt
    own["tally"] = Tally.of(revision).to_json()
    own |= {MINTED: True} if evidence and not case.evidence else {}
    if is_last:
        own["is_last"] = True
        if case.path:
            own |= {"note": case.note.document.source.raw, "date": case.note.date}
            changes += pending_notes.departure(case.path)
            notes.append("This is the note's last question. Its text is saved with your decision.")
            notes += filter(None, [skipped_by_rule(case)])
    elif case.path and waiting.original(case.path):
        changes += pending_notes.arrival(case)
        notes.append("The note is copied here, in case its worktree is removed.")
    page = case.base.full(first.lead.home.path)
    plan = Plan(
        _summary(case, rulings),
        ChangeSet(
            sorted(changes, key=lambda c: (c.path != page, c.role != "content", "/E-" in c.path))
        ),
        page if len(answers) == 1 and changes.get(page) else None,
        answers[0].params,
        own,
        tuple(notes),
        along=tuple(replace(answer, kept=kept | _settled(answer)) for answer in answers[1:]),
        group=case.group,
        gains={
            Gain.CONTRADICTIONS: sum(j.is_contested and c != choices.DISPUTE for j, c in rulings)
        },
    )
    return Settlement(plan, revision)


def skipped_by_rule(case: Case) -> str:
    names = ", ".join(dict.fromkeys(case.skipped.values()))
    return names and f"Skipped by rule: {counted(len(case.skipped), 'passage')} ({names})."


def _settled(answer: Answer) -> Json:
    asked = question_of(answer.proposal).asked
    return {MARKS: [mark for judgment in asked for mark in marks_of(judgment.claim)]}


def _learnt(tree: Tree, question: Question, answer: Answer) -> tuple[ChangeSet, list[str]]:
    """The rules that this answer adds, and a line on each."""
    changes, notes = ChangeSet(), list[str]()
    if answer.choice == choices.ALWAYS_SKIP:
        for name in question.to_skip:
            changes += rules.remembering(changes.over(tree), rules.SKIP, name)
            notes.append(f"From now on “{name}” is skipped; see {rules.PATH}.")
        return changes, notes
    is_moved = answer.params.get("target") or answer.params.get("page")
    homes = {j.home for j, choice in question.rulings(answer.choice) if choice != choices.SKIP}
    if is_moved and len(homes) == 1 and (home := homes.pop()) != question.asked[0].home:
        for subject in dict.fromkeys(str(j.subject) for j in question.asked if j.subject):
            changes += rules.remembering(changes.over(tree), rules.PAGES, home.title, subject)
            notes.append(f"From now on “{subject}” goes on “{home.title}”; see {rules.PATH}.")
    return changes, notes


def _is_last(case: Case, answers: Sequence[Answer], with_new_rules: Tree | None) -> bool:
    if with_new_rules is None:
        return len(answers) == len(case.open)
    answered = {question_of(answer.proposal).subject for answer in answers}
    others = (j for subject, group in case.open.items() if subject not in answered for j in group)
    judge = replace(case, rules=rules.Rules.read(with_new_rules)).judge
    return all(judge.skipping(judgment.claim) for judgment in others)


def _summary(case: Case, rulings: Sequence[Ruling]) -> str:
    if len(rulings) == 1:
        judgment, choice = rulings[0]
        done = _DONE.get(choice) or _DONE.get(judgment.action, "Add a passage to {page}")
        return done.format(page=f"“{judgment.home.title}”", claim=one_line(judgment.claim.text, 50))
    taken = [judgment for judgment, choice in rulings if choice != choices.SKIP]
    if not taken:
        return f"Skip {len(rulings)} passages of “{case.source.title}”"
    titles = {judgment.home.path: judgment.home.title for judgment in taken}
    pages = f"“{taken[0].home.title}”" if len(titles) == 1 else f"{len(titles)} pages"
    skipped = f", and skip {len(rulings) - len(taken)}" if len(taken) < len(rulings) else ""
    return f"Add {counted(len(taken), 'passage')} to {pages}{skipped}"
