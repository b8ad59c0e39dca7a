"""Slow reading, kept off the UI's thread and out of a typing person's way."""

import asyncio
import contextlib
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from curator.core.store.listings import cached_listing

T = TypeVar("T")
_SHOWN_EVERY = 0.25


class Superseded(Exception):
    """Stops a job whose result nobody wants any more."""


class Job(threading.local):
    """What the current thread is doing. The UI's own thread is never cancelled and never waits."""

    is_wanted: Callable[[], bool] = staticmethod(lambda: True)
    is_patient = False


class Background:
    """`pause` is how long the keys must have rested before patient work goes on."""

    def __init__(self, pause: float, show_work: Callable[[str], None]) -> None:
        self._pause = pause
        self._show_work = show_work
        self._loop: asyncio.AbstractEventLoop | None = None
        self._job = Job()
        self._last_input = 0.0
        self._shown_at: dict[str, float] = {}

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()

    def tell(self, call: Callable[..., None], *arguments: object) -> None:
        """From any thread, call this on the UI's."""
        with contextlib.suppress(RuntimeError):  # the app has quit while a thread was still reading
            if self._loop:
                self._loop.call_soon_threadsafe(call, *arguments)

    def note_input(self) -> None:
        self._last_input = time.monotonic()

    async def run(
        self,
        work: Callable[[], T],
        is_wanted: Callable[[], bool] = lambda: True,
        *,
        patient: bool = False,
    ) -> T:
        """In a thread that, unlike a pool's, never delays quitting."""
        future: Future[T] = Future()

        def run() -> None:
            self._job.is_wanted, self._job.is_patient = is_wanted, patient
            if future.set_running_or_notify_cancel():
                try:
                    self._give_way()
                    with cached_listing():
                        future.set_result(work())
                except BaseException as error:
                    self.tell(self._show_work, "")
                    future.set_exception(error)

        threading.Thread(target=run, daemon=True).start()
        return await asyncio.wrap_future(future)

    def hear_progress(self, task: str, done: int, total: int) -> None:
        """Shown a few times a second, and not at all for work that is soon over."""
        now = time.monotonic()
        if not task:
            self._give_way()
            return
        if done >= total:
            self._shown_at.pop(task, None)
            self.tell(self._show_work, "")
            return
        if now - self._shown_at.setdefault(task, now) > _SHOWN_EVERY:
            self._shown_at[task] = now
            self.tell(self._show_work, f"{task} {done:,}/{total:,}")
        if task != "Indexing":  # the next job, or the UI itself, needs that to be finished
            self._give_way()

    def wait_for_keys_to_rest(self) -> None:
        """For a thread that is no job of `run`."""
        while (rest := self._last_input + self._pause - time.monotonic()) > 0:
            time.sleep(rest)

    def _give_way(self) -> None:
        """Python runs one thread at a time, so a busy one would slow every key."""
        while self._job.is_wanted():
            rest = self._last_input + self._pause - time.monotonic()
            if rest <= 0 or not self._job.is_patient:
                return
            time.sleep(rest)
        raise Superseded
