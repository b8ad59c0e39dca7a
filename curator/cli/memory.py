"""Reviewing the notes in an agent's private memory folder."""

from pathlib import Path

import click

from curator.cli import output
from curator.cli.session import Session, command, dry_run_option
from curator.core.problems import BadInput
from curator.core.text.display import counted, one_line
from curator.core.workflows.memory import folders


@command
@click.argument("folder", metavar="[DIR]", type=Path, required=False)
@click.option("--forget", is_flag=True, help="Stop reading DIR. Your decisions are kept.")
@dry_run_option
def memory(session: Session, folder: Path | None, forget: bool, dry_run: bool) -> int:
    """Put the notes of an agent's memory folder in the Inbox.

    For each note, make a rule, make a learning, or leave it private. DIR is only read, and a
    note's name and text stay out of git until you accept it. Notes that the agent writes there
    later appear in the Inbox too. Without DIR, list the folders that are being read.

    \b
    Examples:
      curator memory ~/.claude/projects/-home-me-shop/memory
      curator memory --forget ~/.claude/projects/-home-me-shop/memory
    """
    if folder is None and forget:
        raise BadInput("usage", "--forget needs the folder; `curator memory` lists them")
    if folder is None:
        _list(session)
        return 0
    folder = folder.expanduser().resolve()
    return _forget(session, folder, dry_run) if forget else _read(session, folder, dry_run)


def _list(session: Session) -> None:
    listed = list(map(str, folders.listed(session.desk.workspace)))
    none = "No memory folder is being read. Name one with `curator memory DIR`."
    session.show({"folders": listed}, lambda: output.lines(listed or [none]))


def _forget(session: Session, folder: Path, dry_run: bool) -> int:
    changes = folders.removing(session.desk.workspace, folder)
    operation = session.write(changes, "Stop reading a memory folder", dry_run)
    session.show(
        output.written_json(changes, operation),
        lambda: output.show_written(operation) if operation else output.show_diff(changes.diff()),
    )
    return 0


def _read(session: Session, folder: Path, dry_run: bool) -> int:
    from curator.core.workflows.memory.kind import MemoryKind
    from curator.core.workflows.memory.notes import read_notes

    desk = session.desk
    changes = folders.adding(desk.workspace, folder)
    notes, faults = read_notes(folder)
    for fault in faults:
        output.warn(str(fault))
    if not notes:
        message = "has no memory notes; they are Markdown files, usually beside a MEMORY.md"
        raise BadInput("no-notes", message, str(folder))
    waiting = MemoryKind(desk.workspace, desk.learnings).questions(notes).proposals
    decided = len({note.id for note in notes}) - len(waiting)
    operation = session.write(changes, "Read a memory folder", dry_run)

    def as_text() -> None:
        for one in waiting:
            title = one_line(one.title, 44)
            output.line((one.key, "dim"), f"  {one.suggested:9}", (title, "bold"))
        state = "would be in the Inbox" if dry_run and changes else "in the Inbox"
        output.line(f"{counted(len(waiting), 'note')} {state}, {decided} already decided.")
        if waiting and not dry_run:
            output.line("Run `curator` to review them. Nothing is shared until you accept a note.")
        if operation:
            output.line((output.way_back(operation), "dim"))

    report = {
        "notes": [one.to_json() for one in waiting],
        "decided": decided,
        "problems": [fault.to_json() for fault in faults],
    }
    session.show(report | output.written_json(changes, operation), as_text)
    return 1 if faults else 0
