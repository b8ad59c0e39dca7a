"""Artifacts in real git merges, with the driver and without it."""

import shlex
import subprocess
import sys

import pytest

from curator.core.artifacts import Provenance, conflicts, new_entry
from curator.core.problems import Refusal
from tests.core.artifacts.fleets import (
    FLEET,
    answer,
    fleet_text,
    hub_with_members,
    read_fleet,
    rule_file,
)
from tests.support import git, open_desk, write
from tests.teams import clones, commit, share, start

DRIVER = f"{shlex.quote(sys.executable)} -m curator merge-driver %O %A %B %P"
ATTRIBUTES = {".gitattributes": f"{FLEET} merge=curator\n.curator/fleet/*.md merge=curator\n"}
QUEUE, CACHE = (f"conflict:{answer('a', 'x', q).key}" for q in ("Which queue?", "Which cache?"))


def rule(text="Pin versions.", source="a", **fields):
    return new_entry("rule", text=text, sources=[Provenance(source)], **fields)


def with_driver(*checkouts):
    for checkout in checkouts:
        git(checkout, "config", "merge.curator.driver", DRIVER)


def git_merge(root, *arguments):
    command = ["git", *arguments]
    return subprocess.run(command, cwd=root, capture_output=True, text=True, check=False)


def diverged(root, base, ours, theirs):
    start(root, ATTRIBUTES | ({} if base is None else {FLEET: base}))
    for branch, text in ((("-b", "other"), theirs), (("main",), ours)):
        git(root, "checkout", "-q", *branch)
        write(root, {FLEET: text})
        commit(root, branch[-1])


def is_unmerged(root):
    return FLEET in git(root, "ls-files", "--unmerged")


@pytest.fixture
def team(root):
    """Two clones of a fleet whose two members disagree on two questions."""
    for name in "ab":
        text = fleet_text(answer(name, f"{name}q"), answer(name, f"{name}c", "Which cache?"))
        write(root.parent, {f"{name}.md": text})
    desk = open_desk(root)
    desk.fleet.carry_out(desk.fleet.adding(sorted(root.parent.glob("*.md"))), desk.history)
    return clones(start(root, ATTRIBUTES), "one", "two")


def pull(first, second):
    share(first)
    commit(second)
    return git_merge(second, "pull", "--no-rebase", "--no-edit")


def is_as_members_and_verdicts_make_it(root):
    return not open_desk(root).fleet.remake(open_desk(root).workspace.tree, [FLEET])


def test_clones_that_decide_different_questions_merge_cleanly(team):
    with_driver(*team)
    open_desk(team[0]).inbox.decide(QUEUE, "side-1")
    open_desk(team[1]).inbox.decide(CACHE, "write", {"answer": "Neither."})
    assert pull(*team).returncode == 0
    assert len(read_fleet(team[1]).resolutions) == 2
    assert not open_desk(team[1]).inbox.survey("conflict").proposals
    assert is_as_members_and_verdicts_make_it(team[1])


@pytest.mark.parametrize("style", ["merge", "diff3", "zdiff3"])
def test_without_the_driver_one_step_clears_the_marks(team, curator, style):
    git(team[1], "config", "merge.conflictStyle", style)
    open_desk(team[0]).inbox.decide(QUEUE, "side-1")
    open_desk(team[1]).inbox.decide(CACHE, "side-2")
    assert pull(*team).returncode == 1
    assert "git-conflict" in curator("-C", team[1], "check", "--json").out
    assert "two git versions can be merged" in curator("conflicts", team[1] / FLEET).err
    ran = curator("-C", team[1], "resolve", team[1] / FLEET)
    assert (ran.status, f"run `git add {FLEET}`" in ran.err) == (0, True)
    assert is_as_members_and_verdicts_make_it(team[1])


@pytest.mark.parametrize("has_driver", [True, False])
@pytest.mark.parametrize("second", [("side-2",), ("write", {"answer": "Neither."})])
def test_rival_verdicts_bring_the_question_back(team, has_driver, second):
    with_driver(*team * has_driver)
    open_desk(team[0]).inbox.decide(QUEUE, "side-1")
    open_desk(team[1]).inbox.decide(QUEUE, *second)
    pulled, desk = pull(*team), open_desk(team[1])
    assert (pulled.returncode, is_unmerged(team[1])) == (1, True)
    assert (f"run `curator {FLEET}`" in pulled.stderr) == has_driver
    (asked,) = [p for p in desk.inbox.survey().proposals if p.key == QUEUE]
    assert {verdict.choice for verdict in asked.rivals} == {"side-1", second[0]}
    desk.inbox.decide(QUEUE, "side-1")
    assert is_as_members_and_verdicts_make_it(team[1])
    share(team[1], team[0])
    assert [p.key for p in open_desk(team[0]).inbox.survey().proposals] == [CACHE]


def test_a_confirmed_wording_and_a_resolution_merge_cleanly(root):
    hub_with_members(root)
    team = clones(start(root, ATTRIBUTES), "one", "two")
    with_driver(*team)
    one, two = (open_desk(clone).inbox for clone in team)
    one.decide(
        next(p.key for p in one.survey("similar").proposals if p.suggested == "same"), "same"
    )
    two.decide(two.survey("conflict").proposals[0].key, "side-2")
    assert pull(*team).returncode == 0
    assert is_as_members_and_verdicts_make_it(team[1])


def test_a_member_that_both_branches_read_again(root, curator):
    rules = root.parent / "src/billing/AGENTS.md"
    with_driver(start(root, ATTRIBUTES))
    hub_with_members(root, {"billing/AGENTS.md": rule_file("Never log card numbers.")})
    commit(root)
    for branch, text in ((("-b", "other"), "Always pin versions."), (("main",), "Never guess.")):
        git(root, "checkout", "-q", *branch)
        rules.write_text(rule_file(text, "Never log card numbers."))
        assert curator("-C", root, "fleet", "refresh").status == 0
        commit(root)
    git_merge(root, "merge", "--no-edit", "other")
    assert len(read_fleet(root).entries) == 3
    assert is_as_members_and_verdicts_make_it(root)
    git(root, "add", ".curator/fleet/billing.json")
    assert curator("-C", root, "fleet", "refresh").status == 0
    assert "<<<" not in (root / ".curator/fleet/billing.json").read_text()


def test_members_come_and_go_in_a_linked_worktree(team, tmp_path):
    main, linked = team[0], tmp_path / "linked"
    with_driver(main)
    git(main, "worktree", "add", "-q", "-b", "side", linked)
    write(tmp_path, {"c.md": fleet_text(answer("c", "bq"), rule(source="c"))})
    ours, theirs = open_desk(main), open_desk(linked)
    ours.fleet.carry_out(ours.fleet.removing("b"), ours.history)
    theirs.fleet.carry_out(theirs.fleet.adding([tmp_path / "c.md"]), theirs.history)
    commit(main)
    commit(linked)
    assert git_merge(linked, "merge", "--no-edit", "main").returncode == 0
    assert conflicts(read_fleet(linked))[0].repositories == ["a", "c"]
    assert is_as_members_and_verdicts_make_it(linked)


@pytest.mark.parametrize(("side", "rationales"), [(1, []), (2, ["Builds repeat."])])
def test_a_removal_against_an_edit_is_asked(root, curator, side, rationales):
    kept, edited = answer("a", "x"), rule(rationale="Builds repeat.")
    diverged(root, fleet_text(kept, rule()), fleet_text(kept), fleet_text(kept, edited))
    with_driver(root)
    assert git_merge(root, "merge", "other").returncode == 1
    (listed,) = curator("conflicts", root / FLEET, "--json").json
    assert [(s["removed"], s.get("rationale")) for s in listed["sides"]] == [
        (True, None),
        (False, "Builds repeat."),
    ]
    marked = (root / FLEET).read_bytes()
    assert curator("-C", root, "resolve", root / FLEET).status == 2
    assert curator("-C", root, "resolve", root / FLEET, edited.key[:5], "--side", side).status == 0
    assert [entry.rationale for entry in read_fleet(root).entries if entry.text] == rationales
    assert curator("-C", root, "undo").status == 0
    assert ((root / FLEET).read_bytes(), is_unmerged(root)) == (marked, True)
    assert curator("-C", root, "redo").status == 0


@pytest.mark.parametrize("is_committed", [False, True])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("style", ["merge", "diff3", "zdiff3"])
def test_marks_are_settled_one_disagreement_at_a_time(root, style, newline, is_committed):
    tricky = rule("Never commit:\n<<<<<<< HEAD\n=======\n>>>>>>> x")
    texts = [fleet_text(answer("a", word), rule(rationale=word), tricky) for word in "opq"]
    diverged(root, *(text.replace("\n", newline) for text in texts))
    write(root, {".git/info/attributes": "* conflict-marker-size=12\n"})
    git_merge(root, "-c", f"merge.conflictStyle={style}", "merge", "other")
    if is_committed:  # git no longer has the three versions, so only the marks can tell
        commit(root)
    desk = open_desk(root)
    standoff, conflict = desk.inbox.survey(costly=False).proposals
    assert (standoff.title, conflict.title) == ("Pin versions.", "Which queue?")
    notes = desk.inbox.plan(conflict, "side-1").notes
    assert (f"Settle 1 more entry, then run `git add {FLEET}`." in notes) != is_committed
    desk.inbox.decide(conflict.key, "side-1")
    desk.inbox.decide(standoff.key, "side-2")
    data, fleet = (root / FLEET).read_bytes(), read_fleet(root)
    assert data.count(newline.encode()) == data.count(b"\n")
    assert {e for e in fleet.entries if e.text} == {tricky, rule(rationale="q")}
    assert {side.decision for side in fleet.resolutions[0].sides} == {"p", "q"}


def test_marks_without_an_ancestor_still_honour_a_removal(root, curator):
    kept, old, new = sorted((rule(f"Rule {n}.", n) for n in "abc"), key=lambda e: e.key)
    diverged(root, fleet_text(kept, old), fleet_text(kept, old, new), fleet_text(kept))
    assert git_merge(root, "merge", "other").returncode == 1
    assert curator("-C", root, "resolve", root / FLEET).status == 0
    assert (root / FLEET).read_text() == fleet_text(kept, new)


def test_an_edit_made_since_git_left_its_marks_is_kept(root):
    diverged(root, *(fleet_text(answer("a", word)) for word in "opq"))
    git_merge(root, "merge", "other")
    write(root, {FLEET: (root / FLEET).read_text().replace("decision: q", "decision: r")})
    (asked,) = open_desk(root).inbox.survey("conflict").proposals
    assert {side.decision for side in asked.evidence.conflict.sides} == {"p", "r"}


def test_nothing_else_is_written_to_an_unmerged_file(root, curator):
    diverged(root, *(fleet_text(answer("a", word)) for word in "opq"))
    with_driver(root)
    git_merge(root, "merge", "other")
    write(root, {"new.md": fleet_text(rule())})
    ran = curator("-C", root, "merge", root / "new.md", "-o", root / FLEET)
    assert (ran.status, "unfinished git merge" in ran.err) == (1, True)


def test_no_other_change_drops_a_standoff(root):
    diverged(root, *(fleet_text(rule(rationale=word)) for word in "opq"))
    git_merge(root, "merge", "other")
    file = open_desk(root).inbox.survey("merge").proposals[0].evidence.file
    with pytest.raises(Refusal, match="conflict markers"):
        file.change_to(fleet_text())


def test_a_file_added_on_both_branches(root):
    diverged(root, None, fleet_text(rule()), fleet_text(rule(source="b"), answer("b", "y")))
    with_driver(root)
    assert git_merge(root, "merge", "--no-edit", "other").returncode == 0
    expected = fleet_text(rule(), rule(source="b"), answer("b", "y"))
    assert (root / FLEET).read_text() == expected


@pytest.fixture
def drive(tmp_path, curator):
    def run(*versions):
        names = ("base", "ours", "theirs")
        write(tmp_path, dict(zip(names, versions, strict=True)))
        ran = curator("merge-driver", *(tmp_path / name for name in names), "f.md")
        return ran.status, (tmp_path / "ours").read_bytes().decode(), ran.err

    return run


def test_what_cannot_be_parsed_is_merged_by_line(drive):
    status, text, err = drive("a\nb\nc\n", "A\nb\nc\n", "a\nb\nC\n")
    assert (status, text, "f.md: was merged line by line" in err) == (0, "A\nb\nC\n", True)
    assert drive("a\n", "b\n", "c\n")[:2] == (
        1,
        "<<<<<<< ours\nb\n||||||| base\na\n=======\nc\n>>>>>>> theirs\n",
    )
    assert drive("\0a", "\0b", "\0c")[:2] == (1, "\0b")


def test_a_comment_survives(drive):
    base, theirs = (fleet_text(rule(rationale=word)) for word in "op")
    assert drive(base, f"{base}# Ask first.\n", theirs)[:2] == (0, f"{theirs}# Ask first.\n")


def test_our_line_ends_are_kept(drive):
    ours, both = fleet_text(rule()), fleet_text(rule(), rule("Lock."))
    result = drive("", ours.replace("\n", "\r\n"), fleet_text(rule("Lock.")))
    assert result == (0, both.replace("\n", "\r\n"), "")
