"""Whether the files that agents read lead them to the learnings. It is reported, never mended."""

from curator.core.problems import BadInput, Finding
from curator.core.store.tree import Tree
from curator.core.text.source import Source

GUIDES = ("CLAUDE.md", "AGENTS.md", "README.md", "FRAMEWORK.md", "SYSTEM.md")


def gap(tree: Tree, folder: str) -> Finding | None:
    if any(_mentions(tree, guide, folder) for guide in GUIDES):
        return None
    message = f"GAP: {folder}/ is not mentioned in AGENTS.md or CLAUDE.md, so agents may miss it"
    place = next((guide for guide in GUIDES[:2] if tree.exists(guide)), "AGENTS.md")
    return Finding(place, 1, "not-discoverable", "warning", message)


def _mentions(tree: Tree, guide: str, folder: str) -> bool:
    try:
        return folder in Source.decode(tree.read(guide) or b"", guide).text
    except BadInput:
        return False
