from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.made_up import token
from tests.support import contents, write

DRAFT = """# Kiln timer drifts

## Problem
The kiln timer drifts by {} minutes overnight.

## Solution
Read the monotonic clock in `kiln/timer.py`.
"""
NOTE = "# Call with a potter\n\nDate: 2026-10-01\n\nPotters ship 40 fragile parcels each week.\n"
RULE = {"kind": "rule", "text": "Never fire a kiln unattended.", "rationale": "Fires spread."}


def test_a_learning_waits_until_a_person_decides_and_the_agent_hears_why(agent, person):
    reply = agent.call("propose_learning", text=DRAFT.format(5))
    key = reply["key"]
    assert (key, reply["overlap"]["decision"]) == ("learning:kiln-timer-drifts", "create")
    assert agent.call("propose_learning", text=DRAFT.format(5)) == reply | {"is_new": False}
    assert agent.call("outcome", key=key)["status"] == "waiting"

    person.inbox.decide(key, "create", why="It will come up again.")
    told = agent.call("outcome", key=key)
    [verdict] = told["verdicts"]
    assert (told["status"], verdict["choice"], verdict["via"]) == ("decided", "create", "app")
    assert verdict["why"] == "It will come up again."
    assert "monotonic" in agent.call("read", path=verdict["changed"][0])["text"]
    assert agent.call("outcome")["verdicts"] == [verdict]


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("propose_learning", {"text": DRAFT.format(5)}),
        ("propose_note", {"text": NOTE}),
        ("propose_entry", RULE),
    ],
)
def test_what_was_skipped_is_not_asked_again(agent, person, tool, arguments):
    before = contents(agent.root)
    key = agent.call(tool, **arguments)["key"]
    [added] = contents(agent.root).items() - before.items()
    assert added[0].startswith(".curator/inbox/")
    [question] = agent.call("outcome", key=key)["waiting"]
    person.inbox.decide(question["key"], "skip", why="Not ours.")

    before = contents(agent.root)
    again = agent.call(tool, **arguments)
    assert (again["key"], again["status"]) == (key, "decided")
    assert [verdict["why"] for verdict in again["verdicts"]] == ["Not ours."]
    assert contents(agent.root) == before


def test_an_entry_is_in_the_fleet_only_once_a_person_adds_it(agent, person):
    key = agent.call("propose_entry", **RULE)["key"]
    assert agent.call("search", query="kiln", kind="fleet")["hits"] == []
    person.inbox.decide(key, "add")
    [hit] = agent.call("search", query="kiln", kind="fleet")["hits"]
    assert hit.items() >= RULE.items()


@pytest.mark.parametrize(
    ("tool", "arguments", "place"),
    [
        ("propose_learning", {"text": DRAFT.format(token())}, "text: line 4"),
        ("propose_note", {"text": NOTE + token()}, "text: line 6"),
        ("propose_entry", RULE | {"rationale": token()}, "rationale: line 1"),
        ("propose_entry", {"kind": "adr", "options": ["None", token()]}, "options: line 2"),
    ],
)
def test_a_credential_is_refused_by_its_line(agent, tool, arguments, place):
    before = contents(agent.root)
    error = agent.fail(tool, **arguments)
    assert f"{place} seems to hold a GitHub token" in error
    assert token()[4:12] not in error
    assert contents(agent.root) == before


def test_drafts_of_one_title_at_once_all_arrive(agent):
    drafts = [DRAFT.format(number) for number in range(6)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda text: agent.call("propose_learning", text=text), drafts))
    assert sorted(file.read_text() for file in agent.root.glob(".curator/inbox/kiln*")) == drafts


def _build(desk):
    built = desk.graph.build(confirmed=True)
    desk.history.apply(built.changes, built.summary)
    return built.graph


def test_answers_on_candidates_shape_the_next_build(agent, person):
    listed = agent.call("graph_candidates", collection="topics", limit=2)
    names = {one["candidate_key"]: f"Kiln {n}" for n, one in enumerate(listed["candidates"])}
    for key, name in names.items():
        agent.call("answer_graph_candidates", collection="topics", answers={key: {"name": name}})
    left = agent.call("graph_candidates", collection="topics")["unanswered"]
    assert left == listed["unanswered"] - 2
    assert person.inbox.ledger().decided_keys() == []
    graph = _build(person)
    assert {key: graph.nodes[key].name for key in names} == names


def test_an_old_answer_is_not_renewed_by_a_later_one(agent, person):
    page, other = (
        f"wiki_page:docs/knowledge/{n}.md" for n in ("provider-outage", "buying-a-label")
    )
    agent.call("answer_graph_candidates", collection="pages", answers={page: {"labels": ["old"]}})
    assert _build(person).nodes[page].labels == ("old",)
    write(agent.root, {"docs/knowledge/provider-outage.md": "# Another subject\n\nNew words.\n"})
    agent.call("answer_graph_candidates", collection="pages", answers={other: {"labels": ["new"]}})
    assert "old" not in _build(person).nodes[page].labels


def test_unsound_answers_are_not_kept(agent):
    before, key = contents(agent.root), "wiki_page:docs/knowledge/provider-outage.md"
    for answers, advice in [
        ({key + "x": {"importance": "low"}}, f"Did you mean {key}?"),
        ({key: {"importance": "vast"}}, "high, medium or low"),
        ({key: {"name": "Outage"}}, "takes one or more of: category"),
        ({key: {"labels": [token()]}}, "a GitHub token"),
    ]:
        assert advice in agent.fail("answer_graph_candidates", collection="pages", answers=answers)
    assert contents(agent.root) == before


def test_an_agent_hears_that_its_draft_is_likely_to_be_skipped(agent):
    assert agent.call("propose_learning", text="ok")["suggested"] == "skip"


def test_a_wrong_value_is_named_like_any_other_misuse(agent):
    error = agent.fail("propose_entry", kind="rules")
    assert error == "usage: `kind`: Input should be 'rule', 'adr' or 'intent'."
