"""The `stale` proposal: a learning whose code has moved on, or references to repair in many."""

from collections.abc import Mapping, Sequence

from curator.core.judge.answers import Answers
from curator.core.judge.task import AnyItem
from curator.core.learnings import inbound, standing
from curator.core.learnings.base import Base
from curator.core.learnings.facts import Facts, FactsIndex
from curator.core.learnings.learning import Learning
from curator.core.learnings.repairs import Repairs, left_in
from curator.core.learnings.stale.drift import Drift
from curator.core.learnings.stale.mending import mended
from curator.core.learnings.stale.signals import Cited, Signal, signals
from curator.core.learnings.stale.source_tree import SourceTree
from curator.core.learnings.stale.task import STILL_TRUE
from curator.core.markdown.document import Document
from curator.core.problems import Json
from curator.core.review.groups import Gain, Group
from curator.core.review.params import check_names, text
from curator.core.review.proposal import (
    Choice,
    Params,
    Plan,
    Proposal,
    ProposalKind,
    Survey,
    digest_of,
)
from curator.core.review.verdict import Ledger
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.text.display import counted
from curator.core.text.names import free_path, slugify

Signals = Mapping[str, Sequence[Signal]]
MOVED, DEAD_LINKS = "stale:+moved", "stale:+dead-links"
_BATCHES = {
    MOVED: (
        "Outdated paths and links",
        "Cited files or names have moved or been renamed. The advice does not change.",
    ),
    DEAD_LINKS: (
        "Broken links",
        "Linked files no longer exist. The repair keeps the words and drops the links.",
    ),
}
_ALWAYS = (
    Choice("keep", "keep"),
    Choice("mark-stale", "mark stale"),
    Choice("retire", "retire"),
    Choice("replace", "replace", needs="text"),
)


class StaleKind(ProposalKind):
    name = "stale"
    group = Group.OUT_OF_DATE
    is_costly = True

    def __init__(self, base: Base, facts: FactsIndex) -> None:
        self._base = base
        self._facts = facts
        self._workspace = base.workspace
        self._last: tuple[list[Facts], Signals] = ([], {})

    def signals(self, source: SourceTree | None = None) -> Signals:
        reviewed = self._reviewed()
        found = signals(reviewed, source or self._source(), self._base.folder)
        self._last = reviewed, found
        return found

    def _signals_as_shown(self) -> Signals:
        """Reading the code takes seconds, so it is not done again for each repair that a person
        takes or leaves, unless a learning has changed."""
        reviewed, found = self._last
        return found if reviewed == self._reviewed() else self.signals()

    def survey(self) -> Survey:
        """The batches, and the most drifted documents; the others follow as these are answered."""
        source, ledger = self._source(), Ledger(self._workspace.tree)
        self._base.progress("", 0, 0)
        found = self.signals(source)
        batches = [batch for key in _BATCHES if (batch := self._batch(key, found, {}))]
        in_batches = {batch.key for batch in batches}
        left = {what for key in _BATCHES for what in left_in(key, ledger)}
        found = {path: [s for s in its if str(s) not in left] for path, its in found.items()}
        alone = {p for p, its in found.items() if any(_batch_of(s) not in in_batches for s in its)}
        if is_judged := Answers.of(self._workspace.tree).has_any(STILL_TRUE):
            alone.update(self._most_changed(source))

        def is_open(drift: Drift) -> bool:
            unbatched = any(_batch_of(signal) not in in_batches for signal in drift.repairable)
            return (unbatched or not drift.holds) and not self._is_decided(drift, ledger)

        singles: list[Proposal] = []
        waiting = sorted(alone, key=lambda path: (-_value(found.get(path, ())), path))
        while waiting and len(singles) < self._base.queue_limit:
            drift = self._drift(self._base.read(waiting.pop(0)), found, source)
            if is_open(drift):
                singles.append(self._proposal(drift, {}))
        decided = set(ledger.decided_keys(self.name))
        # Only a model or an earlier verdict can close a question, so the rest need no reading.
        more = sum(
            is_open(self._drift(self._base.read(path), found, source))
            if is_judged or self.key(path) in decided
            else True
            for path in waiting
        )
        return Survey([*batches, *singles], held_back={self.group: more})

    def examine(self, key: str, params: Params) -> Proposal | None:
        """Given a `reason`, any learning can be asked about, whether or not it has drifted."""
        if key in _BATCHES:
            return self._batch(key, self._signals_as_shown() if params else self.signals(), params)
        path = self._base.path_of(key.partition(":")[2])
        if path is None:
            return None
        learning, source = self._base.read(path), self._source()
        own = [facts for facts in [Facts.of(learning)] if facts.is_reviewed_for_staleness]
        drift = self._drift(learning, signals(own, source, self._base.folder), source)
        is_raised = drift.signals or (own and not drift.holds) or text(params, "reason")
        return self._proposal(drift, params) if is_raised else None

    def items(self) -> list[AnyItem]:
        """The learnings that have lost code, and those whose code has changed the most."""
        source, ledger = self._source(), Ledger(self._workspace.tree)
        found = self.signals(source)
        losing = [path for path, its in found.items() if any(signal.is_loss for signal in its)]
        losing.sort(key=lambda path: -_value(found[path]))
        paths = dict.fromkeys([*losing, *self._most_changed(source)])
        drifts = (self._drift(self._base.read(path), found, source) for path in paths)
        return [drift.item for drift in drifts if not self._is_decided(drift, ledger)]

    def items_for(self, proposal: Proposal) -> list[AnyItem]:
        return [proposal.evidence.item] if isinstance(proposal.evidence, Drift) else []

    def plan(self, proposal: Proposal, choice: str) -> Plan:
        drift = proposal.evidence
        if isinstance(drift, Repairs):
            return self._batch_plan(drift, choice)
        assert isinstance(drift, Drift)
        learning, name = drift.learning, self._base.name(drift.learning.path)
        path, source = learning.path, learning.document.source
        kept: Json = {"path": path, "text": source.text}
        seen = {"seen": [signal.old for signal in drift.signals]}
        if choice == "keep":
            return Plan(f"Keep {name} as it is", kept=seen)
        if choice == "delete":
            return Plan(
                f"Delete {name}", ChangeSet([FileChange(path, source.data, None)]), kept=kept
            )
        if choice == "replace":
            changes, successor = self._replaced(learning, text(proposal.params, "text"))
            return Plan(f"Replace {name} with a successor", changes, successor, kept=kept)
        reason = text(proposal.params, "reason") or drift.why_outdated
        today = self._workspace.today()
        notes: tuple[str, ...] = ()
        if choice == "update":
            summary = f"Fix {counted(len(drift.repairable), 'reference')} in {name}"
            after = drift.repaired.document.source.data
        elif choice == "annotate":
            fixes = counted(len(drift.repairable), "reference")
            summary = f"Add a note to {name}" + f", and fix {fixes}" * bool(drift.repairable)
            # A model writes its note for the whole lesson.
            about = [] if drift.opinion else [signal.old for signal in drift.losses]
            after = standing.annotated(drift.repaired, drift.note, today, about)
            notes = tuple(
                f"Check {d.quoted} in the note: it has no source." for d in drift.unsourced
            )
        elif choice == "retire":
            summary, after = f"Retire {name}", standing.retired(learning, reason, today)
        else:
            summary, after = f"Mark {name} as stale", standing.marked_stale(learning, reason, today)
        changes = ChangeSet([FileChange(path, source.data, after)])
        gains = {Gain.REFERENCES: len(drift.repairable) if choice in ("update", "annotate") else 0}
        kept = seen if choice == "annotate" else {}
        return Plan(summary, changes, path, kept=kept, notes=notes, gains=gains)

    def key(self, path: str) -> str:
        return f"{self.name}:{self._base.subject(path)}"

    def mends(self, found: Signals) -> ChangeSet:
        learnings = ((self._base.read(path), its) for path, its in found.items() if its)
        return ChangeSet(
            FileChange(one.path, one.document.source.data, mended(one, its))
            for one, its in learnings
        )

    def _source(self) -> SourceTree:
        return SourceTree(self._workspace, self._base.folder)

    def _reviewed(self) -> list[Facts]:
        return [facts for facts in self._facts.all() if facts.is_reviewed_for_staleness]

    def _drift(self, learning: Learning, found: Signals, source: SourceTree) -> Drift:
        return Drift(self._base, source, learning, found.get(learning.path, ()))

    def _is_decided(self, drift: Drift, ledger: Ledger) -> bool:
        """Also if only its references have been mended since, which changes the digest."""
        verdicts = ledger.standing(self.key(drift.learning.path))
        seen = [{*verdict.kept.get("seen", ())} for verdict in verdicts if "seen" in verdict.kept]
        is_seen = any(names.issuperset(signal.old for signal in drift.signals) for names in seen)
        return is_seen or any(verdict.digest == _digest(drift, {}) for verdict in verdicts)

    def _most_changed(self, source: SourceTree) -> list[str]:
        """Advice can become untrue while every name in it survives. Only a model can tell."""
        commits = {}
        for facts in self._reviewed():
            cited = Cited(facts, source, self._base.folder)
            own = [cited.changed.get(path, ()) for path in cited.meant.values()]
            commits[facts.path] = max(map(len, own), default=0)
        changed = sorted(filter(commits.get, commits), key=lambda path: -commits[path])
        return changed[: self._base.queue_limit]

    def _batch(self, key: str, found: Signals, params: Params) -> Proposal | None:
        """None for what concerns one learning only, which is asked about in its own question."""
        faults = [
            (str(signal), f"commit {signal.commit}" if signal.new and signal.commit else "", path)
            for path, its in found.items()
            for signal in its
            if _batch_of(signal) == key
        ]
        repairs = Repairs.of(faults, key, Ledger(self._workspace.tree))
        if len(repairs.paths) < 2:
            return None
        title, reason = _BATCHES[key]
        return repairs.question(key, f"{title}, in {len(repairs.paths)} learnings", reason, params)

    def _batch_plan(self, repairs: Repairs, choice: str) -> Plan:
        if choice == "keep":
            return Plan("Leave these references as they are", kept=repairs.left_by(choice))
        found, taken = self._signals_as_shown(), repairs.taken
        changes = self.mends({p: [s for s in its if str(s) in taken] for p, its in found.items()})
        count = sum(len(repair.paths) for repair in repairs.repairs if repair.taken)
        summary = f"Fix {counted(count, 'reference')} in {counted(len(changes), 'learning')}"
        return Plan(summary, changes, kept=repairs.left_by(choice), gains={Gain.REFERENCES: count})

    def _proposal(self, drift: Drift, params: Params) -> Proposal:
        check_names(params, ("text", "reason"))
        choices = [Choice("update", "fix references")] if drift.repairable else []
        noting = "fix references and add a note" if drift.repairable else "add a note"
        choices += [Choice("annotate", noting)] if drift.note else []
        choices += _ALWAYS
        # Files that are gone do not show that the problem is, so deleting is never suggested.
        if drift.cites_nothing_left and not drift.linked_from:
            choices.append(Choice("delete", "delete"))
        if_it_holds = "update" if drift.repairable else "keep"
        suggested = {"holds": if_it_holds, "changed": "annotate", "obsolete": "mark-stale"}
        return Proposal(
            self.key(drift.learning.path),
            drift.learning.title,
            tuple(choices),
            suggested[drift.judgment.answer.state],
            text(params, "reason") or drift.reason,
            drift,
            _digest(drift, params),
            _value(drift.signals),
            drift.learning.path,
            params,
            opinion=drift.opinion,
        )

    def _replaced(self, old: Learning, successor: str) -> tuple[ChangeSet, str]:
        """A successor with a new title gets a new name, and the links to the old one."""
        source, title = old.document.source, Document.of(successor, old.path).title
        after = source.replaced(successor)
        if title == old.title:
            return ChangeSet([FileChange(old.path, source.data, after)]), old.path
        path = free_path(old.path.rpartition("/")[0], slugify(title), self._base.paths())
        linking = inbound.referring(self._workspace, old.path)
        moved = ChangeSet([FileChange(path, None, after), FileChange(old.path, source.data, None)])
        return moved + inbound.repointed(self._workspace.tree, linking, old.path, path), path


def _batch_of(signal: Signal) -> str | None:
    return None if signal.is_loss else MOVED if signal.new else DEAD_LINKS


def _digest(drift: Drift, params: Params) -> str:
    found = sorted({(signal.kind, signal.old) for signal in drift.signals})
    return digest_of(found, *filter(None, [text(params, "reason")]))


def _value(found: Sequence[Signal]) -> float:
    weight = sum(1 if signal.is_loss else 0.2 for signal in found)
    return 0.1 + 0.18 * weight / (weight + 2)
