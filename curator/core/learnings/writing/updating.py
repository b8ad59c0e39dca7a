"""Adding passages to a document, each under the heading where it belongs. Nothing is removed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from curator.core.learnings.learning import Learning
from curator.core.learnings.passages import Passage, all_sorted, lead_ins, title_heading, unlabelled
from curator.core.learnings.topics import ORDER, Topic, says_more, topic_of
from curator.core.learnings.writing import placing
from curator.core.learnings.writing.header import header_edits
from curator.core.learnings.writing.known import bare
from curator.core.learnings.writing.style import Style, is_listed, is_numbered
from curator.core.markdown import carrying
from curator.core.markdown.blocks import Block
from curator.core.markdown.document import Document, Section
from curator.core.store.layout import OWN
from curator.core.text.source import Edit


def updated(
    target: Learning,
    draft: Learning,
    passages: Sequence[Passage],
    today: str,
    *,
    is_whole: bool = False,
) -> bytes:
    """The target's bytes with these passages of `draft` added, and with its keywords.

    `is_whole` is for a document that is folded in: its paragraphs, its steps and a heading such as
    "Step 2: retry" stay what they were.
    """
    source = target.document.source
    if not passages:
        return source.data
    body = Additions(target, draft, is_whole=is_whole).edits(passages)
    return source.edited([*header_edits(target, draft, today), *body])


def with_account(
    target: Learning, draft: Learning, passages: Sequence[Passage], today: str, title: str = ""
) -> bytes:
    """With these passages of `draft` as one dated section, in their own order."""
    day = draft.document.fields.text("date", "created")[:10] or today
    # "Update" would read as if the problem had come back.
    section = title or f"Another account ({day})"
    body = Additions(target, draft, is_whole=True, section=section).edits(passages)
    return target.document.source.edited([*header_edits(target, draft, today), *body])


class Additions:
    """With a `section`, all passages go into a new one of that title."""

    def __init__(
        self, target: Learning, draft: Learning, *, is_whole: bool = False, section: str = ""
    ) -> None:
        self._section = section
        self._target, self._draft, self._is_whole = target, draft, is_whole
        self._style = Style.of(target.document)
        self._sections = placing.headed_sections(target)
        self._section_of = {b: s for s in draft.document.sections for b in s.blocks}
        self._lead_ins = lead_ins(draft.passages)
        self._introduced = {passage.block for passage in lead_ins(target.passages)}

    def edits(self, passages: Sequence[Passage]) -> Iterator[Edit]:
        """The passages in their places, and at the end the definitions that they need."""
        target, draft = self._target.document, self._draft.document
        defined = carrying.definitions(draft).values()
        if not defined:
            yield from self._placed(passages)
            return
        own_lines = {number + 1 for definition in defined for number in definition.lines}
        edits = list(self._placed([p for p in passages if p.line not in own_lines]))
        texts = ["\n".join(edit.lines) for edit in edits]
        # A document that is folded in goes, so a footnote that stayed behind would be lost.
        goes = self._is_whole and not self._section
        texts += [f"[{d.label}]" for d in defined if goes and d.label.startswith("^")]
        # The passages' links are written for the target already, and so are all of a draft's.
        is_draft = draft.path.startswith(f"{OWN}/")
        origin = draft if is_draft else carrying.moved_to(draft, target.path)
        carried = carrying.carry(texts, Document.of(origin.source.text, target.path), target)
        for edit, text in zip(edits, carried.texts, strict=False):
            yield replace(edit, lines=text.split("\n"))
        yield from carrying.appending(target, carried.definitions)

    def _placed(self, passages: Sequence[Passage]) -> Iterator[Edit]:
        if self._section:
            at = placing.end_of(self._target)
            at = (
                placing.place_for(self._target, self._sections, Topic.OTHER)
                if self._sections
                else at
            )
            yield self._insertion(at, self._new_section(self._section, passages))
            return
        lists, taken = placing.introduced_lists(self._target), set(passages)
        joining: dict[Block, list[Passage]] = defaultdict(list)
        others: list[Passage] = []
        for passage in passages:
            lead = self._lead_ins.get(passage) if passage.kind == "item" else None
            last = lists.get(bare(lead.words)) if lead and lead not in taken else None
            (joining[last] if last else others).append(passage)
        for last, items in joining.items():
            yield Edit.insert(last.stop, self._style.blocks(items, last))
        if others and self._sections:
            yield from self._under_headings(others)
        elif others:
            yield Edit.insert(placing.end_of(self._target), self._laid_out(others, "", 1))

    def _under_headings(self, passages: Sequence[Passage]) -> Iterator[Edit]:
        target, sections = self._target, self._sections
        sorted_as = {passage: passage for passage in passages} | all_sorted(self._draft.passages)
        if self._is_whole:  # a subsection stays in its section, whatever its own title suggests
            sorted_as |= {p: self._as_in_top_section(p) for p in passages if self._parts_of(p)[1:]}
        homes: dict[Section | str, list[Passage]] = defaultdict(list)
        for passage in sorted(passages, key=lambda p: _rank(sorted_as[p])):
            homes[placing.home_of(target, sections, sorted_as[passage])].append(passage)
        # Additions to a section come before a new section at the same line.
        for home, added in sorted(homes.items(), key=lambda pair: isinstance(pair[0], str)):
            if isinstance(home, str):
                at = placing.place_for(target, sections, sorted_as[added[0]].topic)
                lines = self._new_section(home, added)
            else:
                section = home if self._is_whole else placing.narrowed(home, sections, added)
                last = placing.last_block(section)
                at, lines = last.stop, self._laid_out(added, section.title, section.level, last)
            yield self._insertion(at, lines)

    def _new_section(self, title: str, passages: Sequence[Passage]) -> list[str]:
        body = self._laid_out(passages, title, self._style.heading_level)
        return ["", *self._style.heading(title), *body[1:]]

    def _insertion(self, at: int, lines: list[str]) -> Edit:
        following = self._target.document.lines[at : at + 1]
        return Edit.insert(at, [*lines, ""] if "".join(following).strip() else lines)

    def _laid_out(
        self, added: Sequence[Passage], title: str, level: int, after: Block | None = None
    ) -> list[str]:
        """A document that is folded in keeps its subheadings, in their order and depth."""
        groups = [
            (parts, list(run)) for parts, run in groupby(added, lambda p: self._kept(p, title))
        ]
        lines = self._blocks([p for parts, run in groups if not parts for p in run], after)
        above: Sequence[Section] = ()
        for parts, run in (group for group in groups if group[0]):
            for depth, part in enumerate(parts, 1):
                if part not in above:
                    heading = self._style.heading(part.title, level + depth)
                    lines += heading if lines[-1:] == [""] else ["", *heading]
            lines, above = lines + self._blocks(run)[1:], parts
        return lines

    def _parts_of(self, passage: Passage) -> list[Section]:
        """The sections of the draft that it stands in, the outermost first."""
        section = self._section_of.get(passage.block) if passage.block else None
        title = title_heading(self._draft.document)
        lineage = section.lineage() if section else ()
        return [s for s in lineage if s.heading and s.heading != title][::-1]

    def _as_in_top_section(self, passage: Passage) -> Passage:
        title = self._parts_of(passage)[0].title
        return replace(passage, topic=topic_of(title) or Topic.OTHER, heading=title)

    def _kept(self, passage: Passage, home: str) -> list[Section]:
        parts = self._parts_of(passage) if self._is_whole else []
        is_implied = (
            parts
            and not self._section
            and (parts[0].title == home or not says_more(parts[0].title))
        )
        return parts[1:] if is_implied else parts

    def _blocks(self, passages: Sequence[Passage], after: Block | None = None) -> list[str]:
        if not passages:
            return []
        is_after_list = after is not None and after.kind == "item"
        joins = after is not None and is_after_list and self._may_join(passages[0], after)
        parted = list(self._parted(passages, is_after_list and not joins))
        return self._style.blocks(parted, after if joins else None, lists_prose=not self._is_whole)

    def _may_join(self, passage: Passage, last_item: Block) -> bool:
        """A list with a lead-in means what that says, and steps are those of one procedure."""
        if passage.topic is Topic.RELATED and is_listed(passage):
            return True
        if last_item in self._introduced:
            return False
        if self._is_whole:
            return not is_numbered(last_item.text) and not is_numbered(passage.text)
        return is_listed(passage) or not is_numbered(last_item.text)

    def _parted(self, passages: Sequence[Passage], is_after_other_list: bool) -> Iterator[Passage]:
        """With a line before a list that Markdown would run on from another, and no idle colon."""
        taken = set(passages)
        announced = {self._lead_ins.get(passage) for passage in passages}
        idle = taken.intersection(self._lead_ins.values()) - announced
        lead = None
        for passage in passages:
            is_other = is_after_other_list or (lead and lead != self._lead_ins.get(passage))
            if is_listed(passage) and is_other:
                yield self._opener()
            is_after_other_list = False
            lead = self._lead_ins.get(passage) if passage.kind == "item" else None
            lead = lead if lead in taken else None
            yield self._reworded(passage, passage in idle)

    def _opener(self) -> Passage:
        text = f"From “{self._draft.title}”:" if self._is_whole else "Also:"
        return Passage(text, 0, Topic.OTHER, Block("paragraph", 0, 0, text))

    def _reworded(self, passage: Passage, is_idle_lead_in: bool) -> Passage:
        text = passage.text
        if passage.kind == "paragraph" and not passage.heading and not self._is_whole:
            text = unlabelled(text) if self._sections else text
        if is_idle_lead_in and text.endswith(":"):
            text = f"{text[:-1]}."
        return replace(passage, text=text)


def _rank(passage: Passage) -> tuple[int, bool]:
    """A header's sentence, such as the title, follows the text on its topic."""
    return ORDER.index(passage.topic), not passage.block and not is_listed(passage)
