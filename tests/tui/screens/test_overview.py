import re

from curator.tui.app import CuratorApp
from tests.learnings import CACHE, CACHE_DRAFT, CACHE_TEXT, NOTES
from tests.support import contents, open_desk, write
from tests.tui.driving import app_on, drive, pressing, screen_text

FILES = {CACHE: CACHE_TEXT, "AGENTS.md": "- Search docs/solutions first.\n" * 12}
DRAFTS = {".curator/inbox/cache.md": CACHE_DRAFT, ".curator/inbox/photos.md": NOTES}


def test_the_app_opens_on_the_overview_unless_drafts_wait(root):
    write(root, FILES)
    assert CuratorApp(open_desk(root), live=True).active == "Overview"
    write(root, DRAFTS)
    assert CuratorApp(open_desk(root), live=True).active == "Inbox"


def test_it_says_what_was_found_what_it_costs_and_what_is_wrong(root):
    write(root, FILES | {".curator/config.toml": "[lernings]\nfolder = 'docs'\n"})
    screen = drive(app_on(root, "Overview"))
    assert re.search("1 learning +docs/solutions", screen) and "warning" in screen
    assert re.search(f"Codex +{len(FILES['AGENTS.md']) // 4} tokens  1 file", screen)


def test_a_cost_tells_descriptions_from_whole_files_and_leads_to_its_client(root):
    skill = "---\nname: ship\ndescription: Ship a release.\n---\n\nTag it.\n"
    write(root, {"CLAUDE.md": "- Be brief.\n", ".agents/skills/ship/SKILL.md": skill} | FILES)
    app, screens = app_on(root, "Overview"), []
    drive(app, "slash", *"codex", "enter", lambda _: screens.append(screen_text(app)), "enter")
    assert "1 file, 1 description" in screens[0]
    assert (app.active, app.tab.place) == ("Instructions", "codex:")


def test_the_next_step_leads_to_its_question(root):
    write(root, {CACHE: CACHE_TEXT} | DRAFTS)
    app = app_on(root, "Overview")
    assert "1 of 2" in drive(app, "enter")
    assert (app.active, app.tab.place) == ("Inbox", "learning:cache")


def test_an_empty_repository_is_told_what_curator_reads(root):
    assert "curator demo" in drive(app_on(root, "Overview"))


def test_search_shows_an_excerpt_and_goes_to_the_match(root):
    filler = "".join(f"Paragraph {number}.\n\n" for number in range(80))
    write(root, {CACHE: f"{CACHE_TEXT}\n## Notes\n\n{filler}The quokka eats stale keys.\n"})
    assert "The quokka eats stale keys." in drive(app_on(root), "F", *"quokka")
    assert "The quokka eats stale keys." in drive(app_on(root), "F", *"quokka", "enter")


def test_a_first_catalog_is_previewed_selects_the_docs_and_can_be_undone(root, curator):
    write(root, {"docs/deploy.md": "# Deploying\n\nShip on Mondays.\n", CACHE: CACHE_TEXT})
    before = contents(root)
    assert "Start a catalog from 1 document" in drive(app_on(root, "Catalogs"), "enter")
    assert contents(root) == before
    drive(app_on(root, "Catalogs"), "enter", "enter")
    item = "src/knowledge/shared/project-docs/deploy/knowledge.md"
    selected = curator("-C", root, "select", "--kind", "technical", "--phase", "plan").json
    assert item in selected["recommended"]
    assert "(../../../../../docs/deploy.md)" in (root / item).read_text()
    assert not [f for f in open_desk(root).check() if f.path.startswith("src/")]
    open_desk(root).history.undo()
    assert not (root / item).exists()


def test_a_tab_is_dimmed_only_while_it_has_nothing(root):
    def note(app):
        bar = app.screen._compositor.render_strips()[0]
        colours.append(next(part.style.color for part in bar if "Learnings" in part.text))

    write(root, {".curator/inbox/photos.md": NOTES})
    colours = []
    drive(app_on(root), note, "enter", note, "z", note)
    assert colours[0] == colours[1] != colours[2]


def test_picture(snap_compare, sample):
    assert snap_compare(app_on(sample, "Overview"), terminal_size=(120, 36), run_before=pressing())


def test_a_hit_in_a_document_with_no_tab_is_shown_at_its_line(root):
    filler = "".join(f"Paragraph {number}.\n\n" for number in range(80))
    write(root, {"README.md": f"# Shop\n\n{filler}It runs behind pgbouncer.\n"})
    screen = drive(app_on(root), "F", *"pgbouncer", "enter", size=(80, 24))
    assert "Found in" in screen and "It runs behind pgbouncer." in screen
