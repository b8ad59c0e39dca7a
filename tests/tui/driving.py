"""Driving the app by its keys, and reading its screen."""

import asyncio
from contextlib import suppress
from itertools import pairwise

from textual import events
from textual.widgets import Input
from textual.worker import WorkerCancelled

from curator.tui.app import CuratorApp
from curator.tui.sight import Pace
from tests.support import open_desk


def app_on(root, tab=None):
    return CuratorApp(open_desk(root, via="app"), tab)


def live_app_on(root, tab=None):
    """It follows the files, but does not wait for the test to read what it shows."""
    app = CuratorApp(open_desk(root, via="app"), tab, live=True)
    app.pace = Pace()
    return app


async def settle(pilot):
    """Wait until nothing is being read or drawn."""
    quiet_pauses = 0
    while quiet_pauses < 2:  # a handler that was under way in the first may have started work
        await pilot.pause()
        if pilot.app.tabs and all(worker.is_finished for worker in pilot.app.workers):
            quiet_pauses += 1
            continue
        quiet_pauses = 0
        with suppress(WorkerCancelled):  # a pane stops laying out what is no longer shown
            await pilot.app.workers.wait_for_complete()
    assert pilot.app.return_code is None or pilot.app.return_code == 0, "the app has crashed"


async def press(pilot, *keys):
    await settle(pilot)
    for key in keys:
        await pilot.press(key)
        await settle(pilot)


async def click(pilot, label):
    """On the first place where the screen shows `label`."""
    await settle(pilot)
    lines = screen_text(pilot.app).split("\n")
    y = next(number for number, line in enumerate(lines) if label in line)
    await pilot.click(offset=(lines[y].index(label), y))
    await settle(pilot)


def screen_text(app):
    return "\n".join(strip.text.rstrip() for strip in app.screen._compositor.render_strips())


def drive(app, *steps, size=(120, 40)):
    """Press each key, or call each function with the app, in turn. Returns the last screen."""

    async def run():
        async with app.run_test(size=size) as pilot:
            await settle(pilot)
            for step, following in pairwise([*steps, None]):
                if _is_letter(step) and _is_letter(following) and isinstance(app.focused, Input):
                    # A word is typed in one go, which spares a frame for each of its letters.
                    app.post_message(events.Key(step, step))
                    continue
                if callable(step):
                    step(app)
                else:
                    await pilot.press(step)
                await settle(pilot)
            return screen_text(app)

    return asyncio.run(run())


def _is_letter(step):
    return isinstance(step, str) and len(step) == 1 and step.isalnum()


def pressing(*keys):
    """For `snap_compare`'s `run_before`."""
    return lambda pilot: press(pilot, *keys)


async def until(pilot, text):
    """Wait for something that no key brings about. The limit only ends a test that has failed."""
    async with asyncio.timeout(30):
        while text not in screen_text(pilot.app):
            await pilot.pause(0.05)
    await settle(pilot)
