"""Where a workspace keeps its learnings."""

from curator.core.problems import BadInput, Refusal
from curator.core.store.layout import CONFIG
from curator.core.store.workspace import Workspace

COMPOUND_SETTINGS = ".compound-engineering/config.yaml"


def learnings_folder(workspace: Workspace) -> str:
    """`learnings.folder` in curator's settings, else `solutions` in compound's `docs_root`."""
    if own := workspace.settings.get("learnings.folder", ""):
        return _checked(workspace, own, "learnings.folder", CONFIG)
    data = workspace.tree.read(COMPOUND_SETTINGS)
    docs_root = _docs_root(data) if data else None
    if docs_root:
        return _checked(workspace, docs_root, "docs_root", COMPOUND_SETTINGS) + "/solutions"
    return "docs/solutions"


def _docs_root(data: bytes) -> str | None:
    from curator.core.markdown import safe_yaml
    from curator.core.text.source import Source

    try:
        values = safe_yaml.load(Source.decode(data, COMPOUND_SETTINGS).text)
    except safe_yaml.YamlFault as fault:
        message = f"is not valid YAML: {fault.cause}"
        raise BadInput("bad-settings", message, COMPOUND_SETTINGS, fault.line + 1) from None
    docs_root = values.get("docs_root") if isinstance(values, dict) else None
    if not isinstance(docs_root, str | None):
        raise BadInput("bad-settings", "`docs_root` must be one folder", COMPOUND_SETTINGS)
    return docs_root


def _checked(workspace: Workspace, folder: str, setting: str, file: str) -> str:
    try:
        return workspace.tree.writable_folder(folder)
    except Refusal:
        message = f"`{setting}` must be a folder inside the repository, and not in .git"
        raise BadInput("bad-settings", message, file) from None
