"""The living wiki: running a note through the cycle, rebuilding the indexes, and renumbering."""

from collections.abc import Sequence
from pathlib import Path

import click

from curator.cli import output
from curator.cli.session import (
    CREDENTIALS_WAY_OUT,
    STDIN,
    Session,
    command,
    credentials_option,
    dry_run_option,
    group,
    read_argument,
)
from curator.core.problems import BadInput
from curator.core.review.screening import OnCredentials, Screening
from curator.core.sources.kinds.wiki import checked_folder
from curator.core.text.display import counted
from curator.core.wiki.api import FAILED, UNNAMED, PlanFile, Request, Summary

_kb_root_option = click.option(
    "--kb-root", metavar="DIR", help="The wiki's folder, if it is not knowledge-base/."
)


@command
@click.argument("file", required=False)
@_kb_root_option
@click.option("--plan", metavar="FILE", help="Follow an agent's plan (JSON) instead of curator's.")
@click.option("--date", default="", metavar="DAY", help="The note's own date, as YYYY-MM-DD.")
@click.option("-y", "--yes", is_flag=True, help="Apply every suggestion without review.")
@credentials_option
@dry_run_option
def evolve(
    session: Session,
    file: str | None,
    kb_root: str | None,
    plan: str | None,
    date: str,
    yes: bool,
    credentials: OnCredentials,
    dry_run: bool,
) -> int:
    """Add a note's statements to the wiki's pages, with citations. FILE may be - for stdin.

    Without --yes the note waits in the inbox, with one question for each subject. With no FILE,
    the run that was left open goes on, or else a note that waits. A dry run shows what --yes would
    write. A line `Area: billing` in the note names the area of its new pages.

    \b
    Examples:
      curator wiki evolve interview.md
      pbpaste | curator wiki evolve - --date 2026-03-02 --yes
      curator wiki evolve prd.md --dry-run --json > plan.json
      curator wiki evolve prd.md --plan plan.json
    """
    if file == plan == STDIN:
        raise BadInput("usage", "the note and the plan cannot both come from stdin")
    desk = session.desk
    if yes:
        desk.via = "yes"
    if file:
        data, name = read_argument(file), UNNAMED if file == STDIN else file
        folder = _folder(session, kb_root)
    elif waiting := desk.wiki.next_note():
        data, name, folder = waiting
        if not yes:  # it is in the inbox already, and nothing of it is written
            credentials = "keep"
    else:
        raise BadInput("usage", "no note is waiting; name a file, or - for stdin")
    judged = PlanFile(read_argument(plan), plan) if plan else None
    screening = Screening(credentials, CREDENTIALS_WAY_OUT)
    request = Request(data, name, folder, judged, yes, screening, date)
    cycle = desk.wiki.cycle(desk.inbox, desk.history)
    summary = cycle.preview(request) if dry_run else cycle.run(request)
    if summary.status != FAILED:
        _show(session, summary, dry_run)
        return 0
    error = BadInput("empty-input", summary.open_questions[0].removeprefix(f"{name}: "), name)
    block = [] if output.terminal_width() else summary.block()
    session.show(summary.to_json() | {"error": error.to_json()}, lambda: output.lines(block))
    output.warn(f"error: {error}")
    return 2


@command
@_kb_root_option
@click.option(
    "--skill", multiple=True, metavar="NAME", help="Keep an index skill for this area or domain."
)
@click.option(
    "--retire", multiple=True, metavar="NAME", help="Remove an index skill that --skill added."
)
@dry_run_option
def index(
    session: Session,
    kb_root: str | None,
    skill: Sequence[str],
    retire: Sequence[str],
    dry_run: bool,
) -> None:
    """Rebuild the indexes, the backlinks, the index skills and their install scripts.

    \b
    Examples:
      curator wiki index
      curator wiki index --skill billing --skill competitive
    """
    summary = session.desk.wiki.reindex(_folder(session, kb_root), skill, retire)
    if not summary.changes:
        output.warn("The indexes are already up to date.")
    summary.operation = session.write(summary.changes, "Rebuild the wiki's indexes", dry_run)
    _show(session, summary, dry_run)


@command
@click.argument("branch", default="")
@_kb_root_option
@dry_run_option
def renumber(session: Session, branch: str, kb_root: str | None, dry_run: bool) -> None:
    """Renumber sources or decision records that got the same number on two git branches.

    Before a merge, name the other BRANCH, and this branch's clashing files get new numbers.
    After a merge, leave BRANCH out. Citations, links and indexes are updated to match.

    \b
    Examples:
      curator wiki renumber origin/main
      curator wiki renumber --dry-run
    """
    changes, moves = session.desk.wiki.renumber(_folder(session, kb_root), branch)
    summary = f"Renumber {counted(len(moves), 'file')} of the wiki"
    operation = session.write(changes, summary, dry_run)
    diff = changes.diff() if dry_run else ""

    def as_text() -> None:
        output.show_diff(diff)
        output.lines([f"{old} → {new}" for old, new in moves] or ["No number is used twice."])
        if operation:
            output.show_written(operation)

    shown = {
        **output.written_json(changes, operation),
        "renumbered": [{"from": old, "to": new} for old, new in moves],
    }
    session.show(shown | ({"diff": diff} if dry_run else {}), as_text)


@group
def wiki() -> None:
    """Turn notes into cited pages, and keep the indexes current.

    \b
    Examples:
      curator wiki evolve interview.md
      curator wiki index
    """


for _subcommand in (evolve, index, renumber):
    wiki.add_command(_subcommand)


def _folder(session: Session, kb_root: str | None) -> str:
    """As typed from here if that is in the workspace; else from the workspace's root."""
    workspace = session.desk.workspace
    if kb_root is None:
        return session.desk.wiki.folder
    is_here = Path.cwd().resolve().is_relative_to(workspace.root)
    return checked_folder(workspace, str(Path(kb_root).absolute()) if is_here else kb_root, kb_root)


def _show(session: Session, summary: Summary, dry_run: bool) -> None:
    diff = summary.changes.diff() if dry_run else ""

    def as_text() -> None:
        output.show_diff(diff)
        if summary.operation:
            output.show_written(summary.operation)
        output.lines(summary.in_words() if output.terminal_width() else summary.block())
        output.lines(summary.remarks)
        if dry_run:
            output.line(("Nothing was written.", "dim"))
        elif cases := session.desk.wiki.pending_notes.cases()[0]:
            asked = counted(sum(len(case.open) for case in cases), "question")
            output.line(
                (f"Waiting for your review: {asked} on {counted(len(cases), 'note')}.", "bold")
            )
            output.line("Run `curator` to answer them, or `curator inbox` to list them.")
        if not (dry_run or summary.waiting):
            output.lines(summary.install_prompt())

    session.show(summary.to_json() | ({"diff": diff} if dry_run else {}), as_text)
