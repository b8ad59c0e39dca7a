"""Operations: applying a ChangeSet, listing what was applied, undo and redo."""

import contextlib
import hashlib
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from curator.core.problems import BadInput, CuratorError, Json, Refusal
from curator.core.store import durable
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.store.journal import Action, Mark, Record, Step
from curator.core.store.layout import LOCAL
from curator.core.store.patch import Patch
from curator.core.store.tree import Tree
from curator.core.store.workspace import Workspace
from curator.core.store.writer import UNCHANGED, Writer, write_failed
from curator.core.text.names import by_prefix

Remake = Callable[[Tree, Sequence[str]], ChangeSet]
"""Makes these derived files again, from the workspace as that tree shows it."""


@dataclass(frozen=True)
class Operation:
    """
    left: other tools' files that had changed, and so were not undone or redone.
    group: shared by operations that can be undone together, such as those of one wiki run.
    """

    id: str
    time: str
    author: str
    summary: str
    patches: tuple[Patch, ...]
    undone: bool = False
    left: tuple[str, ...] = ()
    group: str = ""

    @classmethod
    def of(cls, record: Record, undone: bool = False) -> "Operation":
        patches = tuple(step.patch for step in record.steps)
        told = (record.operation, record.time, record.author, record.summary)
        return cls(*told, patches, undone, group=record.group)

    @property
    def changed(self) -> list[str]:
        return [patch.path for patch in self.patches if patch.path not in self.left]

    def to_json(self) -> Json:
        return {
            "operation": self.id,
            "time": self.time,
            "author": self.author,
            "summary": self.summary,
            "changed": self.changed,
            "undone": self.undone,
            "left": list(self.left),
            "group": self.group or None,
        }


class History:
    """`warn` hears about recoveries and damaged records."""

    def __init__(self, workspace: Workspace, warn: Callable[[str], None], remake: Remake) -> None:
        self._remake = remake
        self._workspace = workspace
        self._writer = Writer(workspace)
        self._journal = self._writer.journal
        self._warn = warn

    def recover(self) -> None:
        with contextlib.suppress(OSError):  # if in doubt, look again under the lock
            if not self._journal.has_pending():
                return
        with self._writing():
            pass

    def apply(self, changes: ChangeSet, summary: str, group: str = "") -> Operation:
        """Write `changes`, unless a file no longer has the bytes that they were built from."""
        with self._writing():
            steps = [self._step(change) for change in changes]
            if len({step.target for step in steps}) < len(steps):
                raise Refusal(
                    "same-file",
                    "nothing was written: one of the files to change is a link to another",
                )
            for step in steps:
                if self._writer.state(step) != "before":
                    message = "has changed since the preview, so nothing was written; look again"
                    raise Refusal("changed-on-disk", message, step.patch.path)
            record = replace(
                self._record("apply", self._new_id(steps), summary, steps), group=group
            )
            self._writer.write(record)
        return Operation.of(record)

    def log(self, limit: int | None = None) -> list[Operation]:
        """Newest first. Operations that were undone are listed too, and say so."""
        try:
            applied, latest = self._applied(), self._latest()
        except OSError as error:
            message = f"cannot be read: {error.strerror}"
            raise BadInput("unreadable", message, str(self._journal.folder)) from None
        operations: list[Operation] = []
        for mark in reversed(applied.values()):
            if len(operations) == limit:
                break
            try:
                undone = latest.get(mark.operation, mark).action == "undo"
                operations.append(Operation.of(self._journal.read(mark), undone))
            except (BadInput, OSError) as error:
                self._warn(str(error))
        return operations

    def undo(self, operation: str | None = None) -> Operation:
        """Take back one operation; by default the one that was last done or redone."""
        self._require_journal("undo")
        with self._writing():
            standing = [name for name, mark in self._latest().items() if mark.action != "undo"]
            return self._replay("undo", self._choose("undo", operation, standing, standing))

    def undo_group(self, group: str) -> list[Operation]:
        """Take back every standing operation of a group, newest first; if one is blocked, none."""
        with self._writing():
            applied = self._applied()
            standing = (name for name, mark in self._latest().items() if mark.action != "undo")
            marks = sorted((applied[name] for name in standing), reverse=True)
            records = [record for record in self._sound(marks) if record.group == group]
            if not group or not records:
                raise Refusal("nothing-to-undo", f"there is nothing to undo in {group!r}")
            return self._replay_each("undo", records, group)

    def replay_all(self, action: Action, operations: Sequence[str]) -> list[Operation]:
        """Undo or redo these in turn; if one is blocked, none. Those already so are passed over."""
        self._require_journal(action)
        with self._writing():
            applied, latest = self._applied(), self._latest()
            records = []
            for name in operations:
                if name not in applied:
                    raise Refusal(f"nothing-to-{action}", f"the journal no longer holds {name}")
                if (latest[name].action == "undo") != (action == "undo"):
                    records.append(self._journal.read(applied[name]))
            return self._replay_each(action, records, "the batch")

    def redo(self, operation: str | None = None) -> Operation:
        """Do an operation again; by default the last one undone, if nothing new came after."""
        self._require_journal("redo")
        with self._writing():
            newest = max((mark.number for mark in self._applied().values()), default=0)
            undone = {n: mark for n, mark in self._latest().items() if mark.action == "undo"}
            recent = [name for name, mark in undone.items() if mark.number > newest]
            return self._replay("redo", self._choose("redo", operation, list(undone), recent))

    def _require_journal(self, action: Action) -> None:
        """Taking the lock would leave files behind in a workspace that has never been written."""
        try:
            os.lstat(self._workspace.local_folder)
        except FileNotFoundError:
            raise Refusal(f"nothing-to-{action}", f"there is nothing to {action}") from None
        except OSError:  # taking the lock will name that
            pass

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        with self._writer.locked():
            if outcome := self._writer.recover():
                self._warn(outcome)
            try:
                yield
            except OSError as error:  # while reading: the writer reports its own failures
                path = str(error.filename or self._workspace.root)
                raise write_failed(error, path, UNCHANGED) from None
            except BadInput as error:
                if error.code != "unreadable":
                    raise
                raise BadInput(error.code, f"{error.message}; {UNCHANGED}", error.path) from None

    def _sound(self, marks: Sequence[Mark]) -> Iterator[Record]:
        for mark in marks:
            try:
                yield self._journal.read(mark)
            except BadInput as error:
                self._warn(str(error))

    def _replay_each(self, action: Action, records: Sequence[Record], name: str) -> list[Operation]:
        done: list[Operation] = []
        try:
            for record in records:
                done.append(self._replay(action, record))
        except (CuratorError, OSError):
            self._restore(action, records[: len(done)], name)
            raise
        return done

    def _restore(self, action: Action, done: Sequence[Record], name: str) -> None:
        """Reverse the part that was undone or redone before the rest failed."""
        try:
            for record in reversed(done):
                if self._journal.has_pending():
                    raise Refusal("write-failed", "a write is unfinished")
                self._replay("redo" if action == "undo" else "undo", record)
        except (CuratorError, OSError) as error:
            message = f"{name} is only partly {action}ne, and `curator log` shows how far ({error})"
            raise Refusal(f"partly-{action}ne", message) from None

    def _applied(self) -> dict[str, Mark]:
        return {mark.operation: mark for mark in self._journal.marks() if mark.action == "apply"}

    def _latest(self) -> dict[str, Mark]:
        """What last happened to each operation, in the order in which it happened."""
        latest: dict[str, Mark] = {}
        for mark in self._journal.marks():
            if latest.pop(mark.operation, None) or mark.action == "apply":
                latest[mark.operation] = mark
        return latest

    def _choose(
        self, action: Action, asked: str | None, possible: list[str], defaults: list[str]
    ) -> Record:
        applied = self._applied()
        if asked is None and not defaults:
            raise Refusal(f"nothing-to-{action}", f"there is nothing to {action}")
        name = (
            defaults[-1] if asked is None else by_prefix(asked, applied, "operation", "curator log")
        )
        if name not in possible:
            state = "already undone" if action == "undo" else "not undone"
            raise Refusal(f"nothing-to-{action}", f"operation {name} is {state}")
        return self._journal.read(applied[name])

    def _replay(self, action: Action, original: Record) -> Operation:
        steps: list[Step] = []
        left: list[str] = []
        outdated: list[str] = []
        for step in map(Step.reversed, original.steps) if action == "undo" else original.steps:
            if self._writer.state(step) == "before":
                steps.append(step)
            elif step.role == "content":
                raise self._blocked(action, original, step.patch.path)
            else:
                (outdated if step.role == "derived" else left).append(step.patch.path)
        if outdated:
            steps = self._with_remade(steps, outdated)
        record = self._record(action, original.operation, original.summary, steps)
        self._writer.write(replace(record, group=original.group))
        if action == "undo":
            self._writer.remove_empty(original.made_folders)
        return replace(Operation.of(original, undone=action == "undo"), left=tuple(left))

    def _with_remade(self, steps: Sequence[Step], outdated: Sequence[str]) -> list[Step]:
        """`steps`, with the derived files as they should be once those are taken."""
        tree = self._workspace.tree
        read = ((step, tree.read(step.target)) for step in steps)
        taken = ChangeSet(FileChange(s.patch.path, data, s.patch.apply(data)) for s, data in read)
        remade = self._remake(taken.over(tree), outdated)
        from_disk = ChangeSet(replace(change, before=tree.read(change.path)) for change in remade)
        others = (step for step in steps if not remade.get(step.patch.path))
        return [*others, *map(self._step, from_disk)]

    def _blocked(self, action: Action, original: Record, path: str) -> CuratorError:
        way_out = "undo or revert the later edits to this file first"
        for later in self.log():
            if later.id == original.operation:
                break
            if path in later.changed and not later.undone:
                way_out = f"undo {later.id} ({later.summary}) first"
                break
        message = f"has changed since, so {original.operation} was not {action}ne; {way_out}"
        return Refusal("changed-on-disk", message, path)

    def _step(self, change: FileChange) -> Step:
        tree = self._workspace.tree
        if change.after is None and (tree.root / change.path).is_symlink():
            message = "is a symbolic link, which curator does not remove; put a copy in its place"
            raise Refusal("symlink", message, change.path)
        target = tree.writable(change.path)
        if f"{target.lower()}/".startswith(f"{LOCAL}/"):
            raise Refusal("outside-workspace", "is inside curator's own journal", change.path)
        return Step(change.patch, change.role, target, durable.mode_of(tree.root / target))

    def _record(self, action: Action, name: str, summary: str, steps: Sequence[Step]) -> Record:
        workspace = self._workspace
        parents = {str(folder) for s in steps for folder in PurePosixPath(s.target).parents}
        missing = tuple(sorted(folder for folder in parents if not workspace.tree.exists(folder)))
        time = workspace.timestamp()
        return Record(action, name, time, workspace.author, summary, tuple(steps), missing)

    def _new_id(self, steps: Sequence[Step]) -> str:
        seed = (self._journal.marks()[-1:], self._workspace.timestamp())
        hashes = [(step.patch.before, step.patch.after) for step in steps]
        return hashlib.sha256(repr((seed, hashes)).encode()).hexdigest()[:8]
