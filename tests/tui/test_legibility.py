"""What a person needs is on the screen, also in a small window."""

import re

import pytest

from curator.core.workflows.demo import copy_sample
from curator.tui.drawing import single_line
from curator.tui.screens.dialogs import Picker, Prompt
from tests.learnings import copy_sample_learnings
from tests.tui.driving import app_on, drive, screen_text

SMALL = (80, 24)
LONG = "Release the connection before the backoff sleep, " * 2 + "whatever the provider says."


@pytest.mark.parametrize("size", [SMALL, (120, 36)])
def test_the_first_question_of_the_sample_shows_added_lines(tmp_path, size):
    copy_sample(tmp_path / "sample")
    screen = drive(app_on(tmp_path / "sample"), size=size)
    assert re.search(r"│ \+ \w", screen)
    assert "d diff" in screen


def test_the_footer_names_the_scroll_keys_only_while_there_is_more(root):
    copy_sample_learnings(root)
    assert "K J scroll" in drive(app_on(root), size=SMALL)
    assert "K J scroll" not in drive(app_on(root), size=(120, 150))


def test_the_footer_offers_no_letter_while_the_filter_takes_them(root):
    footer = drive(app_on(copy_sample_learnings(root)), "slash").splitlines()[-1]
    assert footer.strip() == "enter go to the list  esc clear"


@pytest.mark.parametrize(
    ("keys", "answer"), [((), "In workers:\nretry once"), (("x",), "In workers: retry oncex")]
)
def test_a_prompt_shows_lines_as_one_and_keeps_them_unless_edited(root, keys, answer):
    answers = []

    def ask(app):
        app.push_screen(Prompt("The rule", "In workers:\nretry once"), answers.append)

    def is_one_line(app):
        assert "In workers: retry once" in screen_text(app)

    drive(app_on(root), ask, is_one_line, *keys, "enter")
    assert answers == [answer]


@pytest.mark.parametrize(
    "dialog",
    [lambda: Prompt("The rule", LONG), lambda: Picker("Which?", lambda _: [LONG], single_line)],
    ids=["prompt", "picker"],
)
def test_a_dialog_shows_a_long_text_whole(root, dialog):
    screen = drive(app_on(root), lambda app: app.push_screen(dialog()), size=SMALL)
    assert LONG in " ".join(" ".join(re.findall(r"│ (.*) │", screen)).split())


def test_a_prompt_shows_the_end_of_a_long_text_where_its_cursor_is(root):
    screen = drive(app_on(root), lambda app: app.push_screen(Prompt("The rule", LONG)), size=SMALL)
    assert LONG[-60:] in screen
