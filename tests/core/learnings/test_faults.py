import pytest

from tests.learnings import CACHE, CACHE_TEXT
from tests.support import write


def with_field(line):
    return CACHE_TEXT.replace("module: checkout", line)


@pytest.mark.parametrize(
    ("text", "line", "code", "severity"),
    [
        (with_field("symptoms:\n  - `make dev` hangs"), 7, "bad-front-matter", "error"),
        (with_field("title: Bug from PR #41 returns"), 6, "value-cut-short", "warning"),
        (with_field("name: twice"), 6, "repeated-field", "warning"),
        (f"---\nauthor: ops\n---\n{CACHE_TEXT}", 4, "stacked-front-matter", "error"),
        (CACHE_TEXT.replace("type: bug\n", ""), 1, "missing-fields", "warning"),
        (CACHE_TEXT.replace("type: bug", "type: bugg"), 3, "unknown-value", "warning"),
        (CACHE_TEXT.replace("2026-01-05", "2026-13-45"), 7, "bad-date", "warning"),
        (CACHE_TEXT.replace("y: runtime-errors", "y: ui"), 4, "category-mismatch", "warning"),
        (CACHE_TEXT + "\n```\nopen\n", 32, "unclosed-fence", "warning"),
        (CACHE_TEXT + "\n[x](gone.md)\n", 32, "broken-link", "warning"),
        ("Just text.\n", 1, "no-front-matter", "warning"),
        ("", 1, "empty-file", "error"),
        (b"\x89PNG\r\n\0\0", 1, "binary-file", "error"),
    ],
)
def test_a_fault_is_named_with_its_line(desk, root, text, line, code, severity):
    write(root, {CACHE: text, "AGENTS.md": "docs/solutions"})
    assert [(f.path, f.line, f.code, f.severity) for f in desk.check()] == [
        (CACHE, line, code, severity)
    ]


def test_each_file_is_held_to_its_own_dialect(desk, root):
    compound = (
        "---\nmodule: a\ndate: 2026-01-01\nproblem_type: convention\n"
        "component: b\nseverity: Low\n---\nText.\n"
    )
    write(
        root, {CACHE: CACHE_TEXT, "docs/solutions/a/b.md": compound, "README.md": "docs/solutions"}
    )
    assert desk.check() == []


def test_repairs_mend_what_is_plain_and_leave_what_is_not(desk, root):
    doubtful = with_field('title: "never closed')
    write(root, {CACHE: with_field("title: `make` hangs: why"), "docs/solutions/b.md": doubtful})
    desk.history.apply(desk.learnings.repairs(), "Mend")
    assert (root / CACHE).read_text() == with_field('title: "`make` hangs: why"')
    assert (root / "docs/solutions/b.md").read_text() == doubtful


@pytest.mark.parametrize(
    ("value", "advice"),
    [("type_inference_issue", ""), ("perfomance-issue", " Did you mean performance_issue?")],
)
def test_only_a_near_miss_gets_a_guess(desk, root, value, advice):
    write(root, {CACHE: with_field(f"problem_type: {value}")})
    (fault,) = (f for f in desk.learnings.faults(CACHE) if f.code == "unknown-value")
    assert fault.message.endswith(f"in the compound-engineering format.{advice}")
