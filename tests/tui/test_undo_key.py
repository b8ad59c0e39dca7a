"""The undo and redo keys act on what the person did in this app, and on nothing else."""

import pytest

from tests.support import contents, open_desk, write
from tests.tui.driving import app_on, drive
from tests.tui.hurrying import Person, draft

TITLES = {"a": "Cron sends twice", "b": "Fonts vanish", "c": "Disk fills up"}


@pytest.fixture(autouse=True)
def before(root):
    write(root, {f".curator/inbox/{name}.md": draft(title) for name, title in TITLES.items()})
    return contents(root)


def waiting(root):
    return "".join(sorted(file.stem for file in root.glob(".curator/inbox/*.md")))


def test_undo_passes_over_what_others_wrote(root):
    def other(app):
        open_desk(root).inbox.decide("learning:c", "skip")

    screen = drive(app_on(root), "enter", other, "z", "z")
    assert waiting(root) == "ab"
    assert "Nothing to undo since the app opened" in screen


def test_redo_passes_over_what_others_undid(root):
    def other(app):
        open_desk(root).inbox.decide("learning:c", "skip")
        open_desk(root).history.undo()

    screen = drive(app_on(root), "enter", "z", other, "Z", "Z")
    assert waiting(root) == "bc"
    assert "Nothing to redo since the app opened" in screen


def test_after_an_undo_the_screen_names_the_next(root):
    screen = drive(app_on(root), "s", "enter", "s", "enter", "z", size=(160, 40))
    assert "Z redoes it · z would next undo: Skip “Cron sends twice”" in screen


def test_a_write_that_was_undone_elsewhere_is_named_and_no_other_is_taken_for_it(root):
    screen = drive(app_on(root), "enter", "enter", lambda _: open_desk(root).history.undo(), "z")
    assert waiting(root) == "bc"
    assert "was already undone elsewhere" in screen


def test_what_was_undone_in_history_is_redone_by_the_key(root):
    open_desk(root).inbox.decide("learning:c", "skip")
    drive(app_on(root, "History"), "enter", "Z")
    assert waiting(root) == "ab"


def test_a_batch_is_undone_whole_also_after_a_later_write(root, before):
    drive(app_on(root), "x", "x", "enter", *"skip", "enter", "enter", "enter", "z", "z")
    assert contents(root) == before


def test_a_blocked_batch_is_not_undone_in_part(root):
    def block(app):
        write(root, {".curator/inbox/a.md": "Mine.\n"})

    screen = drive(app_on(root), "x", "x", "enter", *"skip", "enter", "enter", block, "z")
    assert waiting(root) == "ac"
    assert "a.md: has changed since" in screen


def test_undo_waits_until_the_write_has_been_named(root, monkeypatch, before):
    person = Person(root, monkeypatch)

    async def story():
        await person.type("\rz")
        assert waiting(root) == "bc"
        assert "Ignored “z”" in person.terminal.text
        await person.type("\r", then=0)
        await person.type("zz")
        assert contents(root) == before

    person.sit(story)
