"""Step 0 and the ten steps.

Steps 1 to 9 only plan, and step 10 applies one ChangeSet. Planning is a pure function of the note
and the wiki, so a resumed run works it out again and never acts on a stale plan.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from curator.core.problems import BadInput, Json, Refusal
from curator.core.review.inbox import Decision, Inbox
from curator.core.review.screening import REFUSE, Screening
from curator.core.store.history import History
from curator.core.wiki import layout
from curator.core.wiki.indexes import installer
from curator.core.wiki.judging.judgment import DISPUTE, QUESTION, SKIP, Judgment
from curator.core.wiki.judging.plan_file import PlanFile, plan_json
from curator.core.wiki.notes.dates import is_date
from curator.core.wiki.notes.note import TOO_LONG, Note, hash_of
from curator.core.wiki.pages.revision import Revision
from curator.core.wiki.refactoring.finding import refactors_near
from curator.core.wiki.runs import checkpoints, summary
from curator.core.wiki.runs.case import CONTRADICTION, Case, key_of
from curator.core.wiki.runs.checkpoints import LAST_STEP, Run
from curator.core.wiki.runs.pending_notes import NO_CLAIMS, PendingNotes
from curator.core.wiki.runs.settling import as_suggested, settle, skipped_by_rule
from curator.core.wiki.runs.summary import Summary
from curator.core.wiki.runs.tally import Tally

WAITS_AFTER = 3

Artifact = tuple[int, str, Json]


@dataclass(frozen=True)
class Request:
    """`name` is what errors call the note. `yes` takes every suggestion.

    `date` is the note's own, for one that does not give it.
    """

    data: bytes
    name: str
    folder: str
    plan: PlanFile | None = None
    yes: bool = False
    screening: Screening = REFUSE
    date: str = ""


class Cycle:
    def __init__(self, pending_notes: PendingNotes, inbox: Inbox, history: History) -> None:
        self._pending_notes = pending_notes
        self._workspace = pending_notes.workspace
        self._inbox = inbox
        self._history = history

    def run(self, request: Request) -> Summary:
        base = self._pending_notes.base_of(request.folder)
        case = self._case(request)  # first: not even a checkpoint may hold a credential
        data = request.data if isinstance(case, str) else case.note.document.source.data
        run = Run.begin(self._workspace, hash_of(data), base.folder, installer.namespace(base))
        if isinstance(case, str):
            run.close(summary.FAILED)
            return Summary(base, run.id, summary.FAILED, run.step, open_questions=[case])
        run.receive(data)
        for artifact in _judging(case):
            run.complete(*artifact)
        if case.open and not request.yes:
            return self._wait(run, case)
        decision, revision = self._settled(case)
        for artifact in _planning(case, revision):
            run.complete(*artifact)
        status = summary.RESUMED if run.is_resumed else summary.COMPLETE
        ended = _summary(
            case, run.id, status, LAST_STEP, revision, bool(case.open) or run.is_resumed
        )
        if decision:
            ended.changes, ended.operation = decision.changes, self._inbox.commit(decision)
        elif case.path and (departure := self._pending_notes.departure(case.path)):
            ended.changes = departure
            ended.operation = self._history.apply(
                ended.changes, f"Remove {case.path}, which has been reviewed"
            )
        with suppress(Refusal):  # the write stands; the run stays open, with nothing left to do
            run.complete(LAST_STEP, "summary.json", ended.fields())
            run.close(summary.COMPLETE)
        return ended

    def preview(self, request: Request) -> Summary:
        """What taking every suggestion would do. Writes nothing, not even a checkpoint."""
        name = checkpoints.new_id(self._workspace, hash_of(request.data))
        case = self._case(request)
        if isinstance(case, str):
            base = self._pending_notes.base_of(request.folder)
            return Summary(base, name, summary.FAILED, 0, open_questions=[case])
        _, revision = self._settled(case)
        shown = _summary(case, name, summary.PARTIAL, LAST_STEP - 1, revision, bool(case.open))
        shown.changes, shown.plan = revision.changes, plan_json(case.source, case.judgments)
        return shown

    def _case(self, request: Request) -> Case | str:
        """The case, or why the input is of no use."""
        if request.date and not is_date(request.date):
            message = f"“{request.date}” is not a date; write it as YYYY-MM-DD or YYYY-MM"
            raise BadInput("bad-date", message)
        try:
            note = Note.decode(request.data, request.name, "", request.date)
        except BadInput as error:
            if error.code == TOO_LONG:
                raise
            return f"{error}; no page was written"
        base = self._pending_notes.base_of(request.folder)
        case = self._pending_notes.case_for(note, base, request.plan, request.screening)
        if request.plan:
            request.plan.check_is_for(case.note)
            is_fresh = not (case.verdicts or case.is_known)
            request.plan.judgments(case.base, case.judge, case.claims, strict=is_fresh)
        is_usable = note.document.source.text.strip() and (case.is_known or case.has_claims)
        if case.skipped and not is_usable:
            return f"{request.name}: no page was written. {skipped_by_rule(case)}"
        return case if is_usable else f"{request.name}: {NO_CLAIMS}"

    def _settled(self, case: Case) -> tuple[Decision | None, Revision]:
        if not case.open:
            return None, Revision(case.base, case.today)
        answers = as_suggested(case, list(case.open))
        plan, revision = settle(self._pending_notes, answers)
        first = answers[0]
        return self._inbox.answer(
            first.proposal, first.choice, plan, "taken as suggested"
        ), revision

    def _wait(self, run: Run, case: Case) -> Summary:
        waiting = _summary(
            case, run.id, summary.PARTIAL, run.step, Revision(case.base, case.today), True
        )
        waiting.waiting = [key_of(subject, group) for subject, group in case.open.items()]
        waiting.changes = self._pending_notes.arrival(case)
        if waiting.changes:
            told = f"Put the note “{case.source.title}” in the inbox"
            waiting.operation = self._history.apply(waiting.changes, told, case.group)
        return waiting


def _summary(
    case: Case, name: str, status: str, step: int, revision: Revision, is_new: bool
) -> Summary:
    """A run that was decided piece by piece is told as a whole; a repeated one did nothing."""
    if not is_new:
        known = f"in the wiki already, as {case.evidence.id}" if case.evidence else "skipped before"
        told = [f"This note is {known}; nothing changed."]
        return Summary(case.base, name, status, step, open_questions=told, remarks=told)
    verdicts, judgments = case.verdicts, case.judgments
    shares = [Tally.of(revision).to_json(), *(verdict.kept.get("tally") for verdict in verdicts)]
    contradictions = sum(judgment.is_contested for judgment in judgments)
    contradictions += sum(verdict.key.startswith(CONTRADICTION) for verdict in verdicts)
    doubts = [verdict.title for verdict in verdicts if verdict.choice in (QUESTION, DISPUTE)]
    doubts += [j.claim.text for j in judgments if j.suggested in (QUESTION, DISPUTE)]
    told = [remark for judgment in judgments for remark in _remarks(judgment)]
    told += filter(None, [skipped_by_rule(case)])
    tally = Tally.total(shares)
    return Summary(revision.base, name, status, step, tally, contradictions, doubts, told)


def _remarks(judgment: Judgment) -> Iterator[str]:
    """The suggestions that a person should not take unseen."""
    if judgment.suggested == SKIP:
        yield f"skip      {judgment.claim.text}"
    elif judgment.is_contested and judgment.belief:
        yield f"{judgment.suggested:9} {judgment.outdated or judgment.belief.text}"
        yield f"        → {judgment.news or judgment.claim.text}"


def _judging(case: Case) -> Iterator[Artifact]:
    judgments = case.judgments
    claims = [
        {"text": j.claim.text, "types": j.claim.types, "entities": [j.home.title]}
        | {"evidence_source": case.source.title}
        for j in judgments
    ]
    yield 2, "classification.json", {"claims": claims}
    new = _new_pages(case)
    affected = {
        "touched_pages": sorted({j.home.path for j in judgments} & case.base.pages.keys()),
        "candidate_new": new,
        "new_areas": sorted(
            {page["area"] for page in new} - {*case.base.areas(), layout.CROSS_CUTTING}
        ),
    }
    yield WAITS_AFTER, "affected-areas.json", affected


def _planning(case: Case, revision: Revision) -> Iterator[Artifact]:
    judgments, tally = case.judgments, Tally.of(revision)
    queue = [
        {"page": j.home.path, "old_belief": j.belief.text, "new_claim": j.claim.text}
        | {"evidence": j.belief.cites, "resolution": j.suggested}
        for j in judgments
        if j.belief and j.is_contested
    ]
    yield 4, "contradiction-queue.json", {"contradictions": queue}
    updates = [
        {"page": j.home.path, "action": j.action}
        | {"supersedes": j.belief.text if j.belief and j.is_contested else None}
        for j in judgments
        if j.action != "create"
    ]
    merge_plan: Json = {"updates": updates, "creates": _new_pages(case), "merges": []}
    yield 5, "merge-plan.json", merge_plan
    edges = [dict(zip(("from", "rel", "to"), edge, strict=True)) for edge in revision.edges_added]
    yield 6, "relationship-todo.json", {"edges": edges}
    yield 7, "index-rebuild-todo.json", {"indexes": tally.indexes}
    found = refactors_near(revision.base, revision.touched())
    merges = [refactor.to_json() for refactor in found if refactor.verb == "merge"]
    structure = {
        "splits": [refactor.to_json() for refactor in found if refactor.verb == "split"],
        "merges": merges,
        "new_categories": [r.to_json() for r in found if r.verb not in ("split", "merge")],
        "dynamic_index_skills": tally.skills,
        "install_script": installer.install_command(revision.base),
        "removed_index_skills": tally.removed_skills,
    }
    yield 8, "refactor-plan.json", structure
    yield 9, "merge-plan.json", merge_plan | {"merges": merges}


def _new_pages(case: Case) -> list[Json]:
    homes = dict.fromkeys(j.home for j in case.judgments if j.home.path not in case.base.pages)
    return [{"concept": h.title, "area": layout.area_of(h.path), "type": h.type} for h in homes]
