"""The signs that a claim belongs on a page, or on a new page by some name."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from curator.core.wiki.filing.options import Option, Options, kind_of, terms_in
from curator.core.wiki.filing.rivals import OURSELVES, THEMSELVES, Rivals
from curator.core.wiki.filing.titles import (
    Concept,
    form_of,
    heading_concepts,
    phrases,
    usual_titles,
)
from curator.core.wiki.language import lexicon
from curator.core.wiki.language.bags import cosine, mass, merged
from curator.core.wiki.language.wording import Wording, wording
from curator.core.wiki.nearby import Nearby
from curator.core.wiki.notes.claims import Claim
from curator.core.wiki.notes.note import Note
from curator.core.wiki.pages.page import Page
from curator.core.wiki.weighing.odds import Signs, marks

_A_FEW_PAGES = 12
_EACH = frozenset(map(lexicon.root, ("per", "each", "every")))
_RATE = re.compile(r"(?i)[$€£]\d[\d.,]*(?: ?/ ?\w| (?:a|per|each|monthly)\b)")


class FilingSigns:
    def __init__(self, note: Note, claims: Sequence[Claim], nearby: Nearby) -> None:
        self.rivals = Rivals(note, claims, nearby.pages)
        self._options = Options(note, claims, nearby, self.rivals)
        self._note, self._claims, self._nearby = note, claims, nearby
        self._said = [wording(claim.text) for claim in claims]
        self._having: dict[str, list[Wording]] = defaultdict(list)
        for said in self._said:
            for root in said.content:
                self._having[root].append(said)
        self._suggested = merged(map(nearby.subjects, self._said))
        beliefs: dict[Page, list[Wording]] = defaultdict(list)
        for page, belief in nearby.held:
            beliefs[page].append(wording(belief.text))
        self._sizes = {page: len(each) for page, each in beliefs.items()}
        self._roots = {
            p: Counter(r for b in each for r in b.content) for p, each in beliefs.items()
        }
        self._fields = {page: merged(map(nearby.subjects, each)) for page, each in beliefs.items()}
        self._of_option = cache(self._whatever_the_claim)

    def alone(self, at: int) -> dict[Option, Signs]:
        """For each option of this claim, whatever becomes of the note's other claims."""
        return {
            option: {
                **self._of_option(option),
                **_for_its_kind(option, self._of_naming(at, option)),
                **self._of_rivalry(at, option),
                **(self._of_content(at, option) if isinstance(option, Page) else {}),
            }
            for option in self._options.for_claim(at)
        }

    def _whatever_the_claim(self, option: Option) -> Signs:
        name = wording(option.title)
        roots = name.content.keys()
        naming = [s for s in self._having[min(roots, default="")] if roots <= s.content.keys()]
        signs = {
            "share of the note that names it": len(naming) / (len(self._said) + 1),
            "claims that name it": math.tanh(len(naming) / 4),
            "claims with it as subject": math.tanh(
                sum(bool(roots & s.subject) for s in naming) / 3
            ),
            "the note's title has it": _share(name, wording(self._note.stated_title)),
            "the note's title is it": any(
                c.terms == terms_in(option) for c in self._options.titles
            ),
            "the note suggests it": math.tanh(self._suggested.get(_usual(option), 0) / 4),
            "pages that mention it": math.tanh(
                sum(roots <= r.keys() for r in self._roots.values()) / 4
            ),
            "is an everyday word": min(map(lexicon.everydayness, roots), default=1),
        }
        if isinstance(option, Page):
            own = {"is a page": 1, "size": math.log1p(self._sizes.get(option, 0)) / 3}
            return _for_its_kind(option, signs) | own
        return _for_its_kind(option, signs) | form_of(option) | self._of_need(option, naming)

    def _of_need(self, concept: Concept, naming: Sequence[Wording]) -> Signs:
        """Whether the note calls for such a page, and the wiki lacks one."""
        wholes = [each[concept] for each in map(phrases, naming) if concept in each]
        pages, field = self._sizes.keys(), wording(concept.title).subjects
        is_heading, kind = concept in self._options.headings, self._note.source_type
        return {
            "is a heading": is_heading,
            "is counted": sum(_counts(said, concept) for said in naming) / (len(naming) + 1),
            "is a proper name": self.rivals.is_name(concept),
            "is used whole": math.tanh(sum(wholes) / 2),
            "is used in part": math.tanh((len(wholes) - sum(wholes)) / 2),
            "is a phrase in use": sum(wholes) > 1 and not is_heading and not _usual(concept),
            "overlaps a title": any(concept.terms & page.name for page in pages),
            "is within a title": any(concept.terms <= page.name for page in pages),
            "extends a title": any(concept.terms >= page.name for page in pages),
            "is of a title's field": max(
                (cosine(field, wording(p.title).subjects) for p in pages), default=0
            ),
            "pages there are": min(len(pages) / _A_FEW_PAGES, 1) * (not is_heading),
            **marks("titles a note of kind", [kind] * (concept in self._options.titles)),
            **marks(f"{concept.title.lower()} takes", [kind]),
        }

    def _of_naming(self, at: int, option: Option) -> Signs:
        claim, said, name = self._claims[at], self._said[at], wording(option.title)
        heading, passage = wording(claim.heading), wording(claim.passage)
        share, headed = _share(name, said), heading_concepts(claim.heading)
        field, usual = self._nearby.subjects(said), _usual(option)
        suggested = field.get(usual, 0)
        return {
            "the claim names it": share == 1,
            "the claim names a part": share % 1,
            "the claim echoes it": not share and max(map(said.echoes, name.content), default=0),
            "is its subject": not said.subject.isdisjoint(name.content),
            "is its heading": any(concept.terms == terms_in(option) for concept in headed),
            "its heading has it": _share(name, heading),
            "is headed otherwise": bool(headed) and not _share(name, heading),
            "its passage has it": not share and _share(name, passage),
            "the claim suggests it": math.tanh(suggested),
            "the claim suggests it most": suggested > 0 and suggested == max(field.values()),
            "the claim suggests it twice": suggested > 1,
            "its passage suggests it": math.tanh(self._nearby.subjects(passage).get(usual, 0) / 2),
            "is of its field": cosine(name.subjects, field),
            "is of its heading's field": cosine(name.subjects, heading.subjects),
            **marks(f"{option.title.lower()} has", (value.kind for value in said.values)),
            **marks(f"{option.title.lower()} has", ["rate"] * bool(_RATE.search(claim.text))),
        }

    def _of_content(self, at: int, page: Page) -> Signs:
        claim, said, nearby = self._claims[at], self._said[at], self._nearby
        alike, weights = nearby.alike(claim), nearby.weights(said)
        best, second, third, *_ = [*(v for held, v in alike.items() if held.page is page), 0, 0, 0]
        held, field = self._roots.get(page, Counter()), self._fields.get(page, {})
        own = {root: w * held[root] / (nearby.spread[root] + 0.5) for root, w in weights.items()}
        return {
            "has a belief like it": best,
            "has the likest belief": best if best == max(alike.values(), default=0) else 0,
            "has more like it": second + third,
            "has its words": sum(w for r, w in weights.items() if held[r]) / (mass(weights) + 0.3),
            "has its words most": math.tanh(mass(own)),
            "has its subject most": max((own.get(root, 0) for root in said.subject), default=0),
            "has its field": cosine(nearby.subjects(said), field),
            "has its heading's field": cosine(wording(claim.heading).subjects, field),
        }

    def _of_rivalry(self, at: int, option: Option) -> Signs:
        if not self.rivals.is_rival(option):
            return {}
        text = self._claims[at].text
        is_named = _share(wording(option.title), self._said[at]) == 1
        is_last = self.rivals.last_named[at] == terms_in(option)
        return {
            "is a rival": 1,
            "a rival that it names": is_named,
            "the rival last named": is_last,
            "“they” are the rival": is_last and not is_named and bool(THEMSELVES.search(text)),
            "“we” are not the rival": bool(OURSELVES.search(text)),
        }


def _for_its_kind(option: Option, signs: Signs) -> Signs:
    """A sign weighs otherwise for a page that exists than for a new one."""
    return {f"{name} ({kind_of(option)})": sign for name, sign in signs.items() if sign}


def _counts(said: Wording, concept: Concept) -> bool:
    """What a business counts, as in "per gym" or "eight gyms", is all over its notes."""
    return any(
        word.root in concept.terms and (before.role == "value" or before.root in _EACH)
        for before, word in pairwise(said.words)
    )


def _usual(option: Option) -> str:
    return usual_titles().get(terms_in(option), "")


def _share(name: Wording, text: Wording) -> float:
    return len(name.content.keys() & text.content.keys()) / (len(name.content) or 1)
