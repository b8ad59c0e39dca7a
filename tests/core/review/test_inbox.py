import json
from dataclasses import replace

import pytest

from curator.core import BadInput, Refusal
from curator.core.review.inbox import Inbox
from curator.core.review.proposal import Answer, Choice, Plan, Proposal, ProposalKind, Survey
from curator.core.store.layout import VERDICTS
from tests.support import open_desk, write


class Colours(ProposalKind):
    """A kind of its own, to show that the inbox needs to know nothing about one."""

    name = "colour"

    def __init__(self):
        self.digest = "first"

    def survey(self):
        choices = (Choice("keep", "keep"), Choice("drop", "drop"))
        values = {"red": 0.1, "rose": 0.9}
        return Survey(
            [
                Proposal(f"colour:{name}", name, choices, "keep", "", None, self.digest, value, "")
                for name, value in values.items()
            ]
        )

    def plan(self, proposal, choice):
        return Plan(f"{choice} {proposal.title}")


@pytest.fixture
def kind():
    return Colours()


@pytest.fixture
def inbox(desk, kind):
    return Inbox(desk.workspace, desk.history, lambda: [kind], "api")


def waiting(inbox):
    return [proposal.title for proposal in inbox.survey().proposals]


def test_the_most_valuable_question_comes_first(inbox):
    assert waiting(inbox) == ["rose", "red"]


def test_a_verdict_holds_until_the_evidence_changes_or_it_is_withdrawn(inbox, kind):
    inbox.decide("colour:red", "keep")
    assert waiting(inbox) == ["rose"]
    with pytest.raises(Refusal, match="by reviewer"):
        inbox.get("colour:red")
    kind.digest = "second"
    assert waiting(inbox) == ["rose", "red"]
    inbox.decide("colour:red", "drop")
    assert [verdict.choice for verdict in inbox.ledger().standing("colour:red")] == ["drop"]
    inbox.reopen("red")
    assert waiting(inbox) == ["rose", "red"]


def test_two_standing_verdicts_that_differ_bring_the_question_back(desk, inbox):
    red = inbox.get("colour:red")
    for decision in [inbox.answer(red, c, inbox.plan(red, c)) for c in ("keep", "drop")]:
        inbox.commit(decision)
    assert {verdict.choice for verdict in inbox.get("colour:red").rivals} == {"keep", "drop"}
    inbox.decide("colour:red", "keep")
    assert waiting(inbox) == ["rose"]


def test_one_operation_can_settle_several_questions(desk, inbox):
    red, rose = inbox.get("red"), inbox.get("rose")
    plan = replace(inbox.plan(red, "keep"), along=(Answer(rose, "drop"),))
    assert len(inbox.commit(inbox.answer(red, "keep", plan)).changed) == 1
    assert waiting(inbox) == []
    desk.history.undo()
    assert waiting(inbox) == ["rose", "red"]


@pytest.mark.parametrize(
    ("key", "choice", "message"),
    [
        ("r", "keep", "more than one"),
        ("colour:rad", "keep", "Did you mean colour:red"),
        ("re", "kep", "Did you mean keep"),
    ],
)
def test_a_wrong_key_or_choice_says_how_to_mend_it(inbox, key, choice, message):
    with pytest.raises(BadInput, match=message):
        inbox.decide(key, choice)


def test_a_damaged_or_newer_verdict_file_is_named_and_stops_nothing(root, inbox):
    write(root, {f"{VERDICTS}/a.json": "{", f"{VERDICTS}/b.json": json.dumps({"version": 99})})
    assert [fault.code for fault in inbox.survey().faults] == ["bad-verdict", "newer-version"]
    assert waiting(inbox) == ["rose", "red"]


def test_every_kind_refuses_a_param_that_it_does_not_know(sample):
    inbox = open_desk(sample).inbox
    keys = {proposal.kind: proposal.key for proposal in inbox.survey().proposals}
    assert {"conflict", "divergence", "similar", "learning"} <= keys.keys()
    for key in (*keys.values(), "entry:any", "merge:marks", "refactor:any"):
        with pytest.raises(BadInput, match="'typo' is unknown in params"):
            inbox.get(key, {"typo": "x"})
