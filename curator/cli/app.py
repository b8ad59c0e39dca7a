"""Opening the app."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from curator.cli import output
from curator.cli.session import Session, command
from curator.core.problems import BadInput

if TYPE_CHECKING:
    from curator.core.desk import Desk


@command
@click.argument("path", type=Path, required=False)
def open_path(session: Session, path: Path | None) -> int:
    """Open the app on a folder or an artifact file."""
    if path and path.is_dir():
        session.root = path
    _require_terminal(session)
    desk = session.desk.on_artifact(path) if path and not path.is_dir() else session.desk
    if status := _run_app(desk, "Inbox" if desk.fleet_file and desk.fleet.has_marks() else None):
        # Bare `curator` comes here from the group's callback, whose result click throws away.
        raise click.exceptions.Exit(status)
    return 0


@command
@click.option("--since", metavar="REF", help="Where the branch starts.  [default: the main branch]")
def review(session: Session, since: str | None) -> int:
    """Review the learnings and rules that this branch has added or changed, committed or not.

    Each is compared with the existing ones, and you keep, merge or drop it. In a pipe, the
    questions are listed, for `show` and `decide`.

    \b
    Examples:
      curator review
      curator review --since origin/release --json
    """
    session.desk = session.desk.on_branch(since)
    if _has_terminal(session):
        return _run_app(session.desk, "Inbox")
    from curator.cli.inbox import list_questions

    list_questions(session, None, "This branch has nothing to review.")
    return 0


@command
@click.option("--to", type=Path, metavar="DIR", help="Only copy the sample, into DIR.")
def demo(session: Session, to: Path | None) -> int:
    """Open the app on a scratch copy of a small company's knowledge.

    \b
    Examples:
      curator demo
      curator demo --to playground && curator -C playground inbox
    """
    import tempfile

    from curator.core.workflows.demo import copy_sample

    if to:
        copy_sample(to)
        session.show({"path": to.as_posix()}, lambda: output.line(f"Open it with: curator {to}"))
        return 0
    _require_terminal(session)
    with tempfile.TemporaryDirectory(prefix="curator-demo-", ignore_cleanup_errors=True) as scratch:
        copy_sample(Path(scratch, "parcelwise"))
        session.root = Path(scratch, "parcelwise")
        status = _run_app(session.desk)
        session.desk.workspace.drop_caches()
    output.warn("\nThe demo's files were deleted. To keep a copy, use `curator demo --to DIR`.")
    return status


def _run_app(desk: "Desk", tab: str | None = None) -> int:
    from curator.tui import leaving
    from curator.tui.app import CuratorApp

    desk.via = "app"
    app = CuratorApp(desk, tab, live=True)
    leaving.run(app)
    if message := app.session_history.commit_message():
        gains = app.inbox_tab.queue.improvements() if app.inbox_tab else []
        if gains:
            output.warn(f"In this review: {', '.join(gains)}.")
        output.warn("Nothing is committed. Commit .curator/ too. A suggested commit message:\n")
        output.lines(message.split("\n"))
    return app.return_code or 0


def _has_terminal(session: Session) -> bool:
    return not session.as_json and sys.stdin.isatty() and sys.stdout.isatty()


def _require_terminal(session: Session) -> None:
    if not _has_terminal(session):
        message = "the app needs a terminal; in a script, use a command from `curator --help`"
        raise BadInput("no-terminal", message)
