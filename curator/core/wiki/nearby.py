"""What the wiki holds that is like a note's claims. However large the wiki, this is little."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from curator.core.text.terms import term_set
from curator.core.wiki.language import lexicon
from curator.core.wiki.language.bags import Bag, cosine, mass, merged
from curator.core.wiki.language.wording import Wording, wording
from curator.core.wiki.notes.claims import Claim
from curator.core.wiki.pages.base import Base
from curator.core.wiki.pages.page import Belief, Page

_PAGES_FOR_A_NOTE, _PAGES_FOR_A_CLAIM = 20, 3
_BELIEFS_FOR_A_CLAIM = 30
_BY_ROLE = {"noun": 1, "name": 1, "verb": 0.7, "modifier": 0.55}


class Held(NamedTuple):
    page: Page
    belief: Belief


class Nearby:
    """`evidence` is the note's own id, once it has one: what only the note says is left out."""

    def __init__(
        self, base: Base, claims: Sequence[Claim], evidence: str, pages: Sequence[Page] = ()
    ) -> None:
        self.pages = pages or _pages_near(base, claims)
        # A decision record repeats what its page says, and follows when that changes.
        on_pages = {b.text for page in self.pages if not page.is_record for b in page.beliefs}
        self.held = [
            Held(page, belief)
            for page in self.pages
            for belief in page.beliefs
            if belief.cites != (evidence,) and not (page.is_record and belief.text in on_pages)
        ]
        said = [wording(belief.text) for _, belief in self.held]
        self.spread = Counter(root for each in said for root in each.content)
        """How many of these beliefs have each root; `kin_spread` is the same for its groups."""
        self.kin_spread = Counter(group for each in said for group in each.kin)
        self._all = self.spread + Counter(r for c in claims for r in wording(c.text).content)
        self._total = len(said) + len(claims) + 30
        self._having: dict[str | int, list[int]] = defaultdict(list)
        for number, each in enumerate(said):
            for key in _keys(each):
                self._having[key].append(number)
        self.weights = cache(self._weights)
        self.subjects = cache(self._subjects)
        self.alike = cache(self._alike)

    def _weights(self, said: Wording) -> Bag:
        """How much each root tells: a rare noun about 1, an everyday verb about 0.2."""
        return {
            root: _BY_ROLE[word.role]
            * (1 - 0.6 * lexicon.everydayness(root))
            * (1 - math.log(self._all[root] or 1) / math.log(self._total))
            for root, word in said.content.items()
        }

    def _subjects(self, said: Wording) -> Bag:
        """As `Wording.subjects`, but a word that is all over this wiki suggests little."""

        def damped(sense: str) -> Bag:
            share = 1.3 / (1 + 15 * self._all[sense] / self._total)
            return {title: share * each for title, each in lexicon.subjects()[sense].items()}

        return merged(map(damped, sorted(said.senses & lexicon.subjects().keys())))

    def echoed(self, said: Wording, by: Wording) -> float:
        """The share of `said` that `by` has too, in the same words or in others."""
        weights = self.weights(said)
        return by.echo_of(weights) / (mass(weights) + 0.3)

    def _alike(self, claim: Claim) -> dict[Held, float]:
        """The beliefs that are most like the claim, the likest first, each from 0 to 1."""
        said, passage = wording(claim.text), wording(f"{claim.heading}. {claim.passage}")
        rough: dict[int, float] = defaultdict(float)
        for source, worth in ((said, 1), (passage, 0.2)):
            for key in _keys(source):
                having, share = self._having.get(key, ()), worth / (1 + isinstance(key, int))
                for number in having:
                    rough[number] += share / len(having) ** 0.3
        found = {}
        for number in heapq.nlargest(_BELIEFS_FOR_A_CLAIM, rough, key=rough.__getitem__):
            old = wording(self.held[number].belief.text)
            found[self.held[number]] = (
                0.35 * (self.echoed(said, old) + self.echoed(old, said))
                + 0.14 * self.echoed(old, passage)
                + 0.08 * (said.rivals(old) + cosine(said.subjects, old.subjects))
            )
        return dict(sorted(found.items(), key=lambda item: -item[1]))


def _keys(said: Wording) -> list[str | int]:
    """To find it by: how its roots begin, and its groups of kindred words."""
    return [*sorted({root[:4] for root in said.content}), *sorted(said.kin)]


def _pages_near(base: Base, claims: Sequence[Claim]) -> list[Page]:
    pages = [page for page in base.live() if page.sound]
    if len(pages) <= _PAGES_FOR_A_NOTE:
        return pages
    near: set[Page] = set()
    overall = dict.fromkeys(pages, 0.0)
    for claim in claims:
        said = wording(claim.text)
        terms = term_set(" ".join([claim.text, claim.heading, *said.subjects]))
        rarity = {term: base.rarity(term) for term in terms}
        scores = {
            page: math.fsum(rarity[term] for term in shared) + (page.name <= shared)
            for page in pages
            if (shared := terms & page.terms)
        }
        near.update(heapq.nlargest(_PAGES_FOR_A_CLAIM, scores, key=scores.__getitem__))
        for page, score in scores.items():
            overall[page] += score
    near.update(heapq.nlargest(_PAGES_FOR_A_NOTE, overall, key=overall.__getitem__))
    return [page for page in pages if page in near]
