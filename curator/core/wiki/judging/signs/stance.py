"""The signs that one sentence gives by itself: is it news, a rule, a plan or a measurement?"""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from curator.core.wiki.judging.statement import statement
from curator.core.wiki.language import lexicon
from curator.core.wiki.language.wording import Wording, wording
from curator.core.wiki.weighing.odds import Signs, marks

_CUES = {
    "looks ahead": r"\b(?:will|can|must|going to|ha(?:ve|s) to|need to)\b|['’]ll\b",
    "is a report": r"\b(?:interviewees?|she|he|her|his|was|were|had|did|said|most|median)\b"
    r"|% of|^\W*\d",
    "excludes": r"\b(?:only|not|no|never|cannot|out of scope|nothing|nobody|none)\b|n['’]t\b",
    "is an aim": r"\b(?:targets?|goals?|aim(?:s|ing)?|objectives?|"
    r"budget|slo|okr|promise\w*|commit\w*)\b",
    "is a measurement": r"\b(?:averag\w+|median|measur\w+|reached|peaked|hit|came|so far|last "
    r"(?:week|month|quarter|year)|this (?:week|month|quarter)|p9[059]|about|around|roughly)\b",
    "is a limit": r"\b(?:up to|at most|at least|max\w*|min(?:imum)?|cap(?:s|ped)?|limit\w*|ceiling|"
    r"floor|no more than|within|after|until)\b",
    "is a plan": r"\b(?:plan(?:ned|s? to)|expected|due|scheduled|pending|roadmap|"
    r"yet|for now|beta)\b",
    "has come about": r"(?:\bhas|\bhave|['’]ve) (?:\w+ )?(?:\w+e[dn]|gone)\b",
    "has shipped": r"\b(?:(?:is|are|went|gone|goes) (?:live|out)|shipped|launched|released|"
    r"at last|finally|out of beta|has landed|is (?:here|done|in)|added|introduc\w+)\b",
    "adds": r"\b(?:(?:is|are|can|will|now) also|as well|in addition|alongside)\b|\btoo[.!]?$",
    "widens": r"\b(?:also|as well|both|all|every|any|anyone|everyone|everybody|too|alongside)\b",
    "goes on as before": r"\b(?:still|remains?|remained|unchanged|stays?|continues?|as before|"
    r"as (?:you know|agreed|planned|ever|always)|reminder|confirm\w*|same|keeping|no change)\b",
    "muses": r"\b(?:would|could|should|may|might|if|likely|e\.g|such as|for example|however)\b",
    "is a wish": r"\b(?:wants?|wanted|wish\w*|would|asked|ask(?:s|ing)? for|"
    r"request(?:s|ed)|complain\w*)\b",
}
_PATTERNS = {name: re.compile(cue, re.IGNORECASE) for name, cue in _CUES.items()}
_PRESENT = re.compile(r"\b(?:is|are|be|has|have|will|can)\b")
_EVERYDAY = 0.3


@lru_cache(maxsize=20_000)
def stance(text: str) -> Signs:
    parsed, said = statement(text), wording(text)
    is_past = bool(re.search(r"\w{3}ed\b", text)) and not _PRESENT.search(text)
    plain = (
        word.written.lower()
        for word in said.words
        if word.role == "grammar" or lexicon.everydayness(word.root) >= _EVERYDAY
    )
    return {
        **{name: 1 for name, cue in _PATTERNS.items() if cue.search(text)},
        "length": math.log1p(len(said.words)) / 3,
        "is very long": min(max(len(said.words) - 22, 0) / 15, 1),
        "has code": "`" in text,
        "announces a change": parsed.announces_change,
        "confirms": parsed.confirms,
        "is a decision": parsed.is_decision,
        "denies": bool(parsed.denied),
        "withdraws": bool(parsed.withdrawn),
        "displaces": bool(parsed.displaced),
        "is in the past": is_past,
        "has a value": bool(parsed.current),
        "values": min(len(parsed.values), 3) / 3,
        "has a former value": len(parsed.values) > len(parsed.current),
        **{f"has a value of kind {value.kind}": 1 for value in parsed.current},
        **marks("says", plain),
        **marks("has the root", said.content),
        **marks("says", _turns_of_phrase(said)),
    }


def _turns_of_phrase(said: Wording) -> Iterator[str]:
    """Two words in a row, of which one is grammar: "no longer", "up to", "to #"."""
    for pair in pairwise(said.words):
        if any(word.role == "grammar" for word in pair):
            yield " ".join("#" if word.role == "value" else word.root for word in pair)
