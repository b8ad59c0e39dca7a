"""The words by which a sentence shows what kind of knowledge it is. They are English."""

import re


def _any(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)\b(?:{words})\b")


DECIDED = _any(
    r"decided|decision|agreed|chose|chosen option|settled on|opted|going with|go with|"
    r"we (?:will|won't|shall)|we'll|we(?: are|'re) (?:switching|dropping|moving|replacing)"
)
_TYPES = {
    "competitive": _any(
        r"competitors?|competition|rivals?|market (?:position|share|leader)|they offer|"
        r"lost \S+ deals?|win rate|vs"
    ),
    "research": _any(
        r"we found|found that|experiments?|study|studies|a/b|surveys?|surveyed|respondents|"
        r"participants|usability|findings?|data shows?|analysis|we (?:ran|tested|measured)"
    ),
    "strategic": _any(r"goals?|vision|themes?|initiatives?|objectives?|okrs?|north star|strategy"),
    "organizational": re.compile(rf"{DECIDED.pattern}|\b(?:rationale|convention|historically)\b"),
    "customer": _any(
        r"personas?|segments?|asked for|ask(?:s|ing)? for|requested|pain points?|jtbd|"
        r"complain\w*|frustrat\w*|wants?|wish\w*|would like|loves?|hates?|likes"
    ),
    "product": _any(r"features?|shall|must|requirements?|roadmap|user story|supports?|launch\w*"),
}
_BY_SOURCE = {"research-report": "research", "strategy-doc": "strategic"}
_PERSONAL = _any(r"she|he|her|his|him|they|them|their|i|my|we|our|interviewees?|staff")
_OBSERVED = re.compile(r"(?i)%|\b(?:most|\w+est|average|median|\d+ (?:out )?of \d+|had|were|was)\b")

DOUBT = re.compile(
    r"^\?|\?\W*$|\b(?:[Mm]aybe|[Pp]erhaps|[Mm]ight|[Pp]ossibly|[Uu]nclear|[Uu]nconfirmed|[Uu]nknown|"
    r"[Nn]ot sure|[Uu]nsure|TBD|TBC|[Rr]umou?r\w*|[Oo]pen question|to be (?:decided|confirmed))\b"
)
REASON = re.compile(r"(?i)(?:because|the reason|reason:|rationale|why:|this is because)\b")
BECAUSE = re.compile(r"(?i)\b(?:because|due to|so that|in order to|since(?! \d))\b.{8,}")
DOUBT_HEADING = _any(r"questions?|unknowns|uncertainties|options|alternatives|pros and cons")
REASON_HEADING = _any(r"why|rationale|context|reasons?|drivers|motivation")
DECISION_HEADING = _any(r"decisions?(?! drivers)|decided")
EXCLUSION_HEADING = _any(r"out of scope|non-goals?|not in scope|removed|deprecated")


def types_of(text: str, heading: str, source_type: str) -> tuple[str, ...]:
    """A claim's types, the likeliest first."""
    found = [name for name, cue in _TYPES.items() if cue.search(text)]
    found += [name for name, cue in _TYPES.items() if cue.search(heading)]
    if DECISION_HEADING.search(heading):
        found.append("organizational")
    if source_type == "interview":
        found.insert(0, "customer" if "customer" in found or _PERSONAL.search(text) else "product")
    elif found in ([], ["product"]):
        is_plain_fact = source_type == "research-report" and not _OBSERVED.search(text)
        found.insert(0, "product" if is_plain_fact else _BY_SOURCE.get(source_type, "product"))
    return tuple(dict.fromkeys(found))
