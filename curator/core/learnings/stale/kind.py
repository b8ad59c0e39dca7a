"""The `stale` proposal: a learning that has drifted, and the outcomes of a refresh."""

from collections.abc import Iterator
from dataclasses import dataclass

from curator.core.learnings import inbound
from curator.core.learnings.base import Base
from curator.core.learnings.facts import Facts, FactsIndex
from curator.core.learnings.learning import Learning
from curator.core.learnings.stale.signals import Signal, mended, signals
from curator.core.learnings.stale.source_tree import SourceTree
from curator.core.markdown.document import Document
from curator.core.markdown.header_edits import quoted, set_field
from curator.core.problems import Json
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
from curator.core.text.source import Edit

_ALWAYS = (
    Choice("keep", "keep"),
    Choice("mark-stale", "mark stale"),
    Choice("replace", "replace", needs="text"),
)


@dataclass(frozen=True)
class Drift:
    """`linked_from` is looked up only where nothing that it cites is left, as it bars deleting."""

    learning: Learning
    signals: tuple[Signal, ...]
    cites_nothing_left: bool
    linked_from: tuple[str, ...]

    def to_json(self) -> Json:
        return {
            "signals": [signal.to_json() for signal in self.signals],
            "cites_nothing_left": self.cites_nothing_left,
            "linked_from": list(self.linked_from),
        }

    def describe(self) -> Iterator[str]:
        yield from (f"{self.learning.path}:{signal.line}: {signal}" for signal in self.signals)
        yield from (f"linked from {path}" for path in self.linked_from)


class StaleKind(ProposalKind):
    name = "stale"
    is_costly = True

    def __init__(self, base: Base, facts: FactsIndex) -> None:
        self._base = base
        self._facts = facts
        self._workspace = base.workspace

    def survey(self) -> Survey:
        """The most drifted documents; the others follow as these are answered."""
        source, ledger = self._source(), Ledger(self._workspace.tree)
        reviewed = [facts for facts in self._facts.all() if facts.is_reviewed_for_staleness]
        self._base.progress("", 0, 0)
        found = signals(reviewed, source, self._base.folder)
        waiting = [
            path
            for path, its in found.items()
            if not any(v.digest == _digest(its) for v in ledger.standing(self._key(path)))
        ]
        waiting.sort(key=lambda path: -_value(found[path]))
        shown = waiting[: self._base.queue_limit]
        return Survey([self._proposal(self._base.read(p), found[p], source, {}) for p in shown])

    def examine(self, key: str, params: Params) -> Proposal | None:
        path = self._base.path_of(key.partition(":")[2])
        if path is None:
            return None
        learning, source = self._base.read(path), self._source()
        facts = Facts.of(learning)
        found = (
            signals([facts], source, self._base.folder) if facts.is_reviewed_for_staleness else {}
        )
        return self._proposal(learning, found[path], source, params) if found else None

    def plan(self, proposal: Proposal, choice: str) -> Plan:
        drift = proposal.evidence
        assert isinstance(drift, Drift)
        learning = drift.learning
        path, source = learning.path, learning.document.source
        kept = {"path": path, "text": source.text}
        if choice == "keep":
            return Plan(f"Keep {learning.name} as it is")
        if choice == "delete":
            return Plan(
                f"Delete {learning.name}",
                ChangeSet([FileChange(path, source.data, None)]),
                kept=kept,
            )
        if choice == "replace":
            changes, successor = self._replaced(learning, text(proposal.params, "text"))
            return Plan(f"Replace {learning.name} with a successor", changes, successor, kept=kept)
        if choice == "update":
            fixes = counted(sum(bool(signal.new) for signal in drift.signals), "reference")
            summary, after = f"Mend {fixes} in {learning.name}", mended(learning, drift.signals)
        else:
            summary, after = f"Mark {learning.name} as stale", self._marked(drift)
        return Plan(summary, ChangeSet([FileChange(path, source.data, after)]), path)

    def _source(self) -> SourceTree:
        return SourceTree(self._workspace, self._base.folder)

    def _key(self, path: str) -> str:
        return f"{self.name}:{self._base.subject(path)}"

    def _proposal(
        self, learning: Learning, found: list[Signal], source: SourceTree, params: Params
    ) -> Proposal:
        check_names(params, ("text",))
        lost = {signal.old for signal in found if not signal.new}
        cited = [citation.path for citation in learning.files if "/" in citation.path]
        nothing_left = bool(cited) and lost.issuperset(cited)
        linked_from = inbound.referring(self._workspace, learning.path) if nothing_left else []
        choices = [Choice("update", "update")] if any(signal.new for signal in found) else []
        choices += _ALWAYS
        if nothing_left and not linked_from:
            choices.append(Choice("delete", "delete"))
        # Files that are gone do not show that the problem is, so deleting is never suggested.
        is_mostly_gone = 2 * len(lost.intersection(cited)) > len(cited)
        suggested = (
            "update" if choices[0].name == "update" else "mark-stale" if is_mostly_gone else "keep"
        )
        more = f", and {len(found) - 1} more" if len(found) > 1 else ""
        reason = (
            "Every file that it cites is gone."
            if nothing_left
            else f"Line {found[0].line}: {found[0]}{more}."
        )
        drift = Drift(learning, tuple(found), nothing_left, tuple(linked_from))
        return Proposal(
            self._key(learning.path),
            learning.title,
            tuple(choices),
            suggested,
            reason,
            drift,
            _digest(found),
            _value(found),
            learning.path,
            params,
        )

    def _marked(self, drift: Drift) -> bytes:
        document = drift.learning.document
        reason = "; ".join(map(str, drift.signals[:3]))
        fields = {"status": "stale", "stale_reason": reason, "stale_date": self._workspace.today()}
        if header := document.header:
            return document.source.edited(set_field(header, *field) for field in fields.items())
        lines = [f"{key}: {quoted(value)}" for key, value in fields.items()]
        return document.source.edited([Edit.insert(0, ["---", *lines, "---", ""])])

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


def _digest(found: list[Signal]) -> str:
    return digest_of(sorted({(signal.kind, signal.old) for signal in found}))


def _value(found: list[Signal]) -> float:
    """What one key can mend comes before what needs thought, and a category comes last."""
    weight = sum(0.2 if s.kind == "category" else 2 if s.new else 1 for s in found)
    return 0.1 + 0.18 * weight / (weight + 2)
