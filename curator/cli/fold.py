"""Adding to a repository's own rules and records: from an artifact, or from a learning."""

import os
import shlex
from pathlib import Path
from typing import TYPE_CHECKING

import click

from curator.cli import completing, output
from curator.cli.session import Session, command, dry_run_option, read_argument
from curator.core.artifacts.api import decode
from curator.core.text.display import counted

if TYPE_CHECKING:
    from curator.core.artifacts.api import Fleet, Fold, Request

_TO_DECIDE = (
    "To add an unsure rule, run this again with its key and --anyway, or tick it in the app's "
    "preview. `curator judge --kind scope` asks your model about the first 20 standards."
)


@command
@click.argument("file")
@click.argument("keys", metavar="[KEY]...", nargs=-1)
@click.option("--key", "more_keys", multiple=True, hidden=True)
@click.option(
    "--min-count",
    type=click.IntRange(1),
    metavar="N",
    help="Only entries in N or more repositories.",
)
@click.option("--top", type=click.IntRange(1), metavar="N", help="Only the N top-ranked entries.")
@click.option(
    "--into",
    metavar="MEMBER",
    shell_complete=completing.members,
    help="Write to this member's checkout instead.",
)
@click.option("--all-members", is_flag=True, help="Write to every member that the entries fit.")
@click.option("--anyway", is_flag=True, help="Also write the rules that do not seem to fit.")
@dry_run_option
def fold(
    session: Session,
    file: str,
    keys: tuple[str, ...],
    more_keys: tuple[str, ...],
    min_count: int | None,
    top: int | None,
    into: str | None,
    all_members: bool,
    anyway: bool,
    dry_run: bool,
) -> int:
    """Copy the missing entries of FILE into this repository's rule files and decision records.

    Existing text is never changed or removed. An entry that repeats or contradicts one of the
    repository's own becomes a question in its Inbox. A rule that does not fit, such as one for
    another language or a missing tool, is held back and listed with the reason. With --top, so
    is a rule that shows no good sign of fitting.

    \b
    Examples:
      curator fold .curator/fleet.md --min-count 3 --dry-run
      curator fold .curator/fleet.md --top 10 --into billing
      curator fold .curator/fleet.md --top 10 --all-members --dry-run
      curator -C ../billing fold fleet.md 301d 3764
    """
    from curator.core.artifacts.api import Request, as_artifact, chosen, top_of

    if into and all_members:
        raise click.UsageError("Give --into for one member or --all-members, not both.")
    incoming, here = decode(read_argument(file), file), session.desk
    hub = here.on_artifact(Path(file)).fleet if os.path.isfile(file) else here.fleet
    if keys or more_keys or min_count or top:
        rows = hub.ranking_of(incoming, likely=bool(top) and os.path.isfile(file)).rows
        wanted = chosen(rows, keys + more_keys, min_count or 0)
        is_top_alone = not (keys or more_keys or min_count)
        incoming = as_artifact(top_of(wanted, top) if top and is_top_alone else wanted[:top])
    by_rank = bool(top) and not (keys or more_keys)
    request = Request(incoming, hub.standards(), anyway=anyway, by_rank=by_rank)
    if all_members:
        return _spread(session, hub, request, dry_run)
    if into:
        session.desk = here.on_member(hub.checkout(into))
    label = hub.label_of(session.desk.workspace.root)
    planned = session.desk.fleet.folding(request._replace(label=label)).plan()
    if session.desk.workspace.root == here.workspace.root:
        return _deliver(session, planned, planned.summary, dry_run)
    root = session.desk.workspace.root
    elsewhere = f"-C {shlex.quote(str(root))} "
    return _deliver(session, planned, planned.summary_for(root.name), dry_run, elsewhere)


@command
@click.argument("learning")
@click.option("--text", multiple=True, metavar="RULE", help="Your own wording of the rule.")
@dry_run_option
def promote(session: Session, learning: str, text: tuple[str, ...], dry_run: bool) -> int:
    """Turn the prevention advice of LEARNING into rules, in the files that your agents load.

    \b
    Examples:
      curator promote connection-pool-starvation --dry-run
      curator promote retry-budget --text "Never retry without a budget."
    """
    from curator.core.workflows.promotion import preventions, promotion, promotion_summary

    base = session.desk.learnings.base
    lesson = base.read(base.find(learning))
    planned = promotion(session.desk.fleet, lesson, text or preventions(lesson))
    return _deliver(session, planned, promotion_summary(lesson), dry_run)


def _spread(session: Session, hub: "Fleet", request: "Request", dry_run: bool) -> int:
    from curator.core.workflows.spreading import plan_deliveries

    deliveries = plan_deliveries(hub, request, session.desk.on_member)
    if not dry_run:
        deliveries = [delivery.carried_out() for delivery in deliveries]

    def as_text() -> None:
        for delivery in deliveries:
            name, planned = delivery.name, delivery.fold
            if delivery.problem or planned is None:
                output.warn(f"{name} is left out: {delivery.problem}")
                continue
            summary = planned.summary_for(name) if planned.changes else f"Nothing to add to {name}"
            if delivery.operation:
                elsewhere = f"-C {shlex.quote(str(hub.checkout(name)))} "
                output.show_written(delivery.operation, summary, elsewhere)
            else:
                output.line((summary, "bold"))
                output.show_diff(planned.changes.diff())
            for note in planned.notes():
                output.warn(f"{name}: {note}")
        if any(delivery.fold and delivery.fold.unsure for delivery in deliveries):
            output.warn(_TO_DECIDE)

    session.show({"members": [delivery.to_json() for delivery in deliveries]}, as_text)
    return (
        1
        if any(d.problem or (d.fold and (d.fold.refused or d.fold.faults)) for d in deliveries)
        else 0
    )


def _deliver(
    session: Session, planned: "Fold", summary: str, dry_run: bool, elsewhere: str = ""
) -> int:
    for note in planned.notes():
        output.warn(note)
    if planned.unsure:
        output.warn(_TO_DECIDE)
    if planned.present and planned.changes:
        output.warn(
            f"It already has {counted(planned.present, 'entry', 'entries')} of those chosen."
        )
    operation = session.write(planned.changes, summary, dry_run)
    result = planned.to_json() | output.written_json(planned.changes, operation)
    if operation:
        session.show(result, lambda: output.show_written(operation, summary, elsewhere))
    elif planned.changes:
        diff = planned.changes.diff()
        session.show(result | {"diff": diff}, lambda: output.show_diff(diff))
    else:
        session.show(result, lambda: output.line("There is nothing to add."))
    return 1 if planned.refused or planned.faults else 0
