"""The tools by which an agent that is already running can be the judge. They run no client."""

from typing import Annotated

from pydantic import Field

from curator.core import Desk
from curator.core.problems import BadInput, Json
from curator.core.text.display import one_line
from curator.core.text.source import Source
from curator.core.workflows.judging import Selection
from curator.mcp.replies import page_of

_IDS_LISTED = 20


def judge_request(
    desk: Desk,
    kind: Annotated[str | None, Field(description="Such as learning or duplicate.")] = None,
    id: Annotated[str | None, Field(description="By default, the first that is open.")] = None,
    start_line: Annotated[int, Field(ge=1)] = 1,
) -> Json:
    """Get something to judge, when a person asks you to be curator's judge.

    The `prompt` holds the task, the texts and the form of the reply. Unless `next_line` is null,
    call again with the `id` and that `start_line` to read the rest. Give your reply to
    `judge_answer`, and go on until `open` is 0: answers may raise further requests.
    """
    requests = {request.id: request for request in desk.judging.requests(Selection(kind))}
    if id and id not in requests:
        message = f"no open request has the id {one_line(id, 60)!r}; call again without an id"
        raise BadInput("not-found", message)
    if not requests:
        return {"open": 0}
    request = requests[id or next(iter(requests))]
    page = page_of(Source.decode(request.prompt.encode(errors="replace"), ""), start_line, None)
    return {
        "open": len(requests),
        "others": [name for name in requests if name != request.id][:_IDS_LISTED],
        "id": request.id,
        "task": request.task,
        "next_line": page.get("next_line"),
        "prompt": page["text"],
    }


def judge_answer(
    desk: Desk,
    id: Annotated[str, Field(description="The id of the request.")],
    answer: Annotated[str, Field(max_length=200_000, description="One JSON object a line.")],
    model: Annotated[str, Field(max_length=50, description="Your model's name.")],
) -> Json:
    """Answer a request from `judge_request`, in the form that its prompt asks for.

    Valid answers are stored under your name, as suggestions: a person still decides. `faults` says
    why any was left out, and those items come up again.
    """
    by = f"{model.strip()} (agent)" if model.strip() else "an agent"
    return desk.judging.accept([(id, answer)], by, Selection()).to_json()


TOOLS = (judge_request, judge_answer)
