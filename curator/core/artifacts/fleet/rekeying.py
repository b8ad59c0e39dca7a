"""Verdicts follow a rule whose key changed only because its lines are now read better."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import replace

from curator.core.artifacts.fleet.divergence import DivergenceKind, divergence_key
from curator.core.artifacts.fleet.rulings import KIND, SIDES, WINNER, members_of, sides_of
from curator.core.artifacts.model import Artifact, Entry
from curator.core.review.proposal import digest_of
from curator.core.review.verdict import REOPENED, Ledger, Verdict, recorded
from curator.core.store.changeset import ChangeSet

Successors = Mapping[str, Entry]
"""By the key that it had, each entry that has a new one."""


def successors(last: Artifact, now: Artifact) -> Successors:
    """`last` is what a member's files were taken to say, and `now` is what they say."""
    gone = {entry.key for entry in last.entries} - {entry.key for entry in now.entries}
    return {key: entry for entry in now.entries for key in entry.former_keys if key in gone}


def following(ledger: Ledger, renamed: Successors, held: Set[str]) -> ChangeSet:
    """The same answers, by the same people, under the new keys. `held` are all members' keys.

    Nothing here depends on the time or the user, so two clones write the very same file.
    """
    verdicts = [*_rulings(ledger, renamed, held), *_divergences(ledger, renamed)]
    return recorded(verdicts) if verdicts else ChangeSet()


def _rulings(ledger: Ledger, renamed: Successors, held: Set[str]) -> Iterator[Verdict]:
    for old in ledger.of_kind(KIND):
        winner = str(old.params.get(WINNER))
        named = renamed.keys() & {winner, *members_of(old), *members_of(old, "dropped")}
        if not named or (winner in renamed and winner in held):  # that wording still stands
            continue
        new = _rekeyed(old, renamed)
        if new.key == old.key:
            yield replace(new, supersedes=(old.id,))
            continue
        if not ledger.latest(new.key):
            yield new
        if named.isdisjoint(held):  # or reopening the new verdict would leave the old one in force
            why = f"the keys of its rules changed, so the answer was moved to {new.key}"
            yield replace(_copy(old), choice=REOPENED, why=why, params={}, supersedes=(old.id,))


def _rekeyed(old: Verdict, renamed: Successors) -> Verdict:
    params = dict(old.params)
    for name in ("members", "dropped"):
        keys = (renamed[key].key if key in renamed else key for key in members_of(old, name))
        params[name] = sorted(set(keys))
    if SIDES in params:
        params[SIDES] = [[renamed[k].key if k in renamed else k for k in s] for s in sides_of(old)]
    if winner := renamed.get(str(params.get(WINNER))):
        params |= {WINNER: winner.key} | ({"wording": winner.text} if "wording" in params else {})
    digest = digest_of(sorted({*params["members"], *params["dropped"]}))
    return replace(_copy(old), key=f"{KIND}:{digest}", digest=digest, params=params)


def _divergences(ledger: Ledger, renamed: Successors) -> Iterator[Verdict]:
    for old in ledger.of_kind(DivergenceKind.name):
        entry = renamed.get(old.key.partition(":")[2])
        if entry and not ledger.latest(key := divergence_key(entry.key)):
            yield replace(_copy(old), key=key)


def _copy(verdict: Verdict) -> Verdict:
    return replace(verdict, stored_id="", supersedes=(), wrote=())
