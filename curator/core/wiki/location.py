"""Where a workspace keeps its wiki."""

from curator.core.problems import BadInput, Refusal
from curator.core.store.layout import CONFIG
from curator.core.store.workspace import Workspace

DEFAULT_FOLDER = "knowledge-base"


def wiki_folder(workspace: Workspace) -> str:
    """`wiki.folder` in curator's settings, else `knowledge-base`."""
    own = workspace.settings.get("wiki.folder", "")
    return checked_folder(workspace, own, CONFIG) if own else DEFAULT_FOLDER


def checked_folder(workspace: Workspace, folder: str, named_in: str) -> str:
    try:
        return workspace.tree.writable_folder(folder)
    except Refusal:
        message = "the wiki must be a folder inside the workspace, and not in .git"
        raise BadInput("bad-kb-root", message, named_in) from None
