"""A draft's overlap with the documents closest to it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from curator.core.judge.task import BUILT_IN, Opinion
from curator.core.learnings.learning import Learning
from curator.core.learnings.overlap import bands
from curator.core.learnings.overlap.bands import Band, Matches, Score, Thresholds
from curator.core.learnings.overlap.evidence import Shared, shared
from curator.core.learnings.overlap.measuring import TOPICS, Measures
from curator.core.problems import Json
from curator.core.text.display import listed
from curator.core.text.vectors import Weights

MARKS = {True: "✓", False: "✗", None: "?"}
_SILENCES = {
    "draft": "one of the two does not cover this",
    "document": "one of the two does not cover this",
    "both": "neither covers this",
}
_BAR_AT_THRESHOLD = 0.5
_NEARLY_TIED = 0.9


@dataclass(frozen=True)
class Dimension:
    """`strength` runs from 0 to 1, and the point is earned from one half."""

    name: str
    match: bool | None
    strength: float
    shared: Shared
    overruled: bool

    @property
    def label(self) -> str:
        return self.name.replace("_", " ")

    @property
    def summary(self) -> str:
        if self.shared.silent and self.match is not None:
            return "judged from the texts as a whole"
        if self.shared.silent:
            return _SILENCES[self.shared.silent]
        phrases = ", ".join(self.shared.phrases)
        if self.match:
            return f"both say: {phrases}" if phrases else "similar wording"
        return f"little in common: {phrases}" if phrases else "no key term in common"

    def to_json(self) -> Json:
        return {
            "match": self.match,
            "evidence": list(self.shared.phrases),
            "strength": round(self.strength, 2),
            "overruled": self.overruled,
            "silent": self.shared.silent or None,
            "passages": [
                {"draft": a.to_json(), "document": b.to_json()} for a, b in self.shared.pairs
            ],
        }


@dataclass(frozen=True)
class Judged:
    """A model's answer about the draft and one document. Passages go by their words.

    news: whether each passage that the model has read adds to the document.
    contradicted: for a passage, the document's words that it says are wrong.
    warning: what to tell the document's readers of that, if the draft is filed beside it.
    """

    band: Band
    matches: Matches = field(default_factory=dict)
    news: Mapping[str, bool] = field(default_factory=dict)
    contradicted: Mapping[str, str] = field(default_factory=dict)
    warning: str = ""


@dataclass(frozen=True)
class Candidate:
    draft: Learning
    learning: Learning
    measures: Measures
    weights: Weights
    thresholds: Thresholds
    overruled: Matches = field(default_factory=dict)
    judged: Judged | None = None

    @property
    def path(self) -> str:
        return self.learning.path

    @property
    def name(self) -> str:
        return self.learning.name

    @property
    def similarity(self) -> float:
        return self.measures.similarity

    @cached_property
    def score(self) -> Score:
        said = {**(self.judged.matches if self.judged else {}), **self.overruled}
        return bands.score(self.measures, self.thresholds, said)

    @property
    def band(self) -> Band:
        """A person's word on a dimension outranks a model's, which outranks the points."""
        return self.judged.band if self.judged and not self.overruled else self.score.band

    @property
    def is_close_call(self) -> bool:
        return not self.judged and bands.is_close_call(
            self.measures, self.thresholds, self.overruled
        )

    @cached_property
    def dimensions(self) -> list[Dimension]:
        return [
            Dimension(
                name,
                self.score.matches[name],
                self._bar(name),
                shared(name, self.draft, self.learning, self.weights),
                name in self.overruled,
            )
            for name in TOPICS
        ]

    def explain(self) -> str:
        """What the two have in common, and what cannot be compared."""
        by_match = {
            match: [name for name, found in self.score.matches.items() if found is match]
            for match in (True, None)
        }
        same, unknown = by_match[True], by_match[None]
        text = f"They have the same {_listed(same)}" if same else "They have little in common"
        return f"{text}. The {_listed(unknown)} cannot be compared." if unknown else f"{text}."

    def to_json(self) -> Json:
        return {
            "path": self.path,
            "title": self.learning.title,
            "similarity": round(self.similarity, 4),
            "points": self.score.points,
            "assumed": list(self.score.assumed),
            "dimensions": {dimension.name: dimension.to_json() for dimension in self.dimensions},
        }

    def _bar(self, name: str) -> float:
        if self.judged and (match := self.judged.matches.get(name)) is not None:
            return float(match)
        strength, threshold = max(self.measures.strengths[name] or 0, 0), self.thresholds.of(name)
        if strength < threshold:
            return _BAR_AT_THRESHOLD * strength / threshold
        full = 1.0 if name == "files" else threshold + 0.4
        return min(_BAR_AT_THRESHOLD * (1 + (strength - threshold) / (full - threshold)), 1.0)


@dataclass(frozen=True)
class Overlap:
    """`target` is what the decision is about: the first candidate, or the one a person chose.

    opinion, worth: a model's, on the overlap and on each question of worthiness.
    """

    draft: Learning
    candidates: tuple[Candidate, ...]
    target: Candidate | None
    opinion: Opinion | None = None
    worth: Mapping[str, bool] = field(default_factory=dict)

    @property
    def band(self) -> Band:
        return self.target.band if self.target else Band.CREATE

    @property
    def close_call(self) -> str:
        """What makes this one, if it is."""
        if self.target is None or self.target.overruled:
            return ""
        if self.target.is_close_call:
            return "the score is near the threshold"
        others = (c for c in self.candidates[1:] if self.target is self.candidates[0])
        for other in others:
            tied = other.similarity >= self.target.similarity * _NEARLY_TIED
            if tied and other.band is self.band is Band.UPDATE:
                return f"{other.name} fits about as well"
        return ""

    def overruling(self, matches: Matches) -> "Overlap":
        """With a person's word on some of the target's dimensions."""
        if self.target is None or not matches:
            return self
        target = replace(self.target, overruled=matches)
        candidates = tuple(target if c is self.target else c for c in self.candidates)
        return replace(self, candidates=candidates, target=target, opinion=None)

    def explain(self) -> str:
        if self.opinion:
            return self.opinion.reason
        if self.target is None:
            return "No existing learning resembles it."
        close = f" Close call: {self.close_call}." if self.close_call else ""
        return self.target.explain() + close

    def to_json(self) -> Json:
        return {
            "decision": self.band.value,
            "reason": self.explain(),
            "suggested_by": self.opinion.by if self.opinion else BUILT_IN,
            "close_call": bool(self.close_call),
            "target": self.target.path if self.target and self.band is not Band.CREATE else None,
            "candidates": [candidate.to_json() for candidate in self.candidates],
        }

    def describe(self, sides: tuple[str, str] = ("draft", "document")) -> Iterator[str]:
        for number, candidate in enumerate(self.candidates, 1):
            points = f"{candidate.score.points}/5"
            yield f"{number}  {points}  similarity {candidate.similarity:.2f}  {candidate.path}"
            for dimension in candidate.dimensions if candidate is self.target else ():
                yield f"   {MARKS[dimension.match]} {dimension.label:11}{dimension.summary}"
                for own, theirs in dimension.shared.pairs[:1] if dimension.match else ():
                    yield f"       {f'{sides[0]}:{own.line}':13} {own.excerpt}"
                    yield f"       {f'{sides[1]}:{theirs.line}':13} {theirs.excerpt}"


def _listed(names: list[str] | tuple[str, ...]) -> str:
    return listed([name.replace("_", " ") for name in names])
