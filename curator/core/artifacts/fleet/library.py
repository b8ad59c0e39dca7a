"""The merged artifact of a workspace, and the questions that it raises."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from curator.core.artifacts.extraction import Repository
from curator.core.artifacts.files import decode
from curator.core.artifacts.fleet import mending
from curator.core.artifacts.fleet.checkouts import remember_checkouts
from curator.core.artifacts.fleet.conflict import AGAIN, ConflictKind, conflict_key
from curator.core.artifacts.fleet.divergence import DivergenceKind
from curator.core.artifacts.fleet.enforcing import breaches
from curator.core.artifacts.fleet.fitting import Fitting
from curator.core.artifacts.fleet.fold import Fold, Folding, Request
from curator.core.artifacts.fleet.members import Member, find_member, list_members, rebuilt
from curator.core.artifacts.fleet.ranked import Ranked
from curator.core.artifacts.fleet.ranking import Ranking, rank
from curator.core.artifacts.fleet.reading import FleetFile, FleetReader
from curator.core.artifacts.fleet.refresh import Refresh, plan_adding, plan_refresh, plan_removal
from curator.core.artifacts.fleet.rule_files import RuleFiles
from curator.core.artifacts.fleet.rulings import WINNER, members_of
from curator.core.artifacts.fleet.scope import scope_key
from curator.core.artifacts.fleet.scoping import SET, ScopeKind
from curator.core.artifacts.fleet.similar import SimilarKind
from curator.core.artifacts.fleet.standards import Standards
from curator.core.artifacts.fleet.target import is_spectackle
from curator.core.artifacts.fleet.unmerged import MergeKind
from curator.core.artifacts.merging import gather
from curator.core.artifacts.model import Artifact, Entry
from curator.core.artifacts.native.record_numbers import repeated_numbers
from curator.core.artifacts.wire.marks import first_mark
from curator.core.artifacts.wire.skimming import skim
from curator.core.judge.task import AnyItem
from curator.core.problems import BadInput, Finding
from curator.core.review.inbox import Decision, Inbox
from curator.core.review.proposal import Params, ProposalKind
from curator.core.review.verdict import REOPENED, Verdict
from curator.core.store.changeset import ChangeSet
from curator.core.store.history import History, Operation
from curator.core.store.layout import FLEET_FILE, MEMBERS
from curator.core.store.progress import Progress, no_progress
from curator.core.store.tree import DiskTree, Tree
from curator.core.store.workspace import Workspace
from curator.core.text.names import by_prefix

_FITTED = 20
"""A model is asked whether each of the first so many standards fits each member that lacks it."""
_SKIMMED_FROM = 2_000_000
"""Characters, or some 6,000 entries. A smaller file is parsed whole in a fifth of a second."""


class Fleet:
    """`file` is a workspace path. While it is absent, the fleet is empty."""

    def __init__(
        self, workspace: Workspace, file: str | None = None, progress: Progress = no_progress
    ) -> None:
        self.file = file or FLEET_FILE
        self.workspace = workspace
        self._progress = progress
        self._reader = FleetReader(workspace.tree, self.file, progress)
        self.conflicts = ConflictKind(self._reader)
        self.divergences = DivergenceKind(self._reader, workspace)
        self.similar = SimilarKind(self._reader, workspace, progress)
        self.scopes = ScopeKind(self._reader, self._fit_items)

    def proposal_kinds(self) -> list[ProposalKind]:
        return [
            MergeKind(self._reader),
            self.conflicts,
            self.divergences,
            self.similar,
            self.scopes,
        ]

    def has_marks(self) -> bool:
        """Whether git has left its conflict marks in the file. It is not parsed for this."""
        data = self.workspace.tree.read(self.file) or b""
        if b"<<<<<<<" not in data:  # the first paint waits for this
            return False
        return first_mark(data.decode(errors="replace").replace("\r\n", "\n")) is not None

    def ranking(self, *, likely: bool = False) -> Ranking:
        """Every question, the most widely held first, and how this repository stands to it.

        With `likely`, which can take seconds, rows also tell of relations not yet judged.
        """
        fleet = self._reader.fleet()
        ours = self._reader.ours(search=True).artifact if fleet.questions else Artifact()
        groups = self.similar.groups() if likely else ()
        return rank(fleet.questions, ours, self.standards(), groups, self._progress)

    def first_ranking(self) -> Ranking:
        """In a large fleet, only the rows that recur or are contested, which is ten times as quick.

        They have the counts and the order that `ranking` will give them.
        """
        fleet = self._reader.fleet()
        if len(fleet.text) < _SKIMMED_FROM or fleet.merged:
            return self.ranking()
        ours, standards = self._reader.ours(search=True).artifact, self.standards()
        wanted = {*(entry.key for entry in ours.entries), *standards.members.copies.holders}
        for verdict in standards.rulings.verdicts:
            wanted.update(members_of(verdict), [str(verdict.params.get(WINNER))])
        artifact, unread = skim(fleet.text, fleet.path, wanted)
        return rank(gather([artifact]), ours, standards, unread=unread)

    def ranking_of(self, artifact: Artifact, *, likely: bool = False) -> Ranking:
        """Another artifact, ranked by this workspace's verdicts."""
        groups = self.similar.groups() if likely else ()
        return rank(gather([artifact]), Artifact(), self.standards(), groups)

    def standards(self) -> Standards:
        return self._reader.standards()

    def entry(self, prefix: str) -> Entry:
        """The rule or decision whose key starts so, even if it is joined to another."""
        answers = self._reader.fleet().answers
        return answers[by_prefix(prefix, answers, "entry", "curator fleet matrix")]

    def reopening(self, row: Ranked, inbox: Inbox, verdict: Verdict | None = None) -> Decision:
        """Withdraws one of the row's verdicts, or with none the resolution that the file holds."""
        if verdict:
            return inbox.withdrawal(verdict.key)
        proposal = inbox.get(conflict_key(row.entry.key), {AGAIN: True})
        return inbox.answer(proposal, REOPENED, self.conflicts.reopening(proposal))

    def joining(self, keys: Sequence[str], inbox: Inbox, why: str = "") -> Decision:
        standards = self.standards()
        wordings = dict.fromkeys(standards.rulings.wording_of(self.entry(k).key) for k in keys)
        return mending.joining(list(map(self.entry, wordings)), self.similar, standards, inbox, why)

    def taking_out(self, key: str, inbox: Inbox, why: str = "") -> Decision:
        return mending.taking_out(self.entry(key), self.similar, self.standards(), inbox, why)

    def scoping(self, key: str, scope: Params, inbox: Inbox, why: str = "") -> Decision:
        entry = self.entry(self.standards().rulings.wording_of(self.entry(key).key))
        if not entry.text:
            raise BadInput("not-a-rule", f"{key} is a decision, and only a rule has a scope")
        proposal = inbox.get(scope_key(entry.key), scope)
        return inbox.answer(proposal, SET, inbox.plan(proposal, SET), why)

    def fold(
        self,
        incoming: Artifact,
        standards: Standards | None = None,
        *,
        label: str = "",
        for_agents: bool = False,
        anyway: bool = False,
    ) -> Fold:
        """What adding the missing entries to this repository would write; see `Request`."""
        request = Request(incoming, standards or self.standards(), label, for_agents, anyway)
        return self.folding(request).plan()

    def folding(self, request: Request) -> Folding:
        return Folding(self.workspace, self._reader.ours(search=True), request)

    def rule_file(self) -> str:
        """Where a fold puts a rule for the whole of this repository."""
        return RuleFiles(self.workspace).main()

    def members(self) -> list[Member]:
        return list_members(self.workspace) if self.file == FLEET_FILE else []

    def checkout(self, name: str) -> Path:
        return find_member(self.members(), name).require_folder()

    def label_of(self, root: Path) -> str:
        """What this fleet calls the repository in `root`; "" if that is no member."""
        return next((member.label for member in self.members() if member.folder == root), "")

    def breaches(self) -> list[Finding]:
        """Where members contradict a standard, as their checkouts are now. Nothing is written."""
        refresh = self.refreshing()
        tree = refresh.changes.over(self.workspace.tree)
        questions = FleetFile(tree.read(self.file), self.file).questions
        rows = rank(questions, Artifact(), Standards(tree), self.similar.groups()).rows
        unread = (
            Finding(update.member.path, 1, "unread-member", "warning", update.problem)
            for update in refresh.updates
            if update.problem
        )
        found = breaches(rows, [replace(member, tree=tree) for member in self.members()])
        return sorted({*found, *unread, *refresh.unread_verdicts})

    def _fit_items(self) -> Iterator[AnyItem]:
        checkouts = {member.label: member.folder for member in self.members() if member.folder}
        standards, rows = self.standards(), self.ranking().rows if checkouts else ()
        chosen = [row for row in rows if row.entry.text and row.is_standard][:_FITTED]
        for label, folder in checkouts.items() if chosen else ():
            tree = DiskTree(folder)
            fitting = Fitting(tree, Repository(tree).read(), label, standards)
            lacking = (r.entry for r in chosen if label not in (*r.repositories, *r.behind))
            yield from filter(None, map(fitting.item, map(standards.in_context, lacking)))

    def adding(self, paths: Iterable[Path]) -> Refresh:
        return plan_adding(self.workspace, paths, self._progress)

    def refreshing(self) -> Refresh:
        return plan_refresh(self.workspace, self._progress)

    def removing(self, name: str) -> Refresh:
        return plan_removal(self.workspace, find_member(self.members(), name))

    def carry_out(self, refresh: Refresh, history: History) -> Operation | None:
        """None if there was nothing to write."""
        if refresh.checkouts:  # first: a place alone makes no member
            remember_checkouts(self.workspace, refresh.checkouts)
        return history.apply(refresh.changes, refresh.summary) if refresh.changes else None

    def remake(self, tree: Tree, paths: Sequence[str]) -> ChangeSet:
        return rebuilt(tree) if FLEET_FILE in paths else ChangeSet()

    def check(self) -> list[Finding]:
        tree = self.workspace.tree
        ours = self._reader.ours(search=True)
        records = (p for p, f in ours.files.items() if not f.holds_rules and not is_spectackle(p))
        findings = [*ours.faults, *ours.warnings, *repeated_numbers(records)]
        for path in [self.file, *tree.files(MEMBERS)]:
            try:
                if (data := tree.read(path)) is not None:
                    decode(data, path)
            except BadInput as error:
                findings.append(error.as_finding())
        return findings
