"""What has been written since the app opened, and so what the undo and redo keys act on."""

from collections.abc import Sequence
from typing import NamedTuple

from curator.core.problems import Refusal
from curator.core.store.history import History, Operation
from curator.core.text.display import counted


class Write(NamedTuple):
    """What one key wrote, undid or redid, in that order. A fold has a member's `history`."""

    history: History
    operations: Sequence[Operation]

    @property
    def summary(self) -> str:
        count = len(self.operations)
        return f"{counted(count, 'change')} at once" if count > 1 else self.operations[0].summary

    @property
    def is_undone(self) -> bool:
        return self.operations[0].undone


class SessionHistory:
    """The journal also holds what agents, commands and other apps wrote. That is not in here."""

    def __init__(self) -> None:
        self._writes: list[Write] = []
        self._operations: dict[str, Operation] = {}

    def note(self, write: Write, *, is_new: bool, is_here: bool) -> None:
        """As in an editor, a new write leaves nothing to redo."""
        noted = {operation.id: operation for operation in write.operations}
        if is_here:
            self._operations |= noted
        earlier = (
            Write(other.history, [op for op in other.operations if op.id not in noted])
            for other in self._writes
            if not (is_new and other.is_undone)
        )
        self._writes = [*(other for other in earlier if other.operations), write]

    def last(self, *, undone: bool) -> Write | None:
        return next((w for w in reversed(self._writes) if w.is_undone == undone), None)

    def undo(self) -> Write:
        return self._reverse(undone=False)

    def redo(self) -> Write:
        return self._reverse(undone=True)

    def commit_message(self) -> str:
        from curator.core.review.summary import commit_message

        return commit_message([op for op in self._operations.values() if not op.undone])

    def _reverse(self, *, undone: bool) -> Write:
        verb = "redo" if undone else "undo"
        write = self.last(undone=undone)
        if write is None:
            message = (
                f"Nothing to {verb} since the app opened. For earlier changes, use the History tab."
            )
            raise Refusal(f"nothing-to-{verb}", message)
        names = [operation.id for operation in reversed(write.operations)]
        operations = write.history.replay_all("redo" if undone else "undo", names)
        self._writes.remove(write)
        if not operations:
            message = f"Nothing was changed: “{write.summary}” was already {verb}ne elsewhere."
            raise Refusal(f"nothing-to-{verb}", message)
        return Write(write.history, operations)
