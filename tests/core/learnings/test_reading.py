import pytest

from curator.core.learnings.dialects import Dialect
from curator.core.learnings.learning import Learning
from curator.core.learnings.topics import Topic, topic_of
from curator.core.markdown.document import Document
from tests.learnings import CACHE_TEXT, NOTES


def read(text, path="docs/solutions/a/b.md"):
    return Learning(Document.of(text, path), "docs/solutions")


@pytest.mark.parametrize(
    ("heading", "topic"),
    [
        ("**Root cause**", Topic.ROOT_CAUSE),
        ("What Didn’t Work", Topic.FAILED),
        ("Solution: pin the version", Topic.SOLUTION),
        ("2. The Fix", Topic.SOLUTION),
        ("Related Files", Topic.FILES),
        ("Related Issues", Topic.RELATED),
        ("Release Checklist", Topic.PREVENTION),
        ("Lösung", Topic.SOLUTION),
        ("原因分析", Topic.ROOT_CAUSE),
        ("Fixtures", None),
    ],
)
def test_headings_name_their_topic(heading, topic):
    assert topic_of(heading) == topic


def test_free_notes_are_sorted_in_the_order_of_a_story():
    topics = [passage.topic for passage in read(NOTES).passages if passage.block]
    assert topics == [Topic.PROBLEM, Topic.ROOT_CAUSE, Topic.SOLUTION, Topic.PREVENTION]


def test_a_label_gives_the_topic_of_its_paragraph():
    learning = read("Fix: pin it. Then restart.\n\nCause: a floating tag.\n")
    assert [p.text for p in learning.about(Topic.SOLUTION)] == ["Fix: pin it.", "Then restart."]


def test_a_failed_fix_is_no_solution_whatever_its_subheading():
    learning = read("## Problem\n\nSlow.\n\n## What Didn't Work\n\n### Fix 1\n\nMore workers.\n")
    assert [p.text for p in learning.about(Topic.FAILED)] == ["More workers."]


def test_a_heading_in_a_fence_is_none():
    learning = read("## Problem\n\n```sh\n## Solution\n```\n\nStill the problem.\n")
    assert not learning.about(Topic.SOLUTION)


def test_a_first_heading_that_names_a_topic_is_no_title():
    learning = read("# Problem\n\nThe build hangs on arm64.\n\n# Fix\n\nPin qemu.\n", "draft.md")
    assert learning.title == "The build hangs on arm64"
    assert [p.text for p in learning.about(Topic.PROBLEM)] == ["The build hangs on arm64."]


def test_cited_files_are_paths_without_lines_urls_or_other_learnings():
    text = (
        "See `./src/db/pool.py:41`, [this](../../../app/main.ts#L3), lib/util.go and `Node.js`.\n"
        "Not https://example.com/a/b.py, `docs/solutions/x/y.md` or [that](other.md).\n"
    )
    paths = {cited.path for cited in read(text).files}
    assert paths == {"src/db/pool.py", "app/main.ts", "lib/util.go"}


@pytest.mark.parametrize(
    ("header", "dialect"),
    [
        ("problem_type: ui_bug\ntype: bug", Dialect.COMPOUND),
        ("keywords: [a]", Dialect.KEYSTONE),
        ("title: x", Dialect.PLAIN),
    ],
)
def test_dialects(header, dialect):
    assert read(f"---\n{header}\n---\nText.\n").dialect is dialect


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("README.md", "# Learnings\n\nOne file for each lesson.\n", False),
        ("README.md", CACHE_TEXT, True),
        ("_archived/old.md", CACHE_TEXT, False),
        ("template.md", "---\ndate: YYYY-MM-DD\n---\n## Problem\n[What broke]\n", False),
        ("all.md", "".join(f"- [Page {n}](a/{n}.md)\n" for n in range(5)), False),
    ],
)
def test_indexes_templates_and_the_archive_hold_no_lesson(path, text, expected):
    assert read(text, f"docs/solutions/{path}").holds_a_lesson is expected
