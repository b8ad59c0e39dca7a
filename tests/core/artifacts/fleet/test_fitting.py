"""A fold that a maintainer would merge: the right rules, in the right file and section."""

import re
import shutil

import pytest

from curator.core import artifacts
from curator.core.artifacts.fleet.ranking import as_artifact
from curator.core.artifacts.keys import content_key
from tests.core.artifacts.fleets import FLEET, asked, hub_with_members, judge, record, rule_file
from tests.support import contents, git, open_desk, write

GENERAL, WRAP = "Never log addresses.", 'Wrap errors with `fmt.Errorf("doing X: %w", err)`.'
OLD, OWN = "Never edit an existing file.", rule_file("Always water the plants.")
GO = {"a/main.go": "fmt.Errorf()", "a/go.mod": ""}
MIGRATIONS = {"a/.claude/rules/db.md": f'---\npaths: ["migrations/**"]\n---\n- {OLD}\n'}


def fold(hub, name="b", **options):
    root = hub.fleet.checkout(name)
    target, incoming = open_desk(root), as_artifact(hub.fleet.ranking().rows)
    planned = target.fleet.fold(incoming, hub.fleet.standards(), label=name, **options)
    if planned.changes:
        target.history.apply(planned.changes, planned.summary)
    return planned, {path: data.decode() for path, data in contents(root).items()}


def reasons(planned):
    return {held.rule.text: held.why for held in planned.held_back}


def row(hub, text):
    return next(row for row in hub.fleet.ranking().rows if row.entry.text == text)


def test_a_rule_that_names_what_the_target_lacks_is_held_back_and_named(root):
    files = GO | {"a/AGENTS.md": rule_file(WRAP, GENERAL), "b/AGENTS.md": OWN, "b/index.ts": ""}
    hub = hub_with_members(root, files)
    planned, after = fold(hub)
    assert reasons(planned) == {WRAP: "it names `fmt.Errorf`, which no file here mentions"}
    assert after["AGENTS.md"] == f"{OWN}- {GENERAL}\n"
    assert WRAP in fold(hub, anyway=True)[1]["AGENTS.md"]


def test_a_heading_binds_a_rule_to_its_language(root):
    rule = "Keep interfaces small."
    files = GO | {
        "a/AGENTS.md": f"# A\n\n## Go style\n\n- {rule}\n",
        "b/index.ts": "",
        "c/x.go": "",
    }
    hub = hub_with_members(root, files | {"b/AGENTS.md": OWN, "c/AGENTS.md": OWN})
    found = row(hub, rule)
    assert (found.positions("abc"), found.could_apply) == (["has", "does-not-apply", "lacks"], 2)
    assert "it is for Go" in reasons(fold(hub)[0])[rule]
    assert fold(hub, "c")[1]["AGENTS.md"] == f"{OWN}\n## Go style\n\n- {rule}\n"


def test_a_person_sets_a_scope_and_can_withdraw_it(curator, root):
    files = GO | {"a/AGENTS.md": rule_file(GENERAL), "b/AGENTS.md": OWN, "b/index.ts": ""}
    hub, key = hub_with_members(root, files), content_key(GENERAL)
    assert (
        "Go repositories" in curator("-C", root, "fleet", "scope", key[:6], "--language", "go").out
    )
    assert row(hub, GENERAL).position("b") == "does-not-apply" and GENERAL in reasons(fold(hub)[0])
    assert "Did you mean" in curator("-C", root, "fleet", "scope", key, "--language", "Rusty").err
    hub.inbox.reopen(f"scope:{key}")
    assert row(hub, GENERAL).position("b") == "lacks"


@pytest.mark.parametrize(
    ("own", "path", "opening"),
    [
        ("CLAUDE.md", ".claude/rules/migrations.md", 'paths: ["migrations/**"]'),
        (".cursor/rules/a.mdc", ".cursor/rules/migrations.mdc", "globs: migrations/**"),
        (
            ".github/copilot-instructions.md",
            ".github/instructions/migrations.instructions.md",
            'applyTo: "migrations/**"',
        ),
        ("AGENTS.md", "AGENTS.md", "## Files matching `migrations/**`"),
    ],
)
def test_a_scope_is_written_in_the_clients_form_and_reads_back(root, own, path, opening):
    hub = hub_with_members(root, MIGRATIONS | {f"b/{own}": OWN, "b/migrations/1.sql": ""})
    assert opening in fold(hub)[1][path].partition(OLD)[0]
    entries = artifacts.extract(hub.fleet.checkout("b")).artifact.entries
    assert [entry.places for entry in entries if entry.text == OLD] == [("migrations/**",)]
    assert not fold(hub)[0].changes


@pytest.mark.parametrize(
    ("path", "header"),
    [
        (".claude/rules/db.md", "paths:\n  - migrations/**"),
        (".cursor/rules/db.mdc", "globs: migrations/**\nalwaysApply: false"),
        (".github/instructions/db.instructions.md", 'applyTo: "migrations/**"'),
    ],
)
def test_a_scope_travels_in_an_artifact_and_holds_its_rule_back(root, path, header):
    write(root.parent, {f"a/{path}": f"---\n{header}\n---\n- {OLD}\n"})
    write(root, {"AGENTS.md": OWN})
    text = artifacts.marshal(artifacts.extract(root.parent / "a").artifact)
    planned = open_desk(root).fleet.fold(artifacts.parse(text, "a.md"))
    assert reasons(planned) == {OLD: "it is for `migrations/**`, which matches no file here"}


def test_a_glob_for_all_of_the_targets_code_makes_no_new_file(root):
    files = {"a/.claude/rules/go.md": f'---\npaths: ["**/*.go"]\n---\n- {GENERAL}\n'}
    planned, _ = fold(hub_with_members(root, files | {"b/CLAUDE.md": OWN, "b/main.go": ""}))
    assert planned.changes.paths == ["CLAUDE.md"]


def test_a_rule_joins_the_list_on_its_subject_with_what_belongs_to_it(root):
    rule = "- Write the subject in this form:\n  ```\n  Add a thing\n  ```\n"
    ours = "# B\n\n## Commit messages\n\n* Sign each one.\n\nMore.\n\n## Tests\n\n* Use fakes.\n"
    files = {"a/AGENTS.md": f"# A\n\n## Commit guidelines\n\n{rule}", "b/AGENTS.md": ours}
    added = "* Write the subject in this form:\n\n  ```\n  Add a thing\n  ```\n"
    assert fold(hub_with_members(root, files))[1]["AGENTS.md"] == ours.replace(
        "\nMore", f"{added}\nMore"
    )


@pytest.mark.parametrize("heading", ["Common mistakes", "Bad examples"])
def test_bad_practice_keeps_its_heading_and_what_is_struck_out_stays(root, heading):
    theirs = f"{rule_file('~~Never use enums.~~')}\n## {heading}\n\n- Push directly to main.\n"
    _, after = fold(hub_with_members(root, {"a/AGENTS.md": theirs, "b/AGENTS.md": OWN}))
    assert (
        f"- {heading}\n  - Push directly" in after["AGENTS.md"]
        and "enums" not in after["AGENTS.md"]
    )


@pytest.mark.parametrize(
    ("files", "written"),
    [
        ({"b/AGENTS.md": OWN, "b/CLAUDE.md": rule_file("Pin it.")}, ["AGENTS.md", "CLAUDE.md"]),
        ({"b/AGENTS.md": OWN, "b/CLAUDE.md": "@AGENTS.md\n"}, ["AGENTS.md"]),
        ({"b/main.py": ""}, ["AGENTS.md"]),
    ],
)
def test_a_rule_reaches_each_client_of_the_target(root, files, written):
    planned, _ = fold(hub_with_members(root, files | {"a/AGENTS.md": rule_file(GENERAL)}))
    assert sorted(planned.changes.paths) == written


def test_a_file_that_a_client_cuts_is_warned_of(root):
    files = {"a/AGENTS.md": rule_file(GENERAL), "b/AGENTS.md": OWN + "\nWords.\n" * 5000}
    (caution,) = fold(hub_with_members(root, files))[0].cautions
    assert "bytes too long for Codex" in caution


def test_imports_and_other_clients_files_are_read(root):
    names = ["AGENTS.override.md", ".windsurfrules", ".windsurf/rules/a.md", ".clinerules/a.md"]
    names += [".kiro/steering/a.md", ".roo/rules/a.md", ".junie/guidelines.md", "docs/style.md"]
    files = {name: rule_file(f"Always check list {n}.") for n, name in enumerate(names)}
    files["docs/style.md"] += "\n@../CLAUDE.md\n"
    write(root, files | {"CLAUDE.md": "@docs/style.md\n", "CLAUDE.local.md": OWN})
    entries = artifacts.extract(root).artifact.entries
    assert sorted(entry.origins[0].path for entry in entries) == sorted(names)


def test_a_rule_that_was_left_to_each_repository_is_not_folded_into_the_other(root):
    rules = {"a": "Retry uploads three times.", "b": "Retry uploads five times."}
    hub = hub_with_members(root, {f"{n}/AGENTS.md": rule_file(r) for n, r in rules.items()})
    hub.inbox.decide(asked(hub, "similar").key, "both")
    assert "was kept as this repository's own" in reasons(fold(hub)[0])[rules["a"]]


@pytest.mark.parametrize(
    ("answer", "outcome", "position"),
    [
        ({"verdict": "fits", "heading": "Privacy"}, f"## Privacy\n\n- {GENERAL}", "lacks"),
        ({"verdict": "fits", "needs": ["addresses"]}, "it needs `addresses`", "lacks"),
        ({"verdict": "foreign"}, "It keeps none.", "does-not-apply"),
        ({"verdict": "vague"}, "is held back: It keeps none.", "lacks"),
    ],
)
def test_a_fold_and_the_matrix_follow_a_models_answer(curator, root, answer, outcome, position):
    files = {f"{name}/AGENTS.md": rule_file(GENERAL) for name in "ac"} | {"b/AGENTS.md": OWN}
    hub = hub_with_members(root, files)
    judge(curator, root, "scope", answer | {"reason": "It keeps none."})
    planned, after = fold(hub)
    assert outcome in after["AGENTS.md"] + "".join(planned.notes())
    assert row(hub, GENERAL).position("b") == position


def test_one_fold_serves_every_member_and_names_those_that_it_cannot(curator, root):
    names, src = ("dirty", "fine", "gone", "locked"), root.parent / "src"
    hub_with_members(
        root, {f"{n}/AGENTS.md": OWN for n in names} | {"a/AGENTS.md": OWN + f"- {GENERAL}\n"}
    )
    git(src / "dirty", "init")
    shutil.rmtree(src / "gone")
    (src / "locked/AGENTS.md").chmod(0o444)
    ran = curator("-C", root, "fold", root / FLEET, "--all-members")
    for name, why in {"dirty": "uncommitted", "gone": "is missing", "locked": "read-only"}.items():
        assert re.search(f"{name} is left out: .*{why}", ran.err)
    assert ran.status == 1
    assert [
        p.parent.name for p in sorted(src.glob("*/AGENTS.md")) if GENERAL in p.read_text("utf-8")
    ] == ["a", "fine"]
    open_desk(src / "fine").history.undo()
    assert contents(src / "fine") == {"AGENTS.md": OWN.encode()}


def test_a_successor_follows_madr_4_and_links_back(root):
    def madr(number, title):
        return (
            f'---\nparent: Decisions\nnav_order: {number}\nstatus: "accepted"\ndate: 2026-01-05\n'
            f"decision-makers: Ops\n---\n# {title}\n\n## Context and Problem Statement\n\nSlow.\n\n"
            "## Decision Outcome\n\nUse Redis.\n\n### Consequences\n\nNone.\n"
        )

    theirs = record("Job queue", "Use SQS.") + "\n## Consequences\n\nIt costs.\n"
    files = {"b/adr/0001-q.md": madr(1, "Job queue"), "b/adr/0002-c.md": madr(2, "Cache")}
    hub = hub_with_members(root, files | {f"{name}/adr/1-q.md": theirs for name in "ac"})
    hub.inbox.decide(asked(hub, "conflict").key, "side-1")
    fold(hub)
    target = open_desk(hub.fleet.checkout("b"))
    target.inbox.decide(asked(target, "divergence").key, "adopt")
    new = contents(target.workspace.root)["adr/0003-job-queue.md"].decode()
    header = (
        'parent: Decisions\nnav_order: 3\nstatus: "accepted"\ndate: 2026-10-14\ndecision-makers:'
    )
    assert new.startswith(f"---\n{header}\n---\n")
    assert "\nSupersedes [Job queue](0001-q.md)\n" in new and "\n### Consequences\n" in new


def test_check_reports_two_records_with_one_number(root):
    names = ["adr/0002-a.md", "adr/0002-a.de.md", "adr/0002-b.md", "web/adr/0002-c.md"]
    write(root, {name: record(name, "Yes.") for name in names})
    assert [(f.path, f.code) for f in open_desk(root).fleet.check()] == [
        (names[2], "repeated-number")
    ]


def test_single_entries_do_not_fill_up_the_top(curator, root):
    files = {"a/AGENTS.md": rule_file(GENERAL, OLD), "c/AGENTS.md": rule_file(GENERAL)}
    hub_with_members(root, files | {"b/AGENTS.md": OWN})
    diff = curator("-C", root, "fold", root / FLEET, "--top", 10, "--into", "b", "--dry-run").out
    assert GENERAL in diff and OLD not in diff


def test_a_rule_on_ground_that_the_target_covers_is_held_back(root):
    mock, name = "Mock external dependencies.", "Name each test after the bug."
    own = "Use end-to-end tests, as mocks hide faults."
    files = {
        "a/AGENTS.md": f"# A\n\n## Testing\n\n- {mock}\n- {name}\n",
        "b/AGENTS.md": f"# B\n\n## Contract\n\n- {own}\n",
    }
    hub = hub_with_members(root, files)
    planned, after = fold(hub)
    assert reasons(planned) == {mock: f"AGENTS.md:5 may already cover or oppose it: “{own}”"}
    assert name in after["AGENTS.md"]
    assert mock in fold(hub, anyway=True)[1]["AGENTS.md"]


def test_a_rule_neither_precedes_nor_joins_a_list_that_has_a_lead_in(root):
    ours = "# B\n\n## Style\n\nFormat with ruff:\n- `ruff check`\n- `ruff format`\n"
    files = {"a/AGENTS.md": "# A\n\n## Style\n\n- Never abbreviate names.\n", "b/AGENTS.md": ours}
    hub = hub_with_members(root, files)
    assert fold(hub)[1]["AGENTS.md"] == f"{ours}\nNever abbreviate names.\n"
    assert not fold(hub)[0].changes


def test_a_word_in_code_does_not_choose_the_heading(root):
    section = "## Commits\n\n- Never start a subject with `fix:`.\n"
    ours = "# B\n\n## Fixing bugs\n\n- Always reproduce it first.\n"
    hub = hub_with_members(root, {"a/AGENTS.md": f"# A\n\n{section}", "b/AGENTS.md": ours})
    assert fold(hub)[1]["AGENTS.md"] == f"{ours}\n{section}"


def test_a_confirmed_wording_keeps_the_heading_that_names_its_subject(curator, root):
    bare = "Imperative mood, capitalize, no trailing period, limit subject to 50 chars"
    full = bare.replace("mood", "mood commit messages")
    files = {
        "a/AGENTS.md": f"# A\n\n## Conventions\n\n- {full}\n",
        "b/AGENTS.md": "# B\n\n## Conventions\n\n- Always water the plants.\n",
        "c/AGENTS.md": f"# C\n\n## Commit Guidelines\n\n- {bare}\n",
    }
    hub = hub_with_members(root, files)
    curator("-C", root, "fleet", "join", content_key(bare), content_key(full))
    assert row(hub, bare).positions("ac") == ["has", "has"]
    assert f"## Commit Guidelines\n\n- {bare}\n" in fold(hub)[1]["AGENTS.md"]


@pytest.mark.parametrize(("used", "is_held"), [("log/slog", False), ("zap", True)])
def test_only_what_a_rule_asks_for_must_exist_in_the_target(root, used, is_held):
    rule = "Use `log/slog` exclusively — no `fmt.Println` or `log.Printf` in library code."
    files = GO | {"a/AGENTS.md": rule_file(rule), "b/AGENTS.md": OWN, "b/main.go": used}
    held = {rule: "it names `log/slog`, which no file here mentions"} if is_held else {}
    assert reasons(fold(hub_with_members(root, files))[0]) == held


def test_examples_of_what_a_rule_forbids_need_not_exist_in_the_target(root):
    rule = "Do NOT use Conventional Commits (`feat:`, `chore:`)."
    files = GO | {"a/AGENTS.md": rule_file(rule), "b/AGENTS.md": OWN, "b/main.go": ""}
    assert rule in fold(hub_with_members(root, files))[1]["AGENTS.md"]


def test_a_subject_mentioned_in_passing_holds_nothing_back(root):
    rule = "Never use `git add -A`. Stage specific files only."
    own = "Always ask the reviewer agent to check specific packages against our conventions."
    files = {"a/AGENTS.md": f"# A\n\n## Conventions\n\n- {rule}\n", "b/AGENTS.md": rule_file(own)}
    assert rule in fold(hub_with_members(root, files))[1]["AGENTS.md"]


def test_a_fold_says_what_the_file_of_questions_is_for(root):
    files = {
        "a/AGENTS.md": rule_file("Always use tabs."),
        "b/AGENTS.md": rule_file("Never use tabs."),
    }
    planned, after = fold(hub_with_members(root, files))
    assert ".curator/divergences.json" in after
    assert any(".curator/divergences.json holds the questions" in n for n in planned.notes())


def test_a_part_of_a_command_is_no_word_in_common(root):
    rule, own = "Never use `git add -A`.", "Always end with a GitHub issue reference."
    files = {"a/AGENTS.md": rule, "b/AGENTS.md": own}
    files = {path: f"# A\n\n## Commits\n\n- {text}\n" for path, text in files.items()}
    assert rule in fold(hub_with_members(root, files))[1]["AGENTS.md"]


def sections(**rules):
    return "# A\n" + "".join(f"\n## {h.replace('_', ' ')}\n\n- {r}\n" for h, r in rules.items())


@pytest.mark.parametrize(
    ("headings", "added"),
    [
        (("When in doubt", "When in doubt"), f"- {GENERAL}\n"),
        (("Gotchas", "Build"), f"- {GENERAL}\n"),
        (("Privacy", "Privacy"), f"\n## Privacy\n\n- {GENERAL}\n"),
        (("Gotchas", "Logging"), f"\n## Logging\n\n- {GENERAL}\n"),
    ],
)
def test_only_a_heading_that_names_the_rules_subject_travels(root, headings, added):
    files = {
        f"{n}/AGENTS.md": sections(**{h: GENERAL}) for n, h in zip("ac", headings, strict=True)
    }
    assert fold(hub_with_members(root, files | {"b/AGENTS.md": OWN}))[1]["AGENTS.md"] == OWN + added


def test_one_holders_heading_is_enough_to_find_a_section_that_is_there(root):
    rule, ours = "Never use `git add -A`.", sections(Rules=OLD, Commit_style="Always sign them.")
    files = {"a/AGENTS.md": sections(Commits=rule), "c/AGENTS.md": sections(Conventions=rule)}
    hub = hub_with_members(root, files | {"b/AGENTS.md": ours})
    assert fold(hub)[1]["AGENTS.md"] == f"{ours}- {rule}\n"


def test_a_prohibition_is_not_covered_by_a_sentence_that_lacks_what_it_forbids(root):
    rule, ours = "Never use `git add -A`. Stage files.", f"{OWN}\nA hook lints the staged files.\n"
    hub = hub_with_members(root, {"a/AGENTS.md": rule_file(rule), "b/AGENTS.md": ours})
    assert rule in fold(hub)[1]["AGENTS.md"]


def test_a_new_section_has_the_level_of_the_files_own(root):
    ours = "# Plants\n\n- Always water them.\n\n# Pots\n\n- Never drop one.\n"
    files = {"a/AGENTS.md": sections(Privacy=GENERAL), "b/AGENTS.md": ours}
    assert f"\n# Privacy\n\n- {GENERAL}" in fold(hub_with_members(root, files))[1]["AGENTS.md"]


def test_rules_with_one_lead_in_share_it(root):
    theirs = "# A\n\n**Never:**\n\n- Force push to main\n- Hardcode secrets\n"
    hub = hub_with_members(root, {"a/AGENTS.md": theirs, "b/AGENTS.md": OWN})
    after = fold(hub)[1]["AGENTS.md"]
    assert after.count("**Never:**") == 1 and "  - Force" in after and "  - Hardcode" in after
    assert not fold(hub)[0].changes


def test_a_description_in_the_target_can_make_a_rule_needless(root):
    rule = "Format and lint code before submitting."
    ours = f"{OWN}\n## Hooks\n\nA hook formats and lints each staged file for you.\n"
    hub = hub_with_members(root, {"a/AGENTS.md": rule_file(rule), "b/AGENTS.md": ours})
    assert (
        "AGENTS.md:9 may already cover or oppose it: “A hook formats" in reasons(fold(hub)[0])[rule]
    )


@pytest.mark.parametrize("rule", ["Never use the `any` type.", "Always write JSDoc for exports."])
def test_code_that_recurs_in_one_language_only_is_for_that_language(root, rule):
    files = {f"{name}/AGENTS.md": rule_file(rule) for name in "ac"} | {"b/AGENTS.md": OWN}
    hub = hub_with_members(root, files | {"a/x.ts": "", "c/x.ts": "", "b/x.go": "// any JSDoc"})
    assert "it is for TypeScript" in reasons(fold(hub)[0])[rule]


def test_no_second_main_file_is_made_for_the_new_rules_alone(root):
    files = {"a/AGENTS.md": rule_file(GENERAL), "b/CLAUDE.md": OWN, "b/.codex/config.toml": ""}
    planned, _ = fold(hub_with_members(root, files))
    assert planned.changes.paths == ["CLAUDE.md"] and "do not reach Codex" in planned.cautions[0]


def test_a_model_can_find_that_a_rule_holds_beyond_its_language(curator, root):
    files = {f"{n}/AGENTS.md": sections(Go_style=GENERAL) for n in "ac"} | {"b/AGENTS.md": OWN}
    hub = hub_with_members(root, files | {"a/x.go": "", "c/x.go": "", "b/x.ts": ""})
    assert row(hub, GENERAL).position("b") == "does-not-apply"
    judge(curator, root, "scope", {"verdict": "fits", "heading": "Rules", "reason": "It logs."})
    assert row(hub, GENERAL).position("b") == "lacks"
    assert fold(hub)[1]["AGENTS.md"] == f"{OWN}- {GENERAL}\n"


LABELLED = (
    "## Guidelines\n\n**Code Style**:\n- Use tabs.\n{}\n**Testing**:\n- Use fakes.\n{}\n"
    "**Generated Code**:\n- Run make.\n"
)


@pytest.mark.parametrize(
    ("heading", "rule", "expected"),
    [
        ("Tests", "Never sleep in a test.", LABELLED.replace("{}", "", 1).format("- {}\n")),
        ("Guidelines", GENERAL, LABELLED.format("- {}\n", "")),
        ("Privacy", GENERAL, "## Privacy\n\nWe store little.\n\n- {}\n\n---\n\n## Next\n"),
        ("Privacy", GENERAL, "## Privacy\n\n- Never sell data.\n- {}\n- See POLICY for more.\n"),
    ],
)
def test_a_rule_goes_where_the_files_author_would_put_it(root, heading, rule, expected):
    ours = f"# B\n\n{expected}".replace("- {}\n", "").replace("\n\n\n", "\n\n")
    hub = hub_with_members(root, {"a/AGENTS.md": sections(**{heading: rule}), "b/AGENTS.md": ours})
    assert fold(hub)[1]["AGENTS.md"] == f"# B\n\n{expected}".format(rule)
    assert not fold(hub)[0].changes


@pytest.mark.parametrize(
    ("rule", "holders", "why"),
    [
        (GENERAL, "a.go c.ts d.rs", ""),
        (GENERAL, "a.go c.go d.go", ""),
        (GENERAL, "a.go c.go", "only a and c have it"),
        ("Log with `log/slog`.", "a.go c.go", "only a and c have it"),
        (GENERAL, "a.go", "only a has it"),
        (GENERAL, "a.ts c.ts d.ts", "only TypeScript repositories have it"),
    ],
)
def test_the_top_takes_only_rules_with_a_sign_of_fitting(curator, root, rule, holders, why):
    files = {"b/AGENTS.md": OWN, "b/main.go": "log/slog", "z/AGENTS.md": rule_file(OLD)}
    for file in holders.split():
        files |= {f"{file[0]}/AGENTS.md": rule_file(rule), f"{file[0]}/{file}": ""}
    hub_with_members(root, files)
    folding = ("-C", root, "fold", root / FLEET, "--into", "b", "--dry-run")
    ran = curator(*folding, "--top", 10)
    assert (rule in ran.out) == (not why)
    assert bool(re.search(f"{rule}” is held back as unsure: .*{why}", ran.err)) == bool(why)
    for explicit in ([content_key(rule)], [], ["--top", 10, "--anyway"]):
        assert rule in curator(*folding, *explicit).out


def test_what_another_wording_says_besides_holds_nothing_back(curator, root):
    rule = "Never use Conventional Commits."
    longer = "Never use Conventional Commits; write the subject line in the imperative mood."
    files = {"a/AGENTS.md": rule_file(rule), "c/AGENTS.md": rule_file(longer)}
    own = "The subject line of a commit is written in the imperative mood."
    hub = hub_with_members(root, files | {"b/AGENTS.md": f"{OWN}\n{own}\n"})
    curator("-C", root, "fleet", "join", content_key(rule), content_key(longer))
    assert rule in fold(hub)[1]["AGENTS.md"]


def test_rules_of_one_fold_do_not_hold_each_other_back_by_a_few_words(root):
    rules = ("Always introduce each code block.", "Always put its settings after the code block.")
    hub = hub_with_members(root, {"a/AGENTS.md": rule_file(*rules), "b/AGENTS.md": OWN})
    assert {entry.text for entry in fold(hub)[0].added} == set(rules)


def test_a_guide_that_the_instructions_name_can_make_a_rule_needless(root):
    guide = "# Style\n\nCustomers' addresses are never logged.\n"
    files = {"a/AGENTS.md": rule_file(GENERAL), "b/docs/style.md": guide, "c/docs/style.md": guide}
    files |= {"b/AGENTS.md": f"{OWN}\nSee `docs/style.md`.\n", "c/AGENTS.md": OWN}
    hub = hub_with_members(root, files)
    assert reasons(fold(hub)[0])[GENERAL].startswith(
        "docs/style.md:3 may already cover or oppose it"
    )
    assert GENERAL in fold(hub, "c")[1]["AGENTS.md"]


def test_a_scope_vouches_for_a_rule_but_not_where_it_is_covered(curator, root):
    rule = "Format and lint code before submitting."
    files = {"a/AGENTS.md": rule_file(rule), "c/AGENTS.md": rule_file()}
    covering = "# B\n\nA hook formats and lints each staged file for you.\n"
    hub_with_members(root, files | {"b/AGENTS.md": covering})
    curator("-C", root, "fleet", "scope", content_key(rule))
    folding = ("-C", root, "fold", root / FLEET, "--top", 10, "--dry-run", "--into")
    assert "may already cover" in curator(*folding, "b").err
    assert rule in curator(*folding, "c").out


def test_a_common_word_is_no_tool_though_a_file_is_named_so(root):
    rule = "Always let tests go beside the code."
    files = GO | {"a/AGENTS.md": rule_file(rule), "b/AGENTS.md": OWN, "b/index.ts": ""}
    assert rule in fold(hub_with_members(root, files))[1]["AGENTS.md"]
