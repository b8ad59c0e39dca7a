"""One queue over every kind of proposal, and the only way to a verdict."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from curator.core.judge.answers import Answers
from curator.core.problems import BadInput, CuratorError, Finding, Json, Refusal
from curator.core.review import dispute
from curator.core.review.dispute import Dispute
from curator.core.review.flagging import flagged
from curator.core.review.groups import Group
from curator.core.review.proposal import (
    Answer,
    Params,
    Plan,
    Proposal,
    ProposalKind,
    Survey,
)
from curator.core.review.trace import traces
from curator.core.review.verdict import REOPENED, Ledger, Verdict, recorded
from curator.core.store.changeset import ChangeSet
from curator.core.store.history import History, Operation
from curator.core.store.layout import VERDICTS
from curator.core.store.workspace import Workspace
from curator.core.text.credentials import masked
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
    """`on_request` are kinds that a survey leaves out, unless it asks for them by name."""

    def __init__(
        self,
        workspace: Workspace,
        history: History,
        kinds: Callable[[], Iterable[ProposalKind]],
        via: str,
        on_request: Callable[[], Iterable[ProposalKind]] = tuple,
    ) -> None:
        self._workspace = workspace
        self._history = history
        self._make_listed, self._make_others = kinds, on_request
        self._via = via

    @cached_property
    def _listed(self) -> list[ProposalKind]:
        """Not before they are needed: making them imports every domain."""
        return list(self._make_listed())

    @cached_property
    def _kinds(self) -> dict[str, ProposalKind]:
        return {kind.name: kind for kind in (*self._listed, *self._make_others())}

    def ledger(self) -> Ledger:
        return Ledger(self._workspace.tree)

    def kind_names(self) -> list[str]:
        return list(self._kinds)

    def kinds(self, name: str | None = None) -> list[ProposalKind]:
        """The one of this name, or those that a survey lists."""
        return [self._kind(name)] if name else self._listed

    def every_kind(self) -> list[ProposalKind]:
        return list(self._kinds.values())

    def check(self) -> Iterator[Finding]:
        ledger = self.ledger()
        yield from ledger.faults
        yield from Answers.of(self._workspace.tree).faults
        for key in ledger.answered_twice():
            if self._rivals(key, ledger):
                message = f"{key} has conflicting decisions; choose one in the Inbox"
                yield Finding(VERDICTS, 1, "verdicts-disagree", "warning", message)

    def is_costly(self, proposal: Proposal) -> bool:
        return self._kinds[proposal.kind].is_costly

    def survey(self, kind: str | None = None, *, costly: bool | None = None) -> Survey:
        """The open questions, the most valuable first: all, or of one kind, or by their cost."""
        ledger = self.ledger()
        proposals: dict[str, Proposal] = {}
        faults, held_back = list(ledger.faults), Counter[Group]()
        for source in self.kinds(kind):
            if costly not in (None, source.is_costly):
                continue
            try:
                found = source.survey()
            except CuratorError as error:  # one kind's trouble hides no other's questions
                found = Survey(faults=[error.as_finding()])
            proposals |= {p.key: p for one in found.proposals if (p := self._if_open(one, ledger))}
            faults += found.faults
            held_back.update(found.held_back)
        for key in ledger.answered_twice():
            if key not in proposals and kind in (None, key.partition(":")[0]):
                with suppress(CuratorError):  # the answers agree
                    proposals[key] = self._open(key, {}, ledger)
        return Survey(list(proposals.values()), faults, held_back).ordered()

    def get(self, key: str, params: Params | None = None) -> Proposal:
        """The open question with this key, or with a key that starts so."""
        try:
            return self._open(key, params or {}, self.ledger())
        except _NotRaised:
            kind = key.partition(":")[0] if key.partition(":")[0] in self._kinds else None
            keys = [proposal.key for proposal in self.survey(kind).proposals]
        whole = by_prefix(key, keys, "proposal", "curator inbox")
        if whole == key:
            raise Refusal("changed-on-disk", f"{key} changed while it was being read; try again")
        return self.get(whole, params)

    def plan(self, proposal: Proposal, choice: str) -> Plan:
        needs = proposal.choice(choice).needs
        if needs and not proposal.params.get(needs):
            raise BadInput("missing-param", f"{choice} needs `{needs}`; pass it with --params")
        kind = self._kinds[proposal.kind]
        if isinstance(proposal.evidence, Dispute):
            return flagged(
                dispute.settlement(self._workspace.tree, kind, proposal.evidence, choice)
            )
        return flagged(kind.plan(proposal, choice))

    def answer(self, proposal: Proposal, choice: str, plan: Plan, why: str = "") -> Decision:
        """`plan`, which is the one that the person saw, with its verdict."""
        if isinstance(proposal.evidence, Dispute):
            choice = proposal.evidence.sides[choice].choice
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
        verdicts[0] = replace(verdicts[0], wrote=tuple(traces(plan.changes)))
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
            (isinstance(on, Proposal) and on.recorded_title) or on.title,
            on.digest,
            who=self._workspace.author,
            when=self._workspace.timestamp(),
            via=self._via,
            why=masked(why),
            supersedes=tuple(earlier.id for earlier in ledger.latest(on.key)),
            changed=tuple(plan.changes.paths),
        )

    def _kind(self, name: str) -> ProposalKind:
        if name not in self._kinds:
            message = f"there is no kind {name!r}; use {', '.join(self._kinds)}."
            raise BadInput("unknown-kind", message + did_you_mean(name, self._kinds))
        return self._kinds[name]

    def _open(self, key: str, params: Params, ledger: Ledger) -> Proposal:
        source = self._kinds.get(key.partition(":")[0])
        raised = source.examine(key, params) if source else None
        if raised and (proposal := self._if_open(raised, ledger)):
            return proposal
        standing = ledger.standing(key)
        if not standing:
            raise _NotRaised("not-found", f"there is no open question {key}")
        last = standing[-1]
        if rivals := self._rivals(key, ledger):
            return replace(dispute.raised_by(rivals), group=Group.CONTRADICTIONS)
        message = (
            f"{key} was decided ({last.choice}) by {last.who} on {last.when[:10]}; "
            f"`curator reopen {key}` asks it again"
        )
        raise Refusal("already-decided", message)

    def _rivals(self, key: str, ledger: Ledger) -> list[Verdict]:
        kind, standing = self._kinds.get(key.partition(":")[0]), ledger.standing(key)
        answers = [verdict for verdict in standing if verdict.digest == standing[-1].digest]
        return answers if kind and dispute.disagree(answers, kind.incidental) else []

    def _if_open(self, proposal: Proposal, ledger: Ledger) -> Proposal | None:
        kind = self._kinds[proposal.kind]
        proposal = replace(proposal, group=proposal.group or kind.group)
        answers = [v for v in ledger.standing(proposal.key) if v.digest == proposal.digest]
        if dispute.disagree(answers, kind.incidental):
            return replace(proposal, rivals=tuple(answers))
        return None if answers and kind.settled_by_verdict else proposal


class _NotRaised(BadInput):
    """Neither the files nor a verdict know this key, so it may be the start of one."""
