"""The `addition` proposal: a learning, or part of one, that was written straight into the base."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from curator.core.judge.task import AnyItem, Item
from curator.core.learnings import inbound
from curator.core.learnings.base import Base
from curator.core.learnings.duplicates.consolidation import (
    as_if_in,
    consolidated,
    with_blocks_moved,
)
from curator.core.learnings.duplicates.finder import ASKED_FROM, SURE_FROM
from curator.core.learnings.duplicates.likeness import likeness
from curator.core.learnings.learning import Learning
from curator.core.learnings.library import Learnings
from curator.core.learnings.overlap.bands import Band, is_copy
from curator.core.learnings.overlap.measuring import TOPICS
from curator.core.learnings.overlap.result import Candidate, Overlap
from curator.core.learnings.overlap.task import DRAFT
from curator.core.learnings.writing.linking import cites
from curator.core.learnings.writing.novelty import Offer, everything_else, offers
from curator.core.learnings.writing.updating import updated
from curator.core.markdown.document import Document
from curator.core.problems import BadInput, Finding, Json, Severity
from curator.core.review.groups import Gain, Group
from curator.core.review.params import check_names, switches, text
from curator.core.review.proposal import (
    Answer,
    Choice,
    Params,
    Plan,
    Proposal,
    ProposalKind,
    Survey,
    digest_of,
)
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.text.credentials import Credential, found_in, masked
from curator.core.text.display import counted
from curator.core.text.source import Source
from curator.core.workflows.branch.news import news_in
from curator.core.workflows.branch.scope import Scope

# A shorter change says too little to be the same lesson as anything.
_FEWEST_TERMS = 12


@dataclass(frozen=True)
class Addition:
    """
    earlier: the document before the branch; None if it is new.
    overlap: of what the branch added, its `credentials` masked, with the other learnings.
    repeats: whether that is the lesson of the overlap's target.
    is_sure: whether that is more than a guess. Only then does it fail a check.
    """

    learning: Learning
    earlier: Source | None
    overlap: Overlap
    repeats: bool
    params: Params
    credentials: Sequence[Credential] = ()
    is_sure: bool = False

    @cached_property
    def offers(self) -> list[Offer]:
        """Every passage moves, but a rewording is left where the two tell the same lesson."""
        if self.overlap.target is None:
            return []
        into = self.overlap.target.learning
        moved = as_if_in(into, self.overlap.draft)
        judged = offers(moved, into, self.overlap.target.judged) if self.repeats else []
        reworded = {offer.id: offer for offer in judged if offer.echo and not offer.taken}
        found = [reworded.get(offer.id, offer) for offer in everything_else(moved, into)]
        # Nobody has known it by its title yet, so that is not worth recording.
        found = [
            offer for offer in found if offer.passage.block or moved.title not in offer.passage.text
        ]
        said = switches(self.params, "passages", [offer.id for offer in found])
        return [replace(offer, taken=said.get(offer.id, offer.taken)) for offer in found]

    @property
    def suggested(self) -> str:
        """A fold that would move nothing is only a removal, so it is called that."""
        if self.repeats and any(offer.taken for offer in self.offers):
            return "fold"
        if self.repeats and self.is_sure and not self.earlier:
            return "drop"
        return "mask" if self.credentials else "keep"

    def to_json(self) -> Json:
        return {
            "is_new": self.earlier is None,
            "repeats": self.repeats,
            "credentials": [credential.to_json() for credential in self.credentials],
            "overlap": self.overlap.to_json(),
            "passages": [offer.to_json() for offer in self.offers],
        }

    def describe(self) -> Iterator[str]:
        yield f"{'changed' if self.earlier else 'new'}  {self.learning.path}"
        yield from self.overlap.describe()

    def findings(self) -> Iterator[Finding]:
        yield from (credential.as_finding(self.learning.path) for credential in self.credentials)
        if self.repeats and (target := self.overlap.target):
            what = "what was added here" if self.earlier else "this learning"
            verb = "repeats" if self.is_sure else "may repeat"
            message = f"{what} {verb} {target.path} ({target.score.points} of 5 points)"
            line = next((p.line for p in self.overlap.draft.passages if self.earlier), 1)
            severity: Severity = "error" if self.is_sure else "warning"
            yield Finding(self.learning.path, line, "undecided-duplicate", severity, message)


class AdditionKind(ProposalKind):
    name = "addition"
    group = Group.BRANCH
    incidental = ("dimensions",)

    def __init__(self, learnings: Learnings, scope: Callable[[], Scope]) -> None:
        self._learnings = learnings
        self._base = learnings.base
        self._scope = scope

    def survey(self) -> Survey:
        scope, proposals = self._scope(), []
        faults = list(scope.gaps)
        paths = list(filter(self._base.holds, scope.changes))
        for done, path in enumerate(paths):
            self._base.progress("Scoring", done, len(paths))
            try:
                proposals.append(self._proposal(path, scope, {}))
            except BadInput as error:
                faults.append(error.as_finding())
        self._base.progress("Scoring", len(paths), len(paths))
        return Survey([proposal for proposal in proposals if proposal], faults)

    def examine(self, key: str, params: Params) -> Proposal | None:
        path, scope = self._base.path_of(key.partition(":")[2]), self._scope()
        return self._proposal(path, scope, params) if path and path in scope.changes else None

    def plan(self, proposal: Proposal, choice: str) -> Plan:
        found = proposal.evidence
        assert isinstance(found, Addition)
        if choice == "keep":
            return Plan(
                f"Keep {self._base.name(found.learning.path)}", along=tuple(self._apart(found))
            )
        source = found.learning.document.source
        if choice == "mask":
            change = FileChange(source.path, source.data, source.replaced(masked(source.text)))
            note = "If it was ever pushed, it is in git's history: revoke it."
            return Plan(f"Mask {found.learning.name}", ChangeSet([change]), notes=(note,))
        plan = self._fold(found) if choice == "fold" else self._drop(found)
        return replace(plan, kept={"path": source.path, "text": source.text})

    def _proposal(self, path: str, scope: Scope, params: Params) -> Proposal | None:
        check_names(params, ("target", "dimensions", "passages"))
        learning, earlier = self._base.read(path), scope.earlier(path)
        source = learning.document.source
        # As long as a verdict left it, give or take a typo, means that a person has seen it.
        is_seen = any(t.lines == len(source.lines) for t in scope.written_by_verdicts(path))
        if is_seen or not learning.holds_a_lesson or (earlier and earlier.text == source.text):
            return None
        found = self._addition(learning, earlier, params)
        target = found.overlap.target
        names = (
            "keep",
            *(["mask"] if found.credentials else []),
            *(["fold"] if target else []),
            "drop",
        )
        return Proposal(
            f"{self.name}:{self._base.subject(path)}",
            learning.title,
            tuple(Choice(name, "merge" if name == "fold" else name) for name in names),
            found.suggested,
            _reason(found, self._base),
            found,
            digest_of(
                earlier and earlier.text, len(found.overlap.draft.passages), len(found.credentials)
            ),
            0.9 if found.repeats or found.credentials else 0.4 if earlier else 0.6,
            path,
            params,
            opinion=None if found.credentials else found.overlap.opinion,
        )

    def items_for(self, proposal: Proposal) -> list[AnyItem]:
        assert isinstance(proposal.evidence, Addition)
        overlap = proposal.evidence.overlap
        return [Item(DRAFT, overlap)] if overlap.candidates and not overlap.opinion else []

    def _addition(self, learning: Learning, earlier: Source | None, params: Params) -> Addition:
        added = learning
        if earlier:
            added = Learning(news_in(learning.document, Document(earlier)), learning.folder)
        if credentials := found_in(added.document.source.text):
            added = Learning(
                Document.of(masked(added.document.source.text), added.path), added.folder
            )
        if not added.passages:
            return Addition(learning, earlier, Overlap(added, (), None), False, params, credentials)
        chosen = self._base.find(name) if (name := text(params, "target")) else None
        if chosen == learning.path:
            raise BadInput("unknown-target", "cannot be folded into itself", chosen)
        overlap = self._base.overlap(added, chosen)
        if overruled := switches(params, "dimensions", TOPICS):
            overlap = overlap.overruling(overruled)
        repeats = bool(overlap.target and self._repeats(overlap.target, learning.path))
        is_sure = bool(repeats and overlap.target and self._is_sure(overlap.target))
        return Addition(learning, earlier, overlap, repeats, params, credentials, is_sure)

    def _is_sure(self, target: Candidate) -> bool:
        """It was judged, is a copy, or is as alike as two must be for a merge to be suggested."""
        if target.judged or target.overruled or is_copy(target.measures):
            return True
        return target.band is Band.UPDATE and self._likeness(target) >= SURE_FROM

    def _likeness(self, target: Candidate) -> float:
        terms = {*target.draft.term_counts, *target.learning.term_counts}
        return likeness(target.draft, target.learning, self._base.index.weights(terms))

    def _repeats(self, target: Candidate, path: str) -> bool:
        added, is_update = target.draft, target.band is Band.UPDATE
        if target.overruled:
            return is_update
        if len(added.term_counts) < _FEWEST_TERMS:
            return False
        # Whoever cites the other knew of it, and chose to write apart.
        own, other = self._base.read(path), target.learning
        is_copied = is_copy(target.measures) and not cites(added, other)
        if not target.judged and not is_copied and (cites(own, other) or cites(other, own)):
            return False
        is_guessed = not target.judged and self._likeness(target) >= ASKED_FROM
        is_alike = is_update or is_guessed
        return is_alike and self._learnings.duplicate_question(path, target.path) is not None

    def _apart(self, found: Addition) -> Iterator[Answer]:
        """Keeping a likely duplicate says that the two differ, so the Inbox need not ask that."""
        if found.repeats and (target := found.overlap.target):
            yield from self._learnings.told_apart(found.learning.path, target.path)

    def _fold(self, found: Addition) -> Plan:
        assert found.overlap.target
        into, workspace = found.overlap.target.learning, self._base.workspace
        taken = [offer.passage for offer in found.offers if offer.taken]
        notes: list[str] = []
        if found.earlier:
            after = updated(into, found.overlap.draft, taken, workspace.today())
            changes = ChangeSet([FileChange(into.path, into.document.source.data, after)])
            changes += self._drop(found).changes
        else:
            after, notes = with_blocks_moved(into, found.learning, taken, workspace.today())
            changes, mentions = consolidated(workspace, into, found.learning, after)
            notes += mentions
        name, other = map(self._base.name, (found.learning.path, into.path))
        summary = f"Merge {counted(len(taken), 'passage')} of {name} into {other}"
        params, gains = {**found.params, "target": into.path}, {Gain.DUPLICATES: 1}
        return Plan(summary, changes, into.path, params, notes=(*notes,), gains=gains)

    def _drop(self, found: Addition) -> Plan:
        source, name = found.learning.document.source, self._base.name(found.learning.path)
        after = source.replaced(found.earlier.text) if found.earlier else None
        changes = ChangeSet([FileChange(source.path, source.data, after)])
        notes = ["The removed text is saved with your decision."]
        if found.earlier:
            return Plan(f"Put {name} back as it was before this branch", changes, notes=(*notes,))
        if linking := inbound.referring(self._base.workspace, source.path):
            notes.append(f"This breaks links to it in {', '.join(linking)}.")
        return Plan(f"Remove {name}", changes, notes=(*notes,))


def _reason(found: Addition, base: Base) -> str:
    if found.credentials:
        return f"Its {found.credentials[0]}. Only `keep` leaves that in a file."
    if not found.overlap.draft.passages:
        return "The change adds no passage."
    target = found.overlap.target
    if found.repeats and target:
        return f"It repeats {base.name(target.path)}. {found.overlap.explain()}"
    return (
        f"It duplicates no existing learning. {found.overlap.explain() if target else ''}".strip()
    )
