"""The inbox from the command line, for every kind of proposal alike."""

import json
import shlex
from collections.abc import Sequence
from pathlib import Path

import click

from curator.cli import completing, output
from curator.cli.session import Session, command, dry_run_option, why_option
from curator.core.problems import BadInput, CuratorError, Json
from curator.core.review.inbox import Decision
from curator.core.review.proposal import Choice, Proposal
from curator.core.sources.checking import passed_over
from curator.core.text.display import one_line
from curator.core.text.names import shortened

_target_option = click.option("--target", metavar="PATH", help="The document to update or link.")
_since_option = click.option(
    "--since", metavar="REF", help="Needed for a question from `curator review --since REF`."
)
_params_option = click.option(
    "--params", metavar="JSON", help="Adjust the answer, such as a name or a text."
)


@command
@click.option(
    "--kind", metavar="KIND", shell_complete=completing.kinds, help="Only questions of this kind."
)
def inbox(session: Session, kind: str | None) -> None:
    """List the questions that wait for your decision, the most important first.

    Each line has the question's key, the suggested choice and a title. Pass the key, or a unique
    prefix of it, to `curator show` and `curator decide`.

    \b
    Examples:
      curator inbox
      curator inbox --kind conflict --json
    """
    list_questions(session, kind, "Nothing is waiting. `curator propose FILE` adds a draft.")


def list_questions(session: Session, kind: str | None, if_none: str) -> None:
    survey = session.desk.inbox.survey(kind)
    unread = passed_over(session.desk.sources, afresh=False)
    for fault in dict.fromkeys([*(f for f in unread if f.severity != "info"), *survey.faults]):
        output.warn(str(fault))

    def as_text() -> None:
        if columns := output.terminal_width():
            _fitted(survey.proposals, columns)
        else:
            width = min(max((len(p.key) for p in survey.proposals), default=0), 48)
            output.lines(f"{p.key:{width}}  {p.suggested:11} {p.title}" for p in survey.proposals)
        if not survey.proposals:
            output.warn(if_none)
        elif columns:
            output.warn("\nFor a question's evidence and choices, run `curator show KEY`.")

    session.show([proposal.to_json() for proposal in survey.proposals], as_text)


def _fitted(proposals: Sequence[Proposal], columns: int) -> None:
    """One row a line, measured in the terminal's cells."""
    from rich.cells import cell_len, set_cell_size

    keys = [proposal.key for proposal in proposals]
    width = min(max(map(cell_len, keys), default=0), columns * 2 // 5)
    for proposal, key in zip(proposals, shortened(keys, width), strict=True):
        start = key + " " * (width - cell_len(key)), f"  {proposal.suggested:11} "
        title, room = one_line(proposal.title), columns - cell_len("".join(start)) - 1
        if cell_len(title) > room > 1:
            title = set_cell_size(title, room - 1).rstrip() + "…"
        output.line((start[0], "cyan"), (start[1], "bold"), title)


@command
@click.argument("key", shell_complete=completing.open_keys)
@_target_option
@_params_option
@_since_option
def show(
    session: Session, key: str, target: str | None, params: str | None, since: str | None
) -> None:
    """Show a question, its evidence, and what each choice would write. KEY may be a prefix.

    \b
    Examples:
      curator show learning:pool-exhausted
      curator show pool --params '{"dimensions": {"solution": false}}'
    """
    session.desk.since = since
    proposal = session.desk.inbox.get(key, _params(session, target, params))
    previews = {choice.name: _preview(session, proposal, choice) for choice in proposal.choices}

    def as_text() -> None:
        output.line((proposal.title, "bold"), (f"  {proposal.key}", "dim"))
        output.line("suggested: ", (proposal.suggested, "bold"), f". {proposal.reason}")
        if opinion := proposal.opinion:
            output.line((f"Suggested by {opinion.by}.", "dim"))
            output.lines(f"  “{one_line(quote)}”" for quote in opinion.quotes)
        for rival in proposal.rivals:
            output.line(
                (f"{rival.who} chose {rival.choice} on {rival.when[:10]}. {rival.why}", "yellow")
            )
        output.lines(["", *proposal.evidence.describe()])
        for name, preview in previews.items():
            label = proposal.choice(name).label  # as the app and the reason call it
            also = "" if label == name.replace("-", " ") else f" ({label})"
            told = preview["summary"] or preview["unavailable"]
            output.line((f"\n── {name}{also}: ", "bold"), told)
            output.lines(preview["notes"])
            output.show_diff(preview["diff"])
        if output.terminal_width():
            output.warn(f"\nTo answer: curator decide {shlex.quote(proposal.key)} CHOICE")

    diffs = {name: preview["diff"] for name, preview in previews.items()}
    shown = {"evidence": proposal.evidence.to_json(), "diffs": diffs, "previews": previews}
    session.show(proposal.to_json() | shown, as_text)


@command
@click.argument("key", shell_complete=completing.open_keys)
@click.argument("choice", shell_complete=completing.choices)
@_target_option
@_params_option
@_since_option
@why_option
@dry_run_option
def decide(
    session: Session,
    key: str,
    choice: str,
    target: str | None,
    params: str | None,
    since: str | None,
    why: str,
    dry_run: bool,
) -> None:
    """Answer a question with one of its choices. KEY may be a prefix.

    \b
    Examples:
      curator decide learning:pool-exhausted update --dry-run
      curator decide pool update --target docs/solutions/patterns/retry-budget.md
      curator decide readme-typo skip --why "too small to keep"
    """
    session.desk.since = since
    questions = session.desk.inbox
    proposal = questions.get(key, _params(session, target, params))
    plan = questions.plan(proposal, choice)
    carry_out(session, questions.answer(proposal, choice, plan, why), dry_run)


@command
@click.argument("key", shell_complete=completing.decided_keys)
@why_option
@dry_run_option
def reopen(session: Session, key: str, why: str, dry_run: bool) -> None:
    """Withdraw a decision, yours or a teammate's, so that the question is asked again.

    A draft returns to the inbox. Edits to documents stay; use `curator undo` to revert those.

    \b
    Examples:
      curator reopen learning:readme-typo --why "it has happened twice more"
    """
    carry_out(session, session.desk.inbox.withdrawal(key, why), dry_run)


def carry_out(session: Session, decision: Decision, dry_run: bool) -> None:
    """Write a decision and name the write, or only show it."""
    for note in decision.plan.notes:
        output.warn(note)
    if dry_run:
        diff = decision.changes.diff()
        session.show(decision.to_json(None) | {"diff": diff}, lambda: output.show_diff(diff))
    else:
        operation = session.desk.inbox.commit(decision)
        session.show(decision.to_json(operation), lambda: output.show_written(operation))
        if (step := decision.plan.report.get("next")) and not session.as_json:
            output.line((step, "dim"))


def _preview(session: Session, proposal: Proposal, choice: Choice) -> Json:
    try:
        plan = session.desk.inbox.plan(proposal, choice.name)
    except CuratorError as error:
        return {"summary": None, "notes": [], "diff": "", "unavailable": str(error)}
    notes, diff = list(plan.notes), plan.changes.diff()
    return {"summary": plan.summary, "notes": notes, "diff": diff, "unavailable": None}


def _params(session: Session, target: str | None, text: str | None) -> Json:
    try:
        params = json.loads(text or "{}")
    except (ValueError, RecursionError) as error:
        raise BadInput("bad-params", f"--params is not valid JSON: {error}") from None
    if not isinstance(params, dict):
        raise BadInput("bad-params", '--params must be a JSON object, such as {"target": "…"}')
    if target:
        # As typed from here if that is a file; else as curator prints it, from the root.
        from_here = session.desk.workspace.tree.relative(Path(target))
        params["target"] = from_here if from_here and Path(target).is_file() else target
    return params
