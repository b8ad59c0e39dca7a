"""Asking a model about all that a workspace raises, and storing what it answers."""

import json
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from typing import Protocol

from curator.core.judge.answers import Answers, stored
from curator.core.judge.replies import objects_in, read_reply
from curator.core.judge.requests import Request, batched
from curator.core.judge.task import BUILT_IN, AnyItem
from curator.core.problems import CuratorError, Json
from curator.core.review.dispute import Dispute
from curator.core.review.inbox import Inbox
from curator.core.review.proposal import Proposal
from curator.core.store.history import History
from curator.core.store.progress import Progress
from curator.core.store.workspace import Workspace
from curator.core.text.display import counted, one_line, printable
from curator.core.text.tokens import estimate_tokens

UNNAMED = "a model"
AT_ONCE = 4
_FAILURES_IN_A_ROW = 3
"""After so many, the client is taken to be logged out or over its limit, and the run ends."""
_SECONDS_BETWEEN_REPORTS = 0.2


class Model(Protocol):
    @property
    def name(self) -> str:
        """Stored with its answers, so it holds no local path."""
        ...

    def ask(self, prompt: str, cancelled: threading.Event) -> str:
        """The reply. Raises a `CuratorError` that names the cause, and soon once cancelled."""
        ...


@dataclass
class Outcome:
    """`asked`, `answered` and `failed` count items. `tokens` is of prompts and replies.

    group: what the operations that stored the answers share, so that they are undone together.
    """

    asked: int = 0
    answered: int = 0
    tokens: int = 0
    faults: list[str] = field(default_factory=list)
    group: str = ""

    @property
    def failed(self) -> int:
        return self.asked - self.answered

    def to_json(self) -> Json:
        counts = {"asked": self.asked, "answered": self.answered, "failed": self.failed}
        group = self.group if self.answered else None
        return {**counts, "tokens": self.tokens, "faults": self.faults, "group": group}


@dataclass(frozen=True)
class Selection:
    """What to ask about: one question, those of one kind, or else all, the branch's too."""

    kind: str | None = None
    proposal: Proposal | None = None


def described(requests: Sequence[Request]) -> str:
    """What a person is told before they agree to send these."""
    items = counted(sum(len(request.items) for request in requests), "item")
    tokens = sum(request.tokens for request in requests)
    return (
        f"{items} to judge: about {tokens:,} tokens in {counted(len(requests), 'request')}. "
        "Excerpts of this workspace's files are sent, with credentials masked. The answers may "
        "lead to further requests."
    )


class Judging:
    def __init__(
        self, workspace: Workspace, inbox: Inbox, history: History, warn: Callable[[str], None]
    ) -> None:
        self._workspace = workspace
        self._inbox = inbox
        self._history = history
        self._warn = warn

    def requests(self, selection: Selection, limit: int | None = None) -> list[Request]:
        """What is still to be asked, `limit` items at most. Answers may raise further requests."""
        for fault in Answers.of(self._workspace.tree).faults:  # these will be asked again
            self._warn(str(fault))
        return batched(self._open_items(selection)[:limit])

    def run(
        self, model: Model, selection: Selection, progress: Progress, limit: int | None = None
    ) -> Outcome:
        """Ask until nothing is left. Each reply is stored as it comes, so a rerun resumes.

        `progress` may raise to cancel.
        """
        outcome, tried = self._new_outcome(), set[str]()
        while True:
            items = [item for item in self._open_items(selection) if item.id not in tried]
            items = items[: None if limit is None else limit - len(tried)]
            tried.update(item.id for item in items)
            if not items or not self._ask(model, batched(items), outcome, progress):
                return outcome

    def accept(self, replies: Iterable[tuple[str, str]], by: str, selection: Selection) -> Outcome:
        """Store replies that were got elsewhere, each with the id of its request.

        One answer may raise the request that another replies to, so the replies that fit no open
        request are tried again once the others are stored.
        """
        outcome, asked, waiting = self._new_outcome(), set[AnyItem](), list(replies)
        while waiting:
            before, items = outcome.answered, self._open_items(selection)
            requests = {request.id: request for request in batched(items)}
            unmatched = []
            for name, text in waiting:
                if request := requests.get(name) or _rebatched(name, text, items):
                    asked.update(request.items)
                    self._keep(name, request, self._news_in(text), by, outcome)
                else:
                    unmatched.append((name, text))
            waiting = unmatched
            if outcome.answered == before:
                break
        known = Answers.of(self._workspace.tree)
        unusable = [fault for name, text in waiting if (fault := _why_unused(name, text, known))]
        outcome.asked = len({item.id for item in asked}) + len(unusable)
        outcome.answered = len({item.id for item in asked if known.get(item)})
        outcome.faults += unusable
        return outcome

    def _news_in(self, text: str) -> str:
        """Less the answers that are stored already, as when a mended file is imported again."""
        known, found = Answers.of(self._workspace.tree), list(objects_in(text))
        news = [one for one in found if not known.has(str(one["id"]))]
        return json.dumps(news) if 0 < len(news) < len(found) else text

    def _new_outcome(self) -> Outcome:
        return Outcome(group=f"judge-{self._workspace.timestamp()}")

    def _open_items(self, selection: Selection) -> list[AnyItem]:
        items: list[AnyItem] = []
        proposal = selection.proposal
        if proposal and isinstance(proposal.evidence, Dispute):
            return []
        name = proposal.kind if proposal else selection.kind
        wanted = self._inbox.kinds(name)
        for kind in wanted if name else self._inbox.every_kind():
            try:
                items += kind.items_for(proposal) if proposal else kind.items()
            except CuratorError as error:  # one kind's trouble holds up no other's questions
                if kind in wanted:  # to have no branch to review is no trouble
                    self._warn(str(error))
        answers = Answers.of(self._workspace.tree)
        return list({item.id: item for item in items if not answers.get(item)}.values())

    def _ask(
        self, model: Model, requests: Sequence[Request], outcome: Outcome, progress: Progress
    ) -> bool:
        """Whether the model is still worth asking."""
        waiting, running = list(reversed(requests)), dict[Future[str], Request]()
        total, done, failures = sum(len(request.items) for request in requests), 0, 0
        outcome.asked += total
        cancelled = threading.Event()
        with ThreadPoolExecutor(AT_ONCE) as pool:
            try:
                while running or (waiting and failures < _FAILURES_IN_A_ROW):
                    while waiting and len(running) < AT_ONCE and failures < _FAILURES_IN_A_ROW:
                        request = waiting.pop()
                        running[pool.submit(model.ask, request.prompt, cancelled)] = request
                    progress(f"Asking {model.name}", done, total)
                    for future in wait(running, _SECONDS_BETWEEN_REPORTS, FIRST_COMPLETED).done:
                        request = running.pop(future)
                        done += len(request.items)
                        is_answered = self._take(future, request, model.name, outcome)
                        failures = 0 if is_answered else failures + 1
            finally:
                cancelled.set()
        progress(f"Asking {model.name}", total, total)
        if waiting:
            left = counted(len(waiting), "request")
            outcome.faults.append(f"{left} not sent, since the last {failures} failed")
        return not waiting

    def _take(self, future: Future[str], request: Request, by: str, outcome: Outcome) -> bool:
        try:
            text = future.result()
        except CuratorError as error:
            if str(error) not in outcome.faults:
                outcome.faults.append(str(error))
            return False
        return self._keep(request.id, request, text, by, outcome)

    def _keep(self, name: str, request: Request, text: str, by: str, outcome: Outcome) -> bool:
        """Store the sound answers of a reply, and name the others. Whether there were any."""
        tree = self._workspace.tree
        known = Answers.of(tree)
        outcome.tokens += request.tokens + estimate_tokens(text)
        reply = read_reply(_storable(text), {item.id: item for item in request.items})
        outcome.faults += (f"{name}: {fault}" for fault in reply.faults)
        unanswered = [item for item in request.items if not known.get(item)]
        missing = [i for i in unanswered if i not in reply.answers and i.id not in reply.rejected]
        if missing and (reply.answers or reply.rejected):
            left = counted(len(missing), "item")
            outcome.faults.append(f"{name}: the reply leaves out {left}; it may be cut short")
        if new := {item: reply.answers[item] for item in unanswered if item in reply.answers}:
            by = _attributed(by)
            changes = stored(tree, new, by, self._workspace.timestamp())
            summary = f"Store {counted(len(new), 'answer')} from {by}"
            self._history.apply(changes, summary, outcome.group)
        outcome.answered += len(reply.answers)
        return bool(reply.answers)


def _rebatched(name: str, text: str, items: Sequence[AnyItem]) -> Request | None:
    """The open items that a reply answers, though they have since been batched otherwise."""
    task, named = name.rpartition("-")[0], _ids_in(text)
    own = tuple(item for item in items if item.task.name == task and item.id in named)
    return Request(own) if own else None


def _why_unused(name: str, text: str, known: Answers) -> str | None:
    """None if the reply was imported before, which is no fault."""
    if not (named := _ids_in(text)):
        return f"{one_line(name, 60)}: no open request has this id, and the reply holds no answer"
    if all(map(known.has, named)):
        return None
    return f"{one_line(name, 60)}: no open request has this id; if files have changed, export again"


def _storable(text: str) -> str:
    """JSON can spell half of a surrogate pair, which no UTF-8 file can hold."""
    found = json.dumps(list(objects_in(text)), ensure_ascii=False)
    return text if found == (whole := found.encode(errors="replace").decode()) else whole


def _ids_in(text: str) -> set[str]:
    return {str(found["id"]) for found in objects_in(text)}


def _attributed(by: str) -> str:
    """No model may pass for the built-in comparison."""
    by = printable(one_line(by, 60))
    return by if by and by != BUILT_IN else UNNAMED
