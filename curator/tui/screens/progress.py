"""A dialog that shows how far a piece of work has come, and lets the person stop it."""

from collections.abc import Callable
from typing import Generic, TypeVar

from textual.app import ComposeResult
from textual.widgets import Static

from curator.tui.drawing import bar, single_line
from curator.tui.screens.dialogs import Dialog

T = TypeVar("T")
Step = Callable[[int], bool]
"""Hears how many parts are done, and says whether to go on."""


class Working(Dialog[T], Generic[T]):
    """Closes with the result of `work`, also if that has been stopped early."""

    BINDINGS = [("escape", "stop")]

    def __init__(self, title: str, total: int, work: Callable[[Step], T | None]) -> None:
        super().__init__(title, "esc stops")
        self._total, self._work = total, work
        self._done, self._is_wanted = 0, True
        self._bar = Static()

    def compose_body(self) -> ComposeResult:
        yield self._bar

    def on_mount(self) -> None:
        self._draw()
        self.set_interval(0.1, self._draw)
        self.run_worker(self._run())

    def on_unmount(self) -> None:
        self._is_wanted = False

    def action_stop(self) -> None:
        self._is_wanted = False

    async def _run(self) -> None:
        self.dismiss(await self.curator_app.in_thread(lambda: self._work(self._step)))

    def _step(self, done: int) -> bool:
        self._done = done
        return self._is_wanted

    def _draw(self) -> None:
        words = f" {self._done:,} of {self._total:,}" if self._is_wanted else " stopping…"
        self._bar.update(single_line(bar(self._done / max(self._total, 1), 30), words))
