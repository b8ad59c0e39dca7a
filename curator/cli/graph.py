"""The knowledge graph: building it, and asking it."""

import contextlib
from typing import TYPE_CHECKING

import click

from curator.cli import output
from curator.cli.session import Session, command, dry_run_option, group
from curator.core.graph.api import RECALL, node_json
from curator.core.problems import CuratorError, Json
from curator.core.text.display import counted, one_line

if TYPE_CHECKING:
    from curator.core.graph.api import Build, Cost, Phase
    from curator.core.store.history import Operation

_STAGES = {
    "k1": "claims",
    "k2": "pages",
    "k3": "diagrams",
    "k4": "topics",
    "k5": "links",
    "k6": "recall",
}
_RENEW = "Run `curator graph build` to update it."
_UP_TO_DATE = "The graph is up to date."
_WHAT_TO_COMMIT = (
    "Commit .guild/indexes/ if agents or teammates read the graph. Otherwise add it to "
    ".gitignore; a build can always make it again."
)
_replace_option = click.option(
    "--replace", is_flag=True, help="Overwrite what another tool added to the graph."
)


@group
def graph() -> None:
    """Build and query the knowledge graph, which is kept in .guild/indexes/.

    \b
    Examples:
      curator graph build
      curator graph topics
      curator graph query connection pool
    """


@command
@_replace_option
@dry_run_option
def scan(session: Session, replace: bool, dry_run: bool) -> None:
    """Record only the code's structure: files, functions, classes and imports.

    \b
    Examples:
      curator graph scan --dry-run
    """
    made = session.desk.graph.scan(replace=replace)
    operation = _write(session, made, dry_run)
    session.show({"files": made.files, **_report(made, operation)}, lambda: _tell(made, operation))


@command
def gate(session: Session) -> int:
    """Check whether the repository is small enough to build a graph of.

    The result is pass, confirm (build needs --yes) or abort (exit 1).

    \b
    Examples:
      curator graph gate && curator graph build --yes
    """
    cost = session.desk.graph.gate()
    session.show(cost.to_json(), lambda: _tell_cost(cost))
    return int(cost.gate == "abort")


@command
def stale(session: Session) -> None:
    """Say whether the graph is out of date, and which parts of it.

    \b
    Examples:
      curator graph stale --json
    """
    found = session.desk.graph.stale()
    stages = [f"{_STAGES[stage]} ({stage})" for stage in sorted(found.stages)]
    parts = ", ".join([*stages, "structure"] if found.structure else stages)
    told = f"The graph is out of date: {found.reason}.\nAffected: {parts}.\n{_RENEW}"
    session.show(found.to_json(), lambda: output.line(told if found else _UP_TO_DATE))


@command
@click.option("-y", "--yes", is_flag=True, help="Build even if the repository is large.")
@click.option("--run-id", metavar="ID", help="Keep candidates and judgments in .guild/runs/ID/.")
@click.option(
    "--phase",
    type=click.Choice(["round1", "round2", "finalize"]),
    help="Run one phase, so that an agent can judge in between.",
)
@_replace_option
@dry_run_option
def build(
    session: Session,
    yes: bool,
    run_id: str | None,
    phase: "Phase | None",
    replace: bool,
    dry_run: bool,
) -> int:
    """Build the graph: group the documents and code by topic, and link them.

    \b
    Examples:
      curator graph build
      curator graph build --phase round1 --run-id monday
    """
    desk = session.desk
    cost = desk.graph.gate()
    if not cost.allows(yes):
        session.show(cost.to_json(), lambda: _tell_cost(cost))
        hint = " Add --yes to build it anyway." if cost.gate == "confirm" else ""
        output.warn(f"Nothing was built.{hint}")
        return 1
    is_first = not desk.workspace.tree.exists(RECALL)
    made = desk.graph.build(confirmed=yes, run_id=run_id, phase=phase, replace=replace)
    operation = _write(session, made, dry_run)
    pending, concepts = (len(desk.inbox.survey(k).proposals) for k in ("judgment", "concept"))

    def as_text() -> None:
        _tell(made, operation)
        if operation and is_first and RECALL in operation.changed:
            output.line(_WHAT_TO_COMMIT)
        if pending or concepts:
            waiting = f"{counted(concepts, 'suggested page')} and {counted(pending, 'question')}"
            output.line(f"The Inbox has {waiting} about the graph. Run `curator` to review them.")
            output.line("`curator judge` asks your model to name the topics and write the pages.")

    session.show({**_report(made, operation), "pending": pending, "concepts": concepts}, as_text)
    return 0


@command
@click.argument("words", nargs=-1, required=True)
@click.option(
    "--limit",
    type=click.IntRange(min=1),
    default=20,
    metavar="N",
    help="Show at most N results.  [default: 20]",
)
def query(session: Session, words: tuple[str, ...], limit: int) -> None:
    """Search the graph for topics, pages and code.

    \b
    Examples:
      curator graph query connection pool
      curator graph query retry --limit 5 --json
    """
    from curator.core.graph.api import excerpt

    asked = " ".join(words)
    hits = session.desk.graph.query(asked, limit)
    with contextlib.suppress(CuratorError):  # `stale` names a bad setting; the hits are good
        if stale := session.desk.graph.stale():
            output.warn(
                f"The graph is out of date ({stale.reason}), so results may be missing. {_RENEW}"
            )

    def as_text() -> None:
        for node, anchor, _ in hits:
            text = one_line(excerpt(node, asked), 70)
            output.line((f"{node.type:10}", "dim"), text, "  ", (anchor, "cyan"))
        if not hits:
            output.warn("Nothing in the graph matches these words.")

    session.show([hit.to_json() for hit in hits], as_text)


@command
def topics(session: Session) -> None:
    """Print the tree of topics, with the number of files in each.

    To rename, move or merge a topic, pass its id to `curator decide` as shown below. Then
    build again.

    \b
    Examples:
      curator graph topics
      curator decide judgment:topic:10bc8105 rename --params '{"name": "Payments"}'
      curator decide judgment:topic:10bc8105 move --params '{"parent": "Billing"}'
      curator decide judgment:topic:10bc8105 fold --params '{"into": "Billing"}'
    """
    tree = session.desk.graph.topics()

    def as_text() -> None:
        for node, depth, sources, _ in tree:
            output.line((node.id, "dim"), f" {sources:4}  {'  ' * depth}{node.name}")
        if removed := session.desk.graph.removed_topics():
            output.line("\nYour model removed or merged these topics.")
            output.line("To restore one, run `curator decide judgment:ID accept`.")
            for node in removed:
                output.line((node.id, "dim"), f"       {node.name}")

    session.show([{**node_json(b.node), "sources": b.sources} for b in tree], as_text)


def _write(session: Session, made: "Build", dry_run: bool) -> "Operation | None":
    for path, reason in made.skipped:
        output.warn(f"{path}: skipped: {reason}")
    if notice := session.desk.graph.layout_notice():
        output.warn(notice)
    return session.write(made.changes, made.summary, dry_run)


def _report(made: "Build", operation: "Operation | None") -> Json:
    return {
        "nodes": len(made.graph.nodes),
        "edges": len(made.graph.edges),
        "skipped": [skipped._asdict() for skipped in made.skipped],
        **output.written_json(made.changes, operation),
    }


def _tell(made: "Build", operation: "Operation | None") -> None:
    size = f"{counted(len(made.graph.nodes), 'node')}, {counted(len(made.graph.edges), 'edge')}"
    if operation:
        output.show_written(operation, f"{made.summary} ({size})")
    elif made.changes:
        output.lines(
            [f"{made.summary} ({size}) would write", *(f"  {p}" for p in made.changes.paths)]
        )
    else:
        output.line(f"Nothing has changed since the last run, so nothing was written ({size}).")


def _tell_cost(cost: "Cost") -> None:
    size = f"A build reads {counted(cost.files, 'file')}, or about {cost.tokens:,} tokens of text."
    output.line((cost.gate, "bold"), f": {cost.reason}. {size}")


for _subcommand in (scan, gate, stale, build, query, topics):
    graph.add_command(_subcommand)
