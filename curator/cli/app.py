"""Opening the app."""

import sys
from pathlib import Path

import click

from curator.cli import output
from curator.cli.session import Session, command
from curator.core.problems import BadInput


@command
@click.argument("path", type=Path, required=False)
def open_path(session: Session, path: Path | None) -> int:
    """Open the app on a folder or an artifact file."""
    if path and path.is_dir():
        session.root = path
    _require_terminal(session)
    desk = session.desk.on_artifact(path) if path and not path.is_dir() else session.desk
    desk.via = "app"
    from curator.tui.app import CuratorApp

    app = CuratorApp(desk)
    app.run()
    return app.return_code or 0


@command
@click.option("--to", type=Path, metavar="DIR", help="Only copy the sample, into DIR.")
@click.pass_context
def demo(ctx: click.Context, session: Session, to: Path | None) -> int:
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
    with tempfile.TemporaryDirectory(prefix="curator-demo-") as scratch:
        copy_sample(Path(scratch, "parcelwise"))
        status: int = ctx.invoke(open_path, path=Path(scratch, "parcelwise"))
        session.desk.workspace.drop_caches()
    return status


def _require_terminal(session: Session) -> None:
    if session.as_json or not (sys.stdin.isatty() and sys.stdout.isatty()):
        message = "the app needs a terminal; in a script, use a command from `curator --help`"
        raise BadInput("no-terminal", message)
