"""Which names in a note are competitors'. What holds for one of them holds for no one else."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, cached_property

from curator.core.wiki.filing.titles import Concept, names_a_person, phrases, usual_titles
from curator.core.wiki.language import lexicon
from curator.core.wiki.language.wording import wording
from curator.core.wiki.notes.claims import Claim
from curator.core.wiki.notes.note import Note
from curator.core.wiki.pages.page import Page, name_terms

OURSELVES = re.compile(r"(?i:\b(?:we|ours?)\b)|\bus\b")
THEMSELVES = re.compile(r"(?i)\b(?:they|theirs?|them|its?)\b")
_RIVALRY = re.compile(
    r"(?i)\b(?:compet\w+|rivals?|incumbent|teardown|battle ?card|win/loss|comparison|versus|vs|"
    r"(?:los[et]|won|defect\w*) (?:\w+ ){0,4}(?:to|against)|undercuts?|newcomer|outspend|"
    r"than (?:ours|us|we do))\b"
)
_SURVEYING = re.compile(r"(?i)\b(?:compared|the market|landscape|look at|closer look|hands-on)\b")
_ABOUT_THEM = re.compile(r"(?i)(?:they|their)\b")


class Rivals:
    def __init__(self, note: Note, claims: Sequence[Claim], pages: Iterable[Page]) -> None:
        self._claims = claims
        self._title = note.stated_title
        self._known = {page.name for page in pages if page.type == "competitive"}
        text = " ".join([self._title, *(f"{c.heading}. {c.text}" for c in claims)])
        self._lower = set(re.findall(r"\b[a-z]+\b", text))
        self._capitalised = set(re.findall(r"(?<=[a-z,] )[A-Z]\w+", text))
        self._is_interview = note.source_type == "interview"
        self.is_rival = cache(self._is_rival)

    def is_name(self, concept: Concept) -> bool:
        """Of a product, a company or a person."""
        first, *others = concept.title.split()
        if concept.terms in usual_titles() or first.isupper() or not first[0].isupper():
            return False
        is_odd = not lexicon.is_known(first.lower())
        if first.lower() in self._lower:  # in hasty notes a name has its capital only at times
            return is_odd and not others and first.lower() in self._title.lower()
        return all(word[0].isupper() for word in others) and (is_odd or first in self._capitalised)

    def _is_rival(self, option: Page | Concept) -> bool:
        if isinstance(option, Page):
            return option.type == "competitive"
        if option.terms in self._known:
            return True
        if not self.is_name(option) or names_a_person(option):
            return False
        naming = [c for c in self._claims if option.terms <= name_terms(f"{c.heading} {c.text}")]
        is_headed = any(option.terms <= name_terms(claim.heading) for claim in naming)
        acting = [claim for claim in naming if option.terms & wording(claim.text).subject]
        is_titled = option.terms <= name_terms(self._title)
        if _RIVALRY.search(self._title) or _SURVEYING.search(self._title):
            return is_titled or is_headed or bool(acting)
        if any(_RIVALRY.search(f"{claim.heading}. {claim.text}") for claim in naming):
            return True
        theirs = sum(bool(_ABOUT_THEM.match(claim.text)) for claim in self._claims)
        if is_titled:
            return not self._is_interview and (theirs > 1 or (theirs > 0 and len(acting) > 1))
        return not self._is_interview and len(acting) > 1 and theirs > 2

    @cached_property
    def last_named(self) -> list[frozenset[str]]:
        """For each claim, the terms of the competitor that it or the nearest one above names."""
        last, heading, found = self._named_in(self._title), "", []
        for claim in self._claims:
            if claim.heading != heading:
                last, heading = self._named_in(claim.heading) or last, claim.heading
            last = self._named_in(claim.text) or last
            found.append(last)
        return found

    def spoken_of(self, at: int) -> frozenset[str]:
        """The competitor that the claim opens with, by name or as "they", if it leaves us out."""
        text, last = self._claims[at].text, self.last_named[at]
        is_about = _ABOUT_THEM.match(text) or last <= name_terms(" ".join(text.split()[:2]))
        return last if is_about and not OURSELVES.search(text) else frozenset()

    def _named_in(self, text: str) -> frozenset[str]:
        return next((c.terms for c in phrases(wording(text)) if self.is_rival(c)), frozenset())
