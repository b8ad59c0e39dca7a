"""One answer for several questions at once."""

import uuid
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from curator.core.problems import CuratorError, Refusal
from curator.core.review.inbox import Inbox
from curator.core.review.proposal import Plan, Proposal
from curator.core.store.diff import DiffLine, changed_lines
from curator.core.store.history import Operation


@dataclass(frozen=True)
class Intent:
    """An answer as the person has seen it."""

    proposal: Proposal
    choice: str
    plan: Plan
    why: str = ""


@dataclass(frozen=True)
class Outcome:
    """`left` are the keys that stay open, each with the cause."""

    written: list[Operation]
    left: dict[str, str]


def shared_choices(proposals: Sequence[Proposal]) -> list[str]:
    """Those that all of them offer, and that need nothing more."""
    offered = [[c.name for c in proposal.choices if not c.needs] for proposal in proposals]
    return [name for name in offered[0] if all(name in names for names in offered)]


def carry_out(inbox: Inbox, intents: Iterable[Intent]) -> Outcome:
    """In turn, each as an operation of its own.

    One answer can change what the next would write. That one then stays open: nothing is written
    that was not shown.
    """
    outcome, group = Outcome([], {}), f"marked-{uuid.uuid4().hex[:6]}"
    for intent in intents:
        try:
            proposal = inbox.get(intent.proposal.key, intent.proposal.params)
            plan = inbox.plan(proposal, intent.choice)
            if plan.summary != intent.plan.summary or not _lines(plan) <= _lines(intent.plan):
                raise Refusal("changed-on-disk", "it would now write something else; look again")
            plan = replace(plan, group=plan.group or group)
            outcome.written.append(
                inbox.commit(inbox.answer(proposal, intent.choice, plan, intent.why))
            )
        except CuratorError as error:
            outcome.left[intent.proposal.key] = str(error)
    return outcome


def _lines(plan: Plan) -> set[tuple[str, DiffLine]]:
    """Those that it adds to and takes from its result, wherever they now land."""
    return {
        (change.path, line)
        for change in plan.changes
        if change.role == "content" and (change.path == plan.result or change.after is None)
        for line in changed_lines(change.patch, change.before or b"")
        if line.sign in "+-"
    }
