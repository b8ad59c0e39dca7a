"""The `header` proposal: broken front matter, and values that the base spells otherwise."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from curator.core.learnings.base import Base
from curator.core.learnings.facts import Facts, FactsIndex
from curator.core.learnings.repairs import Repairs
from curator.core.learnings.vocabulary import Vocabulary
from curator.core.markdown.document import Document
from curator.core.markdown.header_edits import set_field
from curator.core.markdown.header_repair import repaired
from curator.core.problems import Finding, Json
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

REPAIRS = "header:+repairs"
_SYNTAX = "YAML that tools cannot read, or read wrongly"
_VALUES = "Values that are nearly a standard one, which a search for that one misses"
_BREAKS = ("bad-front-matter", "stacked-front-matter")
_MENDABLE = (*_BREAKS, "value-cut-short", "front-matter-not-first")
_CHOICES = (Choice("replace", "rewrite it", needs="text"), Choice("keep", "leave as it is"))


@dataclass(frozen=True)
class BrokenHeader:
    """One that could have been meant in more than one way."""

    document: Document
    faults: Sequence[Finding]

    def to_json(self) -> Json:
        return {"faults": [fault.to_json() for fault in self.faults]}

    def describe(self) -> Iterator[str]:
        for fault in self.faults:
            yield f"{fault.path}:{fault.line}: {fault.message}"
            yield from (f"  {line}" for line in self.document.lines[fault.line - 1 : fault.line])


class HeaderKind(ProposalKind):
    name = "header"
    group = Group.BROKEN
    is_costly = True

    def __init__(self, base: Base, facts: FactsIndex) -> None:
        self._base = base
        self._facts = facts

    def survey(self) -> Survey:
        everything = self._facts.all()
        proposals = [self._batch(everything, {})]
        proposals += (self._by_hand(facts, {}) for facts in everything)
        return Survey([proposal for proposal in proposals if proposal])

    def examine(self, key: str, params: Params) -> Proposal | None:
        if key == REPAIRS:
            return self._batch(self._facts.all(), params)
        path = self._base.path_of(key.partition(":")[2])
        return self._by_hand(Facts.of(self._base.read(path)), params) if path else None

    def plan(self, proposal: Proposal, choice: str) -> Plan:
        found = proposal.evidence
        kept = found.left_by(choice) if isinstance(found, Repairs) else {}
        if choice == "keep":
            return Plan("Leave the front matter as it is", kept=kept)
        if isinstance(found, Repairs):
            changes = self.mends(found.taken)
            summary = f"Repair the front matter of {counted(len(changes), 'learning')}"
            return Plan(summary, changes, kept=kept, gains={Gain.HEADERS: len(changes)})
        assert isinstance(found, BrokenHeader)
        source = found.document.source
        change = FileChange(
            source.path, source.data, source.replaced(text(proposal.params, "text"))
        )
        summary = f"Rewrite {self._base.name(source.path)}"
        return Plan(summary, ChangeSet([change]), source.path, gains={Gain.HEADERS: 1})

    def mends(self, taken: set[str] | None = None) -> ChangeSet:
        """The repairs with these words, or all."""
        everything, changes = self._facts.all(), []
        vocabulary = Vocabulary.of(everything)
        for facts in (facts for facts in everything if facts.faults):
            document = self._base.read(facts.path).document
            is_taken = taken is None or self._syntax_repair(facts) in taken
            data = repaired(document) if is_taken else document.source.data
            sound = Document.decode(data, facts.path)
            after = sound.source.edited(
                set_field(sound.fields, key, new)
                for what, key, new in _respellings(facts, vocabulary)
                if taken is None or what in taken
            )
            changes.append(FileChange(facts.path, document.source.data, after))
        return ChangeSet(changes)

    def _batch(self, everything: Sequence[Facts], params: Params) -> Proposal | None:
        known = Vocabulary.of(everything)
        faults = [(what, _SYNTAX, f.path) for f in everything if (what := self._syntax_repair(f))]
        faults += ((one[0], _VALUES, f.path) for f in everything for one in _respellings(f, known))
        repairs = Repairs.of(faults, REPAIRS, Ledger(self._base.workspace.tree))
        if not repairs.paths:
            return None
        title = f"Broken front matter, in {counted(len(repairs.paths), 'learning')}"
        reason = (
            "Tools that search by front matter miss these learnings. The repair changes no advice."
        )
        return repairs.question(REPAIRS, title, reason, params)

    def _syntax_repair(self, facts: Facts) -> str:
        """In words, if the header can only have been meant one way."""
        faults = Counter(f.message for f in facts.faults if f.code in _MENDABLE)
        document = self._base.read(facts.path).document if faults else None
        if document is None or repaired(document) == document.source.data:
            return ""
        cause = next(iter(faults)).removeprefix("the front matter is broken: ")
        return f"{self._base.subject(facts.path)}: {cause}"

    def _by_hand(self, facts: Facts, params: Params) -> Proposal | None:
        check_names(params, ("text",))
        faults = [fault for fault in facts.faults if fault.code in _BREAKS]
        if not faults or self._syntax_repair(facts):
            return None
        learning = self._base.read(facts.path)
        return Proposal(
            f"{self.name}:{self._base.subject(facts.path)}",
            learning.title,
            _CHOICES,
            "replace",
            "Its front matter is broken in a way that cannot be repaired automatically.",
            BrokenHeader(learning.document, faults),
            digest_of([fault.message for fault in faults]),
            0.25,
            facts.path,
            params,
        )


def _respellings(facts: Facts, vocabulary: Vocabulary) -> Iterator[tuple[str, str, str]]:
    """Each repair in words, with its field and the new value."""
    for key, value in facts.odd_values.items():
        if new := vocabulary.respelled(key, value):
            yield f"{key}: {value} becomes {new}", key, new
