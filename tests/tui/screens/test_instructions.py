import pytest

from tests.support import write
from tests.tui.driving import app_on, drive, pressing


def test_a_chosen_path_shows_the_rules_that_load_for_it(root):
    write(root, {"AGENTS.md": "Be brief.\n", "web/AGENTS.md": "Use hooks.\n"})
    screen = drive(app_on(root, "Instructions"), "t", "w", "enter")
    assert "Codex loads about 6 tokens for work on web" in screen


def test_a_question_is_opened_in_the_inbox_and_reworded_there(root):
    write(root, {"AGENTS.md": "1. Read [this](gone.md).\n"})
    app = app_on(root, "Instructions")
    app.edit_text = lambda text, name: "1. Read the code.\n"
    drive(app, "j", "enter", "e", "enter")
    assert (root / "AGENTS.md").read_text() == "1. Read the code.\n"


def test_a_wrapped_sentence_is_shown_and_edited_whole(root):
    write(root, {"AGENTS.md": "# Rules\n\nStart with\n[this](gone.md) and\nthe quokka.\n\nBye.\n"})
    assert "Start with [this](gone.md) and the quokka." in drive(app_on(root))
    app = app_on(root)
    app.edit_text = lambda text, name: text.replace("[this](gone.md) and\nthe quokka", "the code")
    drive(app, "e", "enter")
    assert (root / "AGENTS.md").read_text() == "# Rules\n\nStart with\nthe code.\n\nBye.\n"


def test_a_dismissed_finding_is_among_the_reasons_for_its_file(root, curator):
    write(root, {"AGENTS.md": "Read [this](gone.md).\n"})
    curator("-C", root, "decide", "outdated:link/gone.md", "fine", "--why", "CI makes it")
    assert "CI makes it" in curator("-C", root, "why", root / "AGENTS.md").out


def test_editing_a_copy_by_hand_opens_the_whole_file(root):
    rules = "- Be brief.\n- Use tabs.\n- Never force-push.\n"
    write(root, {"AGENTS.md": rules, "GEMINI.md": rules + "- Sign each commit.\n"})
    app = app_on(root)
    app.edit_text = lambda text, name: text.replace(rules, "")
    drive(app, "slash", *"copy", "enter", "e")
    assert (root / "GEMINI.md").read_text() == "- Sign each commit.\n"


def test_files_with_one_short_name_are_listed_by_their_paths(root):
    write(root, {"a/app/AGENTS.md": "Be brief.\n", "b/app/AGENTS.md": "Use hooks.\n"})
    screen = drive(app_on(root, "Instructions"))
    assert "a/app/AGENTS.md" in screen and "b/app/AGENTS.md" in screen


def test_with_no_instructions_it_says_how_to_get_some(root):
    assert "curator init" in drive(app_on(root, "Instructions"))


@pytest.mark.parametrize(("size", "keys"), [((120, 36), "j"), ((80, 24), "")])
def test_picture(snap_compare, sample, size, keys):
    app = app_on(sample, "Instructions")
    assert snap_compare(app, terminal_size=size, run_before=pressing(*keys))
