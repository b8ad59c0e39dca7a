"""A wiki while it is being changed: edits pile up here and come out as one ChangeSet."""

import json
from collections.abc import Callable, Collection, Iterable, Sequence

from curator.core.markdown.blocks import Block
from curator.core.markdown.document import Document
from curator.core.markdown.header_edits import quoted, set_field
from curator.core.problems import Refusal
from curator.core.store.changeset import ChangeSet, FileChange, Role
from curator.core.text.source import Edit
from curator.core.wiki import layout
from curator.core.wiki.pages import splices, syntax
from curator.core.wiki.pages.base import Base
from curator.core.wiki.pages.page import Belief, Descriptor, Edge, beliefs_of, is_editable

HOLDS = " The page holds: "
DISPUTED = "Disputed: "


class Revision:
    """`before` is the wiki as it was found; `base` follows every edit."""

    def __init__(self, before: Base, today: str) -> None:
        self.before = before
        self.base = Base(before.tree, before.folder, dict(before.pages), dict(before.evidence))
        self.today = today
        self.changes = ChangeSet()
        self.edges_added: list[tuple[str, str, str]] = []

    def put(self, path: str, data: bytes | None, role: Role = "content") -> None:
        full = self.base.full(path)
        self.changes += ChangeSet([FileChange(full, self.base.tree.read(full), data, role)])
        self.base.tree = self.changes.over(self.before.tree)
        if data is None:
            self.base.pages.pop(path, None)
        elif role == "content":
            self.base.take(path, Document.decode(data, full))

    def create(self, path: str, lines: Iterable[str]) -> None:
        if self.base.tree.exists(self.base.full(path)):
            message = "is in the way of a new file and cannot be read; fix it or move it"
            raise Refusal("name-taken", message, self.base.full(path))
        self.put(path, "".join(f"{line}\n" for line in lines).encode("utf-8", "replace"))

    def edit(self, path: str, edits: Callable[[Document], Iterable[Edit]]) -> None:
        document = self.base.document(path)
        if not is_editable(document):
            message = "has no valid front matter, so it was not edited; see `curator check`"
            raise Refusal("bad-header", message, document.path)
        self.put(path, document.source.edited(edits(document)))

    def touched(self) -> list[str]:
        paths = (self.base.inner(path) for path in self.changes.paths)
        return [path for path in paths if path in self.base.pages]

    def new_page(self, path: str, title: str, kind: str) -> None:
        header = [
            f"title: {json.dumps(title, ensure_ascii=False)}",
            f"type: {kind}",
            f"area: {quoted(layout.area_of(path))}",
            "status: current",
            f"updated: {self.today}",
            *("relationships: []", "evidence: []"),
        ]
        sections = (line for name in layout.SECTIONS for line in ("", f"## {name}"))
        self.create(path, ["---", *header, "---", "", f"# {title}", *sections])

    def describe(self, source: Descriptor, claims: int) -> str:
        """The id of this source's descriptor, which is written if there is none.

        Its count of claims makes each use a change to it, so that the operation which made the
        descriptor cannot be undone while a later one cites it.
        """
        known = self.base.evidence.get(source.id) or self.base.evidence_for(source.input_hash)
        if known:
            self.edit(layout.evidence_path(known.id), lambda document: _counted(document, claims))
            return known.id
        name = layout.next_number("E", self.base.files("evidence"))
        header = [f"id: {name}", f"source_type: {source.source_type}", f"date: {source.date}"]
        header += [] if source.is_dated else ["date_assumed: true"]
        header += [f"input_hash: {source.input_hash}", f"claims: {claims}"]
        body = ["", f"# {name} — {source.title}", "", source.summary]
        self.create(layout.evidence_path(name), ["---", *header, "---", *body])
        return name

    def set_status(self, path: str, status: str) -> None:
        self.edit(path, lambda document: [set_field(document.fields, "status", status)])

    def add(self, path: str, section: str, lines: Sequence[str], facet: str = "") -> None:
        self.edit(path, lambda document: splices.append(document, section, lines, facet))

    def add_dated(self, path: str, facet: str, entries: Sequence[tuple[str, list[str]]]) -> None:
        """Add passages, each given with its date, to Current Understanding: the newest first."""
        self.edit(path, lambda document: splices.insert_dated(document, facet, entries))

    def log(self, path: str, entry: str) -> None:
        section = layout.HISTORY if self.base.pages[path].is_record else layout.CHANGE_LOG
        line = f"- {self.today} — {entry}"
        self.edit(path, lambda document: splices.prepend(document, section, [line]))

    def confirm(self, path: str, texts: Collection[str], names: Collection[str]) -> None:
        """Add citations to the beliefs with these texts. Each keeps its own date."""
        found = beliefs_of(self.base.document(path))
        edits = [
            Edit(block.start, block.stop, _confirmed(belief, block, names))
            for belief, block in found
            if belief.text in texts
        ]
        self.edit(path, lambda _: edits)

    def replace(self, old: Belief, lines: Sequence[str]) -> None:
        """Put bullets in the place of a belief; with none, withdraw it."""
        found = beliefs_of(self.base.document(old.page), old.page)
        block = next(block for belief, block in found if belief._replace(line=old.line) == old)
        if lines:
            self.edit(old.page, lambda _: [Edit(block.start, block.stop, lines)])
        else:
            self.withdraw(old.page, block)

    def retract_summary(self, path: str, reason: str) -> None:
        """The log keeps its text, since a person may have edited it."""
        for old in (belief for belief in self.base.pages[path].held if belief.is_summary):
            self.replace(old, [])
            entry = syntax.cited(f'summary withdrawn. Superseded: "{old.text}"', old.cites)
            self.log(path, f"{entry} Reason: {reason}.")

    def withdraw(self, path: str, block: Block) -> None:
        self.withdraw_all(path, [block])

    def withdraw_all(self, path: str, blocks: Iterable[Block]) -> None:
        self.edit(path, lambda document: splices.remove_all(document, blocks))

    def dispute(self, path: str, claim: str, old: Belief) -> None:
        """Set a claim, given with its citations, against a belief, which stays."""
        doubt = syntax.cited(f'{DISPUTED}{claim}{HOLDS}"{old.text}"', old.cites)
        self.add(path, layout.QUESTIONS, [f"- {doubt}"])
        if not self.base.pages[path].is_record:
            self.set_status(path, "uncertain")

    def link(self, origin: str, rel: str, target: str) -> None:
        """An edge in all three of its places."""
        edge = Edge(rel, target)
        if origin == target or edge in self.base.pages[origin].edges:
            return
        self.edit(origin, lambda document: splices.add_edge(document, edge))
        self.add(origin, layout.RELATED, [syntax.edge_line(rel, target)])
        self.add(target, layout.RELATED, [syntax.backlink_line(rel, origin)])
        self.edges_added.append((origin, rel, target))

    def restore_links(self) -> None:
        """Front matter is the truth: show each of its edges in the bodies at both ends."""
        pages = self.base.pages
        for origin in [page for page in self.base.in_order() if page.sound]:
            for rel, target in origin.edges:
                if target not in pages or rel not in layout.INVERSES:
                    continue
                if target not in pages[origin.path].links:
                    self.add(origin.path, layout.RELATED, [syntax.edge_line(rel, target)])
                if origin.path not in pages[target].links and pages[target].sound:
                    self.add(target, layout.RELATED, [syntax.backlink_line(rel, origin.path)])

    def are_linked(self, one: str, other: str) -> bool:
        pages = self.base.pages
        return other in pages[one].links or one in pages[other].links

    def preserve_provenance(self) -> None:
        """On each page that has changed: no uncited claim, every citation listed, and the date."""
        for path in (path for path in self.touched() if self.base.pages[path].sound):
            while uncited := self._first_uncited(path):
                self.withdraw(path, uncited)
                lines = uncited.text.split("\n")
                self.add(path, layout.QUESTIONS, lines)
            self.edit(path, splices.list_citations)
            self.edit(path, self._dated)

    def _first_uncited(self, path: str) -> Block | None:
        found = beliefs_of(self.base.document(path))
        held = (pair for pair in found if pair[0].section == layout.UNDERSTANDING)
        return next((block for belief, block in held if not belief.cites), None)

    def _dated(self, document: Document) -> list[Edit]:
        return [set_field(document.fields, "updated", self.today)]


def _confirmed(belief: Belief, block: Block, names: Collection[str]) -> list[str]:
    marks = "".join(f"[^{name}]" for name in names if name not in belief.cites)
    if belief.date:
        dated = f"{marks} ({belief.date})"
        return syntax.DATE.sub(dated, block.text, count=1).split("\n")
    text = block.text.rstrip()
    return (text + marks if text.endswith("]") or not marks else f"{text} {marks}").split("\n")


def _counted(document: Document, more: int) -> list[Edit]:
    span, old = document.fields.spans.get("claims"), document.fields.text("claims")
    line = f"claims: {more + (int(old) if old.isdecimal() else 0)}"
    closing = document.fields.closing
    return [Edit(span.start, span.stop, [line]) if span else Edit.insert(closing, [line])]
