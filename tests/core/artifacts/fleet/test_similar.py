import shutil

import pytest

from curator.core.artifacts.keys import content_key
from curator.core.problems import BadInput
from tests.core.artifacts.fleets import (
    CARRIER,
    FLEET,
    MOCKS,
    NO_MOCKS,
    asked,
    hub_with_members,
    record,
    rule_file,
)
from tests.support import contents, open_desk, write

WORDING = "Tests use the carriers' sandboxes."


@pytest.fixture
def hub(root):
    return hub_with_members(root)


def row(desk, text):
    return next((r for r in desk.fleet.ranking(likely=True).rows if r.entry.text == text), None)


def test_likely_recurrence_is_not_counted_until_it_is_confirmed(hub, root):
    assert (row(hub, CARRIER[0]).count, row(hub, CARRIER[0]).likely) == (1, {"ledger", "search"})
    before, key = contents(root), asked(hub, "similar", "same").key
    hub.inbox.decide(key, "same", {"wording": WORDING})
    joined = row(hub, WORDING)
    assert (joined.count, joined.entry.sources, len(joined.entry.derived_from)) == (3, (), 3)
    assert row(hub, CARRIER[0]) is None
    assert not hub.fleet.refreshing().changes
    hub.inbox.reopen(key)
    assert contents(root)[FLEET] == before[FLEET] and asked(hub, "similar", "same").key == key


def test_a_dropped_member_stays_out_and_is_not_asked_about_again(hub):
    params = {"members": {content_key(CARRIER[2]): False}, "pick": content_key(CARRIER[1])}
    hub.inbox.decide(asked(hub, "similar", "same").key, "same", params)
    assert (row(hub, CARRIER[1]).count, row(hub, CARRIER[2]).count) == (2, 1)
    assert [p.suggested for p in hub.inbox.survey("similar").proposals] == ["side-1"]
    assert not hub.fleet.refreshing().changes


def test_one_member_is_no_cluster(hub):
    dropped = {"members": {content_key(text): False for text in CARRIER[1:]}}
    with pytest.raises(BadInput, match="fewer than two"):
        hub.inbox.decide(asked(hub, "similar", "same").key, "same", dropped)


def test_a_confirmed_wording_follows_its_members(hub, root):
    hub.inbox.decide(asked(hub, "similar", "same").key, "same", {"wording": WORDING})
    write(
        root.parent,
        {
            "src/ledger/CLAUDE.md": "",
            "web/AGENTS.md": rule_file("Never call real carrier APIs in a test."),
        },
    )
    hub.fleet.carry_out(hub.fleet.refreshing(), hub.history)
    assert row(hub, WORDING).entry.repositories == ["billing", "search"]
    hub.fleet.carry_out(hub.fleet.adding([root.parent / "web"]), hub.history)
    hub.inbox.decide(asked(hub, "similar", "same").key, "same")
    assert row(hub, WORDING).count == 3 and not hub.fleet.refreshing().changes


@pytest.mark.parametrize(("choice", "behind"), [("side-1", ["search"]), ("both", [])])
def test_opposed_rules(hub, choice, behind):
    hub.inbox.decide(asked(hub, "similar", "side-1").key, choice)
    assert row(hub, NO_MOCKS).behind == behind
    assert (row(hub, MOCKS) is None) == bool(behind)
    assert [p.suggested for p in hub.inbox.survey("similar").proposals] == ["same"]


@pytest.mark.parametrize(
    ("kind", "ours", "theirs"), [("similar", "side-1", "both"), ("conflict", "side-1", "side-2")]
)
def test_verdicts_that_differ_bring_the_question_back(hub, root, kind, ours, theirs):
    branch = shutil.copytree(root, root.parent / "branch")
    key = asked(hub, kind, "side-1").key
    hub.inbox.decide(key, ours)
    open_desk(branch).inbox.decide(key, theirs)
    shutil.copytree(branch / ".curator/verdicts", root / ".curator/verdicts", dirs_exist_ok=True)
    assert len(hub.inbox.get(key).rivals) == 2
    hub.fleet.carry_out(hub.fleet.refreshing(), hub.history)
    hub.inbox.decide(key, theirs)
    assert key not in [p.key for p in hub.inbox.survey().proposals]
    assert not hub.fleet.refreshing().changes


def test_a_superseded_record_raises_nothing_and_adds_no_rank(root):
    files = {
        "a/adr/1-q.md": record("Job queue", "Use SQS for jobs."),
        "b/adr/1-q.md": record("Job queue", "Use Redis.", "Superseded"),
        "c/adr/1-q.md": record("Queue for jobs", "Use SQS for jobs.", "Superseded"),
    }
    hub = hub_with_members(root, files)
    assert not hub.inbox.survey().proposals
    assert [row.count for row in hub.fleet.ranking().rows] == [1, 0]


def test_a_pasted_template_is_one_opinion(root):
    template = rule_file(*(f"Keep table t{n} small." for n in range(12)))
    rows = (
        hub_with_members(root, {f"r{n}/AGENTS.md": template for n in range(4)}).fleet.ranking().rows
    )
    assert {(row.count, row.entry.count, row.is_pasted) for row in rows} == {(1, 4, True)}


@pytest.mark.parametrize("kept", [0, 30, 64, 65, 90, -65, -1])
def test_a_cache_that_is_cut_short_loses_nothing(hub, root, kept):
    keys = [p.key for p in hub.inbox.survey("similar").proposals]
    file = hub.workspace.cache_folder / "similar-rules.jsonl"
    file.write_bytes(file.read_bytes()[:kept])
    assert [p.key for p in open_desk(root).inbox.survey("similar").proposals] == keys


def test_a_loose_match_alone_is_left_to_a_model(curator, root):
    rules = {
        "a": "Always run integration tests in a sandbox.",
        "b": "Always run integration tests against real dependencies.",
    }
    hub = hub_with_members(root, {f"{n}/AGENTS.md": rule_file(r) for n, r in rules.items()})
    assert not hub.inbox.survey("similar").proposals
    assert "real dependencies" in curator("-C", root, "similar", root / FLEET).out
