"""The suggestion for each claim: update, merge, correct or expand if one fits, else create."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from curator.core.wiki import layout
from curator.core.wiki.filing.homes import Homes, Placed, home_of
from curator.core.wiki.judging.judgment import ACCEPT, DISPUTE, KEEP_BOTH, QUESTION, SKIP, Judgment
from curator.core.wiki.judging.lineup import Lineups
from curator.core.wiki.judging.matching import Match, best_match
from curator.core.wiki.judging.statement import statement
from curator.core.wiki.nearby import Nearby
from curator.core.wiki.notes.claims import Claim, claims_of
from curator.core.wiki.notes.note import Note
from curator.core.wiki.pages.base import Base
from curator.core.wiki.pages.page import Belief, Page

_FACETS = {
    "customer": "Customer feedback",
    "research": "Research",
    "competitive": "Competition",
    "organizational": "Decisions",
    "strategic": "Goals",
}


class Judge:
    """`evidence` is the note's own id, once it has one: a note does not contradict itself."""

    def __init__(self, base: Base, note: Note, evidence: str = "") -> None:
        self.claims = claims_of(note)
        self._base = base
        self._note = note
        self._evidence = evidence

    @cached_property
    def _nearby(self) -> Nearby:
        return Nearby(self._base, self.claims, self._evidence)

    @cached_property
    def homes(self) -> Homes:
        return Homes(self._base, self._note, self.claims, self._nearby)

    @cached_property
    def lineups(self) -> Lineups:
        return Lineups(self._base, self._note, self.claims, self._nearby, self.homes)

    @cached_property
    def judgments(self) -> Sequence[Judgment]:
        matches = {c: best_match(c, self.lineups.suspects(at)) for at, c in enumerate(self.claims)}
        placed = self.homes.place([claim for claim, match in matches.items() if not match])
        return [
            self.matched(claim, match) if match else self._new(claim, placed[claim])
            for claim, match in matches.items()
        ]

    def on(self, claim: Claim, placed: Placed) -> Judgment:
        """What the claim comes to on a page that someone has chosen for it."""
        page = self._base.pages.get(placed.home.path)
        match = best_match(claim, self._lineups_on(page, claim).suspects(0)) if page else None
        return self.matched(claim, match) if match else self._new(claim, placed)

    def closest(self, claim: Claim, page: Page) -> list[Belief]:
        """What the page asserts that is like the claim, the likest first."""
        alike = Nearby(self._base, [claim], self._evidence, [page]).alike(claim)
        return [held.belief for held in alike if held.belief.is_assertion]

    def _lineups_on(self, page: Page, claim: Claim) -> Lineups:
        nearby = Nearby(self._base, [claim], self._evidence, [page])
        homes = Homes(self._base, self._note, [claim], nearby)
        return Lineups(self._base, self._note, [claim], nearby, homes)

    def matched(self, claim: Claim, match: Match) -> Judgment:
        (page, belief), suggested, reason = match
        if suggested == ACCEPT:
            return Judgment(claim, "merge", home_of(page), reason, ACCEPT, belief)
        sources = filter(None, map(self._base.evidence.get, belief.cites))
        dates = [source.date for source in sources if source.is_dated]
        if suggested != KEEP_BOTH and self._note.date and dates and self._note.date < max(dates):
            reason, suggested = f"{reason}, but the page's evidence is newer", DISPUTE
        was_decided = page.is_record or statement(belief.text).is_decision
        return Judgment(claim, "correct", home_of(page), reason, suggested, belief, "", was_decided)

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
