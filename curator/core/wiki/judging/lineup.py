"""For each claim of a note, the beliefs near it, and the chance that it changes or restates each.

The beliefs compete with each other and with "none of them".
"""

import math
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from curator.core.wiki.filing.homes import Homes
from curator.core.wiki.filing.titles import heading_concept
from curator.core.wiki.judging.comparing import Comparison, compared
from curator.core.wiki.judging.signs import build, difference, words
from curator.core.wiki.judging.signs.setting import Setting
from curator.core.wiki.judging.signs.stance import stance
from curator.core.wiki.judging.statement import statement
from curator.core.wiki.language.wording import wording
from curator.core.wiki.nearby import Held, Nearby
from curator.core.wiki.notes.claims import Claim
from curator.core.wiki.notes.note import Note
from curator.core.wiki.pages.base import Base
from curator.core.wiki.weighing.odds import Signs, odds

_LENGTH = 14
_THEIRS = "is a competitor's, and the belief ours"
_OURS = "the belief is a competitor's, and it is not"


class Suspect(NamedTuple):
    """A belief, with what the rules say of it and the claim, and all the signs."""

    held: Held
    comparison: Comparison
    signs: Signs

    @property
    def is_anothers(self) -> bool:
        """What holds for a competitor changes nothing of ours."""
        return self.signs[_THEIRS] > 0.7

    @property
    def may_be_anothers(self) -> bool:
        """The two may be about different plans, roles or companies."""
        signs = self.signs
        return bool(signs[build.TWO_THINGS]) or signs[_THEIRS] > 0.25 or signs[_OURS] > 0.6

    @property
    def could_be_restated(self) -> bool:
        """Opposites such as "optional" and "mandatory" are kindred words, but no rewording."""
        return not (self.comparison.is_certain or self.signs[difference.OPPOSITES])

    @property
    def is_only_added_to(self) -> bool:
        return bool(self.signs[difference.ONLY_ADDS]) and not self.comparison.is_certain


class Bearing(NamedTuple):
    suspect: Suspect
    changes: float
    restates: float


def bearings(suspects: Sequence[Suspect]) -> list[Bearing]:
    each = [
        (s, odds("changes", s.signs), odds("restates", s.signs) * s.could_be_restated)
        for s in suspects
    ]
    total = 1 + sum(changes + restates for _, changes, restates in each)
    return [Bearing(s, changes / total, restates / total) for s, changes, restates in each]


class Lineups:
    def __init__(
        self, base: Base, note: Note, claims: Sequence[Claim], nearby: Nearby, homes: Homes
    ) -> None:
        self._base, self._note, self._claims = base, note, claims
        self._nearby, self._homes = nearby, homes

    def suspects(self, at: int) -> list[Suspect]:
        claim, nearby = self._claims[at], self._nearby
        setting = Setting(self._note, self._claims, at, nearby)
        own = {f"claim {k}": v for k, v in (stance(claim.text) | setting.of_claim()).items()}
        found = []
        for held in islice(nearby.alike(claim), _LENGTH):
            new, old = wording(claim.text), wording(held.belief.text)
            stated = statement(claim.text), statement(held.belief.text)
            rules = self._compared(claim, held)
            signs = {
                **own,
                **{f"belief {name}": sign for name, sign in stance(held.belief.text).items()},
                **words.of_words(new, old, nearby),
                **words.of_subjects(new, old, setting.around, nearby),
                **build.of_build(new, old),
                **difference.of_values(*stated, setting.around),
                **difference.of_manner(*stated),
                **setting.of_the_unsaid(held),
                **setting.of_neighbours(held),
                **self._of_page(claim, held),
                **_of_rules(rules),
            }
            found.append(Suspect(held, rules, signs))
        return found

    def _compared(self, claim: Claim, held: Held) -> Comparison:
        topic = heading_concept(claim.heading) or heading_concept(self._note.stated_title)
        under = (topic.title if topic else "", held.page.title)
        return compared(claim.text, held.belief.text, *under, self._base.rarity)

    def _of_page(self, claim: Claim, held: Held) -> Signs:
        leaning, is_theirs = self._homes.chances[claim], held.page.type == "competitive"
        whole = sum(leaning.values()) + 0.1
        on_rivals = sum(c for option, c in leaning.items() if self._homes.is_rival(option)) / whole
        here = leaning.get(held.page, 0) / whole
        return {
            "belongs on its page": math.sqrt(here),
            "belief is in a decision record": held.page.is_record,
            "both are one competitor's": is_theirs * here,
            _THEIRS: on_rivals * (not is_theirs),
            _OURS: is_theirs * (1 - here),
        }


def _of_rules(comparison: Comparison) -> Signs:
    return {
        "alike by the rules": comparison.likeness,
        "contradicts by the rules": comparison.relation == "contradicts",
        "surely contradicts by the rules": comparison.is_certain,
        "restates by the rules": comparison.relation == "restates",
    }
