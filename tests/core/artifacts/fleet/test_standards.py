"""Conflicts by subject, clusters that can be mended, and standards that hold."""

import pytest

from curator.core.artifacts.fleet.ranking import as_artifact
from curator.core.artifacts.keys import content_key
from tests.core.artifacts.fleets import (
    CARRIER,
    MOCKS,
    NO_MOCKS,
    QUEUE,
    asked,
    hub_with_members,
    judge,
    record,
    rule_file,
)
from tests.support import contents, git, open_desk, write

BANNED = "Do NOT use Conventional Commits (`feat:`, `fix:`, `chore:`)."
LOSERS = (
    "Conventional Commits format is required.",
    "Follow Conventional Commits: `feat:`, `fix:`, `docs:`, `chore:`.",
)


def stating(root, **rules):
    return hub_with_members(root, {f"{n}/AGENTS.md": rule_file(rule) for n, rule in rules.items()})


def counts(hub):
    return {row.entry.text: row.count for row in hub.fleet.ranking().rows}


def folded_into(hub, name):
    target = open_desk(hub.fleet.checkout(name))
    planned = target.fleet.fold(as_artifact(hub.fleet.ranking().rows), hub.fleet.standards())
    if planned.changes:
        target.history.apply(planned.changes, planned.summary)
    return target


def test_one_question_shows_every_side_with_its_repositories(root):
    limits = {"a": "three", "b": "three", "c": "five", "d": "nine"}
    hub = stating(
        root, **{n: f"Retry failed uploads {limit} times." for n, limit in limits.items()}
    )
    question = asked(hub, "similar", "side-1")
    assert question.label == "conflict" and "2 of these 4" in question.reason
    assert question.evidence.sides[0][0].repositories == ["a", "b"]
    assert "  in c/AGENTS.md:5 › Rules" in question.evidence.describe()
    hub.inbox.decide(question.key, "side-1")
    assert hub.fleet.ranking().rows[0].behind == ["c", "d"] and not hub.inbox.survey().proposals


def test_the_wordings_of_the_winning_side_become_one_entry(root):
    hub = stating(root, a=NO_MOCKS, b="Do not mock the database in service tests.", c=MOCKS)
    question = asked(hub, "similar", "side-1")
    hub.inbox.decide(question.key, "side-1")
    assert list(counts(hub).values()) == [2] and not hub.fleet.refreshing().changes
    hub.inbox.reopen(question.key)
    assert list(counts(hub).values()) == [1, 1, 1] and not hub.fleet.refreshing().changes


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Signed commits are optional.", "Signed commits are mandatory."),
        ("Keep audit logs for 30 days.", "Keep audit logs for 30 hours."),
        (
            "Pull request titles must follow the conventional commit format (checked by CI).",
            "Pull request titles must NOT use conventional commit prefixes (`feat:`, `fix:`).",
        ),
    ],
)
def test_rules_that_disagree_are_a_conflict(root, a, b):
    assert asked(stating(root, a=a, b=b), "similar", "both").label == "conflict"


@pytest.mark.parametrize(
    ("ours", "theirs", "questions"),
    [
        ("legacy/**", "**", 0),
        ("**/*.go", "**/*.ts", 0),
        ("**/*.go", "*.go", 1),
        ("tests/**", "test/**", 1),
    ],
)
def test_rules_for_different_files_are_not_opposed(root, ours, theirs, questions):
    scoped = {"a": (ours, MOCKS), "b": (theirs, NO_MOCKS)}
    files = {
        f"{n}/.claude/rules/x.md": f'---\npaths: "{glob}"\n---\n- {rule}\n'
        for n, (glob, rule) in scoped.items()
    }
    assert len(hub_with_members(root, files).inbox.survey().proposals) == questions


def test_records_that_agree_in_other_words_recur(root):
    text = record("Job queue", "Use Postgres.")
    files = {
        f"{n}/{QUEUE}": text.replace("restart", word)
        for n, word in (("a", "crash"), ("b", "deploy"))
    }
    hub = hub_with_members(root, files | {"c/adr/1-font.md": record("Font", "Use Inter.")})
    hub.inbox.decide(asked(hub, "conflict", "agree").key, "agree")
    top = hub.fleet.ranking().rows[0]
    assert (top.count, top.positions("abc")) == (2, ["has", "has", "lacks"])
    for name in "abc":
        target = folded_into(hub, name)
        assert not target.inbox.survey().proposals
        assert len([path for path in contents(target.workspace.root) if "job-queue" in path]) == 1


def test_a_model_sees_headings_and_scopes_and_a_fold_follows_it(curator, root):
    files = {
        "a/web/AGENTS.md": "# A\n\n## Merging\n\n- Always squash.\n",
        "b/AGENTS.md": rule_file("Keep one commit for each change."),
        "b/web/x": "",
    }
    hub = hub_with_members(root, files)
    answer = {"matches": [{"relation": "same", "texts": [1, 2], "reason": "One commit."}]}
    assert "Always squash. [under “Merging”; for web]" in judge(curator, root, "similar", answer)
    assert asked(folded_into(hub, "b"), "divergence").evidence.divergence.relation == "same"


def test_a_proposed_entry_follows_a_model(curator, root):
    hub = stating(root, a="Always squash.")
    offer = curator("extract", hub.fleet.checkout("a"), "--source", "x").out
    write(
        root, {".curator/inbox/entries/x.md": offer.replace("Always squash.", "Keep one commit.")}
    )
    assert asked(hub, "entry").suggested == "add"
    judge(
        curator,
        root,
        "entry",
        {"matches": [{"relation": "same", "texts": [1, 2], "reason": "One."}]},
    )
    assert asked(hub, "entry", "skip").opinion.reason == "One."


@pytest.fixture
def settled(root):
    files = {f"{name}/AGENTS.md": rule_file(BANNED) for name in "ac"}
    hub = hub_with_members(
        root, files | {"b/AGENTS.md": rule_file(LOSERS[0]), "b/CLAUDE.md": rule_file(LOSERS[1])}
    )
    hub.inbox.decide(asked(hub, "similar", "side-1").key, "side-1")
    return hub


def test_adopting_leaves_no_loser_behind(settled):
    target = folded_into(settled, "b")
    target.inbox.decide(asked(target, "divergence").key, "adopt")
    files = contents(target.workspace.root)
    assert files["AGENTS.md"] == files["CLAUDE.md"] == rule_file(BANNED).encode()
    assert not settled.fleet.breaches()


def test_adopting_also_replaces_a_loser_that_shares_few_words(settled, root):
    titles, other = "PR titles must follow conventional commit format (validated by CI)", MOCKS
    write(root.parent, {"src/b/AGENTS.md": rule_file(LOSERS[0], titles, other)})
    target = folded_into(settled, "b")
    target.inbox.decide(asked(target, "divergence").key, "adopt")
    assert contents(target.workspace.root)["AGENTS.md"] == rule_file(BANNED, other).encode()


def test_check_warns_of_a_rule_that_asks_for_what_a_standard_forbids(settled, root):
    titles = "Titles of merged changes follow the conventional commit format (validated by CI)."
    write(root.parent, {"src/b/AGENTS.md": rule_file(BANNED, titles), "src/b/CLAUDE.md": ""})
    found = [(one.path, one.line, one.code) for one in settled.fleet.breaches()]
    assert found == [("b/AGENTS.md", 6, "may-contradict")]


@pytest.mark.parametrize(
    ("guide", "is_added"), [("We follow Conventional Commits.", False), ("Be kind.", True)]
)
def test_a_disputed_rule_stays_out_where_the_contributors_guide_opposes_it(
    settled, root, guide, is_added
):
    write(root.parent, {"d/AGENTS.md": rule_file(MOCKS), "d/CONTRIBUTING.md": guide})
    settled.fleet.carry_out(settled.fleet.adding([root.parent / "d"]), settled.history)
    after = contents(folded_into(settled, "d").workspace.root)["AGENTS.md"].decode()
    assert (BANNED in after) == is_added


def test_a_member_that_moved_to_another_name_is_known_by_its_origin(root):
    old, new = root.parent / "src/a", root.parent / "elsewhere"
    write(old, {"AGENTS.md": rule_file(MOCKS)})
    git(old, "init")
    git(old, "remote", "add", "origin", "https://example.com/shop.git")
    hub = hub_with_members(root, {})
    old.rename(new)
    hub.fleet.carry_out(hub.fleet.adding([new]), hub.history)
    assert [(m.name, m.folder) for m in hub.fleet.members()] == [("a", new.resolve())]


def test_a_standard_is_one_sentence_though_its_holders_list_it_below_never(root):
    lists = {
        "a": "**Never:**\n\n- Commit secrets or tokens",
        "b": "## Never do\n\n- Commit any secrets or tokens",
    }
    hub = hub_with_members(root, {f"{name}/AGENTS.md": text for name, text in lists.items()})
    assert asked(hub, "similar").evidence.wording == "Never commit secrets or tokens"


def test_a_member_with_both_the_winner_and_a_loser_is_behind(settled, root):
    write(root.parent, {"src/b/AGENTS.md": rule_file(BANNED, LOSERS[0]), "src/b/CLAUDE.md": ""})
    settled.fleet.carry_out(settled.fleet.refreshing(), settled.history)
    assert settled.fleet.ranking().rows[0].position("b") == "contradicts"
    target = folded_into(settled, "b")
    target.inbox.decide(asked(target, "divergence").key, "adopt")
    assert contents(target.workspace.root)["AGENTS.md"] == rule_file(BANNED).encode()


@pytest.mark.parametrize(("why", "status"), [("", 1), ("the release tool needs them", 0)])
def test_check_fails_until_there_is_a_reason(curator, settled, root, why, status):
    before, ran = contents(root), curator("-C", root, "fleet", "check", "--format", "github")
    assert (
        ran.status == 1
        and "::error file=b/CLAUDE.md,line=5" in ran.out
        and contents(root) == before
    )
    target = folded_into(settled, "b")
    target.inbox.decide(asked(target, "divergence").key, "keep", why=why)
    assert curator("-C", root, "fleet", "check").status == status


@pytest.mark.parametrize("taken", CARRIER)
def test_any_wording_can_be_taken_out_and_joined_again(curator, root, taken):
    hub = stating(root, **dict(zip("abc", CARRIER, strict=True)))
    hub.inbox.decide(asked(hub, "similar").key, "same")
    curator("-C", root, "fleet", "split", content_key(taken))
    assert counts(hub)[taken] == 1 and sorted(counts(hub).values()) == [1, 2]
    assert not hub.inbox.survey().proposals and not hub.fleet.refreshing().changes
    curator("-C", root, "fleet", "join", *map(content_key, counts(hub)))
    assert list(counts(hub).values()) == [3] and not hub.fleet.refreshing().changes


def test_a_follow_up_names_its_new_member_and_each_verdict_can_be_withdrawn(root):
    hub = stating(root, a=CARRIER[0], b=CARRIER[1])
    first = asked(hub, "similar").key
    hub.inbox.decide(first, "same")
    write(root.parent, {"c/AGENTS.md": rule_file(CARRIER[2])})
    hub.fleet.carry_out(hub.fleet.adding([root.parent / "c"]), hub.history)
    assert asked(hub, "similar").title.startswith(CARRIER[2])
    hub.inbox.decide(asked(hub, "similar").key, "same")
    (row,) = hub.fleet.ranking().rows
    (verdict,) = [verdict for verdict in row.answers if verdict.key == first]
    hub.inbox.commit(hub.fleet.reopening(row, hub.inbox, verdict))
    assert sorted(counts(hub).values()) == [1, 2]


def test_a_guess_does_not_join_two_rules_of_one_file(root):
    first, alike = (
        "Return errors by default, never swallow errors.",
        "Return errors, never swallow them.",
    )
    other = "Return errors, never panic."
    files = {"a/AGENTS.md": rule_file(first), "b/AGENTS.md": rule_file(alike, other)}
    members = asked(hub_with_members(root, files), "similar").evidence.group.members
    assert {member.text for member in members} == {first, alike}


@pytest.mark.parametrize(("heading", "questions"), [("Commit style", 0), ("Markdown files", 1)])
def test_headings_that_share_only_a_later_word_are_different_subjects(root, heading, questions):
    files = {
        "a/AGENTS.md": "# A\n\n## Markdown style\n\n- Wrap lines at 80 characters, not links.\n",
        "b/AGENTS.md": f"# B\n\n## {heading}\n\n- Keep lines under 80 characters.\n",
    }
    assert len(hub_with_members(root, files).fleet.similar.groups()) == questions


def judged_the_same(curator, root, hub):
    answer = {"matches": [{"relation": "same", "texts": [1, 2], "reason": "No sleeps."}]}
    judge(curator, root, "similar", answer)
    return hub


SLEEPS = {"a": "Never call `time.Sleep` in a test.", "b": "Wait with `eventually`, not a delay."}


def test_a_model_words_the_standard_and_a_person_can_pick_another(curator, root):
    hub, wording = judged_the_same(curator, root, stating(root, **SLEEPS)), "Never sleep in a test."
    judge(curator, root, "similar", {"wording": wording})
    question = asked(hub, "similar", "same")
    own = hub.inbox.get(question.key, {"pick": content_key(SLEEPS["b"])})
    assert (question.title, own.evidence.wording) == (wording, SLEEPS["b"])
    hub.inbox.decide(question.key, "same")
    assert counts(hub) == {wording: 2} and not hub.fleet.refreshing().changes


def test_a_fold_says_that_the_model_has_yet_to_check_it(curator, root):
    hub = judged_the_same(curator, root, stating(root, a=SLEEPS["a"], b=SLEEPS["b"], c=""))
    hub.inbox.decide(asked(hub, "similar").key, "same")
    preview = ("-C", root, "fold", root / ".curator/fleet.md", "--into", "c", "--dry-run")
    assert "judge --kind scope" in curator(*preview).err
    judge(curator, root, "scope", {"verdict": "fits", "reason": "It has tests."})
    assert "judge --kind scope" not in curator(*preview).err


def test_a_models_wording_may_name_nothing_of_its_own(curator, root):
    hub = judged_the_same(curator, root, stating(root, **SLEEPS))
    judge(curator, root, "similar", {"wording": "Wait with `testclock.Advance` instead."})
    assert asked(hub, "similar", "same").evidence.wording in SLEEPS.values()


@pytest.mark.parametrize(
    "other",
    [
        "Never commit API keys or customer data; copy `.env.sample` instead.",
        "**Security**: Never commit API keys or customer data.",
        "Never commit API keys or customer data, and rotate leaked tokens at once.",
    ],
)
def test_the_suggested_wording_is_the_one_that_suits_any_repository(root, other):
    plain = "Never commit any API keys or customer data."
    assert asked(stating(root, a=other, b=plain), "similar").evidence.wording == plain


@pytest.mark.parametrize(
    ("source", "silent", "suggested"),
    [("x.go", "de", "side-1"), ("x.py", "de", "both"), ("x.py", "", "side-1")],
)
def test_a_few_repositories_do_not_overrule_one_in_another_language(
    root, source, silent, suggested
):
    files = {f"{name}/AGENTS.md": rule_file(NO_MOCKS) for name in "ab"} | {"a/x.go": ""}
    files |= {"c/AGENTS.md": rule_file(MOCKS), f"c/{source}": ""}
    files |= {f"{name}/AGENTS.md": rule_file("Always water the plants.") for name in silent}
    assert asked(hub_with_members(root, files), "similar").suggested == suggested


def test_two_clones_of_one_origin_both_keep_their_headings(root):
    src = root.parent / "src"
    for name, rule in {"a": NO_MOCKS, "b": CARRIER[0]}.items():
        write(src / name, {"AGENTS.md": rule_file(rule)})
        git(src / name, "init")
        git(src / name, "remote", "add", "origin", "https://example.com/shop.git")
    hub = hub_with_members(root, {})
    entries = (hub.fleet.standards().in_context(row.entry) for row in hub.fleet.ranking().rows)
    assert [entry.heading for entry in entries] == ["Rules", "Rules"]


@pytest.mark.parametrize(("other", "count"), [("/mirrors/a/repo", 1), ("/mirrors/b/repo", 2)])
def test_origins_on_a_disk_that_only_share_a_name_are_two_repositories(root, other, count):
    src = root.parent / "src"
    for name, origin in {"a": "/mirrors/a/repo", "b": other}.items():
        write(src / name, {"AGENTS.md": rule_file(MOCKS)})
        git(src / name, "init")
        git(src / name, "remote", "add", "origin", origin)
    hub = hub_with_members(root, {})
    assert hub.fleet.ranking().rows[0].count == count
    labels = [member.label for member in hub.fleet.members()]
    (src / "a").rename(root.parent / "away")
    hub.fleet.carry_out(hub.fleet.refreshing(), hub.history)
    assert [member.label for member in hub.fleet.members()] == labels


def test_agreement_across_languages_ranks_above_that_of_siblings(root):
    siblings, across = "Always check `ctx.Err` in loops.", "Never log addresses."
    files = {"a/AGENTS.md": rule_file(siblings, across), "b/AGENTS.md": rule_file(siblings)}
    files |= {"c/AGENTS.md": rule_file(across), "d/AGENTS.md": rule_file(MOCKS)}
    hub = hub_with_members(
        root, files | dict.fromkeys(["a/x.go", "b/x.go", "c/x.ts", "d/x.go"], "")
    )
    first, second, _ = hub.fleet.ranking().rows
    assert (first.entry.text, str(second.scope)) == (across, "Go repositories")


def test_a_wording_that_says_two_things_draws_no_other_rule_into_its_entry(curator, root):
    tests, notes = "Add tests for each change.", "Keep the changelog current."
    both = "Changes need tests and a changelog entry."
    hub = stating(root, a=tests, b=both, c=notes)
    matches = [{"relation": "same", "texts": two, "reason": "One."} for two in ([1, 2], [2, 3])]
    judge(curator, root, "similar", {"matches": matches})
    hub.inbox.decide(asked(hub, "similar").key, "same")
    assert sorted(counts(hub).values()) == [1, 2] and not hub.inbox.survey().proposals


@pytest.mark.parametrize(("source", "questions"), [("x.go", 1), ("x.ts", 0)])
def test_wordings_that_each_suit_one_language_are_not_offered_as_one(root, source, questions):
    files = {
        "a/AGENTS.md": rule_file("Tests are located alongside source files (`suite_test`)"),
        "b/AGENTS.md": rule_file("Keep tests in `__tests__/`, colocated with source files"),
    }
    hub = hub_with_members(root, files | {"a/x.go": "", f"b/{source}": ""})
    assert len(hub.inbox.survey().proposals) == questions


GUIDE = "# Contributing\n\nUse Conventional Commits for titles.\n"


def ruled_against_c(root, files):
    rules = {"a": BANNED, "b": BANNED, "c": LOSERS[1], "d": MOCKS}
    hub = hub_with_members(root, {f"{n}/AGENTS.md": rule_file(r) for n, r in rules.items()} | files)
    hub.inbox.decide(asked(hub, "similar").key, "side-1")
    return hub


@pytest.mark.parametrize(("guide", "suggested"), [(GUIDE, "keep"), ("Be kind.\n", "adopt")])
def test_adopting_is_not_suggested_against_the_members_own_guide(root, guide, suggested):
    target = folded_into(ruled_against_c(root, {"c/CONTRIBUTING.md": guide}), "c")
    question = asked(target, "divergence", suggested)
    told = (question.reason, "".join(target.inbox.plan(question, "adopt").notes))
    assert all(("CONTRIBUTING.md:3" in text) == (suggested == "keep") for text in told)


def test_a_reason_excuses_a_member_and_strict_fails_on_what_is_left(curator, root):
    hub = ruled_against_c(root, {"d/CONTRIBUTING.md": GUIDE})
    target = folded_into(hub, "c")
    question = asked(target, "divergence")
    assert "only with a reason" in target.inbox.plan(question, "keep").notes[0]
    assert "✓✓✗·" in curator("-C", root, "fleet", "matrix").out
    target.inbox.decide(question.key, "keep", why="Releases are made from them.")
    curator("-C", root, "fleet", "refresh")
    assert "✓✓≠·" in curator("-C", root, "fleet", "matrix").out
    ran = curator("-C", root, "fleet", "check")
    assert ran.status == 0 and "d/CONTRIBUTING.md:3: warning" in ran.out
    assert curator("-C", root, "fleet", "check", "--strict").status == 1


def test_adding_a_member_that_moved_says_where_it_is(curator, root):
    stating(root, a=MOCKS)
    moved = (root.parent / "src").rename(root.parent / "moved")
    assert f"a: its checkout is at {moved / 'a'}" in curator("-C", root, "fleet", "add", moved).out
