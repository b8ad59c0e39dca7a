"""The right side of the Instructions tab: a client's whole load, or one file by section."""

from collections.abc import Iterator, Mapping

from rich.console import Group, RenderableType
from rich.text import Text

from curator.core.instructions.api import Briefing, Problem, parts
from curator.core.markdown.document import Document
from curator.core.sources.clients.loading import Given
from curator.core.text.display import counted
from curator.core.text.tokens import estimate_tokens
from curator.tui import drawing
from curator.tui.drawing import ACCENT, BAD, CAUTION, QUIET, hanging, plain, single_line
from curator.tui.keymap import hint
from curator.tui.widgets.document_view import DocumentView

_MOST_QUESTIONS = 9
_LEGEND = (
    "In the list:",
    "? has a question",
    "··· on request",
    "✗ never loaded",
    "dimmed: only for some paths",
)


def client_panel(found: Briefing, place: str, questions: Mapping[str, Problem]) -> RenderableType:
    context = found.context
    task = f"for work on {place}" if place else "on every task"
    rows: list[RenderableType] = [
        plain(
            f"{context.client.title} loads about {counted(context.tokens, 'token')} {task}", "bold"
        ),
        Text(),
    ]
    loaded = [given for given in context.files if given.load.mode != "on-request"]
    for given in loaded:
        cut = (f"  {given.cut:,} bytes cut off", BAD) if given.cut else ""
        why = (f"  {given.load.why}", QUIET)
        rows.append(single_line(_size(given.tokens, context.tokens), given.load.path, cut or why))
    if listed := len(context.files) - len(loaded):
        tokens = context.tokens - sum(given.tokens for given in loaded)
        what = f"descriptions of {counted(listed, 'file')} that load on request"
        rows.append(single_line(_size(tokens, context.tokens), (what, QUIET)))
    rows += [drawing.heading("Never loaded")] if found.never else []
    for never in found.never:
        rows.append(hanging(plain("✗ ", BAD), plain(f"{never.document.path}: {never.why}")))
    advice = f"\nPress {hint('target')} to see what loads for work on a certain file or folder."
    legend = drawing.Flow([plain(part, QUIET) for part in _LEGEND], "   ")
    return Group(*rows, *_questions(questions), plain(advice, QUIET), legend)


def file_panel(
    document: Document, why: str, given: Given | None, questions: Mapping[str, Problem]
) -> RenderableType:
    """`given` is None for a file that is not loaded for the task in view."""
    sections = parts(document)
    whole = estimate_tokens(document.source.text)
    rows: list[RenderableType] = [
        plain(document.path, "bold"),
        plain(f"{counted(whole, 'token')} · {why}", QUIET),
        *_questions(questions),
        drawing.heading("Tokens by section"),
    ]
    for part in sections:
        is_cut = given is not None and given.cuts(part.stop)
        size = _size(part.tokens, max(one.tokens for one in sections), BAD if is_cut else ACCENT)
        rows.append(single_line(size, ("cut off  ", BAD) if is_cut else "", part.title))
    return Group(*rows, drawing.heading(""), DocumentView(document))


def _size(tokens: int, whole: int, style: str = ACCENT) -> Text:
    return drawing.bar(tokens / max(whole, 1), style=style).append(f" {tokens:>6,}  ")


def _questions(questions: Mapping[str, Problem]) -> Iterator[RenderableType]:
    if questions:
        yield drawing.heading(f"{counted(len(questions), 'question')} in the Inbox")
    for number, problem in enumerate(list(questions.values())[:_MOST_QUESTIONS], 1):
        row = single_line((f"{number} ", CAUTION), problem.title)
        yield drawing.clickable(row, "question", number)
