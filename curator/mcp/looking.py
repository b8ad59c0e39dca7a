"""The tools that write nothing. A docstring is what an agent reads about its tool."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from curator.core import Desk
from curator.core.catalogs.api import PHASES, STAGES, Request, either
from curator.core.problems import BadInput, Json
from curator.core.sources.kinds import searched_sources
from curator.core.sources.kinds.instructions import DOCS
from curator.core.workflows.agents import judging, outcomes
from curator.core.workflows.agents.reading import Knowledge, fleet_entries
from curator.mcp.relevant import relevant
from curator.mcp.replies import page_of

Collection = Literal["topics", "domains", "pages", "concepts", "entities", "claims", "edges"]
Draft = Annotated[str, Field(description="Markdown.", min_length=1, max_length=200_000)]
Limit = Annotated[int, Field(ge=1, le=50)]
if TYPE_CHECKING:
    Kind = str
else:
    Kind = Literal[*(source.search_kind for source in searched_sources()), "fleet", "graph"]


def search(
    desk: Desk,
    query: Annotated[str, Field(description="Plain words; no operators.", max_length=2000)],
    kind: Kind | None = None,
    limit: Limit = 10,
) -> Json:
    """Find what the team already knows. Call this before you start a task, and on a new error.

    Without `kind` it searches learnings, wiki pages, catalogs, instructions, skills, decision
    records and the other docs; those with all the words come first and score above 1.
    A hit with a `status`, such as "deprecated", no longer holds.
    `fleet` searches the rules and decisions that the team's
    repositories share, and `graph` topics and code. Open a hit's path with `read`.
    """
    if not query.strip():
        raise BadInput("usage", "the query is empty; give a few words, such as an error message")
    if kind == "fleet":
        return {"hits": fleet_entries(desk.workspace.tree, query, limit)}
    if kind == "graph":
        return {"hits": [hit.to_json() for hit in desk.graph.query(query, limit)]}
    hits = desk.index.search(query, limit, kind)
    return {"hits": knowledge(desk).only(hit.to_json() for hit in hits)}


def read(
    desk: Desk,
    path: Annotated[str, Field(description="As `search` gives it.", min_length=1, max_length=2000)],
    start_line: Annotated[int, Field(ge=1)] = 1,
    max_lines: Annotated[int | None, Field(ge=1)] = None,
) -> Json:
    """Read a document that `search` finds, or a waiting draft.

    No other file is served. If the reply has `next_line`, call again from there for more.
    """
    return page_of(knowledge(desk).read(path), start_line, max_lines)


def select_catalogs(
    desk: Desk,
    kind: Literal["technical", "domain"],
    phase: Annotated[str, Field(description=f"For technical: {either(PHASES)}.")] = "",
    stage: Annotated[str, Field(description=f"For domain: {either(STAGES)}.")] = "",
    capabilities: Annotated[tuple[str, ...], Field(description="Such as api or database.")] = (),
    segment: tuple[str, ...] = (),
    product: tuple[str, ...] = (),
    grouper: str = "",
    include_optional: bool = False,
    explain: Annotated[bool, Field(description="Say why each file is in or out.")] = False,
) -> Json:
    """List the catalog files to `read` for a phase of technical work or a stage of product work.

    `capabilities` narrow a technical selection; `segment` and `product` a domain one.
    """
    try:
        request = Request.parse(
            kind,
            phase=phase,
            stage=stage,
            capabilities=",".join(capabilities),
            segment=",".join(segment),
            product=",".join(product),
            grouper=grouper,
            include_optional=include_optional,
        )
    except BadInput as error:  # it names a flag, which is an argument here
        raise BadInput(error.code, error.message.partition("--")[2]) from None
    selection = desk.catalogs.select(request)
    return selection.to_json(explain) | {"log": list(selection.log)}


def overlap(desk: Desk, text: Draft) -> Json:
    """Compare a draft of a learning with the known ones, without proposing it.

    `decision` is `update` if a document teaches the same lesson, `create-with-reference` if one
    is related, else `create`. Each candidate says which of five dimensions match.
    """
    return fit_to_show(desk, desk.learnings.overlap(text.encode(), "text").to_json())


def outcome(
    desk: Desk, key: Annotated[str, Field(description="As a propose tool gave it.")] = ""
) -> Json:
    """Learn what became of a proposal: whether it waits, or who decided what, and why.

    Without `key`: the latest verdicts and all that waits. People answer in their own time, so
    do not poll.
    """
    return outcomes.outcome(desk.inbox, key) if key else outcomes.recent(desk.inbox)


def graph_candidates(
    desk: Desk, collection: Collection, limit: Limit = 20, offset: Annotated[int, Field(ge=0)] = 0
) -> Json:
    """Fetch candidates for the knowledge graph that nobody has judged, with their evidence.

    Judge them with `answer_graph_candidates`, then call again for the next. Start with `topics`
    and end with `edges`, which depend on the rest.
    """
    waiting = judging.unanswered(desk.graph, collection)
    return {
        "unanswered": len(waiting),
        "answer_fields": dict(judging.SORTS[collection].fields),
        "candidates": waiting[offset : offset + limit],
    }


def knowledge(desk: Desk) -> Knowledge:
    places = (place for source in searched_sources() for place in desk.sources.places(source))
    return Knowledge(desk.graph, {place: place for place in places}, desk.sources.stamps(DOCS))


def fit_to_show(desk: Desk, overlap: Json) -> Json:
    return overlap | {"candidates": knowledge(desk).only(overlap["candidates"])}


TOOLS = (search, read, relevant, select_catalogs, overlap, outcome, graph_candidates)
