"""Writing into a document how its disagreement with another was settled, or that it was not."""

import re
import textwrap
from collections.abc import Sequence

from curator.core.learnings import standing
from curator.core.learnings.disagreements.finding import CORRECTIONS, UNSETTLED, Disagreement
from curator.core.learnings.learning import Learning
from curator.core.learnings.passages import Passage, capitalised, unlabelled
from curator.core.learnings.topics import Topic
from curator.core.learnings.writing.updating import Additions
from curator.core.markdown.blocks import ITEM, Block, scan
from curator.core.markdown.document import Document
from curator.core.markdown.links import Splice, markdown_link, spliced
from curator.core.text.display import one_line

_MOST_QUOTED = 2


def corrected(learning: Learning, found: Sequence[Disagreement]) -> Learning:
    """With each old passage replaced by the new one, where it stood."""
    splices = []
    for one in found:
        start, stop = _span(learning, one.old)
        marker = ITEM.match(one.old.text) if one.old.kind == "item" else None
        lead = marker[0] if marker else ""
        if one.setting:  # the rest of the code is not in dispute
            name, was, now = one.setting
            given = rf"\b({re.escape(name)}(?:: \w+)? ?[=:] ?){re.escape(was)}\b"
            splices.append((start, stop, re.sub(given, rf"\g<1>{now}", one.old.text)))
        elif _has_code_or_table(one.old):  # one sentence cannot stand in for all of it
            correction = f"\n\n**Correction:** {_said(one.new)}"
            splices.append((stop, stop, _as_continuation(correction, lead)))
        else:
            splices.append(
                (start, stop, lead + _as_continuation(one.wording or _said(one.new), lead))
            )
    return _spliced(learning, splices)


def with_exceptions(learning: Learning, found: Sequence[Disagreement], condition: str) -> Learning:
    """Each old passage stays, and is followed by the new one under its condition."""
    when = capitalised(one_line(condition).rstrip(".:,"))
    splices = []
    for one in found:
        stop = _span(learning, one.old)[1]
        said = one.statements[1] if one.setting else _said(one.new)
        is_sentence = "\n" not in said and not one.old.text.rstrip().endswith(("```", "|"))
        gap = " " if is_sentence else "\n\n"
        splices.append((stop, stop, f"{gap}{when}, instead:{gap}{said.strip()}"))
    return _spliced(learning, splices)


def no_longer_in(learning: Learning, found: Sequence[Disagreement]) -> list[Disagreement]:
    """The edit that corrects a passage may be one that the person has left."""
    return [one for one in found if one.old.text not in learning.document.body]


def with_former_beliefs(
    learning: Learning,
    found: Sequence[Disagreement],
    today: str,
    summary: str = "",
    source: Learning | None = None,
) -> Learning:
    """One line with a model's `summary` of what it corrected, or else each passage quoted.

    Code or a table that still stands, above its correction, needs no quoting.
    """
    body, until = learning.document.body, f"Until {today}, this document said"
    if summary and found:
        said = one_line(summary).removeprefix("that ").rstrip(".")
        see = f" See {markdown_link(source.title, source.path, learning.path)}." if source else ""
        return _listing(learning, CORRECTIONS, [f"{until} that {said}.{see}"])
    gone = (o for o in found if not (_has_code_or_table(o.old) and o.old.text in body))
    lines = [f"{until}: “{one_line(one.statements[0], 500)}”" for one in gone]
    return _listing(learning, CORRECTIONS, lines)


def with_warning(
    learning: Learning, found: Sequence[Disagreement], today: str, source: Learning | None = None
) -> Learning:
    """Words cannot tell which other passages rest on the old advice, so its readers are told."""
    link = (
        f" to agree with {markdown_link(source.title, source.path, learning.path)}"
        if source
        else ""
    )
    now = " and ".join(f"“{one.wording or one.statements[1]}”" for one in found)
    note = f"Corrected{link}: {now}. Any passage below that says otherwise is out of date."
    return _reread(learning, standing.annotated(learning, note, today))


def with_objection(
    learning: Learning, found: Sequence[Disagreement], source: Learning, today: str, warning: str
) -> Learning:
    """The advice stays, below a model's `warning` or else what the later learning says."""
    link = markdown_link(source.title, source.path, learning.path)
    said = " and ".join(f"“{one.statements[1].rstrip('.:')}”" for one in found[:_MOST_QUOTED])
    quoting = f"A later learning, {link}, contradicts advice below. It says: {said}."
    note = f"{warning} See {link}." if warning else quoting
    about = [one.old.text for one in found]
    return _reread(learning, standing.annotated(learning, note, today, about))


def with_unsettled(learning: Learning, found: Sequence[Disagreement]) -> Learning:
    """So that no reader takes two opposed passages for one piece of advice."""
    return _listing(learning, UNSETTLED, [str(one) for one in found])


def _has_code_or_table(passage: Passage) -> bool:
    """Whether it is such a block, or a list item with one inside."""
    inner = (block for line in passage.text.split("\n") for block in scan([line.strip()]))
    return any(kind in ("code", "table") for kind in (passage.kind, *(b.kind for b in inner)))


def _said(passage: Passage) -> str:
    if passage.kind in ("code", "table"):
        return f"\n\n{passage.text}\n\n"
    if "\n" in passage.text and passage.kind == "item":
        first, _, rest = ITEM.sub("", passage.text, count=1).partition("\n")
        return f"{first}\n{textwrap.dedent(rest)}"
    return unlabelled(passage.words)


def _as_continuation(text: str, lead: str) -> str:
    return re.sub(r"\n(?=.)", "\n" + " " * len(lead), text)


def _span(learning: Learning, passage: Passage) -> tuple[int, int]:
    """Its offsets in the text. One with a comment in it is not there as it reads: its block is."""
    assert passage.block
    lines, text = learning.document.source.lines, learning.document.source.text
    start, stop = (sum(len(line) + 1 for line in lines[:n]) for n in passage.block[1:3])
    at = text.find(passage.text, start, stop)
    return (at, at + len(passage.text)) if at >= 0 else (start, stop - 1)


def _spliced(learning: Learning, splices: list[Splice]) -> Learning:
    source = learning.document.source
    return _reread(learning, source.replaced(spliced(source.text, splices)))


def _listing(learning: Learning, heading: str, lines: Sequence[str]) -> Learning:
    blocks = (Block("item", number, number, f"- {line}") for number, line in enumerate(lines))
    items = [Passage(block.text, 0, Topic.OTHER, block, heading=heading) for block in blocks]
    edits = Additions(learning, Learning(Document.of(""), learning.folder)).edits(items)
    return _reread(learning, learning.document.source.edited(edits))


def _reread(learning: Learning, data: bytes) -> Learning:
    return Learning(Document.decode(data, learning.path), learning.folder)
