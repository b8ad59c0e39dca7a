"""A new learning's text: the draft's own words, laid out as the base's other learnings are."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby, takewhile
from operator import itemgetter
from typing import Any

from curator.core.learnings.dialects import HEADINGS, Dialect, Track
from curator.core.learnings.learning import Learning
from curator.core.learnings.passages import Passage, title_heading
from curator.core.learnings.topics import ORDER, Topic, is_usual_heading, topic_of
from curator.core.learnings.writing import claims
from curator.core.learnings.writing.filing import Filing
from curator.core.learnings.writing.linking import with_links
from curator.core.learnings.writing.style import Style
from curator.core.learnings.writing.updating import Additions
from curator.core.markdown.blocks import open_fence
from curator.core.markdown.carrying import definitions
from curator.core.markdown.document import Document
from curator.core.markdown.header_edits import quoted, set_field
from curator.core.text.source import Edit


def created(
    draft: Learning, filing: Filing, linked: Sequence[Learning], disclaimed: Sequence[Passage]
) -> bytes:
    if filing.is_finished:
        text = _edited(draft, [*_completing(draft, filing.fields), *_tidying(draft, disclaimed)])
    else:
        has_headings = any(passage.heading for passage in draft.passages)
        body = (
            _own_layout(draft, filing, disclaimed)
            if has_headings
            else _headed_notes(draft, disclaimed)
        )
        text = _with_header(filing.fields, f"# {filing.title}\n\n{body.strip(chr(10))}")
    new = Learning(Document.of(text.rstrip("\n") + "\n", filing.path), draft.folder)
    closing = Additions(new, draft).edits([*map(claims.disclaimed, disclaimed)])
    new = Learning(Document.of(_edited(new, closing), filing.path), draft.folder)
    return with_links(new, linked, filing.habits.related_heading)


def _edited(learning: Learning, edits: Iterable[Edit]) -> str:
    """As text, whatever encoding and line ends the draft was saved with."""
    return Document.of(learning.document.source.text).source.edited(edits).decode()


def _completing(draft: Learning, fields: dict[str, Any]) -> Iterator[Edit]:
    header = draft.document.fields
    for key, value in fields.items():
        if isinstance(value, list):
            at = header.spans.get(key, range(header.closing, header.closing))
            lines = [f"{key}:", *(f"  - {quoted(entry)}" for entry in value)]
            yield Edit(at.start, at.stop, [header.indent + line for line in lines])
        else:
            yield set_field(header, key, str(value))


def _tidying(draft: Learning, left_out: Sequence[Passage]) -> Iterator[Edit]:
    """Takes out the passages that are `left_out`, and closes a fence that is open."""
    document = draft.document
    for block in document.blocks:
        if any(passage.block == block for passage in left_out):
            rest = [p for p in draft.passages if p.block == block and p not in left_out]
            yield Edit(block.start, block.stop, Style.of(document).blocks(rest)[1:])
        elif fence := open_fence(block):
            yield Edit.insert(block.stop, [fence])


def _own_layout(draft: Learning, filing: Filing, left_out: Sequence[Passage]) -> str:
    """The body as it was written, less its header and title.

    Only keystone's template is imposed: moved below the fix, a cause reads as if it still held.
    """
    document = draft.document
    edits = [Edit(document.fields.opening, document.fields.end, []), *_tidying(draft, left_out)]
    if title := title_heading(document):
        edits.append(Edit(title.start, title.stop, []))
    body = _edited(draft, edits)
    is_keystone = filing.dialect is Dialect.KEYSTONE
    return _in_template_order(Document.of(body), draft.track) if is_keystone else body


def _in_template_order(body: Document, track: Track) -> str:
    """Sections with the usual English headings get the template's words, and its order."""
    level = min((block.level for block in body.blocks if block.kind == "heading"), default=0)
    headings = [block for block in body.blocks if level and block.level == level]
    if not headings or not all(heading.text.isascii() for heading in headings):
        return body.source.text
    topics = [topic_of(heading.text) for heading in headings]
    ends = [*(heading.start for heading in headings[1:]), len(body.lines)]
    sections, rank = [], 0
    for heading, topic, end in zip(headings, topics, ends, strict=True):
        lines = body.lines[heading.start : end]
        usual = HEADINGS[track].get(topic) if topic else None
        if usual and topics.count(topic) == 1 and is_usual_heading(heading.text):
            lines[: heading.stop - heading.start] = [f"{'#' * level} {usual}"]
        rank = ORDER.index(topic) if topic else rank  # an unknown section stays with the one above
        sections.append((rank, "\n".join(lines).rstrip()))
    opening = "\n".join(body.lines[: headings[0].start]).rstrip()
    return "\n\n".join([opening, *(text for _, text in sorted(sections, key=lambda s: s[0]))])


def _headed_notes(draft: Learning, left_out: Sequence[Passage]) -> str:
    """Free notes get headings, but keep their order: a sentence may need those before it."""
    style = replace(Style.of(draft.document), heading_level=2, blank_below_heading=True)
    headings = HEADINGS[Track.BUG] | HEADINGS[draft.track]
    defining = [number for found in definitions(draft.document).values() for number in found.lines]
    passages = [
        p for p in draft.passages if p.block and p not in left_out and p.line - 1 not in defining
    ]
    topics = list(dict.fromkeys(passage.topic for passage in passages))
    if Topic.SOLUTION not in takewhile(lambda topic: topic is not Topic.ROOT_CAUSE, topics):
        headings[Topic.ROOT_CAUSE] = "Root Cause"  # "Why This Works" needs a solution above it
    # A return to an earlier topic stays in the section that it interrupts.
    sections = accumulate((topics.index(passage.topic) for passage in passages), max)
    lines: list[str] = []
    for section, group in groupby(zip(sections, passages, strict=True), key=itemgetter(0)):
        topic = topics[section]
        title = headings.get(topic) or ("Notes" if topic is Topic.OTHER else topic.capitalize())
        lines += ["", *style.heading(title), *style.blocks([p for _, p in group])[1:]]
    return "\n".join([*lines, "", *(draft.document.lines[number] for number in defining)])


def _with_header(fields: dict[str, Any], body: str) -> str:
    import frontmatter
    import yaml

    class Dumper(yaml.SafeDumper):
        """Keywords stay on one line, which is all that keystone's own reader takes."""

        def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
            super().increase_indent(flow, False)

    Dumper.add_representer(
        tuple, lambda d, items: d.represent_sequence("tag:yaml.org,2002:seq", items, True)
    )
    post = frontmatter.Post(body)
    post.metadata = fields
    return frontmatter.dumps(post, Dumper=Dumper, sort_keys=False, width=10_000) + "\n"
