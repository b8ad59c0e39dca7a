import json
import os

import pytest

from curator.core.problems import BadInput, Refusal
from curator.core.store import journal
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.store.patch import Patch
from curator.core.store.tree import DiskTree
from tests.core.store.disks import open_history
from tests.support import contents, git, write

JOURNAL = ".curator/local/journal"


@pytest.fixture
def said():
    return []


@pytest.fixture
def history(root, said):
    return open_history(root, said.append)


@pytest.fixture
def put(root):
    def apply(path, data, group=""):
        return open_history(root).apply(ChangeSet.put(DiskTree(root), path, data), "Put", group)

    return apply


def pending(path="a.md", **fields):
    """The record of a write that has made `done.md`, and has yet to make `path`."""
    patches = (Patch.between(name, None, b"x") for name in ("done.md", path))
    steps = tuple(journal.Step(patch, "content", patch.path, 0o4755) for patch in patches)
    return json.dumps(journal.Record("apply", "ab", "", "", "Put", steps).to_json() | fields)


def test_any_operation_can_be_undone_and_redone(root, history, put):
    first, second = put("deep/er/a.md", b"a"), put("b.md", b"b")
    history.undo(first.id[:6])
    assert contents(root) == {"b.md": b"b"} and not (root / "deep").exists()
    assert [(o.id, o.undone) for o in history.log()] == [(second.id, False), (first.id, True)]
    with pytest.raises(Refusal, match="already undone"):
        history.undo(first.id)
    assert history.redo().id == first.id
    assert contents(root) == {"b.md": b"b", "deep/er/a.md": b"a"}


def test_after_new_work_redo_needs_a_name(history, put):
    first = put("a.md", b"a")
    history.undo()
    put("b.md", b"b")
    with pytest.raises(Refusal, match="nothing to redo"):
        history.redo()
    assert history.redo(first.id).changed == ["a.md"]


def test_a_file_changed_since_the_preview_is_not_overwritten(root, history):
    write(root, {"a.md": "typed"})
    with pytest.raises(Refusal, match=r"a\.md: has changed"):
        history.apply(ChangeSet([FileChange("b.md", None, b""), FileChange("a.md", b"", b"x")]), "")
    assert contents(root) == {"a.md": b"typed"}


def test_a_blocked_undo_names_the_operation_in_its_way(history, put):
    first, second = put("a.md", b"1"), put("a.md", b"2")
    with pytest.raises(Refusal, match=f"undo {second.id}"):
        history.undo(first.id)


def test_a_group_is_undone_wholly_or_not_at_all(root, history, put):
    put("a.md", b"1", "run"), put("b.md", b"1", "run"), put("b.md", b"2", "run"), put("c.md", b"")
    write(root, {"a.md": "typed"})
    with pytest.raises(Refusal, match=r"a\.md"):
        history.undo_group("run")
    assert contents(root) == {"a.md": b"typed", "b.md": b"2", "c.md": b""}
    write(root, {"a.md": "1"})
    assert len(history.undo_group("run")) == 3
    assert contents(root) == {"c.md": b""}


def test_a_group_that_a_failing_disk_splits_says_so(root, history, put, monkeypatch):
    put("a.md", b"1", "run"), put("b.md", b"1", "run")

    def replace(old, new, real=os.replace):
        if list((root / JOURNAL).glob("*-undo-*")):
            raise OSError(28, "No space left on device")
        real(old, new)

    monkeypatch.setattr(os, "replace", replace)
    with pytest.raises(Refusal, match="only partly undone"):
        history.undo_group("run")
    assert [operation.undone for operation in history.log()] == [True, False]


def test_only_content_blocks_an_undo(root):
    def remake(tree, paths):
        return ChangeSet.put(tree, paths[0], " ".join(tree.files("docs")).encode(), "derived")

    history = open_history(root, remake=remake)
    roles = {"docs/a.md": "content", "index": "derived", "state": "foreign", "log": "foreign"}
    history.apply(ChangeSet(FileChange(p, None, b"1", role) for p, role in roles.items()), "")
    write(root, {"docs/b.md": "b", "index": "2", "state": "2"})
    assert history.undo().left == ("state",)
    assert contents(root) == {"docs/b.md": b"b", "index": b"docs/b.md", "state": b"2"}


def test_modes_and_links_stay(root, history, put):
    write(root, {"a.md": "1"})
    (root / "a.md").chmod(0o750)
    (root / "link.md").symlink_to("a.md")
    put("link.md", b"2")
    assert (root / "link.md").is_symlink()
    with pytest.raises(Refusal, match="symbolic link"):
        put("link.md", None)
    put("a.md", None)
    history.undo()
    assert (root / "a.md").stat().st_mode & 0o777 == 0o750
    assert (root / "a.md").read_bytes() == b"2"


def test_undo_does_not_follow_a_link_put_in_a_files_place(root, history, put):
    put("a.md", b"same")
    (root / "a.md").rename(root / "other.md")
    (root / "a.md").symlink_to("other.md")
    with pytest.raises(Refusal, match=r"a\.md"):
        history.undo()
    assert contents(root) == {"a.md": b"same", "other.md": b"same"}


@pytest.mark.parametrize(
    "path",
    ["../x", "{tmp}/x", "out/x", "loop/../out/x", "", "a\0", "\ud800", ".GIT/x", f"{JOURNAL}/x"],
)
def test_no_write_leaves_the_workspace(root, tmp_path, history, path):
    (root / "out").symlink_to(tmp_path)
    (root / "loop").symlink_to("loop")
    with pytest.raises(Refusal) as refused:
        history.apply(ChangeSet([FileChange(path.format(tmp=tmp_path), None, b"x")]), "")
    assert refused.value.code == "outside-workspace"
    assert os.listdir(tmp_path) == ["repo"]


def test_a_name_that_is_too_long_is_refused(root, history):
    with pytest.raises(Refusal, match="nothing was changed"):
        history.apply(ChangeSet([FileChange("x" * 300, None, b"x")]), "")
    assert contents(root) == {}


def commit(root, files):
    write(root, files)
    git(root, "add", "-f", ".")
    git(root, "commit", "-m", "Change")


def test_no_write_to_a_file_in_an_unfinished_merge(root, put):
    git(root, "init", "-b", "main")
    commit(root, {"é.md": "base"})
    git(root, "branch", "other")
    commit(root, {"é.md": "ours"})
    git(root, "switch", "other")
    commit(root, {"é.md": "theirs"})
    git(root, "merge", "main", check=False)
    with pytest.raises(Refusal, match="unfinished git merge"):
        put("é.md", b"x")
    assert put("b.md", b"x").changed == ["b.md"]


def test_each_worktree_has_its_own_journal_and_a_tracked_one_is_ignored(root, tmp_path, put):
    git(root, "init")
    commit(root, {f"{JOURNAL}/pending.json": pending(), "done.md": "x"})
    git(root, "worktree", "add", tmp_path / "second")
    put("b.md", b"b")
    second = open_history(tmp_path / "second")
    second.recover()
    assert second.log() == []
    assert git(root, "status", "--short") == "?? b.md\n"
    assert git(tmp_path / "second", "status", "--short") == ""


@pytest.mark.parametrize("limit", ["MAX_RECORDS", "MAX_BYTES"])
def test_the_oldest_operations_are_dropped(root, history, put, monkeypatch, limit):
    monkeypatch.setattr(journal, limit, 1)
    put("a.md", b"1")
    last = put("a.md", b"2")
    assert [operation.id for operation in history.log()] == [last.id]
    history.undo()
    assert contents(root) == {"a.md": b"1"}


def test_a_damaged_record_is_named_and_kept(root, history, put, said):
    put("a.md", b"a")
    (record,) = (root / JOURNAL).iterdir()
    record.write_text("{")
    second = put("b.md", b"b")
    assert [operation.id for operation in history.log()] == [second.id]
    assert record.name in said[0] and record.read_text() == "{"


DAMAGED = {
    "empty": "",
    "deep": "[" * 100_000,
    "a list": "[]",
    "steps": pending(steps=[1]),
    "action": pending(action="../../x"),
    "operation": pending(operation="/../x"),
    "mode": pending().replace("2541", '"rw"'),
    "splices": pending().replace('"x"]', '"y"]'),
}


@pytest.mark.parametrize("fault", DAMAGED)
def test_a_damaged_pending_record_is_kept_and_stops_nothing(root, history, put, said, fault):
    for _ in range(2):
        write(root, {f"{JOURNAL}/pending.json": DAMAGED[fault], "done.md": "x"})
        history.recover()
    kept = list((root / JOURNAL).glob("unfinished-*"))
    assert [file.read_text() for file in kept] == [DAMAGED[fault]] * 2
    assert all(file.name in " ".join(said) for file in kept)
    assert put("b.md", b"b").changed == ["b.md"]


def test_a_newer_journal_is_refused_by_name(root, put):
    write(root, {f"{JOURNAL}/pending.json": pending(version=2)})
    with pytest.raises(BadInput, match=r"pending\.json.*version 2"):
        put("b.md", b"b")
    assert contents(root) == {}


def test_a_strangers_journal_stays_inside_and_sets_no_special_mode(root, tmp_path, history):
    for path in ("a.md", "../x.md"):
        write(root, {f"{JOURNAL}/pending.json": pending(path), "done.md": "x"})
        history.recover()
    assert os.listdir(tmp_path) == ["repo"]
    assert (root / "a.md").stat().st_mode & 0o7777 == 0o755


@pytest.mark.parametrize("name", ["journal", "lock", ".gitignore", "journal/pending.json"])
def test_links_among_the_journals_files_are_not_followed(root, tmp_path, put, name):
    (outside := tmp_path / "outside").mkdir()
    link = root / ".curator/local" / name
    link.parent.mkdir(parents=True)
    link.symlink_to(outside if name == "journal" else outside / "file")
    if name in ("journal", "lock"):
        with pytest.raises(Refusal, match="symbolic link"):
            put("a.md", b"a")
    else:
        put("a.md", b"a")
    assert os.listdir(outside) == []
