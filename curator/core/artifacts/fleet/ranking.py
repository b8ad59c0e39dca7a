"""The fleet's entries by recurrence, and how this repository stands to each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter

from curator.core.artifacts.fleet.clashes import ruled_clashes
from curator.core.artifacts.fleet.conflict import (
    answer_digest,
    conflict_key,
    left_standing,
)
from curator.core.artifacts.fleet.divergence import (
    KEEP,
    divergence_digest,
    divergence_key,
    find_divergence,
)
from curator.core.artifacts.fleet.grouping import Group
from curator.core.artifacts.fleet.pending import united
from curator.core.artifacts.fleet.ranked import Ranked as Ranked
from curator.core.artifacts.fleet.rulings import WINNER, Rulings, members_of
from curator.core.artifacts.fleet.standards import Standards
from curator.core.artifacts.fleet.templates import Templates
from curator.core.artifacts.likeness.pairs import Relation
from curator.core.artifacts.model import (
    TEXT_FIELDS,
    Artifact,
    Conflict,
    Divergence,
    Entry,
    EntryKind,
    Identity,
)
from curator.core.artifacts.wire.skimming import Unread
from curator.core.review.verdict import Ledger, Verdict
from curator.core.store.progress import Progress, no_progress, with_progress
from curator.core.text.names import by_prefix

KINDS = (EntryKind.RULE, EntryKind.ADR, EntryKind.INTENT)
"""In the order in which they are listed, at equal recurrence."""
_texts = attrgetter(*TEXT_FIELDS)


@dataclass(frozen=True)
class Ranking:
    """
    sources: how many of the entries each repository stands behind.
    unread: how many single entries have no row yet; see `Fleet.first_ranking`.
    """

    rows: Sequence[Ranked]
    sources: dict[str, int]
    unread: int = 0
    _typed: dict[str, Sequence[Ranked]] = field(default_factory=dict, compare=False, repr=False)

    @property
    def total(self) -> int:
        return len(self.rows) + self.unread

    def having(self, words: str) -> Sequence[Ranked]:
        """The rows with each of these words. Typing on looks only through what was left."""
        text = words.casefold()
        for earlier in [earlier for earlier in self._typed if not text.startswith(earlier)]:
            del self._typed[earlier]
        known = max(self._typed, key=len, default="")
        rows = self._typed.get(known, self.rows)
        for word in set(text.split()) - set(known.split()):
            rows = [row for row in rows if word in row.words]
        self._typed[text] = rows
        return rows


def rank(
    questions: Sequence[Conflict],
    ours: Artifact,
    standards: Standards,
    groups: Iterable[Group] = (),
    progress: Progress = no_progress,
    unread: Unread | None = None,
) -> Ranking:
    """An entry that a verdict joined to another, or set below another, is in that one's row."""
    held: defaultdict[Identity, list[Entry]] = defaultdict(list)
    for entry in ours.entries:
        held[entry.identity].append(entry)
    unread = unread or Unread()
    rules = {label: count for (kind, label), count in unread.items() if kind == EntryKind.RULE}
    templates = Templates((q.sides[0] for q in questions), standards.members.copies, rules)
    everyone: list[str] = []
    rows = [
        _ranked(q, held.get(q.sides[0].identity, ()), standards, templates, everyone)
        for q in with_progress(questions, "Ranking", progress)
    ]
    sources = Counter(label for row in rows for label in row.repositories)
    for (_, label), count in unread.items():
        sources[label] += count
    everyone += sorted(sources)
    if standards.rulings.verdicts:
        rows = _ruled(rows, ours, standards.rulings, standards.ledger)
    likely: defaultdict[str, list[Group]] = defaultdict(list)
    for group in groups:
        for key in group.keys:
            likely[key].append(group)
    for row in rows if likely else ():
        row.groups = likely.get(row.entry.key, ())
    rows.sort(key=_order)
    return Ranking(rows, dict(sorted(sources.items())), unread.total())


def chosen(rows: Sequence[Ranked], prefixes: Sequence[str], least: int) -> list[Ranked]:
    """The rows with these keys, if any are given, that enough repositories have."""
    row_of = {e.key: row.entry.key for row in rows for e in (row.entry, *row.variants)}
    keys = {row_of[by_prefix(p, row_of, "entry", "curator fleet matrix")] for p in prefixes}
    wanted = (row for row in rows if not keys or row.entry.key in keys)
    return [row for row in wanted if max(row.entry.count, row.count) >= least]


def top_of(rows: Sequence[Ranked], most: int) -> Sequence[Ranked]:
    """Single entries are in no real order, so they do not fill up a short list of standards."""
    return ([row for row in rows if row.is_standard or row.likely] or rows)[:most]


def as_artifact(rows: Sequence[Ranked]) -> Artifact:
    return Artifact(
        tuple(sorted({label for row in rows for label in row.repositories})),
        tuple(side for row in rows for side in row.question.sides),
        tuple(resolution for row in rows for resolution in row.question.resolutions),
    )


def _order(row: Ranked) -> tuple[int, int, bool, tuple[int, ...], int, str]:
    """Of a likely cluster only the suggested wording rises, so that the top has no repeats."""
    leads = row.groups and any(g.members[0].key == row.entry.key for g in row.groups)
    likely = len(row.likely) if leads else 0
    # A settled question keeps its place for as long as some have yet to hear the answer.
    behind = len(row.behind) if row.beaten or row.question.resolutions else 0
    return (
        -row.count - behind,
        -behind or -likely,
        not row.beaten,
        _breadth(row) if row.count > 1 else (),
        KINDS.index(row.entry.kind),
        row.entry.key,
    )


def _breadth(row: Ranked) -> tuple[int, ...]:
    """Teams that work in different languages agreeing says more than siblings doing so.

    After that, two of the two repositories that a rule could apply in are more than two of nine.
    """
    if not (row.standards and row.standards.members.profiles):
        return ()
    return -len(row.standards.main_languages(row.entry)), row.could_apply


def _ranked(
    question: Conflict,
    ours: Sequence[Entry],
    standards: Standards,
    templates: Templates,
    everyone: Sequence[str],
) -> Ranked:
    ledger, first = standards.ledger, question.sides[0]
    is_single = first.count == len(first.sources) == 1 and not question.resolutions
    if is_single and first.kind is EntryKind.RULE and first.is_live:
        # Nearly every row of a large fleet is a rule of one repository, with nothing to settle.
        words = f"{first.key}\n{first.text}\n{first.rationale}".casefold()
        plain = (question, first, [first.sources[0].source], 1, ours, None, None, None, words)
        return Ranked(*plain, standards=standards, everyone=everyone)
    divergence = find_divergence(question, ours) if ours else None
    texts = [text for side in question.sides for text in _texts(side) if text]
    answer = question.live_answer
    asking = (label for side in question.sides if side.is_live for label in side.repositories)
    return Ranked(
        question,
        answer or next(side for side in question.sides if side.is_live),
        question.repositories,
        templates.voices(answer) * answer.is_live if answer else len(set(asking)),
        ours,
        divergence,
        settled_by=_settled_by(question, ledger) if question.resolutions else None,
        kept_by=_kept_by(divergence, ledger) if divergence else None,
        left_by=None if answer else left_standing(question, ledger),
        words="\n".join((question.key, *texts)).casefold(),
        standards=standards,
        everyone=everyone,
    )


def _ruled(rows: list[Ranked], ours: Artifact, rulings: Rulings, ledger: Ledger) -> list[Ranked]:
    answers: Mapping[str, Entry] = {row.entry.key: row.entry for row in rows}
    below: defaultdict[str, list[Ranked]] = defaultdict(list)
    standing: list[Ranked] = []
    for row in rows:
        places = (rulings.prevailing(row.entry.key), rulings.wording_of(row.entry.key))
        key = next((key for key in places if key in answers), row.entry.key)
        (standing if key == row.entry.key else below[key]).append(row)
    clashes = ruled_clashes(ours.entries, answers, rulings)
    lost = united(clash for clash in clashes if clash.relation is not Relation.SAME)
    judged = {key for verdict in rulings.verdicts for key in members_of(verdict)} | below.keys()

    def gathered(row: Ranked) -> Ranked:
        key = row.entry.key
        same = [other for other in below[key] if rulings.wording_of(other.entry.key) == key]
        clash = lost.get(key)
        return replace(
            row,
            ours=[*row.ours, *(entry for other in same for entry in other.ours)],
            divergence=clash or row.divergence,
            kept_by=_kept_by(clash, ledger) if clash else row.kept_by,
            words="\n".join(other.words for other in (row, *below[key])),
            variants=[other.entry for other in same],
            beaten=[other.entry for other in below[key] if other not in same],
            verdicts=rulings.on([key, *(other.entry.key for other in below[key])]),
        )

    return [gathered(row) if row.entry.key in judged else row for row in standing]


def _settled_by(question: Conflict, ledger: Ledger) -> Verdict | None:
    winners = [answer_digest(resolution.winner) for resolution in question.resolutions]
    verdicts = reversed(ledger.standing(conflict_key(question.key)))
    return next((verdict for verdict in verdicts if verdict.params.get(WINNER) in winners), None)


def _kept_by(divergence: Divergence, ledger: Ledger) -> Verdict | None:
    digest = divergence_digest(divergence, ledger)
    verdicts = reversed(ledger.standing(divergence_key(divergence.theirs.key)))
    return next((v for v in verdicts if v.digest == digest and v.choice == KEEP), None)
