"""K5: edges between prose, code, diagrams and topics."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from curator.core.graph.config import Config
from curator.core.graph.judgments import Judges
from curator.core.graph.model import Edge, Node
from curator.core.graph.scanning.corpus import Corpus
from curator.core.graph.stages.mentions import Mention, Mentions
from curator.core.graph.stages.phrases import Phrase, key_of, runs, spaced
from curator.core.graph.stages.stage import Stage
from curator.core.graph.stages.vocabulary import is_everyday

_PER_SOURCE = 3
_NAMES_IT = 0.8

_Link = tuple[Edge, str]


def links(
    corpus: Corpus,
    mentions: Mentions,
    nodes: Mapping[str, Node],
    settled: Iterable[Edge],
    judges: Judges,
    config: Config,
) -> Stage:
    stage, taken = Stage({"cross_link_candidates": []}), {edge[:3] for edge in settled}
    by_type = defaultdict(list)
    for node in nodes.values():
        by_type[node.type].append(node)
    found = [
        *_to_code(corpus, mentions, by_type["claim"]),
        *_to_pages(corpus, by_type["topic"]),
        *_to_entities(by_type["function"] + by_type["class"], by_type["entity"]),
        *_to_topics(by_type["entity"], by_type["topic"]),
    ]
    offered: Counter[str] = Counter()
    for edge, reason in sorted(found, key=lambda link: (link[0].source, -link[0].weight)):
        if edge[:3] not in taken and offered[edge.source] < _PER_SOURCE:
            taken.add(edge[:3])
            offered[edge.source] += 1
            ends = {"source": edge.source, "target": edge.target, "type": edge.type}
            stage.offer("cross_link_candidates", edge.key, **ends, reason=reason)
            weight = judges.ruling("edges", edge.key).get("weight", edge.weight)
            if weight and weight >= config.rel_min_conf:
                stage.edges.append(edge._replace(weight=weight))
    return stage


def _evidence(source: str, mentioned: Iterable[Mention]) -> Iterator[_Link]:
    for target, weight, reason in mentioned:
        yield Edge(source, target, "evidenced_by", weight), reason


def _to_code(corpus: Corpus, mentions: Mentions, claims: list[Node]) -> Iterator[_Link]:
    for claim in claims:
        yield from _evidence(claim.id, mentions.named_in(claim.name))
        yield from _evidence(claim.id, mentions.described_in(claim.name))
    for path, prose in corpus.prose.items():
        whole = " ".join([*prose.cited, prose.text, *prose.links])
        yield from _evidence(corpus.holder(path), mentions.named_in(whole))
        yield from _evidence(corpus.holder(path), mentions.described_in(prose.title))
    for diagram in corpus.diagrams:
        yield from _evidence(f"diagram:{diagram.anchor}", mentions.named_in(diagram.text))
        yield from _evidence(f"diagram:{diagram.anchor}", mentions.described_in(diagram.text))


def _by_name(nodes: list[Node]) -> dict[Phrase, Node]:
    return {key: node for node in nodes if not is_everyday(key := key_of(node.name))}


def _to_pages(corpus: Corpus, topics: list[Node]) -> Iterator[_Link]:
    """A page that is no member of a topic, but has it in its headings."""
    named = _by_name(topics)
    for path, page in corpus.pages.items():
        headings = ". ".join(part.title for part in page.parts if part.level > 1)
        for key, count in Counter(map(key_of, runs(headings))).items():
            if key in named:
                weight = round(min(0.2 + 0.1 * count + 0.1 * len(key), 0.7), 2)
                edge = Edge(named[key].id, f"wiki_page:{path}", "evidenced_by", weight)
                yield edge, "wiki_topic_term_overlap"


def _to_entities(symbols: list[Node], entities: list[Node]) -> Iterator[_Link]:
    named = _by_name(entities)
    for symbol in symbols if named else ():
        name = spaced(symbol.name.rpartition(".")[2])
        for key in filter(named.__contains__, map(key_of, runs(name))):
            share = _NAMES_IT * len(key) / len(key_of(name))
            yield Edge(symbol.id, named[key].id, "mentions", round(share, 2)), "entity_in_code"


def _to_topics(entities: list[Node], topics: list[Node]) -> Iterator[_Link]:
    named = _by_name(topics)
    for entity in entities:
        for key in filter(named.__contains__, map(key_of, runs(entity.name))):
            share = round(min(len(key) / len(key_of(entity.name)), _NAMES_IT), 2)
            yield Edge(entity.id, named[key].id, "relates_to", share), "name_token_overlap"
