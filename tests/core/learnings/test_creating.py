import frontmatter
import pytest

from curator.core.workflows.judging import Selection
from tests.learnings import CACHE, CACHE_DRAFT, CACHE_TEXT, NOTES, decided, section
from tests.models import ScriptedModel
from tests.support import write

COMPOUND = "---\nproblem_type: ui_bug\ntags: [exif, gallery]\n---\n# Menu\n\nThe menu flickers.\n"


def headings(text):
    return [line[3:] for line in text.split("\n") if line.startswith("## ")]


def test_free_notes_get_headings_and_keep_their_order_and_every_sentence(desk):
    path, text = decided(desk, NOTES, "create")
    assert path == "docs/solutions/logic-errors/thumbnails-come-out-sideways.md"
    assert headings(text) == ["Problem", "Root Cause", "Solution", "Prevention"]
    assert "EXIF" in section(text, "Root Cause")
    assert all(line in text for line in NOTES.split("\n"))
    fields = frontmatter.loads(text).metadata
    assert list(fields) == ["name", "type", "category", "keywords", "module", "date"]
    assert (fields["type"], fields["module"], str(fields["date"])) == ("bug", "media", "2026-10-14")


def test_a_model_writes_the_title_and_header_values_that_a_draft_lacks(desk, root):
    notes = NOTES.partition("\n\n")[2]
    write(root, {"docs/solutions/ui-bugs/menu.md": COMPOUND, ".curator/inbox/draft.md": notes})
    labels = {"title": "EXIF is ignored", "tags": ["EXIF", "photos"], "root_cause": "missing_step"}
    model = ScriptedModel(lambda item: labels if "values in use" in item.texts else None)
    desk.judging.run(model, Selection("learning"), lambda *_: None)
    assert "tags: exif; gallery" in model.items[-1].texts["values in use"]
    path, text = decided(desk, notes, "create")
    fields = frontmatter.loads(text).metadata
    assert {key: fields[key] for key in labels} == labels | {"tags": ["exif", "photos"]}
    assert path.endswith("/exif-is-ignored.md")
    assert all(line in text for line in notes.split("\n"))


def test_a_practice_becomes_the_knowledge_template(desk):
    draft = (
        "# Name queues by purpose\n\n## Background\n\nWe add many.\n\n## Guidance\n\nUse verbs.\n"
    )
    _, text = decided(desk, draft, "create")
    assert headings(text) == ["Context", "Guidance"]
    assert "type: knowledge\n" in text


@pytest.mark.parametrize("draft", [NOTES, CACHE_TEXT])
def test_a_new_file_takes_the_majority_dialect_and_passes_check(desk, root, draft):
    write(root, {"docs/solutions/ui-bugs/menu.md": COMPOUND})
    path, text = decided(desk, draft, "create")
    assert "problem_type" in frontmatter.loads(text).metadata
    assert not desk.learnings.faults(path)


def test_keywords_come_from_the_repositorys_vocabulary(desk, root):
    write(root, {"docs/solutions/ui-bugs/menu.md": COMPOUND})
    assert frontmatter.loads(decided(desk, NOTES, "create")[1])["tags"][:2] == ["exif", "gallery"]


def test_file_names_follow_the_repositorys_habit_of_dates(desk, root):
    write(root, {"docs/solutions/ui-bugs/2026-01-01-menu.md": COMPOUND})
    assert decided(desk, NOTES, "create")[0].endswith("/2026-10-14-thumbnails-come-out-sideways.md")


def test_a_taken_name_is_left_alone_and_linked(desk, root):
    write(root, {CACHE: CACHE_TEXT})
    path, text = decided(desk, CACHE_DRAFT, "create")
    assert path == CACHE.replace(".md", "-2.md")
    assert "](stale-price-cache.md)" in section(text, "Related Issues")
    assert (root / CACHE).read_text() == CACHE_TEXT


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Утечка памяти", "утечка-памяти"),
        ("缓存失效", "缓存失效"),
        ("CON", "con-untitled"),
        ("[/x] a: b #1", "x-a-b-1"),
    ],
)
def test_any_title_gives_a_readable_name_and_valid_yaml(desk, root, title, name):
    write(root, {"docs/solutions/ui-bugs/menu.md": COMPOUND})
    path, text = decided(desk, f"# {title}\n\n" + NOTES.split("\n", 2)[2], "create")
    assert path.endswith(f"/{name}.md")
    assert frontmatter.loads(text)["title"] == title


def test_a_drafts_name_and_category_cannot_leave_the_folder(desk):
    draft = f"---\nname: ../../evil\ncategory: /tmp/../..\nowner: payments\n---\n{NOTES}"
    path, text = decided(desk, draft, "create")
    assert path == "docs/solutions/tmp/evil.md"
    assert "owner: payments\n" in text


def test_a_person_can_choose_category_and_name(desk):
    path, _ = decided(desk, NOTES, "create", {"category": "Media", "name": "exif"})
    assert path == "docs/solutions/media/exif.md"


def test_guessed_fields_come_from_what_went_wrong_and_from_labels_in_use(desk, root):
    header = "problem_type: ui_bug\nmodule: Resizer\ncomponent: a/b.py, c/d.py\n"
    write(root, {"docs/solutions/ui-bugs/menu.md": f"---\n{header}---\n{NOTES}"})
    notes = NOTES.replace("Portrait", "I uploaded some before lunch. Portrait")
    fields = frontmatter.loads(decided(desk, notes, "create")[1])
    assert (fields["module"], fields["component"]) == ("Resizer", "Resizer")
    assert [symptom[:15] for symptom in fields["symptoms"]] == ["Portrait photos"]
    assert "EXIF orientation" in fields["root_cause"]


def test_guessed_tags_and_symptoms_are_announced(desk, root):
    write(root, {"docs/solutions/ui-bugs/menu.md": COMPOUND, ".curator/inbox/a.md": NOTES})
    notes = desk.inbox.plan(desk.inbox.get("learning:a"), "create").notes
    assert "symptoms, root_cause, resolution_type and tags." in notes[0]
