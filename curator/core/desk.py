"""An open workspace, which hands out its domains.

Each part is imported and built on first use, so a command pays only for what it touches.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from curator.core.problems import BadInput, CuratorError, Finding
from curator.core.sources.locating import Sources, find_root
from curator.core.store.progress import Progress, no_progress
from curator.core.store.workspace import Clock, Workspace, is_marked, system_clock

if TYPE_CHECKING:
    from collections.abc import Sequence

    from curator.core.artifacts.fleet.library import Fleet
    from curator.core.catalogs.library import Catalogs
    from curator.core.graph.library import Graph
    from curator.core.instructions.library import Instructions
    from curator.core.learnings.base import Base
    from curator.core.learnings.library import Learnings
    from curator.core.review.inbox import Inbox
    from curator.core.review.proposal import ProposalKind
    from curator.core.store.changeset import ChangeSet
    from curator.core.store.history import History
    from curator.core.store.search import SearchIndex
    from curator.core.store.tree import Tree
    from curator.core.wiki.library import Wiki
    from curator.core.workflows.branch.review import BranchReview
    from curator.core.workflows.fleet_learnings import FleetWorkspace
    from curator.core.workflows.judging import Judging


class _Checked(Protocol):
    def check(self) -> Iterable[Finding]: ...


class Desk:
    """A workspace, with the settings that all its domains share.

    via: recorded in each verdict, to say where it was given.
    fleet_file: the workspace path of an artifact to show in place of the usual one.
    since: the git ref that branch review starts from; None stands for the main branch.
    reviews_branch: whether the inbox lists what the branch wrote, in place of the usual questions.
    warn, progress: may be replaced at any time, and may be called from any thread.

    The others are read when a part is built, so set them before `inbox` is first touched.
    """

    def __init__(
        self, workspace: Workspace, via: str = "api", fleet_file: str | None = None
    ) -> None:
        self.workspace = workspace
        self.sources = Sources(workspace)
        self.via = via
        self.fleet_file = fleet_file
        self.since: str | None = None
        self.reviews_branch = False
        self.warn: Callable[[str], None] = lambda message: None
        self.progress: Progress = no_progress

    @classmethod
    def open(
        cls,
        root: str | Path | None = None,
        via: str = "api",
        clock: Clock = system_clock,
        warn: Callable[[str], None] | None = None,
    ) -> "Desk":
        """Open `root`, or the workspace that holds the working directory."""
        desk = cls(Workspace(find_root(Path.cwd()) if root is None else Path(root), clock), via)
        desk.warn = warn or desk.warn
        desk.recover()
        return desk

    def on_artifact(self, file: Path) -> "Desk":
        """A desk whose fleet is `file`: on this workspace if that holds it, else on the file's."""
        if not os.path.isfile(file):
            raise BadInput("not-found", "there is no such file", str(file))
        workspace, own_root = self.workspace, find_root(file.resolve().parent)
        is_outside = workspace.tree.relative(file.resolve()) is None
        if is_outside or (is_marked(own_root) and not is_marked(workspace.root)):
            workspace = Workspace(own_root, workspace.clock)
        desk = self._beside(workspace, workspace.tree.relative(file.resolve()))
        desk.recover()
        return desk

    def on_branch(self, since: str | None = None) -> "Desk":
        """A desk whose inbox holds what was written on this branch without asking."""
        desk = self._beside(self.workspace, self.fleet_file)
        desk.since, desk.reviews_branch = since, True
        desk.branch.scope()  # a ref that git does not know is refused at once
        return desk

    def on_member(self, root: Path) -> "Desk":
        """A desk on the checkout of one of the fleet's members."""
        desk = self._beside(Workspace(root, self.workspace.clock))
        desk.recover()
        return desk

    def across_fleet(self) -> tuple["Desk", "FleetWorkspace"]:
        """A desk that reads the members' learnings too, and its workspace, which tells whose."""
        from curator.core.workflows.fleet_learnings import FleetWorkspace

        members = self.fleet.members()
        whole = FleetWorkspace(self.workspace, members)
        for message in whole.unread if members else ["The fleet has no members yet."]:
            self.warn(message)
        return self._beside(whole), whole

    def recover(self) -> None:
        """Finish or take back a write that was interrupted, so that what is read is whole."""
        try:
            if self.workspace.has_pending_write():
                self.history.recover()
        except CuratorError as error:  # a read-only workspace can still be browsed
            self.warn(str(error))

    @cached_property
    def history(self) -> "History":
        from curator.core.store.history import History

        return History(self.workspace, self._warn, self._remake)

    @cached_property
    def inbox(self) -> "Inbox":
        from curator.core.review.inbox import Inbox

        listed, unlisted = self._proposal_kinds, self._branch_kinds
        if self.reviews_branch:
            listed, unlisted = unlisted, listed

        def others() -> "Sequence[ProposalKind]":
            from curator.core.workflows.first_catalog import FirstCatalogKind

            return [*unlisted(), FirstCatalogKind(self.workspace)]

        return Inbox(self.workspace, self.history, listed, self.via, others)

    def _proposal_kinds(self) -> "Sequence[ProposalKind]":
        from curator.core.workflows import concepts, proposed_entries
        from curator.core.workflows.memory.kind import MemoryKind

        return [
            *self.learnings.proposal_kinds(),
            *self.instructions.proposal_kinds(),
            *self.fleet.proposal_kinds(),
            proposed_entries.ProposedEntryKind(self.workspace.tree, self.fleet.file),
            MemoryKind(self.workspace, self.learnings),
            *self.wiki.proposal_kinds(),
            *concepts.proposal_kinds(self.graph, self.wiki),
        ]

    def _branch_kinds(self) -> "Sequence[ProposalKind]":
        return self.branch.proposal_kinds()

    @cached_property
    def judging(self) -> "Judging":
        from curator.core.workflows.judging import Judging

        return Judging(self.workspace, self.inbox, self.history, self._warn)

    @cached_property
    def branch(self) -> "BranchReview":
        from curator.core.workflows.branch.review import BranchReview

        return BranchReview(self.workspace, self.learnings, self.since)

    @cached_property
    def index(self) -> "SearchIndex":
        from curator.core.store.search import SearchIndex

        return SearchIndex(self.workspace, self.sources.searched, self._progress)

    @cached_property
    def base(self) -> "Base":
        """The learnings to read and compare, without their questions."""
        from curator.core.learnings.base import Base
        from curator.core.sources.kinds.learnings import learnings_folder

        return Base(self.workspace, learnings_folder(self.workspace), self._progress)

    @cached_property
    def learnings(self) -> "Learnings":
        from curator.core.learnings.library import Learnings

        return Learnings(self.base)

    @cached_property
    def instructions(self) -> "Instructions":
        from curator.core.instructions.library import Instructions
        from curator.core.workflows.decisions import live_decisions

        return Instructions(self.sources, lambda: live_decisions(self.sources))

    @cached_property
    def fleet(self) -> "Fleet":
        from curator.core.artifacts.fleet.library import Fleet

        return Fleet(self.workspace, self.fleet_file, self._progress)

    @cached_property
    def catalogs(self) -> "Catalogs":
        from curator.core.catalogs.library import Catalogs

        return Catalogs(self.workspace)

    @cached_property
    def wiki(self) -> "Wiki":
        from curator.core.wiki.library import Wiki

        return Wiki(self.workspace, self._progress)

    @cached_property
    def graph(self) -> "Graph":
        from curator.core.graph.library import Graph

        return Graph(self.workspace, self._progress, self._page_folders)

    def check(self) -> list[Finding]:
        """Everything that is wrong in the workspace, by path and line."""
        from curator.core.sources.checking import document_faults, passed_over
        from curator.core.workflows import housekeeping

        findings = {*passed_over(self.sources), *document_faults(self.sources), *self.inbox.check()}
        for domain in self._domains_in_use():
            findings.update(domain.check())
        findings.update(housekeeping.check(self.workspace))
        return sorted(findings)

    def check_branch(self, since: str | None = None) -> list[Finding]:
        """Only what this branch has brought in: faults, and duplicates that nobody has decided."""
        from curator.core.workflows.branch.review import each_once

        desk = self.on_branch(since)
        faults = desk.branch.new_faults(lambda workspace: Desk(workspace).check())
        asked = [f for one in desk.inbox.survey().proposals for f in desk.branch.undecided(one)]
        return each_once(faults, asked, self.instructions.accepted_pairs() if asked else ())

    def followed_paths(self) -> list[str]:
        """The folders and files whose changes an open app should show."""
        return sorted(self.sources.watched().union(filter(None, [self.fleet_file])))

    def _domains_in_use(self) -> Iterator["_Checked"]:
        """Loading a domain takes longer than checking a repository that has only an `AGENTS.md`."""
        yield from (self.instructions, self.fleet)
        if self.sources.has_more_than("rules", "skills", "decisions"):
            yield from (self.learnings, self.catalogs, self.wiki, self.graph)

    def _beside(self, workspace: Workspace, fleet_file: str | None = None) -> "Desk":
        """Another desk for the same front end."""
        desk = Desk(workspace, self.via, fleet_file)
        desk.warn, desk.progress = self.warn, self.progress
        return desk

    def _page_folders(self) -> Iterator[str]:
        from curator.core.sources.kinds.learnings import learnings_folder
        from curator.core.sources.kinds.wiki import wiki_folder

        for folder_in in (learnings_folder, wiki_folder):
            with suppress(BadInput):  # its own domain reports the setting; the graph goes on
                yield folder_in(self.workspace)

    def _remake(self, tree: "Tree", paths: Sequence[str]) -> "ChangeSet":
        from curator.core.store.changeset import ChangeSet

        domains = (self.fleet, self.wiki, self.graph)
        return ChangeSet(change for domain in domains for change in domain.remake(tree, paths))

    def _warn(self, message: str) -> None:
        self.warn(message)

    def _progress(self, task: str, done: int, total: int) -> None:
        self.progress(task, done, total)
