"""Rival texts, field by field, with the words that differ marked."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.text import Text

from curator.core.text.word_diff import differences, likeness, words
from curator.tui.drawing import ACCENT, CAUTION, QUIET, clickable, hanging, plain, side_by_side

COLUMN_WIDTH = 32
_COMPARABLE = 0.4
"""Below this likeness nearly every word would be marked, and marks would tell nothing."""


@dataclass(frozen=True)
class Rival:
    """Every rival has the same `fields`. The first is its headline."""

    caption: Text
    fields: Mapping[str, str]
    chosen: bool = False


@dataclass(frozen=True)
class Comparison:
    """In columns if there is room; else all headlines first, so that they are in view together."""

    rivals: Sequence[Rival]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        headline, *names = self.rivals[0].fields
        in_columns = options.max_width >= COLUMN_WIDTH * len(self.rivals)
        yield from self._headlines(headline, in_columns)
        shared = [name for name in names if self._is_shared(name)]
        for name in names:
            if name not in shared:
                yield from self._differing(name, in_columns)
        agreed = {name: text for name in shared if (text := self.rivals[0].fields[name])}
        if agreed:
            yield Text()
        for name, text in agreed.items():
            yield hanging(plain(f"= {name}: ", QUIET), plain(text))
        if shared == names and self._is_shared(headline):
            yield plain("They differ only in spacing or line breaks.", QUIET)

    def _headlines(self, name: str, in_columns: bool) -> Iterator[RenderableType]:
        captions, texts = [], []
        for number, rival in enumerate(self.rivals, 1):
            style = f"bold {ACCENT}" if rival.chosen else "bold"
            label = plain(f"{'●' if rival.chosen else '○'} {number} ", style)
            captions.append(hanging(clickable(label, "pick", number), rival.caption))
            text = self._marked(name, rival, least_likeness=0)
            text.stylize("bold")
            texts.append(text if in_columns else hanging(" " * label.cell_len, text))
        if in_columns:
            yield from (side_by_side(*captions), side_by_side(*texts))
        else:
            yield from (line for pair in zip(captions, texts, strict=True) for line in pair)

    def _differing(self, name: str, in_columns: bool) -> Iterator[RenderableType]:
        texts = [self._marked(name, rival, _COMPARABLE) for rival in self.rivals]
        yield from (Text(), plain(f"≠ {name}", QUIET))
        if in_columns:
            yield side_by_side(*texts)
        else:
            yield from (hanging(plain(f"  {n} ", "bold"), text) for n, text in enumerate(texts, 1))

    def _is_shared(self, name: str) -> bool:
        return len({tuple(words(rival.fields[name])) for rival in self.rivals}) == 1

    def _marked(self, name: str, rival: Rival, least_likeness: float) -> Text:
        text = rival.fields[name]
        if not text:
            return plain("(none)", QUIET)
        others = {other.fields[name] for other in self.rivals} - {text}
        comparable = [other for other in others if likeness(text, other) >= least_likeness]
        marked, done = Text(), 0
        for start, stop in differences(text, comparable):
            marked.append_text(plain(text[done:start]))
            marked.append_text(plain(f"«{text[start:stop]}»", CAUTION))
            done = stop
        return marked.append_text(plain(text[done:]))
