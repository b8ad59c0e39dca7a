"""Mending a confirmed cluster: joining entries that were missed, and taking a wording out."""

from collections.abc import Sequence
from dataclasses import replace

from curator.core.artifacts.fleet.grouping import Group
from curator.core.artifacts.fleet.rulings import (
    SAME,
    SIDES,
    WINNER,
    Rulings,
    agreeing_in,
    members_of,
    sides_of,
)
from curator.core.artifacts.fleet.similar import SimilarKind
from curator.core.artifacts.fleet.similar_question import MEMBERS, WORDING
from curator.core.artifacts.fleet.standards import Standards
from curator.core.artifacts.fleet.wording import headline
from curator.core.artifacts.likeness.pairs import Relation
from curator.core.artifacts.model import Entry
from curator.core.problems import BadInput, Json, Refusal
from curator.core.review.inbox import Decision, Inbox
from curator.core.review.proposal import Answer, Plan
from curator.core.review.verdict import Verdict


def joining(
    entries: Sequence[Entry], kind: SimilarKind, standards: Standards, inbox: Inbox, why: str
) -> Decision:
    """As if the inbox had asked, and been told "the same". The first gives the wording."""
    if len({entry.key for entry in entries}) < 2:
        raise BadInput("nothing-to-join", "these are one entry already; name at least two")
    if len({entry.kind for entry in entries}) > 1:
        raise BadInput("nothing-to-join", "a rule cannot be joined with a decision")
    if len({standards.rulings.prevailing(entry.key) for entry in entries}) < len(entries):
        message = (
            "one of these was chosen over another; withdraw that answer with `curator reopen` first"
        )
        raise Refusal("cannot-join", message)
    group = Group(Relation.SAME, tuple((entry,) for entry in entries), 1)
    proposal = kind.proposal(group, {}, standards)
    return inbox.answer(proposal, SAME, inbox.plan(proposal, SAME), why)


def taking_out(
    entry: Entry, kind: SimilarKind, standards: Standards, inbox: Inbox, why: str
) -> Decision:
    """Each verdict that holds it in its cluster is given again without it. The rest stay joined."""
    verdicts = standards.rulings.on([entry.key])
    joins = [v for v in verdicts if entry.key in agreeing_in(v) and len(agreeing_in(v)) > 1]
    if not joins or not entry.sources:
        message = f"“{headline(entry)}” has not been joined with another entry"
        raise BadInput(
            "not-in-a-cluster", f"{message}; `curator fleet show KEY` lists an entry's wordings"
        )
    # Where it gave the wording, another takes its place, in later verdicts too.
    led = (v for v in joins if v.params.get(WINNER) == entry.key)
    heir = next((key for v in led for key in agreeing_in(v) if key != entry.key), None)
    amended = [
        replace(verdict, params=_without(verdict, entry.key, heir))
        for verdict in (verdicts if heir else joins)
        if verdict in joins or verdict.params.get(WINNER)
    ]
    keys = {verdict.key for verdict in amended}
    others = (verdict for verdict in standards.rulings.verdicts if verdict.key not in keys)
    changes = kind.rejoining(Rulings([*others, *amended]))
    blank = kind.proposal(Group(Relation.SAME, ((entry,), (entry,)), 1), {}, standards)
    first, *along = (
        Answer(replace(blank, key=v.key, title=v.title, digest=v.digest), v.choice, v.params)
        for v in amended
    )
    summary = f"Make “{headline(entry)}” a separate entry again"
    plan = Plan(summary, changes, params=first.params, along=tuple(along))
    return inbox.answer(first.proposal, first.choice, plan, why)


def _without(verdict: Verdict, key: str, heir: str | None) -> Json:
    def mended(keys: list[str]) -> list[str]:
        kept = (heir if one == key else one for one in keys)
        return list(dict.fromkeys(filter(None, kept)))

    params = dict(verdict.params)
    params[MEMBERS] = sorted(mended(members_of(verdict)))
    if key in agreeing_in(verdict):
        params["dropped"] = sorted({*members_of(verdict, "dropped"), key})
    if SIDES in params:
        params[SIDES] = [mended(side) for side in sides_of(verdict)]
    if params.get(WINNER) == key:
        params[WINNER] = heir
        params.pop(WORDING, None)
    return params
