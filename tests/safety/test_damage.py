"""Damaged caches, verdicts and notes, and folders that cannot be written to."""

import errno
import json
import os
from pathlib import Path

import pytest

from tests.core.artifacts.fleets import FLEET
from tests.core.store.disks import watched
from tests.safety.office import READS, command, files
from tests.support import open_desk, write

CACHED = (READS[0], ("inbox",), ("similar", FLEET), ("graph", "build", "--dry-run", "--json"))


def test_a_damaged_cache_changes_no_answer(office):
    answers = [command(office, *arguments) for arguments in CACHED]
    caches = [f for f in Path(os.environ["CURATOR_CACHE_DIR"]).rglob("*") if f.is_file()]
    assert len(caches) >= 4
    for file in caches:
        data = file.read_bytes()
        file.write_bytes(data[: len(data) // 3] + b"\xff" * (len(data) // 3))
    assert [command(office, *arguments) for arguments in CACHED] == answers


def test_a_damaged_verdict_is_named_and_kept(office):
    (file,) = office.glob(".curator/verdicts/*-conflict-*.json")
    file.write_bytes(torn := file.read_bytes()[:100])
    for arguments in (("check",), ("inbox", "--kind", "conflict"), ("fleet", "refresh")):
        ran = command(office, *arguments)
        assert file.name in ran.out + ran.err
    assert file.read_bytes() == torn


@pytest.mark.parametrize("value", [7, [[1]]])
def test_values_of_the_wrong_type_stop_nothing(office, value):
    for file in office.glob(".curator/verdicts/*.json"):
        content = json.loads(file.read_text())
        for verdict in content["verdicts"]:
            verdict["kept"] |= dict.fromkeys(verdict["kept"].keys() - {"kb_root"}, value)
        file.write_text(json.dumps(content))
    write(
        office,
        {
            ".curator/fleet/billing.json": json.dumps(
                {"version": 1, "origins": value, "kept": value}
            )
        },
    )
    assert open_desk(office).fleet.members()[0].kept == {}
    for arguments in (("inbox",), ("fleet", "refresh")):
        assert command(office, *arguments).status == 0


def test_where_nothing_can_be_written_one_can_still_browse(office, tmp_path, monkeypatch):
    def read_only(name, target):
        if name not in ("stat", "lstat", "listdir", "open"):
            raise OSError(errno.EROFS, os.strerror(errno.EROFS), str(target))

    monkeypatch.setenv("CURATOR_CACHE_DIR", str(tmp_path / "home/.cache"))
    before = files(office)
    with watched(tmp_path, read_only):
        for arguments in (*CACHED, ("status",), ("log",)):
            ran = command(office, *arguments)
            assert ran.status == 0 and ran.out
        refused = command(office, "decide", "learning:cache", "update")
    assert "Read-only file system; nothing" in refused.err
    assert files(office) == before and not (tmp_path / "home").exists()
