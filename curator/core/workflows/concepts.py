"""The graph's questions for a person."""

from typing import TYPE_CHECKING

from curator.core.graph.library import Graph
from curator.core.graph.questions.concept import ConceptKind
from curator.core.graph.questions.judgment import JudgmentKind
from curator.core.review.proposal import ProposalKind

if TYPE_CHECKING:
    from curator.core.wiki.library import Wiki


def proposal_kinds(graph: Graph, wiki: "Wiki") -> list[ProposalKind]:
    return [ConceptKind(graph), JudgmentKind(graph)]
