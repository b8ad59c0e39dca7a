"""A Markdown document, rendered."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from markdown_it import MarkdownIt
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.markdown import CodeBlock, Heading, Markdown
from rich.padding import Padding
from rich.segment import Segment
from rich.syntax import Syntax
from rich.text import Text
from rich.theme import Theme

from curator.core.markdown.carrying import definitions
from curator.core.markdown.document import Document
from curator.core.text.display import counted, one_line, printable
from curator.tui.drawing import ACCENT, QUIET, Flow, WithPaths, hanging, plain

MAX_LINES = 2000
_PART_LINES = 6
_THEME = Theme({"markdown.code": ACCENT, "markdown.link_url": QUIET})
_PLAIN = Markdown("", hyperlinks=False)
# Rich would drop `<T>` and `<div>` as HTML, and an entity can spell an escape.
_PARSER = (
    MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("entity")
)


class _Heading(Heading):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield Text(self.text.plain, "bold underline" if self.tag in ("h1", "h2") else "bold")


class _Code(CodeBlock):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        code = Syntax(str(self.text).rstrip(), self.lexer_name, theme="ansi_light", word_wrap=True)
        yield Padding(code, (0, 0, 0, 2))


class _Markdown(Markdown):
    elements = {**Markdown.elements, "heading_open": _Heading, "fence": _Code, "code_block": _Code}

    def __init__(self, text: str) -> None:
        vars(self).update(vars(_PLAIN))  # Rich's own `__init__` would build a parser each time
        self.parsed = _PARSER.parse(printable(text))


@dataclass(frozen=True)
class DocumentView:
    """`remarks` stand between the header and the text."""

    document: Document
    remarks: RenderableType | None = None

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        document = self.document
        yield plain(document.title, "bold")
        if document.path != document.title:
            yield WithPaths(plain(document.path, ACCENT))
        yield from self._fields()
        yield from [self.remarks, Text()] if self.remarks else [Text()]
        title = document.title_block
        hidden = {*range(document.fields.opening, document.fields.end)}
        if title and one_line(title.text) == document.title:
            hidden.update(range(title.start, title.stop))
        for number, part in enumerate(_parts(document)):
            text = "\n".join(document.lines[line] for line in part if line not in hidden)
            if number:
                yield Text()
            yield from _drawn(text, console, options.max_width)
        if len(document.lines) > MAX_LINES:
            yield Text(f"… and {counted(len(document.lines) - MAX_LINES, 'more line')}", QUIET)

    def _fields(self) -> Iterator[RenderableType]:
        fields = self.document.fields
        values = {key: fields.text(key.lower()) for key in fields.values}
        short = []
        for key, value in values.items():
            joined = one_line(value.replace("\n", ", " if len(value) < 120 else "; "))
            if key.lower() in ("title", "name") or not value:
                continue
            if len(joined) <= 30:
                short.append(plain(f"{key}: {joined}", QUIET))
            else:
                yield hanging(plain(f"{one_line(key, 24)}: ", QUIET), plain(joined, QUIET))
        if short:
            yield Flow(short, " · ")


@lru_cache(maxsize=64)
def _drawn(text: str, console: Console, width: int) -> list[Segment]:
    options = console.options.update(width=width, markup=False, highlight=False).reset_height()
    with console.use_theme(_THEME):
        return list(console.render(_Markdown(text), options))


def _parts(document: Document) -> Iterator[range]:
    """Runs of whole sections, so that the first screenful need not wait for the rest."""
    start, end = 0, min(len(document.lines), MAX_LINES)
    if not definitions(document):  # those reach across sections
        for block in document.blocks:
            is_due = max(start, document.fields.end) + _PART_LINES <= block.start < end
            if block.kind == "heading" and is_due:
                yield range(start, start := block.start)
    yield range(start, end)
