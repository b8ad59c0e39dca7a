import pytest

from tests.learnings import POOL, POOL_DRAFT, copy_sample_learnings
from tests.support import contents, open_desk, write
from tests.tui.driving import app_on, drive, pressing


@pytest.fixture
def before(root):
    """The files before two decisions: an update, then a skip."""
    files = contents(copy_sample_learnings(root))
    desk = open_desk(root)
    desk.inbox.decide(POOL_DRAFT, "update")
    desk.inbox.decide("learning:readme-typo", "skip")
    return files


def test_an_older_operation_is_undone_alone_and_redone(root, before):
    after = contents(root)
    drive(app_on(root, "History"), "j", "enter")
    assert (root / POOL).read_bytes() == before[POOL]
    assert not (root / ".curator/inbox/readme-typo.md").exists()
    drive(app_on(root, "History"), "j", "enter")
    assert contents(root) == after


def test_who_decided_and_why_is_shown_and_found_also_after_an_undo(root, before, curator):
    desk = open_desk(root)
    desk.history.undo()
    desk.inbox.decide("learning:readme-typo", "skip", why="Only a quibble")
    operation = desk.history.undo()
    screen = drive(app_on(root, "History"), "slash", *"quibble", "enter")
    assert f"By {operation.author} on" in screen and "Reason: Only a quibble" in screen
    assert '"why"' not in screen
    assert f"by {operation.author}: “Only a quibble”" in curator("-C", root, "log").out


def test_a_file_changed_since_blocks_the_undo_by_name(root, before):
    write(root, {POOL: "Mine.\n"})
    assert f"{POOL}: has changed since" in drive(app_on(root, "History"), "j", "enter")
    assert (root / POOL).read_text() == "Mine.\n"


def test_an_empty_history_says_what_would_be_here(root):
    assert "Every change will be listed here" in drive(app_on(root, "History"))


def test_picture(snap_compare, root, before):
    assert snap_compare(app_on(root, "History"), terminal_size=(120, 36), run_before=pressing("j"))
