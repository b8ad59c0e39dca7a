import pytest

from curator.core.artifacts import Origin, extract
from tests.core.artifacts.fleets import SPEC, WORK
from tests.support import git, write

CONFIG = ".spectackle/config.yaml"


def with_rules_in(root, *folders):
    write(root, {f"{folder}/{SPEC}".lstrip("/"): "## R-1\nBe kind.\n" for folder in folders})


def folders(root):
    return [entry.sources[0].dir for entry in extract(root).artifact.entries]


def test_folders_are_read_shallow_first_and_entries_know_their_place(root):
    with_rules_in(root, "b", "a/z", "", "a", ".github")
    assert folders(root) == ["", ".github", "a", "b", "a/z"]
    assert extract(root).artifact.entries[-1].origins == (Origin(f"a/z/{SPEC}", 1),)


def test_foreign_folders_links_and_nested_repositories_are_skipped(root):
    skipped = ["node_modules/x", "a/vendor", "bin", "testdata", "nested", "nested/in", "module"]
    with_rules_in(root, "a", "binary", *skipped)
    write(root, {"nested/.git/HEAD": "", "module/.git": "gitdir: elsewhere"})
    (root / "link").symlink_to("a")
    assert folders(root) == ["a", "binary"]


def test_what_git_ignores_is_skipped(root):
    git(root, "init")
    with_rules_in(root, "kept", "build", "kept/größe/deep")
    write(root, {".gitignore": "build/\n", "kept/.gitignore": "größe\n"})
    assert folders(root) == ["kept"]


@pytest.mark.parametrize(
    ("config", "left"),
    [
        ("ignore: [gen/**]", ["old", "api/gen"]),
        ("ignore: ['**/gen']", ["old"]),
        ("ignore: [gen/*]", ["gen", "old", "api/gen"]),
        ("ignore: ['o*/']", ["gen", "api/gen", "gen/x"]),
        ("ignore_regex: ['^old$', '/gen']", ["gen", "gen/x"]),
    ],
)
def test_the_configuration_leaves_folders_out(root, config, left):
    with_rules_in(root, "gen", "gen/x", "api/gen", "old")
    write(root, {CONFIG: config})
    assert folders(root) == left


@pytest.mark.parametrize(
    ("path", "content", "code"),
    [
        (CONFIG, "ignore: [a", "bad-yaml"),
        (CONFIG, "ignore_regex: ['(']", "wrong-shape"),
        (WORK, b"\0\1\2", "binary-file"),
        (f"b/{SPEC}", "---\nschema: v2\n---\n", "newer-schema"),
    ],
)
def test_a_broken_file_is_named_and_the_rest_is_read(root, path, content, code):
    with_rules_in(root, "")
    write(root, {path: content})
    found = extract(root)
    assert [(fault.path, fault.code) for fault in found.faults] == [(path, code)]
    assert [entry.text for entry in found.artifact.entries] == ["Be kind."]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(root, encoding):
    write(root, {SPEC: "## R-1\r\nMind the café.\r\n".encode(encoding)})
    assert [entry.text for entry in extract(root).artifact.entries] == ["Mind the café."]


@pytest.mark.parametrize(
    ("origin", "label"),
    [
        ("https://example.com/team/app.git", "example.com/team/app"),
        ("https://user:p@ss@example.com:8443/team/app/", "example.com/team/app"),
        ("ssh://git@example.com:22/team/app.git", "example.com/team/app"),
        ("git@example.com:team/app.git", "example.com/team/app"),
        ("file:///srv/app.git", "app"),
        ("../app", "app"),
        ("/srv/app/.git/", "app"),
        ("..", "repo"),
        (None, "repo"),
    ],
)
def test_the_default_label(root, origin, label):
    git(root, "init")
    if origin:
        git(root, "remote", "add", "origin", origin)
    assert extract(root).artifact.sources == (label,)
