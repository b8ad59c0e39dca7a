import pytest

from tests.learnings import CACHE, copy_sample_learnings
from tests.support import write
from tests.tui.driving import app_on, drive, pressing


def test_every_document_is_listed_also_a_broken_one(root):
    write(copy_sample_learnings(root), {CACHE: b"\0\1\2"})
    app = app_on(root, "Learnings")
    screen = drive(app, "G")
    assert len(app.tab.rows.items) == 1 + 26  # the overview comes first
    assert "is a binary file" in screen


def test_search_narrows_with_each_key_and_a_digit_goes_to_a_neighbour(root):
    app = app_on(copy_sample_learnings(root), "Learnings")
    shown = []

    def note(app):
        shown.append((app.tab.rows.current.path.rpartition("/")[2], len(app.tab.rows.items)))

    drive(app, "slash", *"queuepo", note, "enter", "1", note)
    assert shown == [("connection-pool-starvation.md", 1), ("retry-budget.md", 26)]


def test_a_documents_markup_html_and_entities_stay_text(root):
    write(root, {CACHE: "# A [/x]\n\nUse Vec<T> &#27;[2J\n\n| a |\n|---|\n| ([env:MODE=a]) |\n"})
    screen = drive(app_on(root, "Learnings"), "j")
    assert all(text in screen for text in ("A [/x]", "Vec<T> &#27;[2J", "([env:MODE=a])"))


@pytest.mark.parametrize("keys", [(), ("slash", *"pool", "enter")], ids=["overview", "search"])
def test_pictures(snap_compare, root, keys):
    app = app_on(copy_sample_learnings(root), "Learnings")
    assert snap_compare(app, terminal_size=(120, 36), run_before=pressing(*keys))
