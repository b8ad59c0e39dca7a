"""Showing what each agent client loads."""

from pathlib import Path

import click

from curator.cli import output
from curator.cli.session import Session, command
from curator.core.instructions.api import Briefing, briefing, parts
from curator.core.problems import BadInput
from curator.core.sources.clients.loading import Given, Loader
from curator.core.sources.clients.table import BY_NAME
from curator.core.text.display import counted

_BAR = 12


@command
@click.argument("path", required=False, type=click.Path(path_type=Path))
@click.option(
    "--client",
    "names",
    multiple=True,
    type=click.Choice(list(BY_NAME)),
    help="Only this agent. Default: those that the repository has files for.",
)
@click.option("--sections", is_flag=True, help="Also show the size of each section.")
def context(session: Session, path: Path | None, names: tuple[str, ...], sections: bool) -> None:
    """Show which instruction files each agent loads on every task, or for work on PATH.

    PATH is a file or folder, and need not exist yet. Token counts are estimates.

    \b
    Examples:
      curator context
      curator context web/src/cart.tsx --client cursor
      curator context --sections
    """
    loader, place = session.desk.instructions.read().loader, _in_workspace(session, path)
    clients = [loader.client(name) for name in names] or loader.clients
    briefings = [briefing(loader, client, place) for client in clients]
    for fault in loader.files.faults.values():
        output.warn(f"{fault.path}: {fault.message}")

    def as_text() -> None:
        for number, one in enumerate(briefings):
            output.lines([""] if number else [])
            _show(one, loader, place, sections)

    session.show([one.to_json() for one in briefings], as_text)


def _in_workspace(session: Session, path: Path | None) -> str:
    """With `-C`, a path that leads outside from here is taken to start at the workspace's root."""
    root = session.desk.workspace.root
    if path is None:
        return ""
    for full in (path.resolve(), (root / path).resolve()):
        if full.is_relative_to(root):
            return "/".join(full.relative_to(root).parts)
    raise BadInput("outside-workspace", f"is not in the workspace {root}", str(path))


def _show(found: Briefing, loader: Loader, place: str, sections: bool) -> None:
    context = found.context
    task = f"for work on {place}" if place else "on every task"
    output.line((context.client.title, "bold"), f": {counted(context.tokens, 'token')} {task}")
    for given in context.files:
        size = _size(given.tokens, context.tokens)
        output.line((size, "cyan"), given.load.path, (f"  {given.load.why}", "dim"))
        if given.cut_line is not None:
            cut = f"cut off from line {given.cut_line + 1}: {given.cut:,} bytes are never read"
            output.line(" " * len(size), (cut, "red"))
        if sections and given.load.mode != "on-request":
            _show_sections(given, loader, context.tokens)
    if not context.files:
        output.line(f"  It loads no file here. Write rules in {context.client.places[0].name}.")
    for load in found.elsewhere:
        output.line((f"  not for this task: {load.path} ({load.why})", "dim"))
    for never in found.never:
        output.line(("  never loaded: ", "yellow"), f"{never.document.path} ({never.why})")


def _show_sections(given: Given, loader: Loader, whole: int) -> None:
    document = loader.files.document(given.load.path)
    for part in parts(document) if document else ():
        note = ("  cut off", "red") if given.cuts(part.stop) else ""
        output.line((_size(part.tokens, whole), "dim"), f"  {part.title}", note)


def _size(tokens: int, whole: int) -> str:
    filled = min(_BAR, -(-_BAR * tokens // max(whole, 1)))
    return f"  {'▆' * filled:▁<{_BAR}} {tokens:>7,}  "
