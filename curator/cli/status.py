"""The workspace on one screen."""

from collections.abc import Iterable, Sequence

import click

from curator.cli import output
from curator.cli.session import Session, command
from curator.core.text.display import counted, one_line
from curator.core.workflows.status import Status, status_of, totals

_NAMED = 3
_WIDTH = 70


@command
@click.option("--all", "whole", is_flag=True, help="In a large workspace, do the slow checks too.")
def status(session: Session, whole: bool) -> None:
    """Summarise what curator found, what needs a decision, and what to do next. Writes nothing.

    \b
    Examples:
      curator status
      curator status --all --json
    """
    desk = session.desk
    state = status_of(desk.workspace, desk.inbox, desk.graph, whole)
    session.show(state.to_json(), lambda: _tell(state))


def _tell(state: Status) -> None:
    rows = [f"{told:22}{', '.join(_some(paths))}" for told, paths in totals(state.found).items()]
    _section("Found", rows or ["nothing that can be read" if state.faults else "no knowledge yet"])
    groups = [f"{number:5,}  {group}" for group, number in state.groups.items()]
    total = counted(sum(state.groups.values()), "question")
    total += "" if state.is_whole else ", or more"
    _section(
        "Waiting",
        [total, *groups] if groups else ["nothing" if state.is_whole else "nothing so far"],
    )
    _section(
        "Stale",
        _some(state.stale) if state.is_whole else ["not looked for in a workspace this large"],
    )
    _section("Problems", _some([f"{fault.path}: {fault.message}" for fault in state.faults], 4))
    _section("Next", (f"{step.command:22}{step.purpose}" for step in state.next))


def _some(rows: Sequence[str], lines: int = 2) -> list[str]:
    more = [f"and {len(rows) - _NAMED:,} more"] if rows[_NAMED:] else []
    return [one_line(row, lines * _WIDTH) for row in rows[:_NAMED]] + more


def _section(title: str, rows: Iterable[str]) -> None:
    for number, row in enumerate(rows):
        output.line((f"{'' if number else title:9}", "bold"), row)
