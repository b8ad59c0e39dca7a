"""The one writer of the whole product, and recovery when it was interrupted."""

import contextlib
import hashlib
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Literal

from curator.core.problems import BadInput, CuratorError, Refusal
from curator.core.store import durable, git
from curator.core.store.journal import Journal, Record, Step
from curator.core.store.patch import digest
from curator.core.store.workspace import Workspace

LOCK_WAIT_SECONDS = 30
MERGE_GROUP = "git-merge"
"""Of the operations that settle a git merge. Only they may write to a file that is unmerged."""
State = Literal["before", "after", "neither"]
UNCHANGED = "nothing was changed"
UNFINISHED = "the next curator command here will finish it or take it back"
WAITING = "nothing new was written, and an interrupted write may still be waiting"


class _Misfit(Refusal):
    """A record's splices do not give the bytes that its hash promises."""


class Writer:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._tree = workspace.tree
        self.journal = Journal(workspace.local_folder)

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the workspace's lock. The system frees it if this process dies."""
        import filelock

        folder = self._workspace.local_folder
        lock = filelock.FileLock(folder / "lock", timeout=LOCK_WAIT_SECONDS)
        try:
            self._prepare(folder)
            lock.acquire()
        except filelock.Timeout:
            raise Refusal("busy", "another curator is writing here; try again") from None
        except OSError as error:
            raise write_failed(error, str(folder), UNCHANGED) from None
        try:
            yield
        finally:
            with contextlib.suppress(OSError):  # what was written stands
                lock.release()

    def state(self, step: Step) -> State:
        """Raises `OSError` if the disk fails: a file that cannot be read has not changed."""
        try:
            if self._tree.writable(step.patch.path) != step.target:
                return "neither"
            found = digest(self._read(step))
        except CuratorError:
            return "neither"
        if found == step.patch.before:
            return "before"
        return "after" if found == step.patch.after else "neither"

    def write(self, record: Record) -> None:
        """Carry out `record` wholly or not at all. Needs the lock, and files in `before` state."""
        if record.group != MERGE_GROUP:
            self._refuse_unmerged(record.steps)
        try:
            self.journal.begin(record)
            self._put(record.steps)
            self.journal.finish(record)
        except BaseException as error:
            outcome = UNCHANGED
            try:
                self._roll_back(record)
            except (OSError, CuratorError):
                outcome = UNFINISHED
            if isinstance(error, OSError):
                raise write_failed(error, self._failed_path(error, record), outcome) from None
            if isinstance(error, CuratorError):
                raise Refusal(error.code, f"{error.message}; {outcome}", error.path) from None
            raise
        with contextlib.suppress(OSError):  # the write stands; recovery would only confirm it
            durable.flush_folder(self.journal.folder)
            self.journal.prune()

    def recover(self) -> str | None:
        """Finish or take back an interrupted write, and say which. Needs the lock."""
        try:
            return self._recover() if self.journal.has_pending() else None
        except OSError as error:
            path = str(error.filename or self.journal.folder)
            raise write_failed(error, path, WAITING) from None

    def remove_empty(self, folders: Iterable[str]) -> None:
        for folder in sorted(folders, reverse=True):
            with contextlib.suppress(OSError, Refusal):
                (self._tree.root / self._tree.writable(folder)).rmdir()

    def _prepare(self, folder: Path) -> None:
        for own in (folder / "lock", self.journal.folder):
            if own.is_symlink():
                raise Refusal("symlink", "is a symbolic link; remove it", str(own))
        durable.make_folders(folder)
        if self._workspace.repository is None and not durable.is_present(folder / ".gitignore"):
            durable.replace_file(folder / ".gitignore", b"*\n")

    def _recover(self) -> str:
        try:
            record = self.journal.pending()
        except BadInput as error:
            if error.code == "newer-version":
                raise
            return self._set_aside()
        try:
            return self._settle(record)
        except _Misfit:
            return self._set_aside()

    def _set_aside(self) -> str:
        kept = self.journal.set_aside(self._workspace.timestamp().replace(":", ""))
        return f"The record of an interrupted write is damaged; it is kept as {kept}"

    def _settle(self, record: Record) -> str:
        states = [(step, self.state(step)) for step in record.steps]
        strangers = [step.patch.path for step, state in states if state == "neither"]
        if not strangers and any(state == "after" for _, state in states):
            self._flush_folders(record.steps)  # the process that died may not have
            self._put([step for step, state in states if state == "before"])
            self.journal.finish(record)
            return f"Finished an interrupted write: {record.summary}"
        self._roll_back(record)
        left = (
            f"; these had changed since, and were left alone: {', '.join(strangers)}"
            if strangers
            else ""
        )
        return f"Rolled back a write that was interrupted: {record.summary}{left}"

    def _roll_back(self, record: Record) -> None:
        if not self.journal.has_pending():
            return
        self._put([step.reversed() for step in record.steps if self.state(step) == "after"])
        for step in record.steps:
            with contextlib.suppress(Refusal):
                if durable.is_present(self._staged(step)):
                    self._staged(step).unlink()
        self._flush_folders(record.steps)
        self.remove_empty(record.made_folders)
        self.journal.abandon()

    def _put(self, steps: Sequence[Step]) -> None:
        """Stage every file first, so that a full disk shows before any of them has changed."""
        writes = [step for step in steps if step.patch.after is not None]
        for step in writes:
            self._stage(step)
        for step in steps:  # flushing takes time, and editors do not ask for our lock
            self._require_before(step)
        for step in writes:
            durable.rename(self._staged(step), self._file(step))
        # What is new reaches the disk before anything goes.
        self._flush_folders(writes)
        removals = [step for step in steps if step.patch.after is None]
        for step in removals:
            self._file(step).unlink()
        self._flush_folders(removals)

    def _stage(self, step: Step) -> None:
        data = step.patch.apply(self._read(step))
        if data is None or digest(data) != step.patch.after:
            self._require_before(step)
            raise _Misfit(
                "bad-journal",
                "curator's record of the change does not match this file, so it was left as it is",
                step.patch.path,
            )
        durable.make_folders(self._file(step).parent)
        mode = durable.mode_of(self._file(step))
        durable.write_flushed(self._staged(step), data, step.mode if mode is None else mode)

    def _require_before(self, step: Step) -> None:
        if self.state(step) != "before":
            raise Refusal("changed-on-disk", "changed during the write", step.patch.path)

    def _read(self, step: Step) -> bytes | None:
        try:
            return self._tree.read(step.target)
        except BadInput as error:
            if isinstance(error.__cause__, OSError):
                raise error.__cause__ from None
            raise

    def _flush_folders(self, steps: Sequence[Step]) -> None:
        for folder in sorted({os.path.dirname(step.target) for step in steps}):
            with contextlib.suppress(Refusal, FileNotFoundError, NotADirectoryError):
                durable.flush_folder(self._tree.root / (folder and self._tree.writable(folder)))

    def _file(self, step: Step) -> Path:
        return self._tree.root / self._tree.writable(step.target)

    def _staged(self, step: Step) -> Path:
        return self._file(step).with_name(_staged_name(step))

    def _failed_path(self, error: OSError, record: Record) -> str:
        name = os.path.basename(str(error.filename))
        named = (step for step in record.steps if name == _staged_name(step))
        return next((step.patch.path for step in named), str(error.filename or self._tree.root))

    def _refuse_unmerged(self, steps: Sequence[Step]) -> None:
        unmerged = git.unmerged(self._tree.root) if self._workspace.repository else set()
        for step in steps:
            if step.target in unmerged:
                message = "is in an unfinished git merge; resolve it and `git add` it first"
                raise Refusal("unmerged", message, step.patch.path)


def _staged_name(step: Step) -> str:
    return f".curator-{hashlib.sha256(os.fsencode(step.target)).hexdigest()[:12]}.tmp"


def write_failed(error: OSError, path: str, outcome: str) -> Refusal:
    return Refusal("write-failed", f"cannot write: {error.strerror or error}; {outcome}", path)
