"""Keeping the open app in step with the files."""

import threading
from collections.abc import Callable, Iterable

from curator.core.desk import Desk
from curator.core.store.tree import Stamp


class Follower:
    """Calls `on_change` from its own thread, but not for the app's own writes.

    It calls `give_way` before each look at the files, which takes a frame's time if they are many.
    """

    def __init__(
        self, desk: Desk, on_change: Callable[[], None], give_way: Callable[[], None]
    ) -> None:
        self._desk = desk
        self._give_way = give_way
        self._on_change = on_change
        self._own: dict[str, Stamp | None] = {}
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._follow, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join(timeout=2)

    def expect(self, paths: Iterable[str]) -> None:
        """The app has just written these, and has read them again by itself."""
        self._own |= {path: self._desk.workspace.tree.stamp(path) for path in paths}

    def _followed_paths(self) -> list[str]:
        self._give_way()
        return self._desk.followed_paths()

    def _follow(self) -> None:
        from curator.core.store.watching import changes

        tree = self._desk.workspace.tree
        for paths in changes(tree, self._followed_paths, self._stop):
            if any(self._own.get(path, ()) != tree.stamp(path) for path in paths):
                self._on_change()
