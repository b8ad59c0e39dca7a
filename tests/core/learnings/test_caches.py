"""An answer depends on the files alone: not on what was cached, nor on who read them."""

import random
import shutil
import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curator.core.learnings.duplicates import finder
from curator.core.learnings.overlap import term_index
from curator.core.store import cache, listings, workers
from curator.core.store.listings import allow_stale_listing
from tests.support import open_desk, write
from tests.sweeps import examples

WORDS = [f"{a}{b}{c}" for a in ("ko", "mi", "ta", "zu") for b in "bdgl" for c in ("an", "or", "um")]


def text(lesson, wording=0):
    dice = random.Random(lesson)
    problem, solution = (" ".join(dice.sample(WORDS, 7)) for _ in range(2))
    header = f"---\nkeywords: [{WORDS[wording]}]\n---\n" if wording else ""
    return f"{header}# Lesson\n\n## Problem\n\n{problem}.\n\n## Solution\n\n{solution}.\n"


def path(number):
    return f"docs/solutions/area-{number % 3}/{number}.md"


def write_base(root, size):
    write(root, {path(n): text(n // 2, n % 2) for n in range(size)})


def answers(desk):
    learnings = desk.learnings
    return (
        learnings.overlap(text(1).encode()).to_json(),
        learnings.duplicates(),
        list(learnings.check()),
        list(learnings.base.index.profiles().items()),
        desk.index.search(" ".join(WORDS[:2])),
    )


def cold_answers(root):
    desk = open_desk(root)
    desk.workspace.cache_folder = root.parent / "cold"
    shutil.rmtree(desk.workspace.cache_folder, ignore_errors=True)
    return answers(desk)


contents = st.builds(text, st.integers(0, 3), st.integers(0, 2)) | st.sampled_from([None, "", "\0"])


@settings(max_examples=examples(15))
@given(st.lists(st.tuples(st.integers(0, 11), contents, st.booleans()), min_size=1, max_size=5))
def test_warm_answers_are_the_cold_ones(tmp_path_factory, edits):
    root = tmp_path_factory.mktemp("history") / "repo"
    write(root, {path(n): text(n % 2) for n in range(8)})
    desks = open_desk(root), open_desk(root)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(term_index, "_SHORTLIST", 3)  # so that equal documents vie for a place
        answers(desks[0])
        for number, content, by_the_other in edits:
            write(root, {path(number): content or ""})
            if content is None:
                (root / path(number)).unlink()
            answers(desks[by_the_other])
        assert answers(desks[0]) == cold_answers(root)


@pytest.mark.parametrize("content", [text(3), text(99), None], ids=["alike", "unlike", "removed"])
def test_after_an_edit_to_a_large_base_only_its_own_pairs_are_sought(root, monkeypatch, content):
    monkeypatch.setattr(finder, "_LEARNINGS_A_REVISION", 50)
    write_base(root, 60)
    desk, compared = open_desk(root), []
    desk.learnings.duplicates()
    desk.progress = lambda task, done, total: compared.append(total * (task == "Comparing"))
    write(root, {path(0): content or ""})
    if content is None:
        (root / path(0)).unlink()
    warm = {(p.a, p.b): p.similarity for p in desk.learnings.duplicates() if p.similarity > 0.8}
    cold = {(p.a, p.b): p.similarity for p in cold_answers(root)[1] if p.similarity > 0.8}
    assert warm == pytest.approx(cold, abs=0.02) and max(compared) < 30
    assert any(path(0) in pair for pair in warm) == (content == text(3))
    write(root, {path(2): text(98)})  # one change too many, so all are compared again
    assert desk.learnings.duplicates() == cold_answers(root)[1]


def test_other_processes_find_what_this_one_does(root, monkeypatch):
    write_base(root, 60)
    write(root, {path(7): b"\0", path(8): "---\nkey: [\n---\n接続プール `a/b.py` [x](gone.md)"})
    here = cold_answers(root)
    monkeypatch.setattr(workers, "_WORTH_A_PROCESS", 0.001)
    assert cold_answers(root) == here
    assert len(here[1]) >= 25


class Stop(ValueError):
    """Of a class that a damaged database raises too."""


@pytest.mark.parametrize("task", ["", "Indexing", "Weighing", "Comparing"])
def test_work_that_was_stopped_is_finished_next_time(root, desk, task, monkeypatch):
    def stop(doing, done, total):
        if doing == task and (done or not task):
            raise Stop

    monkeypatch.setattr(cache, "_BATCH", 10)
    write_base(root, 60)
    desk.progress = stop
    with pytest.raises(Stop):
        desk.learnings.duplicates()
    desk.progress = lambda *state: None
    assert answers(desk) == cold_answers(root)


def test_a_thread_that_indexes_holds_up_no_other_and_undoes_nothing(root, desk, monkeypatch):
    write_base(root, 4)
    desk.index.refresh()
    write(root, {path(0): "older"})
    read, has_read, may_write = cache._read, threading.Event(), threading.Event()

    def slowly(*arguments):
        reading = read(*arguments)
        if threading.current_thread() is slow:
            has_read.set()
            may_write.wait(60)
        return reading

    monkeypatch.setattr(cache, "_read", slowly)
    slow = threading.Thread(target=desk.index.refresh)
    slow.start()
    has_read.wait(60)
    write(root, {path(0): "newer"})
    assert [hit.path for hit in desk.index.search("newer")] == [path(0)]
    assert slow.is_alive()
    may_write.set()
    slow.join()
    assert [listed.path for listed in desk.index.as_typed("newer", "learning")] == [path(0)]


def test_a_glance_never_scores_against_outdated_text(root, desk, monkeypatch):
    monkeypatch.setattr(listings, "_SETTLING_NS", 0)
    write_base(root, 4)
    closest = desk.learnings.overlap(text(1).encode()).target.path
    with (root / closest).open("a") as file:
        file.write("\nEdited.\n")
    with allow_stale_listing():
        found = desk.learnings.overlap(text(1).encode())
    assert found.to_json() == cold_answers(root)[0]
    assert any("Edited." in c.learning.document.body for c in found.candidates)
