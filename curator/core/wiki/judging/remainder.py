"""What still holds of a belief when a claim changes only a part of it."""

import re

from curator.core.wiki.language.wording import NOMINAL, Wording, wording

_JOINT = re.compile(
    r",? and |; |, (?=[A-Z]\w* [$€£\d]|(?:is|are|has|have|(?:need|require|include)s?) )"
)
_LINKING = ("is", "are", "has", "have", "can", "will", "must", "cost", "last")


def remainder(belief: str, claim: str) -> str | None:
    """Empty if the claim covers all of the belief; None if the rest cannot stand alone.

    Of "Fleet costs $79 and covers 5 vans", "Fleet covers 10 vans" leaves "Fleet costs $79".
    """
    new, clauses = wording(claim), [wording(each) for each in _JOINT.split(belief.rstrip("."))]
    if len(clauses) == 1 or not any(clause.values for clause in clauses):
        return ""
    ranked = sorted(clauses, key=lambda clause: _nearness(clause, new), reverse=True)
    touched = [c for c in ranked[: len(new.values)] if new.rivals(c)] or ranked[:1]
    kept = [c for c in clauses if c not in touched and (c.values or _stands_apart(c, new))]
    if not kept:
        return ""
    if any(_nearness(clause, new) == _nearness(touched[-1], new) for clause in kept):
        return None
    lead = "" if kept[0] is clauses[0] else _subject_for(kept[0], clauses[0])
    if lead is None:
        return None
    text = lead + " and ".join(clause.text for clause in kept)
    return f"{text[0].upper()}{text[1:]}."


def _nearness(clause: Wording, new: Wording) -> tuple[bool, float]:
    return new.rivals(clause), sum(map(new.echoes, clause.content))


def _stands_apart(clause: Wording, new: Wording) -> bool:
    """It states something of its own, in words that the claim does not have."""
    is_a_clause = _verb_at(clause) is not None and len(clause.content) > 1
    return is_a_clause and clause.content.keys().isdisjoint(new.content)


def _subject_for(clause: Wording, first: Wording) -> str | None:
    """What a later clause needs from the first in order to stand alone."""
    label, colon, _ = first.text.partition(": ")
    own, shared = _verb_at(clause), _verb_at(first)
    if colon:
        return label + colon
    if own == 0 and shared:
        return first.text[:shared]
    return "" if own and any(word.role in NOMINAL for word in clause.words[:3]) else None


def _verb_at(clause: Wording) -> int | None:
    """Where its verb starts. In "costs $79" that may look like a noun."""
    for word, following in zip(clause.words, [*clause.words[1:], None], strict=False):
        is_valued = following and following.role == "value" and word.written.endswith("s")
        if word.role == "verb" or word.written in _LINKING or is_valued:
            return word.start
    return None
