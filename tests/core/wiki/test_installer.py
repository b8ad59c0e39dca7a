import json
import os
import shutil
import subprocess

import pytest

from curator.core.wiki.indexes import installer
from tests.core.wiki.wikis import KB, lay_out, page, reindex
from tests.support import contents, write

SHELLS = {"dash": ["install-skills.sh"], "pwsh": ["-NoProfile", "-File", "install-skills.ps1"]}


@pytest.fixture(params=SHELLS)
def install(request, desk, root):
    shell = shutil.which(request.param) or pytest.skip(f"{request.param} is not installed")
    lay_out(desk, {"areas/billing/knowledge/tax.md": page("Tax", "Tax is due.")})
    reindex(desk, skills=["billing"])

    def run(*arguments, **variables):
        quiet = {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
        environment = {"PATH": os.environ["PATH"], "HOME": str(root.parent), **quiet, **variables}
        command = [shell, *SHELLS[request.param], *map(str, arguments)]
        subprocess.run(command, cwd=root / KB / "_skills", env=environment, check=True)

    return run


def names(folder):
    return sorted(child.name for child in folder.iterdir())


def test_installs_under_the_namespace_and_removes_only_its_own_stale_skills(install, desk, root):
    harness = root.parent / "my [own] skills"
    write(harness, {"other/SKILL.md": "", "knowledge-base-unlisted/SKILL.md": ""})
    assert installer.installed(desk.wiki.base()) == "awaiting"
    install(harness)
    copy = harness / "knowledge-base-billing-knowledge-index/SKILL.md"
    assert "\nname: knowledge-base-billing-knowledge-index\n" in copy.read_text()
    assert installer.installed(desk.wiki.base()) == "yes"

    reindex(desk, retire=["billing"])
    manifest = root / KB / installer.MANIFEST
    content = json.loads(manifest.read_text())
    content["removed"] += [{"name": name} for name in ("unlisted/../other", "*", "knowledge-index")]
    manifest.write_text(json.dumps(content))
    install(KB_HARNESS_SKILLS_DIR=str(harness))
    assert names(harness) == ["knowledge-base-knowledge-index", "knowledge-base-unlisted", "other"]
    assert json.loads((root / KB / installer.RECEIPT).read_text())["harness_dir"] == str(harness)
    assert installer.installed(desk.wiki.base()) == "yes"


def test_with_no_destination_it_takes_the_nearest_repository(install, root):
    (root / ".github").mkdir()
    install()
    assert len(names(root / ".github/skills")) == 2


def test_a_second_run_changes_nothing_and_the_last_resort_is_the_home_folder(install, root):
    harness = root.parent / ".copilot/skills"
    harness.mkdir(parents=True)
    install()
    first = contents(harness)
    install()
    assert len(first) == 2
    assert contents(harness) == first
