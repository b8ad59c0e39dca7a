"""All that `curator init` would do."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from curator.core.problems import CuratorError, Json
from curator.core.sources.clients.loading import Loader
from curator.core.sources.kinds.learnings import learnings_folder
from curator.core.store import git
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.store.layout import FLEET_FILE, MEMBERS
from curator.core.store.workspace import Workspace
from curator.core.text.source import Edit, Source
from curator.core.workflows.reaching import describe_reach, write_for_agents
from curator.core.workflows.setup import codex, git_settings, guidance, installation
from curator.core.workflows.setup.clients import CLIENTS, ON_PATH, THROUGH_GIT, with_server

_SERVERS = frozenset({*CLIENTS, "codex"})
PARTS = ("agents", *CLIENTS, "codex", "git")
SUMMARY = "Set up agents and git to use curator"
_MERGED = (FLEET_FILE, f"{MEMBERS}/*.md")


@dataclass(frozen=True)
class Setup:
    """
    settings: what this clone's git config has yet to be told. That is no part of `changes`: a
        journal that could write into `.git` could make git run any program.
    problems: a file with one is left as it is, and stops no other.
    cautions: what will not work afterwards, and how to fix it.
    reach: which clients load the instructions, and from which files.
    """

    changes: ChangeSet
    settings: dict[str, str]
    problems: tuple[CuratorError, ...]
    cautions: tuple[str, ...]
    reach: str = ""


def plan_setup(workspace: Workspace, parts: Collection[str] = PARTS) -> Setup:
    needs_git = bool(workspace.repository) and not installation.is_on_path()
    tree, changes, problems = workspace.tree, ChangeSet(), []
    for path, amended in _files(workspace, parts, THROUGH_GIT if needs_git else ON_PATH):
        try:
            landing = tree.writable(path)  # two clients' files may be links to one
            before = changes.over(tree).read(landing)
            after = amended(Source.decode(before or b"", path))
            changes += ChangeSet([FileChange(landing, before, after)])
        except CuratorError as error:
            problems.append(error)
    settings = {}
    if workspace.repository and ("git" in parts or not _SERVERS.isdisjoint(parts)):
        settings = git_settings.due(workspace.root, with_driver="git" in parts)
    cautions = (*_cautions(workspace, parts), *_unshared(workspace, changes.paths))
    setup = Setup(changes, settings, tuple(problems), cautions)
    return _with_guidance(setup, workspace) if "agents" in parts else setup


def _with_guidance(setup: Setup, workspace: Workspace) -> Setup:
    """Planned last, since a client whose settings are being written is now in use too."""
    loader = Loader.of(workspace).after(setup.changes)
    add = partial(guidance.with_guidance, folder=learnings_folder(workspace))
    delivery = write_for_agents(loader, add, guidance.is_in)
    after = loader.after(delivery.changes)
    reached, missed = describe_reach(after, guidance.is_in, "the “Team knowledge” section")
    return Setup(
        delivery.changes + setup.changes,
        setup.settings,
        (*delivery.problems, *setup.problems),
        (*delivery.cautions, *filter(None, [missed]), *setup.cautions),
        reached,
    )


def _cautions(workspace: Workspace, parts: Collection[str]) -> Iterator[str]:
    has_client = not _SERVERS.isdisjoint(parts)
    if "git" in parts and not workspace.repository:
        yield "This is not a git repository, so the merge driver was not set up."
    if has_client and not workspace.repository and not installation.is_on_path():
        yield (
            "An agent's client will not find `curator`: it is not on PATH, or only while a virtual "
            f"environment is active. Run `git init` and then this again, or {installation.REMEDY}."
        )
    if has_client and not installation.can_serve():
        yield f"The MCP server needs the `mcp` package, which is missing: {installation.REMEDY}."


def _unshared(workspace: Workspace, paths: Sequence[str]) -> Iterator[str]:
    if workspace.repository and paths:
        answer = git.run(workspace.root, "check-ignore", "-z", "--stdin", stdin="\0".join(paths))
        if ignored := ", ".join(filter(None, answer.split("\0"))):
            yield f"Git ignores {ignored}, so each teammate must run `curator init` too."


def _files(
    workspace: Workspace, parts: Collection[str], start_with: Json
) -> Iterator[tuple[str, Callable[[Source], bytes]]]:
    for name, client in CLIENTS.items():
        if name in parts:
            yield client.path, partial(with_server, client=client, start_with=start_with)
    if "codex" in parts:
        yield codex.PATH, partial(codex.with_server, start_with=start_with)
    if "git" in parts and workspace.repository:
        yield ".gitattributes", _with_attributes


def _with_attributes(source: Source) -> bytes:
    rows = (line.split() for line in source.lines)
    named = {row[0].removeprefix("/") for row in rows if "merge=curator" in row}
    lines = [f"{pattern} merge=curator" for pattern in _MERGED if pattern not in named]
    return source.edited([Edit.insert(len(source.lines), lines)]) if lines else source.data
