"""What became of a proposal, and why."""

import re
from pathlib import PurePosixPath

from curator.core.problems import BadInput, Json
from curator.core.review.inbox import Inbox
from curator.core.review.proposal import Proposal
from curator.core.review.verdict import Verdict
from curator.core.review.waiting import Waiting
from curator.core.store.layout import ENTRIES, INBOX, NOTES
from curator.core.store.tree import DiskTree
from curator.core.text.names import did_you_mean
from curator.core.workflows.agents.proposing import NOTE

_OF_NOTES = ("claim", "contradiction")
_PROPOSED = ("learning", "entry", *_OF_NOTES)
_RECENT = 20


def outcome(inbox: Inbox, key: str) -> Json:
    """A note's key stands for all its claims, and it waits until the last is answered."""
    kind, _, subject = key.partition(":")
    if not subject:
        message = f"{key!r} is not a key; give it in full, as in learning:pool-exhausted"
        raise BadInput("unknown-proposal", message)
    kinds = _OF_NOTES if kind == NOTE else (kind,)
    asked, verdicts = _open(inbox, kinds), verdicts_on(inbox, key)
    waiting = [proposal for proposal in asked if _stands_for(key, proposal.key)]
    elsewhere = _given_elsewhere(inbox, key)
    is_under_way = kind == NOTE and elsewhere and not any("is_last" in v.kept for v in elsewhere)
    if not waiting and not verdicts:
        hint = did_you_mean(key, [*(p.key for p in asked), *inbox.ledger().decided_keys()])
        message = f"{key} is neither waiting nor decided; it may have been undone.{hint}"
        raise BadInput("unknown-proposal", message)
    return {
        "key": key,
        "status": "waiting" if waiting or is_under_way else "decided",
        "verdicts": verdicts,
        "waiting": list(map(_asked, waiting)),
    }


def verdicts_on(inbox: Inbox, key: str) -> list[Json]:
    ledger = inbox.ledger()
    keys = (other for other in ledger.decided_keys() if _stands_for(key, other))
    given_here = [verdict for other in keys for verdict in ledger.standing(other)]
    return list(map(_told, _given_elsewhere(inbox, key) or given_here))


def recent(inbox: Inbox) -> Json:
    """For an agent that has no key at hand: the last answers to proposals, and what waits."""
    ledger = inbox.ledger()
    keys = (key for key in ledger.decided_keys() if key.partition(":")[0] in _PROPOSED)
    given = [verdict for key in keys for verdict in ledger.standing(key)]
    given += (verdict for verdicts in _by_own_key(inbox).values() for verdict in verdicts)
    verdicts = sorted({verdict.id: verdict for verdict in given}.values(), key=lambda v: v.when)
    return {
        "verdicts": [_told(verdict) for verdict in reversed(verdicts[-_RECENT:])],
        "waiting": list(map(_asked, _open(inbox, _PROPOSED))),
    }


def _given_elsewhere(inbox: Inbox, key: str) -> list[Verdict]:
    """The main checkout decides a worktree's proposal under a key that names the branch."""
    decided = _by_own_key(inbox)
    return decided.get(key) or [
        verdict
        for verdicts in decided.values()
        for verdict in verdicts
        if re.sub("@[^/]*", "", verdict.key) == key  # one claim of a note
    ]


def _by_own_key(inbox: Inbox) -> dict[str, list[Verdict]]:
    tree = inbox.ledger().tree
    assert isinstance(tree, DiskTree)
    return {
        f"{kind}:{PurePosixPath(path).stem}": verdicts
        for kind, folder in (("learning", INBOX), ("entry", ENTRIES), (NOTE, NOTES))
        for path, verdicts in Waiting(tree, folder).decided().items()
    }


def _stands_for(key: str, other: str) -> bool:
    kind, _, subject = key.partition(":")
    claims = tuple(f"{name}:{subject}/" for name in _OF_NOTES if kind == NOTE)
    return other == key or other.startswith(claims)


def _open(inbox: Inbox, kinds: tuple[str, ...]) -> list[Proposal]:
    return [proposal for kind in kinds for proposal in inbox.survey(kind).proposals]


def _asked(proposal: Proposal) -> Json:
    return {name: getattr(proposal, name) for name in ("key", "title", "suggested", "reason")}


def _told(verdict: Verdict) -> Json:
    told = ("key", "title", "choice", "why", "who", "when", "via")
    changed = [path for path in verdict.changed if not path.startswith(f"{INBOX}/")]
    return {name: getattr(verdict, name) for name in told} | {"changed": changed}
