"""Asking the user's own model, directly or through files."""

import contextlib
import json
import signal
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import click

from curator.cli import output
from curator.cli.session import STDIN, Session, command, read_argument
from curator.core.judge.client import Client
from curator.core.judge.clients import COMMAND_VARIABLE, Clients
from curator.core.judge.presets import PRESETS
from curator.core.judge.requests import Request
from curator.core.problems import BadInput, CuratorError, Json, Refusal
from curator.core.store import durable
from curator.core.text.display import counted
from curator.core.text.source import Source
from curator.core.workflows.judging import UNNAMED, Outcome, Selection, described

_NOTHING_LEFT = "There is nothing left to judge."


@command
@click.option("--kind", metavar="KIND", help="Only for questions of this kind, such as learning.")
@click.option("--limit", type=click.IntRange(1), metavar="N", help="Ask about N items at most.")
@click.option("--since", metavar="REF", help="For branch review: where the branch starts.")
@click.option("--client", "preset", type=click.Choice(list(PRESETS)), help="The client to ask.")
@click.option("--model", metavar="NAME", help="The client's model, if not its default.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    metavar="SECONDS",
    help="How long to wait for each reply.",
)
@click.option("-y", "--yes", is_flag=True, help="Send without asking, this once.")
@click.option("-n", "--dry-run", is_flag=True, help="Say what would be sent, and send nothing.")
@click.option(
    "--export",
    "export_to",
    metavar="FILE",
    help="Write the prompts to FILE instead of sending them.",
)
@click.option(
    "--import",
    "import_from",
    metavar="FILE",
    help="Read the replies to exported prompts from FILE.",
)
@click.option("--by", metavar="NAME", help="The name to store with the answers.")
def judge(
    session: Session,
    kind: str | None,
    limit: int | None,
    since: str | None,
    preset: str | None,
    model: str | None,
    timeout: float | None,
    yes: bool,
    dry_run: bool,
    export_to: str | None,
    import_from: str | None,
    by: str | None,
) -> int:
    """Ask your own model about drafts, duplicates and rules, for better suggestions.

    Its answers are stored in .curator/answers/, so nothing is asked twice. You still decide.

    \b
    Examples:
      curator judge --dry-run
      curator judge --client claude --model haiku
      curator judge --export requests.jsonl
      curator judge --import replies.jsonl
    """
    ways = {"--export": export_to, "--import": import_from, "--dry-run": dry_run}
    if len(given := [flag for flag, value in ways.items() if value]) > 1:
        raise click.UsageError(f"{' and '.join(given)} cannot be used together")
    if "" in (export_to, import_from):
        raise click.UsageError("the file name is empty")
    session.desk.since = since
    judging, selection = session.desk.judging, Selection(kind)
    if import_from:
        unread: list[str] = []
        outcome = judging.accept(_replies(import_from, unread), by or UNNAMED, selection)
        outcome.asked += len(unread)
        outcome.faults += unread
        return _report(session, outcome)
    requests = judging.requests(selection, limit)
    if export_to:
        _export(session, requests, export_to)
        return 0
    if not requests and not dry_run:
        session.show(Outcome().to_json(), lambda: output.line(_NOTHING_LEFT))
        return 0
    clients = Clients(session.desk.workspace.root, timeout)
    if dry_run:
        _preview(session, requests, clients, preset, model)
        return 0
    client = _named(clients, preset, model) or _offered(session, clients, model)
    output.warn(f"{described(requests)}\nThey go to {client.name}, run as: {client.command_line}")
    if not yes and not clients.has_consent(client):
        _ask_for_consent(session, clients, client)
    with _interruptible():
        client = replace(client, name=by) if by else client
        return _report(session, judging.run(client, selection, session.progress, limit))


def _named(clients: Clients, preset: str | None, model: str | None) -> Client | None:
    return clients.preset(preset, model) if preset else clients.chosen(model)


def _offered(session: Session, clients: Clients, model: str | None) -> Client:
    """A client is never picked for the user: each sends the text to somebody else."""
    if not (found := clients.found()):
        message = (
            f"none of {', '.join(PRESETS)} is on PATH. Install one, name any command in "
            f"{COMMAND_VARIABLE} or {clients.settings_file}, or use --export"
        )
        raise Refusal("no-client", message)
    if not _can_ask(session):
        raise Refusal("no-client", f"choose a client with --client; found {', '.join(found)}")
    name = click.prompt("Which client?", type=click.Choice(found), default=found[0], err=True)
    if PRESETS[name].needs_model and not model:
        model = click.prompt("Which model?", err=True)
    return clients.preset(name, model)


def _ask_for_consent(session: Session, clients: Clients, client: Client) -> None:
    if not _can_ask(session):
        message = "nothing was sent without your consent; pass --yes, or run this in a terminal"
        raise Refusal("needs-consent", message)
    if not click.confirm("Send them, and do not ask again in this workspace?", err=True):
        raise Refusal("needs-consent", "nothing was sent; --yes sends them this once")
    clients.give_consent(client)


def _can_ask(session: Session) -> bool:
    return not session.as_json and sys.stdin.isatty() and sys.stderr.isatty()


@contextlib.contextmanager
def _interruptible() -> Iterator[None]:
    """The clients are out of reach of signals to curator, so each ends the run as Ctrl-C does."""
    ending = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    taken = [number for number in ending if signal.getsignal(number) == signal.SIG_DFL]
    for number in taken:  # one that is ignored, as under nohup, stays so
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        output.warn("\nStopped. The answers so far are stored; run this again to go on.")
        raise
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)


def _preview(
    session: Session,
    requests: Sequence[Request],
    clients: Clients,
    preset: str | None,
    model: str | None,
) -> None:
    """The cost is worth knowing before there is any client."""
    try:
        client = _named(clients, preset, model)
    except CuratorError as error:
        client = None
        output.warn(f"warning: {error}")

    def as_text() -> None:
        if not requests:
            output.line(_NOTHING_LEFT)
            return
        output.line(described(requests))
        if client:
            output.line(f"They would go to {client.name}, run as: {client.command_line}")
        else:
            output.line(f"No client is chosen. Found: {', '.join(clients.found()) or 'none'}.")
        output.line("Nothing was sent. `curator judge --export -` prints the full prompts.")

    session.show(_estimate(requests) | {"client": client and client.name}, as_text)


def _estimate(requests: Sequence[Request]) -> Json:
    items, tokens = sum(len(r.items) for r in requests), sum(r.tokens for r in requests)
    return {"asked": items, "answered": 0, "failed": 0, "tokens": tokens, "requests": len(requests)}


def _export(session: Session, requests: Sequence[Request], name: str) -> None:
    text = "".join(json.dumps(request.to_json()) + "\n" for request in requests)
    if name == STDIN:
        output.show_file(text)
        return
    try:
        durable.replace_file(Path(name), text.encode())
    except OSError as error:
        raise BadInput("unwritable", f"cannot be written: {error.strerror}", name) from None
    estimate = _estimate(requests)
    said = f"Wrote {counted(len(requests), 'request')}, of about {estimate['tokens']:,} tokens,"
    session.show(estimate, lambda: output.line(f"{said} to {name}." if requests else _NOTHING_LEFT))


def _replies(name: str, unread: list[str]) -> Iterator[tuple[str, str]]:
    """A line that cannot be read is named in `unread`, and stops no other."""
    for number, line in enumerate(Source.decode(read_argument(name), name).text.split("\n"), 1):
        try:
            if line.strip():
                row = json.loads(line)
                answer = row["answer"]
                yield str(row["id"]), answer if isinstance(answer, str) else json.dumps(answer)
        except (ValueError, KeyError, TypeError, RecursionError):
            unread.append(f'{name}:{number}: expected one JSON object, with "id" and "answer"')


def _report(session: Session, outcome: Outcome) -> int:
    for fault in outcome.faults:
        output.warn(fault)
    said = f"Stored {outcome.answered} of {counted(outcome.asked, 'answer')}."
    if outcome.failed:
        said += " The rest keep their built-in suggestion; run this again to ask about them."
    if outcome.answered:
        said += f"\n`curator undo --group {outcome.group}` undoes this."
    session.show(outcome.to_json(), lambda: output.lines(said.split("\n")))
    return 1 if outcome.failed or outcome.faults else 0
