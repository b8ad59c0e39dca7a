"""Adding a rule to a rule file, or replacing one, so that it reads back with the same key."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from textwrap import indent

from curator.core.artifacts.keys import content_key
from curator.core.artifacts.model import Entry
from curator.core.artifacts.native.directives import is_pointer
from curator.core.artifacts.native.headings import (
    heading_for,
    label_for,
    outline_of,
    subject_terms,
    takes_any_rule,
)
from curator.core.artifacts.native.lead_ins import is_lead_in
from curator.core.artifacts.native.rules import SHARED, globs_in_heading, stated_rules
from curator.core.markdown.blocks import open_fence
from curator.core.markdown.document import Document, Section
from curator.core.markdown.inline import ends_in_colon, introduces
from curator.core.markdown.statements import BULLET, Statement
from curator.core.problems import Refusal
from curator.core.text.source import Edit, Source

_MARKERS = ("- ", "* ", "+ ")


def can_hold(rule: Entry) -> bool:
    return _as_bullet(rule, "-") is not None


def with_rules(source: Source, rules: Iterable[Entry], link: str = "") -> bytes:
    """The rules join the section of shared rules, which is made at the file's end if need be.

    With a Markdown `link` to where they come from, they are nested under that.
    """
    marker = _usual_marker(source)
    bullets = [line for rule in rules for line in _as_bullet(rule, marker) or ()]
    if link:
        bullets = [f"{marker} From {link}:", *(f"  {line}" for line in bullets)]
    return _with_bullets(source, SHARED, bullets)


def with_rules_placed(source: Source, rules: Sequence[Entry], headings: Mapping[str, str]) -> bytes:
    """Each under the heading that `headings` has for its key, or else under the one that fits.

    A rule that would not be read as the same rule there goes among the shared rules.
    """
    document = outline_of(source)
    own: dict[str, list[str]] = {}
    for place, text in stated_rules(document.source.text):
        own.setdefault(place.section.title, []).append(text)
    closed = {s.title for s in document.sections if not takes_any_rule(s)}
    given = {key: t for key, t in headings.items() if t not in closed or globs_in_heading(t)}
    wanted = {r.key: given.get(r.key) or heading_for(r, document, own) for r in rules}
    wanted = {rule.key: label_for(rule, wanted[rule.key], document) for rule in rules}
    # "Errors" and "Error handling" would be two new sections on one subject.
    known, new = {section.title for section in document.sections}, list[str]()
    for key, title in wanted.items():
        if title not in known and not globs_in_heading(title):
            about = set(subject_terms(title))
            wanted[key] = next((t for t in new if about.intersection(subject_terms(t))), title)
            new.append(wanted[key])
    placed = _with_sections(source, rules, wanted)
    read_back = set(_keys(Source.decode(placed, source.path).text))
    misread = [key for key in wanted if key not in read_back]
    return (
        _with_sections(source, rules, wanted | dict.fromkeys(misread, SHARED))
        if misread
        else placed
    )


def other_headings(source: Source, rule: Entry) -> list[str]:
    """Where else in its file the rule could stand. Nowhere, if its heading gives its scope."""
    outline = outline_of(source)
    stated = stated_rules(outline.source.text)
    own = [place.section for place, text in stated if content_key(text) == rule.key]
    if not own or not all(map(takes_any_rule, own)):
        return []
    fitting = (s for s in outline.sections if s.heading and takes_any_rule(s))
    return [section.title for section in fitting if section.title != own[0].title]


def _with_sections(source: Source, rules: Sequence[Entry], headings: Mapping[str, str]) -> bytes:
    marker, data = _usual_marker(source), source.data
    sections: dict[str, list[str]] = {}
    for rule in rules:
        bullets, lines = sections.setdefault(headings[rule.key], []), _as_bullet(rule, marker) or []
        if len(lines) > 1 and lines[0] in bullets:  # a lead-in such as "Never:" is written once
            at = bullets.index(lines[0]) + 1
            bullets[at:at] = lines[1:]
        else:
            bullets += lines
    for title, bullets in sections.items():
        data = _with_bullets(Source.decode(data, source.path), title, bullets)
    return data


def _with_bullets(source: Source, title: str, bullets: list[str]) -> bytes:
    """They join the section's own list. The section is made at the file's end if need be."""
    document = Document(source)
    is_curators = title == SHARED or bool(globs_in_heading(title))
    sections = (document if is_curators else outline_of(source)).sections
    named = (s for s in sections if s.title == title)
    section = next((s for s in named if takes_any_rule(s) or globs_in_heading(title)), None)
    if section and section.heading and not (section.blocks and open_fence(section.blocks[-1])):
        if (end := _end_of_list(section)) is not None:
            return source.edited([Edit.insert(end, bullets)])
        # A horizontal rule at its end closes the section.
        last = [block for block in (section.heading, *section.blocks) if block.kind != "rule"][-1]
        at = last.stop
        if last.kind == "item":
            # Further bullets would be taken for more of a list that is about something else.
            if is_curators:
                at = section.heading.stop
            else:
                bullets = _as_paragraphs(bullets)
        gap = [""] if source.lines[at : at + 1] not in ([], [""]) else []
        return source.edited([Edit.insert(at, ["", *bullets, *gap])])
    fence = open_fence(document.blocks[-1]) if document.blocks else None
    gap = [""] if source.lines and source.lines[-1].strip() else []
    lines = [*([fence] if fence else []), *gap, f"{_section_mark(document)} {title}", "", *bullets]
    return source.edited([Edit.insert(len(source.lines), lines)])


def _section_mark(document: Document) -> str:
    """That of the file's main sections: the highest level that it uses more than once."""
    levels = Counter(section.level for section in document.sections if section.heading)
    return "#" * min((level for level, times in levels.items() if times > 1), default=2)


def _as_paragraphs(bullets: list[str]) -> list[str]:
    lines: list[str] = []
    for line in bullets:
        lines += ["", line[2:]] if lines and line.startswith(_MARKERS) else [line[2:]]
    return lines


def _end_of_list(section: Section) -> int | None:
    """Of the first bulleted list that opens the section, or that no line introduces."""
    before = ""
    for is_list, run in groupby(section.blocks, lambda block: block.text[:2] in _MARKERS):
        blocks = list(run)
        if is_list and not introduces(before.rpartition("\n")[2]):
            *others, last = blocks
            # A closing "See CONTRIBUTING.md" stays last.
            return others[-1].stop if others and is_pointer(last.text[2:]) else last.stop
        before = blocks[-1].text
    return None


def without_rule(source: Source, rule: Entry) -> bytes:
    return source.edited(Edit(place.start, place.stop, ()) for place in _places(source, rule))


def _places(source: Source, rule: Entry) -> list[Statement]:
    places = [place for place, text in stated_rules(source.text) if content_key(text) == rule.key]
    for place in places:
        if place.has_bullets or ends_in_colon(place.text):
            message = "this rule introduces the lines below it; edit them together by hand"
            raise Refusal("cannot-adopt", message, source.path, place.start + 1)
    return places


def with_rule_replaced(source: Source, old: Entry, new: Entry) -> bytes:
    """In the old rule's place if it means the same there; else among the shared rules."""
    stated, places = list(stated_rules(source.text)), _places(source, old)
    removals = [Edit(place.start, place.stop, ()) for place in places]
    first = places[0]
    bullet = BULLET.match(source.lines[first.start])
    lines = f"{bullet[0] if bullet else ''}{new.text}".split("\n")
    in_place = source.edited([Edit(first.start, first.stop, lines), *removals[1:]])
    wanted = {content_key(text) for _, text in stated} - {old.key} | {new.key}
    is_one_rule = not new.detail and not is_lead_in(lines[0][bullet.end() if bullet else 0 :])
    if is_one_rule and set(_keys(Source.decode(in_place, source.path).text)) == wanted:
        return in_place
    return with_rules(Source.decode(source.edited(removals), source.path), [new])


def _as_bullet(rule: Entry, marker: str) -> list[str] | None:
    """With its detail. A lead-in becomes a bullet of its own, and so reaches no other rule."""
    first, _, rest = rule.text.partition("\n")
    forms = [f"{marker} {first}\n  {marker} {rest}"] if rest and is_lead_in(first) else []
    for form in (*forms, f"{marker} {rule.text}"):
        if list(_keys(f"## {SHARED}\n\n{form}\n")) == [rule.key]:
            gap = [""] if rule.detail and not BULLET.match(rule.detail) else []
            margin = "  " * (1 if form == f"{marker} {rule.text}" else 2)
            return [*form.split("\n"), *gap, *indent(rule.detail, margin).splitlines()]
    return None


def _keys(text: str) -> Iterator[str]:
    return (content_key(wording) for _, wording in stated_rules(text))


def _usual_marker(source: Source) -> str:
    markers = Counter(line[0] for line in source.lines if line.startswith(_MARKERS))
    return markers.most_common(1)[0][0] if markers else "-"
