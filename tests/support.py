"""Helpers that tests share."""

import subprocess
from datetime import UTC, datetime
from pathlib import Path

from curator.core import Desk

SAMPLE = Path(__file__).parent.parent / "sample_kb"
NOW = datetime(2026, 10, 14, 9, 30, tzinfo=UTC)


def open_desk(root, via="api"):
    """A desk whose clock stands still."""
    return Desk.open(root, via=via, clock=lambda: NOW)


def write(root, files):
    for path, content in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(content if isinstance(content, bytes) else content.encode())


def contents(root):
    """The bytes of every file, less git's own and the journal."""
    paths = (file.relative_to(root).as_posix() for file in root.rglob("*") if file.is_file())
    return {
        path: (root / path).read_bytes()
        for path in sorted(paths)
        if not path.startswith((".git/", ".curator/local/"))
    }


def git(root, *arguments, check=True):
    done = subprocess.run(["git", *arguments], cwd=root, capture_output=True, check=check)
    return done.stdout.decode()
