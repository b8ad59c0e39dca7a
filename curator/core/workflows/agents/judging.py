"""An agent's part in a graph build. Its answers replace curator's suggestions, not a verdict."""

from collections.abc import Mapping
from typing import NamedTuple

from curator.core.graph import wire
from curator.core.graph.judgments import COLLECTIONS, Judges, checked, run_folder
from curator.core.graph.library import Graph
from curator.core.graph.model import CATEGORIES
from curator.core.problems import BadInput, Json, Refusal
from curator.core.review.screening import REFUSE
from curator.core.store.changeset import ChangeSet
from curator.core.text.names import did_you_mean


class Sort(NamedTuple):
    """`listed_as` names its list in the stage's file; `fields` are those of an answer."""

    listed_as: str
    fields: Mapping[str, str]


_LEVEL, _SHARE, _FLAG = "high, medium or low", "a number from 0 to 1", "true or false"
SORTS = {
    "topics": Sort(
        "topic_inputs",
        {"name": "text", "parent": "a topic's key, or null", "importance_score": _SHARE},
    ),
    "domains": Sort("domain_candidates", {"name": "text", "topicIds": "a list of topics' keys"}),
    "pages": Sort(
        "pages",
        {"category": ", ".join(sorted(CATEGORIES)), "importance": _LEVEL, "labels": "a list"},
    ),
    "concepts": Sort(
        "doc_comment_candidates", {"name": "text", "confidence": _LEVEL, "accepted": _FLAG}
    ),
    "entities": Sort("heading_candidates", {"accepted": _FLAG}),
    "claims": Sort("claim_sections", {"accepted": _FLAG, "importance_score": _SHARE}),
    "edges": Sort("cross_link_candidates", {"weight": _SHARE}),
}
_STAGE_OF = {name: stage for stage, names in COLLECTIONS.items() for name in names}
_FOLDER = run_folder(None)


def unanswered(graph: Graph, collection: str) -> list[Json]:
    """Worked out from the files as they are now. Writes nothing."""
    judges = Judges.read(graph.workspace.tree, _FOLDER)
    found = _candidates(graph, collection)
    return [one for key, one in found.items() if not judges.has_heard_of(collection, key)]


def answering(graph: Graph, collection: str, answers: Mapping[str, Json]) -> ChangeSet:
    """Adds to the judgments that the next build reads, unless they would make it fail."""
    known = _candidates(graph, collection)
    for key, answer in answers.items():
        if key not in known:
            message = f"{key!r} is not a candidate_key among the {collection}."
            raise BadInput("unknown-candidate", message + did_you_mean(key, known))
        _check(collection, key, answer)
    stage, tree = _STAGE_OF[collection], graph.workspace.tree
    judged = _not_yet_built(Judges.read(tree, _FOLDER), stage)
    judged[collection] |= answers
    data = wire.dump({"schema_version": "guild.knowledge.judgments.v1", "stage": stage, **judged})
    changes = ChangeSet.put(tree, f"{_FOLDER}/{stage}-judgments.json", data)
    try:
        graph.build(confirmed=True, replace=True, tree=changes.over(tree))
    except Refusal as refusal:
        message = f"the answers were not saved, because with them {refusal.message}"
        raise BadInput("bad-judgment", message) from None
    return changes


def _candidates(graph: Graph, collection: str) -> dict[str, Json]:
    stage = _STAGE_OF[collection]
    changes = graph.build(confirmed=True, phase="round2" if stage == "k5" else "round1").changes
    path = f"{_FOLDER}/{stage}-candidates.json"
    listed = wire.load(changes.over(graph.workspace.tree), path, "delete it") or {}
    return {one["candidate_key"]: one for one in listed[SORTS[collection].listed_as]}


def _check(collection: str, key: str, answer: Json) -> None:
    fields = SORTS[collection].fields
    if not answer or not answer.keys() <= fields.keys():
        wanted = "; ".join(f"{name} ({what})" for name, what in fields.items())
        raise BadInput("bad-judgment", f"the answer on {key} takes one or more of: {wanted}")
    REFUSE.applied_to(wire.dump(checked(answer, key, None)), key)


def _not_yet_built(judges: Judges, stage: str) -> dict[str, Json]:
    """Those that a build has kept must go, or they would pass for answers on today's evidence."""
    waiting = {}
    for collection in COLLECTIONS[stage]:
        _, origin, offered = judges.offered.get(collection, ("", "", {}))
        built = {
            k for k, kept in judges.kept.get(collection, {}).items() if kept["origin"] == origin
        }
        waiting[collection] = {key: answer for key, answer in offered.items() if key not in built}
    return waiting
