import pytest

from tests.core.instructions.asking import answer, findings, questions
from tests.support import open_desk, write

SHARED = "- Never log addresses.\n- Store money as cents.\n- Pin the compiler.\n"


def test_a_drifted_copy_becomes_an_import_and_keeps_what_is_its_own(root):
    files = {
        "AGENTS.md": f"# Rules\n\n{SHARED}\n## Tests\n\n- Seed every test.\n",
        "CLAUDE.md": f"# Rules\n\n{SHARED}- Plan first.\n\n## Tone\n\nBe brief.\n",
    }
    write(root, files)
    assert findings(root) == [("drifted-copy", "CLAUDE.md", 3)]
    answer(root, "shorten", "join")
    own = "@AGENTS.md\n\n# Rules\n\n- Plan first.\n\n## Tone\n\nBe brief.\n"
    assert ((root / "CLAUDE.md").read_text(), findings(root)) == (own, [])
    write(root, files)
    answer(root, "shorten", "merge")
    assert (root / "CLAUDE.md").read_text() == "@AGENTS.md\n"
    merged = (root / "AGENTS.md").read_text()
    assert merged.index("Plan first") < merged.index("Seed every") < merged.index("## Tone\n\nBe")


def test_copies_that_differ_in_much_are_left_to_the_person(root):
    for name in ("AGENTS.md", "CLAUDE.md"):
        write(root, {name: SHARED + "".join(f"- Rule {n} of {name}.\n" for n in "abcd")})
    (copy,) = (one for one in questions(root, "shorten") if "drifted" in one.title)
    assert copy.suggested == "reword"


def test_a_section_about_one_package_moves_there_with_its_links(root):
    prose = "Components keep their state close to where it is shown. " * 12
    section = f"## Web\n\nSee `web/a.ts`, `web/b.ts` and [notes](web/notes.md). {prose}\n"
    write(root, dict.fromkeys(("web/a.ts", "web/b.ts", "web/notes.md", "web/package.json"), "{}"))
    write(root, {"AGENTS.md": f"{SHARED}\n{section}", "CLAUDE.md": "@AGENTS.md\n"})
    plan = answer(root, "shorten")
    assert "Saves about 18" in plan.notes[0]
    assert (root / "AGENTS.md").read_text() == SHARED
    assert "[notes](notes.md)" in (root / "web/AGENTS.md").read_text()
    assert ((root / "web/CLAUDE.md").read_text(), findings(root)) == ("@AGENTS.md\n", [])


def test_what_codex_cuts_off_moves_to_a_linked_file(root):
    write(root, {"AGENTS.md": f"## One\n\n{'a' * 32_000}\n\n## Two\n\n{'b' * 2000}\n"})
    assert findings(root) == [("over-budget", "AGENTS.md", 7)]
    assert questions(root, "unread")[0].suggested == "split"
    write(root, {"CLAUDE.md": "@AGENTS.md\n", ".codex/config.toml": ""})
    assert questions(root, "unread")[0].suggested == "reword"  # Claude reads all of it
    answer(root, "unread", "split")
    assert "b" * 2000 in (root / "docs/agents/two.md").read_text()
    assert "(docs/agents/two.md)" in (root / "AGENTS.md").read_text()
    assert findings(root) == []


def test_files_that_claude_passes_over_are_one_question(root):
    write(root, {"AGENTS.md": SHARED, "CLAUDE.md": "Plan.\n", "web/AGENTS.md": "Use React.\n"})
    assert [choice.name for choice in questions(root, "unread")[0].choices] == ["import", "fine"]
    assert answer(root, "unread").changes.paths == ["CLAUDE.md", "web/CLAUDE.md"]
    assert findings(root) == []


def test_a_rule_with_the_wrong_ending_is_renamed_so_that_it_loads(root):
    write(root, {".cursor/rules/money.md": SHARED, ".cursor/rules/README.md": "Ours.\n"})
    answer(root, "unread")
    loader = open_desk(root).instructions.read().loader
    (given,) = loader.context(loader.client("cursor")).files
    assert given.load.path == ".cursor/rules/money.mdc"


def test_bad_files_are_named_and_the_rest_is_read(root):
    write(
        root,
        {
            "CLAUDE.md": "@a.md\n@../theirs.md\n@gone.md\n",
            "a.md": "@CLAUDE.md\n",
            ".claude/rules/header.md": "---\npaths: [a.md\n---\nBe brief.\n",
            ".cursor/rules/usual.mdc": "---\nglobs: *.md\n---\nBe kind.\n",
        },
    )
    (root / ".claude/rules/binary.md").write_bytes(bytes(range(256)) * 4)
    assert findings(root) == [
        ("binary-file", ".claude/rules/binary.md", 1),
        ("bad-front-matter", ".claude/rules/header.md", 2),
        ("outside-import", "CLAUDE.md", 2),
        ("dead-import", "CLAUDE.md", 3),
        ("import-cycle", "a.md", 1),
    ]


def test_the_sample_has_each_kind_of_finding_and_every_edit_can_be_previewed(sample):
    assert {code for code, *_ in findings(sample)} == {
        *("dead-path", "dead-command", "dead-import", "broken-link", "wrong-version"),
        *("repeated-rule", "opposed-rule", "never-loaded", "over-budget"),
        *("drifted-copy", "unscoped-section"),
    }
    desk = open_desk(sample)
    for kind in desk.instructions.proposal_kinds():
        for question in questions(sample, kind.name):
            for remedy in question.evidence.remedies:
                assert desk.inbox.plan(question, remedy.name).changes


def test_a_copy_is_trimmed_with_no_import_if_its_client_reads_the_main_file_too(root):
    write(root, {"CLAUDE.md": SHARED, ".github/copilot-instructions.md": f"{SHARED}- Be brief.\n"})
    assert "for Copilot" in answer(root, "shorten").notes[0]
    assert (root / ".github/copilot-instructions.md").read_text() == "- Be brief.\n"


def test_a_packages_copy_of_the_roots_file_is_named_and_the_person_says_which_stays(root):
    write(root, {"CLAUDE.md": SHARED, "web/CLAUDE.md": f"{SHARED}- Be brief.\n"})
    (copy,) = questions(root, "shorten")
    assert copy.title == "web/CLAUDE.md is a drifted copy of CLAUDE.md"
    assert copy.suggested == "reword"
    answer(root, "shorten", "join")
    assert (root / "web/CLAUDE.md").read_text() == "- Be brief.\n"


@pytest.mark.parametrize("lead_in", ["These use the old API:", "**These use the old API:**"])
def test_a_list_that_differs_from_its_copy_stays_whole(root, lead_in):
    listed = f"{lead_in}\n\n- billing\n- ledger\n"
    write(root, {"AGENTS.md": f"{SHARED}\n{listed}", "CLAUDE.md": f"{SHARED}\n{listed}- search\n"})
    answer(root, "shorten", "join")
    assert (root / "CLAUDE.md").read_text() == f"@AGENTS.md\n\n{listed}- search\n"
