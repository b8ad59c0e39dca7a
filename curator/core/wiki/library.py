"""The wiki of one workspace: all that the front ends and workflows use."""

from collections.abc import Sequence

from curator.core.problems import BadInput, Finding
from curator.core.review.inbox import Inbox
from curator.core.review.proposal import ProposalKind
from curator.core.sources.kinds.wiki import checked_folder, wiki_folder
from curator.core.store.changeset import ChangeSet
from curator.core.store.history import History
from curator.core.store.progress import Progress
from curator.core.store.tree import Tree
from curator.core.store.workspace import Workspace
from curator.core.text.display import counted
from curator.core.wiki import checks
from curator.core.wiki.indexes.derived import rebuild, skill_for
from curator.core.wiki.indexes.skills import TOP_LEVEL, tier
from curator.core.wiki.notes.note import UNNAMED
from curator.core.wiki.numbering import renumbering
from curator.core.wiki.numbering.commits import Commits
from curator.core.wiki.pages.base import Base, BaseCache
from curator.core.wiki.pages.revision import Revision
from curator.core.wiki.passages import CitedPassage, home_for, with_passages
from curator.core.wiki.refactoring.kind import RefactorKind
from curator.core.wiki.runs import checkpoints, summary
from curator.core.wiki.runs.cycle import Cycle
from curator.core.wiki.runs.kinds import ClaimKind, ContradictionKind
from curator.core.wiki.runs.pending_notes import PendingNotes
from curator.core.wiki.runs.summary import Summary
from curator.core.wiki.runs.tally import Tally
from curator.core.wiki.summaries.kind import SummaryKind


class Wiki:
    def __init__(self, workspace: Workspace, progress: Progress) -> None:
        self.workspace = workspace
        self.pending_notes = PendingNotes(workspace, self.base)
        self._progress = progress
        self._caches: dict[str, BaseCache] = {}

    @property
    def folder(self) -> str:
        return wiki_folder(self.workspace)

    def base(self, folder: str = "") -> Base:
        """The pages and descriptors as they are on the disk."""
        folder = folder or self.folder
        cache = self._caches.setdefault(folder, BaseCache(self.workspace, folder, self._progress))
        return cache.base()

    def proposal_kinds(self) -> list[ProposalKind]:
        refactors = RefactorKind(self.workspace, self.base)
        notes = [ContradictionKind(self.pending_notes), ClaimKind(self.pending_notes)]
        return [*notes, SummaryKind(self.workspace, self.base), refactors]

    def cycle(self, inbox: Inbox, history: History) -> Cycle:
        """What runs a note through the ten steps, and writes by way of these two."""
        return Cycle(self.pending_notes, inbox, history)

    def next_note(self) -> tuple[bytes, str, str] | None:
        """The open run's note, else the first that waits: its text, its name, its wiki's folder."""
        run = checkpoints.Run.active(self.workspace)
        if run and (data := self.workspace.tree.read(run.input_path)) is not None:
            return data, UNNAMED, checked_folder(self.workspace, run.folder, run.input_path)
        cases, _ = self.pending_notes.cases()
        if not cases:
            return None
        note = cases[0].note.document
        return note.source.data, note.path, cases[0].base.folder

    def check(self) -> list[Finding]:
        return list(checks.check(self.base()))

    def reindex(
        self, folder: str = "", skills: Sequence[str] = (), retire: Sequence[str] = ()
    ) -> Summary:
        """What a full rebuild writes: backlinks, indexes, and these areas' or domains' skills."""
        revision = Revision(self.base(folder), self.workspace.today())
        if not revision.base.pages:
            message = "has no pages to index; `curator wiki evolve NOTE` writes the first"
            raise BadInput("no-wiki", message, revision.base.folder)
        wanted, retired = (
            [skill_for(revision, name) for name in names] for names in (skills, retire)
        )
        revision.restore_links()
        rebuild(revision, revision.before, [TOP_LEVEL, *wanted], retired)
        name = checkpoints.new_id(self.workspace, revision.base.folder)
        tally = Tally.of(revision)
        return Summary(
            revision.base,
            name,
            summary.COMPLETE,
            checkpoints.LAST_STEP,
            tally,
            remarks=[
                f"{counted(len(revision.base.live()), 'page')}: size tier {tier(revision.base)}."
            ],
            changes=revision.changes,
        )

    def renumber(
        self, folder: str = "", branch: str = ""
    ) -> tuple[ChangeSet, renumbering.Renumbered]:
        """New numbers for what `branch` has numbered too; with none, for what a merge has left."""
        revision = Revision(self.base(folder), self.workspace.today())
        commits = Commits(self.workspace.root, revision.base.folder)
        if branch:
            moves = renumbering.make_way(revision, commits, branch)
        else:
            moves = renumbering.resolve_clashes(revision, commits)
        if moves:
            rebuild(revision, revision.before)
        return revision.changes, moves

    def add_passages(
        self, title: str, passages: Sequence[CitedPassage], page: str | None = None, area: str = ""
    ) -> ChangeSet:
        """Cited passages on `page`, else on the page with this title, which is made if need be.

        Evidence, links and indexes come with it. The page's own change is the first.
        """
        base = self.base()
        return with_passages(
            base, home_for(base, title, page, area), passages, self.workspace.today()
        )

    def remake(self, tree: Tree, paths: Sequence[str]) -> ChangeSet:
        """The derived files of each wiki that one of `paths` is in, for the pages in `tree`."""
        changes = ChangeSet()
        for folder in sorted(filter(None, set(map(self._folder_of, paths)))):
            revision = Revision(Base.read(tree, folder), self.workspace.today())
            rebuild(revision, self.base(folder))
            changes += revision.changes
        return changes

    def _folder_of(self, derived: str) -> str | None:
        if derived.startswith(f"{self.folder}/"):
            return self.folder
        parts = derived.split("/")
        folders = ("/".join(parts[:end]) for end in range(len(parts) - 1, 0, -1))
        return next(
            (f for f in folders if self.workspace.tree.exists(f"{f}/indexes/team-index.md")), None
        )
