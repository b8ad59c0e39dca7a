"""A workspace at a glance: what was found, what waits, what is stale, and what to do next."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, NamedTuple

from curator.core.graph import wire
from curator.core.problems import CuratorError, Finding, Json
from curator.core.sources.checking import passed_over
from curator.core.sources.kinds import all_sources
from curator.core.sources.locating import Sources
from curator.core.store.layout import FLEET_FILE
from curator.core.store.workspace import Workspace
from curator.core.text.display import counted

if TYPE_CHECKING:
    from curator.core.graph.library import Graph
    from curator.core.review.inbox import Inbox

_QUICK_DOCUMENTS = 500
_QUICK_FLEET_BYTES = 1_000_000


@dataclass(frozen=True)
class Found:
    """`files` is how many documents `path` holds; `told` says it in words."""

    kind: str
    path: str
    files: int
    told: str


class Step(NamedTuple):
    command: str
    purpose: str


@dataclass(frozen=True)
class Status:
    """Unless `is_whole`, the questions and the staleness that take long to find are left out."""

    found: Sequence[Found]
    waiting: Mapping[str, int]
    stale: Sequence[str]
    faults: Sequence[Finding]
    next: Sequence[Step]
    is_whole: bool
    groups: Mapping[str, int]
    """The questions by what is asked, with those that the inbox lists only later."""

    def to_json(self) -> Json:
        return asdict(self) | {"next": [step._asdict() for step in self.next]}


def found_in(workspace: Workspace) -> list[Found]:
    """Opens no document, so a first screen can afford it."""
    sources, found = Sources(workspace), []
    for source in (source for source in all_sources() if source.noun):
        for place in filter(workspace.tree.exists, sources.places(source)):
            if not source.is_counted:
                found.append(Found(source.name, place, 1, source.noun))
            elif number := len(sources.stamps_at(place, source)):
                found.append(Found(source.name, place, number, counted(number, source.noun)))
    return found


def totals(found: Sequence[Found]) -> dict[str, list[str]]:
    """The places of each source, under words for all that they hold, such as "12 learnings"."""
    told = {}
    for source in all_sources():
        if own := [one for one in found if one.kind == source.name]:
            number = sum(one.files for one in own)
            words = counted(number, source.noun) if source.is_counted else source.noun
            told[words] = [one.path for one in own]
    return told


def status_of(workspace: Workspace, inbox: "Inbox", graph: "Graph", whole: bool = False) -> Status:
    """A small workspace is always looked at whole."""
    unread = passed_over(Sources(workspace))
    found, fleet = found_in(workspace), workspace.tree.stamp(FLEET_FILE)
    is_small = sum(one.files for one in found) <= _QUICK_DOCUMENTS
    whole = whole or (is_small and (fleet is None or fleet.size <= _QUICK_FLEET_BYTES))
    survey = inbox.survey(costly=None if whole else False)
    waiting = dict(Counter(proposal.kind for proposal in survey.proposals).most_common())
    groups = {str(group): count for group, count in survey.counts().items()}
    stale = [f"{p.path}: {p.reason}" for p in survey.proposals if p.kind == "stale"]
    outdated = _outdated(graph) if whole and workspace.tree.exists(wire.GRAPH) else ""
    faults = list(dict.fromkeys([*unread, *survey.faults]))
    steps = list(_steps(workspace, bool(outdated), bool(faults)))
    if waiting:
        questions = counted(sum(groups.values()), "question")
        steps.insert(0, Step("curator", f"answer {'' if whole else 'at least '}{questions}"))
    if not found and not unread:
        steps.append(Step("curator demo", "try it on a sample"))
    if not whole:
        slow = "duplicates, similar entries" if fleet else "duplicates"
        steps.append(Step("curator status --all", f"also find {slow}, stale files"))
    return Status(found, waiting, [*filter(None, [outdated]), *stale], faults, steps, whole, groups)


def _outdated(graph: "Graph") -> str:
    try:
        staleness = graph.stale()
    except CuratorError as error:
        return str(error)
    return f"the graph: {staleness.reason}" if staleness else ""


def _steps(workspace: Workspace, old_graph: bool, faults: bool) -> Iterator[Step]:
    from curator.core.workflows.setup.faults import setup_faults
    from curator.core.workflows.setup.guidance import is_given

    if faults:
        yield Step("curator check", "see what is wrong")
    if old_graph:
        yield Step("curator graph build", "update the graph")
    if setup_faults(workspace):
        yield Step("curator init", "fix git's merge driver or the agents' MCP entries")
    elif not is_given(workspace.tree):
        yield Step("curator init", "let agents search and propose knowledge")
