"""Telling agents and git about curator."""

import sys

import click

from curator.cli import output
from curator.cli.session import Session, command, dry_run_option
from curator.core.problems import BadInput
from curator.core.workflows.setup import plan
from curator.core.workflows.setup.clients import CODEX
from curator.core.workflows.setup.plan import PARTS, Setup

_PART = click.Choice(PARTS)


@command
@click.option("--only", multiple=True, type=_PART, help="Just this part. May be repeated.")
@click.option("--skip", multiple=True, type=_PART, metavar="PART", help="All but this part.")
@click.option("-y", "--yes", is_flag=True, help="Write without asking.")
@dry_run_option
def init(
    session: Session, only: tuple[str, ...], skip: tuple[str, ...], yes: bool, dry_run: bool
) -> int:
    """Add lines for agents to AGENTS.md, the MCP server to their clients, and git's merge driver.

    What the files hold is kept, and a second run changes nothing. Git does not share the driver's
    setting, so run this once in each clone.

    \b
    Examples:
      curator init
      curator init --dry-run
      curator init --yes --only agents --only claude
    """
    workspace, parts = session.desk.workspace, [p for p in only or PARTS if p not in skip]
    setup, operation = plan.plan_setup(workspace, parts), None
    for problem in setup.problems:
        output.warn(f"left as it is: {problem}")
    if "git" in parts and not workspace.repository:
        output.warn("This is no git repository, so the merge driver is left out.")
    is_due = bool(setup.changes) or setup.needs_driver
    if not session.as_json and (dry_run or not yes or not is_due):
        _preview(setup)
    if is_due and not dry_run:
        if not yes and not _is_confirmed(session):
            output.warn("Nothing was written.")
            return 1
        if setup.changes:
            operation = session.desk.history.apply(setup.changes, plan.SUMMARY)
            if not session.as_json:
                output.show_written(operation)
        if setup.needs_driver:
            plan.set_driver(workspace)
            output.warn(f"Ran {plan.SET_DRIVER}")
            output.warn(f"`curator undo` leaves that; `{plan.UNSET_DRIVER}` takes it back.")
    report = {
        "operation": operation and operation.id,
        "changed": setup.changes.paths,
        "diff": setup.changes.diff(),
        "git_config": plan.SET_DRIVER if setup.needs_driver else None,
        "codex": CODEX if "codex" in parts else None,
        "problems": [problem.to_json() for problem in setup.problems],
    }
    session.show(report, lambda: _tell_codex() if "codex" in parts else None)
    return 1 if setup.problems else 0


def _preview(setup: Setup) -> None:
    output.show_diff(setup.changes.diff())
    if setup.needs_driver:
        output.line("\nTo be run in this clone: ", (plan.SET_DRIVER, "bold"))
    elif not setup.changes:
        output.line("There is nothing to change.")


def _is_confirmed(session: Session) -> bool:
    if session.as_json or not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise BadInput("usage", "nothing was written; --yes writes without asking")
    return click.confirm("Go ahead?", default=True)


def _tell_codex() -> None:
    output.line(("\nFor Codex, add this to ~/.codex/config.toml:", "dim"))
    output.lines(f"  {line}" for line in CODEX.splitlines())
