"""What the team knows about the files that are being changed."""

from pathlib import Path

import click

from curator.cli import output, reports
from curator.cli.session import Session, command
from curator.core.problems import BadInput
from curator.core.text.display import one_line
from curator.core.workflows.relevant import Relevance


@command
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--since", metavar="REF", help="For the files that have changed since REF.")
@click.option(
    "--format",
    "form",
    type=click.Choice(("text", "markdown")),
    default="text",
    help="For a terminal, or as a pull request's summary.",
)
def relevant(session: Session, paths: tuple[str, ...], since: str | None, form: str) -> None:
    """List the learnings, rules and decisions that concern files or folders.

    With --since, those that the change may have made out of date come first.

    \b
    Examples:
      curator relevant billing/db/pool.py
      curator relevant --since origin/main
    """
    if bool(paths) == bool(since):
        raise click.UsageError("Give either paths or --since REF.")
    relevance = Relevance(session.desk.workspace, session.desk.learnings)
    inside = [_in_workspace(session, path) for path in paths]
    found = relevance.to_branch(since) if since else relevance.to_paths(inside)

    def as_text() -> None:
        if form == "markdown":
            reports.relevant_as_markdown(found)
            return
        for one in found:
            output.line((f"{one_line(one.path)}:{one.line}", "cyan"), f"  {one.kind}  {one.title}")
            output.line(
                "  ", ("may be out of date: " * one.may_be_untrue, "yellow"), (one.why, "dim")
            )
        if not found:
            output.warn("No learning, rule or decision mentions these files.")

    session.show([one.to_json() for one in found], as_text)


def _in_workspace(session: Session, name: str) -> str:
    """A path from where curator was called, or else from the workspace's root."""
    tree = session.desk.workspace.tree
    for file in (Path(name), tree.root / name):
        if file.resolve() == tree.root.resolve():
            return "."
        if path := tree.relative(file):
            return path
    raise BadInput("outside-workspace", f"is not in the workspace {tree.root}", name)
