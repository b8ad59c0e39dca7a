"""The command that git runs to merge an artifact."""

import shlex
from pathlib import Path

import click

from curator.cli import output
from curator.cli.session import Session, command
from curator.core.artifacts.api import merge_files, write_plainly
from curator.core.text.display import counted


@command
@click.argument("base", type=Path)
@click.argument("ours", type=Path)
@click.argument("theirs", type=Path)
@click.argument("name", required=False)
def merge_driver(session: Session, base: Path, ours: Path, theirs: Path, name: str | None) -> int:
    """Merge two versions of the artifact NAME by entry, and write the result to OURS.

    Git calls this, once `curator init` has told it to. The exit status is 1 if the versions
    disagree: both are then kept, as a conflict for the app or for `curator resolve`.

    \b
    Examples:
      curator init --only git
      curator merge-driver base.md ours.md theirs.md
    """
    name = name or str(ours)
    outcome = merge_files(base, ours, theirs, name)
    write_plainly(ours, outcome.data)
    file = shlex.quote(name)
    if outcome.fallback:
        next_step = (
            "" if outcome.is_clean else f"; resolve the conflict markers, then `git add {file}`"
        )
        output.warn(f"{name}: was merged line by line ({outcome.fallback}){next_step}")
    elif not outcome.is_clean:
        entries = counted(len(outcome.disagreements), "entry", "entries")
        output.warn(
            f"{name}: the branches disagree on {entries}; run `curator {file}` and answer its "
            f"Inbox (or `curator conflicts {file}` and `curator resolve`), then `git add {file}`"
        )
    report = {"clean": outcome.is_clean, "conflicts": list(outcome.disagreements)}
    session.show(report | {"fallback": outcome.fallback}, lambda: None)
    return 0 if outcome.is_clean else 1
