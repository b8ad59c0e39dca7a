"""Answers and their repositories in plain words."""

import re
from collections.abc import Iterable, Iterator

from curator.core.artifacts.model import Entry
from curator.core.markdown.links import plain_text
from curator.core.text.display import one_line

_BOLD_MARK = re.compile(r"(?<!/)\*\*(?!/)")
ANSWER_FIELDS = ("decision", "context", "consequences", "options", "status")
"""In the order in which a person wants to read them."""


def field_text(entry: Entry, name: str) -> str:
    return "; ".join(entry.options) if name == "options" else str(getattr(entry, name))


def gist(answer: Entry) -> str:
    return one_line(answer.decision or answer.text, 60) or "(no decision)"


def headline(entry: Entry, limit: int | None = 70) -> str:
    return excerpt(entry.title, limit)


def excerpt(text: str, limit: int | None) -> str:
    """Without bold marks and link targets, which only clutter a list."""
    return one_line(_BOLD_MARK.sub("", plain_text(text)), limit)


def short_names(labels: Iterable[str]) -> dict[str, str]:
    """Each label's last part, unless that would make two of them look alike."""
    short = {label: label.rstrip("/").rpartition("/")[2] for label in labels}
    return short if len(set(short.values())) == len(short) else {label: label for label in short}


def whereabouts(entry: Entry, most: int = 3) -> Iterator[str]:
    """For its first holders: the file, the heading, and the globs that limit it there."""
    names = short_names(context.source for context in entry.contexts)
    for context in entry.contexts[:most]:
        place = f"{names[context.source]}/{context.origin.path}:{context.origin.line}"
        limits = [row.dir for row in entry.sources if row.source == context.source and row.dir]
        under = f" › {one_line(context.heading, 60)}" if context.heading else ""
        yield place + under + (f", for {', '.join(limits)}" if limits else "")
    if len(entry.contexts) > most:
        yield f"and {len(entry.contexts) - most} more"


def describe_answer(name: str, answer: Entry) -> Iterator[str]:
    yield f"{name}: {', '.join(answer.repositories)}"
    yield from (f"  {line}" for line in f"{answer.text}\n{answer.detail}".strip().splitlines())
    yield from (f"  in {place}" for place in whereabouts(answer))
    for field in ANSWER_FIELDS:
        for number, line in enumerate(field_text(answer, field).splitlines()):
            yield f"  {'' if number else field:13} {line}".rstrip()
