import pytest

from curator.core.workflows.relevant import Relevance
from tests.agents import connected
from tests.support import git, write

POOL, ADR = "docs/solutions/ops/pool.md", "docs/adr/0001-pool.md"


@pytest.fixture
def relevance(desk, root):
    files = {
        POOL: "# Pool leaks\n\nCall `drain_pool()` before a fork.\n\nSee `app/db/pool.py`.\n",
        "docs/solutions/ops/mail.md": "# Mail\n\nSee `app/mail.py`.\n",
        ADR: "# One pool\n\nIt lives in `db/pool.py`.\n",
        "AGENTS.md": "- Be brief.\n- Never edit `app/db/pool.py` alone.\n",
        "app/db/AGENTS.md": "- Use transactions.\n",
        "app/db/pool.py": "def drain_pool():\n    pass\n",
        "app/mail.py": "x = 1\n",
    }
    write(root, files)
    git(root, "init")
    git(root, "add", ".")
    git(root, "commit", "-m", "Start")
    return Relevance(desk.workspace, desk.learnings)


def test_what_cites_a_file_and_the_rules_that_load_for_it_are_listed(relevance):
    assert [(one.kind, one.path, one.line) for one in relevance.to_paths(["app/db/pool.py"])] == [
        ("learning", POOL, 5),
        ("rule", "AGENTS.md", 2),
        ("rule", "app/db/AGENTS.md", 1),
        ("decision", ADR, 3),
    ]


@pytest.mark.parametrize(
    ("mail", "is_listed"), [("MailDB()\n", True), ("class MailDB: ...", False)]
)
def test_a_learning_concerns_the_only_file_that_defines_its_name(
    relevance, root, desk, mail, is_listed
):
    write(root, {POOL: "# Pool\n\nClose the `MailDB`.\n", "app/mail.py": mail})
    write(root, {"app/state.py": "class MailDB: ...\n"})
    found = Relevance(desk.workspace, desk.learnings).to_paths(["app/state.py"])
    assert [one.why for one in found] == ["cites MailDB (in app/state.py)"] * is_listed


@pytest.mark.parametrize(("mail", "is_doubted"), [("x = 2\n", True), ("drain_pool = 1\n", False)])
def test_a_change_that_removes_a_name_may_have_made_a_learning_untrue(
    relevance, root, mail, is_doubted
):
    write(root, {"app/db/pool.py": "x = 1\n", "app/mail.py": mail})
    doubted = [(one.path, one.line) for one in relevance.to_branch("HEAD") if one.may_be_untrue]
    assert doubted == ([(POOL, 3)] if is_doubted else [])


def test_a_name_that_only_leaves_a_page_outdates_nothing(relevance, root, desk):
    write(root, {"NOTES.md": "We use `TypedDict`.\n", POOL: "# Pool\n\nUse a `TypedDict`.\n"})
    git(root, "add", ".")
    git(root, "commit", "-m", "Notes")
    write(root, {"NOTES.md": "Nothing.\n"})
    assert not Relevance(desk.workspace, desk.learnings).to_branch("HEAD")


def test_so_may_one_that_moves_a_cited_file(relevance, root):
    git(root, "mv", "app/mail.py", "app/post.py")
    (one,) = relevance.to_branch("HEAD")
    assert (one.title, one.why) == (
        "Mail",
        "cites app/mail.py, which this change moves to app/post.py",
    )


def test_a_renamed_file_finds_what_cites_its_old_name(relevance, root):
    git(root, "mv", "app/mail.py", "app/post.py")
    (one,) = relevance.to_paths(["app/post.py"])
    assert one.why == "cites app/mail.py (now app/post.py)"


def test_the_command_takes_a_folder_and_says_when_nothing_is_known(relevance, root, curator):
    listed = curator("-C", root, "relevant", "app", "--json").json
    assert [one["title"] for one in listed if one["kind"] == "learning"] == ["Mail", "Pool leaks"]
    assert f"{POOL}:5  learning  Pool leaks" in curator("-C", root, "relevant", "app/db").out
    unknown = curator("-C", root, "relevant", "web/new.py")
    assert (unknown.status, unknown.out) == (0, "")
    assert "No learning, rule or decision mentions" in unknown.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "either paths or --since"),
        (["app", "--since", "HEAD"], "either paths or --since"),
        (["../elsewhere.py"], "is not in the workspace"),
        (["--since", "no-such-branch"], "no-such-branch"),
    ],
)
def test_the_command_names_what_is_wrong_with_its_arguments(
    relevance, root, curator, arguments, cause, monkeypatch
):
    monkeypatch.chdir(root)
    ran = curator("-C", root, "relevant", *arguments)
    assert ran.status != 0 and cause in ran.err


@pytest.mark.parametrize("command", ["relevant", "check"])
def test_a_pull_requests_summary_puts_what_may_be_untrue_first(relevance, root, curator, command):
    write(root, {"app/db/pool.py": "x = 1\n", "app/mail.py": "x = 2\n"})
    summary = curator("-C", root, command, "--since", "HEAD", "--format", "markdown").out
    first, *others = summary.partition("What is known about these files")[2].splitlines()[4:]
    assert f"{POOL}:3" in first and "**May be out of date:**" in first and "drain_pool" in first
    assert len(others) == 4 and not any("untrue" in row for row in others)


def test_an_agent_gets_a_bounded_list_and_its_true_length(relevance, root):
    with connected(root) as agent:
        found = agent.call("relevant", paths=["app/db/pool.py"], limit=1)
        assert ([one["path"] for one in found["relevant"]], found["total"]) == ([POOL], 4)
        (root / "app/mail.py").unlink()
        (doubted,) = agent.call("relevant", since="HEAD")["relevant"]
        assert (doubted["title"], doubted["may_be_untrue"]) == ("Mail", True)
        assert "either `paths` or `since`" in agent.fail("relevant")
