import pytest

from curator.core.review.summary import commit_message
from curator.core.store.history import Operation
from curator.core.store.patch import Patch
from tests.support import write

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


def test_the_reasons_that_were_typed_are_in_the_message(desk, root):
    write(root, {f".curator/inbox/{name}.md": f"# Pool {name}\n\nDrain it.\n" for name in "ab"})
    for name in "ab":
        desk.inbox.decide(f"learning:{name}", "create", why=f"seen twice in {name}")
    last, first = desk.history.log()
    assert commit_message([first]).endswith("\n\nseen twice in a")
    assert "seen twice in b" in " ".join(commit_message([first, last]).split())
