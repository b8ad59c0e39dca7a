"""A page that ought to exist, in the Inbox: its cited passages, and any page it collides with."""

from collections.abc import Iterator
from itertools import groupby

from rich.console import Group, RenderableType

from curator.core.graph.api import Candidate, Node, without_links
from curator.core.markdown.document import Document
from curator.core.text.display import counted
from curator.tui import drawing
from curator.tui.drawing import ACCENT, CAUTION, GOOD, QUIET, hanging, heading, plain, single_line
from curator.tui.screens.dialogs import Picker, Prompt
from curator.tui.screens.tab import matches
from curator.tui.views import overlap_parts
from curator.tui.views.base import Controls, ProposalView, Shown, Switch
from curator.tui.widgets.document_view import DocumentView

_SHOWN = 6
"""Blocks of an existing page; `v` shows it whole."""


class View(ProposalView):
    offers = frozenset({"pick", "edit", "target", "read"})
    numbers_choices = True

    def switches(self, shown: Shown) -> list[Switch]:
        draft = _found(shown).draft
        return [Switch("passages", s.key, s in draft.taken) for s in draft.offered]

    def evidence(self, shown: Shown) -> RenderableType:
        found = _found(shown)
        draft = Group(*_passages(found, shown))
        if found.rival is None:
            return draft
        return drawing.side_by_side(draft, Group(*_rival(found, found.rival)))

    def documents(self, shown: Shown) -> list[RenderableType]:
        found = _found(shown)
        pages = [Document.of(found.draft.body(), found.draft.path), found.rival]
        return [DocumentView(page) for page in pages if page]

    def edit(self, shown: Shown, controls: Controls) -> None:
        if shown.choice == "merge" and _found(shown).rival is None:
            self.target(shown, controls)
            return
        controls.curator_app.push_screen(
            Prompt("Name of the new page", _found(shown).draft.name),
            lambda name: controls.adjust({"name": name}) if name else None,
        )

    def pick(self, shown: Shown, number: int, controls: Controls) -> None:
        for choice in shown.proposal.choices[number - 1 : number]:
            if choice.needs:
                self.target(shown, controls)
            else:
                controls.adjust(choice=choice.name)

    def target(self, shown: Shown, controls: Controls) -> None:
        graph = controls.curator_app.desk.graph.current()
        pages = graph.of_type("wiki_page") if graph else []
        pages.sort(key=lambda page: page.category != "concept")

        def picked(page: Node | None) -> None:
            if page:
                controls.adjust({"target": page.path}, choice="merge")

        picker = Picker(
            "Merge into which page?",
            lambda words: [page for page in pages if matches(words, page.name, page.path)],
            lambda page: single_line(page.name, (f"  {page.path}", QUIET)),
        )
        controls.curator_app.push_screen(picker, picked)


def _found(shown: Shown) -> Candidate:
    assert isinstance(shown.proposal.evidence, Candidate)
    return shown.proposal.evidence


def _passages(found: Candidate, shown: Shown) -> Iterator[RenderableType]:
    draft = found.draft
    files = counted(len({p.path for s in draft.offered for p in s.cites}), "file")
    yield heading(f"{'written' if draft.is_written else 'quoted'} from {files}")
    for title, sentences in groupby(draft.offered, lambda sentence: sentence.heading):
        yield plain(title, "bold")
        for sentence in sentences:
            is_taken = sentence in draft.taken
            mark = plain("[x] ", GOOD) if is_taken else plain("[ ] ", QUIET)
            places = (f"{p.path.rpartition('/')[2]}:{p.line}" for p in sentence.cites)
            text = plain(sentence.text, "" if is_taken else QUIET)
            lines: list[RenderableType] = [drawing.WithPaths(text)]
            lines += [plain(sentence.warning, CAUTION)] if sentence.warning else []
            lines.append(single_line((", ".join(places), ACCENT)))
            label = overlap_parts.switch(mark, "passages", sentence.key, shown)
            yield hanging(label, Group(*lines))


def _rival(found: Candidate, page: Document) -> Iterator[RenderableType]:
    is_collision = found.likeness.pauses and found.likeness.path == page.path
    title = f"existing page, {found.likeness.score:.0%} alike" if is_collision else "merge into"
    yield heading(title, f"bold {CAUTION}" if is_collision else "bold")
    yield plain(page.title, "bold")
    yield single_line((page.path.rpartition("/")[2], ACCENT))
    prose = [block for block in page.blocks if block.kind in ("paragraph", "item")]
    yield from (
        hanging("· ", plain(without_links(block.text).lstrip("-* "))) for block in prose[:_SHOWN]
    )
