import pytest

from curator.core import BadInput
from tests.learnings import CACHE, CACHE_DRAFT, CACHE_TEXT, NEW_SYMPTOM, NOTES
from tests.support import contents, git, open_desk, write
from tests.teams import commit, start

AGAIN = "docs/solutions/bugs/prices-again.md"
PHOTOS = "docs/solutions/bugs/photos.md"
BROKEN = "docs/solutions/bugs/broken.md"
BROKEN_TEXT = "---\ntitle: Queue: stuck\ntags: [a\n---\n\nThe worker never acknowledged jobs.\n"
RULES = """\
# Agents

Search docs/solutions first.

- Always run the unit tests before you commit.
- Use pnpm for every package install.
- Never log access tokens or customer addresses.
"""


@pytest.fixture
def repo(root):
    start(root, {CACHE: CACHE_TEXT, BROKEN: BROKEN_TEXT, "AGENTS.md": RULES})
    git(root, "switch", "-qc", "topic")
    return root


def asked(root, since=None):
    survey = open_desk(root).on_branch(since).inbox.survey()
    return {proposal.key: proposal.suggested for proposal in survey.proposals}


def new_findings(root, since="main"):
    return [(f.path, f.code) for f in open_desk(root).check_branch(since) if f.severity == "error"]


def test_committed_and_uncommitted_learnings_are_scored_against_the_rest(repo):
    write(repo, {AGAIN: CACHE_DRAFT})
    commit(repo)
    write(repo, {PHOTOS: NOTES})
    assert asked(repo) == {"addition:bugs/prices-again": "fold", "addition:bugs/photos": "keep"}
    assert asked(repo, "HEAD") == {"addition:bugs/photos": "keep"}


def test_folding_moves_the_news_and_can_be_undone(repo):
    write(repo, {AGAIN: CACHE_DRAFT, "README.md": f"See [this]({AGAIN}).\n"})
    before, desk = contents(repo), open_desk(repo)
    desk.inbox.decide("addition:bugs/prices", "fold")
    assert NEW_SYMPTOM in (repo / CACHE).read_text()
    assert not (repo / AGAIN).exists()
    assert (repo / "README.md").read_text() == f"See [this]({CACHE}).\n"
    assert asked(repo) == {}
    desk.history.undo()
    assert contents(repo) == before


def test_a_copy_under_another_title_just_goes(repo):
    write(repo, {AGAIN: CACHE_TEXT.replace("# Checkout shows", "# The shop shows")})
    open_desk(repo).inbox.decide("addition:bugs/prices-again", "fold")
    assert git(repo, "status", "--porcelain", "docs") == ""


def test_dropping_keeps_the_text_in_the_verdict(repo):
    write(repo, {PHOTOS: NOTES})
    desk = open_desk(repo)
    desk.inbox.decide("addition:bugs/photos", "drop")
    assert not (repo / PHOTOS).exists()
    assert desk.inbox.ledger().standing("addition:bugs/photos")[0].kept["text"] == NOTES


def test_keeping_outlasts_a_typo_but_not_another_passage(repo):
    write(repo, {PHOTOS: NOTES})
    open_desk(repo).inbox.decide("addition:bugs/photos", "keep")
    write(repo, {PHOTOS: NOTES.replace("sideways", "side ways")})
    assert asked(repo) == {}
    write(repo, {PHOTOS: NOTES + "\nVideos have the same trouble in the player.\n"})
    assert list(asked(repo)) == ["addition:bugs/photos"]


def test_a_lesson_appended_to_the_wrong_document_is_moved(repo):
    body = CACHE_DRAFT.partition("prices\n\n")[2]
    write(repo, {BROKEN: f"{BROKEN_TEXT}\n{body}"})
    assert asked(repo) == {"addition:bugs/broken": "fold"}
    open_desk(repo).inbox.decide("addition:bugs/broken", "fold")
    assert (repo / BROKEN).read_text() == BROKEN_TEXT
    assert NEW_SYMPTOM in (repo / CACHE).read_text()


def test_what_a_verdict_wrote_is_not_asked_about_until_it_grows(repo):
    write(repo, {".curator/inbox/photos.md": NOTES})
    open_desk(repo).inbox.decide("learning:photos", "create")
    assert asked(repo) == {}
    created = next(repo.glob("docs/**/thumbnails*.md"))
    created.write_text(created.read_text() + "\nAn agent's afterthought.\n")
    assert len(asked(repo)) == 1


@pytest.mark.parametrize("is_added", [False, True])
def test_a_moved_file_is_not_new_and_nor_are_its_faults(repo, is_added):
    write(repo, {"docs/solutions/queues/broken.md": BROKEN_TEXT})
    (repo / BROKEN).unlink()
    if is_added:
        commit(repo)
    assert asked(repo) == {}
    assert new_findings(repo) == []


def test_only_new_faults_count(repo):
    assert any(finding.severity == "error" for finding in open_desk(repo).check())
    write(repo, {BROKEN: BROKEN_TEXT.replace("---\n", "---\nmodule: jobs\n", 1)})
    assert new_findings(repo) == []
    write(repo, {CACHE: CACHE_TEXT.replace("[cache, prices]", "[cache")})
    assert new_findings(repo) == [(CACHE, "bad-front-matter")]


def test_a_new_duplicate_fails_until_it_is_decided(repo):
    write(repo, {AGAIN: CACHE_DRAFT})
    assert new_findings(repo) == [(AGAIN, "undecided-duplicate")]
    desk = open_desk(repo)
    desk.inbox.decide("addition:bugs/prices-again", "keep")
    assert new_findings(repo) == []
    assert desk.learnings.duplicates() == []


def test_an_old_duplicate_does_not_fail_when_it_is_touched(repo):
    write(repo, {AGAIN: CACHE_DRAFT})
    commit(repo)
    write(repo, {AGAIN: CACHE_DRAFT.replace("merchant", "marchant") + "- Tell support.\n"})
    assert new_findings(repo, "HEAD") == []


def test_rules_are_scored_against_the_others(repo):
    added = [
        "Run the unit tests before every commit.",
        "Use yarn for every package install.",
        "Keep database migrations reversible.",
    ]
    write(repo, {"AGENTS.md": RULES + "".join(f"- {rule}\n" for rule in added)})
    found = {p.title: p for p in open_desk(repo).on_branch().inbox.survey().proposals}
    assert [(found[rule].suggested, found[rule].reason) for rule in added] == [
        ("drop", "It repeats the rule at AGENTS.md:5. It adds nothing to that rule."),
        (
            "fold",
            "It opposes the rule at AGENTS.md:6. Agents cannot follow both. "
            "If the old rule is the right one, drop this one instead.",
        ),
        ("keep", "It neither repeats nor contradicts another rule."),
    ]
    assert new_findings(repo) == [("AGENTS.md", "undecided-duplicate")]
    for rule, choice in zip(added, ("drop", "fold", "keep"), strict=True):
        open_desk(repo).inbox.decide(found[rule].key, choice)
    assert (repo / "AGENTS.md").read_text() == RULES.replace("pnpm", "yarn") + f"- {added[2]}\n"
    assert asked(repo) == {}


def test_a_reversed_rule_is_called_that(repo):
    write(repo, {"AGENTS.md": RULES.replace("Always run", "Never run")})
    (finding,) = open_desk(repo).check_branch()
    assert (finding.code, "reverses" in finding.message) == ("opposed-rule", True)


def test_a_passage_that_is_folded_into_an_unlike_document_arrives_there(repo):
    write(repo, {BROKEN: f"{BROKEN_TEXT}\nNever commit generated lock files by hand.\n"})
    open_desk(repo).inbox.decide("addition:bugs/broken", "fold", {"target": CACHE})
    assert "lock files by hand" in (repo / CACHE).read_text()


@pytest.mark.parametrize("choice", ["mask", "fold", "drop"])
def test_a_new_credential_fails_the_check_and_no_answer_spreads_it(repo, choice):
    secret = "ghp" + "_" + "k3Jq9Zx7LmW2vB8nR5tYc4Hd6Fs1Ga0PeUo"
    write(repo, {PHOTOS: f"{NOTES}\nThe uploader signs in with {secret} at night.\n"})
    assert new_findings(repo) == [(PHOTOS, "credential")]
    open_desk(repo).inbox.decide("addition:bugs/photos", choice, {"target": CACHE}, f"has {secret}")
    assert [path for path, data in contents(repo).items() if secret.encode() in data] == []


def test_dropping_a_reworded_rule_restores_its_wording(repo):
    write(repo, {"AGENTS.md": RULES.replace(" or customer addresses", " or customer names")})
    (key,) = asked(repo)
    open_desk(repo).inbox.decide(key, "drop")
    assert (repo / "AGENTS.md").read_text() == RULES


def test_a_workspace_below_the_top_and_a_repository_with_no_commit(root):
    write(root / "service", {CACHE: CACHE_TEXT})
    git(root, "init", "-q")
    assert len(asked(root / "service")) == 1
    commit(root)
    write(root / "service", {AGAIN: CACHE_DRAFT})
    assert new_findings(root / "service", "HEAD") == [(AGAIN, "undecided-duplicate")]


@pytest.mark.parametrize("since", ["nowhere", "--output=x"])
def test_an_unknown_ref_is_named(repo, since):
    with pytest.raises(BadInput, match="git knows no commit"):
        asked(repo, since)


def test_a_plain_copy_is_dropped_since_a_fold_would_move_nothing(repo):
    write(repo, {AGAIN: CACHE_TEXT})
    assert asked(repo) == {"addition:bugs/prices-again": "drop"}


def test_a_learning_that_cites_another_is_not_its_duplicate(repo):
    link = "\nFor totals, see [the other](../runtime-errors/stale-price-cache.md).\n"
    write(repo, {AGAIN: CACHE_DRAFT + link})
    assert asked(repo) == {"addition:bugs/prices-again": "keep"}
    assert not new_findings(repo)


def test_a_guess_is_a_warning_and_fails_no_check(repo):
    own = " ".join(f"word{n}" for n in range(60))
    retold = (
        "# Old prices\n\n## Problem\n\nAfter a merchant changed the tariff, checkout kept old "
        "prices.\n\n## Fix\n\nEvict the Redis entry whenever a tariff is committed.\n\n"
        "## Root cause\n\nA new tariff version never replaced the stored entry, as the cache key "
        f"held only the product.\n\n{own}.\n"
    )
    write(repo, {AGAIN: retold})
    found = [f for f in open_desk(repo).check_branch("main") if f.code == "undecided-duplicate"]
    assert [finding.severity for finding in found] == ["warning"]
