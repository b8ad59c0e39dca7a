"""Where in a document a passage belongs."""

from collections.abc import Sequence
from itertools import takewhile

from curator.core.learnings.dialects import HEADINGS, Track
from curator.core.learnings.learning import Learning
from curator.core.learnings.passages import Passage, lead_ins, section_topic, title_heading
from curator.core.learnings.topics import ORDER, Topic, plain_heading, topic_of
from curator.core.learnings.writing.known import bare
from curator.core.learnings.writing.style import is_listed
from curator.core.markdown.blocks import Block, open_fence
from curator.core.markdown.document import Section
from curator.core.markdown.inline import ends_in_colon
from curator.core.text.terms import term_set

_NEXT_BEST = {Topic.SYMPTOMS: Topic.PROBLEM, Topic.PROBLEM: Topic.SYMPTOMS}


def introduced_lists(document: Learning) -> dict[str, Block]:
    """The last item of each list that a sentence introduces, by that sentence."""
    led = lead_ins(document.passages).items()
    return {bare(lead.words): p.block for p, lead in led if p.block and p.kind == "item"}


def headed_sections(target: Learning) -> list[Section]:
    title = title_heading(target.document)
    return [s for s in target.document.sections if s.heading and s.heading != title]


def home_of(target: Learning, sections: Sequence[Section], passage: Passage) -> Section | str:
    """The section for this passage, or the title of one to add."""
    own = plain_heading(passage.heading)
    is_named = passage.topic is Topic.OTHER or topic_of(passage.heading) == passage.topic
    for section in sections:
        if own and is_named and plain_heading(section.title) == own:
            return section
    usual = HEADINGS[target.track].get(passage.topic)
    # A list of symptoms would read as something else in the middle of a problem's story.
    next_best = _NEXT_BEST.get(passage.topic) if not is_listed(passage) else None
    for topic in (passage.topic, next_best):
        fitting = [
            s for s in sections if topic_of(s.title) == topic == section_topic(target.document, s)
        ]
        if fitting and topic not in (None, Topic.OTHER):
            return min(fitting, key=lambda section: section.level)
    is_english = all(section.title.isascii() for section in sections)
    if is_named and passage.heading and not (usual and is_english):
        return passage.heading
    return usual or HEADINGS[Track.BUG].get(passage.topic, "Notes")


def narrowed(home: Section, sections: Sequence[Section], passages: Sequence[Passage]) -> Section:
    """A section that only holds subsections passes text on to the one whose title it speaks of."""
    if last_block(home) != home.heading:
        return home
    terms = frozenset().union(*(passage.terms for passage in passages))
    parts = (section for section in sections if section.parent == home)
    return max([home, *parts], key=lambda s: 0 if s == home else len(term_set(s.title) & terms))


def place_for(target: Learning, sections: Sequence[Section], topic: Topic) -> int:
    """The line for a new section: after the last one that a template puts before it."""
    top = min(section.level for section in sections)
    last = None
    for section in sections:
        owner = next((s for s in section.lineage() if s.level == top), section)
        if ORDER.index(topic_of(owner.title) or Topic.OTHER) <= ORDER.index(topic):
            last = section
    if last is not None:
        return _closed_blocks(last)[-1].stop
    above = takewhile(lambda block: block != sections[0].heading, target.document.blocks)
    return max([block.stop for block in above] + [target.document.fields.end])


def last_block(section: Section) -> Block:
    """What additions follow. They never part a closing colon from what it introduces."""
    blocks = _closed_blocks(section)
    while blocks[-1].kind == "paragraph" and ends_in_colon(blocks[-1].visible):
        blocks.pop()
    return blocks[-1]


def end_of(target: Learning) -> int:
    stops = [block.stop for block in target.document.blocks if not open_fence(block)]
    return max([*stops, target.document.fields.end])


def _closed_blocks(section: Section) -> list[Block]:
    """With its heading; without a closing rule, or a fence that would swallow what follows."""
    assert section.heading
    return [section.heading, *(b for b in section.blocks if b.kind != "rule" and not open_fence(b))]
