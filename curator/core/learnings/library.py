"""The learnings domain, as the desk hands it out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from curator.core.learnings import health
from curator.core.learnings.base import Base
from curator.core.learnings.disagreements.kind import DisagreementKind
from curator.core.learnings.duplicates.finder import Pair
from curator.core.learnings.duplicates.kind import DuplicateKind
from curator.core.learnings.duplicates.listing import open_pairs
from curator.core.learnings.facts import Facts, FactsIndex
from curator.core.learnings.gate import discoverability
from curator.core.learnings.gate.assessment import Assessment
from curator.core.learnings.gate.drafts import Arrival, Drafts, accepted, skipped
from curator.core.learnings.gate.keystone import Keystone
from curator.core.learnings.gate.kind import LearningKind
from curator.core.learnings.headers import HeaderKind
from curator.core.learnings.health import Health
from curator.core.learnings.overlap.result import Overlap
from curator.core.learnings.overlap.term_index import Neighbour
from curator.core.learnings.stale.kind import StaleKind
from curator.core.learnings.stale.mending import mended
from curator.core.learnings.vocabulary import Vocabulary
from curator.core.problems import BadInput, Finding
from curator.core.review.proposal import Answer, Proposal, ProposalKind
from curator.core.review.screening import REFUSE, Screening
from curator.core.review.verdict import Ledger
from curator.core.sources.kinds.learnings import base_of, package_of
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.store.search import Listed
from curator.core.text.credentials import found_in

_NEIGHBOURLY = 0.1


@dataclass(frozen=True)
class Submission:
    """A draft that is about to be proposed. Applying `arrival.changes` puts it in the inbox."""

    arrival: Arrival
    assessment: Assessment

    @property
    def overlap(self) -> Overlap:
        return self.assessment.overlap

    @property
    def changes(self) -> ChangeSet:
        return self.arrival.changes

    @property
    def summary(self) -> str:
        return f"Propose “{self.overlap.draft.title}”"


class Learnings:
    def __init__(self, base: Base) -> None:
        self._tree = base.workspace.tree
        self.folder = base.folder
        self.base = base
        self._drafts = Drafts(self.base)
        self._facts = FactsIndex(base.workspace, self.folder, base.progress)
        self._vocabulary = Vocabulary()
        self._duplicates = DuplicateKind(self.base)
        self._stale = StaleKind(self.base, self._facts)
        self._headers = HeaderKind(self.base, self._facts)

    def proposal_kinds(self) -> list[ProposalKind]:
        others = [
            self._duplicates,
            DisagreementKind(self.base, self._duplicates),
            self._stale,
            self._headers,
        ]
        return [LearningKind(self.base, self._facts), *others]

    def overlap(self, data: bytes, name: str = "draft.md") -> Overlap:
        """Score a draft, which may be a filled template or free notes. `name` is for messages."""
        return self.base.overlap(self._drafts.parse(data, name))

    def submission(
        self, data: bytes, name: str = "draft.md", screening: Screening = REFUSE
    ) -> Submission:
        draft = self._drafts.parse(data, name)
        earlier = self._drafts.recorded_in(draft, accepted(Ledger(self._tree)))
        found = Assessment.of(draft, self.base, {}, earlier)
        return Submission(self._drafts.arrival(draft, data, screening), found)

    def duplicates(self) -> list[Pair]:
        """Likeliest first, less those that a person has said differ."""
        return open_pairs(self.base)

    def duplicate_key(self, pair: Pair) -> str:
        return self._duplicates.key(pair.a, pair.b)

    def duplicate_question(self, a: str, b: str) -> Proposal | None:
        """Whether these two are one; None if a person has said that they differ."""
        return self._duplicates.examine(self._duplicates.key(a, b), {})

    def told_apart(self, a: str, b: str) -> Iterator[Answer]:
        """The answer that they differ, to go along with another."""
        if question := self.duplicate_question(a, b):
            yield Answer(question, "differ", kept=self._duplicates.plan(question, "differ").kept)

    def neighbours(self, path: str) -> list[Neighbour]:
        """The learnings closest to this one, as of the index's last refresh."""
        nearest = self.base.index.nearest(self.base.read(path).term_counts, {})
        return [n for n in nearest if n.path != path and n.similarity >= _NEIGHBOURLY][:3]

    def health(self, listing: Sequence[Listed]) -> Health:
        return Health(
            len(listing),
            health.categories(listing, self.folder),
            health.ages(listing, self.base.workspace.clock().date()),
            sum(pair.is_likely for pair in self.duplicates()),
            list(self.check()),
            health.outcomes(Ledger(self._tree)),
        )

    def facts(self) -> list[Facts]:
        """What each learning cites and names."""
        return self._facts.all()

    def stale_key(self, path: str) -> str:
        return self._stale.key(path)

    def repairs(self) -> ChangeSet:
        """Mends all that needs no judgment: headers, moved paths and dead links."""
        headers, found = self._headers.mends(), self._stale.signals()
        tree = headers.over(self._tree)
        references = []
        for path, signals in found.items():
            learning = self.base.parse(tree.require(path), path)
            # A mended header may have more or fewer lines.
            shift = len(learning.document.lines) - len(self.base.read(path).document.lines)
            shifted = [replace(signal, line=signal.line + shift) for signal in signals]
            after = mended(learning, shifted)
            references.append(FileChange(path, learning.document.source.data, after))
        return headers + ChangeSet(references)

    def faults(self, path: str) -> list[Finding]:
        """By the base's habits as of the last `check`, so that this reads only one file."""
        try:
            return self._vocabulary.faults(Facts.of(self.base.read(path)))
        except BadInput as error:
            return [error.as_finding()]

    def check(self) -> Iterator[Finding]:
        everything = self._facts.all()
        yield from self._facts.unreadable()
        self._vocabulary = Vocabulary.of(everything)
        yield from (fault for facts in everything for fault in self._vocabulary.faults(facts))
        for path, found in self._stale.signals().items():
            yield from (signal.as_finding(path) for signal in found if signal.kind != "category")
        yield from self._check_drafts()
        if fault := Keystone.read(self._tree).fault:
            yield fault.as_finding()
        for folder in {base_of(facts.path, self.folder) for facts in everything}:
            if gap := discoverability.gap(
                self._tree, folder, package_of(f"{folder}/", self.folder)
            ):
                yield gap

    def _check_drafts(self) -> Iterator[Finding]:
        ledger = Ledger(self._tree)
        for key, path in self._drafts.paths().items():
            try:
                draft = self._drafts.read(path)
            except BadInput as error:
                yield error.as_finding()
                continue
            for fault in draft.document.fields.faults:  # accepting the draft writes a sound header
                message = f"the front matter is broken: {fault.cause}"
                yield Finding(path, fault.line + 1, "bad-front-matter", "warning", message)
            yield from (found.as_finding(path) for found in found_in(draft.document.source.text))
            if skipped(draft, key, ledger):
                message = f"this draft was skipped before; remove it, or `curator reopen {key}`"
                yield Finding(path, 1, "skipped-before", "info", message)
