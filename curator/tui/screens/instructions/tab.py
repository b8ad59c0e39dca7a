"""The Instructions tab: what each client gives its agent, and what that costs."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rich.console import RenderableType
from rich.text import Text

from curator.core.instructions.api import Briefing, Corpus, Problem, briefing
from curator.core.problems import BadInput
from curator.core.sources.clients.loading import Given
from curator.tui import drawing
from curator.tui.drawing import ACCENT, BAD, CAUTION, QUIET, single_line
from curator.tui.keys import bindings
from curator.tui.screens.dialogs import Picker
from curator.tui.screens.instructions.panels import client_panel, file_panel
from curator.tui.screens.tab import Tab, matches
from curator.tui.widgets.document_view import DocumentView

_ANY_TASK = "(any task)"
_PLACES_LISTED = 200


class Row(NamedTuple):
    """A file of a client or, with no `path`, the client. `given` is None for one not loaded."""

    briefing: Briefing
    path: str = ""
    why: str = ""
    given: Given | None = None
    is_never_loaded: bool = False


class InstructionsTab(Tab[Row]):
    TITLE = "Instructions"
    BINDINGS = bindings(TITLE)

    _corpus: Corpus | None = None
    _briefings: Sequence[Briefing] = ()
    _problems: Sequence[tuple[str, Problem]] = ()
    _in_question: frozenset[str] = frozenset()
    _names: Mapping[str, str] = {}
    _work_on = ""

    def reload(self) -> None:
        self.load(self._read, self._loaded)

    def _read(self) -> tuple[Corpus, list[Briefing]]:
        corpus = self.desk.instructions.read()
        clients = corpus.loader.clients if corpus.loader.files.names else []
        return corpus, [briefing(corpus.loader, client, self._work_on) for client in clients]

    def _loaded(self, found: tuple[Corpus, list[Briefing]]) -> None:
        """The sizes are shown at once. The questions need git, and follow."""
        self._corpus, self._briefings = found
        self._names = _short_names({row.path for one in self._briefings for row in _rows(one)})
        self.relist()
        self.load(lambda: self.desk.instructions.problems(found[0]), self._examined, patient=True)

    def _examined(self, problems: dict[str, Problem]) -> None:
        self._problems = sorted(problems.items(), key=lambda item: (-item[1].value, item[0]))
        self._in_question = frozenset(path for one in problems.values() for path in one.paths)
        self.relist()

    def listed(self, words: str) -> Sequence[Row]:
        rows = (row for one in self._briefings for row in _rows(one))
        return [row for row in rows if matches(words, row.briefing.context.client.title, row.path)]

    def heading_of(self, row: Row) -> str:
        return f"For {self._work_on}" if self._work_on else ""

    def identity(self, row: Row) -> str:
        return f"{row.briefing.context.client.name}:{row.path}"

    def go_to(self, wanted: Hashable) -> bool:
        """A search hit names only a file, which is shown under the first client that has it."""
        own = (self.identity(row) for row in self.listed("") if row.path == wanted)
        return super().go_to(next(own, wanted))

    def draw(self, row: Row) -> Text:
        context = row.briefing.context
        if not row.path:
            size = f" {context.tokens:,}{' tokens' if self.size.width >= 100 else ''}"
            return single_line((context.client.title, "bold"), (size, QUIET))
        name = self._names[row.path]
        if row.is_never_loaded:
            return single_line(("  ✗   ", BAD), name)
        mark = ("? ", CAUTION) if row.path in self._in_question else "  "
        if row.given is None:
            return single_line(mark, (f"    {name}", QUIET))
        if row.given.load.mode == "on-request":
            return single_line(mark, ("··· ", QUIET), name)
        share = row.given.tokens / max(context.tokens, 1)
        return single_line(
            mark, drawing.bar(share, 3, BAD if row.given.cut else ACCENT), f" {name}"
        )

    def detail(self, row: Row) -> RenderableType:
        if not row.path:
            return client_panel(row.briefing, self._work_on, self._questions())
        document = self._corpus.loader.files.document(row.path) if self._corpus else None
        if document is None:
            raise BadInput("not-found", "this file can no longer be read", row.path)
        return file_panel(document, row.why, row.given, self._questions())

    def foreseen(self, row: Row) -> RenderableType:
        document = self._corpus and row.path and self._corpus.loader.files.document(row.path)
        return DocumentView(document) if document else ""

    def empty(self) -> RenderableType:
        return drawing.empty_state(
            "No instructions for agents yet.",
            "AGENTS.md, CLAUDE.md, rules and skills are shown here, with what each costs on every "
            "task. Write an AGENTS.md, or let curator start one:",
            "curator init",
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        row = self.rows.current
        if action == "question":
            return bool(self._questions())
        return {"edit": bool(row and row.path), "target": bool(self._briefings)}.get(action, True)

    async def action_question(self, number: int = 1) -> None:
        for key in list(self._questions())[number - 1 : number]:
            await self.curator_app.review(key)

    def action_edit(self) -> None:
        if row := self.rows.current:
            self.curator_app.edit_file(row.path)

    def action_target(self) -> None:
        def chosen(place: str | None) -> None:
            if place:
                self._work_on = "" if place == _ANY_TASK else place
                self.reload()

        title = "Show what agents load for work on which file or folder?"
        self.app.push_screen(Picker(title, self._places, single_line), chosen)

    def _places(self, words: str) -> list[str]:
        """The shortest paths first, so that a folder comes before what is in it."""
        present = self._corpus.checkout.present if self._corpus else None
        paths = [*present.children, *present.files] if present else []
        found = sorted((p for p in paths if p and matches(words, p)), key=lambda p: (len(p), p))
        return ([] if words else [_ANY_TASK]) + found[:_PLACES_LISTED]

    def _questions(self) -> dict[str, Problem]:
        """Those about the file under the cursor, or about any file of the client."""
        if (row := self.rows.current) is None:
            return {}
        paths = {row.path} if row.path else {one.path for one in _rows(row.briefing)}
        return {key: problem for key, problem in self._problems if paths & problem.paths}


def _rows(found: Briefing) -> Iterator[Row]:
    yield Row(found)
    yield from (Row(found, one.load.path, one.load.why, one) for one in found.context.files)
    for never in found.never:
        yield Row(found, never.document.path, f"never loaded: {never.why}", is_never_loaded=True)
    yield from (
        Row(found, one.path, f"not loaded for this task; {one.why}") for one in found.elsewhere
    )


def _short_names(paths: Collection[str]) -> dict[str, str]:
    """Files that would share a short name are listed by their whole paths."""
    uses = Counter(map(_short_name, paths))
    return {path: _short_name(path) if uses[_short_name(path)] == 1 else path for path in paths}


def _short_name(path: str) -> str:
    """The list is narrow, and the start of `.claude/skills/ship/SKILL.md` tells least."""
    parts = path.split("/")
    if parts[-1] == "SKILL.md":
        return parts[-2] if parts[1:] else path
    return parts[-1] if parts[0].startswith(".") else "/".join(parts[-2:])
