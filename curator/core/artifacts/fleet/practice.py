"""What a repository does without telling its agents, as its other files show."""

from collections.abc import Container, Iterable
from contextlib import suppress

from curator.core.artifacts.likeness.subjects import forbidden_by
from curator.core.artifacts.model import Entry
from curator.core.artifacts.spectackle.folders import search
from curator.core.judge.stance import read_stance
from curator.core.store.tree import DiskTree
from curator.core.text.terms import term_set

_LARGEST_SEARCHED = 300_000
"""Bytes. Larger files are generated or data, and mention everything."""


def read_texts(tree: DiskTree, paths: Iterable[str]) -> dict[str, str]:
    """By path. They are only searched, so what cannot be read is left out."""
    texts = {}
    for path in paths:
        with suppress(OSError):
            file = tree.root / path
            if file.is_file() and not file.is_symlink() and file.stat().st_size < _LARGEST_SEARCHED:
                data = file.read_bytes()
                texts[path] = "" if b"\0" in data else data.decode(errors="replace")
    return texts


def practice_against(rule: Entry, tree: DiskTree, rule_files: Container[str]) -> str:
    """Where its guide for contributors or its CI asks for what the rule forbids; else "".

    A model is not shown those files.
    """
    if not (banned := forbidden_by(rule)):
        return ""
    paths = search(tree, lambda path: "/" not in path or path[0] == ".").files
    paths = sorted(paths, key=lambda path: path.count("/"))  # one at the root is the best witness
    for path, text in read_texts(tree, (p for p in paths if p not in rule_files)).items():
        for number, line in enumerate(text.splitlines(), 1):
            if banned <= term_set(line) and banned <= read_stance(line).wanted:
                return f"{path}:{number}"
    return ""
