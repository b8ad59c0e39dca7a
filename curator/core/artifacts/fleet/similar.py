"""Entries that differ in words: are they one, opposed, or each right in its own place?"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from curator.core.artifacts.fleet.grouping import Group, find_groups, repositories_of
from curator.core.artifacts.fleet.pair_cache import PairCache
from curator.core.artifacts.fleet.reading import FleetFile, FleetReader
from curator.core.artifacts.fleet.replay import rejoined
from curator.core.artifacts.fleet.rulings import (
    BOTH,
    DIFFERENT,
    KIND,
    SAME,
    SIDES,
    WINNER,
    Rulings,
    agreeing_in,
    members_of,
    sides_of,
)
from curator.core.artifacts.fleet.similar_question import (
    MEMBERS,
    PICK,
    RELATION,
    WORDING,
    Likeness,
    heading_of,
    proposal_about,
)
from curator.core.artifacts.fleet.standards import Standards
from curator.core.artifacts.fleet.wording import headline
from curator.core.artifacts.keys import content_key, trim
from curator.core.artifacts.likeness.judged import has_answers, item_about, judged_pairs, open_items
from curator.core.artifacts.likeness.pairs import Relation
from curator.core.artifacts.likeness.wording_task import wording_item
from curator.core.artifacts.model import Entry
from curator.core.artifacts.wire.writer import marshal
from curator.core.judge.task import AnyItem
from curator.core.problems import BadInput, Json
from curator.core.review.groups import Gain
from curator.core.review.groups import Group as Heading
from curator.core.review.params import check_names
from curator.core.review.proposal import (
    Params,
    Plan,
    Proposal,
    ProposalKind,
    Survey,
)
from curator.core.review.verdict import Ledger, Verdict
from curator.core.store.changeset import ChangeSet
from curator.core.store.progress import Progress, with_progress
from curator.core.store.workspace import Workspace
from curator.core.text.display import counted, one_line

QUEUE_LIMIT = 50


class SimilarKind(ProposalKind):
    name = KIND
    is_costly = True
    group = Heading.STANDARDS

    def __init__(self, reader: FleetReader, workspace: Workspace, progress: Progress) -> None:
        self._reader = reader
        self._workspace = workspace
        self._progress = progress
        self._cache = PairCache(workspace.cache_folder, progress)
        self._last: tuple[FleetFile, list[object], list[Group]] | None = None

    def groups(self) -> list[Group]:
        """Everything that is likely and not yet judged, the worthiest first."""
        file, standards, last = self._reader.fleet(), self._reader.standards(), self._last
        rulings, answers = standards.rulings, standards.answers
        known = [*rulings.verdicts, *rulings.contested, answers]
        known += [standards.members, standards.set_scopes]
        if last and last[0] is file and last[1] == known:
            return last[2]
        stated = _stated(file, rulings)
        guessed = self._cache.pairs(stated)
        stated = list(map(standards.in_context, stated)) if has_answers(answers) else stated
        judged = judged_pairs(stated, guessed, answers)
        pairs = with_progress(judged.pairs, "Grouping pairs", self._progress)
        found = find_groups(pairs, file.answers, standards)
        contested = [group for v in rulings.contested if (group := _asked_in(v, file))]
        unique = {group.key: group for group in (*contested, *found)}.values()
        limit = self._workspace.settings.get("fleet.queue_limit", QUEUE_LIMIT)
        groups = [replace(group, is_queued=place < limit) for place, group in enumerate(unique)]
        self._last = file, known, groups
        return groups

    def survey(self) -> Survey:
        queued, standards = [g for g in self.groups() if g.is_queued], self._reader.standards()
        waiting = Counter(heading_of(group) for group in self.groups() if not group.is_queued)
        return Survey([self.proposal(group, {}, standards) for group in queued], held_back=waiting)

    def examine(self, key: str, params: Params) -> Proposal | None:
        check_names(params, (MEMBERS, PICK, WORDING, RELATION))
        group = next((group for group in self.groups() if group.key == key), None)
        return self.proposal(group, params, self._reader.standards()) if group else None

    def proposal(self, group: Group, params: Params, standards: Standards) -> Proposal:
        sides = tuple(tuple(map(standards.in_context, side)) for side in group.sides)
        drafts = map(standards.answers.get, _wording_items([group], standards))
        drafted = next((trim(one.answer.wording) for one in drafts if one), "")
        likeness = Likeness(replace(group, sides=sides), params, self._reader.fleet(), drafted)
        return proposal_about(likeness, standards.rulings)

    def items(self) -> Iterator[AnyItem]:
        standards = self._reader.standards()
        stated = _stated(self._reader.fleet(), standards.rulings)
        in_context = list(map(standards.in_context, stated))
        comparing = list(open_items(in_context, self._cache.pairs(stated), standards.answers))
        yield from comparing
        if not comparing:  # until then the groups may still change
            yield from _wording_items((g for g in self.groups() if g.is_queued), standards)

    def items_for(self, proposal: Proposal) -> list[AnyItem]:
        assert isinstance(proposal.evidence, Likeness)
        group, standards = proposal.evidence.group, self._reader.standards()
        comparing = item_about(group.members, standards.answers)
        return comparing or list(_wording_items([group], standards))

    def plan(self, proposal: Proposal, choice: str) -> Plan:
        likeness = proposal.evidence
        assert isinstance(likeness, Likeness)
        group, kept = likeness.group, sorted(member.key for member in likeness.kept)
        if len(kept) < 2 and choice != DIFFERENT:
            message = (
                f"fewer than two members are left; choose `{DIFFERENT}` if none belong together"
            )
            raise BadInput("bad-params", message)
        kept = group.keys if choice == DIFFERENT else kept
        dropped = [key for key in group.keys if key not in kept]
        params: Json = {RELATION: likeness.relation.value, MEMBERS: kept, "dropped": dropped}
        if choice == SAME:
            return self._joining(proposal, likeness, params)
        if len(group.sides) < len(group.members):
            params[SIDES] = [[member.key for member in side] for side in group.sides]
        if choice in (BOTH, DIFFERENT):
            said = "each repository keeps its own" if choice == BOTH else "they are unrelated"
            return Plan(f"Leave “{one_line(proposal.title, 50)}”: {said}", params=params)
        winner, *agreeing = likeness.sides[int(choice.rpartition("-")[2]) - 1]
        params[WINNER] = winner.key
        changes = self._adding(proposal.key, choice, params) if agreeing else ChangeSet()
        return Plan(
            f"Settle on “{headline(winner)}”",
            changes,
            params=params,
            gains={Gain.CONTRADICTIONS: 1},
        )

    def withdraw(self, verdict: Verdict) -> ChangeSet:
        if verdict.choice != SAME and len(agreeing_in(verdict)) < 2:
            return ChangeSet()
        return self.rejoining(self._rulings().without(verdict.key))

    def rejoining(self, rulings: Rulings) -> ChangeSet:
        """The fleet's file, as it must be once these are the rulings."""
        file = self._reader.fleet()
        return file.change_to(marshal(rejoined(file.artifact, self._rulings(), rulings)))

    def _joining(self, proposal: Proposal, likeness: Likeness, params: Json) -> Plan:
        wording, picked = likeness.wording, likeness.picked
        params |= {WORDING: wording} if wording else {}
        params[WINNER] = content_key(wording) or picked.key
        labels = repositories_of(likeness.kept)
        summary = f"Confirm “{one_line(wording or picked.title, 60)}”"
        summary += f" for {counted(len(labels), 'repository', 'repositories')}"
        changes = self._adding(proposal.key, SAME, params)
        return Plan(summary, changes, params=params, gains={Gain.STANDARDS: 1})

    def _adding(self, key: str, choice: str, params: Json) -> ChangeSet:
        verdict = Verdict(key, choice, "", "", "", self._workspace.timestamp(), "", params=params)
        return self.rejoining(Rulings([*self._rulings().without(key).verdicts, verdict]))

    def _rulings(self) -> Rulings:
        return Rulings.read(Ledger(self._reader.tree))


def _stated(file: FleetFile, rulings: Rulings) -> list[Entry]:
    """Wordings that a person wrote are left out, so confirming one costs no new search."""
    written = {str(v.params.get(WINNER)) for v in (*rulings.verdicts, *rulings.contested)}
    return [entry for entry in file.answers.values() if entry.sources or entry.key not in written]


def _wording_items(groups: Iterable[Group], standards: Standards) -> Iterator[AnyItem]:
    """For the rules that a model found to be the same. A confirmed wording is not written anew."""
    for group in groups:
        is_confirmed = any(member.derived_from for member in group.members)
        if group.by and group.relation is Relation.SAME and not is_confirmed:
            yield wording_item(list(map(standards.in_context, group.members)))


def _asked_in(verdict: Verdict, file: FleetFile) -> Group | None:
    keys = members_of(verdict) + members_of(verdict, "dropped")
    if len(keys) < 2 or not all(key in file.answers for key in keys):
        return None
    relation = next((r for r in Relation if r == verdict.params.get(RELATION)), Relation.SAME)
    sides = [*filter(None, sides_of(verdict)), *([key] for key in members_of(verdict, "dropped"))]
    return Group(relation, tuple(tuple(file.answers[key] for key in s) for s in sorted(sides)), 1)
