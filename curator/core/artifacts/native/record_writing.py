"""Writing a decision as a repository's next record, in the manner of its latest one."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from curator.core.artifacts.model import Entry, Provenance
from curator.core.artifacts.native.places import NUMBERED, may_be_record
from curator.core.artifacts.native.records import TITLE_NUMBER, find_section, record_entries
from curator.core.artifacts.native.statuses import Status, read_status
from curator.core.markdown.document import Document
from curator.core.markdown.front_matter import TomlFrontMatter
from curator.core.markdown.header_edits import quoted, set_field
from curator.core.markdown.links import link_to, local_links, markdown_link
from curator.core.store.changeset import ChangeSet
from curator.core.store.tree import Tree
from curator.core.text.display import one_line
from curator.core.text.names import free_path, slugify
from curator.core.text.source import Edit, Source

_NYGARD = Source("docs/adr/0000-.md", "# 0. Title\n\nDate: 2000-01-01\n\n## Status\n\nAccepted\n")
_USUAL = {"context": "Context", "decision": "Decision", "consequences": "Consequences"}
_DATE_LINE = re.compile(r"(?i)([-* ]*date[*:]+ )\d")
_CREDIT = "From the fleet"
_CREDITED = 5
_LOOKED_AT = 5
_PEOPLE = ("decision-makers", "deciders", "consulted", "informed", "author", "authors")
"""MADR's fields for who took part, which only those people can fill in."""
_INDEXES = ("readme.md", "index.md", "toc.md")
_DATED = 8
"""A number of this many characters in a file's name is a date."""


@dataclass(frozen=True)
class NewRecord:
    path: str
    data: bytes


def neighbours(records: Sequence[Source]) -> list[Source]:
    """The records of the fullest folder, the latest last."""
    folders = Counter(posixpath.dirname(record.path) for record in records)
    fullest = max(sorted(folders), key=folders.__getitem__, default="")
    there = (record for record in records if posixpath.dirname(record.path) == fullest)
    return sorted(there, key=lambda record: (_number(record.path), record.path)) or [_NYGARD]


def is_credited(source: Source) -> bool:
    """Whether curator copied this record from the fleet."""
    return any(line.startswith(_CREDIT) for line in source.lines[:30])


def next_record(
    tree: Tree,
    records: Sequence[Source],
    decision: Entry,
    today: str,
    replaced: Entry | None = None,
) -> NewRecord | None:
    """In the form of `records`, its neighbours. None if it would not read back the same."""
    model = records[-1]
    folder = posixpath.dirname(model.path)
    taken = [path for path in tree.files(folder) if posixpath.dirname(path) == folder]
    number = 1 + max((n for n in map(_number, taken) if n < 10 ** (_DATED - 1)), default=0)
    stem = _name_prefix(model.path, number, today) + slugify(decision.question)
    path = free_path(folder or ".", stem, [p if folder else f"./{p}" for p in taken]).removeprefix(
        "./"
    )
    holders = ", ".join(f"`{one_line(label)}`" for label in decision.repositories[:_CREDITED])
    note = f"{_CREDIT}, where it is held by {holders}."
    if replaced:
        note += f"\n\nSupersedes {markdown_link(replaced.question, replaced.origins[0].path, path)}"
    for like in (records[-_LOOKED_AT:], [_NYGARD]):
        parts = _parts(list(map(Document, like)), decision, number, today, note)
        text = "\n\n".join(parts) + "\n"
        again = record_entries(text, path, Provenance(""))
        if [(e.key, e.substance) for e in again] == [(decision.key, decision.substance)]:
            return NewRecord(path, text.replace("\n", model.newline).encode())
    return None


def superseded(source: Source, title: str, successor: str) -> bytes:
    """The record, with a status that points to its successor."""
    document = Document(source)
    status = read_status(document)
    said = f"Superseded by {markdown_link(title, successor, source.path)}"
    if status.line is None or status.place == "body":
        at = document.title_block.stop if document.title_block else document.fields.end
        return source.edited([Edit.insert(at, ["", f"Status: {said}"])])
    if status.place == "header":
        value = f"superseded by {link_to(successor, source.path)}"
        return source.edited([set_field(document.fields, "status", value)])
    line = source.lines[status.line]
    said = said.replace("|", "\\|") if status.place == "table" else said
    line = line[: status.column] + said + ("" if status.stop is None else line[status.stop :])
    return source.edited([Edit(status.line, status.line + 1, [line])])


def left_to_mend(tree: Tree, changes: ChangeSet) -> Iterator[str]:
    """A record travels verbatim, so its links do not follow it; and no index is written to."""
    records = [c for c in changes if c.after and may_be_record(c.path)]
    for change in (c for c in records if c.before is None):
        links = local_links(Document.decode(change.after or b"", change.path))
        if targets := ", ".join(dict.fromkeys(link.target for link in links)):
            yield f"{change.path}: links to files of the repository that wrote it: {targets}"
    for folder in dict.fromkeys(posixpath.dirname(change.path) for change in records):
        names = (posixpath.relpath(c.path, folder or ".") for c in records)
        written = ", ".join(name for name in names if "/" not in name)
        for index in _indexes(tree, folder):
            yield f"{index}: lists the records, and was not updated; add {written} to it"


def _indexes(tree: Tree, folder: str) -> Iterator[str]:
    paths = {path for path in tree.files(folder) if posixpath.dirname(path) == folder}
    for path in sorted(p for p in paths if posixpath.basename(p).lower() in _INDEXES):
        source = Source.decode(tree.read(path) or b"", path)
        if len({link.resolve(path) for link in local_links(Document(source))} & paths) > 1:
            yield path


def _number(path: str) -> int:
    found = NUMBERED.match(posixpath.basename(path))
    return int(found["number"].replace("-", "")) if found else 0


def _name_prefix(model: str, number: int, today: str) -> str:
    found = NUMBERED.match(posixpath.basename(model))
    if found is None:
        return ""
    digits = found["number"]
    if len(digits) >= _DATED:
        return f"{found['prefix']}{today if '-' in digits else today.replace('-', '')}-"
    return f"{found['prefix']}{number:0{len(digits)}}-"


def _front_matter(
    records: Sequence[Document], decision: Entry, number: int, today: str
) -> Iterator[str]:
    """The latest record's fields. What all the records share is kept, and the rest left empty."""
    model = records[-1]
    known = {"status": decision.status, "date": today, "title": quoted(decision.question)}
    for key, span in model.fields.fields():
        name, lines = key.lower(), model.lines[span.start : span.stop]
        value = model.fields.text(name)
        is_shared = len(records) > 1 and all(r.fields.text(name) == value for r in records)
        if name in known:
            mark = '"' if lines[0].rstrip().endswith('"') and name != "title" else ""
            yield f"{key}: {mark}{known[name]}{mark}".rstrip()
        elif value.isdecimal() and int(value) == _number(model.path):
            yield f"{key}: {number}"
        elif is_shared and name not in _PEOPLE:
            yield from filter(str.strip, lines)
        else:
            yield f"{key}:"


def _parts(
    records: Sequence[Document], decision: Entry, number: int, today: str, note: str
) -> Iterator[str]:
    model = records[-1]
    status = read_status(model)
    if model.header and not isinstance(model.header, TomlFrontMatter):
        yield "\n".join(["---", *_front_matter(records, decision, number, today), "---"])
    elif status.place == "header" and decision.status:
        yield f"---\nstatus: {decision.status}\ndate: {today}\n---"
    numbered = TITLE_NUMBER.match(model.stated_title)
    lead = numbered[0] if numbered else ""
    lead = re.sub(r"\d+", lambda n: f"{number:0{len(n[0]) if n[0][0] == '0' else 1}}", lead)
    yield f"# {lead}{decision.question}"
    opening = model.lines[model.fields.end :][:10]
    dates = (found[1] + today for line in opening if (found := _DATE_LINE.match(line)))
    fields = [] if status.place == "header" else list(dates)[:1]
    if decision.status and status.place == "field" and status.line is not None:
        label = model.lines[status.line][: status.column]
        is_alone = label and not re.search("[|·]", label)  # not after the model's date or author
        fields.insert(0, (label if is_alone else "Status: ") + decision.status)
    if fields:
        yield "\n".join(fields)
    yield note
    if decision.status and status.place not in ("header", "field"):
        yield f"## Status\n\n{_spelt_like(model, status, decision.status)}"
    yield from _sections(model, decision)


def _spelt_like(model: Document, status: Status, value: str) -> str:
    """With the model's mark or word, such as `✅ Accepted`, but never its date or remark."""
    line = model.lines[status.line] if status.line is not None and status.value == value else ""
    return line.strip() if re.fullmatch(r"[^\w#]*[A-Za-z]+\W*", line) else value.capitalize()


def _sections(model: Document, decision: Entry) -> Iterator[str]:
    for name, usual in _USUAL.items():
        if name == "decision" and decision.options:
            yield "## Considered Options\n\n" + "\n".join(f"- {o}" for o in decision.options)
        if text := getattr(decision, name):
            section = find_section(model, name)
            is_plain = section and re.fullmatch(rf"{usual}[\w ]*", section.title)
            # MADR has the consequences within the decision's section.
            marks = "###" if name == "consequences" and section and section.level == 3 else "##"
            yield f"{marks} {section.title if section and is_plain else usual}\n\n{text}"
