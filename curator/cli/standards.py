"""The fleet's standards: seeing one whole, mending it, and checking that the members follow."""

import click

from curator.cli import output, reports
from curator.cli.inbox import carry_out
from curator.cli.session import Session, command, dry_run_option, why_option
from curator.core.artifacts.api import GLOBS, LANGUAGES, REPOSITORIES, chosen, describe_answer


@command
@click.argument("key")
def show(session: Session, key: str) -> None:
    """Show one entry with its scope, its wordings and the verdicts on it.

    \b
    Examples:
      curator fleet show 9c571dd3
    """
    fleet = session.desk.fleet
    standards = fleet.standards()
    (row,) = chosen(fleet.ranking().rows, [standards.rulings.prevailing(fleet.entry(key).key)], 0)
    parts = {"wording": [row.entry], "same": row.variants, "lost": row.beaten}
    entries = [(role, standards.in_context(e)) for role, found in parts.items() for e in found]

    def as_text() -> None:
        held = f"{row.count} of the {row.could_apply} where it could apply have it"
        output.line((f"For {row.scope}; {held}.", "bold"))
        for role, entry in entries:
            output.lines(describe_answer(f"{role} {entry.key[:8]} {entry.question}".strip(), entry))
        for verdict in row.answers:
            said = f"  {verdict.choice}, by {verdict.who} on {verdict.when[:10]}"
            output.line((verdict.key, "cyan"), said)
        if row.answers:
            output.warn("`curator reopen KEY` withdraws one of these verdicts.")

    listed = [
        entry.to_json() | {"role": role, "contexts": [c.to_json() for c in entry.contexts]}
        for role, entry in entries
    ]
    verdicts = [verdict.to_json() for verdict in row.answers]
    session.show({"scope": row.scope.to_json(), "entries": listed, "verdicts": verdicts}, as_text)


@command
@click.argument("key")
@click.option("--language", multiple=True, metavar="NAME", help="Only repositories written in it.")
@click.option("--glob", multiple=True, metavar="GLOB", help="Only the files that it matches.")
@click.option("--repository", multiple=True, metavar="NAME", help="Only this repository.")
@why_option
@dry_run_option
def scope(
    session: Session,
    key: str,
    language: tuple[str, ...],
    glob: tuple[str, ...],
    repository: tuple[str, ...],
    why: str,
    dry_run: bool,
) -> None:
    """Say where a rule applies. With no option, it applies to every repository.

    \b
    Examples:
      curator fleet scope 9c571dd3 --language Go
      curator fleet scope 3764ac11 --glob "migrations/**"
    """
    params = {LANGUAGES: list(language), GLOBS: list(glob), REPOSITORIES: list(repository)}
    carry_out(session, session.desk.fleet.scoping(key, params, session.desk.inbox, why), dry_run)


@command
@click.argument("keys", metavar="KEY KEY...", nargs=-1, required=True)
@why_option
@dry_run_option
def join(session: Session, keys: tuple[str, ...], why: str, dry_run: bool) -> None:
    """Join entries that say the same. The first gives the wording.

    \b
    Examples:
      curator fleet join 9c571dd3 ccdafde7
    """
    carry_out(session, session.desk.fleet.joining(keys, session.desk.inbox, why), dry_run)


@command
@click.argument("key")
@why_option
@dry_run_option
def split(session: Session, key: str, why: str, dry_run: bool) -> None:
    """Separate one wording from the entry that it was joined to. The others stay joined.

    \b
    Examples:
      curator fleet split ccdafde7 --why "it is about new functions only"
    """
    carry_out(session, session.desk.fleet.taking_out(key, session.desk.inbox, why), dry_run)


@command
@reports.format_option
@click.option("--strict", is_flag=True, help="Exit 1 on a warning too, such as a missing checkout.")
def check(session: Session, form: str, strict: bool) -> int:
    """Exit 1 while a member contradicts a settled standard without a recorded reason.

    Checkouts are read as they are now. Without one, the member's last entries are used.

    \b
    Examples:
      curator fleet check
      curator fleet check --strict --format markdown
    """
    findings = session.desk.fleet.breaches()

    def as_text() -> None:
        reports.show(findings, form)
        output.warn(f"{reports.totals(findings)}.")

    session.show([finding.to_json() for finding in findings], as_text)
    return 1 if any(strict or finding.severity == "error" for finding in findings) else 0
