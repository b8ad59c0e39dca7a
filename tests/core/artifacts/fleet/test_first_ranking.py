"""A large fleet is listed before its single entries are read, and the list must not change then."""

import pytest

from curator.core.artifacts import Provenance, new_entry
from tests.core.artifacts.fleets import (
    CHECKOUTS,
    FLEET,
    MOCKS,
    answer,
    fleet_text,
    hub_with_members,
    sample_fleet,
)
from tests.support import open_desk, write
from tests.tui.driving import app_on, drive


@pytest.fixture(autouse=True)
def every_fleet_is_large(monkeypatch):
    monkeypatch.setattr("curator.core.artifacts.fleet.library._SKIMMED_FROM", 0)


def rule(text, *labels):
    return new_entry("rule", text=text, sources=list(map(Provenance, labels)))


def head(ranking):
    return [
        (row.question, row.entry.origins, row.count, row.beaten, row.divergence, row.could_apply)
        for row in ranking.rows
        if row.stands_out
    ]


def first_ranking(desk):
    first, whole = desk.fleet.first_ranking(), desk.fleet.ranking()
    assert head(first) == head(whole)
    assert (first.total, first.sources) == (len(whole.rows), whole.sources)
    assert first.unread and not whole.unread
    return first


def test_the_sample_with_its_conflicts_and_resolutions(root):
    assert any(row.divergence for row in first_ranking(open_desk(sample_fleet(root))).rows)


def test_two_single_answers_to_one_question_are_read(root):
    entries = answer("a", "SQS"), answer("b", "Redis"), rule("Pin versions.", "c")
    write(root, {FLEET: fleet_text(*entries)})
    assert [row.is_open for row in first_ranking(open_desk(root)).rows] == [True]


def test_a_single_rule_that_lost_in_a_verdict_is_read(root):
    hub = hub_with_members(root, CHECKOUTS)
    (question,) = (p for p in hub.inbox.survey("similar").proposals if p.label == "conflict")
    hub.inbox.decide(question.key, "side-1")
    assert [loser.text for row in first_ranking(hub).rows for loser in row.beaten] == [MOCKS]


@pytest.mark.parametrize(("own_rules", "count"), [(1, 1), (40, 2)])
def test_unread_rules_count_in_telling_a_pasted_template(root, own_rules, count):
    shared = (rule(f"Keep table t{n} small.", "a", "b") for n in range(12))
    own = (rule(f"Index {label}{n}.", label) for label in "ab" for n in range(own_rules))
    write(root, {FLEET: fleet_text(*shared, *own)})
    assert {row.count for row in first_ranking(open_desk(root)).rows} == {count}


def test_the_tab_goes_on_to_read_the_rest(root):
    screen = drive(app_on(sample_fleet(root), "Fleet"))
    assert " 38 of 38 " in screen and "reading the rest" not in screen
