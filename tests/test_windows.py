"""The paths that only Windows takes, as far as they can be walked elsewhere."""

import os
from types import SimpleNamespace

import pytest

from curator.cli import session
from curator.core.store import durable
from curator.tui.editor import words_of
from tests.support import write


def as_on_windows(monkeypatch, module, **replaced):
    monkeypatch.setattr(module, "os", SimpleNamespace(**vars(os) | {"name": "nt"} | replaced))


def test_an_editor_s_path_keeps_its_backslashes_and_loses_its_quotes():
    line = r'"C:\Program Files\Vim\vim.exe" -u C:\vimrc'
    assert words_of(line, on_windows=True) == [r"C:\Program Files\Vim\vim.exe", "-u", r"C:\vimrc"]


def test_a_rename_waits_for_a_reader_but_not_for_ever(monkeypatch, root):
    refusals = iter([True, True, False, *[True] * 5])

    def replace(old, new):
        if next(refusals):
            raise PermissionError
        os.replace(old, new)

    as_on_windows(monkeypatch, durable, replace=replace)
    monkeypatch.setattr(durable, "time", SimpleNamespace(sleep=lambda seconds: None))
    durable.replace_file(root / "a.md", b"one")
    with pytest.raises(PermissionError):
        durable.replace_file(root / "a.md", b"two")
    assert [file.read_bytes() for file in root.iterdir()] == [b"one"]


def test_a_star_is_expanded(monkeypatch, curator, root):
    write(root, {"a.md": "# Pools run dry\n", "b.md": "# Clocks drift\n"})
    as_on_windows(monkeypatch, session)
    assert len(curator("-C", root, "propose", root / "*.md", "--json").json) == 2
