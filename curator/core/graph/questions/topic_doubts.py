"""Questions about the taxonomy: a topic's name and place, and a domain's name."""

from collections.abc import Iterable, Mapping
from typing import Any

from curator.core.graph.judgments import Judged
from curator.core.graph.model import SHELVES, KnowledgeGraph, Node, slug_of
from curator.core.graph.questions.doubts import ACCEPT, REJECT, Advice, Doubt, Setting
from curator.core.graph.stages.phrases import key_of
from curator.core.graph.tasks.base import Case
from curator.core.graph.validation import ancestors, folder_word, taxonomy_violations
from curator.core.judge.task import Text
from curator.core.problems import BadInput, Json, Refusal
from curator.core.review.params import text
from curator.core.review.proposal import Choice
from curator.core.text.display import counted
from curator.core.text.names import did_you_mean

TOP = "none"
"""As `parent` or `into`: no topic at all."""
_RENAME = Choice("rename", "rename", needs="name")
_IMPORTANT = 25


def topic_named(graph: KnowledgeGraph, name: str) -> Node:
    topics = graph.of_type("topic")
    for topic in topics:
        if name == topic.id or slug_of(name) == slug_of(topic.name):
            return topic
    hint = did_you_mean(name, [topic.name for topic in topics])
    raise BadInput(
        "unknown-topic", f"there is no topic {name!r}; see `curator graph topics`.{hint}"
    )


def parents_in(graph: KnowledgeGraph) -> dict[str, str]:
    return {t.id: above.id for t in graph.of_type("topic") if (above := graph.parent(t.id))}


def homes_for(graph: KnowledgeGraph, topic: Node, choice: str) -> set[str]:
    """The topics that `topic` could be moved under, or folded into."""
    parents, others = (
        parents_in(graph),
        {t.id for t in graph.of_type("topic")} - {topic.id, *SHELVES},
    )
    return {o for o in others if choice == "fold" or topic.id not in ancestors(o, parents)}


class TopicDoubt(Doubt):
    about = "topic"
    collection = "topics"
    choices = (
        ACCEPT,
        _RENAME,
        Choice("move", "move", needs="parent"),
        Choice("fold", "merge or remove", needs="into"),
    )
    known_params = ("name", "parent", "into")
    at_a_time = 6

    @classmethod
    def important(cls, graph: KnowledgeGraph) -> Iterable[Node]:
        topics = [topic for topic in graph.of_type("topic") if topic.id not in SHELVES]
        return sorted(topics[:_IMPORTANT], key=lambda topic: len(topic.topic_path or ()))

    @classmethod
    def find(cls, graph: KnowledgeGraph, subject: str) -> Node | None:
        return graph.nodes.get(f"topic:{subject}")

    @property
    def subject(self) -> str:
        return self.node.id.removeprefix("topic:")

    @property
    def title(self) -> str:
        return f"Topic “{self.node.name}”: keep it?"

    def reason(self) -> str | None:
        members, key = self.members(), key_of(self.node.name)
        if not any(key_of(label) == key for node in members for label in node.labels or ()):
            files = counted(len(members), "file")
            return f"It is in the path, title or headings of {files}, though none has it as a tag."
        parent = self.graph.parent(self.node.id)
        shared = len({*members} & {*self.graph.members(parent.id)}) if parent else 0
        if parent and shared < 0.8 * len(members):
            return (
                f"It shares {shared} of its {len(members)} files with its parent topic, "
                f"“{parent.name}”. Move it if it belongs elsewhere."
            )
        return None

    def cases(self) -> list[Case]:
        return [Case(self.node.id)]

    def advice(self, answers: Mapping[str, Any]) -> Advice:
        answer = answers[self.node.id]
        if not answer.is_subject:
            return Advice("fold", {"into": TOP})
        name = answer.name or self.node.name
        if namesake := self._namesake(name):
            return Advice("fold", {"into": namesake.name})
        return Advice("accept", {}) if name == self.node.name else Advice("rename", {"name": name})

    def facts(self) -> dict[str, str]:
        if self.node.id not in self.graph.nodes:
            return {"status": "removed or merged on the model's advice; accept restores it"}
        parent = self.graph.parent(self.node.id)
        below = [topic.name for topic in self.graph.sources(self.node.id, "subtopic_of")]
        return {
            "parent": parent.name if parent else "none",
            **({"subtopics": ", ".join(below)} if below else {}),
            "importance": f"{self.node.importance}, from {counted(len(self.members()), 'file')}",
        }

    def members(self) -> list[Node]:
        return self.graph.members(self.node.id)

    def judged_keys(self) -> Iterable[tuple[str, str]]:
        return [("topics", self.node.id)]

    def ruling(self, choice: str, setting: Setting) -> tuple[str, Judged]:
        name, parent = self.node.name, self.graph.parent(self.node.id)
        if self.node.id in SHELVES and choice in ("move", "fold"):
            raise Refusal(
                "fixed-topic",
                f"“{name}” holds the pages with no topic, so it cannot be moved or merged",
            )
        judgment: Json
        if choice == "rename":
            judgment = {"name": self._free_name()}
            summary = f"Rename “{name}” to “{judgment['name']}”"
        elif choice == "move":
            parent = self._other("parent")
            self._check_move(parent, setting)
            judgment = {"parent": parent and parent.id}
            summary = f"Move “{name}” " + (f"under “{parent.name}”" if parent else "to the top")
        elif choice == "fold":
            heir = self._other("into")
            judgment = {"accepted": False, "into": heir and heir.id, "parent": None}
            summary = f"Merge “{name}” into “{heir.name}”" if heir else f"Remove the topic “{name}”"
        else:
            judgment = {"name": name, "parent": parent and parent.id}
            summary = f"Keep the topic “{name}”" + (f" under “{parent.name}”" if parent else "")
        return summary, {"topics": {self.node.id: judgment}}

    def _free_name(self) -> str:
        name = self._new_name()
        if other := self._namesake(name):
            raise Refusal(
                "name-taken", f"“{other.name}” is a topic already; merge this one into it"
            )
        return name

    def _namesake(self, name: str) -> Node | None:
        others = (topic for topic in self.graph.of_type("topic") if topic.id != self.node.id)
        return next((other for other in others if slug_of(other.name) == slug_of(name)), None)

    def _other(self, param: str) -> Node | None:
        name = text(self.params, param)
        other = None if name == TOP else topic_named(self.graph, name)
        if other and other.id in (self.node.id, *SHELVES):
            raise Refusal("invalid-graph", f"“{self.node.name}” cannot go into “{other.name}”")
        return other

    def _check_move(self, parent: Node | None, setting: Setting) -> None:
        if parent:
            names = {topic.id: topic.name for topic in self.graph.of_type("topic")}
            ruled = setting.verdicts.get("topics", {})
            wanted = parents_in(self.graph) | {
                t: r["parent"] for t, r in ruled.items() if "parent" in r
            }
            wanted[self.node.id] = parent.id
            parents = {t: above for t, above in wanted.items() if t in names and above in names}
            for fault in taxonomy_violations(parents, names, setting.config):
                raise Refusal("invalid-graph", f"the topic cannot go there, because then {fault}")


class DomainDoubt(Doubt):
    about = "domain"
    collection = "domains"
    choices = (ACCEPT, _RENAME, REJECT)
    known_params = ("name",)

    @classmethod
    def important(cls, graph: KnowledgeGraph) -> Iterable[Node]:
        sizes = {d: len(graph.sources(d.id, "belongs_to_domain")) for d in graph.of_type("domain")}
        return sorted((domain for domain in sizes if sizes[domain] > 2), key=lambda d: -sizes[d])

    @classmethod
    def find(cls, graph: KnowledgeGraph, subject: str) -> Node | None:
        return next(iter(graph.targets(f"topic:{subject}", "belongs_to_domain")), None)

    @property
    def subject(self) -> str:
        return self._root.id.removeprefix("topic:")

    @property
    def title(self) -> str:
        return f"Domain “{self.node.name}”: keep it?"

    def reason(self) -> str | None:
        is_borrowed = self.node.name == self._root.name
        reason = f"It groups {counted(len(self._topics), 'topic')}, and is named after the top one."
        return reason if is_borrowed else None

    def cases(self) -> list[Case]:
        paths = (file.path for file in self.graph.of_type("file"))
        folders = sorted({path.partition("/")[0] for path in paths if "/" in path})
        texts = (
            Text("topics", ", ".join(topic.name for topic in self._topics)),
            Text("top-level folders", ", ".join(folders)),
        )
        return [Case(f"domain:{self._root.id}", texts=texts)]

    def advice(self, answers: Mapping[str, Any]) -> Advice:
        name = answers[f"domain:{self._root.id}"].name
        if name is None:
            return Advice("reject", {})
        if name == self.node.name or self._folder_word(name):
            return Advice("accept", {})
        return Advice("rename", {"name": name})

    def facts(self) -> dict[str, str]:
        return {"topics": ", ".join(topic.name for topic in self._topics)}

    def members(self) -> list[Node]:
        return self.graph.members(self.node.id)

    def judged_keys(self) -> Iterable[tuple[str, str]]:
        return [("domains", f"domain:{self._root.id}")]

    def ruling(self, choice: str, setting: Setting) -> tuple[str, Judged]:
        name = self._new_name() if choice == "rename" else self.node.name
        if word := self._folder_word(name):
            message = f"“{word}” is a top-level folder; name a domain for what it does"
            raise Refusal("folder-name", message)
        verb = {
            "accept": "Keep the domain",
            "rename": "Name the domain",
            "reject": "Remove the domain",
        }
        judgment = {"name": name, "accepted": choice != "reject"}
        return f"{verb[choice]} “{name}”", {"domains": {f"domain:{self._root.id}": judgment}}

    def _folder_word(self, name: str) -> str | None:
        return folder_word(name, [file.path for file in self.graph.of_type("file")])

    @property
    def _topics(self) -> list[Node]:
        topics = self.graph.sources(self.node.id, "belongs_to_domain")
        return sorted(topics, key=lambda topic: (len(topic.topic_path or ()), -topic.weight))

    @property
    def _root(self) -> Node:
        return self._topics[0]
