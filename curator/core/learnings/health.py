"""The state of a base at a glance."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from curator.core.problems import Finding
from curator.core.review.verdict import Ledger
from curator.core.sources.kinds.learnings import base_of
from curator.core.store.search import Listed

_AGES = ((30, "under a month"), (182, "under 6 months"), (365, "under a year"))
_OUTCOMES = {
    ("stale", "keep"): "kept",
    ("stale", "update"): "references fixed",
    ("duplicate", "consolidate"): "merged",
    ("stale", "replace"): "replaced",
    ("stale", "delete"): "deleted",
    ("stale", "annotate"): "given a note",
    ("stale", "retire"): "retired",
    ("duplicate", "link"): "linked",
    ("duplicate", "supersede"): "superseded",
    ("duplicate", "differ"): "kept apart",
    ("stale", "mark-stale"): "marked stale",
}


@dataclass(frozen=True)
class Health:
    """`outcomes` counts the verdicts of all refreshes so far. Age is shown, but is no fault."""

    size: int
    categories: list[tuple[str, int]]
    ages: list[tuple[str, int]]
    duplicate_pairs: int
    findings: Sequence[Finding]
    outcomes: list[tuple[str, int]]


def categories(listing: Sequence[Listed], folder: str) -> list[tuple[str, int]]:
    paths = (listed.path.removeprefix(f"{base_of(listed.path, folder)}/") for listed in listing)
    return Counter(
        path.partition("/")[0] if "/" in path else "(top level)" for path in paths
    ).most_common()


def ages(listing: Sequence[Listed], today: date) -> list[tuple[str, int]]:
    counts = Counter(_age(listed.date, today) for listed in listing)
    labels = [*(label for _, label in _AGES), "older", "undated"]
    return [(label, counts[label]) for label in labels if counts[label]]


def outcomes(ledger: Ledger) -> list[tuple[str, int]]:
    verdicts = (ledger.standing(key)[-1] for key in ledger.decided_keys())
    counts = Counter((verdict.key.partition(":")[0], verdict.choice) for verdict in verdicts)
    return [(label, counts[answer]) for answer, label in _OUTCOMES.items() if counts[answer]]


def _age(stated: str, today: date) -> str:
    try:
        days = (today - date.fromisoformat(stated)).days
    except ValueError:
        return "undated"
    return next((label for limit, label in _AGES if days < limit), "older")
