import pytest

from tests.learnings import CACHE, CACHE_DRAFT, CACHE_TEXT
from tests.support import contents, write

SECRET = "ghp" + "_" + "k3Jq9Zx7LmW2vB8nR5tYc4Hd6Fs1Ga0PeUo"
DRAFT = CACHE_DRAFT.replace("during a rollout", f"when called with {SECRET}")


def holders(root):
    return [path for path, data in contents(root).items() if SECRET.encode() in data]


@pytest.mark.parametrize("choice", ["update", "create", "skip"])
def test_a_draft_s_credential_is_flagged_and_reaches_no_file(desk, root, choice):
    write(root, {CACHE: CACHE_TEXT, ".curator/inbox/a.md": DRAFT})
    assert [f.line for f in desk.check() if f.code == "credential"] == [19]
    question = desk.inbox.get("learning:a")
    assert "seems to hold a GitHub token" in desk.inbox.plan(question, choice).notes[0]
    assert SECRET not in str(question.evidence.to_json())
    desk.inbox.decide("learning:a", choice)
    assert holders(root) == []
    desk.history.undo()
    assert (root / ".curator/inbox/a.md").read_text() == DRAFT


def test_a_person_can_say_that_it_is_none(desk, root):
    write(root, {CACHE: CACHE_TEXT, ".curator/inbox/a.md": DRAFT})
    question = desk.inbox.get("learning:a", {"credentials": {"1": False}})
    assert "would get what seems to be" in desk.inbox.plan(question, "update").notes[0]
    desk.inbox.decide("learning:a", "update", question.params)
    assert CACHE in holders(root)


def test_a_skipped_draft_is_known_again_though_its_verdict_is_masked(desk, root):
    for _ in range(2):
        write(root, {".curator/inbox/a.md": DRAFT})
        for question in desk.inbox.survey().proposals:
            desk.inbox.decide(question.key, "skip")
    assert len(desk.history.log()) == 1
