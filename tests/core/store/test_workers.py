import os
import subprocess
import sys
from functools import partial

import pytest

from curator.core.store.workers import parallel_map


def quietly(work, items, seconds_each=1):
    return list(parallel_map(work, items, seconds_each, lambda done: None))


@pytest.fixture
def few_workers():
    """These tests need the real threshold, so this replaces the fixture that raises it."""


@pytest.fixture
def started(monkeypatch):
    processes, start = [], subprocess.Popen

    def noting(*arguments, **options):
        processes.append(start(*arguments, **options))
        return processes[-1]

    monkeypatch.setattr(subprocess, "Popen", noting)
    return processes


def test_long_work_is_done_elsewhere_and_comes_back_in_order(started):
    assert quietly(partial(pow, exp=2), range(500), 0.01) == [n * n for n in range(500)]
    assert os.getpid() not in quietly(eval, ["__import__('os').getpid()"] * 3)
    assert all(process.poll() is not None for process in started)


def test_short_work_starts_no_process(started):
    assert quietly(abs, [-1, -2], 0.001) == [1, 2]
    assert started == []


def test_an_error_is_raised_as_itself():
    with pytest.raises(ValueError, match="three"):
        quietly(int, ["1", "2", "three"])


@pytest.mark.parametrize("interpreter", ["", "/no/such/python"])
def test_work_is_done_here_if_no_process_can_start(monkeypatch, interpreter):
    monkeypatch.setattr(sys, "executable", interpreter)
    assert quietly(abs, [-1, 0, -3]) == [1, 0, 3]


def test_workers_that_die_lose_nothing(started):
    def end_them(done):
        for process in started if done else ():
            process.kill()

    assert list(parallel_map(abs, range(0, -99, -1), 1, end_them)) == list(range(99))


def test_stopping_ends_workers_in_the_middle_of_an_item(started):
    heard = []

    def report(done):
        heard.append(done)
        if len(heard) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        list(parallel_map(eval, ["__import__('time').sleep(600)"], 600, report))
    assert heard == [0, 0, 0]
    assert [process.poll() is not None for process in started] == [True]


def test_the_working_directory_supplies_no_module(tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("open('imported', 'w').close()")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [entry for entry in sys.path if os.path.isabs(entry)])
    assert quietly(abs, [-1]) == [1]
    assert not (tmp_path / "imported").exists()
