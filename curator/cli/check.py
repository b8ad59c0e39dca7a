"""Reporting the problems of the whole knowledge base, and fixing some."""

import click

from curator.cli import output, reports
from curator.cli.session import Session, command, dry_run_option
from curator.core.desk import Desk
from curator.core.problems import Finding
from curator.core.text.display import counted


@command
@click.option("--since", metavar="REF", help="Only problems that this branch has added since REF.")
@click.option("--staged", is_flag=True, help="Only problems that the staged changes add.")
@reports.format_option
@click.option("--fix", is_flag=True, help="First fix problems that have only one possible fix.")
@click.option("--strict", is_flag=True, help="Exit 1 on a warning, too.")
@dry_run_option
def check(
    session: Session,
    since: str | None,
    staged: bool,
    form: str,
    fix: bool,
    strict: bool,
    dry_run: bool,
) -> int:
    """Report problems, each with its file and line. Exits with 1 if any is an error.

    Problems in AGENTS.md and other instructions are warnings; --strict fails on those too.
    With --since, old problems are left out, and a new duplicate is an error until it is decided.
    --staged does the same for what git has staged, and ignores the rest of the working copy.

    \b
    Examples:
      curator check
      curator check --fix --dry-run
      curator check --staged --strict
      curator check --since origin/main --format github
    """
    if fix:
        _fix(session, dry_run)
    if staged:
        findings = _staged(session, since := since or "HEAD")
    else:
        findings = session.desk.check() if since is None else session.desk.check_branch(since)

    def as_text() -> None:
        reports.show(findings, form, since=since, prefix=session.desk.workspace.prefix)
        if form == "markdown" and since and not staged:
            _add_relevant(session, since)
        output.warn(reports.totals(findings) + (f" since {since}." if since else "."))

    session.show([finding.to_json() for finding in findings], as_text)
    failing = ("error", "warning") if strict else ("error",)
    return 1 if any(finding.severity in failing for finding in findings) else 0


def _add_relevant(session: Session, since: str) -> None:
    from curator.core.workflows.relevant import Relevance

    relevance = Relevance(session.desk.workspace, session.desk.learnings)
    reports.relevant_as_markdown(relevance.to_branch(since))


def _staged(session: Session, since: str) -> list[Finding]:
    from curator.core.workflows.branch.staged import check_staged

    return check_staged(session.desk.workspace, since, lambda at: Desk(at).check_branch(since))


def _fix(session: Session, dry_run: bool) -> None:
    """With `--json`, stdout is for the findings, so this speaks on stderr."""
    from curator.core.workflows.housekeeping import tidying

    repairs, removals = session.desk.learnings.repairs(), tidying(session.desk.workspace.tree)
    if not (repairs or removals):
        output.warn("There is nothing that --fix can repair.")
    for changes, summary in (
        (repairs, f"Fix the front matter and references of {counted(len(repairs), 'file')}"),
        (removals, f"Remove {counted(len(removals), 'decided file')} from the inbox"),
    ):
        if operation := session.write(changes, summary, dry_run):
            output.warn(f"{summary}: {output.way_back(operation)}")
        elif changes:
            (output.warn if session.as_json else output.show_diff)(changes.diff())
