"""All printing. Text from files passes `printable` here, so it cannot steer the terminal."""

import io
import os
import sys
import time
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import click

from curator.core.problems import Json
from curator.core.text.display import printable

if TYPE_CHECKING:
    from curator.core.store.changeset import ChangeSet
    from curator.core.store.history import Operation

Styled = str | tuple[str, str]
"""Text, or text and a style: "bold", "dim" or a colour's name."""

_DIFF_STYLES = (("+++", "bold"), ("---", "bold"), ("+", "green"), ("-", "red"), ("@@", "cyan"))


def prepare_streams() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def line(*parts: Styled) -> None:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    click.echo("".join(map(_styled, parts)), color=False if plain else None)


def lines(texts: Iterable[str]) -> None:
    for text in texts:
        line(text)


def terminal_width() -> int | None:
    """None in a pipe, where a record is one whole line."""
    if not sys.stdout.isatty():
        return None
    import shutil

    return shutil.get_terminal_size().columns


def warn(message: str) -> None:
    """Warnings, errors and hints: whatever is not the command's result."""
    click.echo(printable(message), err=True)


def show_json(value: object) -> None:
    import json

    text = json.dumps(value, indent=2, ensure_ascii=False)
    if printable(text) != text:
        text = json.dumps(value, indent=2)
    click.echo(text)


def show_file(text: str) -> None:
    """A file's content: byte for byte in a pipe, made safe on a terminal."""
    if sys.stdout.isatty():
        click.echo(printable(text), nl=False)
    else:
        click.echo(text.encode("utf-8", "backslashreplace"), nl=False)


def show_diff(diff: str) -> None:
    for text in diff.removesuffix("\n").split("\n") if diff else ():
        line((text, next((style for start, style in _DIFF_STYLES if text.startswith(start)), "")))


def show_written(operation: "Operation", heading: str | None = None, elsewhere: str = "") -> None:
    """Name a write, each file that it touched, and the way back."""
    line((heading or operation.summary, "bold"))
    for path in operation.changed:
        line(f"  {path}")
    for path in operation.left:
        warn(f"{path}: was edited since, so it was left alone")
    line((way_back(operation, elsewhere), "dim"))


def way_back(operation: "Operation", elsewhere: str = "") -> str:
    """`elsewhere` is the option that leads to the workspace that was written to."""
    command = "redo" if operation.undone else "undo"
    return f"`curator {elsewhere}{command} {operation.id}` {command}es this."


def written_json(changes: "ChangeSet", operation: "Operation | None") -> Json:
    """The fields in which a command tells what it wrote, or would write."""
    return {"operation": operation.id if operation else None, "changed": changes.paths}


class ProgressLine:
    """A counter on a terminal's stderr, for work that has gone on for over a second."""

    def __init__(self) -> None:
        self._next = time.monotonic() + 1
        self._is_shown = False

    def __call__(self, task: str, done: int, total: int) -> None:
        if task and done >= total:
            self.clear()
        elif task and time.monotonic() > self._next and sys.stderr.isatty():
            self._next, self._is_shown = time.monotonic() + 0.1, True
            click.echo(f"\r{f'{task} {done:,} of {total:,}':40}\r", nl=False, err=True)

    def clear(self) -> None:
        if self._is_shown:
            self._is_shown = False
            click.echo(f"\r{'':40}\r", nl=False, err=True)


def _styled(part: Styled) -> str:
    text, style = (part, "") if isinstance(part, str) else part
    if not style:
        return printable(text)
    how: dict[str, Any] = {style: True} if style in ("bold", "dim") else {"fg": style}
    return click.style(printable(text), **how)
