"""Renaming, moving or folding a topic, with the graph made again in the same operation."""

from dataclasses import replace

from curator.core.graph.judgments import KIND
from curator.core.graph.library import Graph
from curator.core.graph.questions.judgment import JudgmentKind
from curator.core.problems import BadInput
from curator.core.review.inbox import Decision, Inbox
from curator.core.review.proposal import Params
from curator.core.store.progress import Progress


def reshaped(
    graph: Graph,
    inbox: Inbox,
    topic_id: str,
    choice: str,
    params: Params,
    progress: Progress | None = None,
) -> Decision:
    """Unlike an answer in the Inbox, this may follow an earlier verdict, which it supersedes."""
    proposal = JudgmentKind(graph).examine(f"{KIND}:{topic_id}", params)
    if proposal is None:
        raise BadInput("unknown-topic", f"there is no topic {topic_id}; build the graph again")
    plan = replace(inbox.plan(proposal, choice), notes=())
    decision = inbox.answer(proposal, choice, plan)
    after = decision.changes.over(graph.workspace.tree)
    build = graph.build(confirmed=True, tree=after, progress=progress)
    return replace(decision, changes=decision.changes + build.changes)
