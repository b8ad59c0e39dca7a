"""Keys, pastes and clicks, each handled only when the one before it has had its effect.

Left alone, Textual sends every key of a burst to the widget that has the focus when the burst
arrives. The text typed after a key that opens a dialog would be lost, or be run as commands.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any

from textual import events
from textual.app import App
from textual.message_pump import MessagePump

from curator.tui import keymap
from curator.tui.sight import now

Press = events.Key | events.Paste | events.MouseDown | events.MouseUp


class Keyboard:
    """`current` is the press that is being handled, or else the last one."""

    def __init__(self, app: App[Any], deliver: Callable[[Press], Awaitable[None]]) -> None:
        self._app = app
        self._deliver = deliver
        self._waiting: deque[Press] = deque()
        self._is_busy = True  # until `start`
        self._previous: Press = events.Paste("")
        self.current: Press = self._previous

    @property
    def key(self) -> str:
        return self.current.key if isinstance(self.current, events.Key) else ""

    @property
    def pressed_at(self) -> float:
        """An action that no press is behind, such as a script's, counts as asked for now."""
        return self.current.time if self._is_busy else now()

    @property
    def name(self) -> str:
        """What to call the current press in a sentence."""
        press = self.current
        if isinstance(press, events.Key):
            return (
                f"“{press.character}”" if press.is_printable and press.key != "space" else press.key
            )
        return "the paste" if isinstance(press, events.Paste) else "the click"

    def start(self) -> None:
        """What was typed while the app started has waited for this."""
        self._is_busy = True
        self._app.run_worker(self._work())

    def take(self, press: Press) -> None:
        self._waiting.append(press)
        if not self._is_busy:
            self.start()

    def press_for_click(self, key: str) -> None:
        """The key takes the click's place in the queue, and its time."""
        press = events.Key(key, None)
        press.time = self.pressed_at
        self._waiting.appendleft(press)
        if not self._is_busy:
            self.start()

    def is_repeat(self, within: float) -> bool:
        """Whether the current key is held down, or has bounced."""
        before = self._previous
        is_same = isinstance(before, events.Key) and before.key == self.key
        return is_same and self.current.time - before.time < within

    def drop_waiting(self) -> int:
        """Drop what was typed ahead, but for quitting. Gives the number of keys dropped."""
        dropped = 0
        for press in [self._waiting.popleft() for _ in range(len(self._waiting))]:
            if isinstance(press, events.Key) and press.key in keymap.keys("quit"):
                self._waiting.append(press)
            else:
                self._previous, self.current = self.current, press
                dropped += not isinstance(press, events.MouseUp)
        return dropped

    async def _work(self) -> None:
        while self._waiting and self._app.is_running:
            self._previous, self.current = self.current, self._waiting.popleft()
            await self._deliver(self.current)
        self._is_busy = False


async def come_to_rest(app: App[Any]) -> None:
    """Wait until the messages that a press has set off, and those they set off, are handled."""
    while app.is_running and app.screen_stack:
        # A handler that is under way shows in no queue. Only the app's and a dialog's take long.
        screen = app.screen
        await _caught_up(screen)
        await _caught_up(app)
        if not app.screen_stack:
            return
        pumps = (*reversed(app.screen.walk_children(with_self=True)), app)
        if app.screen is screen and not any(pump.message_queue_size for pump in pumps):
            return
        for pump in pumps:
            if pump.message_queue_size:
                await _caught_up(pump)


async def _caught_up(pump: MessagePump) -> None:
    reached = asyncio.get_running_loop().create_future()
    # In a lambda, since Textual reads a built-in method's signature from its text on every call.
    if pump.is_running and pump.call_later(lambda: reached.set_result(None)):
        # A widget may be removed before it gets there. The app's end cancels this worker.
        removed = [] if isinstance(pump, App) else [pump.task]
        await asyncio.wait([reached, *removed], return_when=asyncio.FIRST_COMPLETED)
    else:
        await asyncio.sleep(0)  # it is starting or closing
