"""Which section of a rule file a new rule belongs in."""

import re
from collections.abc import Mapping, Sequence
from itertools import chain, pairwise

from curator.core.artifacts.model import Entry
from curator.core.artifacts.native.directives import WORD_FOR_RULES
from curator.core.artifacts.native.languages import LANGUAGES
from curator.core.artifacts.native.lead_ins import is_lead_in
from curator.core.artifacts.native.rules import SHARED, globs_in_heading
from curator.core.judge.stance import read_stance
from curator.core.judge.vocabulary import COMMON, canonical
from curator.core.markdown.document import Document, Section
from curator.core.markdown.inline import without_emphasis
from curator.core.markdown.links import CODE_SPAN
from curator.core.text.source import Source
from curator.core.text.terms import count_terms, term_set

_OPENING, _LONGEST_NAME = 4, 4
_LABEL_LEVEL = 6
_LABEL = re.compile(r"\*\*([^*:]+):?\*\*:?\s*")
_AND = re.compile(r" and | & |, ")
_NUMBER_OR_ASIDE = re.compile(r"\d+[.)] | \(.*\)$")
_ANY_SUBJECT = COMMON - term_set("styling") | term_set(
    "agent best common core general key note purpose shared"
)


def outline_of(source: Source) -> Document:
    """With each bold label above a list as a heading, which is what it stands for.

    The lines keep their numbers, so a place in it is one in `source`.
    """
    lines, blocks = list(source.lines), Document(source).blocks
    for block, following in pairwise(blocks):
        label = _LABEL.fullmatch(lines[block.stop - 1])
        if label and block.kind == "paragraph" and following.kind == "item":
            lines[block.stop - 1] = f"{'#' * _LABEL_LEVEL} {label[1]}"
    return Document.of("\n".join(lines) + "\n", source.path)


def label_for(rule: Entry, title: str, outline: Document) -> str:
    """Of a section that is made of labelled lists, the one that suits; else `title` itself."""
    labels = [
        section
        for section in outline.sections
        if section.level == _LABEL_LEVEL and section.parent and section.parent.title == title
        if takes_any_rule(section) and all(b.kind != "item" for b in section.parent.blocks)
    ]
    about = {*opening_terms(rule.text)}.union(*map(_subjects_of, subject_headings(rule)))
    on_subject = (label.title for label in labels if about & _subjects_of(label.title))
    general = (label.title for label in labels if not subject_terms(label.title))
    return next(chain(on_subject, general), title)


def heading_for(rule: Entry, document: Document, own: Mapping[str, Sequence[str]]) -> str:
    """The file's section on the rule's subject; else the rule's own heading, if that names one.

    A rule with no subject of its own joins the file's general rules. `own` has the file's rules
    by the title of their section.
    """
    if not any(context.heading not in ("", SHARED) for context in rule.contexts):
        return SHARED
    said, headings = set(opening_terms(rule.text)), subject_headings(rule)
    subjects = {subject_terms(heading)[0] for heading in headings}
    # Any holder's heading may find a section that is there, though only `headings` make one.
    theirs = {context.heading for context in rule.contexts if len(context.headings) > 1}
    mentioned = {term for h in headings or filter(_is_a_name, theirs) for term in subject_terms(h)}

    def fit(section: Section) -> tuple[int, bool]:
        about, rules = subject_terms(section.title), own.get(section.title, ())
        # "Run the tests first" belongs under "Testing", but not under "Test fixtures".
        is_named = bool(about) and said.issuperset(about)
        is_same = not mentioned.isdisjoint(_subjects_of(section.title)) and (
            bool(rules) or is_named
        )
        # "Git workflow" is about commits if most of its rules are.
        on_subject = sum(not subjects.isdisjoint(opening_terms(text)) for text in rules)
        return (
            4 * (is_same or section.title in headings)
            + 2 * (is_named and bool(rules))
            + (2 * on_subject > max(len(rules), 2))
        ), bool(rules)

    open_to_any = [s for s in document.sections if s.heading and takes_any_rule(s)]
    best = max(open_to_any, key=fit, default=None)
    if best and fit(best)[0]:
        return best.title
    if headings:
        return plain_title(min(headings, key=lambda h: (said.isdisjoint(subject_terms(h)), len(h))))
    general = (s.title for s in open_to_any if s.title in {*own, *theirs} and _is_general(s))
    return max(general, key=lambda t: (t in theirs, len(own.get(t, ()))), default=SHARED)


def subject_headings(rule: Entry) -> list[str]:
    """Those of its holders' headings that say what it is about.

    That is one whose subject the rule names, or one that this wording stands under, if no holder
    disagrees. A rule that is under "Gotchas" here and "Build" there depends on neither. A file's
    title often names its repository, and so never counts.
    """
    inner = [context for context in rule.contexts if len(context.headings) > 1]
    about = {c.heading: terms for c in inner if (terms := subject_terms(c.heading))}
    said = opening_terms(rule.text, None)
    headings = [heading for heading in about if _subjects_of(heading).intersection(said)]
    is_needed = all(context.heading in about for context in inner if not context.is_reworded)
    if not headings and about and is_needed and set.intersection(*map(set, about.values())):
        headings = list(about)
    return list(filter(_is_a_name, headings))


def subject_terms(heading: str) -> list[str]:
    """In order: "commit" for "Commit guidelines", and none for "Coding conventions"."""
    terms = count_terms(canonical(WORD_FOR_RULES.sub(" ", plain_title(heading)).lower()))
    named = [word for word in heading.split() if word in LANGUAGES and not term_set(word)]  # "Go"
    return [term for term in terms if term not in _ANY_SUBJECT] or named


def _subjects_of(heading: str) -> set[str]:
    """The first term of each part: "Commits and pull requests" has two subjects."""
    return {term for part in _AND.split(heading) for term in subject_terms(part)[:1]}


def opening_terms(rule: str, most: int | None = _OPENING) -> list[str]:
    """Its first telling terms. A word in code, such as the prefix `fix:`, is not its subject."""
    words = CODE_SPAN.sub(" ", rule)
    telling = read_stance(words).terms.keys() - COMMON
    return [term for term in count_terms(canonical(words.lower())) if term in telling][:most]


def _is_a_name(heading: str) -> bool:
    """Unlike a phrase such as "When in doubt", which is one author's way of sorting a file."""
    words = re.findall(r"\w+", plain_title(heading))
    if not 0 < len(words) <= _LONGEST_NAME or globs_in_heading(heading):
        return False
    return bool(term_set(words[0])) or words[0] in LANGUAGES


def _is_general(section: Section) -> bool:
    """A section such as "Best practices" is, but not below "Testing"."""
    below_the_title = (s for s in section.lineage() if s is section or s.level > 1)
    return not any(subject_terms(s.title) for s in below_the_title)


def plain_title(heading: str) -> str:
    """Without its emphasis, and without the number or the aside that it has in its own file."""
    return _NUMBER_OR_ASIDE.sub("", without_emphasis(heading))


def leading_term(heading: str) -> str:
    """A heading names its subject first: "Commit guidelines" and "Commit messages" have one."""
    return next(iter(count_terms(heading)), "")


def takes_any_rule(section: Section) -> bool:
    """Not where a heading such as "Never" or "Files matching" would change its meaning."""
    return not any(is_lead_in(s.title) or globs_in_heading(s.title) for s in section.lineage())
