"""However the app ends, what was typed and not yet written is kept in a file."""

import asyncio
import contextlib
import signal
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from textual.widgets import Input, TextArea

from curator.core.problems import CuratorError
from curator.core.text.display import printable

if TYPE_CHECKING:
    from curator.tui.app import CuratorApp

_UNREAD_NOTICE = "unread-notice"
_GRACE_SECONDS = 5.0


def run(app: "CuratorApp") -> None:
    """Run `app` until it quits, crashes, is told to end or loses its terminal."""
    handlers = {"SIGINT": _end, "SIGTERM": _end, "SIGHUP": _hang_up, "SIGALRM": _force_end}
    with contextlib.ExitStack() as earlier:
        for number in (s for s in signal.Signals if s.name in handlers):
            previous = signal.signal(number, lambda n, _: handlers[signal.Signals(n).name](app, n))
            earlier.callback(signal.signal, number, previous)
        try:
            app.run()
        finally:
            _set_alarm(0)
            if notice := _keep(app):
                _tell(app, notice)


def in_dialogs(app: "CuratorApp") -> Iterator[str]:
    for dialog in app.screen_stack[1:]:
        yield from (area.text for area in dialog.query(TextArea))
        yield from (line.value for line in dialog.query("Prompt Input").results(Input))


def unread_notice(app: "CuratorApp") -> str:
    """What could not be said last time, for want of a terminal. It is said once."""
    file = app.desk.workspace.cache_folder / _UNREAD_NOTICE
    with contextlib.suppress(OSError):
        notice = file.read_text(encoding="utf-8", errors="replace")
        file.unlink()
        return notice
    return ""


def _end(app: "CuratorApp", number: int) -> None:
    app.left_in_dialogs += in_dialogs(app)
    with contextlib.suppress(RuntimeError):  # it has ended already
        asyncio.get_running_loop().call_soon_threadsafe(app.exit, None, 128 + number)
        _set_alarm(_GRACE_SECONDS)


def _set_alarm(seconds: float) -> None:
    """It repeats, since it is ignored while the person's editor is open. 0 turns it off."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_REAL, seconds, seconds)


def _force_end(app: "CuratorApp", _alarm: int) -> None:
    """The app was told to end, and has not: Textual blocks for good once its terminal has stopped
    taking output, as after a dropped connection."""
    _set_alarm(0)
    _hang_up(app, signal.SIGTERM)


def _hang_up(app: "CuratorApp", number: int) -> None:
    """There is no terminal to restore, and the journal settles a write that is under way."""
    signal.signal(number, signal.SIG_IGN)  # the shell sends one more
    if notice := _keep(app):
        _tell_next_time(app, notice)
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)


def _keep(app: "CuratorApp") -> str:
    """Says where the text is; if no file can be written, the notice is the text itself."""
    in_tabs = (text for tab in app.tabs.values() for text in tab.unwritten())
    texts = dict.fromkeys(map(str.strip, (*app.left_in_dialogs, *in_dialogs(app), *in_tabs)))
    text = "\n\n---\n\n".join(filter(None, texts))
    if not text:
        return ""
    from curator.tui.editor import scratch_file

    try:
        file = scratch_file(text + "\n", "curator-unwritten")
    except CuratorError:
        return f"You typed this text, but it was not applied or saved:\n\n{text}"
    return f"Text that you typed but did not apply is saved in {file}"


def _tell(app: "CuratorApp", notice: str) -> None:
    try:
        print(printable(notice), file=sys.stderr, flush=True)
    except OSError:
        _tell_next_time(app, notice)


def _tell_next_time(app: "CuratorApp", notice: str) -> None:
    folder = app.desk.workspace.cache_folder
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        (folder / _UNREAD_NOTICE).write_text(notice, encoding="utf-8", errors="replace")
