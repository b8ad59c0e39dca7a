"""Instruction files that began as copies of each other, and making them one."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from itertools import combinations, product
from typing import NamedTuple

from curator.core.instructions.corpus import Corpus, File, statements_of
from curator.core.instructions.editing import changed, extents, in_whole_lists, removals
from curator.core.instructions.problem import Problem, Remedy, Spot
from curator.core.markdown.carrying import appending, carry
from curator.core.markdown.document import Document
from curator.core.markdown.statements import Statement, outermost
from curator.core.sources.clients.imports import import_line
from curator.core.sources.clients.loading import lineage
from curator.core.sources.clients.table import AGENTS, BY_NAME, locate
from curator.core.store.changeset import ChangeSet
from curator.core.text.display import counted, one_line
from curator.core.text.source import Edit

_LEAST_SHARED = 3
_SHARE = 0.4
_MOST_SHOWN = 3


class Copy(NamedTuple):
    """`shared` and `own` are the statements of `other` that `main` has too, and that it lacks."""

    main: File
    other: File
    shared: list[Statement]
    own: list[Statement]


def copies(corpus: Corpus) -> Iterator[Copy]:
    """Each file is paired with one main file at most."""
    by_folder = defaultdict(list)
    for file in corpus.files.values():
        located = locate(file.path)
        if located and not located[1].suffixes and located[1].name != "CLAUDE.local.md":
            by_folder[located[0]].append(file)
    taken = set()
    for main, other, shorter_or_longer in _comparable(by_folder):
        if main.path in taken or other.path in taken or "override" in other.path + main.path:
            continue
        known = set(map(_wording, _statements(main.document)))
        theirs = _statements(other.document)
        shared = [statement for statement in theirs if _wording(statement) in known]
        if len(shared) >= max(_LEAST_SHARED, _SHARE * shorter_or_longer(len(known), len(theirs))):
            taken.add(other.path)
            yield Copy(main, other, shared, [s for s in theirs if _wording(s) not in known])


def _comparable(
    by_folder: Mapping[str, list[File]],
) -> Iterator[tuple[File, File, Callable[[int, int], int]]]:
    """A main file, another, and which of their lengths the share that they have in common is of.

    A short file that a package has filled from the root's is no copy of it, so there the longer
    one counts.
    """
    for files in by_folder.values():
        yield from ((*two, min) for two in combinations(sorted(files, key=_precedence), 2))
    for folder, files in by_folder.items():
        above = [main for outer in lineage(folder)[:-1] for main in by_folder.get(outer, ())]
        yield from (
            (main, other, max) for main, other in product(above, files) if main.covers(other)
        )


def _precedence(file: File) -> tuple[bool, int]:
    """The main file is `AGENTS.md` where there is one, else the one that most clients read."""
    return not file.path.endswith(AGENTS), -len(file.readers)


def drifted_copies(corpus: Corpus, fine: Collection[str]) -> Iterator[Problem]:
    """Exact copies are left alone unless a client loads both: some tool keeps them in step."""
    for copy in copies(corpus):
        main, other, shared, own = copy
        missing = len(set(map(_wording, _statements(main.document))) - set(map(_wording, shared)))
        both = main.readers.keys() & other.readers.keys()
        subject = f"copy/{other.path}"
        if subject in fine or not (own or missing or both):
            continue
        drift = f", {len(own)} only here and {missing} only there" if own or missing else ""
        message = (
            f"is a copy of {main.path}: {counted(len(shared), 'statement')} are in both{drift}"
        )
        twice = f" {corpus.titles(both)} loads both." if both else ""
        first = Spot(other.document, shared[0].start, shared[0].own_stop, "drifted-copy", message)
        spots = [first._replace(label="the first statement that is in both files")]
        spots += (
            Spot(other.document, one.start, one.own_stop, label="only in this file")
            for one in own[:_MOST_SHOWN]
        )
        is_nested = main.load.folder != other.load.folder
        advice = (
            f"If the text is about one folder only, take it out of {main.path} instead."
            if is_nested
            else "If the shared rules are kept in one place, they cannot drift apart."
        )
        yield Problem(
            (subject,),
            f"{other.path} is a {'drifted ' * bool(drift)}copy of {main.path}",
            f"It {message}.{twice} {advice}",
            tuple(spots),
            tuple(_remedies(copy)),
            0.5,
            # Both edits keep every difference, and among many some will disagree.
            is_open=is_nested or (len(own) > _MOST_SHOWN and missing > _MOST_SHOWN),
            needs_whole_file=True,
        )


def _remedies(copy: Copy) -> Iterator[Remedy]:
    main, other = copy.main.path, copy.other.path
    lacking = copy.other.readers.keys() - copy.main.readers.keys()
    if not all(BY_NAME[name].import_hops for name in lacking):
        return
    opening = [import_line(main, other)] if lacking else []
    summary = f"Remove from {other} what {main} already says"
    yield Remedy("join", "keep only the differences", summary, partial(_joined, copy, opening))
    if copy.own and opening:
        summary = f"Move the rest of {other} into {main}"
        yield Remedy("merge", "merge into one file", summary, partial(_merged, copy, opening))


def _joined(copy: Copy, opening: list[str]) -> ChangeSet:
    document = copy.other.document
    spare = in_whole_lists(copy.own, copy.shared)
    edits = removals(document, (n for one in spare for n in range(one.start, one.stop)))
    return changed(document, [*edits, *at_the_top(document, opening)])


def at_the_top(document: Document, lines: list[str]) -> list[Edit]:
    """The edit that puts these lines first, below any front matter."""
    return [Edit.insert(document.fields.end, [*lines, ""])] if lines else []


def _merged(copy: Copy, opening: list[str]) -> ChangeSet:
    """Each statement joins the section of the same name, or a new one at the end."""
    main, other = copy.main.document, copy.other.document
    ends = {
        section.title: section.blocks[-1].stop if section.blocks else stop
        for section, _, stop in extents(main)
    }
    texts, definitions = carry((statement.whole for statement in copy.own), other, main)
    added: dict[str, list[str]] = {}
    for statement, text, before in zip(copy.own, texts, [None, *copy.own], strict=False):
        title = statement.section.title
        heading = ["", f"{'#' * max(statement.section.level, 2)} {title}"] if title else []
        lines = added.setdefault(title, [] if title in ends else heading)
        is_next_bullet = before is not None and before.kind == statement.kind == "item"
        lines += (
            [text]
            if is_next_bullet and before and before.section is statement.section
            else ["", text]
        )
    in_order = sorted(added.items(), key=lambda item: item[0] not in ends)
    edits = [Edit.insert(ends.get(title, len(main.lines)), lines) for title, lines in in_order]
    emptied = Edit(other.fields.end, len(other.lines), [*opening, *_imports_and_comments(other)])
    return changed(main, [*edits, *appending(main, definitions)]) + changed(other, [emptied])


def _imports_and_comments(document: Document) -> list[str]:
    """The lines that are no statements, and so are not carried over."""
    said = {
        n for statement in statements_of(document) for n in range(statement.start, statement.stop)
    }
    blocks = (block for block in document.blocks if block.kind not in ("heading", "rule"))
    return [document.lines[n] for b in blocks for n in range(b.start, b.stop) if n not in said]


def _statements(document: Document) -> list[Statement]:
    return list(outermost(statements_of(document)))


def _wording(statement: Statement) -> str:
    return one_line(statement.whole).lstrip("-*+ ")
