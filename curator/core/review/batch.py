"""One answer for several questions at once."""

import uuid
from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass, field, replace

from curator.core.problems import CuratorError, Refusal
from curator.core.review.inbox import Inbox
from curator.core.review.proposal import Plan, Proposal
from curator.core.store.changeset import ChangeSet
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
    """`answered` and `left` go by key: what was written for each, and why each other was not."""

    written: list[Operation] = field(default_factory=list)
    answered: dict[str, Plan] = field(default_factory=dict)
    left: dict[str, str] = field(default_factory=dict)


def shared_choices(proposals: Sequence[Proposal]) -> list[str]:
    """Those that all of them offer, and that need nothing more."""
    offered = [[c.name for c in proposal.choices if not c.needs] for proposal in proposals]
    return [name for name in offered[0] if all(name in names for names in offered)]


def carry_out(
    inbox: Inbox, intents: Iterable[Intent], goes_on: Callable[[int], bool] = lambda done: True
) -> Outcome:
    """In turn, each as an operation of its own, for as long as `goes_on` allows."""
    outcome, group = Outcome(), f"marked-{uuid.uuid4().hex[:6]}"
    changed: set[str] = set()
    for done, intent in enumerate(intents):
        key = intent.proposal.key
        try:
            if not goes_on(done):
                raise Refusal("cancelled", "you cancelled before it was written")
            proposal = inbox.get(key, intent.proposal.params)
            plan = _as_seen(intent.plan, inbox.plan(proposal, intent.choice), changed)
            plan = replace(plan, group=plan.group or group)
            decision = inbox.answer(proposal, intent.choice, plan, intent.why)
            outcome.written.append(inbox.commit(decision))
            outcome.answered[key] = plan
            changed.update(plan.changes.paths)
        except CuratorError as error:
            outcome.left[key] = str(error)
    return outcome


def _as_seen(seen: Plan, fresh: Plan, changed: Set[str]) -> Plan:
    """An earlier answer can change what this one would write. Nothing unseen is written.

    If it would now differ, say by a link to a document made a moment ago, the plan that was shown
    is used, unless an earlier answer has `changed` its files.
    """
    if fresh.summary == seen.summary and _lines(fresh) <= _lines(seen):
        return fresh
    shown = ChangeSet(change for change in seen.changes if change.role == "content")
    has_derived = any(change.role != "content" for change in fresh.changes)  # of the fresh text
    if has_derived or not changed.isdisjoint(shown.paths):
        raise Refusal(
            "changed-on-disk", "an earlier answer changed what it would write; review it again"
        )
    return replace(seen, changes=shown)


def _lines(plan: Plan) -> set[tuple[str, DiffLine]]:
    """Those that it adds to and takes from its result, wherever they now land."""
    return {
        (change.path, line)
        for change in plan.changes
        if change.role == "content" and (change.path == plan.result or change.after is None)
        for line in changed_lines(change.patch, change.before or b"")
        if line.sign in "+-"
    }
