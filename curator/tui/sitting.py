"""What has been written since the app opened."""

from collections.abc import Sequence

from curator.core.store.history import History, Operation


class Sitting:
    """Operations that one key wrote are undone and redone by one key."""

    def __init__(self) -> None:
        self._operations: dict[str, Operation] = {}
        self._together: list[Operation] = []

    def note(self, operations: Sequence[Operation]) -> None:
        self._operations |= {operation.id: operation for operation in operations}
        self._together = list(operations) if len(operations) > 1 else []

    def undo(self, history: History) -> list[Operation]:
        return [history.undo(name) for name in self._last(undone=False)]

    def redo(self, history: History) -> list[Operation]:
        return [history.redo(name) for name in self._last(undone=True)]

    def commit_message(self) -> str:
        from curator.core.review.summary import commit_message

        return commit_message([op for op in self._operations.values() if not op.undone])

    def _last(self, *, undone: bool) -> Sequence[str | None]:
        """None stands for the history's own last operation."""
        together, self._together = self._together, []
        return [op.id for op in reversed(together) if op.undone == undone] or [None]
