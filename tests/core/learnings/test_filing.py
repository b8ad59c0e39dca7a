"""A new learning is filed the way that the base's others are."""

import frontmatter
import pytest

from curator.core.workflows.judging import Selection
from tests.learnings import NOTES, decided
from tests.models import ScriptedModel
from tests.support import write

BASE = "docs/solutions"
FINISHED = """\
---
module: Resizer
date: 2026-02-03
problem_type: ui_bug
component: media
symptoms:
  - "Portrait photos lie on their side"
root_cause: missing_step
resolution_type: code_fix
severity: low
---

# Thumbnails come out sideways

## Root Cause

The resizer drops the EXIF orientation tag.

## Fix

Transpose each image before scaling.
"""


def others(header, folder="front/", count=3):
    words = ("Menus flicker.", "Fonts load late.", "Tables overflow.")
    return {
        f"{BASE}/{folder}{n}.md": f"---\n{header}---\n# Lesson {n}\n\n{words[n]}\n"
        for n in range(count)
    }


@pytest.fixture
def compound(root):
    write(root, others("problem_type: ui_bug\nresolution_type: css_tweak\n"))


def test_a_finished_draft_is_filed_unchanged_under_its_name_with_its_type(desk, root, compound):
    write(root, {".curator/inbox/exif-thumbnails-20260203.md": FINISHED})
    desk.inbox.decide("learning:exif-thumbnails-20260203", "create")
    assert (root / BASE / "front/exif-thumbnails-20260203.md").read_text() == FINISHED


@pytest.mark.parametrize(
    ("given", "filed"),
    [
        ("resolution_type: css_tweak\nseverity: low\n",) * 2,
        ("resolution_type: hack\nseverity: low\n", "resolution_type: code_fix\nseverity: low\n"),
        ("resolution_type: code_fix\n", "resolution_type: code_fix\nseverity: medium\n"),
    ],
)
def test_only_what_check_would_fault_is_changed_in_a_finished_draft(desk, compound, given, filed):
    usual = "resolution_type: code_fix\nseverity: low\n"
    path, text = decided(desk, FINISHED.replace(usual, given), "create")
    assert text == FINISHED.replace(usual, filed)
    assert not [finding for finding in desk.check() if finding.path == path]


def test_a_model_picks_from_the_closed_lists_and_the_folders(desk, root, compound):
    write(
        root,
        {**others("problem_type: logic_error\n", "media/", 1), ".curator/inbox/draft.md": NOTES},
    )
    labels = {"severity": "high", "resolution_type": "hack", "folder": "media"}
    model = ScriptedModel(lambda item: labels if "listed values" in item.texts else None)
    desk.judging.run(model, Selection("learning"), lambda *_: None)
    path, text = decided(desk, NOTES, "create")
    assert path.startswith(f"{BASE}/media/")
    assert "severity: high\n" in text
    assert "resolution_type: code_fix\n" in text


def test_notes_get_the_header_that_a_plain_base_uses_and_no_folder_in_a_flat_one(desk, root):
    write(root, others("tags: [css]\nowner: web\ntitle: A\ndate: 2026-01-01\n", ""))
    path, text = decided(desk, NOTES, "create")
    assert path == f"{BASE}/thumbnails-come-out-sideways.md"
    assert list(frontmatter.loads(text).metadata) == ["tags", "title", "date"]


def test_a_link_takes_the_bases_heading_or_the_place_of_none_yet(desk, root, compound):
    write(root, {f"{BASE}/front/3.md": "# Zoom\n\nIt blurs.\n\n## See also\n\n- [Menus](0.md)\n"})
    target, link = {"target": f"{BASE}/front/1.md"}, "- [Lesson 1](1.md)\n"
    assert decided(desk, FINISHED, "create", target)[1] == f"{FINISHED}\n## See also\n\n{link}"
    waiting = f"{FINISHED}\n## Related Issues\n\n"
    draft = f"{waiting}No related issues documented yet.\n"
    assert decided(desk, draft, "create", target)[1] == waiting + link


def test_a_new_learning_joins_an_index_that_lists_the_others(desk, root, compound):
    entries = "".join(f"* [Lesson {n}](front/{n}.md)\n" for n in range(3))
    write(root, {f"{BASE}/README.md": f"# Index\n\n{entries}\nAsk us.\n"})
    decided(desk, FINISHED, "create")
    entries += "* [Thumbnails come out sideways](front/thumbnails-come-out-sideways.md)\n"
    assert (root / BASE / "README.md").read_text() == f"# Index\n\n{entries}\nAsk us.\n"


def test_an_index_that_is_a_table_is_named_and_left(desk, root, compound):
    rows = "".join(f"| [Lesson {n}](front/{n}.md) | low |\n" for n in range(3))
    write(
        root,
        {f"{BASE}/README.md": f"| A | B |\n|---|---|\n{rows}", ".curator/inbox/a.md": FINISHED},
    )
    plan = desk.inbox.plan(desk.inbox.get("learning:a"), "create")
    assert f"{BASE}/README.md" not in plan.changes.paths
    assert plan.notes[0].startswith(f"{BASE}/README.md lists the other learnings")


@pytest.mark.parametrize(("heading", "joins"), [("Related", True), ("Related Fixes", False)])
def test_a_link_joins_a_related_section_unless_that_lists_something_else(
    desk, root, heading, joins
):
    write(
        root, {f"{BASE}/a.md": "---\nproblem_type: ui_bug\n---\n# `List<T>` in \\\\Core\n\nOdd.\n"}
    )
    draft = f"{FINISHED}\n## {heading}\n\n- The EXIF standard\n"
    text = decided(desk, draft, "create", {"target": f"{BASE}/a.md"})[1]
    link = "- [`List<T>` in \\\\Core](../a.md)\n"
    assert link in text
    assert (text == draft + link) == joins


@pytest.mark.parametrize(("count", "codes"), [(2, {"missing-fields", "unknown-value"}), (5, set())])
def test_check_does_not_demand_what_most_of_the_base_does_without(desk, root, count, codes):
    notes = {f"{BASE}/{n}.md": f"---\nproblem_type: kind{n}\n---\nText.\n" for n in range(count)}
    write(root, {**notes, "AGENTS.md": f"See {BASE}.\n"})
    assert {finding.code for finding in desk.check()} == codes
    assert {finding.code for finding in desk.learnings.faults(f"{BASE}/0.md")} == codes


@pytest.mark.parametrize(
    ("value", "repairs"),
    [
        ("test-failures", ["problem_type: test-failures becomes test-failure"]),
        ("architecture-anti-pattern", []),
        ("ui_bgu", ["problem_type: ui_bgu becomes ui_bug"]),
    ],
)
def test_a_respelling_keeps_the_words_and_their_joint(desk, root, value, repairs):
    write(root, others(f"problem_type: {value}\n", count=1))
    asked = desk.inbox.survey("header").proposals
    assert [repair.what for one in asked for repair in one.evidence.repairs] == repairs


def test_a_finished_draft_with_broken_yaml_has_only_that_repaired(desk, compound):
    broken, sound = "`resize()` turns photos", '"`resize()` turns photos"'
    said = '"Portrait photos lie on their side"'
    assert decided(desk, FINISHED.replace(said, broken), "create")[1] == FINISHED.replace(
        said, sound
    )


def test_a_list_of_modules_serves_as_the_module(desk, compound):
    draft = FINISHED.replace("module: Resizer", "modules: [Resizer, Gallery]")
    assert decided(desk, draft, "create")[1] == draft


@pytest.mark.parametrize(("cited", "suggested"), [("", "update"), ("`exif.md`", "create")])
def test_a_document_that_cites_the_learning_it_resembles_is_meant_apart(
    desk, root, cited, suggested
):
    more = "Transpose each image before scaling, since videos carry an orientation matrix instead"
    draft = FINISHED.replace("Transpose each image before scaling", f"{more} of that tag")
    draft += f"\n## Related\n\n- Camera vendors differ, firmware updates reset defaults {cited}\n"
    write(root, {f"{BASE}/exif.md": FINISHED, ".curator/inbox/a.md": draft})
    assert desk.inbox.get("learning:a").suggested == suggested
