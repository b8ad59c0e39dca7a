import os
import shutil

import pytest

from tests.safety.office import lay_out


@pytest.fixture(scope="session")
def laying_out(tmp_path_factory):
    """Builds a workspace for many tests to copy, in an environment as sealed as theirs."""

    def build(spell):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("CURATOR_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
            patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
            for role in ("AUTHOR", "COMMITTER"):
                patch.setenv(f"GIT_{role}_NAME", "reviewer")
                patch.setenv(f"GIT_{role}_EMAIL", "reviewer@example.com")
            return lay_out(tmp_path_factory.mktemp("office") / "repo", spell)

    return build


@pytest.fixture(scope="session")
def template(laying_out):
    return laying_out(str)


@pytest.fixture
def copy_of(tmp_path):
    """A copy still has the original's members, which no test writes to."""
    unneeded = shutil.ignore_patterns("*.sample")
    return lambda root: shutil.copytree(root.parent, tmp_path / "office", ignore=unneeded) / "repo"


@pytest.fixture
def office(template, copy_of):
    return copy_of(template)
