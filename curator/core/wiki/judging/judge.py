"""The suggestion for each claim: update, merge, correct or expand if one fits, else create."""

import heapq
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from curator.core.text.terms import term_set
from curator.core.text.words import fold
from curator.core.wiki import layout
from curator.core.wiki.judging.comparing import Comparison, Pair
from curator.core.wiki.judging.concepts import heading_concept
from curator.core.wiki.judging.guessing import (
    FAR_FETCHED,
    LIKELY,
    VERY_LIKELY,
    WORTH_ASKING,
    chances,
)
from curator.core.wiki.judging.homes import Homes, Placed, home_of
from curator.core.wiki.judging.judgment import (
    ACCEPT,
    DISPUTE,
    KEEP_BOTH,
    QUESTION,
    REPLACE,
    SKIP,
    Judgment,
)
from curator.core.wiki.judging.signs import Held, Lineup
from curator.core.wiki.judging.statement import (
    readings,
    statement,
    synonyms,
    topic_terms,
    upshots,
)
from curator.core.wiki.notes.claims import Claim
from curator.core.wiki.notes.note import Note
from curator.core.wiki.pages.base import Base
from curator.core.wiki.pages.page import Belief, Page

_PAGES_COMPARED = 8
_OUTDONE_BY = 20
_GUESSED = Comparison("contradicts", 0.0, "it reads like news of this belief")
_FACETS = {
    "customer": "Customer feedback",
    "research": "Research",
    "competitive": "Competition",
    "organizational": "Decisions",
    "strategic": "Goals",
}


class Match(NamedTuple):
    page: Page
    belief: Belief
    comparison: Comparison
    chance: float = 1.0

    @property
    def choice(self) -> str:
        """For a conflict. Only where the rules and the signs agree is a belief given up."""
        if self.comparison.is_certain:
            return REPLACE if self.chance >= LIKELY else DISPUTE
        least = VERY_LIKELY if self.comparison == _GUESSED else WORTH_ASKING
        return DISPUTE if self.chance >= least else KEEP_BOTH


class Judge:
    """`evidence` is the note's own id, once it has one: a note does not contradict itself."""

    def __init__(self, base: Base, note: Note, evidence: str = "") -> None:
        self.homes = Homes(base, note)
        self._base = base
        self._note = note
        self._evidence = evidence
        self._pages = [page for page in base.live() if page.sound]

    def judge(self, claims: Sequence[Claim]) -> list[Judgment]:
        matched = {c: match for c in claims if (match := self._best(c, self.nearest(c, claims)))}
        settled = {
            claim: Placed(home_of(match.page), "")
            for claim, match in matched.items()
            if not match.page.is_record and match.choice != KEEP_BOTH
        }
        placed = self.homes.place(claims, settled)
        return [
            self.matched(claim, matched[claim])
            if claim in matched
            else self._new(claim, placed[claim])
            for claim in claims
        ]

    def on(self, claim: Claim, placed: Placed) -> Judgment:
        """What the claim comes to on a page that someone has chosen for it."""
        page = self._base.pages.get(placed.home.path)
        match = self._best(claim, [page]) if page else None
        return self.matched(claim, match) if match else self._new(claim, placed)

    def closest(self, claim: Claim, page: Page) -> list[Match]:
        """The page's beliefs, the likest first."""
        topic = heading_concept(claim.heading) or self.homes.subject
        heading, title = topic_terms(topic.title if topic else ""), topic_terms(page.title)
        ours, rarity = readings(claim.text), self._base.rarity

        def compared(old: Belief) -> Comparison:
            """Only the whole can restate, but one clause is enough to contradict."""
            whole, *parts = (
                Pair(new, held, heading, title, rarity).compare()
                for held in upshots(old.text)
                for new in ours
            )
            conflicts = (found for found in (whole, *parts) if found.relation == "contradicts")
            return max(conflicts, key=lambda conflict: conflict.margin, default=whole)

        # Taking a sentence apart is costly, and one that shares no word needs none of it.
        said = ours[0].terms | synonyms(ours[0].terms) | heading
        starts = {""} if said & title else {term[:4].rstrip("i") for term in said}
        near = (old for old in page.beliefs if any(s in fold(old.text).lower() for s in starts))
        matches = (Match(page, old, compared(old)) for old in near)
        return sorted(matches, key=lambda match: -match.comparison.likeness)

    def matched(self, claim: Claim, match: Match) -> Judgment:
        page, belief, comparison, _ = match
        if comparison.relation == "restates":
            reason = "the page says this already, so it only gains the citation"
            return Judgment(claim, "merge", home_of(page), reason, ACCEPT, belief)
        reason, suggested = comparison.difference, match.choice
        sources = filter(None, map(self._base.evidence.get, belief.cites))
        dates = [source.date for source in sources if source.is_dated]
        if suggested == KEEP_BOTH:
            reason = "it may change this belief, but that is a guess"
        elif self._note.date and dates and self._note.date < max(dates):
            reason, suggested = f"{reason}, but the page's evidence is newer", DISPUTE
        elif suggested == DISPUTE:
            reason = f"{reason}, if both mean the same thing"
        was_decided = page.is_record or statement(belief.text).is_decision
        return Judgment(claim, "correct", home_of(page), reason, suggested, belief, "", was_decided)

    def nearest(self, claim: Claim, claims: Sequence[Claim]) -> list[Page]:
        """What holds for a competitor holds for no one else."""
        if rival := self.homes.as_rival(claim, claims):
            return [page for page in self._pages if page.path == rival.home.path]
        said = term_set(f"{claim.text} {claim.heading}") | synonyms(statement(claim.text).terms)
        weights = {term: self._base.rarity(term) for term in said}
        terms = frozenset(weights)
        near = (page for page in self._pages if not terms.isdisjoint(page.terms))
        near = (p for p in near if p.type != "competitive" or p.name <= terms)
        return heapq.nlargest(
            _PAGES_COMPARED, near, key=lambda page: sum(weights[t] for t in terms & page.terms)
        )

    def _best(self, claim: Claim, pages: Sequence[Page]) -> Match | None:
        """What the rules find, with its chance; or a guess, where they find nothing better."""
        ruled = self.ruled(claim, pages)
        if ruled and (ruled.comparison.relation == "restates" or ruled.page.is_record):
            return ruled
        lineup = self.lineup(claim, pages)
        chance_of = dict(zip(lineup.held, chances(lineup.signs()), strict=True))
        guess = self._guess(claim, chance_of)
        if ruled is None:
            return guess
        ruled = ruled._replace(chance=chance_of.get((ruled.page, ruled.belief), 0.0))
        if ruled.comparison.is_certain:
            return ruled
        is_outdone = guess and guess.chance >= max(LIKELY, _OUTDONE_BY * ruled.chance)
        return guess if is_outdone or ruled.chance < FAR_FETCHED else ruled

    def _guess(self, claim: Claim, chance_of: dict[Held, float]) -> Match | None:
        """A decision record argues at length about one thing, so all of it reads like news."""
        if not chance_of or self._note.is_decision_record or statement(claim.text).confirms:
            return None
        held = max(chance_of, key=chance_of.__getitem__)
        return Match(*held, _GUESSED, chance_of[held]) if chance_of[held] >= WORTH_ASKING else None

    def lineup(self, claim: Claim, pages: Sequence[Page]) -> Lineup:
        is_assertion = claim.section == layout.UNDERSTANDING and not claim.is_chore
        held = [
            (page, belief)
            for page in pages
            if is_assertion and not page.is_record
            for belief in page.held
            if self._evidence not in belief.cites
        ]
        return Lineup(claim, self._note.stated_title, held)

    def ruled(self, claim: Claim, pages: Sequence[Page]) -> Match | None:
        """The best match by the rules of `comparing.py` alone."""
        if claim.is_chore:
            return None
        matches = (match for page in pages for match in self.closest(claim, page))
        return max((m for m in matches if self._counts(claim, m)), key=_rank, default=None)

    def _counts(self, claim: Claim, match: Match) -> bool:
        """A doubt neither confirms nor contradicts a belief, and a belief confirms no doubt."""
        is_doubt = claim.section == layout.QUESTIONS
        if match.comparison.relation == "restates":
            return is_doubt == (match.belief.section == layout.QUESTIONS)
        is_assertion = claim.section == layout.UNDERSTANDING and match.belief in match.page.held
        is_own = self._evidence in match.belief.cites
        return match.comparison.relation == "contradicts" and is_assertion and not is_own

    def _new(self, claim: Claim, placed: Placed) -> Judgment:
        home, reason = placed
        is_aside = claim.types[0] != home.type and claim.section == layout.UNDERSTANDING
        facet = _FACETS.get(claim.types[0], "") if is_aside and home.type != "competitive" else ""
        judgment = Judgment(claim, "expand" if facet else "update", home, reason, facet=facet)
        if home.path not in self._base.pages:
            judgment = replace(judgment, action="create")
        if claim.is_chore:
            return replace(
                judgment, suggested=SKIP, reason="it is a task, small talk or an address"
            )
        if claim.section == layout.QUESTIONS:
            return replace(judgment, suggested=QUESTION, reason=f"it is in doubt; {reason}")
        return judgment


def _rank(match: Match) -> tuple[float, bool, str]:
    """A restatement beats a conflict that is as close, and a page beats a decision record."""
    comparison = match.comparison
    lead = comparison.likeness if comparison.relation == "restates" else comparison.margin
    return round(lead - 0.2 * match.page.is_record, 6), not match.page.is_record, match.page.path
