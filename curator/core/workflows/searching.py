"""One search over the documents, the fleet and the graph."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice, zip_longest

from curator.core.artifacts.fleet.library import Fleet
from curator.core.artifacts.fleet.ranked import Ranked
from curator.core.graph.library import Graph
from curator.core.problems import CuratorError
from curator.core.sources.kinds import searched_sources
from curator.core.store.search import SearchIndex, marked_title
from curator.core.text.display import one_line

_OF_EACH = 40
_QUOTING = ("wiki_page", "claim")


@dataclass(frozen=True)
class SearchResult:
    """`identity` names it within its domain: a path, an entry's kind and key, or a node's id."""

    domain: str
    title: str
    place: str
    identity: Hashable
    excerpt: str = ""


class Finder:
    """Reads once, when it is made, and then answers as fast as a person types."""

    def __init__(self, index: SearchIndex, fleet: Fleet, graph: Graph) -> None:
        self._index = index
        self._graph = graph
        self._entries: list[Ranked] = []
        index.refresh()
        with suppress(CuratorError):  # its own tab says what is wrong
            self._entries += fleet.ranking().rows

    def find(self, words: str) -> list[SearchResult]:
        """Titles with more of the words come first, and the graph's nodes after the documents
        that they are from. Then each domain's best comes before any domain's second, since their
        scores do not compare."""
        if not words.strip():
            return []
        kinds = (source.search_kind for source in searched_sources())
        documents = (self._documents(words, kind) for kind in kinds)
        each = (*documents, self._in_fleet(words), self._in_graph(words))
        rounds = zip_longest(*(islice(found, _OF_EACH) for found in each))
        typed, results = words.casefold().split(), filter(None, chain.from_iterable(rounds))

        def order(one: SearchResult) -> tuple[bool, int]:
            return one.domain == "graph", -sum(word in one.title.casefold() for word in typed)

        ranked = sorted(results, key=order)
        return [self._with_excerpt(one, words) for one in ranked[:_OF_EACH]] + ranked[_OF_EACH:]

    def _with_excerpt(self, found: SearchResult, words: str) -> SearchResult:
        """It takes reading the file, so only the first results get one."""
        is_document = found.identity == found.place
        excerpt = self._index.snippet(words, found.place) if is_document else ""
        return replace(found, excerpt=excerpt)

    def _documents(self, words: str, kind: str) -> Iterator[SearchResult]:
        for listed in self._index.as_typed(words, kind, _OF_EACH, partly=False):
            yield SearchResult(kind, marked_title(listed), listed.path, listed.path)

    def _in_fleet(self, words: str) -> Iterator[SearchResult]:
        typed = words.casefold().split()
        for row in self._entries:
            if all(word in row.words for word in typed):
                entry = row.entry
                title = one_line(entry.question or entry.text or entry.prose, 200)
                yield SearchResult("fleet", title, ", ".join(row.repositories[:3]), entry.identity)

    def _in_graph(self, words: str) -> Iterator[SearchResult]:
        """Only by name: what merely mentions the words has been found as a document."""
        typed = words.casefold().split()
        with suppress(CuratorError):
            for node, anchor, _ in self._graph.as_typed(words, _OF_EACH):
                if node.type not in _QUOTING and all(w in node.name.casefold() for w in typed):
                    yield SearchResult(
                        "graph", one_line(node.name), f"{node.type} · {anchor}", node.id
                    )
