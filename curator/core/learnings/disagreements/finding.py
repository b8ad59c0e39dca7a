"""The passages in which two documents give advice that cannot both be followed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import filterfalse

from curator.core.judge.comparison import compare
from curator.core.learnings.learning import Learning
from curator.core.learnings.overlap.result import Judged
from curator.core.learnings.passages import Passage
from curator.core.learnings.topics import Topic
from curator.core.problems import Json
from curator.core.text.display import one_line

CORRECTIONS, UNSETTLED = "Corrections", "Unsettled contradictions"
"""The headings under which a document quotes what is not, or may not be, its advice."""
_ADVICE = (Topic.SOLUTION, Topic.PREVENTION, Topic.OTHER)
_FIELD = re.compile(r"[\w *]{1,30}:\**\s")
# In code, a setting is a constant or has its own line. `limit=5` in a call is that call's affair.
_IN_PROSE = re.compile(r"`(\w+(?:[_.]\w+)+) ?[=:] ?(-?\d[\d._]*|[Tt]rue|[Ff]alse)`")
_IN_CODE = re.compile(
    r"(?m)^\s*(?:export |const )*([A-Z][A-Z\d]*(?:_[A-Z\d]+)+)(?:: \w+)?"
    r" ?= ?(-?\d[\d._]*);?\s*(?:#|//|$)"
)


@dataclass(frozen=True)
class Disagreement:
    """
    wording: what should stand in place of `old`, if a model wrote that.
    setting: its name, old value and new value, where one of the passages is a block of code.
    """

    old: Passage
    new: Passage
    why: str
    wording: str = ""
    setting: tuple[str, str, str] | None = None

    @property
    def statements(self) -> tuple[str, str]:
        """What each side says, on one line."""
        if self.setting:
            name, was, now = self.setting
            return f"`{name} = {was}`", f"`{name} = {now}`"
        return _words(self.old), _words(self.new)

    def turned(self) -> "Disagreement":
        """With the old and the new exchanged."""
        setting = self.setting and (self.setting[0], self.setting[2], self.setting[1])
        return Disagreement(self.new, self.old, self.why, self.wording, setting)

    def __str__(self) -> str:
        old, new = (one_line(words, 400) for words in self.statements)
        return f"“{old}” disagrees with “{new}”"

    def to_json(self) -> Json:
        return {"old": self.old.to_json(), "new": self.new.to_json(), "why": self.why}


def advice_of(learning: Learning) -> list[Passage]:
    """Its story may differ from another's without either being wrong. So may the lines between
    a learning's title and its first section, which give its date, ticket and the like."""
    has_sections = not learning.is_draft and any(p.heading for p in learning.passages)
    return [
        passage
        for passage in learning.passages
        if passage.block and (passage.topic in _ADVICE or passage.guessed)
        if passage.heading not in (CORRECTIONS, UNSETTLED) and (passage.heading or not has_sections)
    ]


def disagreements(old: Learning, new: Learning, judged: Judged | None = None) -> list[Disagreement]:
    """What a model found in the two, and what their wording settles. Each passage once."""
    found: dict[Passage, Disagreement] = {}
    for one in (*_of_model(old, new, judged), *between(advice_of(old), advice_of(new))):
        if all(one.new != other.new for other in found.values()):
            found.setdefault(one.old, one)
    return sorted(found.values(), key=lambda one: one.old.line)


def reverses_the_solution(found: Sequence[Disagreement]) -> bool:
    """Swapping these passages would leave the rest of the document arguing for the old remedy."""
    return len(found) > 1 and any(one.old.topic is Topic.SOLUTION for one in found)


def between(olds: Sequence[Passage], news: Sequence[Passage]) -> Iterator[Disagreement]:
    """What both sides say, such as each line of a list of tiers, contradicts nothing."""
    shared = {passage.words for passage in olds} & {passage.words for passage in news}
    ours, theirs = (
        [p for p in side if p.kind in ("paragraph", "item") and p.words not in shared]
        for side in (filterfalse(_is_circumstance, olds), filterfalse(_is_circumstance, news))
    )
    for new in theirs:
        # Words settle it only between sentences that are the same but for a word or two.
        for old in (
            p for p in ours if len(p.terms ^ new.terms) <= 4 and len(p.terms & new.terms) > 1
        ):
            if (found := compare(old.words, new.words)).relation.is_conflict:
                yield Disagreement(old, new, found.why)
    old_values, new_values = _settings(olds), _settings(news)
    for name in sorted(old_values.keys() & new_values.keys()):
        if _plain(old_values[name]).isdisjoint(_plain(new_values[name])):
            (was, old), (now, new) = (next(iter(v[name].items())) for v in (old_values, new_values))
            why = f"One sets `{name}` to {was}, the other to {now}."
            setting = (name, was, now) if "code" in (old.kind, new.kind) else None
            yield Disagreement(old, new, why, setting=setting)


def _is_circumstance(passage: Passage) -> bool:
    """Such as "Date: …" or "Rails version: …" under "Environment". Each incident has its own."""
    is_apart = passage.topic is Topic.OTHER and bool(passage.heading)
    return is_apart and bool(_FIELD.match(passage.words)) and not passage.words.endswith(".")


def _plain(values: Iterable[str]) -> set[str]:
    return {value.lower().replace("_", "").removesuffix(".0") for value in values}


def _words(passage: Passage) -> str:
    if passage.text.startswith(">"):
        return one_line(re.sub(r"(?m)^[ >]+", "", passage.text))
    if passage.kind != "code":
        return passage.words
    lines = (line.strip() for line in passage.text.split("\n")[1:-1])
    return f"`` {'; '.join(filter(None, lines))} ``"


def _settings(passages: Sequence[Passage]) -> dict[str, dict[str, Passage]]:
    """For each setting, its values and where each is given."""
    found: dict[str, dict[str, Passage]] = defaultdict(dict)
    for passage in passages:
        for name, value in (*_IN_PROSE.findall(passage.text), *_IN_CODE.findall(passage.text)):
            found[name].setdefault(value, passage)
    return found


def _of_model(old: Learning, new: Learning, judged: Judged | None) -> Iterator[Disagreement]:
    """A model quotes the document loosely, so the quotation is traced back to its passage."""
    body = [passage for passage in old.passages if passage.block]
    for passage in new.passages if judged and body else ():
        if judged and (quote := judged.contradicted.get(passage.words)):
            yield Disagreement(_quoted(quote, body), passage, "")


def _quoted(quote: str, passages: Sequence[Passage]) -> Passage:
    from rapidfuzz import fuzz, utils

    def fit(passage: Passage) -> float:
        covered = min(len(passage.words) / len(quote), 1)
        return covered * fuzz.partial_ratio(quote, passage.words, processor=utils.default_process)

    return max(passages, key=fit)
