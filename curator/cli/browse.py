"""Commands that read the whole knowledge base."""

from collections import Counter

import click

from curator.cli import output
from curator.cli.fleet_scope import fleet_option, widen
from curator.cli.session import Session, command, dry_run_option
from curator.core.text.display import counted

_SEVERITY_STYLES = {"error": "red", "warning": "yellow", "info": "dim"}


@command
@click.argument("words", nargs=-1, required=True)
@click.option(
    "--limit",
    type=click.IntRange(1, 1_000_000),
    default=20,
    show_default=True,
    metavar="N",
    help="How many hits at most.",
)
@fleet_option
def search(session: Session, words: tuple[str, ...], limit: int, fleet: bool) -> None:
    """Find documents: those with all the WORDS first, then those with some.

    \b
    Examples:
      curator search pool timeout
      curator search --limit 3 --json "can't connect"
    """
    real = widen(session).real if fleet else lambda value: value
    hits = session.desk.index.search(" ".join(words), limit)
    for fault in session.desk.index.unreadable():
        output.warn(f"{fault.path}: not searched: {fault.message}")

    def as_text() -> None:
        for hit in hits:
            place = f"{real(hit.path)}:{hit.line}"
            output.line((place, "cyan"), ": ", (hit.title, "bold"), (f" · {hit.snippet}", "dim"))
        if not hits:
            output.warn("No document has these words.")

    session.show(real([hit.to_json() for hit in hits]), as_text)


@command
@click.option("--fix", is_flag=True, help="First mend the broken headers that leave no doubt.")
@dry_run_option
def check(session: Session, fix: bool, dry_run: bool) -> int:
    """Report faults, each with its file and line. Exits 1 if one is an error.

    \b
    Examples:
      curator check
      curator check --fix --dry-run
    """
    if fix:
        _fix(session, dry_run)
    findings = session.desk.check()
    totals = Counter(finding.severity for finding in findings)

    def as_text() -> None:
        for finding in findings:
            output.line(
                (f"{finding.path}:{finding.line}: ", "cyan"),
                (finding.severity, _SEVERITY_STYLES[finding.severity]),
                f": {finding.message} ",
                (f"[{finding.code}]", "dim"),
            )
        output.warn(
            f"{counted(totals['error'], 'error')}, {counted(totals['warning'], 'warning')}."
        )

    session.show([finding.to_json() for finding in findings], as_text)
    return 1 if totals["error"] else 0


def _fix(session: Session, dry_run: bool) -> None:
    """With `--json`, stdout is for the findings, so this speaks on stderr."""
    repairs = session.desk.learnings.repairs()
    if not repairs:
        output.warn("There is nothing that --fix can mend.")
    elif dry_run:
        (output.warn if session.as_json else output.show_diff)(repairs.diff())
    else:
        summary = f"Mend the front matter of {counted(len(repairs), 'file')}"
        operation = session.desk.history.apply(repairs, summary)
        output.warn(f"{summary}: `curator undo {operation.id}` takes this back.")
