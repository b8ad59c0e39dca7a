"""References to a learning from anywhere in the workspace, and moving them to another."""

import posixpath
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import groupby

from curator.core.learnings.topics import Topic, topic_of
from curator.core.markdown import links
from curator.core.markdown.blocks import ITEM, Block
from curator.core.markdown.document import Document
from curator.core.markdown.link_syntax import CODE_SPAN, Link, links_in
from curator.core.problems import BadInput
from curator.core.store import git
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.store.layout import OWN
from curator.core.store.tree import MARKDOWN, Tree
from curator.core.store.workspace import Workspace
from curator.core.text.source import Edit

_GONE = "\0"
"""Marks a reference that a document would make to itself: around its words in the body, and in its
place in the header."""
_ITSELF = f"{_GONE}this document{_GONE}"
_ENTRY = re.compile(rf"\s*(?:[-*+]|\d+\.)\s+(?:[\w ]{{1,12}}: )?{_GONE}.*?{_GONE}(?P<rest>.*)")
_VALUE_OF_NOTHING = rf"""["']?{_GONE}["']?"""
_CITED_ENTRY = re.compile(rf"^\s*[-*+] +{_GONE}[^{_GONE}]+{_GONE}")
_FIELD_OF_NOTHING = re.compile(rf"\s*(?:-|[\w-]+:)\s*\[?{_VALUE_OF_NOTHING}\]?\s*")
_IN_BRACKETS = re.compile(rf",\s*{_VALUE_OF_NOTHING}(?=\s*[,\]])|(?<=\[){_VALUE_OF_NOTHING},\s*")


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
    """`new` itself is left with no reference to itself: an entry that only points at `old` goes,
    and a link in a sentence becomes plain text."""
    lines = _changed_lines(document, old, new)
    dropped = _pointers(document, {n: line for n, line in lines.items() if _GONE in line})
    dropped |= _listed_twice(document, lines)
    yield from (Edit(number, number + 1, []) for number in dropped)
    for number in lines.keys() - dropped:
        left = links.link_to(new, document.path) if number < document.fields.end else ""
        yield Edit(number, number + 1, [_IN_BRACKETS.sub("", lines[number]).replace(_GONE, left)])


def unlinking(document: Document, dead: Collection[str]) -> Iterator[Edit]:
    """Takes out the links to these paths. An entry that only points at one goes with it."""
    splices: list[links.Splice] = []
    for link in links.all_links(document):
        if link.is_local and link.resolve(document.path) in dead:
            splices += _marked_as_gone(link)
    lines = links.changed_lines(document, splices)
    dropped = _pointers(document, lines, keeps_descriptions=True)
    yield from (Edit(number, number + 1, []) for number in dropped)
    for number in lines.keys() - dropped:
        # In a list of references, bare words would still read as something to look up.
        line = _CITED_ENTRY.sub(r"\g<0> (no longer exists)", lines[number])
        yield Edit(number, number + 1, [line.replace(_GONE, "")])


def elsewhere(
    workspace: Workspace, old: str, new: str, done: ChangeSet
) -> tuple[ChangeSet, list[str]]:
    """After `done`, what still mentions a removed learning: in code, settings or plain words.

    Gives the changes to the files that have its whole path, and the places that have only its name.
    """
    name, tree = posixpath.basename(old), done.over(workspace.tree)
    whole = re.compile(rb"(?<![\w-])(?<![\w-]/)%b(?![\w/])" % re.escape(old.encode()))
    bare = re.compile(rb"(?<![\w-])%b" % re.escape(name.encode()))
    changes, places = list[FileChange](), list[str]()
    for path in _containing(workspace, name, ("",)):
        with suppress(BadInput):
            before = after = tree.read(path) or b""
            # In Markdown, what `repointing` has left is a quotation, such as a block of code.
            if not path.lower().endswith(MARKDOWN) and b"\0" not in before:
                after = whole.sub(lambda _: new.encode(), before)
                changes.append(FileChange(path, before, after))
            lines = enumerate(after.replace(new.encode(), b"").split(b"\n"), 1)
            places += (f"{path}:{number}" for number, line in lines if bare.search(line))
    return ChangeSet(changes), places


def _pointers(
    document: Document, lines: dict[int, str], *, keeps_descriptions: bool = False
) -> set[int]:
    """Of these lines, those that say nothing else, and a heading or key that they leave empty."""
    found = {number for number, line in lines.items() if not line.strip(f"{_GONE} ")}
    for span in document.fields.spans.values():
        own = {n for n in span if _FIELD_OF_NOTHING.fullmatch(lines.get(n, ""))}
        found |= set(span) if own and own == set(span[1:]) else own
    for section in document.sections if lines else ():
        is_related = topic_of(section.title) is Topic.RELATED
        entries = [
            b
            for b in section.blocks
            if _is_pointer(b, lines, is_related and not keeps_descriptions)
        ]
        found |= {number for block in entries for number in range(block.start, block.stop)}
        if section.heading and is_related and entries and len(entries) == len(section.blocks):
            above = (b.stop for b in document.blocks if b.stop <= section.heading.start)
            found |= set(range(max(above, default=section.heading.start), entries[-1].stop))
    return found


def _listed_twice(document: Document, lines: dict[int, str]) -> set[int]:
    """Of these changed lines, the entries that say no more than another entry of their list."""

    def is_entry(number: int) -> bool:
        return bool(ITEM.match(document.lines[number]))

    found = set()
    for is_list, numbers in groupby(range(len(document.lines)) if lines else (), is_entry):
        run = list(numbers) if is_list else []
        others = {_as_pointer(document.lines[number]) for number in run if number not in lines}
        # The last entry may go on in the lines below it.
        goes_on = run and "".join(document.lines[run[-1] + 1 : run[-1] + 2]).startswith(" ")
        whole = run[:-1] if goes_on else run
        found |= {n for n in whole if n in lines and _as_pointer(lines[n]) in others}
    return found


def _as_pointer(line: str) -> str:
    """With each link's target in place of the whole link."""
    targets = ((link.start, link.stop, posixpath.normpath(link.target)) for link in links_in(line))
    return links.spliced(line, targets).rstrip()


def _is_pointer(block: Block, lines: dict[int, str], is_related: bool) -> bool:
    """Among related documents, what follows a link only describes it."""
    entry = _ENTRY.fullmatch(lines.get(block.start, "")) if block.kind == "item" else None
    if entry is None:
        return False
    rest = entry["rest"] + block.text.partition("\n")[2]
    if not is_related:
        return not re.search(r"\w", rest)
    return not any(links_in(rest)) and not re.search(r"\.md\b|://|\n\s*[-*+] ", rest)


def _changed_lines(document: Document, old: str, new: str) -> dict[int, str]:
    """Links, `[[wiki links]]`, paths in the header, and a code span that is just the path."""
    here = document.path
    spellings = {old: new, links.link_to(old, here): links.link_to(new, here)}
    spans = {f"`{before}`": f"`{after}`" for before, after in spellings.items()}
    if here == new:
        spellings, spans = dict.fromkeys(spellings, _GONE), dict.fromkeys(spans, _ITSELF)
    splices = [s for link in links.all_links(document) for s in _splices(link, here, old, new)]
    lines = links.changed_lines(document, splices)
    for number, text in links.prose_lines(document):
        if any(span in text for span in spans):
            lines[number] = CODE_SPAN.sub(lambda m: spans.get(m[0], m[0]), lines.get(number, text))
    in_header = re.compile(rf"(?<![\w/.-])(?:{'|'.join(map(re.escape, spellings))})(?![\w/])")
    for number in range(document.fields.opening, document.fields.end):
        lines[number] = in_header.sub(lambda m: spellings[m[0]], document.lines[number])
    return {number: line for number, line in lines.items() if line != document.lines[number]}


def _splices(link: Link, here: str, old: str, new: str) -> list[links.Splice]:
    if link.is_local and link.resolve(here) == old:
        target = links.link_to(new, here)
    elif link.form == "wiki" and f"/{old}".endswith((f"/{link.path}", f"/{link.path}.md")):
        target = (new if "/" in link.path else posixpath.basename(new)).removesuffix(".md")
    else:
        return []
    if here != new:
        return [*_renamed(link, old, new), *links.repointing(link, target)]
    if link.form == "wiki" and link.text == link.path:
        return [(link.start, link.stop, _ITSELF)]
    return _marked_as_gone(link)


def _renamed(link: Link, old: str, new: str) -> list[links.Splice]:
    """A link whose words are the old file's name or path says the new one."""
    was, now = map(posixpath.basename, (old, new))
    names = {old: new, was: now}
    if "-" in was:  # else the name may be a plain word
        names[was.removesuffix(".md")] = now.removesuffix(".md")
    words = link.text.strip("`")
    if link.form != "inline" or words not in names:
        return []
    start = link.start + len("[") + link.text.index(words)
    return [(start, start + len(words), names[words])]


def _marked_as_gone(link: Link) -> list[links.Splice]:
    marks = [(at, at, _GONE) for at in (link.start, link.stop)]
    return marks + links.repointing(link, links.UNLINK)


def _may_name(workspace: Workspace, path: str) -> list[str]:
    # The longest plain run of the name is in every spelling of it, percent-encoded ones too.
    runs = re.findall(r"[A-Za-z0-9_-]+", path.rpartition("/")[2].rpartition(".")[0])
    return _containing(workspace, max(runs, key=len, default=""), MARKDOWN)


def _containing(workspace: Workspace, needle: str, endings: tuple[str, ...]) -> list[str]:
    is_repository = workspace.repository and workspace.repository[0] == workspace.root
    if is_repository and not workspace.tree.exists(".gitmodules"):  # git would pass submodules by
        documents = (f":(icase)*{ending}" for ending in endings)
        grep = ("grep", "-lzF", "--untracked", "-e", needle, "--", *documents, f":!{OWN}")
        return sorted(set(git.run(workspace.root, *grep).split("\0")) - {""})
    files = (file for file in workspace.tree.files("", endings) if "node_modules/" not in file)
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
