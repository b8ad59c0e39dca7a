"""One question for a person, and what each answer to it would write."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Protocol

from curator.core.judge.task import BUILT_IN, AnyItem, Opinion
from curator.core.problems import BadInput, Finding, Json
from curator.core.review.groups import Gain, Group
from curator.core.review.verdict import Verdict
from curator.core.store.changeset import ChangeSet
from curator.core.text.names import did_you_mean
from curator.core.text.source import Source

Params = Mapping[str, Any]
"""How a person adjusted a question or its answer: a target, overruled evidence, a wording."""


class Evidence(Protocol):
    def to_json(self) -> Json: ...

    def describe(self) -> Iterable[str]:
        """Plain lines for a terminal."""
        ...


@dataclass(frozen=True)
class Choice:
    """`needs` names a param without which this choice cannot be carried out."""

    name: str
    label: str
    needs: str | None = None


@dataclass(frozen=True)
class Proposal:
    """
    key: `kind:subject`. It survives an edit, and never depends on time or order.
    reason: why `suggested` is suggested.
    digest: of the evidence's substance. A verdict on another digest does not answer this.
    value: from 0 to 1; the most valuable question is asked first.
    path: the file that holds the subject.
    rivals: standing verdicts that disagree, and so have brought the question back.
    group: the heading that it is listed under. The inbox fills in its kind's.
    label: what to call it on screen, where the kind's name would mislead.
    recorded_title: what the verdict calls it, if `title` is private and must stay out of git.
    opinion: the model's, if the suggestion rests on one.
    branch: of the other git worktree that the subject waits in. `path` may then not exist here.
    """

    key: str
    title: str
    choices: tuple[Choice, ...]
    suggested: str
    reason: str
    evidence: Evidence
    digest: str
    value: float
    path: str
    params: Params = field(default_factory=dict)
    rivals: tuple[Verdict, ...] = ()
    branch: str = ""
    opinion: Opinion | None = None
    label: str = ""
    group: Group | None = None
    recorded_title: str = ""

    @property
    def kind(self) -> str:
        return self.key.partition(":")[0]

    def choice(self, name: str) -> Choice:
        for choice in self.choices:
            if choice.name == name:
                return choice
        names = [choice.name for choice in self.choices]
        message = f"{name!r} is not a choice for {self.key}; use {', '.join(names)}."
        raise BadInput("unknown-choice", message + did_you_mean(name, names))

    def to_json(self) -> Json:
        return {
            "key": self.key,
            "kind": self.kind,
            "group": self.group or Group.OTHER,
            "title": self.title,
            "choices": [choice.name for choice in self.choices],
            "suggested": self.suggested,
            "reason": self.reason,
            "suggested_by": self.opinion.by if self.opinion else BUILT_IN,
            "quotes": list(self.opinion.quotes) if self.opinion else [],
            "path": self.path,
            "branch": self.branch or None,
            "rivals": [verdict.to_json() for verdict in self.rivals],
        }


@dataclass(frozen=True)
class Plan:
    """What an answer would write, less its verdict.

    result: the file that the answer is about, which a person may edit before it is written.
    params: what the verdict records of how the answer was reached.
    kept: text that the verdict keeps, since the answer removes it from the workspace.
    notes: what the person should know before and after.
    report: further fields for the JSON of `decide`.
    along: other questions that this answer settles too, each with a verdict of its own.
    group: see `Operation.group`.
    gains: what it improves, for the summary at the end of a review.
    """

    summary: str
    changes: ChangeSet = field(default_factory=ChangeSet)
    result: str | None = None
    params: Params = field(default_factory=dict)
    kept: Json = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    report: Json = field(default_factory=dict)
    along: tuple["Answer", ...] = ()
    group: str = ""
    gains: Mapping[Gain, int] = field(default_factory=dict)

    def result_source(self) -> Source | None:
        change = self.changes.get(self.result) if self.result else None
        return Source.decode(change.after, change.path) if change and change.after else None

    def with_result(self, text: str) -> "Plan":
        """This plan, with the result reworded by a person."""
        source = self.result_source()
        if source is None:
            raise BadInput(
                "nothing-to-edit", "this choice writes no text, so there is nothing to edit"
            )
        after = source.replaced(text)
        changes = (replace(c, after=after) if c.path == self.result else c for c in self.changes)
        return replace(self, changes=ChangeSet(changes), params={**self.params, "edited": True})


@dataclass(frozen=True)
class Answer:
    """One of several questions that are settled in one operation."""

    proposal: Proposal
    choice: str
    params: Params = field(default_factory=dict)
    kept: Json = field(default_factory=dict)


@dataclass(frozen=True)
class Survey:
    """The open questions, and the files that could not be asked about.

    held_back: how many more questions there are than a kind lists at a time.
    """

    proposals: Sequence[Proposal] = ()
    faults: Sequence[Finding] = ()
    held_back: Mapping[Group, int] = field(default_factory=dict)

    def __add__(self, other: "Survey") -> "Survey":
        held_back = Counter(self.held_back) + Counter(other.held_back)
        proposals, faults = [*self.proposals, *other.proposals], [*self.faults, *other.faults]
        return Survey(proposals, faults, held_back).ordered()

    def ordered(self) -> "Survey":
        """Each question and fault once, with the most valuable question first."""
        by_key = {proposal.key: proposal for proposal in self.proposals}
        proposals = sorted(by_key.values(), key=lambda p: (-p.value, p.key))
        return Survey(proposals, sorted(set(self.faults)), self.held_back)

    def counts(self) -> Counter[Group]:
        """With those that are held back. The group of the most valuable question comes first."""
        counts = Counter(proposal.group or Group.OTHER for proposal in self.proposals)
        counts.update(self.held_back)
        return +counts


class ProposalKind(ABC):
    """All that the inbox, the commands and the app know about a kind of question."""

    name: ClassVar[str]
    group: ClassVar[Group] = Group.OTHER
    settled_by_verdict: ClassVar[bool] = True
    """False if an answer removes the question from the files: then, if it is there, it is open."""
    is_costly: ClassVar[bool] = False
    """True if a survey can take seconds. The app shows the other kinds first."""
    incidental: ClassVar[tuple[str, ...]] = ()
    """Params about the way to an answer. Two verdicts that differ only in these agree."""

    @abstractmethod
    def survey(self) -> Survey:
        """Every question of this kind that the files raise, whether or not it has a verdict."""

    @abstractmethod
    def plan(self, proposal: Proposal, choice: str) -> Plan:
        """What `choice` would write, given `proposal.params`. Writes nothing."""

    def examine(self, key: str, params: Params) -> Proposal | None:
        """One question as the files stand now, adjusted by `params`; None if it is gone.

        Override this to recheck one question without surveying all.
        """
        found = next((p for p in self.survey().proposals if p.key == key), None)
        return replace(found, params=params) if found else None

    def items(self) -> Iterable[AnyItem]:
        """What a model could be asked, to find this kind's questions or to suggest better.

        Items that have an answer may be among them. Override this to ask about more than the
        questions that are raised already.
        """
        proposals = self.survey().proposals if self.has_items else ()
        return (item for proposal in proposals for item in self.items_for(proposal))

    def items_for(self, proposal: Proposal) -> Iterable[AnyItem]:
        """What a model could be asked about this one question."""
        return ()

    @property
    def has_items(self) -> bool:
        return type(self).items_for is not ProposalKind.items_for

    def withdraw(self, verdict: Verdict) -> ChangeSet:
        """What must change in the files for this question to be asked again."""
        return ChangeSet()

    def take_back(self, verdict: Verdict) -> ChangeSet:
        """What must change in curator's own files when this verdict loses against another."""
        return ChangeSet()


def digest_of(*substance: object) -> str:
    return hashlib.sha256(json.dumps(substance, sort_keys=True).encode()).hexdigest()[:16]
