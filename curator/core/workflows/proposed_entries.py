"""The `entry` proposal: a rule, decision or piece of prose that someone wants in the fleet."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from heapq import nlargest

from curator.core.artifacts.files import decode
from curator.core.artifacts.fleet.pending import Clash
from curator.core.artifacts.fleet.reading import FleetFile, FleetReader
from curator.core.artifacts.fleet.standards import Standards
from curator.core.artifacts.fleet.wording import describe_answer, gist, headline
from curator.core.artifacts.likeness.judged import has_answers, item_against, judged_pairs
from curator.core.artifacts.likeness.pairs import ASKED_FROM, Relation, find_pairs
from curator.core.artifacts.merging import merge
from curator.core.artifacts.model import Artifact, Entry, EntryKind, Provenance
from curator.core.artifacts.wire.writer import marshal
from curator.core.judge.task import AnyItem, Opinion
from curator.core.problems import BadInput, Json
from curator.core.review.groups import Gain, Group
from curator.core.review.params import check_names
from curator.core.review.proposal import (
    Choice,
    Params,
    Plan,
    Proposal,
    ProposalKind,
    Survey,
    digest_of,
)
from curator.core.review.verdict import Verdict
from curator.core.review.waiting import Waiting
from curator.core.store.changeset import ChangeSet
from curator.core.store.layout import ENTRIES
from curator.core.store.tree import DiskTree
from curator.core.text.names import slugify
from curator.core.text.source import Source

KIND = "entry"
_CHOICES = (Choice("add", "add to the fleet"), Choice("skip", "skip"))
_VALUES = {"add": 0.7, "skip": 0.25}
_NOUNS = {EntryKind.RULE: "rule", EntryKind.ADR: "decision", EntryKind.INTENT: "prose"}
_HOW = {
    Relation.SAME: "repeat",
    Relation.OPPOSED: "oppose",
    Relation.SAME_QUESTION: "answer the same question as",
}
_COMPARED = 150
_SHOWN_TO_A_MODEL = 30
_SEARCHED = 3
"""Of a larger offer, the rest are compared once they are in the fleet."""


def key_for(entry: Entry) -> str:
    """The same entry gets the same key, whoever proposes it, so it is asked about once."""
    mark = digest_of(entry.identity, entry.substance)[:6]
    return f"{KIND}:{slugify(entry.title, 40)}-{mark}"


def path_of(key: str) -> str:
    return f"{ENTRIES}/{key.partition(':')[2]}.md"


@dataclass(frozen=True)
class Offer:
    """`held` is what the fleet has under the same keys, and `near` what it has in other words.

    receipt: see `Waiting.receipt`.
    """

    artifact: Artifact
    held: Sequence[Entry]
    near: Sequence[Clash] = ()
    receipt: Json = field(default_factory=dict)
    opinion: Opinion | None = None

    @classmethod
    def to(
        cls, fleet: FleetFile, artifact: Artifact, standards: Standards | None = None
    ) -> "Offer":
        """With `standards`, a model's stored answers are followed."""
        keys = {entry.key for entry in artifact.entries}
        held = [entry for entry in fleet.artifact.entries if entry.key in keys]
        new = [entry for entry in artifact.entries if entry.key not in fleet.answers]
        found = [one for entry in new[:_SEARCHED] if (one := _nearest(entry, fleet, standards))]
        opinion = next((opinion for _, opinion in found if opinion), None)
        return cls(artifact, held, [clash for clash, _ in found], opinion=opinion)

    @property
    def suggestion(self) -> tuple[str, str]:
        known = {(entry.key, entry.substance) for entry in self.held}
        new = [e for e in self.artifact.entries if (e.key, e.substance) not in known]
        if not new:
            return "skip", "The fleet has this already."
        if rival := next((h for h in self.held for entry in new if h.key == entry.key), None):
            return "add", f"The fleet's answer is “{gist(rival)}”; adding this opens a conflict."
        for clash in self.near:
            choice = "skip" if len(self.near) == len(new) and clash.ours.text else "add"
            return (
                choice,
                f"It seems to {_HOW[clash.relation]} “{headline(clash.ours).rstrip('.')}”.",
            )
        return "add", "The fleet has no entry in these words."

    def to_json(self) -> Json:
        return {
            "entries": [entry.to_json() for entry in self.artifact.entries],
            "held": [entry.to_json() for entry in self.held],
            "near": [clash.ours.to_json() | {"relation": clash.relation} for clash in self.near],
        }

    def describe(self) -> Iterator[str]:
        known = [*self.held, *(clash.ours for clash in self.near)]
        for name, entries in (("proposed by", self.artifact.entries), ("in the fleet", known)):
            for entry in entries:
                yield from describe_answer(f"{_NOUNS[entry.kind]} {name}", entry)
                more = (entry.prose, entry.rationale and f"because: {entry.rationale}")
                yield from (f"  {line}" for text in more for line in text.splitlines())


class ProposedEntryKind(ProposalKind):
    """Each file in the folder is a small artifact, so a plain `cp` proposes one too."""

    name = KIND
    group = Group.DRAFTS
    settled_by_verdict = False

    def __init__(self, tree: DiskTree, fleet_file: str) -> None:
        self._tree = tree
        self._reader = FleetReader(tree, fleet_file)

    def survey(self) -> Survey:
        waiting, proposals, faults = Waiting(self._tree, ENTRIES), [], []
        for path in waiting.paths():
            try:
                proposals.append(self._proposal(waiting, path))
            except BadInput as error:
                faults.append(waiting.located(error.as_finding()))
        return Survey(proposals, faults)

    def examine(self, key: str, params: Params) -> Proposal | None:
        check_names(params, ())
        waiting = Waiting(self._tree, ENTRIES)
        path = next((path for path in waiting.paths() if _key_of(path) == key), None)
        return self._proposal(waiting, path) if path else None

    def items_for(self, proposal: Proposal) -> Iterator[AnyItem]:
        """Each new entry is compared with those of the fleet that share most words with it."""
        assert isinstance(proposal.evidence, Offer)
        fleet, standards = self._reader.fleet(), self._reader.standards()
        new = [e for e in proposal.evidence.artifact.entries if e.key not in fleet.answers]
        for entry in (entry for entry in new[:_SEARCHED] if not entry.prose):
            closest = map(standards.in_context, _closest(entry, fleet)[:_SHOWN_TO_A_MODEL])
            yield from item_against(entry, list(closest), standards.answers)

    def plan(self, proposal: Proposal, choice: str) -> Plan:
        offer = proposal.evidence
        assert isinstance(offer, Offer)
        removal = ChangeSet.put(self._tree, proposal.path, None)
        kept = {"path": proposal.path, "text": marshal(offer.artifact), **offer.receipt}
        if choice == "skip":
            return Plan(f"Skip “{proposal.title}”", removal, kept=kept)
        fleet = self._reader.fleet()
        added = fleet.change_to(marshal(merge(fleet.artifact, offer.artifact)))
        note = f"`curator fold {fleet.path}` brings it into a repository's own files."
        summary = f"Add “{proposal.title}” to the fleet"
        return Plan(
            summary, added + removal, kept=kept, report={"next": note}, gains={Gain.ADDED: 1}
        )

    def withdraw(self, verdict: Verdict) -> ChangeSet:
        """The entry waits again."""
        if Waiting(self._tree, ENTRIES).has_original(verdict):
            return self.take_back(verdict)
        path = f"{ENTRIES}/{_name(verdict.key)}.md"
        return ChangeSet.put(self._tree, path, _kept(verdict)) + self.take_back(verdict)

    def take_back(self, verdict: Verdict) -> ChangeSet:
        """The entry leaves the fleet, unless others have come to say it too."""
        fleet, own = self._reader.fleet(), decode(_kept(verdict), verdict.key).entries
        left = tuple(entry for entry in fleet.artifact.entries if entry not in own)
        if verdict.choice == "add" and len(left) < len(fleet.artifact.entries):
            return fleet.change_to(marshal(replace(fleet.artifact, entries=left)))
        return ChangeSet()

    def _proposal(self, waiting: Waiting, path: str) -> Proposal:
        read = decode(waiting.read(path), path)
        if not read.entries:
            raise BadInput("empty-draft", "has no entry to review; remove it", path)
        artifact = Artifact(read.sources, read.entries)  # a resolution is a verdict, not an offer
        offer = Offer.to(self._reader.fleet(), artifact, self._reader.standards())
        first = artifact.entries[0]
        more = f" and {len(artifact.entries) - 1} more" if artifact.entries[1:] else ""
        digest = digest_of([(entry.key, entry.substance) for entry in artifact.entries])
        suggested, reason = offer.suggestion
        return Proposal(
            _key_of(path),
            headline(first) + more,
            _CHOICES,
            suggested,
            reason,
            replace(offer, receipt=waiting.receipt(path)),
            digest,
            _VALUES[suggested],
            path,
            branch=waiting.branch(path),
            opinion=offer.opinion,
        )


def _closest(entry: Entry, fleet: FleetFile) -> list[Entry]:
    """The fleet's entries that share most words with it."""
    starts = set(re.findall(r"\b\w{3,5}", entry.title.lower())[:40])

    def shared(other: Entry) -> int:
        return sum(map((other.text or other.question).lower().__contains__, starts))

    peers = (other for other in fleet.answers.values() if other.kind is entry.kind)
    return nlargest(_COMPARED, peers, key=shared)


def _nearest(
    entry: Entry, fleet: FleetFile, standards: Standards | None
) -> tuple[Clash, Opinion | None] | None:
    """Among the closest, and an even sample of the rest to tell which words are rare."""
    peers = [other for other in fleet.answers.values() if other.kind is entry.kind]
    sample = (*_closest(entry, fleet), *peers[:: len(peers) // _COMPARED + 1])
    theirs = {other.key: replace(other, sources=(Provenance("fleet"),)) for other in sample}
    offered = replace(entry, sources=())
    pairs = find_pairs([*theirs.values(), offered])
    if standards and has_answers(standards.answers):
        in_context = [standards.in_context(fleet.answers[key]) for key in theirs]
        pairs = judged_pairs([*in_context, offered], pairs, standards.answers).pairs
    for pair in pairs:
        if entry.key in (pair.a, pair.b) and pair.score >= ASKED_FROM[pair.relation]:
            other = fleet.answers[pair.b if pair.a == entry.key else pair.a]
            opinion = Opinion(pair.by, pair.why, (headline(other),)) if pair.by else None
            return Clash(other, entry, pair.relation), opinion
    return None


def _key_of(path: str) -> str:
    return f"{KIND}:{_name(path)[:-3]}"


def _kept(verdict: Verdict) -> bytes:
    return Source(verdict.key, str(verdict.kept.get("text"))).data


def _name(key_or_path: str) -> str:
    return key_or_path.removeprefix(f"{KIND}:").rpartition("/")[2]
