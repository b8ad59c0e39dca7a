import os
import sqlite3
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from curator.core.problems import BadInput
from curator.core.store import listings
from curator.core.store.search import SearchIndex, marked_title
from curator.core.store.workspace import Workspace
from tests.support import open_desk, write
from tests.sweeps import examples

FILES = {
    "deploy": "# Releases\n\nA blue-green switch and a deploy.",
    "parens": "# Shell\n\nIt can't ( be parsed.",
    "japanese": "# 障害\n\n接続プールが枯渇した",
    "hindi": "# नोट\n\nकनेक्शन समाप्त हो गया",
    "cpp": "# Linking\n\nC++17 templates.",
    "sharp": "# Tasks\n\nAwaiting in C#.",
    "plain": "# Pointers\n\nIn C, with pool.py at the café.",
    "retry": "# Backoff\n\nRunning retries. Утечки памяти.",
    "broken": "---\nsymptoms:\n  - `make dev` hangs\n404: missing\n---\n",
}


def open_index(root):
    workspace = Workspace(root)
    return SearchIndex(
        workspace, lambda: {"learning": workspace.tree.stamps("docs")}, lambda *progress: None
    )


def names(found):
    return [hit.path.removeprefix("docs/").removesuffix(".md") for hit in found]


@pytest.fixture
def index(root):
    write(root, {f"docs/{name}.md": text for name, text in FILES.items()})
    opened = open_index(root)
    yield opened
    opened.close()


@pytest.mark.parametrize(
    ("words", "name"),
    [
        *[("blue-green AND deploy", "deploy"), ("can't (", "parens"), ("make dev", "broken")],
        *[("枯渇", "japanese"), ("プール", "japanese"), ("समाप्त", "hindi"), ("утечка", "retry")],
        *[("c++", "cpp"), ("c++17", "cpp"), ("C#", "sharp"), ("pool.py", "plain")],
        *[("cafe", "plain"), ("cafe\u0301", "plain"), ("retry", "retry"), ("runs", "retry")],
    ],
)
def test_the_file_with_the_words_comes_first_with_its_line(index, words, name):
    hits = index.search(words)
    assert names(hit for hit in hits if hit.score >= 1) == [name]
    assert (hits[0].line, hits[0].snippet) == (3, FILES[name].split("\n")[2].strip())


def test_every_prefix_of_a_word_finds_it(index):
    for length in range(len("running") + 1):
        assert "retry" in names(index.as_typed("running"[:length], "learning"))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=examples(60))
@given(st.text() | st.text("\"'*^:(){}+- \0\udc80aNOT枯"))
def test_no_query_is_syntax(index, text):
    assert set(names(index.search(text))) <= set(FILES)
    assert "deploy" in names(index.search(f"blue {text}"))


def test_answers_follow_the_disk_even_at_the_same_size_and_time(root, index):
    assert len(index.search("blue templates")) == 2
    (root / "docs/cpp.md").unlink()
    was = (root / "docs/deploy.md").stat()
    write(root, {"docs/deploy.md": FILES["deploy"].replace("blue", "pink")})
    os.utime(root / "docs/deploy.md", ns=(was.st_atime_ns, was.st_mtime_ns))
    assert index.search("blue templates") == []
    assert names(index.search("pink")) == ["deploy"]


def test_a_bad_file_is_named_and_stops_no_other(root, index):
    write(root, {"docs/image.md": b"\x89PNG\0\0\1", "docs/\udce9.MD": "blue", "docs/empty.md": ""})
    os.mkfifo(root / "docs/pipe.md")
    assert len(index.search("blue")) == 2
    assert [fault.code for fault in index.unreadable()] == ["binary-file", "not-a-file"]


def test_a_file_that_could_not_be_read_is_tried_again(index, monkeypatch):
    def fail(tree, path):
        raise BadInput("unreadable", "cannot be read: Input/output error", path)

    monkeypatch.setattr(listings, "_SETTLING_NS", 0)
    with monkeypatch.context() as failing:
        failing.setattr("curator.core.store.tree.DiskTree.read", fail)
        assert index.search("blue") == []
    assert names(index.search("blue")) == ["deploy"]


DAMAGE = {
    "deleted": lambda file: file.unlink(),
    "folder deleted": lambda file: [each.unlink() for each in file.parent.iterdir()],
    "emptied": lambda file: file.write_bytes(b""),
    "overwritten": lambda file: file.write_bytes(b"junk" * 5000),
    "cut short": lambda file: os.truncate(file, file.stat().st_size // 2),
    "a folder": lambda file: (file.unlink(), file.mkdir()),
}


@pytest.mark.parametrize("is_open", [True, False])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_cache_gives_whole_answers(root, index, damage, is_open):
    index.refresh()
    if not is_open:
        index.close()
    DAMAGE[damage](*Workspace(root).cache_folder.glob("*.sqlite"))
    assert names(index.listing("learning")) == sorted(FILES)
    write(root, {"docs/later.md": "blue"})
    for asked in (open_index(root), index):
        assert sorted(names(asked.search("blue"))) == ["deploy", "later"]


def test_search_needs_no_cache_folder(root, index, monkeypatch):
    monkeypatch.setenv("CURATOR_CACHE_DIR", str(root / "docs/cpp.md/cache"))
    assert names(index.search("blue")) == ["deploy"]


def test_a_busy_cache_is_not_taken_for_a_damaged_one(root, index, monkeypatch):
    index.refresh()
    index.close()
    (file,) = Workspace(root).cache_folder.glob("*.sqlite")
    other = sqlite3.connect(file)
    other.execute("BEGIN IMMEDIATE")
    inode, connect = file.stat().st_ino, sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda f, **o: connect(f, **o | {"timeout": 0}))
    assert names(index.search("blue")) == ["deploy"]
    assert file.stat().st_ino == inode
    other.close()


def test_processes_share_a_cold_cache(root):
    write(root, {f"docs/solutions/{number}.md": "blue" for number in range(60)})
    script = (
        "from curator.core import Desk; import sys; "
        "print(len(Desk.open(sys.argv[1]).index.search('blue', 99)))"
    )
    command = [sys.executable, "-c", script, root]
    searches = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(4)]
    assert [search.communicate()[0] for search in searches] == ["60\n"] * 4


@pytest.mark.parametrize("rule", ["---", "--- "])
def test_the_snippet_is_from_the_body_rather_than_the_header(root, rule):
    write(root, {"docs/a.md": f"{rule}\ntitle: Kiln\n{rule}\nThe kiln cracked.\n"})
    assert [hit.snippet for hit in open_index(root).search("kiln")] == ["The kiln cracked."]


def test_a_retired_document_is_marked_and_comes_after_its_replacement(root, index):
    old = "---\nstatus: Deprecated\n---\n# Truncate ids\n\nTruncate ids.\n"
    write(root, {"docs/old.md": old, "docs/new.md": "# Hash them\n\nNever truncate long ids.\n"})
    hits = index.search("truncate ids")
    assert [marked_title(hit) for hit in hits] == ["Hash them", "[deprecated] Truncate ids"]


def test_a_document_without_a_date_takes_that_of_its_name(root):
    dated = "---\ndate: 2026-03-04\n---\n# C\n"
    files = {"2026-02-01-a.md": "# A\n", "b-20260203.md": "# B\n", "c-20260101.md": dated}
    write(root, {f"docs/solutions/{name}": text for name, text in files.items()})
    (index := open_desk(root).index).refresh()
    dates = [one.date for one in index.listing("learning")]
    assert dates == ["2026-02-01", "2026-02-03", "2026-03-04"]
