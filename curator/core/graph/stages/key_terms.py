"""Stand-ins for labels: the terms that a document uses much, and most others do not."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from curator.core.graph.scanning.prose import Prose
from curator.core.graph.stages.phrases import key_of, words_of
from curator.core.graph.stages.vocabulary import Usage, is_everyday, without_code
from curator.core.text.stop_words import STOP_WORDS

_PER_DOCUMENT = 4
_OFTEN = 3
_SAMPLE = 8000


def key_terms(documents: Sequence[Prose], usage: Usage) -> Iterator[tuple[str, str]]:
    """The path of each document with each of its best nouns, by TF-IDF."""
    repeated = {prose.path: _repeated(prose) for prose in documents}
    spread = Counter(term for terms in repeated.values() for term in terms)
    for path, terms in repeated.items():
        worth = {
            term: count * len(term.split()) * math.log(1 + len(documents) / spread[term])
            for term, count in terms.items()
            if spread[term] > 1
        }
        best = sorted(worth, key=lambda term: (-worth[term], term))
        nouns = (term for term in best if not is_everyday(key_of(term)) and usage.is_noun(term))
        yield from ((path, term) for term in islice(nouns, _PER_DOCUMENT))


def _repeated(prose: Prose) -> dict[str, int]:
    words = words_of(f"{prose.title} {prose.title} {without_code(prose.text[:_SAMPLE])}")
    counts = Counter[tuple[str, ...]]([*zip(words, strict=True), *pairwise(words)])
    return {
        " ".join(run): count
        for run, count in counts.items()
        if count >= _OFTEN and all(len(w) > 1 and w.isalpha() and w not in STOP_WORDS for w in run)
    }
