import shutil
from itertools import combinations

import pytest

from curator.core.artifacts import extract
from curator.core.artifacts.keys import content_key
from tests.core.artifacts.fleets import (
    CARRIER,
    CHECKOUTS,
    FLEET,
    MOCKS,
    NO_MOCKS,
    QUEUE,
    asked,
    hub_with_members,
    read_fleet,
    record,
    rule_file,
)
from tests.support import SAMPLE, contents, open_desk, write

LESSON = """# Pool exhausted under retries

## Problem
The connection pool ran dry while the provider was slow.

## Root Cause
Retries held their connection during the backoff.

## Solution
Release the connection before the backoff.

## Prevention
- Never sleep while holding a connection.
"""


@pytest.fixture
def hub(root):
    return hub_with_members(root)


@pytest.fixture
def src(root):
    return root.parent / "src"


def texts(folder):
    return [entry.text for entry in extract(folder).artifact.entries if entry.text]


def test_add_takes_a_folder_of_checkouts_and_artifacts_and_can_be_undone(curator, root, src):
    write(src, CHECKOUTS | {"partner.md": (SAMPLE / ".curator/fleet/search.md").read_bytes()})
    added = curator("-C", root, "fleet", "add", src, src / "gone", "--json")
    assert added.status == 1 and "gone: there is no such" in added.err
    listed = curator("-C", root, "fleet", "list", "--json").json
    assert [member["name"] for member in listed] == ["billing", "ledger", "partner", "search"]
    assert str(src).encode() not in b"".join(contents(root).values())
    assert curator("-C", root, "undo").status == 0 and contents(root) == {}


def test_refresh_says_what_changed_and_keeps_a_missing_or_broken_member(curator, hub, root, src):
    shutil.rmtree(src / "ledger")
    write(src, {"search/AGENTS.md": b"\0\1\2", "billing/AGENTS.md": rule_file("Pin each image.")})
    ran = curator("-C", root, "fleet", "refresh")
    assert ran.status == 1 and "ledger: " in ran.err and "search: AGENTS.md" in ran.err
    assert "+ Pin each image." in ran.out and f"- {CARRIER[0]}" in ran.out
    held = {entry.text for entry in read_fleet(root).entries}
    assert {CARRIER[1], MOCKS} <= held and CARRIER[0] not in held
    curator("-C", root, "fleet", "remove", "search")
    assert read_fleet(root).sources == ("billing", "ledger")


@pytest.mark.parametrize(("choice", "params"), [("side-2", {}), ("write", {"answer": "Use NATS."})])
def test_a_resolution_survives_a_refresh(curator, hub, root, choice, params):
    hub.inbox.decide(asked(hub, "conflict").key, choice, params)
    resolved = (root / FLEET).read_bytes()
    (root / FLEET).unlink()
    assert curator("-C", root, "fleet", "refresh").status == 0
    assert (root / FLEET).read_bytes() == resolved


def test_an_earlier_verdict_can_be_undone_alone(hub, root):
    first = hub.inbox.decide(asked(hub, "conflict").key, "side-1")
    hub.inbox.decide(asked(hub, "similar", "same").key, "same")
    hub.history.undo(first.id)
    assert not read_fleet(root).resolutions
    assert max(entry.count for entry in read_fleet(root).entries) == 3


def test_similar(curator, hub, root):
    pairs = curator("similar", root / FLEET, "--json").json
    found = {frozenset((pair["a"], pair["b"])): pair["relation"] for pair in pairs[:4]}
    related = dict.fromkeys(combinations(CARRIER, 2), "same") | {(MOCKS, NO_MOCKS): "opposed"}
    assert found == {frozenset(map(content_key, two)): how for two, how in related.items()}


def test_fold_writes_the_target_s_own_files_once(curator, hub, root, src):
    hub.inbox.decide(asked(hub, "conflict").key, "side-1")
    web = src / "web"
    write(web, {"CLAUDE.md": b"* Pin each image.\r\n", "adr/007-font.md": record("Font", "Inter.")})
    (web / "AGENTS.md").symlink_to("CLAUDE.md")
    before = contents(web)
    ran = curator("-C", web, "fold", root / FLEET, "--min-count", "2", "--json")
    assert ran.json["changed"] == ["CLAUDE.md", "adr/008-job-queue.md"]
    assert contents(web)["CLAUDE.md"].endswith(f"* {NO_MOCKS}\r\n".encode())
    assert (
        curator("-C", web, "fold", root / FLEET, "--min-count", "2", "--json").json["changed"] == []
    )
    curator("-C", web, "undo")
    assert contents(web) == before
    one = curator("-C", web, "fold", root / FLEET, content_key(MOCKS)[:6], "--json").json
    assert [entry["text"] for entry in one["added"]] == [MOCKS]


def test_fold_holds_back_what_is_there_in_other_words_or_opposed(curator, hub, root, src):
    ran = curator("-C", root, "fold", root / FLEET, "--into", "search", "--json").json
    assert [entry["text"] for entry in ran["added"]] == ["Number invoices without gaps."]
    assert {d["theirs"]["text"] for d in ran["diverging"]} == {NO_MOCKS, *CARRIER[:2]}
    assert curator("-C", src / "search", "fold", root / FLEET, "--json").json["changed"] == []
    open_desk(src / "search").inbox.decide(f"divergence:{content_key(NO_MOCKS)}", "add")
    assert {MOCKS, NO_MOCKS} <= set(texts(src / "search"))


def test_a_resolution_reaches_what_agents_read(curator, hub, root, src):
    def behind():
        curator("-C", root, "fleet", "refresh")
        rows = curator("-C", root, "fleet", "matrix", "--json").json
        return {row["title"]: row["behind"] for row in rows if row["behind"]}

    hub.inbox.decide(asked(hub, "conflict").key, "side-1")
    hub.inbox.decide(asked(hub, "similar", "side-1").key, "side-1")
    assert behind() == {NO_MOCKS: ["search"], "Job queue": ["search"]}
    curator("-C", root, "fold", root / FLEET, "--top", "2", "--into", "search")
    search = open_desk(src / "search")
    for proposal in search.inbox.survey().proposals:
        search.inbox.decide(proposal.key, proposal.suggested)
    assert texts(src / "search")[1] == NO_MOCKS
    assert b"Superseded by [Job queue](0002-job-queue.md)" in contents(src / "search")[QUEUE]
    assert (
        behind() == {}
        and not search.inbox.survey().proposals
        and not hub.inbox.survey("conflict").proposals
    )


def test_a_member_s_reason_for_keeping_its_own_comes_back(curator, hub, root, src):
    hub.inbox.decide(asked(hub, "similar", "side-1").key, "side-1")
    key = content_key(NO_MOCKS)
    curator("-C", src / "search", "fold", root / FLEET, key)
    curator("-C", src / "search", "decide", f"divergence:{key}", "keep", "--why", "no database")
    curator("-C", root, "fleet", "refresh")
    assert hub.fleet.members()[-1].kept == {key: "no database"}


def test_a_spectackle_rule_that_lost_is_replaced(hub, root):
    write(root, {".spectackle/spec.md": f"## T-001\n{MOCKS}\n\nRationale: Speed.\n"})
    hub.inbox.decide(asked(hub, "similar", "side-1").key, "side-1")
    hub.inbox.decide(asked(hub, "divergence").key, "adopt")
    assert [(e.text, e.rationale) for e in extract(root).artifact.entries] == [(NO_MOCKS, "")]


def test_a_generated_rule_file_is_never_written(curator, hub, root, src):
    write(src, {"web/AGENTS.md": "<!-- Generated by a tool -->\n- Pin each image.\n"})
    ran = curator("-C", src / "web", "fold", root / FLEET, "--min-count", "2")
    assert ran.status == 1 and "AGENTS.md: is generated" in ran.err


def test_the_members_learnings_are_covered_on_request(curator, hub, root, src):
    path = "docs/solutions/pool.md"
    write(src, {f"billing/{path}": LESSON, f"ledger/{path}": LESSON, "draft.md": LESSON})
    assert curator("-C", root, "search", "backoff", "--json").json == []
    hits = curator("-C", root, "search", "backoff", "--fleet", "--json").json
    assert {(hit["repository"], hit["path"]) for hit in hits} == {
        (name, f"../src/{name}/{path}") for name in ("billing", "ledger")
    }
    overlap = curator("-C", root, "overlap", src / "draft.md", "--fleet", "--json").json
    assert {found["repository"] for found in overlap["candidates"]} == {"billing", "ledger"}
    (pair,) = curator("-C", root, "duplicates", "--fleet", "--json").json
    assert (pair["repositories"], pair["key"]) == (["billing", "ledger"], None)


def test_a_prevention_becomes_a_rule_once(curator, root):
    write(root, {"docs/solutions/pool.md": LESSON})
    assert curator("-C", root, "promote", "pool", "--json").json["changed"] == ["AGENTS.md"]
    assert texts(root) == ["Never sleep while holding a connection."]
    assert curator("-C", root, "promote", "pool", "--json").json["changed"] == []
