"""Scoring a draft, and putting it in the inbox."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from curator.cli import output
from curator.cli.fleet_scope import fleet_option, widen
from curator.cli.session import (
    CREDENTIALS_WAY_OUT,
    STDIN,
    Session,
    command,
    credentials_option,
    dry_run_option,
    files_argument,
    read_argument,
)
from curator.core.problems import CuratorError, Json
from curator.core.review.screening import OnCredentials, Screening
from curator.core.review.waiting import RECEIPT
from curator.core.workflows.submitting import deliver

if TYPE_CHECKING:
    from curator.core.learnings.api import Overlap, Submission


@command
@click.argument("draft")
@fleet_option
def overlap(session: Session, draft: str, fleet: bool) -> None:
    """Find out whether a lesson is already recorded, before you propose it.

    Compares DRAFT (a file, or - for stdin) with the closest learnings. Writes nothing.

    \b
    Examples:
      curator overlap notes.md
      git log -1 --format=%B | curator overlap - --json
    """
    real = widen(session).real if fleet else lambda value: value
    found = session.desk.learnings.overlap(read_argument(draft), _name(session, draft))
    _warn_of_faults(session, found)

    def as_text() -> None:
        text = "\n".join([found.explain(), "", *found.describe()])
        for candidate in found.candidates:
            text = text.replace(candidate.path, real(candidate.path))
        output.line((found.band, "bold"), f". {text}")

    session.show(real(found.to_json()), as_text)


@command
@files_argument
@credentials_option
@dry_run_option
def propose(
    session: Session, names: tuple[str, ...], credentials: OnCredentials, dry_run: bool
) -> int:
    """Put drafts in the inbox: filled templates or free notes, from FILE or - for stdin.

    \b
    Examples:
      curator propose notes.md drafts/*.md
      pbpaste | curator propose -
      curator propose notes.md --credentials mask
    """
    results, status = [], 0
    for file in names:
        try:
            results.append(_propose(session, file, credentials, dry_run))
        except CuratorError as error:
            if len(names) == 1:
                raise
            output.warn(f"error: {error}")  # one bad file does not stop the rest
            results.append({"status": "failed", "error": error.to_json()})
            status = 1
    session.show(results if len(names) > 1 else results[0], lambda: None)
    return status


def _propose(session: Session, file: str, credentials: OnCredentials, dry_run: bool) -> Json:
    name = _name(session, file)
    data, screening = read_argument(file), Screening(credentials, CREDENTIALS_WAY_OUT)

    def prepare() -> "Submission":
        return session.desk.learnings.submission(data, name, screening)

    submission, operation = (prepare(), None) if dry_run else deliver(session.desk.history, prepare)
    key, found = submission.arrival.key, submission.overlap
    _warn_of_faults(session, found)
    status = "waiting"
    verdict = submission.arrival.verdict
    if verdict and RECEIPT in verdict.kept:
        status = "skipped" if verdict.choice == "skip" else "decided"
        output.warn(f"{verdict.who} chose {verdict.choice} for this on {verdict.when[:10]}.")
    elif verdict:
        status = "skipped"
        output.warn(
            f"{verdict.who} skipped this on {verdict.when[:10]}; `curator reopen {key}` asks again."
        )
    elif not submission.changes:
        output.warn("This draft is in the inbox already.")
    elif dry_run:
        status = "new"

    suggested, reason = submission.assessment.suggested, submission.assessment.reason
    if not session.as_json:
        closest = f" Closest: {found.target.path}" if found.target and suggested != "skip" else ""
        is_overruled = suggested == "skip" or (suggested, found.band) == ("create", "update")
        verb = suggested if is_overruled else found.band
        output.line((key, "cyan"), "  ", (verb, "bold"), f". {reason}{closest}")
        if operation:
            output.line((f"Wrote {operation.changed[0]}. Review it with `curator`.", "dim"))
        else:
            output.show_diff(submission.changes.diff())

    written = output.written_json(submission.changes, operation)
    advice = {"suggested": suggested, "reason": reason, "overlap": found.to_json()}
    return {"key": key, "status": status, **written, **advice}


def _name(session: Session, file: str) -> str:
    """A file of the workspace goes by its path there, so that it is never its own candidate."""
    if file == STDIN:
        return "stdin"
    return session.desk.workspace.tree.relative(Path(file)) or Path(file).absolute().as_posix()


def _warn_of_faults(session: Session, found: "Overlap") -> None:
    for fault in found.draft.document.fields.faults:
        output.warn(
            f"{found.draft.path}:{fault.line + 1}: the front matter is broken: {fault.cause}"
        )
    for finding in session.desk.learnings.base.index.unreadable():
        output.warn(f"{finding.path}: not compared: {finding.message}")
