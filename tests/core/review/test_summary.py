import pytest

from curator.core.review.summary import commit_message
from curator.core.store.history import Operation
from curator.core.store.patch import Patch

RECORD = ".curator/verdicts/one.json"


@pytest.mark.parametrize(
    ("paths", "subject"),
    [
        ([RECORD, RECORD], "Record 2 review decisions"),
        (["CLAUDE.md", RECORD, "AGENTS.md", "CLAUDE.md"], "Update AGENTS.md and CLAUDE.md"),
        (
            ["AGENTS.md", *(f"docs/solutions/bugs/the-lesson-{n}.md" for n in range(5))],
            "Update AGENTS.md and docs/solutions/",
        ),
        ([f"package-{n}/AGENTS.md" for n in range(9)], "Update AGENTS.md"),
        (
            [f"package-{n}/rules-{n}.md" for n in range(9)],
            "Update 9 files of instructions and knowledge",
        ),
    ],
)
def test_the_subject_names_what_changed_as_exactly_as_one_line_allows(paths, subject):
    operations = [Operation("", "", "", "Edit", (Patch.between(p, b"a", b"b"),)) for p in paths]
    assert commit_message(operations).partition("\n")[0] == subject
