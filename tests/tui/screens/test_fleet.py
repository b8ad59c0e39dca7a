import pytest

from curator.core.artifacts import extract
from curator.tui.app import CuratorApp
from tests.core.artifacts.fleets import (
    AUTH,
    CHECKOUTS,
    FLEET,
    IDS,
    LOGS,
    SPEC,
    answer,
    asked,
    fleet_text,
    hub_with_members,
    rule_file,
    sample_fleet,
)
from tests.core.artifacts.samples import golden
from tests.support import contents, open_desk, write
from tests.tui.driving import app_on, drive, pressing


@pytest.fixture
def app(root):
    return app_on(sample_fleet(root), "Fleet")


@pytest.mark.parametrize(
    ("keys", "count"),
    [
        ([], 38),
        (["T"], 28),
        (["T"] * 4, 5),
        ([">"] * 9, 2),
        ([">"] * 4 + ["<"], 6),
        (["T", "T", "S", *"noti", "enter"], 3),
        (["/", *"sqs", "enter"], 1),
        (["T", ">", "escape"], 38),
    ],
)
def test_filters(app, keys, count):
    assert f" {count} of 38 " in drive(app, *keys)
    counts = [row.count for row in app.tab.rows.items]
    assert (len(counts), counts) == (count, sorted(counts, reverse=True))


def test_filters_that_match_nothing_say_so(app):
    assert "Nothing matches" in drive(app, *["T"] * 5, "f", "o", "enter")


def test_enter_goes_to_the_question_in_the_inbox(app):
    drive(app, "/", *"tls", "enter", "enter")
    assert (app.active, app.tab.review.proposal.key) == ("Inbox", f"conflict:{AUTH}")


def test_folding_writes_what_is_listed_after_a_preview(app, root):
    before = contents(root)

    def unchanged(app):
        assert contents(root) == before

    def folded(app):
        added = [entry.text for entry in extract(root).artifact.entries[4:-2]]
        assert added == [
            "WHEN a request names a record of another shop, the service SHALL answer 404."
        ]
        assert contents(root)[SPEC].startswith(before[SPEC] + b"\n## KB-001\n")
        assert all(row.ours for row in app.tab.rows.items)

    drive(app, *">>>>", "f", unchanged, "escape", unchanged, "f", "enter", folded, "z", unchanged)


def test_a_fold_does_not_overwrite_a_change_made_during_the_preview(app, root):
    screen = drive(app, "f", lambda app: write(root, {SPEC: "mine"}), "enter")
    assert "changed since the preview" in screen
    assert contents(root)[SPEC] == b"mine"


def test_a_resolution_shows_who_why_and_the_loser_and_can_be_reopened(app, root):
    before = contents(root)
    open_desk(root).inbox.decide(f"conflict:{LOGS}", "side-2", why="audits")

    def shown(app):
        assert "Chosen by reviewer on 2026-10-14: audits" in app.tab.pane.text
        assert "in 1 of 5" in app.tab.pane.text
        assert "for 30 days" in app.tab.pane.text.partition("rejected")[2]

    drive(app, *["T"] * 5, shown, "o", "enter")
    assert contents(root)[FLEET] == before[FLEET]


def test_a_kept_divergence_can_be_reopened(app, root):
    open_desk(root).inbox.decide(f"divergence:{IDS}", "keep")
    drive(app, "/", *"ulid", "enter", "o", "enter")
    assert open_desk(root).inbox.survey("divergence").proposals


def test_an_artifact_opens_here_and_reopens_without_a_verdict(root):
    write(root, {"theirs.md": golden("expected/resolved-1.md")})
    app = CuratorApp(open_desk(root).on_artifact(root / "theirs.md"))
    drive(app, *["T"] * 5, "o", "enter")
    assert contents(root)["theirs.md"].decode() == golden("expected/open.md")


def test_markup_stays_text(root):
    write(root, {FLEET: fleet_text(answer("[/s]", "[/d]", "[/x] list[str]?"))})
    assert drive(app_on(root, "Fleet")).count("[/x] list[str]?") == 2
    assert "[/s]  1 entry" in drive(app_on(root, "Fleet"), "S")


def test_no_fleet_says_how_to_get_one(root):
    assert "curator fleet add" in drive(app_on(root, "Fleet"), *"ts>fo", "enter")
    assert contents(root) == {}


def test_a_broken_file_is_named_and_read_again_once_mended(app, root):
    def break_it(app):
        write(root, {FLEET: golden("expected/open.md")[:-14]})

    def mend_it(app):
        assert f"{FLEET}:" in app.tab.pane.text
        assert "cut short" in app.tab.pane.text
        write(root, {FLEET: golden("expected/open.md")})

    assert "Which job queue" in drive(app, break_it, "r", "f", mend_it, "r")


@pytest.mark.parametrize(
    ("keys", "size"),
    [
        pytest.param(["j"], (80, 24), id="ranking"),
        pytest.param(["T"] * 5, (120, 36), id="resolved"),
        pytest.param([">", ">", "f"], (120, 36), id="fold"),
    ],
)
def test_fleet_snapshot(snap_compare, app, root, keys, size):
    open_desk(root).inbox.decide(f"conflict:{LOGS}", "side-1", why="Storage is the larger cost.")
    assert snap_compare(app, terminal_size=size, run_before=pressing(*keys))


def test_empty_fleet_snapshot(snap_compare, root):
    assert snap_compare(app_on(root, "Fleet"), terminal_size=(80, 24), run_before=pressing())


def test_from_the_ranking_to_a_member_and_back(root):
    hub_with_members(root)
    search = root.parent / "src/search"
    app, to_search = app_on(root, "Fleet"), ("f", *"search", "enter", "enter")
    screen = drive(app, "slash", *"gaps", "enter", *to_search, "R", "enter", "v", "down", "enter")
    assert b"- Number invoices without gaps." in contents(search)["AGENTS.md"]
    assert "search: AGENTS.md:8" in screen and "▸   8 - Number invoices" in screen


def test_the_matrix_and_the_tab_show_who_is_behind(root):
    hub = hub_with_members(root)
    hub.inbox.decide(asked(hub, "similar", "side-1").key, "side-1")

    def shows_it(app):
        assert "still have the losing answer" in app.tabs["Fleet"].pane.text

    assert "✓ ✓ ✗   2/3 Never mock" in drive(app_on(root, "Fleet"), shows_it, "h")


def test_the_tab_opens_on_what_recurs_by_subject_with_the_tail_behind(root):
    shared = "# A\n\n## Commits\n\n- Never amend.\n\n## Logging\n\n- Never log addresses.\n"
    tail = "".join(f"- Keep table t{n} small.\n" for n in range(60))
    hub_with_members(root, {"a/AGENTS.md": shared + tail, "b/AGENTS.md": shared})
    screen = drive(app_on(root, "Fleet"))
    assert " 2 of 62 " in screen and "Commits  1" in screen and "Logging  1" in screen
    assert " 62 of 62 " in drive(app_on(root, "Fleet"), "<")


def test_joining_taking_out_and_scoping(root):
    hub = hub_with_members(root)

    def gaps():
        return next(row for row in hub.fleet.ranking().rows if "gaps" in row.entry.text)

    find = ("slash", *"gaps", "enter")
    drive(app_on(root, "Fleet"), *find, "m", *"mapping", "enter", "enter")
    assert gaps().count == 2
    drive(
        app_on(root, "Fleet"),
        *find,
        "s",
        "enter",
        "enter",
        "t",
        "down",
        "enter",
        "x",
        "enter",
        "enter",
    )
    assert (gaps().count, gaps().scope.places) == (1, ("x",))


def test_the_scope_picker_names_the_rule_and_starts_on_its_scope(root):
    hub_with_members(root)
    scope = ("slash", *"gaps", "enter", "t")
    drive(app_on(root, "Fleet"), *scope, "down", "enter", "x", "enter", "enter")
    screen = drive(app_on(root, "Fleet"), *scope)
    assert "│ Number invoices without gaps." in screen and "▸ Only some files" in screen


def test_one_action_folds_into_every_member(root):
    hub_with_members(root)
    drive(app_on(root, "Fleet"), "slash", *"gaps", "enter", "f", *"every", "enter", "enter")
    files = contents(root.parent / "src")
    assert b"gaps" in files["ledger/CLAUDE.md"] and b"gaps" in files["search/AGENTS.md"]


def test_members_are_added_and_removed_in_the_app(root):
    write(root.parent / "src", CHECKOUTS)

    def members():
        return [member.name for member in open_desk(root).fleet.members()]

    assert "search: joins with 4 entries" in drive(app_on(root, "Fleet"), "c", *"../sr", "enter")
    assert contents(root) == {}
    assert "Never mock" in drive(app_on(root, "Fleet"), "c", *"../src", "enter", "enter")
    assert members() == ["billing", "ledger", "search"]
    drive(app_on(root, "Fleet"), "D", *"led", "enter", "enter")
    assert members() == ["billing", "search"]


def test_a_path_that_is_not_there_is_named_and_adds_nothing(root):
    screen = drive(app_on(root, "Fleet"), "c", *"../nowhere", "enter", size=(80, 24))
    # Where it wraps depends on the length of the temporary folder's path.
    assert "no such folder" in " ".join(screen.replace("│", " ").split())
    drive(app_on(root, "Fleet"), "c", *"../nowhere", "enter", "enter")
    assert contents(root) == {}


def test_a_member_that_moved_is_found_again(root):
    hub_with_members(root)
    moved = (root.parent / "src").rename(root.parent / "moved")
    drive(app_on(root, "Fleet"), "c", *"../moved", "enter", "enter")
    assert open_desk(root).fleet.checkout("ledger") == moved / "ledger"


def test_each_rule_of_a_fold_can_be_taken_or_left(root):
    sure, unsure, foreign = (
        "Never log addresses.",
        "Never skip a number.",
        "Always run `mage lint`.",
    )
    files = {f"{name}/AGENTS.md": rule_file(sure) for name in "cd"}
    files |= {"a/AGENTS.md": rule_file(sure, unsure, foreign), "b/main.go": ""}
    hub_with_members(root, files | {"b/AGENTS.md": rule_file()})
    file, preview = root.parent / "src/b/AGENTS.md", ("f", "down", "down", "enter")

    screen = drive(app_on(root, "Fleet"), *preview, "j", "j")
    assert all(line in screen for line in (f"[x] {sure}", f"[?] {unsure}", "[ ] Always run"))
    assert "only a has it" in screen
    assert "nothing to write" in drive(app_on(root, "Fleet"), *preview, "j", "space", "enter")
    assert file.read_text("utf-8") == rule_file()

    drive(app_on(root, "Fleet"), *preview, *["j", "space"] * 3, "enter")
    assert [rule in file.read_text("utf-8") for rule in (sure, unsure, foreign)] == [
        False,
        True,
        True,
    ]


def test_a_rule_of_a_fold_can_be_put_under_another_heading(root):
    rule = "Never log addresses."
    ours = "# B\n\n## Privacy\n\n- Always mask names.\n{}\n## Style\n\n- Always sort imports.\n"
    files = {f"{name}/AGENTS.md": rule_file(rule) for name in "acd"}
    hub_with_members(root, files | {"b/AGENTS.md": ours.format("")})
    preview = ("f", "down", "down", "enter")
    assert "ticked first" in drive(app_on(root, "Fleet"), *preview, "t")
    drive(app_on(root, "Fleet"), *preview, "j", "t", *"priv", "enter", "enter")
    assert (root.parent / "src/b/AGENTS.md").read_text("utf-8") == ours.format(f"- {rule}\n")


def test_a_member_that_cannot_be_written_is_named_before_its_rules_are_chosen(root):
    hub_with_members(root)
    (root.parent / "src/ledger/CLAUDE.md").chmod(0o444)
    assert "leaves out ledger" in drive(app_on(root, "Fleet"), "f", *"every", "enter")


def test_a_question_for_the_members_inbox_can_be_left_too(root):
    files = {
        "a/AGENTS.md": rule_file("Always use tabs."),
        "b/AGENTS.md": rule_file("Never use tabs."),
    }
    hub_with_members(root, files)
    preview = ("f", "down", "down", "enter", "j")
    assert "[≠] Always use tabs." in drive(app_on(root, "Fleet"), *preview)
    assert "nothing to write" in drive(app_on(root, "Fleet"), *preview, "space", "enter")
