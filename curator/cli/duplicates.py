"""Listing the learnings that may be duplicates."""

import click

from curator.cli import output
from curator.cli.fleet_scope import fleet_option, widen
from curator.cli.session import Session, command
from curator.core.workflows.duplicates import duplicate_report, odds


@command
@click.option("--limit", type=click.IntRange(1), metavar="N", help="Only the likeliest N pairs.")
@fleet_option
def duplicates(session: Session, limit: int | None, fleet: bool) -> None:
    """List pairs of learnings that may be duplicates, likeliest first.

    \b
    Examples:
      curator duplicates --limit 10
      curator decide duplicate:ops/retry+patterns/retry-budget consolidate --dry-run
    """
    whole = widen(session) if fleet else None
    rows = duplicate_report(session.desk.base, limit, whole)

    def as_text() -> None:
        for row in rows:
            label = f"cluster {row['cluster']}" if row["cluster"] else ""
            output.line(
                (f"{row['similarity']:.2f}", "bold"),
                f"  {row['points']}/5  {odds(row):12}",
                (f"{label:11}", "cyan" if row["cluster"] else "dim"),
                f"{row['a']}  {row['b']}",
                (f"  in {', '.join(row['repositories'])}" if whole else "", "dim"),
            )
        if not rows:
            output.warn("No likely duplicates were found.")

    session.show(rows, as_text)
