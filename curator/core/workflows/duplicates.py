"""The pairs of learnings that may teach one lesson, in this repository or across the fleet."""

from typing import TYPE_CHECKING

from curator.core.learnings.base import Base
from curator.core.learnings.duplicates.finder import SURE_FROM, clusters
from curator.core.learnings.duplicates.listing import key_of, open_pairs
from curator.core.problems import Json

if TYPE_CHECKING:
    from curator.core.workflows.fleet_learnings import FleetWorkspace


def duplicate_report(
    base: Base, limit: int | None = None, whole: "FleetWorkspace | None" = None
) -> list[Json]:
    """Likeliest first. `whole` is the workspace of `base`, if that is the whole fleet's."""
    pairs = open_pairs(base)
    likely = [pair for pair in pairs if pair.is_likely]
    cluster_of = clusters(likely)
    numbers = {cluster: n for n, cluster in enumerate(dict.fromkeys(cluster_of.values()), 1)}
    rows: list[Json] = [
        pair.to_json()
        | {
            "key": key_of(base, pair.a, pair.b),
            "cluster": numbers[cluster_of[pair.a]] if pair.is_likely else None,
        }
        for pair in pairs[:limit]
    ]
    if whole is None:
        return rows
    learnt_in = {numbers[cluster]: set(map(whole.repository_of, cluster)) for cluster in numbers}
    for row in rows:
        own = set(map(whole.repository_of, (row["a"], row["b"])))
        row["repositories"] = sorted(learnt_in.get(row["cluster"], own))
        if own != {whole.root.name}:
            row["key"] = None  # only our own learnings can be consolidated from here
    return [whole.real(row) for row in rows]


def odds(pair: Json) -> str:
    """Likeness and points are two measures; where they disagree, it is a close call."""
    if "relation" in pair:
        return str(pair["relation"])
    if pair["points"] >= 3 and pair["similarity"] >= SURE_FROM:
        return "likely"
    return "close call" if pair["cluster"] or pair["points"] >= 4 else "unlikely"
