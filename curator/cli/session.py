"""What every command shares: the workspace, `--json`, and reading a file argument."""

import functools
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from curator.cli import output
from curator.core.problems import BadInput

if TYPE_CHECKING:
    from curator.core.desk import Desk
    from curator.core.store.changeset import ChangeSet
    from curator.core.store.history import Operation

STDIN = "-"
COMPLETION_VARIABLE = "_CURATOR_COMPLETE"


class Session:
    def __init__(self, root: Path | None, as_json: bool) -> None:
        self.root = root
        self.as_json = as_json
        self.progress = output.ProgressLine()
        self.warns_of_setup = True

    @functools.cached_property
    def desk(self) -> "Desk":
        from curator.core.desk import Desk
        from curator.core.workflows.setup.git_settings import driver_fault

        desk = Desk.open(self.root, via="command", warn=output.warn)
        desk.progress = self.progress
        if self.warns_of_setup and (fault := driver_fault(desk.workspace)):
            output.warn(f"warning: {fault}")
        return desk

    def write(self, changes: "ChangeSet", summary: str, dry_run: bool) -> "Operation | None":
        """None if nothing was written: this is a dry run, or there is no change."""
        return self.desk.history.apply(changes, summary) if changes and not dry_run else None

    def show(self, value: object, text: Callable[[], None]) -> None:
        """Print `value` as JSON if that was asked for, else call `text`."""
        if self.as_json:
            output.show_json(value)
        else:
            text()


def command(function: Callable[..., int | None]) -> click.Command:
    """Make a command of a function that takes the `Session` first and may return an exit status."""

    @functools.wraps(function)
    def call(as_json: bool = False, **arguments: Any) -> int | None:
        session: Session = click.get_current_context().obj
        session.as_json |= as_json
        try:
            return function(session, **arguments)
        finally:
            session.progress.clear()

    made = click.command(function.__name__.replace("_", "-"))(call)
    made.short_help = (made.help or "").partition("\n\n")[0]  # whole: click would cut it short
    made.params.append(click.Option(["--json", "as_json"], is_flag=True, help="Print JSON."))
    return made


def group(function: Callable[[], None]) -> click.Group:
    """Make a group of commands, with `function` for its help. `--json` may precede the command."""

    @functools.wraps(function)
    def call(as_json: bool) -> None:
        click.get_current_context().obj.as_json |= as_json

    made = click.group()(call)
    made.params.append(click.Option(["--json", "as_json"], is_flag=True, hidden=True))
    return made


def _expanded(_: click.Context, __: click.Parameter, names: tuple[str, ...]) -> tuple[str, ...]:
    """The shells of Windows leave `*` to the program."""
    if os.name != "nt":
        return names
    from glob import glob

    return tuple(f for name in names for f in ("*" in name and sorted(glob(name))) or [name])


def read_argument(name: str) -> bytes:
    """A file named on the command line, relative to where curator was called; `-` is stdin."""
    from curator.core.store.tree import read_file

    if name == STDIN:
        return _read_stream(sys.stdin.buffer, "stdin")
    try:
        if name.startswith("/dev/") and os.path.exists(name):  # as from `<(command)`
            with open(name, "rb") as stream:
                return _read_stream(stream, name)
        return read_file(name, name)
    except OSError:
        raise BadInput("not-found", "there is no such file", name) from None


def _read_stream(stream: BinaryIO, name: str) -> bytes:
    from curator.core.store.tree import MAX_BYTES

    data = bytearray()
    while piece := stream.read(1 << 20):
        data += piece
        if len(data) > MAX_BYTES:
            raise BadInput("too-large", f"is larger than {MAX_BYTES // 1_000_000} MB", name)
    return bytes(data)


files_argument = click.argument(
    "names", metavar="FILE...", nargs=-1, required=True, callback=_expanded
)
dry_run_option = click.option(
    "-n", "--dry-run", is_flag=True, help="Show what would be written, and write nothing."
)
why_option = click.option(
    "--why", default="", metavar="TEXT", help="A reason, saved with your decision."
)
credentials_option = click.option(
    "--credentials",
    type=click.Choice(["refuse", "mask", "keep"]),
    default="refuse",
    show_default=True,
    help="What to do if the text seems to hold a token, key or password.",
)
CREDENTIALS_WAY_OUT = "Remove it, or pass `--credentials mask` (or `keep`, if it is not a secret)."
