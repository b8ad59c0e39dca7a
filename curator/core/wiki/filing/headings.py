"""What the author says that a claim is about. Where that is plain, it counts above any guess."""

from collections.abc import Iterable, Sequence

from curator.core.wiki.filing.options import Option, terms_in
from curator.core.wiki.filing.titles import AND, Concept, heading_concept
from curator.core.wiki.notes.claims import Claim
from curator.core.wiki.notes.note import Note
from curator.core.wiki.pages.page import Page, name_terms

_BORNE_OUT = 0.4


def subject_of(note: Note, claims: Sequence[Claim]) -> Concept | None:
    """The title's, if the note keeps to it. An email's subject is often only the occasion."""
    concept = _sole_concept(note.stated_title)
    if concept is None or note.source_type in ("interview", "release-notes"):
        return None
    naming = [
        bool(concept.terms & name_terms(claim.text)) for claim in claims if not claim.is_chore
    ]
    is_kept = sum(naming) >= _BORNE_OUT * len(naming)
    is_bare = concept.terms == name_terms(note.stated_title) and note.source_type != "email"
    return concept if is_kept or is_bare or note.source_type == "prd" else None


def as_headed(claim: Claim, subject: Concept | None, options: Iterable[Option]) -> Option | None:
    """Nothing, if a page has only part of that name: it may or may not be the same thing."""
    heading = _sole_concept(claim.heading)
    is_a_part = heading and subject and heading.terms & subject.terms
    concept = subject if is_a_part else heading or subject
    if concept is None:
        return None
    kin = [
        option
        for option in options
        if terms_in(option) == concept.terms
        or (isinstance(option, Page) and option.name and option.name <= concept.terms)
        or (isinstance(option, Page) and concept.terms <= option.name)
    ]
    same = next((option for option in kin if terms_in(option) == concept.terms), None)
    return same if isinstance(same, Page) or len(kin) == 1 else None


def _sole_concept(heading: str) -> Concept | None:
    """ "Fees and payouts" does not say which of them a claim is about."""
    concept = heading_concept(heading)
    return None if concept and AND.search(concept.title) else concept
