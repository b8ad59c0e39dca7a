"""The `learning` proposal: a draft, to be added to a document, made a new one, or skipped."""

from dataclasses import replace

from curator.core.judge.task import AnyItem, Item
from curator.core.learnings.base import Base
from curator.core.learnings.disagreements.kind import SETTLEMENTS
from curator.core.learnings.facts import FactsIndex
from curator.core.learnings.gate import discoverability, keystone
from curator.core.learnings.gate.assessment import Assessment
from curator.core.learnings.gate.drafts import KIND, Drafts, accepted, key_of, skipped
from curator.core.learnings.gate.plans import Plans, to_link
from curator.core.learnings.merging.task import MERGE
from curator.core.learnings.overlap.task import DRAFT
from curator.core.problems import BadInput
from curator.core.review.groups import Gain, Group
from curator.core.review.params import text
from curator.core.review.proposal import (
    Choice,
    Params,
    Plan,
    Proposal,
    ProposalKind,
    Survey,
    digest_of,
)
from curator.core.review.verdict import Ledger, Verdict
from curator.core.review.waiting import Waiting
from curator.core.store.changeset import ChangeSet, FileChange

_VALUES = {"correct": 0.97, "supersede": 0.97, "update": 0.95, "create": 0.85, "skip": 0.3}
_AS_KEYSTONE_KNOWS_IT = {"correct": "update", "keep-both": "update", "supersede": "create"}


class LearningKind(ProposalKind):
    name = KIND
    group = Group.DRAFTS
    settled_by_verdict = False
    incidental = ("worthiness", "dimensions", "credentials")

    def __init__(self, base: Base, facts: FactsIndex) -> None:
        self._base = base
        self._workspace = base.workspace
        self._drafts = Drafts(base)
        self._plans = Plans(base, self._drafts, facts)

    def survey(self) -> Survey:
        ledger, proposals, faults = Ledger(self._workspace.tree), [], []
        waiting, earlier = self._drafts.waiting(), accepted(ledger)
        for path in waiting.paths():
            try:
                proposals.append(self._proposal(waiting, path, {}, ledger, earlier))
            except BadInput as error:
                faults.append(waiting.located(error.as_finding()))
        return Survey([proposal for proposal in proposals if proposal], faults)

    def examine(self, key: str, params: Params) -> Proposal | None:
        waiting, ledger = self._drafts.waiting(), Ledger(self._workspace.tree)
        path = next((path for path in waiting.paths() if key_of(path) == key), None)
        return self._proposal(waiting, path, params, ledger, accepted(ledger)) if path else None

    def plan(self, proposal: Proposal, choice: str) -> Plan:
        found = proposal.evidence
        assert isinstance(found, Assessment)
        if refusal := found.keystone.shut:
            raise refusal
        plan = self._plans.of(found, choice)
        outcome = _AS_KEYSTONE_KNOWS_IT.get(choice, choice)
        settled = len(found.disagreements) if choice in _AS_KEYSTONE_KNOWS_IT else 0
        draft = found.draft.document.source
        removal = ChangeSet(
            [FileChange(draft.path, found.waiting.data, None)] if found.is_here else []
        )
        heard = found.keystone.record(outcome, plan.result, self._workspace.timestamp())
        gap = discoverability.gap(self._workspace.tree, self._base.folder) if plan.result else None
        # It is said with the first draft that a base takes in; `check` goes on saying it.
        is_news = gap is not None and not accepted(Ledger(self._workspace.tree))
        masked = (f"The draft's {suspect}." for suspect in found.suspects if suspect.is_masked)
        rationale = found.reason if choice == found.suggested else f"Overruled: {found.reason}"
        return replace(
            plan,
            changes=plan.changes + removal + heard,
            params={**proposal.params, **plan.params},
            kept={"path": draft.path, "text": draft.text, **found.receipt},
            notes=(*masked, *plan.notes, *([gap.message] if gap and is_news else [])),
            gains={Gain.ADDED: int(choice != "skip"), Gain.CONTRADICTIONS: settled},
            report={**keystone.contract(outcome, rationale), "document": plan.result},
        )

    def items_for(self, proposal: Proposal) -> list[AnyItem]:
        assert isinstance(proposal.evidence, Assessment)
        found = proposal.evidence
        is_guided = bool(text(found.params, "guidance"))
        if not (found.overlap.opinion or is_guided or "target" in found.params):
            return [Item(DRAFT, found.overlap)]
        is_merged = (
            found.suggested in ("update", "correct", "supersede") or "target" in found.params
        )
        has_news = any(offer.taken for offer in found.offers)
        is_wanted = is_guided or (is_merged and has_news)
        merge = (found.written and found.written.second_attempt) or found.merge
        items: list[AnyItem] = [Item(MERGE, merge)] if merge and is_wanted else []
        if found.suggested in ("create", "supersede"):
            filing = self._plans.filing(found)
            # A guessed module or title will do for notes, but would spoil a finished document.
            hard_to_guess = set(filing.guessed) - (
                set() if filing.is_finished else {"module", "title"}
            )
            items += [found.to_label] if hard_to_guess else []
        return items

    def withdraw(self, verdict: Verdict) -> ChangeSet:
        return self._drafts.restore(verdict)

    def _proposal(
        self,
        waiting: Waiting,
        path: str,
        params: Params,
        ledger: Ledger,
        earlier: dict[str, Verdict],
    ) -> Proposal | None:
        key, draft = key_of(path), self._drafts.parse(waiting.read(path), path)
        if skipped(draft, key, ledger):
            return None
        found = Assessment.of(draft, self._base, params, self._drafts.recorded_in(draft, earlier))
        found = replace(found, is_here=not waiting.original(path), receipt=waiting.receipt(path))
        create = "create with a link" if to_link(found) else "create"
        choices: tuple[Choice, ...]
        choices = (Choice("update", "update"), Choice("create", create), Choice("skip", "skip"))
        if found.disagreements:
            choices = (*SETTLEMENTS, *choices)
        elif found.may_contradict:  # keeping both needs the two passages
            choices = (*choices, *(choice for choice in SETTLEMENTS if not choice.needs))
        return Proposal(
            key,
            found.draft.title,
            choices,
            found.suggested,
            found.reason,
            found,
            digest_of(sorted(found.draft.term_counts)),
            _VALUES[found.suggested],
            path,
            params,
            branch=waiting.branch(path),
            opinion=found.opinion,
            group=Group.CONTRADICTIONS if found.disagreements else None,
        )
