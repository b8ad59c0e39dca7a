"""The fleet's members: adding them, reading them again, and seeing who has what."""

from pathlib import Path

import click

from curator.cli import completing, output
from curator.cli.session import Session, command, dry_run_option, group
from curator.cli.standards import check, join, scope, show, split
from curator.core.artifacts.api import LEGEND, Matrix, Refresh, headline
from curator.core.text.display import counted


@group
def fleet() -> None:
    """Compare the rules and decisions of many repositories, in .curator/fleet.md.

    The fleet is the repositories that you add, its members. Each rule or decision record is an
    entry. An artifact is one Markdown file that lists entries, as `curator extract` writes it.

    \b
    Examples:
      curator fleet add ~/src
      curator fleet refresh
      curator fleet matrix --top 10
      curator fleet check
    """


@command
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=Path)
@dry_run_option
def add(session: Session, paths: tuple[Path, ...], dry_run: bool) -> int:
    """Add checkouts, artifact files, or folders that hold either.

    \b
    Examples:
      curator fleet add ../billing ../ledger partner.md
      curator fleet add ~/src
    """
    planned = session.desk.fleet.adding(paths)
    status = _carry_out(session, planned, dry_run)
    if planned.changes and not dry_run:
        output.warn("Next, run `curator` to see the shared rules and answer the questions.")
    return 2 if status and not planned.checkouts else status


@command
@dry_run_option
def refresh(session: Session, dry_run: bool) -> int:
    """Read every member again, and say what changed. Your answers are kept.

    A member that is missing or broken keeps its last entries, and the exit status is 1.

    \b
    Examples:
      curator fleet refresh --dry-run
    """
    return _carry_out(session, session.desk.fleet.refreshing(), dry_run)


@command
@click.argument("member", shell_complete=completing.members)
@dry_run_option
def remove(session: Session, member: str, dry_run: bool) -> int:
    """Take a member and its entries out of the fleet.

    \b
    Examples:
      curator fleet remove billing
    """
    return _carry_out(session, session.desk.fleet.removing(member), dry_run)


@command
def members(session: Session) -> None:
    """List the members, and where their checkouts are on this computer.

    \b
    Examples:
      curator fleet list
    """
    found = session.desk.fleet.members()

    def as_text() -> None:
        width = max((len(member.name) for member in found), default=0)
        for member in found:
            entries = counted(len(member.artifact.entries), "entry", "entries")
            checkout = (f"  {member.checkout}", "dim") if member.checkout else ""
            output.line((f"{member.name:{width}}", "bold"), f" {entries:>12}", checkout)
        if not found:
            output.warn("The fleet has no members. Add a repository with `curator fleet add PATH`.")

    rows = [
        {
            "name": m.name,
            "entries": len(m.artifact.entries),
            "checkout": m.checkout and str(m.checkout),
        }
        for m in found
    ]
    session.show(rows, as_text)


@command
@click.option(
    "--top", type=click.IntRange(1), default=20, metavar="N", help="Show N entries. Default: 20."
)
def matrix(session: Session, top: int) -> None:
    """Show who has, lacks or contradicts each of the top entries.

    \b
    Examples:
      curator fleet matrix --top 10
    """
    ranking = session.desk.fleet.ranking(likely=True)
    table = Matrix(ranking.rows[:top], list(ranking.sources))

    def as_text() -> None:
        width = len(str(len(table.labels)))
        output.lines(table.header())
        for row in table.rows:
            marks = "".join(table.marks(row))
            count = f" {row.count:2}/{row.could_apply:<{width}}{'*' if row.is_pasted else ' '} "
            output.line(marks, (f"  {row.entry.key[:8]}", "cyan"), count, headline(row.entry))
        output.line()
        output.lines(f"{number:2} {label}" for number, label in enumerate(table.labels, 1))
        output.line((LEGEND, "dim"))
        if any(row.is_pasted for row in table.rows):
            output.line(("* copies from a template or a fold are not counted", "dim"))

    session.show(table.to_json(), as_text)


def _carry_out(session: Session, planned: Refresh, dry_run: bool) -> int:
    desk = session.desk
    moved = planned.moved(desk.fleet.members())
    operation = None if dry_run else desk.fleet.carry_out(planned, desk.history)
    for problem in planned.problems:
        output.warn(problem)

    def as_text() -> None:
        output.lines(line for update in planned.updates for line in update.describe())
        output.lines(f"{name}: its checkout is at {path}" for name, path in moved.items())
        if operation:
            output.line((planned.summary, "bold"))
            output.line((output.way_back(operation), "dim"))
        elif planned.changes:
            output.line(f"This would change {counted(len(planned.changes), 'file')}.")
        elif not moved:
            output.line("Nothing has changed." if planned.updates else "The fleet has no members.")

    report = output.written_json(planned.changes, operation)
    session.show(report | {"members": [update.to_json() for update in planned.updates]}, as_text)
    return 1 if planned.problems else 0


for _command in (add, refresh, remove, matrix, show, scope, join, split, check):
    fleet.add_command(_command)
fleet.add_command(members, "list")
