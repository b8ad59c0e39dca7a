"""Four questions that decide whether a draft is worth keeping at all.

These are judgments. A yes and a no both need evidence in the draft; without any, the answer is
unknown, which counts against nothing.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from curator.core.learnings.gate.keystone import Keystone
from curator.core.learnings.learning import Learning
from curator.core.learnings.overlap.bands import Band
from curator.core.learnings.overlap.result import Overlap
from curator.core.learnings.topics import Topic
from curator.core.learnings.writing.claims import claims_validation
from curator.core.text.display import one_line

QUESTIONS = {
    "non_trivial": "non-trivial",
    "verified": "verified",
    "non_obvious": "non-obvious",
    "recurs": "recurs",
}
_FAILURES = {
    "non_trivial": "It is too trivial to keep",
    "verified": "Its fix is not verified",
    "non_obvious": "It is too obvious to keep",
    "recurs": "It is unlikely to happen again",
}
_TOO_FEW_TERMS, _SHORT_TERMS = 6, 40

_SLIP = re.compile(
    r"(?i)\b(?:typos?|misspel\w+|version bump|(?:i|we|just) forgot|missing (?:comma|import))\b"
    r"|错别字|拼写错误"
)
_OBVIOUS = re.compile(r"(?i)\b(?:obvious|silly|careless) (?:mistake|slip|error)\b")
_CHECKED = "(?:verified|validated|tested|confirmed)"
_UNVERIFIED = re.compile(
    r"(?i)\b(?:(?:this|it|fix|solution|change|workaround|i|we)\b[\w ']{0,20}?(?:not|n't)|^not)"
    rf"(?: been)? {_CHECKED}(?: (?:it|this|the fix))?(?:[.,;]|$)"
    rf"|(?:\bnot|n't) (?:yet (?:been )?{_CHECKED}|(?:been )?{_CHECKED}[\w ]{{0,30}} yet)"
    r"|(?:^|\b(?:fix|this|it|solution|change|workaround) (?:is|remains) (?:still )?|\bstatus: )"
    r"(?:unverified|untested|unconfirmed)\b"
    r"|\b(?:still investigating|no fix yet|not sure (?:if|whether) (?:this|it|that))"
    r"|尚未验证|还没验证|未検証"
)
_ONE_OFF = re.compile(
    r"(?i)\b(?:(?:this|it) (?:was|is) (?:just )?a one[- ](?:off|time)\b|"
    r"(?:won't|will not|unlikely to) (?:happen again|recur))"
)


@dataclass(frozen=True)
class Criterion:
    name: str
    yes: bool | None
    because: str

    @property
    def label(self) -> str:
        return QUESTIONS[self.name]

    @property
    def failure(self) -> str:
        """What a no means for the draft."""
        return _FAILURES[self.name]


def judge(
    overlap: Overlap, keystone: Keystone, overruled: Mapping[str, bool]
) -> tuple[Criterion, ...]:
    """A person's word outranks a model's, which outranks the cues. So does keystone's record."""
    draft = overlap.draft
    answers = (
        _non_trivial(draft),
        _verified(draft, keystone),
        _non_obvious(draft),
        _recurs(draft, is_known=overlap.band is not Band.CREATE),
    )
    said = {
        name: (yes, "your model says so")
        for name, yes in overlap.worth.items()
        if name != "verified" or keystone.state is None
    }
    said |= {name: (yes, "you said so") for name, yes in overruled.items()}
    return tuple(Criterion(a.name, *said[a.name]) if a.name in said else a for a in answers)


def _non_trivial(draft: Learning) -> Criterion:
    size = len(draft.terms_about(*Topic))
    if size < _TOO_FEW_TERMS:
        return Criterion("non_trivial", False, "it is only a few words")
    if size < _SHORT_TERMS and (cue := _SLIP.search(draft.document.source.text)):
        return Criterion(
            "non_trivial", False, f"it is a short note on a simple mistake (“{cue[0]}”)"
        )
    return Criterion("non_trivial", None, "the draft gives no evidence either way")


def _verified(draft: Learning, keystone: Keystone) -> Criterion:
    if doubt := _said(draft, _UNVERIFIED):
        # Where it also tells of a check, the doubt may be about something else than the fix.
        is_checked = any(map(claims_validation, draft.passages))
        if not is_checked:
            return Criterion("verified", False, doubt)
        if keystone.state is None:
            return Criterion("verified", None, f"it tells of a check, but {doubt}")
    if keystone.state is None:
        checks = (
            p for p in draft.passages if claims_validation(p) or p.topic is Topic.VERIFICATION
        )
        if check := next(checks, None):
            return Criterion("verified", True, f"it says “{one_line(check.words, 70)}”")
        return Criterion("verified", None, "it does not say how the fix was checked")
    result = keystone.state.get("verify_result")
    return Criterion(
        "verified", result == "pass", f"keystone's verify_result is {result or 'not set'}"
    )


def _non_obvious(draft: Learning) -> Criterion:
    if admission := _said(draft, _OBVIOUS):
        return Criterion("non_obvious", False, admission)
    if failed := [passage for passage in draft.about(Topic.FAILED) if not passage.guessed]:
        return Criterion(
            "non_obvious", True, f"an attempt failed: “{one_line(failed[0].words, 60)}”"
        )
    return Criterion("non_obvious", None, "it mentions no failed attempt")


def _recurs(draft: Learning, is_known: bool) -> Criterion:
    if is_known:
        return Criterion("recurs", True, "a similar problem is already recorded")
    if admission := _said(draft, _ONE_OFF):
        return Criterion("recurs", False, admission)
    return Criterion("recurs", None, "no learning describes anything similar")


def _said(draft: Learning, pattern: re.Pattern[str]) -> str:
    """The draft's own words, where they match; what it says of the bug's past does not count."""
    for passage in draft.passages:
        in_the_past = passage.topic in (Topic.FAILED, Topic.PREVENTION) and not passage.guessed
        if (
            passage.kind not in ("code", "table")
            and not in_the_past
            and pattern.search(passage.words)
        ):
            return f"it says “{one_line(passage.words, 70)}”"
    return ""
