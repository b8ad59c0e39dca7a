import pytest

from curator.core.artifacts import Artifact, EntryKind, Provenance, marshal, new_entry
from tests.learnings import CACHE, CACHE_DRAFT, CACHE_TEXT, NEW_SYMPTOM, NOTES
from tests.support import git, open_desk, write
from tests.teams import clones, commit, share, start

TWIN = "docs/solutions/runtime-errors/old-prices.md"
DRAFTS = {".curator/inbox/cache.md": CACHE_DRAFT, ".curator/inbox/photos.md": NOTES}


@pytest.fixture
def pair(root):
    return clones(start(root, {CACHE: CACHE_TEXT, **DRAFTS}), "one", "two")


def asked(root):
    return {p.key: p for p in open_desk(root).inbox.survey().proposals}


def answer_apart(pair, key, first, second):
    for checkout, choice in zip(pair, (first, second), strict=True):
        open_desk(checkout).inbox.decide(key, choice, why=f"I say {choice}")
    share(*pair, pair[0])


def answer_despite_git(pair, key, theirs, ours):
    """Git stops at a file that it takes for renamed there and deleted here."""
    open_desk(pair[1]).inbox.decide(key, theirs)
    open_desk(pair[0]).inbox.decide(key, ours)
    share(pair[1])
    commit(pair[0])
    git(pair[0], "pull", "--no-rebase", "--no-edit", check=False)
    git(pair[0], "add", "-A")
    git(pair[0], "commit", "-qm", "merge", check=False)


def test_different_questions_merge_with_no_conflict(pair):
    open_desk(pair[0]).inbox.decide("learning:cache", "update")
    open_desk(pair[1]).inbox.decide("learning:photos", "create")
    share(*pair, pair[0])
    assert asked(pair[0]) == asked(pair[1]) == {}


def test_an_emptied_inbox_does_not_take_another_clone_s_draft_along(pair):
    for key in ("learning:photos", "learning:cache"):
        open_desk(pair[0]).inbox.decide(key, "create" if "photos" in key else "skip")
    write(pair[1], {".curator/inbox/later.md": "Cron jobs overlap when one runs long.\n"})
    share(*pair)
    assert list(asked(pair[1])) == ["learning:later"]


def test_the_same_answer_twice_is_not_asked_again(pair):
    open_desk(pair[0]).inbox.decide("learning:photos", "skip")
    open_desk(pair[1]).inbox.decide("learning:photos", "skip", {"worthiness": {"recurs": False}})
    share(*pair)
    assert "learning:photos" not in asked(pair[1])


def test_different_answers_come_back_with_both_verdicts(pair):
    answer_apart(pair, "learning:cache", "update", "skip")
    question = asked(pair[0])["learning:cache"]
    assert {rival.why for rival in question.rivals} == {"I say update", "I say skip"}
    assert question.suggested == "update"
    assert "verdicts-disagree" in [f.code for f in open_desk(pair[0]).check_branch("HEAD^")]


def test_an_entry_leaves_the_fleet_if_the_skip_stands(root):
    entry = new_entry(EntryKind.RULE, text="Deploy on Fridays.", sources=[Provenance("shop")])
    files = {".curator/inbox/entries/a.md": marshal(Artifact(("shop",), (entry,)))}
    pair = clones(start(root, files), "one", "two")
    answer_despite_git(pair, "entry:a", "add", "skip")
    assert "Fridays" in (pair[0] / ".curator/fleet.md").read_text()
    open_desk(pair[0]).inbox.decide("entry:a", "skip")
    assert "Fridays" not in (pair[0] / ".curator/fleet.md").read_text()


@pytest.mark.parametrize("choice", ["update", "skip"])
def test_the_answer_that_stands_is_what_the_files_hold(pair, choice):
    answer_apart(pair, "learning:cache", "update", "skip")
    later = (pair[1] / CACHE).read_text() + "- A later line.\n"
    write(pair[1], {CACHE: later.replace("\n", "\r\n")})
    open_desk(pair[1]).inbox.decide("learning:cache", choice)
    share(pair[1], pair[0])
    expected = later if choice == "update" else CACHE_TEXT + "- A later line.\n"
    assert (pair[0] / CACHE).read_text() == expected
    assert (NEW_SYMPTOM in expected) == (choice == "update")
    assert "learning:cache" not in asked(pair[0])


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_created_document_is_taken_back_unless_it_has_been_edited(pair, is_edited):
    answer_despite_git(pair, "learning:photos", "create", "skip")
    created = next(pair[0].glob("docs/**/thumbnails*.md"))
    if is_edited:
        created.write_text(created.read_text() + "\nMy own words.\n")
    inbox = open_desk(pair[0]).inbox
    plan = inbox.plan(inbox.get("learning:photos"), "skip")
    inbox.decide("learning:photos", "skip")
    assert created.exists() == is_edited
    assert any("revert that by hand" in note for note in plan.notes) == is_edited


def test_a_folded_document_returns_if_they_differ(root):
    twin = CACHE_TEXT.replace("stale-price-cache", "old-prices").replace("an hour", "two hours")
    pair = clones(start(root, {CACHE: CACHE_TEXT, TWIN: twin}), "one", "two")
    (key,) = asked(pair[0])
    answer_apart(pair, key, "consolidate", "differ")
    open_desk(pair[0]).inbox.decide(key, "differ")
    assert [(pair[0] / path).read_text() for path in (CACHE, TWIN)] == [CACHE_TEXT, twin]
    assert asked(pair[0]) == {}


def test_work_trees_have_their_own_history_and_share_verdicts_by_merging(root):
    start(root, {CACHE: CACHE_TEXT, **DRAFTS})
    other = root.parent / "linked"
    git(root, "worktree", "add", "-q", "-b", "topic", str(other))
    open_desk(other).inbox.decide("learning:photos", "skip")
    assert open_desk(root).history.log() == []
    commit(other)
    git(root, "merge", "-q", "topic")
    assert list(asked(root)) == ["learning:cache"]
