"""The signs from how the two are built: "Solo costs $9" does not change "Team costs $29"."""

import re

from curator.core.wiki.judging.statement import canonical, statement
from curator.core.wiki.language.swaps import Swap, swaps
from curator.core.wiki.language.wording import Wording
from curator.core.wiki.weighing.odds import Signs

TWO_THINGS = "differs in what it is about, and besides"
_OTHERNESS = ("swaps a noun", "adds a name", "opens with another name", "speaks of them")
_THEY = re.compile(r"(?:They|Their|Its?)\b")


def of_build(new: Wording, old: Wording) -> Signs:
    """In sentences of one build, one difference is a change, and two are two things."""
    ours, theirs = statement(new.text), statement(old.text)
    found = [swap for swap in swaps(new, old) if not _is_a_rewording(swap)]
    is_valued = any(a.rivals(b) and not a.agrees(b) for a in ours.current for b in theirs.current)
    differs = is_valued or bool(ours.denied) != bool(theirs.denied)
    named = [swap for swap in found if swap.has("noun", "name", "modifier")]
    first = next(iter(new.content.values()), None)
    signs = {
        "swaps a noun": bool(named),
        "swaps a name": any(swap.has("name") for swap in found),
        "swaps a verb": any(swap.has("verb") for swap in found),
        "swaps its subject": any(new.subject & {word.root for word in s.ours} for s in named),
        "swaps a noun before the value": any(swap.is_before_the_value for swap in named),
        "adds a name": any(not s.theirs and "name" in {w.role for w in s.ours} for s in found),
        "adds a noun": any(not s.theirs and "noun" in {w.role for w in s.ours} for s in found),
        "opens with another name": bool(
            first and first.role == "name" and first.root not in old.content
        ),
        "speaks of them": bool(_THEY.match(new.text)) and not _THEY.match(old.text),
    }
    manner = "as news" if ours.announces_change else "unannounced"
    also = "and differs besides" if differs else "and no more"
    return {f"{name}, {manner}, {also}": sign for name, sign in signs.items() if sign} | {
        TWO_THINGS: differs and not ours.announces_change and any(signs[n] for n in _OTHERNESS)
    }


def _is_a_rewording(swap: Swap) -> bool:
    ours, theirs = ({canonical(word.root) for word in side} for side in (swap.ours, swap.theirs))
    return not ours.isdisjoint(theirs)
