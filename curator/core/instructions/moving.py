"""Moving sections out of a file that every task loads."""

import posixpath
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import partial

from curator.core.instructions.corpus import Corpus, File
from curator.core.instructions.editing import Extent, changed, extents, removals
from curator.core.instructions.problem import Problem, Remedy, Spot
from curator.core.instructions.references.mentions import mentions
from curator.core.instructions.references.paths import FilePaths
from curator.core.markdown.carrying import carry
from curator.core.markdown.document import Document
from curator.core.markdown.links import markdown_link
from curator.core.sources.clients.homes import Placement, place_rule
from curator.core.sources.clients.imports import import_line
from curator.core.sources.clients.loading import join, lineage
from curator.core.store.changeset import ChangeSet
from curator.core.store.tree import Tree
from curator.core.text.names import free_path, slugify
from curator.core.text.source import Edit
from curator.core.text.terms import term_set
from curator.core.text.tokens import estimate_tokens

_LEAST_TOKENS = 150
_LEAST_PATHS = 2
_MANIFESTS = ("package.json", "pyproject.toml", "go.mod", "Cargo.toml", "Package.swift", "pom.xml")
_ON_REQUEST_FOLDER = "docs/agents"


def sections_to_scope(corpus: Corpus, fine: Collection[str]) -> Iterator[Problem]:
    """Sections whose heading names a package, and whose paths all lie in that package."""
    always = [file for file in corpus.files.values() if file.load.is_always and file.readers]
    packages = _packages(corpus) if always else {}
    for file in always if packages else ():
        done = 0
        for extent in extents(file.document):
            if extent.start < done or extent.section.level < 2:
                continue
            subject = f"section/{file.path}/{slugify(extent.section.title)}"
            if folder := _folder_of(corpus, file, extent, packages):
                done = extent.stop
                yield from (
                    () if subject in fine else _question(corpus, file, extent, folder, subject)
                )


def set_aside(corpus: Corpus, file: File, excess: int) -> ChangeSet:
    """Moves the last sections to linked files of their own, until `excess` bytes are gone.

    Those are the ones that are cut off, so the move hides as little as possible that is read now.
    """
    document, tree = file.document, corpus.tree
    level = min(e.section.level for e in extents(document) if e.section.level > 1)
    sections = [extent for extent in extents(document) if extent.section.level == level]
    folder = join(file.load.folder, _ON_REQUEST_FOLDER)
    changes, edits = ChangeSet(), []
    for extent in reversed(sections):
        if excess <= 0:
            break
        title, heading = extent.section.title, extent.section.heading
        path = free_path(folder, slugify(title), [*tree.files(folder), *changes.paths])
        pointer = f"Before you work on this, read {markdown_link(path, path, document.path)}."
        changes += _with_section(tree, path, "", document, extent)
        edits.append(Edit(heading.stop if heading else extent.start, extent.stop, ["", pointer]))
        excess -= len(_text(document, extent).encode()) - len(f"{title}{pointer}".encode()) - 10
    return changed(document, edits) + changes


def _packages(corpus: Corpus) -> dict[str, frozenset[str]]:
    """The folders with a manifest of their own, each with the terms of its name."""
    manifests = (path for name in _MANIFESTS for path in corpus.checkout.present.named(name))
    folders = {posixpath.dirname(path) for path in manifests} - {""}
    return {folder: frozenset(term_set(posixpath.basename(folder))) for folder in sorted(folders)}


def _folder_of(
    corpus: Corpus, file: File, extent: Extent, packages: dict[str, frozenset[str]]
) -> str | None:
    title = term_set(extent.section.title)
    named = [folder for folder, terms in packages.items() if terms and terms <= title]
    if not named or estimate_tokens(_text(file.document, extent)) < _LEAST_TOKENS:
        return None
    paths = FilePaths(corpus, file)
    within = (m for m in mentions(file.document) if extent.start <= m.line.number < extent.stop)
    places = [found for mention in within if (found := paths.resolved(mention.path))]
    inside = Counter(f for found in places for f in {above for p in found for above in lineage(p)})
    is_only = (folder for folder in named if inside[folder] == len(places) >= _LEAST_PATHS)
    return next(is_only, None)


def _question(
    corpus: Corpus, file: File, extent: Extent, folder: str, subject: str
) -> Iterator[Problem]:
    readers = [client for client in corpus.loader.clients if client.name in file.readers]
    placement = place_rule(corpus.loader, folder, clients=readers)
    if placement.unreached:
        return
    title, tokens = extent.section.title, estimate_tokens(_text(file.document, extent))
    message = f"“{title}” is only about {folder}/, but costs every task about {tokens:,} tokens"
    homes = " and ".join(home.path for home in placement.homes)
    notes = (f"Codex reads it only when it is started in {folder}/.",) * ("codex" in file.readers)
    move = partial(_scoped, corpus.tree, file.document, extent, placement)
    yield Problem(
        (subject,),
        f"“{title}” is only about {folder}/",
        f"{message}. Moved to {homes}, it would load only for work there.",
        (Spot(file.document, extent.start, extent.start + 1, "unscoped-section", message),),
        (Remedy("move", "move it", f"Move “{title}” to {homes}", move, notes),),
        0.25 + 0.2 * tokens / (tokens + 500),
    )


def _scoped(tree: Tree, document: Document, extent: Extent, placement: Placement) -> ChangeSet:
    """The text is written once, wherever the other clients can import it."""
    first, *others = placement.homes
    changes = changed(document, removals(document, range(extent.start, extent.stop)))
    changes += _with_section(tree, first.path, first.opening, document, extent)
    for home in others:
        if first.is_new and not first.opening and all(c.import_hops for c in home.clients):
            changes += _with_lines(
                tree, home.path, home.opening, [import_line(first.path, home.path)]
            )
        else:
            changes += _with_section(tree, home.path, home.opening, document, extent)
    return changes


def _with_section(
    tree: Tree, path: str, opening: str, origin: Document, extent: Extent
) -> ChangeSet:
    destination = tree.document(path) if tree.exists(path) else Document.of("", path)
    (text,), definitions = carry([_text(origin, extent)], origin, destination)
    return _with_lines(tree, path, opening, [text, *[""][: len(definitions)], *definitions])


def _with_lines(tree: Tree, path: str, opening: str, lines: Sequence[str]) -> ChangeSet:
    if not tree.exists(path):
        return ChangeSet.put(tree, path, (opening + "\n".join(lines) + "\n").encode())
    document = tree.document(path)
    return changed(document, [Edit.insert(len(document.lines), ["", *lines])])


def _text(document: Document, extent: Extent) -> str:
    return "\n".join(document.lines[extent.start : extent.stop])
