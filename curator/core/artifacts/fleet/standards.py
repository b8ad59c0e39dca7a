"""What a fleet knows of its entries beyond their text: context, scope, verdicts and answers."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from curator.core.artifacts.fleet import scope
from curator.core.artifacts.fleet.copies import Copies
from curator.core.artifacts.fleet.fit_task import applies_in
from curator.core.artifacts.fleet.notes import Notes
from curator.core.artifacts.fleet.profiles import Profile, read_profiles
from curator.core.artifacts.fleet.rulings import Rulings
from curator.core.artifacts.fleet.scope import Scope
from curator.core.artifacts.model import Context, Entry
from curator.core.artifacts.native.languages import of_globs
from curator.core.artifacts.native.names import code_in
from curator.core.judge.answers import Answers
from curator.core.review.verdict import Ledger
from curator.core.store.tree import Tree


class MemberFiles:
    """What is stored beside the members' artifacts. Each file is read when it is first needed."""

    def __init__(self, tree: Tree) -> None:
        by_name = read_profiles(tree)
        self.profiles: dict[str, Profile] = {p.source: p for p in by_name.values()}
        # Two clones of one origin are two members with one label.
        self.notes: dict[str, list[Notes]] = {}
        for name, profile in by_name.items():
            self.notes.setdefault(profile.source, []).append(Notes(tree, name))
        self.copies = Copies.read(tree)
        self.bound: dict[str, set[str]] = {}
        for profile in by_name.values():
            for key, languages in profile.bound.items():
                self.bound.setdefault(key, set()).update(languages)


class Standards:
    """One fleet at one moment."""

    def __init__(self, tree: Tree, members: MemberFiles | None = None) -> None:
        self._tree = tree
        self.ledger = Ledger(tree)
        self.members = members or MemberFiles(tree)

    @cached_property
    def rulings(self) -> Rulings:
        return Rulings.read(self.ledger)

    @cached_property
    def answers(self) -> Answers:
        return Answers.of(self._tree)

    @cached_property
    def set_scopes(self) -> dict[str, Scope]:
        """By the key of the confirmed wording, so that a scope outlasts joining its entry."""
        verdicts = sorted(self.ledger.of_kind(scope.KIND), key=lambda verdict: verdict.when)
        return {
            self.rulings.wording_of(verdict.key.partition(":")[2]): Scope.from_verdict(verdict)
            for verdict in verdicts
        }

    def in_context(self, entry: Entry) -> Entry:
        """With the file and heading that each repository has it under, an author's first."""
        contexts = tuple(self._contexts(entry)) if self.members.notes else ()
        return replace(entry, contexts=contexts) if contexts else entry

    def scope(self, entry: Entry) -> Scope:
        """A rule is for a language if one wording is, and no repository of another states it.

        So is a rule that names code, if it recurs only in repositories of that language.
        """
        if chosen := self.set_scopes.get(self.rulings.wording_of(entry.key)):
            return chosen
        if not entry.text:
            return Scope()
        keys = (entry.key, *self.rulings.variants_of(entry.key))
        bound = of_globs(entry.places).union(*(self.members.bound.get(key, ()) for key in keys))
        if not bound and entry.count > 1 and code_in(entry.text):
            bound = main if len(main := self.main_languages(entry)) == 1 else bound
        known = filter(None, map(self.languages_of, entry.repositories)) if bound else ()
        is_general = any(bound.isdisjoint(own) for own in known) and not of_globs(entry.places)
        return Scope(() if is_general else tuple(sorted(bound)), entry.places)

    def languages_of(self, label: str) -> list[str]:
        """None if they are unknown, as for a member that is an artifact file."""
        profile = self.members.profiles.get(label)
        return profile.languages if profile else []

    def main_languages(self, entry: Entry) -> set[str]:
        """Of the repositories that have it."""
        return {name for label in entry.repositories for name in self.languages_of(label)[:1]}

    def exempt(self, entry: Entry, labels: list[str]) -> list[str]:
        """Those of `labels` where it does not apply, by its scope or by a model's answer."""
        limits = self.scope(entry)
        judged = {} if limits.set_by else applies_in(entry, labels, self.answers)
        if not (limits.is_limited or judged):
            return []
        folders, holders = limits.top_folders, entry.repositories

        def is_outside(label: str) -> bool:
            profile, own = self.members.profiles.get(label), self.languages_of(label)
            is_other_language = limits.languages and own and set(own).isdisjoint(limits.languages)
            return bool(
                (limits.repositories and label not in limits.repositories)
                or not judged.get(label, not is_other_language)
                or (folders and profile and folders.isdisjoint(profile.folders))
            )

        return [n for n in labels if n not in holders and is_outside(n)]

    def binds(self, entry: Entry, label: str) -> bool:
        """Whether a repository that lost against it must give way: unless a person let it off."""
        return self.scope(entry).set_by is None or not self.exempt(entry, [label])

    def are_apart(self, a: Entry, b: Entry) -> bool:
        """Whether two rules are for different code, so that a difference is no disagreement."""
        one, other = self.scope(a), self.scope(b)
        if (one.part or other.part) and one.part.isdisjoint(other.part):
            return True
        if not (one.languages or other.languages or one.repositories or other.repositories):
            return False
        ours, theirs = a.repositories, b.repositories
        if one.languages and other.languages:
            return set(one.languages).isdisjoint(other.languages)
        return self.exempt(a, theirs) == theirs or self.exempt(b, ours) == ours

    def _contexts(self, entry: Entry) -> Iterator[Context]:
        authors = self.members.copies.authors(entry)
        labels = sorted(entry.repositories, key=lambda label: label not in authors)
        noted = [notes for label in labels for notes in self.members.notes.get(label, ())]
        for notes in noted:
            yield from notes.contexts(entry)
        for key in self.rulings.variants_of(entry.key):
            for notes in noted:
                # What follows another wording need not make sense after this one.
                for context in notes.contexts(replace(entry, key=key)):
                    yield context._replace(detail="", is_reworded=True)
