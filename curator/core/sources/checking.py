"""What is wrong with the sources: knowledge that would otherwise be passed over in silence."""

import os
from collections.abc import Iterator

from curator.core.problems import BadInput, Finding
from curator.core.sources.globbing import MOST_FOLDERS
from curator.core.sources.kinds import all_sources, searched_sources
from curator.core.sources.locating import Sources
from curator.core.sources.source import Configured, KnowledgeSource
from curator.core.store import git
from curator.core.store.layout import CONFIG
from curator.core.store.tree import DiskTree
from curator.core.text.display import counted
from curator.core.text.names import did_you_mean


def passed_over(sources: Sources, *, afresh: bool = True) -> list[Finding]:
    """The settings and places that are not read, each with its remedy. Opens no document."""
    workspace = sources.workspace
    findings = list(workspace.settings.unknown())
    found = sources.globber.matches(afresh=afresh)
    for source in all_sources():
        try:
            for configured in source.configured(workspace):
                findings += _missing(sources, configured)
            for place in (
                sources.places(source) if source.noun and not source.has_own_checks else ()
            ):
                findings += _unread(workspace.tree, source, place)
        except BadInput as error:
            findings.append(error.as_finding())
    for folder in found.workspaces:
        findings += _another_workspace(workspace.tree, folder)
    if not found.is_whole:
        message = (
            f"only the first {MOST_FOLDERS:,} folders were searched for knowledge; "
            "list those to leave out in `sources.exclude`"
        )
        findings.append(Finding(CONFIG, 1, "too-many-folders", "warning", message))
    return findings


def document_faults(sources: Sources) -> Iterator[Finding]:
    for source in all_sources():
        if check := source.check:
            for path in sources.stamps(source):
                try:
                    yield from check(sources.workspace.tree.document(path))
                except BadInput as error:
                    yield error.as_finding()


def _missing(sources: Sources, configured: Configured) -> Iterator[Finding]:
    tree, (folder, setting, file) = sources.workspace.tree, configured
    if not setting or os.path.lexists(tree.root / folder):
        return
    parent = folder.rpartition("/")[0]
    while parent and not tree.exists(parent):
        parent = parent.rpartition("/")[0]
    prefix = f"{parent}/" if parent else ""
    name, slash, rest = folder.removeprefix(prefix).partition("/")
    alike = (other for other in tree.folders(parent) if did_you_mean(name, [other]))
    meant = did_you_mean(folder, (f"{prefix}{other}{slash}{rest}" for other in alike))
    message = (
        f"`{setting}` leads to {folder}/, which does not exist; correct it, or create the folder."
    )
    line = sources.workspace.settings.line_of(setting) if file == CONFIG else 1
    yield Finding(file, line, "missing-folder", "warning", message + meant)


def _unread(tree: DiskTree, source: KnowledgeSource, place: str) -> Iterator[Finding]:
    def warning(path: str, code: str, message: str) -> Finding:
        return Finding(path, 1, code, "warning", message)

    file = tree.root / place
    if not tree.exists(place):
        if os.path.exists(file):
            message = (
                f"leads outside the workspace, to {os.path.realpath(file)}, so it is not read; "
                "move the files here, or run curator where they are"
            )
            yield warning(place, "outside-workspace", message)
        elif os.path.islink(file):
            yield warning(place, "dead-link", "is a broken symbolic link; fix it or remove it")
    elif source.search_kind:
        files = tree.stamps(place, ("",))
        others = [path for path in files if not path.lower().endswith(source.suffixes)]
        linked = [path for path in others if os.path.isdir(tree.root / path)]
        for path in linked:
            message = "is a link to a folder, which is not followed; move the files here"
            yield warning(path, "not-read", message)
        if len(others) == len(files) > len(linked):
            endings = ", ".join(source.suffixes)
            message = f"has {counted(len(others), 'file')}, but only these are read: {endings}"
            yield warning(place, "not-read", message)
        elif os.path.isfile(file) and not place.lower().endswith(source.suffixes):
            yield warning(place, "not-read", "is a file, not a folder; rename it")


def _another_workspace(tree: DiskTree, folder: str) -> Iterator[Finding]:
    """A linked work tree is not named: it holds this repository's own files again."""
    repository = git.find_repository(tree.root / folder)
    is_own = repository and repository[0] == tree.root / folder
    if repository and is_own and (repository[1] / "commondir").exists():
        return
    globs = (
        place
        for source in searched_sources()
        if not source.has_own_checks
        for place in source.places
        if "**/" in place
    )
    if any(tree.exists(f"{folder}/{glob.rpartition('**/')[2]}") for glob in globs):
        message = f"is a separate workspace, so it is not read here; use `curator -C {folder}`"
        yield Finding(folder, 1, "nested-workspace", "info", message)
