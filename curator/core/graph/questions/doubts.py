"""The judgments that a person can be asked about, read back from the graph that they made."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from curator.core.graph.config import Config
from curator.core.graph.excerpts import excerpt
from curator.core.graph.judgments import KIND, Judged, checked
from curator.core.graph.model import UNCLASSIFIED, KnowledgeGraph, Node
from curator.core.graph.stages.phrases import spaced
from curator.core.graph.tasks.base import Case
from curator.core.judge.task import Text, clipped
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


class Advice(NamedTuple):
    """The choice that a model's answers come to."""

    choice: str
    params: Params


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
    collection: ClassVar[str]
    """That of the candidates which a model is asked about."""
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
        """Why curator suggests what it does, though it is unsure. None if it is sure."""

    @abstractmethod
    def judged_keys(self) -> Iterable[tuple[str, str]]:
        """The collection and key of each candidate that an answer rules on."""

    @abstractmethod
    def ruling(self, choice: str, setting: Setting) -> tuple[str, Judged]:
        """A summary of the answer, and the judgments that it comes to."""

    @abstractmethod
    def cases(self) -> list[Case]:
        """What a model can be asked. The texts may be left for the caller to fill in."""

    def advice(self, answers: Mapping[str, Any]) -> Advice:
        """`answers` are a model's, by the key of their case."""
        left_out = {key: False for key, answer in answers.items() if not answer.keep}
        if len(left_out) == len(self.items()):
            return Advice("reject", {})
        return Advice("accept", {"items": left_out} if left_out else {})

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
    collection = "pages"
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
        return f"Page “{self.node.name}”: what kind is it?"

    def reason(self) -> str | None:
        is_guess = self.node.category == UNCLASSIFIED
        reason = "Neither its front matter nor its folder names a category, so it counts as a note."
        return reason if is_guess else None

    def cases(self) -> list[Case]:
        sections = " ".join(claim.name for claim in _claims_in(self.graph, self.node))
        page = f"{self.node.path}\n# {self.node.name}\n{clipped(one_line(sections), 600)}"
        return [Case(self.node.id, self.node.name, (Text("", page),))]

    def advice(self, answers: Mapping[str, Any]) -> Advice:
        category = answers[self.node.id].category
        if category == self.node.category:
            return Advice("accept", {})
        return Advice("classify", {"category": category})

    def facts(self) -> dict[str, str]:
        node = self.node
        classed = {"category": str(node.category), "importance": str(node.importance)}
        return {"page": node.path, **classed, "labels": ", ".join(node.labels or ["none"])}

    def judged_keys(self) -> Iterable[tuple[str, str]]:
        return [("pages", self.node.id)]

    def ruling(self, choice: str, setting: Setting) -> tuple[str, Judged]:
        given = checked(dict(self.params), self.node.id, None) if choice == "classify" else {}
        judgment = {"category": self.node.category, **given}
        summary = f"Classify “{self.node.name}” as {judgment['category']}"
        return summary, {"pages": {self.node.id: judgment}}


class TermsDoubt(Doubt):
    """The concept and the entities of one file."""

    about = "terms"
    collection = "entities"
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
        return f"Terms in {self.node.path.rpartition('/')[2]}: keep them?"

    def reason(self) -> str | None:
        is_used = any(t.type == "entity" and self.graph.edges_of(t.id)[1:] for t in self._terms)
        reason = "Other files use these headings as terms. Untick any that is a coincidence."
        return reason if is_used else None

    def cases(self) -> list[Case]:
        sections = {claim.anchor: claim.name for claim in _claims_in(self.graph, self.node)}
        cases = []
        for term in (term for term in self._terms if term.type == "entity"):
            said = clipped(one_line(sections.get(term.anchor, "")), 300)
            text = Text("", f"“{term.name}” in {term.path}: {said}")
            cases.append(Case(term.anchor, term.name, (text,)))
        return cases

    def facts(self) -> dict[str, str]:
        return {"file": self.node.path}

    def items(self) -> list[Item]:
        return self._items({term.anchor: f"“{term.name}”" for term in self._terms})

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
    collection = "edges"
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
        return f"Links from “{self._name}”: keep them?"

    def reason(self) -> str | None:
        reason = "They are linked because they share words. Untick any that is a coincidence."
        return reason if self._targets else None

    def cases(self) -> list[Case]:
        source = f"from {self.node.type} {self._name}"
        return [
            Case(key, texts=(Text("", f"{source}\nto {target.type} {self._told(target)}"),))
            for key, target in self._targets.items()
        ]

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
        quoted = [saying, *_claims_in(self.graph, saying)]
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


def _claims_in(graph: KnowledgeGraph, holder: Node) -> list[Node]:
    """The sections of a page or file."""
    standing = graph.sources(holder.id, "evidenced_by")
    return [node for node in standing if node.type == "claim" and node.path == holder.path]
