"""The log of operations, undo and redo."""

import click

from curator.cli import completing, output
from curator.cli.session import Session, command
from curator.core.review.summary import reasons_given
from curator.core.store.diff import unified
from curator.core.text.display import one_line


@command
@click.option("--limit", type=click.IntRange(1), metavar="N", help="Only the newest N.")
@click.option("-p", "--diff", is_flag=True, help="Show what each one changed.")
def log(session: Session, limit: int | None, diff: bool) -> None:
    """List the changes that curator has made in this checkout, newest first, with who and why.

    \b
    Examples:
      curator log
      curator log --limit 1 --diff
    """
    operations = session.desk.history.log(limit)

    def as_text() -> None:
        for operation in operations:
            state = ("  (undone)", "yellow") if operation.undone else ""
            reasons = "".join(f": “{one_line(why)}”" for why in reasons_given(operation))
            output.line(
                (operation.id, "cyan"),
                (f"  {operation.time}  ", "dim"),
                operation.summary,
                (f"  by {operation.author}{reasons}", "dim"),
                (f"  [{operation.group}]" if operation.group else "", "dim"),
                state,
            )
            if diff:
                output.show_diff(unified(operation.patches))
        if not operations:
            output.warn("curator has not changed anything here yet.")

    listed = [op.to_json() | ({"diff": unified(op.patches)} if diff else {}) for op in operations]
    session.show(listed, as_text)


@command
@click.argument("operation", required=False, shell_complete=completing.done_operations)
@click.option(
    "--group", metavar="GROUP", help="Undo a whole group; `log` shows its name in brackets."
)
def undo(session: Session, operation: str | None, group: str | None) -> None:
    """Undo the last change, or the one with this id from `curator log`.

    Nothing is undone if its files have been edited since.

    \b
    Examples:
      curator undo
      curator undo 3f2a
    """
    if group:
        members = session.desk.history.undo_group(group)
        summaries = (f"Undid: {member.summary}" for member in members)
        session.show([member.to_json() for member in members], lambda: output.lines(summaries))
        return
    undone = session.desk.history.undo(operation)
    session.show(undone.to_json(), lambda: output.show_written(undone, f"Undid: {undone.summary}"))


@command
@click.argument("operation", required=False, shell_complete=completing.undone_operations)
def redo(session: Session, operation: str | None) -> None:
    """Redo the change that was last undone, or the one with this id from `curator log`.

    \b
    Examples:
      curator redo
      curator redo 3f2a
    """
    redone = session.desk.history.redo(operation)
    session.show(redone.to_json(), lambda: output.show_written(redone, f"Redid: {redone.summary}"))
