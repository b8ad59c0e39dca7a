import json

import pytest

from tests.core.instructions.asking import answer, findings, questions
from tests.support import contents, git, open_desk, write
from tests.teams import commit, start

CODE = {
    "src/old_job.py": "OLD = 1\n",
    "src/shop/prices.py": "VAT = 20\n",
    "web/src/cart.ts": "export {}\n",
    "lib/tools/a.py": "A = 1\n",
    ".gitignore": "dist/\n",
    "package.json": json.dumps(
        {"scripts": {"tidy": "", "unit-tests": ""}, "dependencies": {"react": "^18.2.0"}}
        | {"engines": {"node": ">=22"}}
    ),
    "Makefile": "build check: deps\n\ttrue\nimage-%:\n\ttrue\n",
    "justfile": "mod docs\nalias t := test\ntest *args:\n  true\n",
}


@pytest.fixture
def repo(root):
    start(root, CODE)
    git(root, "rm", "-q", "src/old_job.py")
    git(root, "mv", "lib/tools", "lib/helpers")
    commit(root, "Tidy up")
    return root


DEAD = {
    "Jobs are in `src/old_job.py`.": "dead-path",
    "See **src/old_job.py:12** for jobs.": "dead-path",
    "The loop is in `old_job.py`.": "dead-path",
    "Tools match `lib/tools/*.py`.": "dead-path",
    "Taxes are in `src/shop/taxes.py`.": "dead-path",
    "```sh\npython src/old_job.py\n```": "dead-path",
    "```\nsrc/\n├── shop/\n│   └── prices.py\n└── old_job.py\n```": "dead-path",
    "Read [the guide](docs/guide.md).": "broken-link",
    "@docs/guide.md": "dead-import",
    "Run `npm run verify`.": "dead-command",
    "Run `pnpm db:seed`.": "dead-command",
    "```\ncd web && make deploy\n```": "dead-command",
    "Run `just lint`.": "dead-command",
    "We use React 19.": "wrong-version",
    "It needs Node.js 18+.": "wrong-version",
}
HARMLESS = [
    "The cart is in `src/cart.ts`, and prices in `shop/prices.py`.",
    "Name it, e.g. `src/shop/taxes.py`, or `src/shop/<name>.py`.",
    "Create `src/shop/taxes.py` first.",
    "The bundle is [here](dist/main.js).",
    "`src/old_job.py` was removed.",
    "It patches what Tuist makes (e.g. `src/old_job.py`).",
    "Link so: [filename](mdc:filename). Example: [schema](mdc:db/schema.sql)",
    "<!-- `src/old_job.py` -->\n\nUse async/await and Node.js.",
    "```python\nopen('src/old_job.py')\n```",
    "Ask @alice about @types/node, and see `@docs/guide.md`.",
    "Run `npm run tidy`, `make check`, `make image-web`, `just t` and `just docs::build`.",
    "Run `npm run <script>`, and make sure that it passes.",
    "We use React 18, or rather React 17+, on Node 24.",
]


def test_what_is_dead_is_found_and_its_look_alikes_are_not(repo):
    for text in [*DEAD, *HARMLESS]:
        write(repo, {"CLAUDE.md": text + "\n"})
        assert [code for code, *_ in findings(repo)] == ([DEAD[text]] if text in DEAD else []), text


EDITS = {
    "- See `lib/tools/a.py:3`.\n": "- See `lib/helpers/a.py:3`.\n",
    "[`lib/tools/a.py`](lib/tools/a.py#L1).\n": "[`lib/helpers/a.py`](lib/helpers/a.py#L1).\n",
    "Use `./lib/tools/`.\n": "Use `./lib/helpers/`.\n",
    "Use `src/shop/Prices.py`.\n": "Use `src/shop/prices.py`.\n",
    "Run `npm run unit-test -- -x`.\n": "Run `npm run unit-tests -- -x`.\n",
    "```\nlib/\n└── tools/    # Ours\n```\n": "```\nlib/\n└── helpers/  # Ours\n```\n",
    "**React** 17.0.1\n": "**React** 18.2.0\n",
    "# A\n\nKeep.\n\n## Jobs\n\nFiles:\n- `src/old_job.py`\n": "# A\n\nKeep.\n",
    "- Read `src/old_job.py`, `Makefile` and `justfile`.\n": "- Read `Makefile` and `justfile`.\n",
    "```\nmake check\n\n# Ship\nmake deploy \\\n  X=1\n\nls\n```\n": "```\nmake check\n\nls\n```\n",
}


def test_the_suggested_edit_mends_the_line_and_can_be_undone(repo):
    for before, after in EDITS.items():
        write(repo, {"AGENTS.md": before})
        answer(repo, "outdated")
        assert (repo / "AGENTS.md").read_text() == after
        open_desk(repo).history.undo()
        assert (repo / "AGENTS.md").read_text() == before


def test_a_line_that_says_more_is_left_to_the_person(repo):
    write(repo, {"AGENTS.md": "- `src/old_job.py` calls `src/shop/prices.py`.\r\n"})
    assert questions(repo, "outdated")[0].suggested == "reword"
    answer(repo, "outdated", params={"text": "- Mind the prices."})
    assert (repo / "AGENTS.md").read_bytes() == b"- Mind the prices.\r\n"


def test_removing_a_sentence_is_offered_but_not_suggested(repo):
    write(repo, {"AGENTS.md": "Be brief. Jobs are in `src/old_job.py`. Be kind.\n"})
    assert questions(repo, "outdated")[0].suggested == "reword"
    answer(repo, "outdated", "remove")
    assert (repo / "AGENTS.md").read_text() == "Be brief. Be kind.\n"


def test_restructured_code_is_one_question_that_shows_where_to_look(root):
    start(root, {"app/hooks/lint_all.sh": "lint", "app/hooks/shared/log_it.sh": "log"})
    git(root, "rm", "-qr", "app/hooks")
    git(root, "commit", "-qm", "Embed the hooks")
    write(root, {"cli/hooks/run.ts": "run", "app/main.ts": ""})
    write(root, {"AGENTS.md": "- `app/hooks/`: the hooks\n  - `lint_all.sh`: lints\n"})
    (question,) = questions(root, "outdated")
    assert (question.suggested, len(question.evidence.spots)) == ("reword", 2)
    assert "possibly related: cli/hooks" in question.reason


def test_a_file_that_went_as_others_came_is_not_simply_removed(repo):
    git(repo, "rm", "-q", "src/shop/prices.py")
    write(repo, {"src/billing/net_prices.py": "NET = True\n", "src/billing/tax.py": "TAX = []\n"})
    commit(repo, "Split the shop")
    write(repo, {"AGENTS.md": "- `src/shop/prices.py`: what things cost\n"})
    (question,) = questions(repo, "outdated")
    assert question.suggested == "reword"
    assert "possibly related: src/billing/net_prices.py. See commit" in question.reason


def test_a_folder_that_agents_fill_may_be_empty(root):
    start(root, {"docs/tasks/one.md": "Done.", "docs/guide.md": "Read."})
    git(root, "rm", "-qr", "docs/tasks")
    write(root, {"AGENTS.md": "Plans are in `docs/tasks/`.\n"})
    assert len(findings(root)) == 1
    write(root, {"CLAUDE.md": "@AGENTS.md\n\nKeep notes in `docs/tasks/{name}/notes.md`.\n"})
    assert findings(root) == []


def test_a_skill_installed_from_elsewhere_is_not_checked(repo):
    skill = "---\nname: lint\ndescription: Lints.\n---\nRead [this](rules.md).\n"
    write(repo, {".agents/skills/lint/SKILL.md": skill})
    assert len(findings(repo)) == 1
    write(repo, {"skills-lock.json": json.dumps({"skills": {"lint": {"sourceType": "github"}}})})
    assert findings(repo) == []


def test_a_version_later_than_the_manifests_is_left_to_the_person(repo):
    write(repo, {"AGENTS.md": "- The React 19 compiler does the memoizing.\n"})
    assert questions(repo, "outdated")[0].suggested == "reword"


def test_a_dead_link_that_was_copied_to_several_folders_is_one_question(repo):
    write(repo, dict.fromkeys(("AGENTS.md", "web/AGENTS.md"), "Read [this](notes/style.md).\n"))
    (question,) = questions(repo, "outdated")
    assert question.title == "Missing: notes/style.md, in 2 files"


def test_an_import_written_from_the_root_is_a_fault_only_on_a_line_of_its_own(repo):
    write(repo, {"docs/style.md": "Be brief.\n", "web/CLAUDE.md": "Follow @docs/style.md here.\n"})
    assert findings(repo) == []
    write(repo, {"web/CLAUDE.md": "@docs/style.md\n"})
    assert findings(repo) == [("dead-import", "web/CLAUDE.md", 1)]


def test_a_common_name_elsewhere_is_no_lead(repo):
    write(repo, {f"{folder}/README.md": "Ours.\n" for folder in "abcd"})
    write(repo, {"AGENTS.md": "Read [this](docs/plans/README.md).\n"})
    assert questions(repo, "outdated")[0].reason.startswith(
        "`docs/plans/README.md` does not exist. curator cannot"
    )


def test_a_link_in_cursors_own_form_starts_at_the_root(repo):
    rule = "- [tools](mdc:lib/{}) and [prices](mdc:src/shop/prices.py)\n"
    write(repo, {".cursor/rules/a.mdc": rule.format("tools")})
    answer(repo, "outdated")
    assert (repo / ".cursor/rules/a.mdc").read_text() == rule.format("helpers")


def test_one_commit_is_one_question_across_files(root):
    start(root, {"a/one.py": "1", "a/two.py": "2", "a/kept.py": "3"})
    write(root, {"AGENTS.md": "- `a/one.py`\n- `a/two.py`\n", "a/AGENTS.md": "- `a/one.py`\n"})
    git(root, "rm", "-q", "a/one.py", "a/two.py")
    commit(root, "Drop the numbers")
    (question,) = questions(root, "outdated")
    assert len(question.evidence.spots) == 3
    assert "Drop the numbers" in question.reason


def test_a_rule_whose_globs_match_nothing_is_named_and_follows_a_move(repo):
    rule = "---\npaths:\n  - '{}'\n  - '{}'\n---\nBe brief.\n"
    write(repo, {".claude/rules/a.md": rule.format("**/*.py", "**/*.rs")})
    assert findings(repo) == []
    write(repo, {".claude/rules/a.md": rule.format("**/*.go", "**/*.rs")})
    assert findings(repo) == [("dead-glob", ".claude/rules/a.md", line) for line in (3, 4)]
    write(repo, {".claude/rules/a.md": rule.format("**/*.py", "lib/tools/**")})
    answer(repo, "outdated")
    assert "'lib/helpers/**'" in (repo / ".claude/rules/a.md").read_text()


def test_fine_lasts_through_edits_and_silences_strict_and_since(repo, curator):
    write(repo, {"AGENTS.md": "- Prices are in `src/shop/prices.py`, jobs in `src/old_job.py`.\n"})
    commit(repo)
    git(repo, "switch", "-qc", "work")
    git(repo, "rm", "-q", "src/shop/prices.py")
    commit(repo)
    (new,) = curator("-C", repo, "check", "--since", "main", "--json").json
    assert "prices.py" in new["message"]
    assert curator("-C", repo, "check").status == 0
    assert curator("-C", repo, "check", "--strict").status == 1
    keys = [question.key for question in questions(repo, "outdated")]
    for key in keys:
        open_desk(repo).inbox.decide(key, "fine")
    write(repo, {"AGENTS.md": "# Moved\n\nSee `src/old_job.py` and `src/shop/prices.py`.\n"})
    assert curator("-C", repo, "check", "--strict").status == 0
    assert curator("-C", repo, "check", "--since", "main", "--json").json == []
    open_desk(repo).inbox.reopen(keys[0])
    assert len(findings(repo)) == 1


def test_a_mended_fault_is_asked_again_if_it_returns(repo):
    for _ in range(2):
        write(repo, {"AGENTS.md": "- See `lib/tools/a.py`.\n"})
        answer(repo, "outdated")
    assert findings(repo) == []


def test_a_staged_move_is_named_and_checking_writes_nothing(repo, curator):
    write(repo, {"AGENTS.md": "- Run `make check` on `src/shop/prices.py`.\n"})
    commit(repo)
    git(repo, "mv", "src/shop/prices.py", "src/shop/costs.py")
    write(repo, {"AGENTS.md": "Not staged.\n"})
    before = contents(repo)
    (new,) = curator("-C", repo, "check", "--staged", "--json").json
    assert "src/shop/costs.py" in new["message"]
    assert contents(repo) == before


def test_a_neighbour_whose_name_is_one_word_off_is_offered_but_not_suggested(repo):
    write(
        repo,
        {"src/shop/CreateProjectJob.py": "", "AGENTS.md": "See `src/shop/CreateSiteJob.py`.\n"},
    )
    assert questions(repo, "outdated")[0].suggested == "reword"
    answer(repo, "outdated", "update")
    assert (repo / "AGENTS.md").read_text() == "See `src/shop/CreateProjectJob.py`.\n"


def test_a_neighbour_that_came_at_another_time_did_not_replace_a_removed_file(repo):
    write(repo, {"src/mail_job.py": "", "AGENTS.md": "See `src/old_job.py`.\n"})
    (question,) = questions(repo, "outdated")
    assert "mail_job" not in question.reason


@pytest.mark.parametrize(
    ("after", "dead"), [("and its tests\n  were retired.", 0), ("runs.\n  Others were retired.", 1)]
)
def test_a_sentence_is_read_across_its_wrapped_lines(repo, after, dead):
    write(repo, {"AGENTS.md": f"- The job in `src/old_job.py` {after}\n"})
    assert len(findings(repo)) == dead
