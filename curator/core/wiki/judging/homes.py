"""Which page a claim is about. A page that exists always comes before a new one."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from curator.core.text.names import free_path, slugify
from curator.core.text.terms import terms_of, tokens
from curator.core.wiki import layout
from curator.core.wiki.judging import concepts
from curator.core.wiki.judging.concepts import Concept
from curator.core.wiki.judging.judgment import Home
from curator.core.wiki.judging.staples import is_rate, staple_of
from curator.core.wiki.notes import cues
from curator.core.wiki.notes.claims import Claim
from curator.core.wiki.notes.note import Note
from curator.core.wiki.pages.base import Base
from curator.core.wiki.pages.page import Page, name_terms

_SUBJECT_TERMS = 3
_ALIKE, _SOMEWHAT_ALIKE = 0.5, 0.2
_NO_PAGE = "no page is about this yet"
_BY_TYPE = {"customer": "Customer feedback", "strategic": "Goals", "research": "Findings"}
_OURSELVES = re.compile(r"(?i)\b(?:we|ours?|us)\b")
_RIVALRY = re.compile(r"(?i)\b(?:competitor|competes?|rival)")
_WHOLE_PRODUCT = re.compile(r"(?i)kick-?off|all[- ]hands|release notes|what's new|\bv?\d+\.\d")
"""In such a title a lone name is the product's, and a page by that name would take every claim."""
_PRONOUNS = ("It ", "Its ", "This ", "That ", "These ", "They ", "Their ", "Both ")


class Placed(NamedTuple):
    home: Home
    reason: str


_Rule = Callable[[Claim, Sequence[Claim]], Placed | None]


class Homes:
    """The pages that can take a note's claims, among them those that the note will create."""

    def __init__(self, base: Base, note: Note) -> None:
        self._base = base
        self._note = note
        self._pages = [page for page in base.live() if page.sound and not page.is_record]
        self._titles = {home_of(page): page.name for page in self._pages}
        self._in_titles = Counter(term for terms in self._titles.values() for term in terms)
        is_about_a_person = note.source_type == "interview"
        topic = None if is_about_a_person else concepts.heading_concept(note.stated_title)
        brand = frozenset[str]()
        if topic and " " not in topic.title and _WHOLE_PRODUCT.search(note.stated_title):
            brand, topic = topic.terms, None
        self._is_on_rivals = "competitive" in cues.types_of("", note.stated_title, "")
        self.subject = topic
        self._rival = topic if self._is_on_rivals else None
        self._topic = None if self._is_on_rivals else topic
        # An interview's title says who spoke, and a word that is on most pages names none of them.
        person = re.split(r" (?:on|about) ", note.stated_title)[0] if is_about_a_person else ""
        self._shunned = name_terms(person) | brand | base.commonplace

    def place(self, claims: Sequence[Claim], settled: dict[Claim, Placed]) -> dict[Claim, Placed]:
        """A home for each claim; `settled` has those that were matched to a belief."""
        placed = dict(settled)
        named = (
            self._as_record,
            self.as_rival,
            self._by_subject,
            self._by_heading,
            self._by_mention,
            self._by_title,
        )
        self._by_rules(named, claims, placed)
        self._by_recurrence([c for c in claims if not staple_of(c.text)], 3, placed)
        self._by_rules((self._by_sure_staple, self._by_likeness), claims, placed)
        self._by_rules((self._by_staple,), claims, placed)
        self._by_recurrence(claims, 2, placed)
        for above, claim in pairwise(claims):
            is_fixed = claim in settled or self.as_rival(claim, claims)
            goes_on = above.passage == claim.passage and claim.text.startswith(_PRONOUNS)
            if goes_on and not is_fixed and above in placed and not above.is_chore:
                placed[claim] = Placed(placed[above].home, "it goes on from the sentence before")
        for claim in sorted(claims, key=lambda claim: claim.is_chore):
            if claim not in placed:
                placed[claim] = self._last_resort(claim, claims, placed)
        return placed

    def _by_rules(
        self, rules: Sequence[_Rule], claims: Sequence[Claim], placed: dict[Claim, Placed]
    ) -> None:
        for rule, claim in product(rules, claims):
            if claim not in placed and (found := rule(claim, claims)):
                placed[claim] = found

    def titled(self, concept: Concept, claims: Iterable[Claim], kind: str = "") -> Home:
        """The page for this concept: one whose title says as much, or else a new one."""
        same = [home for home, terms in self._titles.items() if terms and terms == concept.terms]
        if same:
            return same[0]
        claims = list(claims)
        kind = kind or _page_type(concept, claims)
        folder = layout.home_of(kind, self._area(claims))
        if kind == "customer" and concept.terms & name_terms("persona segment"):
            folder = "personas" if "persona" in concept.terms else "segments"
        taken = [*self._base.pages, *(home.path for home in self._titles)]
        home = Home(free_path(folder, slugify(concept.title, 48), taken), concept.title, kind)
        self._titles[home] = concept.terms
        self._in_titles.update(concept.terms)
        return home

    def _kin(self, concept: Concept, claims: Iterable[Claim]) -> Home:
        """As `titled`, but "reminder timing" also belongs on "Reminders", and the reverse."""
        kin = [
            (len(terms ^ concept.terms), home)
            for home, terms in self._titles.items()
            if terms and (terms <= concept.terms or concept.terms <= terms)
        ]
        return min(kin)[1] if kin else self.titled(concept, claims)

    def _as_record(self, _: Claim, claims: Sequence[Claim]) -> Placed | None:
        if self._note.is_decision_record:
            title = self._note.title
            concept = Concept.named(re.sub(r"(?i)^(?:adr)?[\W\d]*", "", title) or title)
            return Placed(self._kin(concept, claims), "the note records one decision")
        return None

    def as_rival(self, claim: Claim, claims: Sequence[Claim]) -> Placed | None:
        if self._rival and any(self._rival.title in other.text for other in claims):
            if self._rival.title not in claim.text and _OURSELVES.search(claim.text):
                return None
            home = self.titled(self._rival, claims, "competitive")
            return Placed(home, "the note is about this competitor")
        if self._is_on_rivals and (name := concepts.heading_concept(claim.heading)):
            is_named = any(other.text.startswith(name.title) for other in claims)
            if is_named and not name_terms(claim.heading) - name.terms:
                return Placed(self.titled(name, claims, "competitive"), "it is under a competitor")
        if _RIVALRY.search(claim.text) and (name := concepts.proper_name(claim.text)):
            named = [other for other in claims if name.title in other.text]
            return Placed(self.titled(name, named, "competitive"), "it names a competitor")
        return None

    def _by_subject(self, claim: Claim, _: Sequence[Claim]) -> Placed | None:
        home = self._named(_in_order(claim.text)[:_SUBJECT_TERMS], whole=True)
        if home and (heading := concepts.heading_concept(claim.heading)):
            home = home if self._titles[home] & heading.terms else None
        return home and Placed(home, "the page is the claim's subject")

    def _by_heading(self, claim: Claim, claims: Sequence[Claim]) -> Placed | None:
        if concept := concepts.heading_concept(claim.heading):
            home = self._kin(concept, (c for c in claims if c.heading == claim.heading))
            return Placed(home, f"the note has it under “{claim.heading}”")
        return None

    def _by_mention(self, claim: Claim, _: Sequence[Claim]) -> Placed | None:
        order = _in_order(claim.text)
        if self._topic and self._topic.terms & set(order):
            return None
        if staple_of(" ".join(claim.text.split()[:_SUBJECT_TERMS])):
            return None  # "The pilot has 4 schools" is about the pilot
        home = self._named(order, whole=True) or (None if self._topic else self._named(order))
        return home and Placed(home, "the claim names the page")

    def _by_title(self, claim: Claim, claims: Sequence[Claim]) -> Placed | None:
        if self._topic is None:
            return None
        staple = None if self._topic.terms & name_terms(claim.text) else staple_of(claim.text)
        if staple and staple.terms in self._titles.values():
            return None
        naming = sum(bool(self._topic.terms & name_terms(c.text)) for c in claims if not c.is_chore)
        is_mail = self._note.source_type == "email"  # its subject is often only the occasion
        is_borne_out = 2 * naming >= len(claims) if is_mail else naming > 0
        if not is_borne_out and self._topic.terms not in self._titles.values():
            return None
        return Placed(self._kin(self._topic, claims), "the note's title names it")

    def _by_sure_staple(self, claim: Claim, claims: Sequence[Claim]) -> Placed | None:
        """One stray word, such as "invoice", starts no page while another page may do."""
        staple = staple_of(claim.text)
        is_sure = is_rate(claim.text) or (staple and staple.terms in self._titles.values())
        return self._by_staple(claim, claims) if is_sure else None

    def _by_staple(self, claim: Claim, _: Sequence[Claim]) -> Placed | None:
        if not claim.is_chore and (concept := staple_of(claim.text)):
            home = self.titled(concept, [claim], "product")
            return Placed(home, f"it is a matter of {concept.title.lower()}")
        return None

    def _by_likeness(self, claim: Claim, _: Sequence[Claim]) -> Placed | None:
        page = self._likest(claim, _ALIKE)
        return Placed(home_of(page), "the page has most of the claim's words") if page else None

    def _by_recurrence(
        self, claims: Sequence[Claim], least: int, placed: dict[Claim, Placed]
    ) -> None:
        left = [claim for claim in claims if claim not in placed and not claim.is_chore]
        while concept := concepts.recurring(
            [c.text for c in left], self._note.stated_title, least, self._shunned
        ):
            about = [claim for claim in left if concept.terms <= name_terms(claim.text)]
            if not about:
                return
            found = Placed(self._kin(concept, about), f"{len(about)} claims are about it")
            placed.update(dict.fromkeys(about, found))
            left = [claim for claim in left if claim not in about]

    def _last_resort(
        self, claim: Claim, claims: Sequence[Claim], placed: dict[Claim, Placed]
    ) -> Placed:
        if home := self._named(_in_order(claim.text)):
            return Placed(home, "the claim names the page")
        near = _neighbours(claim, claims, placed)
        is_interview = self._note.source_type == "interview"
        for other in near:
            # An interview opens with who the person is, which is no part of the next subject.
            is_ahead = is_interview and claims.index(other) > claims.index(claim)
            if other.passage == claim.passage and not is_ahead:
                return Placed(placed[other].home, "the rest of its passage goes there")
        if page := self._likest(claim, _SOMEWHAT_ALIKE):
            return Placed(home_of(page), "no page is closer")
        kind = "customer" if is_interview else claim.types[0]
        if title := _BY_TYPE.get(kind):
            return Placed(self.titled(Concept.named(title), [claim], kind), _NO_PAGE)
        subject = None if claim.is_chore else concepts.subject_concept(claim.text)
        if subject and subject.terms - self._shunned:
            return Placed(self._kin(subject, [claim]), _NO_PAGE)
        if near:
            return Placed(placed[near[0]].home, "the claim beside it goes there")
        named = self._topic or concepts.recurring([claim.text], "", 1, self._shunned)
        return Placed(self._kin(named or Concept.named("Overview"), claims), _NO_PAGE)

    def _named(self, order: Sequence[str], whole: bool = False) -> Home | None:
        """The page whose title comes first among these terms; or a telling part of its title."""
        found = []
        for home, terms in self._titles.items():
            shared = terms.intersection(order)
            if shared and (shared == terms or (not whole and self._tells(shared, terms))):
                found.append((shared != terms, min(map(order.index, shared)), -len(shared), home))
        return min(found)[-1] if found else None

    def _tells(self, part: frozenset[str], title: frozenset[str]) -> bool:
        own = (t for t in part if self._in_titles[t] == 1 and not concepts.is_weak(t))
        return 2 * len(part) >= len(title) and any(self._base.rarity(term) > 0.55 for term in own)

    def _likest(self, claim: Claim, least: float) -> Page | None:
        terms = name_terms(claim.text)
        subject = frozenset() if least >= _ALIKE else concepts.subject_terms(claim.text)
        weights = {term: self._base.rarity(term) for term in terms}

        def share(page: Page) -> float:
            shared = terms & page.terms
            is_telling = len(shared) > 1 or shared & subject
            return sum(weights[t] for t in shared) / sum(weights.values()) if is_telling else 0

        ours = (page for page in self._pages if page.type != "competitive")
        best = max(ours, key=share, default=None)
        return best if best and share(best) >= least else None

    def _area(self, claims: Sequence[Claim]) -> str:
        if self._note.area:
            return self._note.area
        terms = name_terms(" ".join([self._note.stated_title, *(claim.text for claim in claims)]))
        votes: dict[str, float] = {a: 9 * (name_terms(a) <= terms) for a in self._base.areas()}
        for page in self._pages:
            if page.area in votes:
                shared = sum(map(self._base.rarity, terms & page.terms))
                votes[page.area] = max(votes[page.area], shared)
        best = max(votes, key=lambda area: votes[area], default=None)
        return best if best and votes[best] >= 1.5 else layout.DEFAULT_AREA


def home_of(page: Page) -> Home:
    return Home(page.path, page.title, page.type)


def _neighbours(claim: Claim, claims: Sequence[Claim], placed: dict[Claim, Placed]) -> list[Claim]:
    """The claims that have a home, the nearest first. What is ours goes on no competitor's page."""
    at, is_ours = claims.index(claim), _OURSELVES.search(claim.text)
    homed = (
        (abs(number - at), number, other)
        for number, other in enumerate(claims)
        if other in placed and not other.is_chore
        if placed[other].home.type != "competitive"
        or (other.passage == claim.passage and not is_ours)
    )
    return [other for *_, other in sorted(homed)]


def _in_order(text: str) -> list[str]:
    return [term for token in tokens(text) for term in terms_of(token[0]) if "-" not in term]


def _page_type(concept: Concept, claims: Sequence[Claim]) -> str:
    """A concept is part of the product, unless its name or nearly all said of it is not."""
    by_name = cues.types_of("", concept.title, "")[0]
    kind, count = Counter(claim.types[0] for claim in claims).most_common(1)[0]
    if by_name != "product":
        return by_name
    return (
        kind if kind in ("strategic", "competitive") and 3 * count > 2 * len(claims) else "product"
    )
