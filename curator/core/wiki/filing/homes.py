"""The page for a subject: one that the person has named, one that is there, or a new one."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from curator.core.text.names import free_path, slugify
from curator.core.wiki import layout
from curator.core.wiki.filing.rules import Rules
from curator.core.wiki.filing.subjects import (
    Name,
    Subject,
    identifiers,
    name_of,
    recurring_names,
    subject_of,
    title_subject,
)
from curator.core.wiki.judging.judgment import Home
from curator.core.wiki.notes import cues
from curator.core.wiki.notes.claims import ISSUE_LINK, Claim
from curator.core.wiki.notes.note import Note
from curator.core.wiki.pages.base import Base
from curator.core.wiki.pages.page import Page

_TYPE_BY_SOURCE = {"interview": "customer", "research-report": "research"}
_TYPE_BY_SOURCE |= {"strategy-doc": "strategic"}
_LONGEST_NAME = 6
"""In words. A longer title is not looked for in a passage."""


class Placed(NamedTuple):
    """`subject` is None unless the note's structure names one."""

    home: Home
    reason: str
    subject: Subject | None = None


class Homes:
    """The pages of a wiki, and those that this note's `claims` would add to it."""

    def __init__(self, base: Base, rules: Rules, note: Note, claims: Sequence[Claim]) -> None:
        self._note = note
        self._paths = set(base.pages)
        self._by_name: dict[Name, Home] = {}
        self._by_identifier: dict[str, Home] = {}
        self._by_terms: dict[frozenset[str], Home] = {}
        self._by_issue: dict[str, Home] = {}
        self._ruled: dict[Name, Home] = {}
        for page in (page for page in base.live() if page.sound and not page.is_record):
            merged = (base.pages.get(e.target) for e in page.edges if e.rel == "supersedes")
            for title in (page.title, *(other.title for other in merged if other)):
                self._list(title, home_of(page))
            if not is_miscellany(page.title):
                self._by_issue.setdefault(_only_issue(b.text for b in page.beliefs), home_of(page))
        for title, subjects in rules.pages:
            self._ruled |= dict.fromkeys(map(name_of, subjects), self.titled(title))
        self._by_name |= self._ruled
        # All are listed first, so that a passage's page does not depend on what is decided when.
        for claim in claims:
            if subject := subject_of(claim):
                self._join_by_issue(claim, subject)
                self.of(subject)
        self.default = self._by_title_of(note)
        for name in recurring_names([claim for claim in claims if not subject_of(claim)]):
            if name not in note.title and not self._mentioned(name):
                self.titled(name)

    def ruled(self, subject: Subject | None) -> Placed | None:
        """Where the person has said that this subject belongs."""
        for name in filter(None, subject or ()):
            if home := self._ruled.get(name_of(name)):
                return Placed(home, f"your wiki rules put “{name}” on this page", subject)
        return None

    def place(self, claim: Claim) -> Placed:
        subject = subject_of(claim)
        if subject:
            reason = (
                f"the note has it under the heading “{subject.heading}”" if subject.heading else ""
            )
            found = Placed(self.of(subject), reason or f"it is about {subject}", subject)
            return self.ruled(subject) or found
        if home := self._mentioned(claim.text):
            return Placed(home, "it mentions this page's subject")
        return Placed(
            self.default, "it names no subject, so it goes on a page named after the note"
        )

    def of(self, subject: Subject) -> Home:
        home = self._by_identifier.get(subject.identifier)
        home = home or self._by_name.get(name_of(subject.title))
        return (
            home
            or self._by_terms.get(cues.subject_terms(subject.title))
            or self.titled(subject.title)
        )

    def titled(self, title: str, kind: str = "") -> Home:
        """The page with this title, or else a new one."""
        if name_of(title) not in self._by_name:
            cued = cues.types_of(title)[0]
            kind = kind or _TYPE_BY_SOURCE.get(self._note.source_type, cued)
            folder = layout.home_of(kind, self._note.area or layout.DEFAULT_AREA)
            path = free_path(folder, slugify(title, 48), self._paths)
            self._paths.add(path)
            self._list(title, Home(path, title, kind))
        return self._by_name[name_of(title)]

    def _by_title_of(self, note: Note) -> Home:
        """A series keeps one page, though its title varies: "Release WG call", "Release call"."""
        subject = title_subject(note)
        own = set(name_of(subject.title))
        for name, home in self._by_name.items() if is_miscellany(subject.title) else ():
            if is_miscellany(home.title) and len(own & set(name)) > len(own ^ set(name)):
                return home
        return self.of(subject)

    def _join_by_issue(self, claim: Claim, subject: Subject) -> None:
        """An agenda item that links to one issue belongs with a page that links to it alone."""
        issue = _only_issue([claim.linked])
        if issue and issue in self._by_issue and not (subject.heading or subject.identifier):
            self._by_name.setdefault(name_of(subject.title), self._by_issue[issue])

    def _list(self, title: str, home: Home) -> None:
        if len(terms := cues.subject_terms(title)) > 1:
            self._by_terms.setdefault(terms, home)
        self._by_name.setdefault(name_of(title), home)
        for _, identifier in identifiers(title):
            self._by_identifier.setdefault(identifier, home)

    def _mentioned(self, text: str) -> Home | None:
        """The first subject that the text names, by the longest name."""
        words = name_of(text)
        for start in range(len(words)):
            for stop in range(min(start + _LONGEST_NAME, len(words)), start, -1):
                home = self._by_name.get(words[start:stop])
                if home and home != self.default and not is_miscellany(home.title):
                    return home
        return None


def _only_issue(texts: Iterable[str]) -> str:
    links = (link for text in texts for link in ISSUE_LINK.finditer(text))
    issues = {f"{link['project']}#{link['number']}" for link in links}
    return issues.pop() if len(issues) == 1 else ""


def is_miscellany(title: str) -> bool:
    """Whether a page with this title gathers what was said on some occasion, on any subject."""
    return cues.OCCASION.search(title) is not None


def home_of(page: Page) -> Home:
    return Home(page.path, page.title, page.type)
