"""References to a learning from anywhere in the workspace, and moving them to another."""

import re
from collections.abc import Iterator

from curator.core.markdown.document import Document
from curator.core.markdown.links import CODE_SPAN, link_to, prose_lines, retargeted
from curator.core.problems import BadInput
from curator.core.store import git
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.store.tree import Tree
from curator.core.store.workspace import Workspace
from curator.core.text.source import Edit

_GONE = "\0"
_LINK_TO_NOTHING = re.compile(rf"\[((?:[^\[\]\\]|\\.)*)\]\(<?{_GONE}[^)]*\)")
_ONLY_THAT_LINK = re.compile(rf"\s*(?:[-*+]|\d+\.)\s+{_LINK_TO_NOTHING.pattern}\W*")


def referring(workspace: Workspace, path: str) -> list[str]:
    """The Markdown files whose text would have to change if this one went."""
    found = (_readable(workspace.tree, other) for other in _may_name(workspace, path))
    return [
        d.path for d in found if d and d.path != path and _changed_lines(d, path, "elsewhere.md")
    ]


def repointed(tree: Tree, files: list[str], old: str, new: str) -> ChangeSet:
    changes = []
    for document in map(tree.document, files):
        after = document.source.edited(repointing(document, old, new))
        changes.append(FileChange(document.path, document.source.data, after))
    return ChangeSet(changes)


def repointing(document: Document, old: str, new: str) -> Iterator[Edit]:
    """In `new` itself, a link to `old` becomes plain text; a list item that is only that goes."""
    for number, line in _changed_lines(document, old, new).items():
        if _ONLY_THAT_LINK.fullmatch(line):
            yield Edit(number, number + 1, [])
        else:
            itself = link_to(new, document.path)
            yield Edit(
                number, number + 1, [_LINK_TO_NOTHING.sub(r"\1", line).replace(_GONE, itself)]
            )


def _changed_lines(document: Document, old: str, new: str) -> dict[int, str]:
    """Links, `[[wiki links]]`, paths in the header, and a code span that is just the path."""
    target = _GONE if document.path == new else link_to(new, document.path)
    lines = retargeted(
        document, lambda link: target if link.resolve(document.path) == old else None
    )
    stem, new_stem = (path.rpartition("/")[2].rpartition(".")[0] for path in (old, new))
    wiki_link = re.compile(rf"{CODE_SPAN.pattern}|(?P<link>\[\[{re.escape(stem)}(?=[\]|#]))")
    for number, text in prose_lines(document):
        if stem in text:
            line = lines.get(number, text).replace(f"`{old}`", f"`{new}`")
            lines[number] = wiki_link.sub(lambda m: f"[[{new_stem}" if m["link"] else m[0], line)
    spellings = {old: new, link_to(old, document.path): link_to(new, document.path)}
    in_header = re.compile(rf"(?<![\w/.-])(?:{'|'.join(map(re.escape, spellings))})(?![\w/])")
    for number in range(document.fields.opening, document.fields.end):
        lines[number] = in_header.sub(lambda m: spellings[m[0]], document.lines[number])
    return {number: line for number, line in lines.items() if line != document.lines[number]}


def _may_name(workspace: Workspace, path: str) -> list[str]:
    # The longest plain run of the name is in every spelling of it, percent-encoded ones too.
    runs = re.findall(r"[A-Za-z0-9_-]+", path.rpartition("/")[2].rpartition(".")[0])
    needle = max(runs, key=len, default="")
    if workspace.repository and workspace.repository[0] == workspace.root:
        grep = ("grep", "-lzF", "--untracked", "-e", needle, "--", ":(icase)*.md", ":!.curator")
        return sorted(set(git.run(workspace.root, *grep).split("\0")) - {""})
    files = (file for file in workspace.tree.files("") if "node_modules/" not in file)
    return [file for file in files if needle.encode() in _bytes(workspace.tree, file)]


def _bytes(tree: Tree, path: str) -> bytes:
    try:
        return (tree.read(path) or b"").replace(b"\0", b"")  # so that UTF-16 is searched too
    except BadInput:
        return b""


def _readable(tree: Tree, path: str) -> Document | None:
    try:
        return tree.document(path)
    except BadInput:
        return None
