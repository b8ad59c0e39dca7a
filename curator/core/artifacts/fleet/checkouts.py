"""Where the members are on this computer."""

import json
import os
from pathlib import Path

from curator.core.artifacts.native.places import RECORD_FOLDER, is_rule_file
from curator.core.problems import BadInput, Refusal
from curator.core.store import durable
from curator.core.store.settings import check_version
from curator.core.store.tree import read_file
from curator.core.store.workspace import Workspace

VERSION = 1
_MARKS = frozenset({".spectackle", ".cursor", ".github", "doc", "docs"})


def find_checkouts(path: Path) -> list[Path]:
    """`path` if it is a repository or a file; else the repositories and artifacts in it."""
    if not os.path.exists(path):
        raise BadInput("not-found", "there is no such folder or file", str(path))
    if not path.is_dir() or os.path.exists(path / ".git"):
        return [path]
    try:
        inside = sorted(path.iterdir())
    except OSError as error:
        raise BadInput("unreadable", f"cannot be read: {error.strerror}", str(path)) from None
    visible = [child for child in inside if not child.name.startswith(".")]
    holds_clones = any(os.path.exists(child / ".git") for child in visible)
    if not holds_clones and any(map(_marks_a_repository, inside)):
        return [path]
    return [child for child in visible if child.is_dir() or _is_artifact(child)] or [path]


def _marks_a_repository(child: Path) -> bool:
    is_records = (
        child.is_dir() and RECORD_FOLDER.search(child.name) and any(child.glob("*[0-9]*.md"))
    )
    return child.name in _MARKS or is_rule_file(child.name) or bool(is_records)


def _is_artifact(file: Path) -> bool:
    if file.suffix != ".md" or not file.is_file() or not os.access(file, os.R_OK):
        return False
    with file.open("rb") as stream:
        return b"kind: knowledge" in stream.read(200).replace(b"\0", b"")


def read_checkouts(workspace: Workspace) -> dict[str, Path]:
    """By member. The list is this computer's own, and never in git."""
    file = _file(workspace)
    try:
        content = json.loads(read_file(file, str(file)))
        check_version(content["version"], VERSION, str(file))
        if workspace.repository is None and content["made_in"] != _identity(file.parent):
            return {}  # it came with a copy of the folder, and could name any place
        return {name: Path(path) for name, path in content["checkouts"].items()}
    except BadInput as error:
        if error.code in ("newer-version", "unreadable"):
            raise
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass
    return {}


def remember_checkouts(workspace: Workspace, checkouts: dict[str, Path]) -> None:
    paths = {name: str(path) for name, path in (read_checkouts(workspace) | checkouts).items()}
    file = _file(workspace)
    try:
        durable.make_folders(file.parent)
        if workspace.repository is None and not durable.is_present(file.parent / ".gitignore"):
            durable.replace_file(file.parent / ".gitignore", b"*\n")
        if file.is_symlink():
            file.unlink()
        content = {"version": VERSION, "made_in": _identity(file.parent), "checkouts": paths}
        durable.replace_file(file, json.dumps(content).encode())
    except OSError as error:
        message = f"cannot write: {error.strerror}; nothing was changed"
        raise Refusal("write-failed", message, str(file)) from None


def _identity(folder: Path) -> int:
    """What a folder keeps when it is moved, and loses when it is copied."""
    return folder.stat().st_ino


def _file(workspace: Workspace) -> Path:
    return workspace.local_folder / "checkouts.json"
