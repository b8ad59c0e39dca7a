"""The fleet's file and this repository's own, parsed once for as long as their bytes stay."""

import shlex
import threading
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from curator.core.artifacts.extraction import Extraction, Repository
from curator.core.artifacts.fleet.standards import MemberFiles, Standards
from curator.core.artifacts.markers import read_from_git, read_marked, write_marked
from curator.core.artifacts.merging import gather
from curator.core.artifacts.model import Artifact, Conflict, Entry, EntryKind
from curator.core.artifacts.settling import conflicts
from curator.core.artifacts.three_way import Merged
from curator.core.artifacts.wire import marks
from curator.core.artifacts.wire.reader import has_foreign_lines
from curator.core.artifacts.wire.splicing import ArtifactText
from curator.core.artifacts.wire.writer import marshal
from curator.core.problems import Refusal
from curator.core.review.proposal import Plan
from curator.core.store import git
from curator.core.store.changeset import ChangeSet, FileChange, Role
from curator.core.store.layout import FLEET_FILE, MEMBERS
from curator.core.store.patch import Patch
from curator.core.store.progress import Progress, no_progress
from curator.core.store.tree import DiskTree
from curator.core.store.writer import MERGE_GROUP
from curator.core.text.display import counted
from curator.core.text.source import Edit, Source

_NO_FLEET = marshal(Artifact()).encode()
_REWRITTEN = (
    "{} is not as curator writes it, so all of it is written again; "
    "comments, other headings and unknown fields are left out."
)
_NO_BASE = "The conflict markers show no common ancestor, so whatever either side has is kept."


class FleetFile(ArtifactText):
    """The file at one moment. It never changes, so threads can share it."""

    def __init__(
        self,
        data: bytes | None,
        path: str,
        role: Role = "content",
        root: Path = Path(),
        progress: Progress = no_progress,
        *,
        earlier: "FleetFile | None" = None,
    ) -> None:
        """If these are the very bytes that `earlier` planned, they need no decoding."""
        self._place = root / path
        self.data = data
        self.role = role
        self._last_changes: tuple[tuple[str, ChangeSet], ...] = ()  # two, as in `_made`
        if text := earlier and earlier._planned_text(data):
            self._source = Source(path, text)
        else:
            self._source = Source.decode(_NO_FLEET if data is None else data, path)
        super().__init__(text or self._source.text, path, progress, earlier)

    @cached_property
    def merged(self) -> Merged | None:
        """What git's conflict marks come to; None if there are none."""
        if not marks.first_mark(self.text):
            return None
        return self._from_git or read_marked(self.text, self.path)

    @cached_property
    def _from_git(self) -> Merged | None:
        return read_from_git(self.text, self._place)

    @cached_property
    def artifact(self) -> Artifact:
        return self.merged.artifact if self.merged else super().artifact

    @cached_property
    def questions(self) -> list[Conflict]:
        return gather([self.artifact], self.progress)

    @cached_property
    def decisions(self) -> list[Conflict]:
        """The questions that are decisions, without parsing rules and prose."""
        questions = vars(self).get("questions") or gather([self.decisions_only()], self.progress)
        return [q for q in questions if q.sides[0].kind is EntryKind.ADR]

    @cached_property
    def answers(self) -> dict[str, Entry]:
        """By key, the rules and decisions that are in force and in no open conflict."""
        answers = (question.live_answer for question in self.questions)
        return {a.key: a for a in answers if a and a.is_in_force and not a.prose}

    def cautions(self) -> tuple[str, ...]:
        """What a person should know before the file is written again."""
        if not self.merged:
            return () if self.is_spliced else (_REWRITTEN.format(self.path),)
        versions = marks.split(self.text, self.path)
        is_foreign = has_foreign_lines(versions.ours) or has_foreign_lines(versions.theirs)
        is_guessed = versions.base is None and not self._from_git
        cautions = (_REWRITTEN.format(self.path),) if is_foreign else ()
        return (*cautions, _NO_BASE) if is_guessed else cautions

    def change_to(self, text: str) -> ChangeSet:
        """Not while it has conflict marks: `artifact` lacks the entries that are in a standoff."""
        if self.merged:
            message = "has git's conflict markers; answer the inbox's questions about them first"
            raise Refusal("git-conflict", message, self.path)
        return self.overwritten(text)

    def overwritten(self, text: str) -> ChangeSet:
        """The file keeps its encoding and line ends. A preview often asks the same again."""
        known = (changes for its_text, changes in self._last_changes if its_text == text)
        changes = next(known, None) or self._change(text)
        self._last_changes = (text, changes), *self._last_changes[:1]
        return changes

    @property
    def _is_plain(self) -> bool:
        source = self._source
        return (source.encoding, source.bom, source.raw) == ("utf-8", b"", self.text)

    def _planned_text(self, data: bytes | None) -> str | None:
        planned = self._last_changes if self._is_plain else ()
        return next(
            (text for text, changes in planned if [c.after for c in changes] == [data]), None
        )

    def _change(self, text: str) -> ChangeSet:
        new = text.encode()
        if not self._is_plain:
            new = self._source.edited(
                Edit(s.line - 1, s.line - 1 + len(_lines(s.removed)), _lines(s.inserted))
                for s in Patch.between(self.path, self.text.encode(), new).splices
            )
        return ChangeSet([FileChange(self.path, self.data, new, self.role)])


class FleetReader:
    """Threads share it. Each takes a whole value, and all get the same `FleetFile`."""

    def __init__(self, tree: DiskTree, path: str, progress: Progress = no_progress) -> None:
        self._progress = progress
        self.tree = tree
        self.path = path
        self._lock = threading.Lock()
        self._fleet: FleetFile | None = None
        self._repository: Repository | None = None
        self._members: tuple[object, MemberFiles] | None = None

    def fleet(self) -> FleetFile:
        with self._lock:
            data, fleet = self.tree.read(self.path), self._fleet
            if fleet is None or fleet.data != data:
                role, root = self.role(self.path), self.tree.root
                fleet = FleetFile(data, self.path, role, root, self._progress, earlier=fleet)
                self._fleet = fleet
            return fleet

    def standards(self) -> Standards:
        stamps, known = self.tree.stamps(MEMBERS, (".json", ".profile", ".folded")), self._members
        if known is None or known[0] != stamps:
            known = self._members = stamps, MemberFiles(self.tree)
        return Standards(self.tree, known[1])

    def settling(self, plan: Plan, file: FleetFile, result: Merged | str) -> Plan:
        """`plan`, writing `result` to `file`, even if git lists that as unmerged."""
        text = result if isinstance(result, str) else write_marked(result)
        plan = replace(plan, changes=file.overwritten(text), notes=plan.notes + file.cautions())
        if not self._is_unmerged(file):
            return plan
        next_step = _next_step(FleetFile(text.encode(), file.path))
        return replace(plan, notes=(*plan.notes, next_step), group=MERGE_GROUP)

    def role(self, path: str) -> Role:
        """The fleet's file can be made again if it has members."""
        return "derived" if path == FLEET_FILE and self.tree.files(MEMBERS) else "content"

    def ours(self, *, search: bool = False) -> Extraction:
        """With `search`, which walks the whole repository, new folders are found too."""
        repository = self._repository
        if search or repository is None:
            repository = self._repository = Repository(self.tree)
        return repository.read()

    def _is_unmerged(self, file: FleetFile) -> bool:
        root = self.tree.root
        return bool(git.find_repository(root)) and file.path in git.unmerged(root)


def _next_step(after: FleetFile) -> str:
    add = f"`git add {shlex.quote(after.path)}`"
    left = len(conflicts(after.decisions_only()))
    if after.merged:
        left += len(after.merged.standoffs)
        return f"Settle {counted(left, 'more entry', 'more entries')}, then run {add}."
    if left:
        return f"The file keeps {counted(left, 'open conflict')}; {add} now, or when you are done."
    return f"After this nothing is left to settle: run {add}."


def _lines(data: bytes) -> list[str]:
    return Source("", data.decode()).lines
