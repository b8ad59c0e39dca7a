"""Fixtures for all tests: a sealed environment, workspaces, and the command line."""

import gc
import json
import os
import shutil
import sys
import uuid
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import settings

from curator.cli.main import run
from tests.support import SAMPLE, open_desk
from tests.sweeps import IS_THOROUGH, examples

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=examples(100)
)
settings.load_profile("seeded")

# No test may reach a real model. Clients are looked for in no folder at all, also by fixtures of a
# wider scope and by the processes that tests start; a test names its own script by absolute path.
os.environ["CURATOR_JUDGE_PATH"] = ""
os.environ.pop("CURATOR_JUDGE_COMMAND", None)

# Many tests start curator as a process, which would spend most of its life compiling.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False


def pytest_xdist_auto_num_workers():
    """One more than there are cores: a test of the app spends much of its time waiting."""
    return min((os.cpu_count() or 1) + 1, 8)


def pytest_collection_finish():
    """Spare the collector from walking every module and test, again and again."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True, scope="session")
def unflushed():
    """No test cuts the power. Those of the store check that it flushes by counting the calls."""
    with mock.patch.object(os, "fsync", lambda descriptor: None):
        yield


@pytest.fixture(autouse=True)
def few_workers(monkeypatch):
    """In a quick run, the cores are too busy for a worker process to pay."""
    if not IS_THOROUGH:
        monkeypatch.setattr("curator.core.store.workers._WORTH_A_PROCESS", 10)


@pytest.fixture(autouse=True)
def untuned(monkeypatch):
    """A live app would leave its settings of the interpreter to every later test."""
    monkeypatch.setattr("curator.tuning.answer_keys_quickly", lambda: None)


@pytest.fixture(autouse=True)
def sealed_environment(monkeypatch, tmp_path_factory):
    # Not `mktemp`, which lists all earlier tests' folders to number its own.
    homes = tmp_path_factory.getbasetemp() / "homes" / uuid.uuid4().hex
    for name in ("CACHE", "CONFIG"):
        (homes / name).mkdir(parents=True)
        monkeypatch.setenv(f"CURATOR_{name}_DIR", str(homes / name))
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "reviewer")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "reviewer@example.com")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(Path(__file__).with_name("gitconfig")))
    for name in ("NO_COLOR", "VISUAL", "EDITOR", "KEYSTONE_PROJECT_ROOT"):
        monkeypatch.delenv(name, raising=False)
    yield
    shutil.rmtree(homes, ignore_errors=True)


@pytest.fixture
def root(tmp_path):
    """An empty workspace folder."""
    (tmp_path / "repo").mkdir()
    return tmp_path / "repo"


@pytest.fixture
def desk(root):
    return open_desk(root)


@pytest.fixture
def sample(tmp_path):
    """A scratch copy of the sample workspace, without its stored answers."""
    without = shutil.ignore_patterns("answers")
    return Path(shutil.copytree(SAMPLE, tmp_path / "parcelwise", ignore=without))


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def curator(capsys):
    """Runs the command line in this process: `curator("-C", root, "inbox", "--json").json`."""

    def call(*arguments):
        capsys.readouterr()
        status = run([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return call
