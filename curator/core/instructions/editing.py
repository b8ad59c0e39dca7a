"""Taking lines out of a document without leaving gaps or empty headings behind."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from curator.core.markdown.document import Document, Section
from curator.core.markdown.fences import fences
from curator.core.markdown.inline import ends_in_colon
from curator.core.markdown.statements import Statement
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.text.source import Edit


class Extent(NamedTuple):
    """A section with its subsections: the lines from its heading up to `stop`."""

    section: Section
    start: int
    stop: int


def extents(document: Document) -> list[Extent]:
    """Of each section that has a heading, in file order."""
    stops: dict[int, int] = {}
    headed = [(section, section.heading) for section in document.sections if section.heading]
    for section, heading in headed:
        last = section.blocks[-1] if section.blocks else heading
        stops |= {id(holder): last.stop for holder in section.lineage()}
    return [Extent(section, heading.start, stops[id(section)]) for section, heading in headed]


def changed(document: Document, edits: Iterable[Edit]) -> ChangeSet:
    source = document.source
    return ChangeSet([FileChange(document.path, source.data, source.edited(edits))])


def rewritten(document: Document, lines: Mapping[int, str | None]) -> ChangeSet:
    """The document with these lines replaced, by their numbers. None removes a line."""
    gone = {number for number, line in lines.items() if line is None}
    edits = [Edit(n, n + 1, [line]) for n, line in lines.items() if line is not None]
    return changed(document, [*edits, *removals(document, gone)])


def in_whole_lists(statements: Iterable[Statement], spare: Collection[Statement]) -> set[Statement]:
    """Those of `spare` that can go. What a lead-in introduces goes whole or not at all, and the
    lead-in with it: "These use the old API:" is false with half of its list."""
    staying = {(id(s.section), s.lead_in) for s in statements if s.lead_in and s not in spare}

    def is_needed(statement: Statement) -> bool:
        last_line = statement.text.rpartition("\n")[2].strip()
        leads = (statement.lead_in, statement.text, last_line)
        return any((id(statement.section), lead) in staying for lead in leads)

    return {statement for statement in spare if not is_needed(statement)}


def removals(document: Document, numbers: Iterable[int]) -> list[Edit]:
    """Edits that remove these lines, and the fences, lead-ins and headings that they leave bare."""
    gone, lines = set(numbers), document.lines

    def is_emptied(span: range) -> bool:
        filled = [n for n in span if lines[n].strip("-*_ \t")]
        return bool(filled) and gone.issuperset(filled)

    for fence in fences(lines):
        if is_emptied(fence.span[1:-1]):
            gone.update(fence.span)
    for section in document.sections:
        for at, block in enumerate(section.blocks):
            if block.kind == "paragraph" and ends_in_colon(block.text):
                stop = _end_of_list(section, at + 1)
                gone.update(range(block.start, stop) if is_emptied(range(block.stop, stop)) else ())
    for section, start, stop in reversed(extents(document)):
        if section.heading and section.level > 1 and is_emptied(range(section.heading.stop, stop)):
            gone.update(range(start, stop))
    return [Edit(n, n + 1, ()) for n in sorted(gone | _spare_blanks(lines, gone))]


def _end_of_list(section: Section, first: int) -> int:
    """Where the run of bullets, or else the one block, that starts at this block ends."""
    stop = 0
    for block in section.blocks[first:]:
        if block.kind != "item":
            return stop or block.stop
        stop = block.stop
    return stop


def _spare_blanks(lines: list[str], gone: set[int]) -> set[int]:
    """The blank lines that would come to stand below another, or at an end of the file."""
    spare, last_kept, has_gap = set(), None, False
    for number, line in enumerate(lines):
        is_below_blank = last_kept is None or not lines[last_kept].strip()
        if number in gone:
            has_gap = True
        elif has_gap and is_below_blank and not line.strip():
            spare.add(number)
        else:
            last_kept, has_gap = number, False
    if has_gap and last_kept is not None and not lines[last_kept].strip():
        spare.add(last_kept)
    return spare
