import sys

import pytest
from textual import events

from tests.learnings import BUDGET, NOTES, POOL, POOL_DRAFT, copy_sample_learnings
from tests.support import contents, open_desk, write
from tests.tui.driving import app_on, drive, pressing, screen_text

DRAFT = ".curator/inbox/pool-exhausted-retry-storm.md"
TO_POOL = "j"


@pytest.fixture
def base(root):
    return copy_sample_learnings(root)


@pytest.fixture
def editor(monkeypatch, tmp_path):
    """Sets $EDITOR to a script that appends a line, then exits with a status."""

    def install(line, status=0):
        script = f"import sys\nopen(sys.argv[1], 'a').write({line!r})\nsys.exit({status})\n"
        write(tmp_path, {"editor.py": script})
        monkeypatch.setenv("EDITOR", f"{sys.executable} {tmp_path / 'editor.py'}")
        monkeypatch.setattr("tempfile.tempdir", str(tmp_path))

    return install


def test_enter_writes_the_preview_and_undo_brings_the_question_back(base):
    before = contents(base)
    desk = open_desk(base)
    expected = desk.inbox.plan(desk.inbox.get(POOL_DRAFT), "update").changes.get(POOL).after
    written = {}
    screen = drive(app_on(base), TO_POOL, "enter", lambda app: written.update(contents(base)), "z")
    assert written[POOL] == expected
    assert DRAFT not in written
    assert contents(base) == before
    assert "▸ Pool exhausted" in screen


def test_a_whole_session_is_undone_to_identical_bytes(base):
    before, screens = contents(base), []
    drive(app_on(base), *["enter"] * 7, lambda app: screens.append(screen_text(app)), *["z"] * 7)
    assert "All done: 7 questions answered" in screens[0]
    assert contents(base) == before


def test_choosing_only_previews_and_a_skip_keeps_the_reason(base):
    before = contents(base)
    drive(app_on(base), TO_POOL, "c", "right", "left", "s", "l")
    assert contents(base) == before
    drive(app_on(base), TO_POOL, "s", "w", *"known", "enter", "enter")
    (verdict,) = open_desk(base).inbox.ledger().standing(POOL_DRAFT)
    assert (verdict.choice, verdict.why, verdict.via) == ("skip", "known", "app")
    assert (base / POOL).read_bytes() == before[POOL]


def test_later_moves_the_question_to_the_end(base):
    screen = drive(app_on(base), TO_POOL, "l", "G")
    assert "▸ Pool exhausted" in screen


@pytest.mark.parametrize(("tabs", "suggested"), [(4, "skip"), (7, "create")])
def test_the_suggestion_follows_a_flip(base, tabs, suggested):
    assert f"suggests {suggested}" in drive(app_on(base), TO_POOL, *["tab"] * tabs, "space")


def test_a_passage_can_be_taken_that_was_left(base):
    drive(app_on(base), TO_POOL, "p", "space", "enter")
    assert "set off a retry storm" in (base / POOL).read_text()


@pytest.mark.parametrize("keys", [("2", "u"), ("t", *"budget", "enter")], ids=["digit", "search"])
def test_another_target_can_be_picked(base, keys):
    before = contents(base)
    drive(app_on(base), TO_POOL, *keys, "enter")
    assert "p99 rises" in (base / BUDGET).read_text()
    assert (base / POOL).read_bytes() == before[POOL]


@pytest.mark.parametrize("key", ["e", "E"], ids=["the draft", "the result"])
def test_editing_first(base, editor, key):
    editor("\nPgCat is worth a look for 2027.\n")
    drive(app_on(base), TO_POOL, key, "enter")
    assert "PgCat is worth a look for 2027." in (base / POOL).read_text()


def test_an_edit_of_another_choice_is_flagged_and_kept(base, editor):
    editor("Typed with care.\n")
    app, screens = app_on(base), []
    drive(app, TO_POOL, "E", "s", lambda app: screens.append(screen_text(app)), "enter")
    assert "edit belongs to another choice" in screens[0]
    assert any("Typed with care." in text for text in app.tabs["Inbox"].unwritten())


def test_a_failing_editor_loses_no_text(base, editor, tmp_path):
    editor("Typed with care.\n", status=3)
    before = contents(base)
    assert "exited with 3" in " ".join(drive(app_on(base), TO_POOL, "e").split())
    assert contents(base) == before
    assert "Typed with care." in next(tmp_path.glob("pool-exhausted*")).read_text()


def test_a_file_changed_since_the_preview_is_not_overwritten(base):
    theirs = (base / POOL).read_text() + "\nA colleague's line.\n"
    screen = drive(app_on(base), TO_POOL, lambda app: write(base, {POOL: theirs}), "enter")
    assert "has changed since the preview" in screen
    assert (base / POOL).read_text() == theirs
    assert (base / DRAFT).exists()


def test_a_paste_and_a_filter_decide_nothing(base):
    before = contents(base)
    paste = events.Paste("sure\nsuccess\n")
    screen = drive(app_on(base), lambda app: app.post_message(paste), "slash", *"typo", "enter")
    assert "Pool exhausted" not in screen
    assert "enter apply" in screen
    assert contents(base) == before


def test_markup_and_bad_files_are_shown_as_they_are(root):
    title = "[/x] [@click=app.quit]a[/] list[str] \x1b[2J"
    write(root, {".curator/inbox/a.md": f"# {title}\n\n{NOTES}", ".curator/inbox/b.md": b"\0\0\0"})
    assert title.replace("\x1b", "\ufffd") in drive(app_on(root), "s", "v", "escape")
    assert "b.md:1: is a binary file" in drive(app_on(root), "s", "enter")


def test_a_digit_picks_which_duplicate_stays(base):
    drive(app_on(base), "slash", *"dupl", "enter", "2", "enter")
    assert (base / "docs/solutions/runtime-errors/webhook-signature-mismatch.md").exists()
    assert not list(base.glob("docs/solutions/*/carrier-callbacks*"))


def test_a_stale_learning_is_replaced_through_the_editor(root, editor):
    write(root, {BUDGET: "# Budget\n\nSee [this](gone.md).\n"})
    editor("Retry once.\n")
    drive(app_on(root), "left", "enter", "enter")
    assert (root / BUDGET).read_text().endswith("Retry once.\n")


def test_with_nothing_waiting_the_app_opens_on_the_overview(root):
    assert "[Overview]" in drive(app_on(root))
    assert "No learnings yet" in drive(app_on(root, "Learnings"))
    assert "curator propose notes.md" in drive(app_on(root, "Inbox"))


@pytest.mark.parametrize(
    ("keys", "size"),
    [
        ((TO_POOL,), (120, 36)),
        ((TO_POOL,), (80, 24)),
        ((TO_POOL, "ctrl+t", *["tab"] * 6), (120, 36)),
        (("slash", *"dupl", "enter"), (120, 36)),
        (("question_mark",), (80, 24)),
    ],
    ids=["draft", "small", "light-evidence", "duplicate", "help"],
)
def test_pictures(snap_compare, base, keys, size):
    assert snap_compare(app_on(base), terminal_size=size, run_before=pressing(*keys))


def test_picture_of_a_stale_learning(snap_compare, root):
    write(
        root,
        {BUDGET: "# Budget\n\nSee [the pool](connection-pool-starvation.md).\n", POOL: "# Pool\n"},
    )
    assert snap_compare(app_on(root), terminal_size=(80, 24), run_before=pressing())
