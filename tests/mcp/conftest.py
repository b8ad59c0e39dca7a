"""One server for all these tests. Each gets the sample afresh, behind the server's back."""

import shutil

import pytest

from tests.agents import connected
from tests.support import SAMPLE, open_desk


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    root = shutil.copytree(SAMPLE, tmp_path_factory.mktemp("served") / "parcelwise")
    with connected(root, tmp_path_factory.mktemp("cache")) as agent:
        yield agent


@pytest.fixture
def agent(server):
    shutil.rmtree(server.root)
    shutil.copytree(SAMPLE, server.root)
    return server


@pytest.fixture
def person(agent):
    return open_desk(agent.root, via="app")
