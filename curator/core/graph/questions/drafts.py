"""A concept page that ought to exist, and its text: as a page of its own, or added to another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from curator.core.graph.model import Node, slug_of
from curator.core.graph.questions.passages import ENOUGH, Passage
from curator.core.graph.questions.similarity import Likeness
from curator.core.graph.questions.wording import Use
from curator.core.graph.scanning.prose import MORE_ON
from curator.core.graph.scanning.walk import CONCEPTS
from curator.core.markdown.blocks import open_fence
from curator.core.markdown.document import Document
from curator.core.markdown.header_edits import extend_list, quoted, set_field
from curator.core.markdown.links import markdown_link
from curator.core.problems import Json
from curator.core.text.display import one_line
from curator.core.text.source import Edit

HEADINGS = {Use.EXPLAINS: "Summary", Use.APPLIES: "In practice", Use.MENTIONS: "From the sources"}
_MOST_LINKS = 20


@dataclass(frozen=True)
class Draft:
    """`offered` are all the passages that were found, and `passages` those that are taken."""

    node: Node
    name: str
    offered: Sequence[Passage]
    passages: Sequence[Passage]
    members: Sequence[Node]
    code: Sequence[Node]

    @property
    def path(self) -> str:
        return f"{CONCEPTS}/{slug_of(self.name)}.md"

    @property
    def explains(self) -> bool:
        """Whether what was found makes a page: some of it says what the subject is or does."""
        sources = [passage.path for passage in self.offered if passage.use]
        is_enough = len(sources) >= ENOUGH and len(set(sources)) > 1
        return is_enough and any(passage.use is Use.EXPLAINS for passage in self.offered)

    def body(self) -> str:
        return "\n".join(self._lines()) + "\n"

    def page(self, owner: str, today: str) -> str:
        header = [
            "type: concept",
            f"owner: {quoted(owner)}",
            f"confidence: {'medium' if self.explains else 'low'}",
            "source_refs:",
            *(f"  - {quoted(passage.anchor)}" for passage in self.passages),
            f"created_at: {today}",
            f"updated_at: {today}",
            "expires_at: null",
            "supersedes: null",
            "sensitivity: internal",
        ]
        return "\n".join(["---", *header, "---", "", self.body()])

    def new_to(self, target: Document) -> list[Passage]:
        said = one_line(target.body)
        return [p for p in self.passages if p.text not in said and p.path != target.path]

    def merged_into(self, target: Document, today: str) -> bytes:
        """`target` with the passages that it lacks at its end; every other byte stays."""
        new, header = self.new_to(target), target.header
        if not new:
            return target.source.data
        fence = open_fence(target.blocks[-1]) if target.blocks else None
        gap = [fence, ""] if fence else [""] if target.lines and target.lines[-1].strip() else []
        added = [*gap, f"## {MORE_ON}{self.name}", ""]
        added += (f"- {_cited(passage, target.path)}" for passage in new)
        edits: list[Edit | None] = []
        if header and "source_refs" in header:
            known = header.items("source_refs")
            anchors = [passage.anchor for passage in new if passage.anchor not in known]
            edits.append(extend_list(header, "source_refs", anchors))
        if header and "updated_at" in header:
            edits.append(set_field(header, "updated_at", today))
        return target.source.edited([*filter(None, edits), Edit.insert(len(target.lines), added)])

    def _lines(self) -> Iterator[str]:
        yield f"# {self.name}"
        for use, passages in groupby(self.passages, lambda passage: passage.use):
            yield from ("", f"## {HEADINGS[use]}", "")
            yield from (f"- {_cited(passage, self.path)}" for passage in passages)
        quoted_files = {passage.path for passage in self.passages}
        rest = [member for member in self.members if member.path not in quoted_files]
        for title, nodes in (("Code", self.code), ("Also on this", rest)):
            if nodes:
                yield from ("", f"## {title}", "")
                yield from (f"- {_link(n.name, n.anchor, self.path)}" for n in nodes[:_MOST_LINKS])


@dataclass(frozen=True)
class Candidate:
    """The evidence of a `concept` proposal. `rival` is the page that it would be merged into."""

    draft: Draft
    likeness: Likeness
    rival: Document | None

    def describe(self) -> Iterator[str]:
        if self.rival:
            is_closest = self.rival.path == self.likeness.path
            yield (
                f"merge into: {self.rival.path}"
                + (f" ({self.likeness.score:.0%} alike)" if is_closest else "")
            )
        for passage in self.draft.offered:
            mark = "x" if passage in self.draft.passages else " "
            yield f"[{mark}] {passage.anchor}: {passage.text}"

    def to_json(self) -> Json:
        draft = self.draft
        return {
            "node": draft.node.id,
            "name": draft.name,
            "page": draft.path,
            "merge_into": self.rival.path if self.rival else None,
            "passages": [
                {**p._asdict(), "use": p.use.name.lower(), "taken": p in draft.passages}
                for p in draft.offered
            ],
            "sources": [member.anchor for member in draft.members],
            "similarity": self.likeness.to_json(),
        }


def _cited(passage: Passage, origin: str) -> str:
    return f"{passage.text} ({_link(passage.source, passage.anchor, origin)})"


def _link(label: str, anchor: str, origin: str) -> str:
    path, mark, fragment = anchor.partition("#")
    return f"{markdown_link(label, path, origin)[:-1]}{mark}{fragment})"
