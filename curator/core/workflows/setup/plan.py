"""All that `curator init` would do."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial

from curator.core.learnings.location import learnings_folder
from curator.core.problems import CuratorError, Refusal
from curator.core.store import git
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.store.layout import FLEET_FILE, MEMBERS
from curator.core.store.workspace import Workspace
from curator.core.text.source import Edit, Source
from curator.core.workflows.setup import guidance
from curator.core.workflows.setup.clients import CLIENTS, with_server

PARTS = ("agents", *CLIENTS, "codex", "git")
SUMMARY = "Tell agents and git about curator"
_SETTING, _DRIVER = "merge.curator.driver", "curator merge-driver %O %A %B %P"
SET_DRIVER = f'git config {_SETTING} "{_DRIVER}"'
UNSET_DRIVER = "git config --remove-section merge.curator"
_MERGED = (FLEET_FILE, f"{MEMBERS}/*.md")


@dataclass(frozen=True)
class Setup:
    """
    needs_driver: git has yet to be told the driver's command. That is no part of `changes`: a
        journal that could write into `.git` could make git run any program.
    problems: a file with one is left as it is, and stops no other.
    """

    changes: ChangeSet
    needs_driver: bool
    problems: tuple[CuratorError, ...]


def plan_setup(workspace: Workspace, parts: Collection[str] = PARTS) -> Setup:
    tree, changes, problems = workspace.tree, ChangeSet(), []
    for path, amended in _files(workspace, parts):
        try:
            landing = tree.writable(path)  # two clients' files may be links to one
            before = changes.over(tree).read(landing)
            after = amended(Source.decode(before or b"", path))
            changes += ChangeSet([FileChange(landing, before, after)])
        except CuratorError as error:
            problems.append(error)
    needs_driver = "git" in parts and bool(workspace.repository) and not _driver(workspace)
    return Setup(changes, needs_driver, tuple(problems))


def set_driver(workspace: Workspace) -> None:
    """Git calls it only for files that `.gitattributes` names, so after an undo it is inert."""
    git.run(workspace.root, "config", "--local", _SETTING, _DRIVER)
    if not _driver(workspace):
        raise Refusal("git-failed", f"git did not take the setting; try it yourself: {SET_DRIVER}")


def _files(
    workspace: Workspace, parts: Collection[str]
) -> Iterator[tuple[str, Callable[[Source], bytes]]]:
    if "agents" in parts:
        guided = partial(guidance.with_guidance, folder=learnings_folder(workspace))
        yield from ((path, guided) for path in guidance.guides(workspace.tree))
    for name, client in CLIENTS.items():
        if name in parts:
            yield client.path, partial(with_server, client=client)
    if "git" in parts and workspace.repository:
        yield ".gitattributes", _with_attributes


def _with_attributes(source: Source) -> bytes:
    rows = (line.split() for line in source.lines)
    named = {row[0].removeprefix("/") for row in rows if "merge=curator" in row}
    lines = [f"{pattern} merge=curator" for pattern in _MERGED if pattern not in named]
    return source.edited([Edit.insert(len(source.lines), lines)]) if lines else source.data


def _driver(workspace: Workspace) -> str:
    return git.run(workspace.root, "config", _SETTING).strip()
