"""The little that curator asks of git. Without git, every answer is "nothing"."""

import io
import os
from collections.abc import Collection, Sequence
from pathlib import Path

# A clone brings no settings of git's, but it can bring a folder laid out as a bare repository,
# whose settings could name programs to run.
_SETTINGS = ("safe.bareRepository=explicit", "core.fsmonitor=false", "log.showSignature=false")


def find_repository(folder: Path) -> tuple[Path, Path] | None:
    """The top of the work tree that holds `folder`, and its git directory."""
    for top in (folder, *folder.parents):
        marker = top / ".git"
        try:
            if marker.is_file():  # a linked work tree or a submodule
                marker = top / os.fsdecode(marker.read_bytes()).removeprefix("gitdir:").strip()
            if (marker / "HEAD").is_file():
                return top, marker.resolve()
        except (OSError, ValueError):
            continue
    return None


def run(folder: Path, *arguments: str, stdin: str = "") -> str:
    """What git prints, or "" if it is missing or fails."""
    return _output(folder, arguments, stdin).decode("utf-8", "surrogateescape")


def blobs(folder: Path, ids: Collection[str]) -> dict[str, bytes]:
    """As git keeps them: no filter of the repository's is run."""
    found = {}
    stream = io.BytesIO(_output(folder, ("cat-file", "--batch"), "\n".join(ids)) if ids else b"")
    while header := stream.readline().split():
        if header[-1].isdigit():
            found[header[0].decode()] = stream.read(int(header[-1]) + 1)[:-1]
    return found


def _output(folder: Path, arguments: Sequence[str], stdin: str) -> bytes:
    import subprocess

    command = ["git", *(f for setting in _SETTINGS for f in ("-c", setting)), "--no-optional-locks"]
    given = stdin.encode("utf-8", "surrogateescape")
    try:
        done = subprocess.run(
            [*command, *arguments],
            cwd=folder,
            input=given,
            capture_output=True,
            check=False,
            timeout=60,
        )
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return b""
    return done.stdout if done.returncode == 0 else b""


def unmerged(folder: Path) -> set[str]:
    """The files below `folder` that an unfinished merge, rebase or stash has left in conflict."""
    rows = run(folder, "ls-files", "--unmerged", "-z").split("\0")
    return {row.partition("\t")[2] for row in rows if row}
