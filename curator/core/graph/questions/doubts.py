"""The judgments that a person can be asked about, read back from the graph that they made."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from curator.core.graph.config import Config
from curator.core.graph.excerpts import excerpt
from curator.core.graph.judgments import KIND, Judged, checked
from curator.core.graph.model import UNCLASSIFIED, KnowledgeGraph, Node
from curator.core.graph.stages.phrases import spaced
from curator.core.problems import BadInput, Json
from curator.core.review.params import switches, text
from curator.core.review.proposal import Choice, Params
from curator.core.text.display import counted, one_line
from curator.core.text.terms import term_set

ACCEPT = Choice("accept", "accept")
REJECT = Choice("reject", "reject")
_SURE = 0.8
_MEMBERS_SHOWN = 8


class Item(NamedTuple):
    """One of several things in a question, each of which can be taken or left."""

    key: str
    text: str
    on: bool


class Setting(NamedTuple):
    """What an answer has to fit in with. Some of the verdicts may not have been built yet."""

    config: Config
    verdicts: Judged


@dataclass(frozen=True)
class Doubt(ABC):
    """A question about `node`, and its evidence."""

    graph: KnowledgeGraph
    node: Node
    params: Params

    about: ClassVar[str]
    choices: ClassVar[tuple[Choice, ...]]
    known_params: ClassVar[tuple[str, ...]]
    at_a_time: ClassVar[int] = 2

    @classmethod
    @abstractmethod
    def important(cls, graph: KnowledgeGraph) -> Iterable[Node]:
        """The nodes that are worth a person's time, in the order in which to ask."""

    @classmethod
    def find(cls, graph: KnowledgeGraph, subject: str) -> Node | None:
        return graph.nodes.get(subject)

    @property
    def key(self) -> str:
        return f"{KIND}:{self.about}:{self.subject}"

    @property
    def subject(self) -> str:
        return self.node.id

    @property
    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def reason(self) -> str | None:
        """Why curator is unsure; None if it is not."""

    @abstractmethod
    def judged_keys(self) -> Iterable[tuple[str, str]]:
        """The collection and key of each candidate that an answer rules on."""

    @abstractmethod
    def ruling(self, choice: str, setting: Setting) -> tuple[str, Judged]:
        """A summary of the answer, and the judgments that it comes to."""

    def facts(self) -> dict[str, str]:
        return {}

    def items(self) -> list[Item]:
        return []

    def members(self) -> list[Node]:
        return []

    def describe(self) -> Iterator[str]:
        yield from (f"{name}: {value}" for name, value in self.facts().items())
        yield from (f"[{'x' if item.on else ' '}] {item.text}" for item in self.items())
        yield from (f"  {node.name}  {node.path}" for node in self.members()[:_MEMBERS_SHOWN])

    def to_json(self) -> Json:
        return {
            "node": self.node.id,
            "anchor": self.node.anchor,
            "facts": self.facts(),
            "items": [item._asdict() for item in self.items()],
            "members": [node.id for node in self.members()],
        }

    def _items(self, texts: dict[str, str]) -> list[Item]:
        flipped = switches(self.params, "items", texts)
        return [Item(key, label, flipped.get(key, True)) for key, label in texts.items()]

    def _new_name(self) -> str:
        name = one_line(text(self.params, "name"))
        if not any(map(str.isalnum, name)) or len(name) > 80:
            raise BadInput(
                "bad-params", "a name needs a letter or digit, and at most 80 characters"
            )
        return name


class PageDoubt(Doubt):
    about = "page"
    choices = (ACCEPT, Choice("classify", "classify", needs="category"))
    known_params = ("category", "importance", "labels")
    at_a_time = 3

    @classmethod
    def important(cls, graph: KnowledgeGraph) -> Iterable[Node]:
        return (page for page in graph.of_type("wiki_page") if page.importance != "low")

    @classmethod
    def find(cls, graph: KnowledgeGraph, subject: str) -> Node | None:
        return graph.nodes.get(f"wiki_page:{subject}")

    @property
    def subject(self) -> str:
        return self.node.path

    @property
    def title(self) -> str:
        return f"Kind of page: {self.node.name}"

    def reason(self) -> str | None:
        is_guess = self.node.category == UNCLASSIFIED
        reason = "Nothing says that it is more than a note, but other pages link to it."
        return reason if is_guess else None

    def facts(self) -> dict[str, str]:
        node = self.node
        classed = {"category": str(node.category), "importance": str(node.importance)}
        return {"page": node.path, **classed, "labels": ", ".join(node.labels or ["none"])}

    def judged_keys(self) -> Iterable[tuple[str, str]]:
        return [("pages", self.node.id)]

    def ruling(self, choice: str, setting: Setting) -> tuple[str, Judged]:
        given = checked(dict(self.params), self.node.id, None) if choice == "classify" else {}
        judgment = {"category": self.node.category, **given}
        summary = f"Class “{self.node.name}” as {judgment['category']}"
        return summary, {"pages": {self.node.id: judgment}}


class TermsDoubt(Doubt):
    """The concept and the entities of one file."""

    about = "terms"
    choices = (ACCEPT, REJECT)
    known_params = ("items",)

    @classmethod
    def important(cls, graph: KnowledgeGraph) -> Iterable[Node]:
        terms = graph.of_type("entity") + graph.of_type("concept")
        holders = {holder for term in terms for holder in graph.targets(term.id, "evidenced_by")}
        degrees = {holder: len(graph.edges_of(holder.id)) for holder in holders}
        return sorted((h for h in holders if degrees[h] >= 10), key=lambda h: (-degrees[h], h.id))

    @property
    def title(self) -> str:
        return f"Terms in {self.node.path.rpartition('/')[2]}"

    def reason(self) -> str | None:
        if any(term.type == "entity" and self.graph.edges_of(term.id)[1:] for term in self._terms):
            return "Other files use these headings as terms; leave out any where that is chance."
        is_cut = any(term.name.endswith("…") for term in self._terms)
        return "The name is its opening comment, cut short." if is_cut else None

    def facts(self) -> dict[str, str]:
        return {"file": self.node.path}

    def items(self) -> list[Item]:
        return self._items({term.anchor: f"{term.type} “{term.name}”" for term in self._terms})

    def judged_keys(self) -> Iterable[tuple[str, str]]:
        return [("entities" if t.type == "entity" else "concepts", t.anchor) for t in self._terms]

    def ruling(self, choice: str, setting: Setting) -> tuple[str, Judged]:
        taken = {item.key for item in self.items() if item.on and choice == "accept"}
        judged: Judged = {}
        for collection, key in self.judged_keys():
            sure = {"confidence": "high"} if collection == "concepts" else {}
            judged.setdefault(collection, {})[key] = {"accepted": key in taken, **sure}
        return (
            f"Keep {len(taken)} of {counted(len(self._terms), 'term')} in {self.node.path}",
            judged,
        )

    @property
    def _terms(self) -> list[Node]:
        standing = self.graph.sources(self.node.id, "evidenced_by")
        own = (node for node in standing if node.path == self.node.path)
        return [node for node in own if node.type in ("entity", "concept")]


class LinksDoubt(Doubt):
    """The links from one node that rest on shared words alone."""

    about = "links"
    choices = (ACCEPT, REJECT)
    known_params = ("items",)
    at_a_time = 3

    @classmethod
    def important(cls, graph: KnowledgeGraph) -> Iterable[Node]:
        nodes = graph.of_type("wiki_page") + graph.of_type("topic") + graph.of_type("diagram")
        wanted = (node for node in nodes if node.weight >= 0.4 or node.type == "diagram")
        for node in sorted(wanted, key=lambda node: -node.weight):
            yield node
            yield from (n for n in graph.sources(node.id, "evidenced_by") if n.type == "claim")

    @property
    def title(self) -> str:
        return f"Links from {self._name}"

    def reason(self) -> str | None:
        reason = "The text has the name of each; leave out any where that is chance."
        return reason if self._targets else None

    def facts(self) -> dict[str, str]:
        return {self.node.type.removeprefix("wiki_"): one_line(excerpt(self.node), 400)}

    def items(self) -> list[Item]:
        return self._items({key: self._told(target) for key, target in self._targets.items()})

    def judged_keys(self) -> Iterable[tuple[str, str]]:
        return [("edges", key) for key in self._targets]

    def ruling(self, choice: str, setting: Setting) -> tuple[str, Judged]:
        weights = {item.key: int(item.on and choice == "accept") for item in self.items()}
        summary = f"Keep {sum(weights.values())} of {counted(len(weights), 'link')}"
        edges = {key: {"weight": weight} for key, weight in weights.items()}
        return f"{summary} from “{self._name}”", {"edges": edges}

    def _told(self, target: Node) -> str:
        """The link, with the words that both ends have and a passage in which they stand."""
        named, saying = (self.node, target) if self.node.type == "topic" else (target, self.node)
        words = spaced(named.name).lower()
        claims = (n for n in self.graph.sources(saying.id, "evidenced_by") if n.type == "claim")
        quoted = [saying, *(claim for claim in claims if claim.path == saying.path)]
        wanted = term_set(words)
        passages = (excerpt(node, words) for node in quoted)
        passage = max(passages, key=lambda passage: len(wanted & term_set(passage)))
        where = f" in “{one_line(passage, 200)}”" if wanted & term_set(passage) else ""
        return f"{target.name} ({target.path}): “{words}”{where}"

    @property
    def _name(self) -> str:
        return self.node.anchor.rpartition("/")[2] if self.node.type == "claim" else self.node.name

    @property
    def _targets(self) -> dict[str, Node]:
        leaving = (e for e in self.graph.edges_of(self.node.id) if e.source == self.node.id)
        weak = (edge for edge in leaving if edge.type == "evidenced_by" and edge.weight < _SURE)
        return {e.key: self.graph.nodes[e.target] for e in sorted(weak, key=lambda e: -e.weight)}
