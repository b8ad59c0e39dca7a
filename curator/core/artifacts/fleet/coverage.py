"""Whether a repository's instructions already say what a rule says, as far as words can tell."""

from collections.abc import Iterable, Iterator
from functools import partial
from math import fsum
from typing import NamedTuple

from curator.core.artifacts.model import Entry
from curator.core.artifacts.native.headings import subject_headings, subject_terms
from curator.core.artifacts.native.lead_ins import as_sentence
from curator.core.artifacts.native.names import names_in
from curator.core.judge.stance import read_stance
from curator.core.judge.vocabulary import COMMON, canonical
from curator.core.markdown.document import Document
from curator.core.markdown.links import CODE_SPAN
from curator.core.markdown.statements import statements
from curator.core.text.sentences import sentence_spans
from curator.core.text.terms import term_set

_PROSE = ("paragraph", "item")


class Passage(NamedTuple):
    """`terms` include those of its heading."""

    text: str
    place: str
    terms: frozenset[str]


class Coverage:
    """It reads every sentence, since a description can make a rule needless too."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self._passages = [one for document in documents for one in _passages(document)]

    def of(self, rule: Entry) -> Passage | None:
        """The passage that has most of the rule's words, if any has enough.

        Words cannot tell whether such a passage repeats the rule or contradicts it.
        """
        subjects = {term for heading in subject_headings(rule) for term in subject_terms(heading)}
        share = partial(_Claim(rule.text).share_in, subjects=subjects)
        return max(filter(share, self._passages), key=share, default=None)


class _Claim:
    """The telling terms of one wording, each by how central it is."""

    def __init__(self, wording: str) -> None:
        # Code counts as a whole: `git add` has nothing in common with "GitHub" or "add a test".
        sentence = as_sentence(wording)
        stance = read_stance(CODE_SPAN.sub(" ", sentence))
        self._terms = stance.terms | dict.fromkeys(names_in(wording), 1.0)
        self._forbidden = read_stance(sentence).banned - COMMON

    def share_in(self, passage: Passage, subjects: set[str]) -> float:
        """0 if it is under half. A subject that is left to the heading counts as one more term."""
        forbidden = self._forbidden - subjects
        if forbidden and forbidden.isdisjoint(passage.terms):
            return 0
        terms = dict.fromkeys(sorted(subjects & passage.terms)[:1], 1.0) | self._terms
        found = terms.keys() & passage.terms
        if len(found) < 2 or found <= COMMON:  # that is only a common subject
            return 0
        telling = (weight for term, weight in terms.items() if term in found or term not in COMMON)
        share = fsum(terms[term] for term in found) / fsum(telling)
        return share if share >= 0.5 else 0


def _passages(document: Document) -> Iterator[Passage]:
    for one in statements(document):
        # A long paragraph has some words of any rule, so each sentence stands alone.
        for start, stop in sentence_spans(one.text) if one.kind in _PROSE else ():
            text = one.text[start:stop]
            terms = _terms(f"{one.section.title}\n{text}")
            yield Passage(text, f"{document.source.path}:{one.start + 1}", terms)


def _terms(text: str) -> frozenset[str]:
    return term_set(canonical(text.lower())).union(names_in(text))
