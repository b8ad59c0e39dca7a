"""What all tabs share: keys, palette, search, memory, marks and following the files."""

import asyncio
import os
from collections import Counter
from pathlib import Path

import pytest

from curator.core.workflows.searching import Finder
from curator.tui import keymap
from curator.tui.keys import KEYS
from tests.learnings import NOTES, POOL, POOL_DRAFT, copy_sample_learnings
from tests.support import contents, open_desk, write
from tests.tui.driving import app_on, click, drive, live_app_on, press, pressing, screen_text, until


@pytest.fixture
def base(root):
    return copy_sample_learnings(root)


def remap(text):
    write(Path(os.environ["CURATOR_CONFIG_DIR"]), {"keys.toml": text})


def test_no_key_has_two_meanings_and_each_meaning_has_a_use():
    bound = Counter(key for keys in keymap.DEFAULTS.values() for key in keys.split(","))
    assert [key for key, times in bound.items() if times > 1] == []
    assert {key.name for keys in KEYS.values() for key in keys} == {*keymap.DEFAULTS, keymap.DIGITS}


def test_a_remapped_key_acts_and_is_the_one_shown(base):
    remap('accept = "ctrl+a"\nundo = ["!", "f9"]\n')
    before = contents(base)
    drive(app_on(base), "enter")
    assert contents(base) == before
    screens = []
    drive(app_on(base), "ctrl+a", lambda app: screens.append(screen_text(app)), "exclamation_mark")
    assert "! undoes it" in screens[0]
    assert "ctrl+a apply" in screens[0]
    assert contents(base) == before


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('latr = "L"', "Did you mean later"),
        ('later = "z"', "both `undo` and `later`"),
        ('later = "the L key"', "is not a key"),
        ("later = ", "not valid TOML"),
    ],
)
def test_bad_keys_are_named_and_the_usual_ones_work(base, text, cause):
    remap(text)
    screen = " ".join(drive(app_on(base), size=(400, 30)).replace("'", "").split())
    assert cause in screen
    assert "l later" in screen


def test_the_palette_runs_what_applies_here(base):
    assert "● skip" in drive(app_on(base), "colon", *"preview skip", "enter")
    app = app_on(base)
    drive(app, "colon", *"hist", "enter")
    assert app.active == "History"


@pytest.mark.parametrize(
    ("words", "domain", "tab"),
    [
        ("starvation", "learning", "Learnings"),
        ("pickup", "wiki", "Wiki"),
        ("postgres", "catalog", "Catalogs"),
        ("queue", "fleet", "Fleet"),
        ("retry", "graph", "Graph"),
    ],
)
def test_one_search_goes_to_a_hit_in_any_tab(sample, words, domain, tab):
    desk = open_desk(sample)
    desk.history.apply(desk.graph.build().changes, "Build")
    hits = Finder(desk.index, desk.fleet, desk.graph).find(words)
    number, hit = next(pair for pair in enumerate(hits) if pair[1].domain == domain)
    app = app_on(sample, "Instructions")  # a tab that no hit here leads to
    reached = []

    def type_in(app):
        app.screen.query_one("Input").value = words

    def look(app):
        place = app.tab.node.id if tab == "Graph" else app.tab.place
        reached.append(f"knowledge-base/{place}" if tab == "Wiki" else place)

    drive(app, "F", type_in, *["down"] * number, "enter", look)
    assert (app.active, reached) == (tab, [hit.identity])


def test_marked_questions_get_one_answer_and_one_undo(base):
    before, seen = contents(base), []

    def look(app):
        seen.append((screen_text(app), len(list(base.glob(".curator/inbox/*.md")))))

    steps = ("x", "x", "enter", *"skip", "enter", look, "enter", look, "z")
    drive(app_on(base), *steps)
    (preview, waiting), (after, left) = seen
    assert ("2 answers to write" in preview, waiting - left) == (True, 2)
    assert "2 done, 5 left" in after
    assert contents(base) == before


def test_a_question_is_answered_and_undone_with_the_mouse_alone(base):
    before = contents(base)

    async def run():
        async with app_on(base).run_test(size=(140, 40)) as pilot:
            for label in ("Pool exhausted", "○ skip", "d diff", "enter writes this"):
                await click(pilot, label)
            assert "✓ Skip “Pool exhausted" in screen_text(pilot.app)
            assert contents(base) != before
            await click(pilot, "z undo ")

    asyncio.run(run())
    assert contents(base) == before


def test_the_progress_of_a_long_queue_is_whole_at_80_columns(sample):
    waiting = len(open_desk(sample).inbox.survey().proposals)
    assert waiting > 9
    assert f"0 done, {waiting} left" in drive(app_on(sample), size=(80, 24))


def test_the_queue_ends_with_a_commit_message(root):
    write(root, {".curator/inbox/a.md": NOTES, ".curator/inbox/b.md": "Typo in a comment\n"})
    app = app_on(root)
    screen = drive(app, "enter", "enter", "y")
    assert "All done: 2 questions answered." in screen
    subject, gap, first, *_ = app.clipboard.split("\n")
    assert subject == "Update docs/solutions/logic-errors/thumbnails-come-out-sideways.md"
    assert gap == ""
    assert first.startswith("- Create ")
    assert app.clipboard.endswith("- 1 decision that changed no document")


def test_a_question_that_was_prepared_ahead_is_checked_against_the_last_write(root):
    write(root, {".curator/inbox/a.md": NOTES, ".curator/inbox/b.md": NOTES + "\nSo it was.\n"})
    app = live_app_on(root)
    assert "suggests create" not in drive(app, "enter")
    assert len(list(root.glob("docs/**/*.md"))) == 1


def test_the_place_and_the_theme_are_remembered_outside_the_workspace(base):
    before = contents(base)
    drive(
        live_app_on(base),
        "right_square_bracket",
        "right_square_bracket",
        "ctrl+t",
        lambda app: app.tab.go_to(POOL),
    )
    app, places = live_app_on(base), []
    assert "Press ? for help" in drive(app, lambda app: places.append(app.tab.place))
    assert (app.active, places, app.theme) == ("Learnings", [POOL], "textual-light")
    assert contents(base) == before


def test_the_app_follows_the_files_and_keeps_its_cursor(base):
    async def run():
        app = live_app_on(base)
        async with app.run_test(size=(160, 40)) as pilot:
            await press(pilot, "j")
            write(base, {".curator/inbox/new.md": NOTES})
            await until(pilot, "Thumbnails come out")
            (base / ".curator").rename(base / "aside")  # as a checkout replaces a folder
            (base / "aside/inbox/new.md").write_text(NOTES.replace("Thumbnails", "Avatars"))
            (base / "aside").rename(base / ".curator")
            await until(pilot, "Avatars come out")
            assert app.tab.place == POOL_DRAFT

    asyncio.run(run())


@pytest.mark.parametrize(
    "keys", [("x", "j", "x"), ("F", *"pool"), ("colon",)], ids=["marks", "search", "palette"]
)
def test_pictures(base, snap_compare, monkeypatch, keys):
    monkeypatch.setattr("textual.widgets.Input.cursor_blink", False)
    assert snap_compare(app_on(base), terminal_size=(100, 30), run_before=pressing(*keys))
