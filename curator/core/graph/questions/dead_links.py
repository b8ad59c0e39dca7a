"""The `links` proposal: a concept page cites a file that has moved or gone."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from posixpath import basename
from typing import NamedTuple

from curator.core.graph.scanning.walk import CONCEPTS
from curator.core.markdown.document import Document
from curator.core.markdown.link_syntax import Link
from curator.core.markdown.links import UNLINK, link_to, local_links, retargeted
from curator.core.problems import BadInput, Finding, Json
from curator.core.review.groups import Gain, Group
from curator.core.review.params import check_names
from curator.core.review.proposal import (
    Choice,
    Params,
    Plan,
    Proposal,
    ProposalKind,
    Survey,
    digest_of,
)
from curator.core.review.verdict import Ledger
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.store.tree import Tree
from curator.core.text.display import counted
from curator.core.text.source import Edit

KIND = "links"
_CHOICES = (Choice("update", "repair"), Choice("keep", "leave as it is"))
_VALUE = 0.2


class DeadLink(NamedTuple):
    link: Link
    path: str


def concept_pages(tree: Tree) -> dict[str, Document]:
    pages = {}
    for path in tree.files(CONCEPTS):
        try:
            pages[path] = tree.document(path)
        except BadInput:  # the build names it
            continue
    return pages


def findings(tree: Tree) -> Iterator[Finding]:
    for page in concept_pages(tree).values():
        for link, path in _dead_links(page, tree):
            message = f"links to {path}, which is gone; see `curator show {_key(page)}`"
            yield Finding(page.path, link.line + 1, "dead-link", "warning", message)


@dataclass(frozen=True)
class DeadLinks:
    """`moves` has each path that is gone, and where it went if that is known."""

    page: Document
    dead: list[DeadLink]
    moves: dict[str, str | None]

    def describe(self) -> Iterator[str]:
        for link, path in self.dead:
            fate = f"is now {self.moves[path]}" if self.moves[path] else "is gone"
            yield f"{self.page.path}:{link.line + 1}: {path} {fate}"

    def to_json(self) -> Json:
        return {"page": self.page.path, "moves": self.moves}

    def mended(self) -> bytes:
        """Links follow their files. A line that only links to a lost one goes; quotations stay."""
        page, moves = self.page, self.moves

        def new_target(link: Link) -> str | None:
            if (path := link.resolve(page.path)) not in moves:
                return None
            return link_to(moved, page.path) if (moved := moves[path]) else UNLINK

        lines = {number: [line] for number, line in retargeted(page, new_target).items()}
        for link, path in self.dead:
            if (moved := moves[path]) and link.text == basename(path):
                (line,) = lines.get(link.line, [page.lines[link.line]])
                lines[link.line] = [line.replace(f"[{link.text}]", f"[{basename(moved)}]")]
            elif not moved and self._is_bare(link):
                lines[link.line] = []
        for number in range(page.fields.closing):
            cited = re.match(r"\s+- [\"']?([^#\"'\n]+)", page.lines[number])
            if cited and cited[1] in moves:
                moved = moves[cited[1]]
                lines[number] = [page.lines[number].replace(cited[1], moved)] if moved else []
        return page.source.edited(Edit(n, n + 1, new) for n, new in sorted(lines.items()))

    def _is_bare(self, link: Link) -> bool:
        written = "\n".join(self.page.lines)[link.start : link.stop]
        return self.page.lines[link.line].strip() in (written, f"- {written}")


class DeadLinkKind(ProposalKind):
    """`tracer` starts a look at the history, which then says where a path has gone."""

    name = KIND
    group = Group.OUT_OF_DATE

    def __init__(self, tree: Tree, tracer: Callable[[], Callable[[str], str | None]]) -> None:
        self._tree = tree
        self._tracer = tracer

    def survey(self) -> Survey:
        raised = list(filter(None, map(self._proposal, concept_pages(self._tree).values())))
        if not raised:
            return Survey()
        standing = Ledger(self._tree).standing
        return Survey([p for p in raised if all(v.digest != p.digest for v in standing(p.key))])

    def examine(self, key: str, params: Params) -> Proposal | None:
        check_names(params, ())
        pages = (page for page in concept_pages(self._tree).values() if _key(page) == key)
        return next(map(self._proposal, pages), None)

    def plan(self, proposal: Proposal, choice: str) -> Plan:
        dead_links = proposal.evidence
        assert isinstance(dead_links, DeadLinks)
        path = dead_links.page.path
        if choice == "keep":
            return Plan(f"Keep {path} as it is")
        changes = ChangeSet([FileChange(path, dead_links.page.source.data, dead_links.mended())])
        count = len(dead_links.dead)
        summary = f"Fix {counted(count, 'link')} in {path}"
        return Plan(summary, changes, path, gains={Gain.REFERENCES: count})

    def _proposal(self, page: Document) -> Proposal | None:
        if not (dead := _dead_links(page, self._tree)):
            return None
        successor = self._tracer()
        dead_links = DeadLinks(page, dead, {path: successor(path) for _, path in dead})
        old, new = next(iter(dead_links.moves.items()))
        more = f", and {len(dead_links.moves) - 1} more" if len(dead_links.moves) > 1 else ""
        reason = f"It links to {old}, which {f'moved to {new}' if new else 'was deleted'}{more}."
        told = (reason, dead_links, digest_of(sorted(dead_links.moves)), _VALUE, page.path)
        return Proposal(_key(page), f"Broken links in “{page.title}”", _CHOICES, "update", *told)


def _dead_links(page: Document, tree: Tree) -> list[DeadLink]:
    resolved = (DeadLink(link, link.resolve(page.path)) for link in local_links(page))
    return [dead for dead in resolved if dead.path[:2] != ".." and not tree.exists(dead.path)]


def _key(page: Document) -> str:
    return f"{KIND}:{page.path.removeprefix(f'{CONCEPTS}/').removesuffix('.md')}"
