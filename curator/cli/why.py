"""The verdicts behind a file."""

import os
from pathlib import Path

import click

from curator.cli import output
from curator.cli.session import Session, command
from curator.core.problems import BadInput
from curator.core.sources.kinds.learnings import is_learning
from curator.core.text.display import one_line
from curator.core.workflows.why import Reason, reasons_for

_VIA = {"app": "in the app", "command": "by a command", "yes": "by --yes", "api": "through the API"}


@command
@click.argument("path", type=Path)
def why(session: Session, path: Path) -> None:
    """Show who decided each change to a file or folder, and why. Works for deleted files too.

    \b
    Examples:
      curator why docs/solutions/patterns/retry-budget.md
      curator why knowledge-base --json
    """
    tree, learnings = session.desk.workspace.tree, session.desk.learnings
    name = _in_workspace(tree.root, path)
    subject = learnings.base.subject(name) if is_learning(name, learnings.folder) else ""
    reasons, faults = reasons_for(tree, name, subject)
    for fault in faults:
        output.warn(f"{fault.path}: {fault.message}")
    if not reasons and not tree.exists(name):
        raise BadInput("not-found", "there is no such file, and no decision mentions it", str(path))

    def as_text() -> None:
        for reason in reasons:
            _tell(reason)
        if not reasons:
            output.warn(f"No decision in curator concerns {path}. Try `git log`.")

    session.show([reason.to_json() for reason in reasons], as_text)


def _in_workspace(root: Path, path: Path) -> str:
    """From where curator was called, or else from the root, as other commands print it."""
    for place in (Path(os.path.realpath(path)), Path(os.path.realpath(root / path))):
        if place.is_relative_to(root):
            return "/".join(place.relative_to(root).parts)
    raise BadInput("outside-workspace", "is outside the workspace", str(path))


def _tell(reason: Reason) -> None:
    verdict = reason.verdict
    state = ("  (superseded)", "yellow") if reason.superseded_by else ""
    output.line((verdict.choice, "bold"), f"  {one_line(verdict.title)}", state)
    when = verdict.when[:16].replace("T", " ")
    given = f"  {verdict.who}, {when} UTC, {_VIA.get(verdict.via, verdict.via)}  "
    output.line((given, "dim"), (verdict.key, "cyan"))
    output.lines(f"  {line}" for line in verdict.why.splitlines())
