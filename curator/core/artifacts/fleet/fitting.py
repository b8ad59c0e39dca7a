"""Whether a rule fits a repository: by its scope, by a model's answer, and by the files there."""

import posixpath
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from curator.core.artifacts.extraction import Extraction
from curator.core.artifacts.fleet.coverage import Coverage
from curator.core.artifacts.fleet.fit_task import FIT, Fit, Offer
from curator.core.artifacts.fleet.practice import practice_against, read_texts
from curator.core.artifacts.fleet.rule_files import Placed
from curator.core.artifacts.fleet.scope import Scope, as_glob
from curator.core.artifacts.fleet.standards import Standards
from curator.core.artifacts.fleet.wording import excerpt, headline, short_names
from curator.core.artifacts.model import Entry
from curator.core.artifacts.native.languages import of_globs, written_in
from curator.core.artifacts.native.names import forbids, names_in
from curator.core.artifacts.spectackle.folders import search
from curator.core.judge.task import AnyItem, Item, Judgment
from curator.core.markdown.document import Document
from curator.core.markdown.links import local_links
from curator.core.problems import Json
from curator.core.sources.clients.scopes import matcher
from curator.core.store.tree import MARKDOWN, DiskTree
from curator.core.text.terms import tokens


class HeldBack(NamedTuple):
    """With `is_unsure`, it may well fit, and a person or a model should say."""

    rule: Entry
    why: str
    is_unsure: bool = False

    def __str__(self) -> str:
        state = "held back as unsure" if self.is_unsure else "held back"
        return f"{self.rule.key[:8]} “{headline(self.rule, 50)}” is {state}: {self.why}"

    def to_json(self) -> Json:
        return self.rule.to_json() | {"why": self.why, "unsure": self.is_unsure}


class Fitting:
    """For one repository, which the fleet knows as `label`."""

    def __init__(self, tree: DiskTree, ours: Extraction, label: str, standards: Standards) -> None:
        self._tree = tree
        self._ours = ours
        self._label = label
        self._standards = standards
        self._found: dict[str, bool] = {}

    def fit(self, rule: Entry) -> Placed | HeldBack:
        scope, judged = self._standards.scope(rule), self._judgment(rule)
        if why := self._outside(scope, is_judged=judged is not None):
            return HeldBack(rule, why)
        beside = self._standards.rulings.left_beside(rule.key)
        if own := next(
            (e for e in self._ours.artifact.entries if beside and e.key in beside), None
        ):
            return HeldBack(rule, f"“{headline(own, 50)}” was kept as this repository's own rule")
        was_disputed = self._standards.rulings.was_disputed(rule.key)
        if was_disputed and (place := practice_against(rule, self._tree, self._ours.files)):
            return HeldBack(rule, f"{place} asks for what this rule forbids")
        places = self._places(scope)
        if judged is None:
            why = next(self._lacking(rule), "")
            return HeldBack(rule, why) if why else Placed(rule, places)
        answer = judged.answer
        if answer.verdict != "fits" and not (answer.verdict == "foreign" and scope.set_by):
            return HeldBack(rule, f"{answer.reason} ({judged.by})")
        needs = (name for need in answer.needs for name in names_in(f"`{need.strip('`')}`"))
        if lacking := next((name for name in needs if not self._has(name)), None):
            return HeldBack(rule, f"it needs `{lacking}`, which was not found here")
        return Placed(rule, places, _as_title(answer.heading))

    def doubt(self, rule: Entry, *, by_rank: bool) -> str:
        """Why a rule that nothing here rules out may still be unwelcome; "" if it is not."""
        if self.is_judged(rule):
            return ""
        # A scope says where a rule belongs, but not that the instructions there lack it.
        is_scoped = self._standards.scope(rule).set_by
        doubts = [self._unproven(rule)] if by_rank and not is_scoped else []
        if own := self._coverage.of(rule):
            doubts.append(f"{own.place} may already cover or oppose it: “{excerpt(own.text, 60)}”")
        return "; ".join(filter(None, doubts))

    def is_judged(self, rule: Entry) -> bool:
        """Whether a model has read it against this repository's instructions."""
        return self._judgment(rule) is not None

    def item(self, rule: Entry) -> AnyItem | None:
        """What to ask a model; None if the rule's scope settles it."""
        is_settled = self._outside(self._standards.scope(rule), is_judged=True)
        return None if is_settled else self._item(rule)

    def _unproven(self, rule: Entry) -> str:
        """Words cannot tell that a rule is foreign, so it is judged by who has it.

        Two are too few, unless they are all the others: they may only share a product.
        """
        holders = self._standards.members.copies.authors(rule)
        theirs = self._standards.main_languages(rule)
        if len(theirs) == 1 and self._languages and theirs.isdisjoint(self._languages[:1]):
            return f"it may not suit {self._languages[0]}: only {min(theirs)} repositories have it"
        are_all_others = self._standards.members.profiles.keys() <= {*holders, self._label}
        if len(holders) >= (2 if are_all_others else 3):
            return ""
        names = " and ".join(short_names(holders).values())
        have = "has" if len(holders) == 1 else "have"
        return f"it may not suit this repository: only {names} {have} it"

    def _places(self, scope: Scope) -> tuple[str, ...]:
        """`**/*.go` limits nothing where all code is Go, and is not worth a new file there."""
        is_all_code = not scope.part and of_globs(scope.places).issuperset(self._languages)
        has_file = any(entry.places == scope.places for entry in self._ours.artifact.entries)
        is_idle = is_all_code and self._languages and not has_file and not scope.set_by
        return () if is_idle else scope.places

    def _outside(self, scope: Scope, *, is_judged: bool) -> str:
        """A language that only a heading or a word suggests gives way to a model's answer."""
        if scope.repositories and self._label not in scope.repositories:
            return f"it is only for {', '.join(scope.repositories)}"
        is_binding = scope.set_by or scope.places or not is_judged
        if is_binding and scope.languages and set(scope.languages).isdisjoint(self._languages):
            here = " and ".join(self._languages)
            instead = f"this repository is written in {here}" if here else "there is none here"
            return f"it is for {' or '.join(scope.languages)}, and {instead}"
        tests = [matcher(as_glob(place)) for place in scope.places]
        if tests and not any(test(path) for test in tests for path in self._files):
            return f"it is for `{', '.join(scope.places)}`, which matches no file here"
        return ""

    def _lacking(self, rule: Entry) -> Iterator[str]:
        for link in local_links(Document.of(f"{rule.text}\n\n{rule.detail}")):
            if not self._has(posixpath.normpath(link.target.partition("#")[0]).lstrip("./")):
                yield f"it links to {link.target}, which is not here"
        if not self._languages:  # with no code yet, the lack of a name says nothing
            return
        for name in names_in(f"{rule.text}\n{rule.detail}"):
            if not self._has(name) and not forbids(rule.text, name):
                yield f"it names `{name}`, which no file here mentions"
        for tool in sorted({tool for context in rule.contexts[:1] for tool in context.tools}):
            if tool not in self._tool_words and not forbids(rule.text, tool):
                yield f"it names {tool}, which this repository does not seem to use"

    def _has(self, name: str) -> bool:
        """Every checkout has git, though its files need not say so."""
        if name not in self._found:  # a preview plans again for each tick
            self._found[name] = any(name in text for text in self._texts.values())
        return name.startswith("git ") or self._found[name]

    def _judgment(self, rule: Entry) -> Judgment[Fit] | None:
        answers = self._standards.answers
        return answers.get(self._item(rule)) if answers.has_any(FIT) else None

    def _item(self, rule: Entry) -> Item[Offer, Fit]:
        own = {n for label in rule.repositories for n in self._standards.languages_of(label)}
        about = [f"Held by repositories in: {', '.join(sorted(own))}"] if own else []
        about += [f"Under: {' › '.join(c.headings)}" for c in rule.contexts[:1] if c.headings]
        about += [f"Only for: {', '.join(rule.places)}"] if rule.places else []
        about += [f"Followed by:\n{rule.detail}"] if rule.detail else []
        return Item(FIT, Offer(rule.text, self._label, "\n".join(about), self._description))

    @cached_property
    def _coverage(self) -> Coverage:
        """A short AGENTS.md often leaves its rules to the guides that it names."""
        own = {p: Document(f.source) for p, f in self._ours.files.items() if f.holds_rules}
        named = (p for p in self._texts if p.endswith(MARKDOWN) and p in self._instructions)
        guides = (Document.of(self._texts[path], path) for path in named if path not in own)
        return Coverage([*own.values(), *guides])

    @cached_property
    def _description(self) -> str:
        at_root = sorted({"".join(path.partition("/")[:2]) for path in self._files})
        facts = f"Languages: {', '.join(self._languages)}\nAt its root: {' '.join(at_root[:120])}"
        return f"Name: {self._label}\n{facts}\n\n{self._instructions}"

    @cached_property
    def _instructions(self) -> str:
        own = ((p, f) for p, f in self._ours.files.items() if f.holds_rules and not f.is_copy)
        return "\n\n".join(f"=== {path} ===\n{file.source.text}" for path, file in own)

    @cached_property
    def _files(self) -> list[str]:
        return search(self._tree, lambda path: True).files

    @cached_property
    def _languages(self) -> list[str]:
        return written_in(self._files)

    @cached_property
    def _texts(self) -> dict[str, str]:
        """By path, and under "" the paths themselves. They are only searched, never shown."""
        return {"": "\n".join(self._files)} | read_texts(self._tree, self._files)

    @cached_property
    def _tool_words(self) -> set[str]:
        """The words of its paths, its instructions and the files at its root, such as manifests."""
        at_root = (t for p, t in self._texts.items() if "/" not in p and not p.endswith(MARKDOWN))
        text = "\n".join((*at_root, self._instructions)).lower()
        words = {token[0] for token in tokens(text)}
        return words | {part for word in words for part in word.split(".")}


def _as_title(heading: str) -> str:
    """A model may copy a heading with its `#`, or a label with its bold marks and colon."""
    title = heading.lstrip("# ").strip()
    return title.strip("*: ") if title.startswith("**") and title.endswith((":", ":**")) else title
