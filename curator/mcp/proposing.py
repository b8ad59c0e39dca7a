"""The tools that write. Each only offers something; a call that is repeated adds nothing."""

from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import Field

from curator.core import Desk
from curator.core.problems import BadInput, Json
from curator.core.text.display import counted
from curator.core.workflows.agents import judging, outcomes, proposing
from curator.core.workflows.agents.proposing import Proposed
from curator.core.workflows.submitting import deliver
from curator.mcp.looking import Collection, Draft, fit_to_show

Text = Annotated[str, Field(max_length=20_000)]


def propose_learning(desk: Desk, text: Draft) -> Json:
    """Propose a lesson that was not obvious and may come up again. A person reviews it.

    Start with a `# Title`, then sections: Problem, Root Cause, Solution, Prevention. Name the
    files, and say how you verified the fix. The reply has the `key` for `outcome`, the choice
    that is `suggested` to the person with its `reason`, and the overlap with known learnings.
    """
    reply = _deliver(desk, lambda: proposing.learning(desk.learnings, text.encode(), "text"))
    return reply | {"overlap": fit_to_show(desk, reply["overlap"])}


def propose_note(desk: Desk, text: Draft) -> Json:
    """Propose facts for the wiki: what a meeting, an interview or a study found.

    Start with a `# Title` and a `Date:` line, and write whole sentences. The note is split into
    claims, which a person reviews. The reply lists each with the page that it would go to.
    """
    return _deliver(desk, lambda: proposing.note(desk.wiki, text.encode(), "text"))


def propose_entry(
    desk: Desk,
    kind: Literal["rule", "adr", "intent"],
    text: Text = "",
    rationale: Text = "",
    question: Text = "",
    decision: Text = "",
    context: Text = "",
    consequences: Text = "",
    options: Annotated[tuple[Text, ...], Field(max_length=50)] = (),
    prose: Text = "",
) -> Json:
    """Propose an entry for the fleet: what all the team's repositories share. A person reviews it.

    A `rule` needs `text`, and may have a `rationale`. An `adr`, a decision, needs `question` and
    `decision`, and may have `context`, `consequences` and `options`. An `intent` needs `prose`.
    First `search` with kind `fleet`.
    """
    given = {"text": text, "rationale": rationale, "question": question, "decision": decision}
    given |= {"context": context, "consequences": consequences, "prose": prose}
    texts = {name: value for name, value in given.items() if value}
    return _deliver(desk, lambda: proposing.entry(desk.workspace, kind, texts, options))


def answer_graph_candidates(
    desk: Desk,
    collection: Collection,
    answers: Annotated[
        dict[str, Json],
        Field(description='By candidate_key, as in {"topic:10bc8105": {"name": "Payments"}}.'),
    ],
) -> Json:
    """Judge candidates from `graph_candidates`, using the `answer_fields` that it lists.

    Your answers replace curator's suggestions when the graph is next built. They are not final:
    a person's word overrules them.
    """
    if not answers:
        raise BadInput("usage", "`answers` is empty; give one for each candidate_key you judged")
    summary = f"Save an agent's answers on {counted(len(answers), 'graph candidate')}"

    def prepare() -> Proposed:
        return Proposed(collection, summary, judging.answering(desk.graph, collection, answers))

    deliver(desk.history, prepare)
    return {"kept": len(answers), "next": "`curator graph build` applies them."}


def _deliver(desk: Desk, prepare: Callable[[], Proposed]) -> Json:
    proposed, operation = deliver(desk.history, prepare)
    reply: Json = {"key": proposed.key, "status": "waiting", "is_new": operation is not None}
    if proposed.is_settled:
        reply |= {"status": "decided", "verdicts": outcomes.verdicts_on(desk.inbox, proposed.key)}
    return reply | proposed.report


TOOLS = (propose_learning, propose_note, propose_entry, answer_graph_candidates)
