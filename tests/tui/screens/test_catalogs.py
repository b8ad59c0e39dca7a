import asyncio
import re
import shlex

import pytest

from tests.core.catalogs.shelves import catalog, catalog_path, item, item_path, shelve, unmatched
from tests.support import contents
from tests.tui.driving import app_on, drive, pressing, screen_text, settle

TO_POSTGRES = ("G", "k", "k", "k", "k", "k")


def on_catalogs(root):
    return app_on(root, "Catalogs")


def label(screen, name):
    """What the tree says beside this name."""
    return re.search(rf"^[▸ ] +[-+]? {name} +(.*?)[ ▁-█]*│", screen, re.MULTILINE)[1]


def click(app, *texts):
    async def run():
        async with app.run_test(size=(120, 40)) as pilot:
            await settle(pilot)
            for text in texts:
                lines = enumerate(screen_text(app).splitlines())
                place = next((line.index(text), y) for y, line in lines if text in line)
                await pilot.click(offset=place)
                await settle(pilot)
            return screen_text(app)

    return asyncio.run(run())


@pytest.fixture
def troubled(root):
    shelve(
        root,
        catalog("team/api", needs="[team/gone]", knowledge_items="[guide, lost, blob, waiting]"),
        item("team/api/guide", title="'[/x] and [bold]'"),
        item("team/api/waiting", needs="[team/broken]"),
        item("team/api/stray"),
        item("loose/orphan"),
        catalog("team/broken", scope="[shared"),
        {item_path("team/api/blob"): b"\0\1\2\xff"},
    )
    return root


def test_turning_the_phase_changes_buckets(sample):
    assert label(drive(on_catalogs(sample)), "review-checklist") == "(other phase)"
    assert label(drive(on_catalogs(sample), "left"), "review-checklist") == "required"


def test_buckets_and_reasons_follow_each_tick(sample):
    screens = []

    def look(app):
        screens.append(screen_text(app))

    keys = (*TO_POSTGRES, "C", look, "j", "j", "space", look, "k", "k", "space", look, "space")
    screens.append(drive(on_catalogs(sample), *keys, size=(80, 24)))
    labels = [label(screen, "postgres") for screen in screens]
    assert labels == ["(no match)", "recommended", "required", "recommended"]
    assert "platform/public-api, which is" in screens[2]
    assert all("space ticks" in screen for screen in screens)


@pytest.mark.parametrize("key", ["enter", "escape", "T"])
def test_closing_the_checklist_gives_the_keys_back_to_the_tree(sample, key):
    app = on_catalogs(sample)
    assert "space ticks" not in drive(app, "C", "space", key, "j")
    assert (app.tab.request.capabilities, app.tab.rows.cursor) == (("api",), 1)


def test_choosing_a_segment_or_product_turns_to_domain(sample):
    screen = drive(on_catalogs(sample), "M", "j", "space")
    assert "● domain" in screen
    assert label(screen, "void-refunds") == "(dependency)"
    screen = drive(on_catalogs(sample), "M", "j", "space", "P", "j", "space", "right")
    assert label(screen, "void-refunds") == "recommended"


def test_only_one_grouper_is_chosen_and_it_can_be_cleared(sample):
    screen = drive(on_catalogs(sample), "B", "space", "j", "space")
    assert "grouper: platform" in screen
    assert label(screen, "engineering-baseline") == "(grouper)"
    assert "grouper: default" in drive(on_catalogs(sample), "B", "space", "space")


def test_the_copied_command_selects_what_is_shown(sample, curator):
    before, app = contents(sample), on_catalogs(sample)
    screen = drive(app, "C", "space", "j", "space", "enter", "right", "O", "y")
    assert label(screen, "celery-workers") == "deprecated"
    assert (
        curator("-C", sample, *shlex.split(app.clipboard)[1:]).json == app.tab.selection.to_json()
    )
    assert contents(sample) == before


def test_values_from_files_stay_text_in_the_copied_command(root, curator):
    shelve(root, unmatched("t/a", stack="['-$(x) [/y]']"))
    app = on_catalogs(root)
    assert "capabilities: -$(x) [/y]" in drive(app, "C", "space", "y")
    assert app.clipboard.endswith(" '--capabilities=-$(x) [/y]'")
    ran = curator("-C", root, *shlex.split(app.clipboard)[1:])
    assert ran.json["recommended"] == [catalog_path("t/a")]


def test_controls_and_values_take_clicks(sample):
    app = on_catalogs(sample)
    click(app, "○ domain", "○ story", "[ ] optional", "segments:", "[ ] shipping", "grouper:")
    request = app.tab.request
    assert (request.kind, request.stage, request.segment) == ("domain", "story", ("shipping",))
    assert request.include_optional


def test_space_closes_the_branch_that_holds_the_cursor(sample):
    screen = drive(on_catalogs(sample), "j", "j", "space")
    assert "▸  + engineering-baseline" in screen
    assert "definition-of-done  " not in screen
    assert label(drive(on_catalogs(sample), "space", "space"), "definition-of-done") == "required"


def test_the_filter_keeps_the_branches_above_a_hit(sample):
    app = on_catalogs(sample)
    drive(app, "space", "slash", *"gloss", "enter")
    assert [row.name for row in app.tab.rows.items] == ["shared", "product-language", "glossary"]


def test_every_bad_file_is_in_the_tree_with_its_cause(troubled):
    app, panes = on_catalogs(troubled), {}

    def look(app):
        panes[app.tab.rows.current.name] = " ".join(app.tab.pane.text.split())

    drive(app, *[look, "j"] * 10)
    assert "[/x] and [bold]" in panes["guide"]
    assert "there is no such file" in panes["lost"]
    assert "is a binary file" in panes["blob"]
    assert "knowledge-catalog.md:5: bad front matter" in panes["broken"]
    assert "depends on team/gone, which is missing" in panes["api"]
    assert "no catalog lists it" in panes["stray"]
    assert "no catalog lists it" in panes["orphan"]


def test_an_empty_tab_takes_keys_and_fills_on_reload(root):
    assert "no knowledge catalogs" in drive(on_catalogs(root), *"tcspboy", "space", "right")
    screen = drive(on_catalogs(root), lambda app: shelve(root, catalog("t/new")), "r", "M")
    assert label(screen, "new") == "recommended"
    assert "No catalog here has a value for segment." in screen


def test_bad_settings_are_named(sample):
    shelve(sample, {".curator/config.toml": "[catalogs]\ncapability_types = 3\n"})
    assert "`catalogs.capability_types` must be a table" in drive(on_catalogs(sample), "C")


@pytest.mark.parametrize(
    ("keys", "size"),
    [
        pytest.param(
            ("C", "space", "enter", "right", *TO_POSTGRES, "j", "j"), (120, 36), id="wide"
        ),
        pytest.param((*TO_POSTGRES, "C", "space"), (80, 24), id="ticking"),
        pytest.param(("ctrl+t", "M", "j", "space", "enter", *"j" * 11), (80, 24), id="light"),
    ],
)
def test_picture(snap_compare, sample, keys, size):
    assert snap_compare(on_catalogs(sample), terminal_size=size, run_before=pressing(*keys))


def test_picture_of_bad_files_without_colour(snap_compare, troubled, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert snap_compare(on_catalogs(troubled), terminal_size=(80, 24), run_before=pressing("G"))


def test_picture_when_empty(snap_compare, root):
    assert snap_compare(on_catalogs(root), terminal_size=(80, 24), run_before=pressing())
