"""`--fleet`: letting a command cover the members' learnings too."""

from typing import TYPE_CHECKING

import click

from curator.cli import output
from curator.cli.session import Session

if TYPE_CHECKING:
    from curator.core.workflows.fleet_learnings import FleetWorkspace

fleet_option = click.option("--fleet", is_flag=True, help="Cover the members' learnings too.")


def widen(session: Session) -> "FleetWorkspace":
    """From here on, the session's desk reads the whole fleet."""
    from curator.core.desk import Desk
    from curator.core.workflows.fleet_learnings import FleetWorkspace

    here = session.desk
    members = here.fleet.members()
    workspace = FleetWorkspace(here.workspace, members)
    for message in workspace.unread if members else ["The fleet has no members yet."]:
        output.warn(message)
    session.desk = Desk(workspace, here.via)
    session.desk.warn, session.desk.progress = here.warn, here.progress
    return workspace
