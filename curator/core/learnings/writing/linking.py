"""Links to a learning: among another's related documents, and in the base's index."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from curator.core.learnings import inbound
from curator.core.learnings.base import Base
from curator.core.learnings.learning import Learning
from curator.core.learnings.passages import Passage
from curator.core.learnings.topics import Topic, says_more
from curator.core.learnings.writing.updating import Additions
from curator.core.markdown.blocks import ITEM
from curator.core.markdown.document import Document
from curator.core.markdown.links import local_links, markdown_link
from curator.core.problems import BadInput
from curator.core.sources.kinds.learnings import base_of
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.text.source import Edit

_NONE_YET = re.compile(r"(?i)\W*(?:none|no related [\w ]+?)(?: yet)?\W*")
"""What compound's template puts under "Related Issues" until there is one."""
_INDEXES = ("README.md", "index.md", "INDEX.md")


def cites(one: Learning, other: Learning) -> bool:
    """Whether its text would have to change if the other went."""
    return any(inbound.repointing(one.document, other.path, "elsewhere.md"))


def with_links(
    learning: Learning, others: Sequence[Learning], heading: str = "", remark: str = ""
) -> bytes:
    """With those of `others` that it does not cite yet. `heading` is for a new section, and
    `remark` follows each link."""
    new = [other for other in others if not cites(learning, other)]
    if not new:
        return learning.document.source.data
    texts = [markdown_link(other.title, other.path, learning.path) + remark for other in new]
    links = [Passage(text, 0, Topic.RELATED) for text in texts]
    related = [passage for passage in learning.about(Topic.RELATED) if passage.block]
    source = learning.document.source
    if len(related) == 1 and _NONE_YET.fullmatch(related[0].words) and (at := related[0].block):
        return source.edited([Edit(at.start, at.stop, [f"- {text}" for text in texts])])
    if linking := [p for p in related if ".md" in p.text or "](" in p.text]:
        documents = next((p for p in linking if ".md" in p.text), linking[0])
        links = [replace(link, heading=documents.heading) for link in links]
    elif plain := [p.heading for p in related if not says_more(p.heading)]:
        links = [replace(link, heading=plain[0]) for link in links]
    elif related or heading:  # a section such as "Related fixes" lists changes, not documents
        title = "See Also" if related else heading
        links = [replace(link, topic=Topic.OTHER, heading=title) for link in links]
    return source.edited(Additions(learning, learning).edits(links))


def indexed(base: Base, new: Learning) -> tuple[ChangeSet, list[str]]:
    """An entry for `new` in each index that lists most of the learnings beside it.

    Where the entries are not a list, such as in a table, a note says that one is missing.
    """
    changes, notes = [], []
    for index, line in _last_entries(base, new.path):
        block = next(block for block in index.blocks if block.start <= line < block.stop)
        entry = ITEM.match(index.lines[line]) if block.kind == "item" else None
        if entry and line == block.start and entry["marker"] in "-*+":
            link = markdown_link(new.title, new.path, index.path)
            after = index.source.edited([Edit.insert(block.stop, [entry[0] + link])])
            changes.append(FileChange(index.path, index.source.data, after))
        else:
            notes.append(f"{index.path} lists the other learnings. Add this one to it by hand.")
    return ChangeSet(changes), notes


def _last_entries(base: Base, path: str) -> Iterator[tuple[Document, int]]:
    """Each such index, with the line of its last link into the folder of `path`."""
    folder, tree = posixpath.dirname(path), base.workspace.tree
    homes = dict.fromkeys((folder, base_of(path, base.folder)))
    for home in homes:
        name = next((name for name in _INDEXES if tree.exists(f"{home}/{name}")), None)
        if name is None:
            continue
        beside = {other for other in base.index.profiles() if posixpath.dirname(other) == folder}
        with suppress(BadInput):
            index = tree.document(f"{home}/{name}")
            lines = {link.resolve(index.path): link.line for link in local_links(index)}
            listed = [lines[other] for other in beside if other in lines]
            if len(lines) > 1 and 2 * len(listed) > len(beside):
                yield index, max(listed)
