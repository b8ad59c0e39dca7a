import json

import pytest

from curator.core import BadInput, Refusal
from tests.learnings import CACHE, CACHE_DRAFT, CACHE_TEXT, NOTES, decided, section
from tests.support import contents, write

DRAFT, KEY = ".curator/inbox/draft.md", "learning:draft"
STATE, EVENTS = ".keystone/state.json", ".keystone/telemetry/events/2026-10.jsonl"
RELEASED = {"current_stage": "release", "verify_result": "pass", "review_result": "pass"}


def failed_questions(desk, text):
    write(desk.workspace.root, {DRAFT: text})
    return {answer.name for answer in desk.inbox.get(KEY).evidence.answers if answer.yes is False}


@pytest.mark.parametrize(
    ("addition", "failed"),
    [
        ("", set()),
        ("The fix is not verified yet.", {"verified"}),
        ("I haven't tested it.", {"verified"}),
        ("The upload was not validated against its schema.", set()),
        ("We verified the fix on staging. The old path is not tested yet.", set()),
        ("| Risk | State |\n|---|---|\n| Zoom | not tested yet |", set()),
        ("This was a one-off.", {"recurs"}),
        ("It was an obvious mistake.", {"non_obvious"}),
    ],
)
def test_a_draft_fails_a_question_only_on_its_own_words(desk, addition, failed):
    assert failed_questions(desk, f"{NOTES}\n{addition}\n") == failed


def test_a_typo_is_trivial_but_a_long_story_about_one_is_not(desk):
    assert "non_trivial" in failed_questions(desk, "Fixed a typo in the setup guide's title.\n")
    assert not failed_questions(desk, f"{CACHE_TEXT}\n{NOTES}\nA typo hid it.\n")


def test_worthiness_changes_only_the_suggestion(desk, root):
    write(root, {DRAFT: NOTES})
    assert desk.inbox.get(KEY, {"worthiness": {"recurs": False}}).suggested == "skip"
    assert desk.inbox.decide(KEY, "create", {"worthiness": {"recurs": False}}).changed


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        ('{"current_stage": "build", "last_skill": "orchestrate"}', "stage 'build'"),
        ('{"current_stage": "release", "release_escalate": "true"}', "escalated"),
        ('{"last_skill": "release", "release_escalate": true}', "escalated"),
        ('{"current_stage": "release", "last_decision": "route-release"}', "has not run"),
        ('{"current_stage": ', "not valid JSON"),
    ],
)
@pytest.mark.parametrize("choice", ["create", "skip"])
def test_a_shut_gate_refuses_and_writes_nothing(desk, root, state, cause, choice):
    write(root, {DRAFT: NOTES, STATE: state})
    before = contents(root)
    with pytest.raises(Refusal, match=cause):
        desk.inbox.decide(KEY, choice)
    assert contents(root) == before


def test_keystone_hears_the_verdict_and_keeps_its_other_keys(desk, root):
    write(
        root, {STATE: json.dumps(RELEASED | {"next_skill": "knowledge", "theirs": [1]}, indent=2)}
    )
    path, _ = decided(desk, NOTES, "create")
    assert json.loads((root / STATE).read_text()) == RELEASED | {
        "theirs": [1],
        "current_stage": "knowledge",
        "last_decision": "knowledge-create",
        "exit_code": "ok",
        "exit_reason": "Knowledge archived",
        "next_skill": "",
        "artifacts": {"knowledge_doc": path},
    }
    assert (root / EVENTS).read_text() == (
        '{"skill":"knowledge","ts":"2026-10-14T09:30:00Z",'
        '"decision":"knowledge-create","confidence":0.9}\n'
    )


def test_no_telemetry_without_consent_or_without_keystone(desk, root):
    decided(desk, NOTES, "create")
    assert not (root / ".keystone").exists()
    write(root, {STATE: json.dumps(RELEASED | {"telemetry_consent": "off"})})
    decided(desk, CACHE_TEXT, "create")
    assert not (root / EVENTS).exists()


def test_state_that_keystone_has_changed_since_does_not_block_an_undo(desk, root):
    write(root, {STATE: json.dumps(RELEASED)})
    path, _ = decided(desk, NOTES, "create")
    write(root, {STATE: '{"current_stage": "plan"}'})
    assert desk.history.undo().left == (STATE,)
    assert not (root / path).exists()


@pytest.mark.parametrize("choice", ["create", "update"])
def test_a_claim_without_evidence_is_listed_as_not_validated(desk, root, choice):
    claim = "We validated this under production load, with `k6 run`."
    write(root, {CACHE: CACHE_TEXT, STATE: json.dumps(RELEASED | {"review_result": None})})
    _, text = decided(desk, CACHE_DRAFT.replace("committed.", f"committed. {claim}"), choice)
    assert text.count(claim) == 1
    assert claim in section(text, "Not validated")
    assert "Evict the Redis entry" in section(text, "Solution")


def test_a_claim_with_evidence_stands(desk, root):
    write(root, {STATE: json.dumps(RELEASED)})
    _, text = decided(
        desk, CACHE_TEXT.replace("committed.", "committed. Verified in CI."), "create"
    )
    assert "Verified in CI." in section(text, "Solution")


def test_the_discoverability_gap_is_reported_and_never_mended(desk, root):
    write(root, {DRAFT: NOTES, "AGENTS.md": "Be brief.\n"})
    assert any("GAP" in note for note in desk.inbox.plan(desk.inbox.get(KEY), "create").notes)
    write(root, {"CLAUDE.md": "Read docs/solutions.\n"})
    plan = desk.inbox.plan(desk.inbox.get(KEY), "create")
    assert not any("GAP" in note for note in plan.notes)
    assert "AGENTS.md" not in plan.changes.paths


def test_a_skip_keeps_the_text_and_is_not_asked_again(desk, root):
    write(root, {DRAFT: NOTES})
    desk.inbox.decide(KEY, "skip", why="too small")
    (verdict,) = desk.inbox.ledger().standing(KEY)
    assert (verdict.kept["text"], verdict.why, verdict.who) == (NOTES, "too small", "reviewer")
    assert not desk.index.search("thumbnails")
    write(root, {DRAFT: NOTES.replace("gallery,", "galery,")})
    assert not desk.inbox.survey().proposals
    write(root, {DRAFT: NOTES.replace("were shown", "were not shown")})
    assert [p.key for p in desk.inbox.survey().proposals] == [KEY]


def test_reopening_brings_the_draft_back(desk, root):
    write(root, {DRAFT: NOTES})
    desk.inbox.decide(KEY, "skip")
    desk.inbox.reopen(KEY)
    assert (root / DRAFT).read_text() == NOTES
    assert desk.inbox.get(KEY).suggested == "create"


def test_bad_drafts_are_named_and_the_rest_is_listed(desk, root):
    inbox = {"empty.md": "", "binary.md": b"\x89PNG\0\0", "good.md": "---\na: [b\n---\n" + NOTES}
    write(root, {f".curator/inbox/{name}": text for name, text in inbox.items()})
    survey = desk.inbox.survey()
    assert [p.key for p in survey.proposals] == ["learning:good"]
    assert [fault.code for fault in survey.faults] == ["binary-file", "empty-draft"]


@pytest.mark.parametrize(
    "params",
    [
        {"target": "AGENTS.md"},
        {"target": "docs/solutions/../../x.md"},
        {"tarjet": "x"},
        {"dimensions": {"files": 1}},
    ],
)
def test_bad_params_are_refused(desk, root, params):
    write(root, {DRAFT: NOTES, CACHE: CACHE_TEXT, "AGENTS.md": "x", "x.md": "x"})
    with pytest.raises(BadInput):
        desk.inbox.decide(KEY, "update", params)


def test_compounds_docs_root_moves_the_learnings(desk, root):
    write(root, {".compound-engineering/config.yaml": "docs_root: notes\n"})
    assert decided(desk, NOTES, "create")[0].startswith("notes/solutions/")


@pytest.mark.parametrize("docs_root", ["..", ".", ".git/x", "/etc"])
def test_a_docs_root_outside_the_repository_is_an_error(desk, root, docs_root):
    write(root, {".compound-engineering/config.yaml": f"docs_root: {docs_root}\n"})
    with pytest.raises(BadInput, match="docs_root"):
        desk.learnings.overlap(NOTES.encode())


def test_the_gap_is_mentioned_with_the_first_draft_only(desk, root):
    decided(desk, CACHE_TEXT, "create")
    write(root, {DRAFT: NOTES})
    assert not any("GAP" in note for note in desk.inbox.plan(desk.inbox.get(KEY), "create").notes)
    assert "not-discoverable" in [finding.code for finding in desk.learnings.check()]


@pytest.mark.parametrize("choice", ["create", "update"])
def test_a_draft_that_was_accepted_is_already_recorded_while_its_document_is_there(
    desk, root, choice
):
    write(root, {CACHE: CACHE_TEXT})
    path, _ = decided(desk, CACHE_DRAFT, choice)
    write(root, {".curator/inbox/again.md": CACHE_DRAFT})
    again = desk.inbox.get("learning:again")
    assert (again.suggested, again.reason) == ("skip", f"It is already recorded in {path}.")
    (root / path).unlink()
    assert desk.inbox.get("learning:again").suggested != "skip"


def test_a_tick_needs_evidence_and_a_forgotten_import_is_a_skip(desk, root):
    write(root, {DRAFT: CACHE_TEXT})
    assert {answer.yes for answer in desk.inbox.get(KEY).evidence.answers} == {None}
    write(root, {DRAFT: f"{CACHE_TEXT}\nWe verified it on staging.\n"})
    assert [a.name for a in desk.inbox.get(KEY).evidence.answers if a.yes] == ["verified"]
    write(root, {DRAFT: "`report.py` raised a NameError. I forgot to import `json` at the top.\n"})
    assert desk.inbox.get(KEY).suggested == "skip"


def test_a_created_document_keeps_to_its_dialects_closed_lists(desk, root):
    known = (
        "---\nmodule: a\ndate: 2026-01-05\nproblem_type: convention\ncomponent: b\nseverity: low\n"
    )
    write(
        root,
        {"docs/solutions/a/b.md": f"{known}---\nRotate logs.\n", "AGENTS.md": "docs/solutions"},
    )
    write(
        root,
        {DRAFT: CACHE_TEXT.replace("type: bug", "type: bug\nseverity: P1\nresolution_type: hot")},
    )
    desk.inbox.decide(KEY, "create")
    assert desk.check() == []
