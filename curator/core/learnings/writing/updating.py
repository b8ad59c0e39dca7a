"""Adding passages to a document, each under the heading where it belongs. Nothing is removed."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from curator.core.learnings.dialects import HEADINGS, MAX_TAGS, Dialect, Track
from curator.core.learnings.learning import Learning
from curator.core.learnings.passages import Passage, section_topic, title_heading
from curator.core.learnings.topics import ORDER, Topic, is_usual_heading, plain_heading, topic_of
from curator.core.learnings.writing.style import Style
from curator.core.markdown.blocks import Block, open_fence
from curator.core.markdown.document import Section
from curator.core.markdown.header_edits import extend_list, set_field
from curator.core.text.names import slugify
from curator.core.text.source import Edit

_NEXT_BEST = {Topic.SYMPTOMS: Topic.PROBLEM, Topic.PROBLEM: Topic.SYMPTOMS}


def updated(
    target: Learning,
    draft: Learning,
    passages: Sequence[Passage],
    today: str,
    *,
    with_subheadings: bool = False,
) -> bytes:
    """The target's bytes with these passages of `draft` added, and with its keywords.

    `with_subheadings` keeps a heading such as "Step 2: retry" above the passages that it had.
    """
    source = target.document.source
    if not passages:
        return source.data
    body = body_edits(target, passages, with_subheadings)
    return source.edited([*_header_edits(target, draft, today), *body])


def _header_edits(target: Learning, draft: Learning, today: str) -> Iterator[Edit]:
    header = target.document.header
    if header is None or not header.closed:  # where an open header ends is only a guess
        return
    key = "tags" if "tags" in header or target.dialect is Dialect.COMPOUND else "keywords"
    known = {slugify(keyword) for keyword in target.keywords}
    new = list(dict.fromkeys(slugify(k) for k in draft.keywords if slugify(k) not in known))
    if target.dialect is Dialect.COMPOUND:
        new = new[: max(MAX_TAGS - len(known), 0)]
    if key in header or target.dialect is not Dialect.PLAIN:  # else it would change the dialect
        yield from filter(None, [extend_list(header, key, new)])
    moves_date = target.dialect is Dialect.KEYSTONE
    yield set_field(header, "date" if moves_date else "last_updated", today)


def body_edits(
    target: Learning, passages: Sequence[Passage], with_subheadings: bool = False
) -> Iterator[Edit]:
    document, style = target.document, Style.of(target.document)
    sections = [s for s in document.sections if s.heading and s.heading != title_heading(document)]

    def laid_out(
        added: Sequence[Passage], title: str, level: int, after: Block | None = None
    ) -> list[str]:
        if not with_subheadings:
            return style.blocks(added, after)
        groups: dict[str, list[Passage]] = {"": []}
        for passage in added:
            says_more = passage.heading != title and not is_usual_heading(passage.heading)
            groups.setdefault(passage.heading if says_more else "", []).append(passage)
        lines = style.blocks(groups.pop(""), after)
        for subheading, group in groups.items():
            lines += ["", *style.heading(subheading, level + 1), *style.blocks(group)[1:]]
        return lines

    if not sections:
        yield Edit.insert(_end(target), laid_out(passages, "", 1))
        return
    homes: dict[Section | str, list[Passage]] = {}
    for passage in sorted(passages, key=lambda passage: ORDER.index(passage.topic)):
        homes.setdefault(_home(target, sections, passage), []).append(passage)
    # Additions to a section come before a new section at the same line.
    for home, added in sorted(homes.items(), key=lambda pair: isinstance(pair[0], str)):
        if isinstance(home, str):
            at = _place_for(target, sections, added[0].topic)
            lines = ["", *style.heading(home), *laid_out(added, home, style.heading_level)[1:]]
        else:
            last = _last_block(home)
            at, lines = last.stop, laid_out(added, home.title, home.level, last)
        is_followed = at < len(document.lines) and document.lines[at].strip()
        yield Edit.insert(at, [*lines, ""] if is_followed else lines)


def _home(target: Learning, sections: Sequence[Section], passage: Passage) -> Section | str:
    """The section for this passage, or the title of one to add."""
    own = plain_heading(passage.heading)
    is_named = passage.topic is Topic.OTHER or topic_of(passage.heading) == passage.topic
    for section in sections:
        if own and is_named and plain_heading(section.title) == own:
            return section
    usual = HEADINGS[target.track].get(passage.topic)
    for topic in (passage.topic, _NEXT_BEST.get(passage.topic)):
        fitting = [
            s for s in sections if topic_of(s.title) == topic == section_topic(target.document, s)
        ]
        if fitting and topic not in (None, Topic.OTHER):
            return min(fitting, key=lambda section: section.level)
    is_english = all(section.title.isascii() for section in sections)
    if is_named and passage.heading and not (usual and is_english):
        return passage.heading
    return usual or HEADINGS[Track.BUG].get(passage.topic, "Notes")


def _place_for(target: Learning, sections: Sequence[Section], topic: Topic) -> int:
    """The line for a new section: after the last one that a template puts before it."""
    top = min(section.level for section in sections)
    last = None
    for section in sections:
        owner = next((s for s in section.lineage() if s.level == top), section)
        if ORDER.index(topic_of(owner.title) or Topic.OTHER) <= ORDER.index(topic):
            last = section
    if last is not None:
        return _last_block(last).stop
    above = takewhile(lambda block: block != sections[0].heading, target.document.blocks)
    return max([block.stop for block in above] + [target.document.fields.end])


def _last_block(section: Section) -> Block:
    """Additions go above a closing rule, and above a fence that would swallow them."""
    blocks = [b for b in section.blocks if b.kind != "rule" and not open_fence(b)]
    assert section.heading
    return blocks[-1] if blocks else section.heading


def _end(target: Learning) -> int:
    stops = [block.stop for block in target.document.blocks if not open_fence(block)]
    return max([*stops, target.document.fields.end])
