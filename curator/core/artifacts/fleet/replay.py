"""The fleet as a function of its members' artifacts and the verdicts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from curator.core.artifacts.authoring import new_entry
from curator.core.artifacts.fleet.conflict import conflict_key, replayed
from curator.core.artifacts.fleet.rulings import WINNER, Rulings
from curator.core.artifacts.merging import gather, merge
from curator.core.artifacts.model import Artifact, Entry, EntryKind, Provenance, Resolution
from curator.core.artifacts.settling import all_conflicts
from curator.core.artifacts.wire.reader import parse
from curator.core.review.verdict import Ledger
from curator.core.store.layout import FLEET_FILE


def fleet_of(members: Iterable[Artifact], ledger: Ledger) -> Artifact:
    merged = merge(*members, *_accepted(ledger))
    resolved = merge(merged, Artifact(resolutions=tuple(_resolutions(merged, ledger))))
    return rejoined(resolved, Rulings(), Rulings.read(ledger))


def rejoined(artifact: Artifact, old: Rulings, new: Rulings) -> Artifact:
    """`artifact`, which shows the wordings confirmed in `old`, showing those in `new`."""
    if not old.verdicts and not new.verdicts:
        return artifact
    derived = _derivations(artifact, old)

    def bare(entry: Entry) -> Entry:
        if entry.key not in derived:
            return entry
        rows = tuple(row for row in entry.derived_from if row not in derived[entry.key])
        return replace(entry, derived_from=rows, count=0)

    entries = (bare(entry) for entry in artifact.entries)
    stated = Artifact(
        artifact.sources,
        tuple(e for e in entries if e.sources or e.derived_from or e.key not in derived),
        tuple(replace(r, winner=bare(r.winner)) for r in artifact.resolutions),
    )
    return merge(stated, Artifact(entries=tuple(_confirmed(stated, new))))


def _accepted(ledger: Ledger) -> Iterator[Artifact]:
    """Entries that were proposed, and that a person let in."""
    for key in ledger.decided_keys("entry"):
        if (last := ledger.standing(key)[-1]).choice == "add":
            yield parse(str(last.kept.get("text")), key)


def _resolutions(merged: Artifact, ledger: Ledger) -> Iterator[Resolution]:
    for conflict in all_conflicts(merged):
        verdicts = [
            v for v in ledger.standing(conflict_key(conflict.key)) if FLEET_FILE in v.changed
        ]
        chosen = [found for verdict in verdicts if (found := replayed(conflict, verdict))]
        # In one round none overrules another, so verdicts that differ leave the question open.
        last_round = max((resolution.round for resolution in chosen), default=1)
        yield from (replace(resolution, round=last_round) for resolution in chosen)


def _derivations(artifact: Artifact, rulings: Rulings) -> dict[str, set[Provenance]]:
    """For each confirmed wording, who says it in other words."""
    rows: defaultdict[str, set[Provenance]] = defaultdict(set)
    for entry in artifact.entries:
        if entry.is_in_force and (wording := rulings.wording_of(entry.key)) != entry.key:
            rows[wording].update(entry.sources, entry.derived_from)
    return dict(rows)


def _confirmed(artifact: Artifact, rulings: Rulings) -> Iterator[Entry]:
    derived = _derivations(artifact, rulings)
    written = {
        str(v.params.get(WINNER)): v.params.get("wording")
        for v in rulings.verdicts
        if "wording" in v.params
    }
    answers = {q.key: q.live_answer for q in gather([artifact]) if q.key in derived}
    for key, rows in derived.items():
        if text := written.get(key):
            yield new_entry(EntryKind.RULE, text=str(text), derived_from=rows)
        elif answer := answers.get(key):
            yield replace(answer, derived_from=tuple(sorted(rows)))
