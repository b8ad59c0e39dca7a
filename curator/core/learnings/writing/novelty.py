"""Which of a draft's passages an update takes, and which a consolidation does."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from curator.core.learnings.disagreements.finding import disagreements
from curator.core.learnings.learning import Learning
from curator.core.learnings.overlap.result import Judged
from curator.core.learnings.passages import Passage, lead_ins
from curator.core.learnings.topics import Topic
from curator.core.learnings.writing.known import Known, bare
from curator.core.learnings.writing.placing import introduced_lists
from curator.core.learnings.writing.remarks import is_diary, is_status
from curator.core.learnings.writing.style import is_numbered
from curator.core.problems import Json

_SHORT_LEAD_IN = 6


@dataclass(frozen=True)
class Offer:
    """
    echo: the document's passage that already says this, if one does.
    contradicts: the document's words that this says are wrong.
    """

    passage: Passage
    taken: bool
    echo: Passage | None = None
    contradicts: str = ""

    @property
    def id(self) -> str:
        return hashlib.sha256(self.passage.words.encode()).hexdigest()[:6]

    def to_json(self) -> Json:
        return {
            "id": self.id,
            **self.passage.to_json(),
            "topic": self.passage.topic.value,
            "taken": self.taken,
            "already_said_on_line": self.echo.line if self.echo else None,
            "contradicts": self.contradicts or None,
        }


def offers(draft: Learning, document: Learning, judged: Judged | None = None) -> list[Offer]:
    """The draft's passages, each once.

    A model's word on a passage holds. Without one, a paragraph that has any news is taken whole,
    less what the document says in the same words: a sentence may need any of those around it.
    """
    known, passages = Known(document), offered(draft)
    firsts = {passage.topic: passage for passage in reversed(passages)}.values()
    openers = {passage for passage in firsts if passage.kind != "item"}
    said = judged.news if judged else {}
    opposed = {d.new.words: d.old.words for d in disagreements(document, draft, judged)}
    unjudged = [
        p for p in passages if p.words not in said and not is_status(p) and not _is_title(p, draft)
    ]
    news = {p for p in unjudged if not is_diary(p) and known.is_news(p, opens_topic=p in openers)}
    # Alone, a lead-in is worth taking only if it says something besides.
    taken = {p for p in news if not p.introduces or len(p.words.split()) > _SHORT_LEAD_IN}
    blocks = {passage.block for passage in taken if passage.block}
    taken |= {p for p in unjudged if p.block in blocks and not known.has(p.words)}
    taken |= {p for p in passages if said.get(p.words) or p.words in opposed}
    if not judged and is_second_account([Offer(p, p in taken) for p in passages]):
        # It goes in as one piece, where a step or an item that is left out would be a gap.
        taken |= {passage for passage in unjudged if passage.block}
    taken |= _lead_ins_for(taken, passages, document)
    return [
        Offer(p, p in taken, None if p in taken else known.closest(p), opposed.get(p.words, ""))
        for p in passages
    ]


def is_second_account(found: Sequence[Offer]) -> bool:
    """Whether what is taken tells the whole lesson again, in other words.

    Spread under the document's headings, each part would repeat the passage above it.
    """
    taken = [offer.passage for offer in found if offer.taken and offer.passage.block]
    topics = {passage.topic for passage in taken}
    return 2 * len(taken) > len(found) and len(topics) > 2


def everything_else(removed: Learning, document: Learning) -> list[Offer]:
    """Each block of `removed` that `document` does not hold word for word, reworded ones too."""
    known, body = Known(document), bare(removed.document.body)
    needed = {passage for passage in removed.passages if not known.has(passage.words)}
    needed = _with_their_blocks(needed, removed.passages)
    led = lead_ins(removed.passages)
    # A lead-in is not left with nothing after it, even if the document has all that it announces.
    stranded = needed.intersection(led.values()) - {led[p] for p in needed if p in led}
    needed |= {passage for passage, lead in led.items() if lead in stranded}
    needed |= _lead_ins_for(needed, removed.passages, document)
    found = []
    for passage in filter(needed.__contains__, removed.passages):
        if not passage.block and passage.words == removed.title:
            also = replace(passage, text=f"Also recorded as “{removed.title}”.")
            found.append(Offer(also, bool(removed.document.stated_title)))
        elif passage.block or bare(passage.words) not in body:
            echo = None if known.is_news(passage) else known.closest(passage)
            found.append(Offer(passage, True, echo))
    return found


def _with_their_blocks(needed: set[Passage], passages: Sequence[Passage]) -> set[Passage]:
    """A sentence moves with its paragraph, and a step with its whole procedure."""

    def unit(passage: Passage) -> object:
        is_step = passage.kind == "item" and is_numbered(passage.text)
        return ("steps", passage.heading) if is_step else passage.block or passage

    runs = (set(run) for _, run in groupby(passages, key=unit))
    return {passage for run in runs if run & needed for passage in run}


def offered(draft: Learning) -> list[Passage]:
    """A header's values mostly repeat the body, and its title is never added."""
    in_body = {passage.topic for passage in draft.passages if passage.block}
    found: dict[str, Passage] = {}
    for passage in draft.passages:
        if passage.block or (passage.topic not in in_body and passage.words != draft.title):
            found.setdefault(bare(passage.words), passage)
    return list(found.values())


def _is_title(passage: Passage, draft: Learning) -> bool:
    """A note's first line, standing alone above the rest, is its title even with a full stop."""
    block, blocks = passage.block, draft.document.blocks
    if block is None or block != blocks[0] or len(blocks) < 3 or passage.topic is not Topic.PROBLEM:
        return False
    return block.text.strip() == passage.text and passage.words.rstrip(".。") == draft.title


def _lead_ins_for(
    taken: set[Passage], passages: Sequence[Passage], document: Learning
) -> set[Passage]:
    """Items need none if the document has a list under those very words for them to join."""
    lists = introduced_lists(document)
    return {
        lead
        for passage, lead in lead_ins(passages).items()
        if passage in taken and not (passage.kind == "item" and bare(lead.words) in lists)
    }
