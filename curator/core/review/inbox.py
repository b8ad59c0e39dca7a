"""One queue over every kind of proposal, and the only way to a verdict."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from curator.core.problems import BadInput, CuratorError, Json, Refusal
from curator.core.review.proposal import (
    Answer,
    Params,
    Plan,
    Proposal,
    ProposalKind,
    Survey,
    digest_of,
)
from curator.core.review.verdict import REOPENED, Ledger, Verdict, recorded
from curator.core.store.changeset import ChangeSet
from curator.core.store.history import History, Operation
from curator.core.store.workspace import Workspace
from curator.core.text.names import by_prefix, did_you_mean


@dataclass(frozen=True)
class Decision:
    """An answer that is ready to be written: `changes` is the plan's, and the verdict's file."""

    plan: Plan
    verdict: Verdict
    changes: ChangeSet

    def to_json(self, operation: Operation | None) -> Json:
        return {
            "operation": operation.id if operation else None,
            "changed": self.changes.paths,
            "key": self.verdict.key,
            "choice": self.verdict.choice,
            "summary": self.plan.summary,
            "notes": list(self.plan.notes),
            **self.plan.report,
        }


class Inbox:
    def __init__(
        self, workspace: Workspace, history: History, kinds: Iterable[ProposalKind], via: str
    ) -> None:
        self._workspace = workspace
        self._history = history
        self._kinds = {kind.name: kind for kind in kinds}
        self._via = via

    def ledger(self) -> Ledger:
        return Ledger(self._workspace.tree)

    def is_costly(self, proposal: Proposal) -> bool:
        return self._kinds[proposal.kind].is_costly

    def survey(self, kind: str | None = None, *, costly: bool | None = None) -> Survey:
        """The open questions, the most valuable first: all, or of one kind, or by their cost."""
        ledger = self.ledger()
        proposals, faults = [], list(ledger.faults)
        for source in [self._kind(kind)] if kind else self._kinds.values():
            if costly not in (None, source.is_costly):
                continue
            try:
                found = source.survey()
            except CuratorError as error:  # one kind's trouble hides no other's questions
                found = Survey(faults=[error.as_finding()])
            proposals += [p for raised in found.proposals if (p := self._if_open(raised, ledger))]
            faults += found.faults
        return Survey(proposals) + Survey(faults=faults)

    def get(self, key: str, params: Params | None = None) -> Proposal:
        """The open question with this key, or with a key that starts so."""
        source, ledger = self._kinds.get(key.partition(":")[0]), self.ledger()
        raised = source.examine(key, params or {}) if source else None
        if raised and (proposal := self._if_open(raised, ledger)):
            return proposal
        if standing := ledger.standing(key):
            verdict = standing[-1]
            message = (
                f"{key} was decided ({verdict.choice}) by {verdict.who} on {verdict.when[:10]}; "
                f"`curator reopen {key}` asks it again"
            )
            raise Refusal("already-decided", message)
        keys = [proposal.key for proposal in self.survey().proposals]
        whole = by_prefix(key, keys, "proposal", "curator inbox")
        if whole == key:
            raise Refusal("changed-on-disk", f"{key} changed while it was being read; try again")
        return self.get(whole, params)

    def plan(self, proposal: Proposal, choice: str) -> Plan:
        needs = proposal.choice(choice).needs
        if needs and not proposal.params.get(needs):
            raise BadInput("missing-param", f"{choice} needs `{needs}` among its params")
        return self._kinds[proposal.kind].plan(proposal, choice)

    def answer(self, proposal: Proposal, choice: str, plan: Plan, why: str = "") -> Decision:
        """`plan`, which is the one that the person saw, with its verdict."""
        answers = (Answer(proposal, choice, plan.params, plan.kept), *plan.along)
        ledger = self.ledger()
        verdicts = [
            replace(
                self._verdict(a.proposal, a.choice, plan, why, ledger),
                params=dict(a.params),
                kept=a.kept,
            )
            for a in answers
        ]
        return Decision(plan, verdicts[0], plan.changes + recorded(verdicts))

    def withdrawal(self, key: str, why: str = "") -> Decision:
        """What reopening a question would write, whoever decided it."""
        ledger = self.ledger()
        key = by_prefix(key, ledger.decided_keys(), "verdict", "curator log")
        last = ledger.standing(key)[-1]
        changes = self._kind(key.partition(":")[0]).withdraw(last)
        plan = Plan(f"Reopen “{last.title}”", changes)
        verdict = self._verdict(last, REOPENED, plan, why, ledger)
        return Decision(plan, verdict, changes + recorded([verdict]))

    def commit(self, decision: Decision) -> Operation:
        return self._history.apply(decision.changes, decision.plan.summary, decision.plan.group)

    def decide(
        self, key: str, choice: str, params: Params | None = None, why: str = ""
    ) -> Operation:
        """Answer a question in one step, with no preview."""
        proposal = self.get(key, params)
        return self.commit(self.answer(proposal, choice, self.plan(proposal, choice), why))

    def reopen(self, key: str, why: str = "") -> Operation:
        return self.commit(self.withdrawal(key, why))

    def _verdict(
        self, on: Proposal | Verdict, choice: str, plan: Plan, why: str, ledger: Ledger
    ) -> Verdict:
        return Verdict(
            on.key,
            choice,
            on.title,
            on.digest,
            who=self._workspace.author,
            when=self._workspace.timestamp(),
            via=self._via,
            why=why,
            supersedes=tuple(earlier.id for earlier in ledger.latest(on.key)),
            changed=tuple(plan.changes.paths),
        )

    def _kind(self, name: str) -> ProposalKind:
        if name not in self._kinds:
            message = f"there is no kind {name!r}; use {', '.join(self._kinds)}."
            raise BadInput("unknown-kind", message + did_you_mean(name, self._kinds))
        return self._kinds[name]

    def _if_open(self, proposal: Proposal, ledger: Ledger) -> Proposal | None:
        answers = [v for v in ledger.standing(proposal.key) if v.digest == proposal.digest]
        if _disagree(answers):
            return replace(proposal, rivals=tuple(answers))
        return None if answers and self._kinds[proposal.kind].settled_by_verdict else proposal


def _disagree(verdicts: Sequence[Verdict]) -> bool:
    return len({digest_of(verdict.choice, verdict.params) for verdict in verdicts}) > 1
