"""Telling tasks, pleasantries and talk about the meeting from what a wiki should keep."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from curator.core.wiki.language import lexicon
from curator.core.wiki.language.wording import NOMINAL, wording
from curator.core.wiki.notes import cues
from curator.core.wiki.weighing.odds import Signs, marks, odds

if TYPE_CHECKING:
    from curator.core.wiki.notes.claims import Claim

SKIPPED_FROM = 0.95
"""High, since a fact that is skipped is lost, and small talk that is kept is only untidy."""
_FEW = 4
_CHORE = re.compile(
    r"(?i)(?:\[[ x]\]|todo\b|to do:|actions?(?: items?)?:|ai:|next steps?:|follow[- ]up:|"
    r"(?:please )?let (?:me|us) know|thanks\b|thank you|next (?:meeting|review|sync)\b)"
)
_CHATTER = re.compile(
    r"^(?:Shout|Ping|Sorry|Apologies)\b"
    r"|^(?:I|I'm|I've|I'll|Here's|Here is|Here are|See|Happy|Welcome)\b"
    r"(?! (?:want|need|wish|would|can't|cannot|hate|love|use|have to|"
    r"told|explained|said|confirmed|never|always|\w+ (?:the|my|our|every|a|all|it)\b))"
    r"|^(?:Hope|Congrat\w+|Well done|Have a|Enjoy|(?:Great|Nice) (?:work|job))"
    r"|^(?:A few|A couple of|Some|Several) (?:\w+ )?(?:things|answers|points|thoughts|updates)\b"
    r"|^\([^()]*\)\.?$|^(?:That|This) (?:last|first) (?:one|point)\b|\b(?:some|any)one \w+\?$"
    r"|^[A-Z][a-z]+ (?:is|was|will be) (?:off|away|out|on (?:leave|holiday|vacation))"
    r"(?: (?:today|tomorrow|(?:this|next|last|all) week|(?:on |until )?\w+day))\.$"
    r"|^(?:\w+: )?(?:Yeah|Yep|Sure|Right|Okay|OK|Um|Hmm|Exactly|Totally)\b[^.]{0,20}\.$"
    r"|\b(?i:we (?:spoke|talked|met|chatted|discussed|went through|walked)|will circulate|"
    r"(?:the|this) (?:recording|meeting|call|notes?|deck|slides) (?:is|was|are|were|ran)|"
    r"(?:love|happy|glad|keen) to (?:chat|talk|speak)|we were interrupted|"
    r"(?:walked|talked|took) (?:us|me|everyone) through|went back and forth|"
    r"screenshots|typed (?:on|up)|excuse|ran out of time|here's where|anyone curious)\b"
)
"""Talk about the note or the meeting, and not about the product."""
_NEWS = re.compile(rf"{cues.DECIDED.pattern}|\d|, (?:who|which) \w+ \w")
"""What small talk may carry with it: "I asked, and we'll renew for a year"."""
_CONTACT = re.compile(r"(?i)\b(?:me|him|her) (?:at|on) \S+@\w|(?<!\w)\+\d[\d ()-]{8,}\d")
_CHORE_HEADING = re.compile(
    r"(?i)\b(?:action items?|actions|next steps|to[- ]?dos?|follow[- ]ups?|agenda|attendees)\b"
    r"|^status$"
)
_OPEN_QUESTION = re.compile(r"(?i)\b(?:open (?:questions?|issues?)|unknowns|unresolved)\b")
_UNDECIDED = re.compile(r"(?i)(?:should|do) we .*\?$")
_ERRAND = re.compile(r"^[A-Z]\w+(?: and [A-Z]\w+)? (?:to|will|is to) [a-z]")


def chances(claims: Sequence["Claim"]) -> list[float]:
    """For each claim of a note, that it is no knowledge."""
    return [_chance(claim, found) for claim, found in zip(claims, signs(claims), strict=True)]


def _chance(claim: "Claim", found: Signs) -> float:
    if _CHORE.match(claim.text) or _CONTACT.search(claim.text):
        return 1
    if _OPEN_QUESTION.search(f"{claim.heading} {claim.said}") or _UNDECIDED.match(claim.text):
        return 0
    idle = odds("small_talk", found)
    return idle / (1 + idle)


def signs(claims: Sequence["Claim"]) -> Iterator[Signs]:
    spread = Counter(root for claim in claims for root in wording(claim.text).content)
    for number, claim in enumerate(claims):
        is_long = len(claims) >= _FEW
        yield _of_words(claim.text, spread) | {
            "opens the note": is_long and number == 0,
            "opens its passage": is_long and number < 3 and claim.passage.startswith(claim.said),
            "ends the note": is_long and number == len(claims) - 1,
            "is in the last passage": is_long and claim.passage == claims[-1].passage,
            "is a passage alone": is_long and claim.said == claim.passage,
            "has a heading": bool(claim.heading),
            "is listed as a task": bool(_CHORE_HEADING.search(claim.heading)),
        }


def _of_words(text: str, spread: Counter[str]) -> Signs:
    said = wording(text)
    nouns = [root for root, word in said.content.items() if word.role in NOMINAL]
    words = [word.written.lower() for word in said.words if not word.written[0].isdigit()]
    return {
        "is a sentence": 1,
        "length": math.log1p(len(said.words)) / 3,
        "is a question": text.endswith("?"),
        "exclaims": text.endswith("!"),
        "has a figure": any(v.kind not in ("date", "weekday") for v in said.values),
        "has a date": any(v.kind == "date" for v in said.values),
        "has a weekday": any(v.kind == "weekday" for v in said.values),
        "has digits": any(map(str.isdigit, text)),
        "is a task": bool(_CHORE.match(text)),
        "is someone's errand": bool(_ERRAND.match(text)),
        "is chatter": bool(_CHATTER.search(text)) and not _NEWS.search(text),
        "opens with a verb": bool(said.words) and said.words[0].role == "verb",
        "words of small talk": math.tanh(len(said.senses & lexicon.roots("chatter"))),
        "words of business": math.tanh(len(said.senses & lexicon.subjects().keys()) / 2),
        "words with kin": math.tanh(len(said.senses & lexicon.kindred().keys()) / 4),
        "nouns": math.tanh(len(nouns) / 3),
        "nouns that recur": math.tanh(sum(spread[root] > 1 for root in nouns) / 2),
        **marks("opens with", words[:1]),
        **marks("says", map(lexicon.root, words)),
        **marks("says", (word for word in words if word in ("was", "were", "had", "am"))),
    }
