"""What became of a proposal, and why."""

from curator.core.problems import BadInput, Json
from curator.core.review.inbox import Inbox
from curator.core.review.proposal import Proposal
from curator.core.review.verdict import Verdict
from curator.core.store.layout import INBOX
from curator.core.text.names import did_you_mean
from curator.core.workflows.agents.proposing import NOTE

_OF_NOTES = ("claim", "contradiction")
_PROPOSED = ("learning", "entry", *_OF_NOTES)
_RECENT = 20


def outcome(inbox: Inbox, key: str) -> Json:
    """A note's key stands for all its claims, and it waits until the last is answered."""
    kind, _, subject = key.partition(":")
    if not subject:
        message = f"{key!r} is no key; give the whole of it, as in learning:pool-exhausted"
        raise BadInput("unknown-proposal", message)
    kinds = _OF_NOTES if kind == NOTE else (kind,)
    asked, verdicts = _open(inbox, kinds), verdicts_on(inbox, key)
    waiting = [proposal for proposal in asked if _stands_for(key, proposal.key)]
    if not waiting and not verdicts:
        hint = did_you_mean(key, [*(p.key for p in asked), *inbox.ledger().decided_keys()])
        message = f"{key} neither waits nor has a verdict; it may have been taken back.{hint}"
        raise BadInput("unknown-proposal", message)
    return {
        "key": key,
        "status": "waiting" if waiting else "decided",
        "verdicts": verdicts,
        "waiting": list(map(_asked, waiting)),
    }


def verdicts_on(inbox: Inbox, key: str) -> list[Json]:
    ledger = inbox.ledger()
    keys = (other for other in ledger.decided_keys() if _stands_for(key, other))
    return [_told(verdict) for other in keys for verdict in ledger.standing(other)]


def recent(inbox: Inbox) -> Json:
    """For an agent that has no key at hand: the last answers to proposals, and what waits."""
    ledger = inbox.ledger()
    keys = (key for key in ledger.decided_keys() if key.partition(":")[0] in _PROPOSED)
    verdicts = sorted((v for key in keys for v in ledger.standing(key)), key=lambda v: v.when)
    return {
        "verdicts": [_told(verdict) for verdict in reversed(verdicts[-_RECENT:])],
        "waiting": list(map(_asked, _open(inbox, _PROPOSED))),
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
