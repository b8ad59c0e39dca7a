"""The gate that keeps a near-duplicate of an existing page from being offered as a new one."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from curator.core.graph.query import idf, saturated
from curator.core.graph.scanning.walk import stem
from curator.core.problems import Json

_TOKEN = re.compile("[a-z0-9]{2,}")


@dataclass(frozen=True)
class Likeness:
    """How close the nearest page is, from 0 to 1, and from where that pauses a candidate."""

    score: float
    path: str | None
    gate: float

    @property
    def pauses(self) -> bool:
        return self.path is not None and self.score >= self.gate

    def to_json(self) -> Json:
        return {
            "top_score": self.score,
            "top_path": self.path,
            "gate": self.gate,
            "should_pause": self.pauses,
            "probe_hit": False,
            "probe_patterns": [],
            "pause_reason": "similarity" if self.pauses else None,
        }


def likeness(title: str, content: str, pages: Mapping[str, str], gate: float) -> Likeness:
    """The higher of two passes: on content alone, and with the title counted twice."""
    titled = {path: f"{stem(path)} {stem(path)} {text}" for path, text in pages.items()}
    passes = (_shares(content, pages), _shares(f"{title} {title} {content}", titled))
    scored = [(share, path) for shares in passes for path, share in shares.items() if share]
    score, path = max(scored, default=(0, None))
    return Likeness(round(score, 4), path, gate)


def _shares(candidate: str, pages: Mapping[str, str]) -> dict[str, float]:
    """Each page's BM25 score for the candidate as a query, over the candidate's own."""
    query = Counter(_TOKEN.findall(candidate.lower()))
    documents = {path: Counter(_TOKEN.findall(text.lower())) for path, text in pages.items()}
    corpus = [query, *documents.values()]
    average = sum(document.total() for document in corpus) / len(corpus)
    weights = {t: n * idf(len(corpus), sum(t in d for d in corpus)) for t, n in query.items()}

    def score(document: Counter[str]) -> float:
        length = document.total() / average
        return sum(w * saturated(document[t], length) for t, w in weights.items() if t in document)

    own = score(query) if query else 0
    return {path: min(score(document) / own, 1) for path, document in documents.items() if own}
