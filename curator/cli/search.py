"""Finding documents by their words."""

import click

from curator.cli import output
from curator.cli.fleet_scope import fleet_option, widen
from curator.cli.session import Session, command
from curator.core.store.search import marked_title
from curator.core.text.display import one_line


@command
@click.argument("words", nargs=-1, required=True)
@click.option(
    "--limit",
    type=click.IntRange(1, 1_000_000),
    default=20,
    show_default=True,
    metavar="N",
    help="Show at most N results.",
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
            if columns := output.terminal_width():
                output.line(
                    (one_line(marked_title(hit), columns), "bold"), (f"\n  {place}", "cyan")
                )
                if hit.snippet.lstrip("# ") != hit.title:
                    output.line((f"  {one_line(hit.snippet, max(columns - 2, 20))}", "dim"))
            else:
                output.line(f"{place}: {marked_title(hit)} · {hit.snippet}")
        if not hits:
            output.warn("No document contains these words.")
        if all(hit.kind == "doc" for hit in hits):  # a learning in the wrong folder is found as one
            from curator.core.sources.checking import passed_over

            for fault in passed_over(session.desk.sources, afresh=False):
                output.warn(f"{fault.path}: {fault.message}")

    session.show(real([hit.to_json() for hit in hits]), as_text)
