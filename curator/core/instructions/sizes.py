"""What instructions cost, in tokens: by section, and before and after an edit."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from curator.core.instructions.editing import extents
from curator.core.markdown.document import Document
from curator.core.sources.clients.loading import Loader
from curator.core.store.changeset import ChangeSet
from curator.core.text.tokens import estimate_tokens

_WORTH_TELLING = 5


class Part(NamedTuple):
    """A top-level section, or what comes before the first: lines `start` to `stop`, from 0."""

    title: str
    start: int
    stop: int
    tokens: int


def parts(document: Document) -> list[Part]:
    """Cut at the highest level that has several headings, so that a lone title is no part."""
    found = extents(document)
    levels = sorted(extent.section.level for extent in found)
    level = next((one for one in levels if levels.count(one) > 1), 6)
    starts = {0: "(opening)"} | {
        e.start: e.section.title for e in found if e.section.level <= level
    }
    stops = [*list(starts)[1:], len(document.lines)]
    return [
        Part(title, start, stop, estimate_tokens("\n".join(document.lines[start:stop])))
        for (start, title), stop in zip(starts.items(), stops, strict=True)
    ]


def tokens_saved(loader: Loader, changes: ChangeSet) -> dict[str, int]:
    """On every task, by the title of each client that it makes a difference to."""
    after = loader.after(changes)
    saved = {c.title: loader.context(c).tokens - after.context(c).tokens for c in loader.clients}
    return {title: tokens for title, tokens in saved.items() if abs(tokens) >= _WORTH_TELLING}


def savings_in_words(saved: Mapping[str, int], changes: ChangeSet) -> Iterator[str]:
    for tokens in sorted(set(saved.values()), reverse=True):
        titles = " and ".join(title for title in saved if saved[title] == tokens)
        verb = "Saves" if tokens > 0 else "Adds"
        yield f"{verb} about {abs(tokens):,} tokens on every task for {titles}."
    tokens = sum(_tokens(change.before) - _tokens(change.after) for change in changes)
    if not saved and tokens >= _WORTH_TELLING:
        yield f"Saves about {tokens:,} tokens on each task that loads this file."


def _tokens(data: bytes | None) -> int:
    return estimate_tokens((data or b"").decode(errors="replace"))
