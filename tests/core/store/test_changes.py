import json
import os
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curator.core.problems import BadInput
from curator.core.store import git
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.store.diff import changed_lines, diff_lines
from curator.core.store.patch import Patch
from curator.core.store.settings import Settings
from curator.core.store.tree import DiskTree
from tests.support import git as run_git
from tests.support import write

PIECES = st.sampled_from([b"\n", b"\r\n", b"a\n", b"b", b"## H\n", b"\xff", b"\xc3\xa9", b"\0"])
VERSIONS = st.none() | st.lists(PIECES, max_size=40).map(b"".join)


def assert_exact(old, new):
    patch = Patch.from_json(json.loads(json.dumps(Patch.between("f", old, new).to_json())))
    assert patch.apply(old) == new
    assert patch.reversed().apply(new) == old
    assert patch.reversed().reversed() == patch
    return patch


def follow(patch, old):
    """Applies the diff as a person would read it."""
    lines, done = [], 0
    for sign, text in diff_lines(patch):
        if sign == "@":
            start = int(text.split()[1][1:].split(",")[0]) - 1
            lines, done = lines + old[done:start], start
        elif sign != "+":
            assert old[done] == text
            done += 1
        if sign in " +":
            lines.append(text)
    return lines + old[done:]


@given(VERSIONS, VERSIONS)
def test_a_patch_applies_and_reverses(old, new):
    patch = assert_exact(old, new)
    assert {line.sign for line in changed_lines(patch, old or b"")} <= set("@ +-")


@pytest.mark.parametrize("seed", range(20))
def test_scattered_edits_give_an_exact_patch_and_a_true_diff(seed):
    chance = random.Random(seed)
    old = [chance.choice(["", "same", f"line {number}"]) for number in range(2000)]
    new = list(old)
    for _ in range(chance.choice([1, 5, 60])):
        at = chance.randrange(len(new))
        new[at : at + chance.randrange(4)] = ["new"] * chance.randrange(4)
    patch = assert_exact(*("".join(f"{line}\n" for line in side).encode() for side in (old, new)))
    assert follow(patch, old) == new


def test_a_long_file_with_every_other_line_changed_has_a_diff():
    old = [f"line {number}" for number in range(20_000)]
    new = [line + "!" * (number % 2) for number, line in enumerate(old)]
    assert follow(Patch.between("f", *("\n".join(s).encode() for s in (old, new))), old) == new


def test_changes_compose():
    there, back = ChangeSet([FileChange("a", b"1", b"2")]), ChangeSet([FileChange("a", b"2", b"1")])
    assert there.diff() == "--- a/a\n+++ b/a\n@@ -1,1 +1,1 @@\n-1\n+2\n"
    assert not there + back
    with pytest.raises(ValueError, match="do not follow"):
        there + there
    mixed = ChangeSet([FileChange("a", None, b"1", "derived")]) + there
    assert list(mixed) == [FileChange("a", None, b"2", "content")]


def test_an_overlay_reads_as_the_disk_will(root, desk):
    write(root, {"d/gone.md": "1", "d/kept.md": "1"})
    disk, made = desk.workspace.tree, ["d/e/N.MD", "d/.h/x.md", ".h/x.md", "d/x.txt", "dd/x.md"]
    changes = ChangeSet(FileChange(path, None, b"2") for path in made)
    changes += ChangeSet.put(disk, "d/gone.md", None)

    def view(tree):
        listed = [tree.files(folder) for folder in ("", "d", ".h", "none")]
        files = [tree.read(path) for path in (*made, "d/gone.md", "d/kept.md")]
        return listed, files, [tree.exists(path) for path in ("d/e", "d/gone.md", "d/x")]

    foreseen = view(changes.over(disk))
    desk.history.apply(changes, "Change")
    assert foreseen == view(disk)


@pytest.mark.parametrize("name", ["pipe.md", "loop.md", "out.md", "folder", "loop.md/../out.md"])
def test_what_is_no_file_of_ours_is_refused_by_name(root, tmp_path, name):
    write(tmp_path, {"private.md": "x", "repo/folder/a.md": ""})
    os.mkfifo(root / "pipe.md")
    (root / "loop.md").symlink_to("loop.md")
    (root / "out.md").symlink_to(tmp_path / "private.md")
    with pytest.raises(BadInput) as refused:
        DiskTree(root).read(name)
    assert refused.value.path == name
    assert DiskTree(root).folders("") == ["folder"]


@pytest.mark.parametrize(
    "text",
    ["a = ", "version = 2", "version = 'x'", "a = " + "[" * 5000, "a = " + "9" * 5000],
    ids=len,
)
def test_bad_settings_are_named(root, text):
    write(root, {".curator/config.toml": text})
    with pytest.raises(BadInput, match=r"config\.toml"):
        Settings.read(DiskTree(root))


def test_git_takes_names_that_are_not_utf_8(root):
    run_git(root, "init")
    write(root, {".gitignore": "*.log"})
    assert git.run(root, "check-ignore", "-z", "--stdin", stdin="\udce9.log") == "\udce9.log\0"


def test_a_large_patch_is_stored_compressed():
    patch = Patch.between("graph.json", None, b"a line of the graph\n" * 20_000)
    stored = json.dumps(patch.to_json())
    assert len(stored) < 20_000
    assert Patch.from_json(json.loads(stored)) == patch
