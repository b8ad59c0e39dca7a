import pytest

from curator.core import BadInput, Refusal
from curator.core.artifacts import Artifact, find_conflict, marshal, merge
from curator.core.artifacts.fleet.reading import FleetFile
from curator.core.artifacts.wire import splicing
from tests.core.artifacts.fleets import AUTH, FLEET, answer, fleet_text, read_fleet, sample_fleet
from tests.core.artifacts.samples import QUEUE, golden
from tests.support import SAMPLE, contents, write

KEY = f"conflict:{QUEUE}"
OPEN = golden("expected/open.md")


def open_keys(desk):
    return [proposal.key for proposal in desk.inbox.survey().proposals]


def test_the_samples_fleet_is_the_merge_of_its_members(curator):
    members = sorted((SAMPLE / ".curator/fleet").glob("*.md"))
    assert len(members) == 5
    assert curator("merge", *members).out.encode() == (SAMPLE / FLEET).read_bytes()


def test_no_file_is_an_empty_fleet(desk, root):
    assert (open_keys(desk), desk.fleet.ranking().rows, desk.fleet.check()) == ([], [], [])
    assert contents(root) == {}


def test_wider_conflicts_come_first_and_likenesses_last(desk, root):
    sample_fleet(root)
    proposals = desk.inbox.survey().proposals
    assert [p.kind for p in proposals[4:]] == ["similar"] * 3
    assert [(p.kind, round(p.value, 2)) for p in proposals[:4]] == [
        *[("conflict", 0.7)] * 2,
        ("conflict", 0.67),
        ("divergence", 0.5),
    ]
    choices = desk.inbox.get(f"conflict:{AUTH}").choices
    assert [choice.name for choice in choices] == ["side-1", "side-2", "side-3", "write"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_settling_and_reopening_keep_how_the_file_was_saved(desk, root, encoding, line_end):
    def saved(text):
        return text.replace("\n", line_end).encode(encoding)

    write(root, {FLEET: saved(OPEN)})
    desk.inbox.decide(KEY, "side-2")
    assert (root / FLEET).read_bytes() == saved(golden("expected/resolved-2.md"))
    assert open_keys(desk) == []
    desk.inbox.reopen(KEY)
    assert (root / FLEET).read_bytes() == saved(OPEN)
    assert open_keys(desk) == [KEY]


def test_a_written_answer_wins_until_a_third_arrives(desk, root):
    write(root, {FLEET: OPEN})
    desk.inbox.decide(KEY, "write", {"answer": {"decision": "Both", "context": "It depends."}})
    dispute = find_conflict(read_fleet(root), QUEUE)
    assert (dispute.winner.decision, dispute.winner.sources) == ("Both", ())
    assert (dispute.winner.count, len(dispute.sides)) == (3, 3)
    with pytest.raises(Refusal, match="was decided"):
        desk.inbox.get(KEY)

    third = Artifact(entries=(answer("new", "Kafka", dispute.question),))
    write(root, {FLEET: marshal(merge(read_fleet(root), third))})
    proposal = desk.inbox.get(KEY)
    assert proposal.evidence.resolution(proposal.suggested).winner.decision == "Both"
    assert "chosen before" in proposal.reason


@pytest.mark.parametrize(
    "given", [None, " ", 7, ["x"], {"context": "x"}, {"decision": 1}, {"decision": "x", "y": "z"}]
)
def test_an_unusable_answer_writes_nothing(desk, root, given):
    write(root, {FLEET: OPEN})
    with pytest.raises(BadInput):
        desk.inbox.decide(KEY, "write", {"answer": given})
    assert contents(root) == {FLEET: OPEN.encode()}


def test_a_superseded_side_is_not_suggested_and_a_tie_is_called_one(desk, root):
    old = [answer(source, "old", status="superseded") for source in "ab"]
    write(root, {FLEET: fleet_text(*old, answer("c", "x"), answer("d", "y"))})
    (proposal,) = desk.inbox.survey().proposals
    assert (proposal.suggested, proposal.reason[:5]) == ("side-2", "A tie")


def test_a_file_that_changed_since_the_preview_is_not_overwritten(desk, root):
    write(root, {FLEET: OPEN})
    proposal = desk.inbox.get(KEY)
    decision = desk.inbox.answer(proposal, "side-1", desk.inbox.plan(proposal, "side-1"))
    write(root, {FLEET: OPEN.replace("SQS", "SNS")})
    with pytest.raises(Refusal, match="changed since the preview"):
        desk.inbox.commit(decision)
    assert desk.inbox.get(KEY).evidence.conflict.sides[1].decision == "SNS"


def test_the_file_is_parsed_once_and_not_at_all_to_settle_one_question(desk, root, monkeypatch):
    parsed, parse = [], splicing.parse
    monkeypatch.setattr(splicing, "parse", lambda t, *a: parsed.append("## " in t) or parse(t, *a))
    sample_fleet(root)
    desk.inbox.survey()
    desk.fleet.ranking()
    desk.inbox.decide(KEY, "side-1")
    desk.inbox.decide(f"conflict:{AUTH}", "side-3")
    assert sum(parsed) == 1


def test_rewriting_a_hand_edited_file_is_announced(desk, root):
    write(root, {FLEET: OPEN + "\n## My notes\n\nAsk the ledger team.\n"})
    (note,) = desk.inbox.plan(desk.inbox.get(KEY), "side-1").notes
    assert "other headings" in note


@pytest.mark.parametrize("content", ["", "# Notes\n", OPEN[:-40], b"\0\1", OPEN + "\n<<<<<<< a\n"])
def test_a_broken_fleet_is_named_once(desk, root, content):
    write(root, {FLEET: content, ".curator/fleet/a.md": "---\n", ".curator/fleet/b.md": OPEN})
    assert [fault.path for fault in desk.inbox.survey().faults] == [FLEET]
    assert [finding.path for finding in desk.fleet.check()] == [FLEET, ".curator/fleet/a.md"]


@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
    ],
)
def test_a_file_that_was_planned_is_read_as_any_other(saved):
    resolved = golden("expected/resolved-1.md")
    before = FleetFile(saved(golden("expected/open.md")), "a.md")
    (change,) = before.overwritten(resolved)
    for data in (change.after, change.after.replace(b"v", b"w")):
        known, fresh = FleetFile(data, "a.md", earlier=before), FleetFile(data, "a.md")
        assert known.text == fresh.text
        assert list(known.overwritten(before.text)) == list(fresh.overwritten(before.text))
    assert change.after == saved(resolved)
