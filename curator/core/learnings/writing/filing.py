"""How a new learning is labelled, in the repository's own vocabulary."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any

from curator.core.learnings import dialects
from curator.core.learnings.base import Base
from curator.core.learnings.dialects import PROBLEM_TYPES, Dialect, Track
from curator.core.learnings.faults import misfiled_as, missing_fields
from curator.core.learnings.learning import Learning
from curator.core.learnings.overlap.bands import Band
from curator.core.learnings.overlap.result import Overlap
from curator.core.learnings.overlap.term_index import Profile
from curator.core.learnings.passages import title_heading
from curator.core.learnings.topics import Topic
from curator.core.learnings.vocabulary import Vocabulary
from curator.core.learnings.writing import labels, locations
from curator.core.learnings.writing.habits import Habits
from curator.core.learnings.writing.keywords import keywords
from curator.core.learnings.writing.task import Labels
from curator.core.markdown.document import Document
from curator.core.markdown.front_matter import TomlFrontMatter
from curator.core.sources.kinds.learnings import base_of
from curator.core.text.names import free_path, slugify

# What a draft's own header may call the fields that are written anew.
_REWRITTEN = {"title", "name", "type", "category", "keywords", "tags", "date", "problem_type"}
_JUDGED = (
    "module", "component", "severity", "symptoms", "root_cause", "resolution_type", "tags",
    "keywords",
)  # fmt: skip
_FEWEST_FIELDS, _LONGEST_NAME = 3, 80


@dataclass(frozen=True)
class Filing:
    """
    fields: the whole header; or, if the draft `is_finished`, only what must be added or replaced.
    guessed: the fields that the dialect demands and the draft did not give, and its folder.
    """

    path: str
    title: str
    dialect: Dialect
    fields: dict[str, Any]
    guessed: tuple[str, ...]
    is_finished: bool
    habits: Habits


@dataclass(frozen=True)
class Filer:
    """What the draft's header gives comes first, then what a model has `written`, then a guess.

    vocabulary: read only where a draft breaks its dialect's rules, since it needs every header.
    category, name: a person's wishes, if they had any.
    """

    overlap: Overlap
    base: Base
    vocabulary: Callable[[], Vocabulary] = Vocabulary
    written: Labels = field(default_factory=Labels)
    category: str = ""
    name: str = ""

    def filing(self) -> Filing:
        draft, own = self._draft, self._draft.document.fields
        fields = self._usual_fields()
        given = {k: v for k, v in own.values.items() if k.lower() not in _REWRITTEN and v}
        given = {k: v for k, v in given.items() if self._may_stand(k.lower(), own.text(k.lower()))}
        fields |= {k.lower() if k.lower() in fields else k: v for k, v in given.items()}
        stated = {key.lower() for key in given}
        stated |= {"tags", "keywords"} if draft.keywords else set()
        stated |= {"symptoms"} if draft.about(Topic.SYMPTOMS) else set()
        if self._is_finished:
            fields = {key: value for key, value in fields.items() if self._is_lacking(key)}
        guessed = tuple(key for key in _JUDGED if key in fields and key not in stated)
        if not own.text("title", "name") and not title_heading(draft.document):
            guessed = guessed if self._is_finished else ("title", *guessed)
        if self._is_finished and not self._stated_category and not self._is_flat:
            guessed += ("folder",)
        return Filing(
            self._path, self._title, self._dialect, fields, guessed, self._is_finished, self._habits
        )

    @property
    def _draft(self) -> Learning:
        return self.overlap.draft

    @cached_property
    def _home(self) -> str:
        wanted = self.category or self._draft.document.fields.text("category")
        return locations.home_of(self.overlap, self.base, wanted)

    @cached_property
    def _profiles(self) -> dict[str, Profile]:
        everywhere, folder = self.base.index.profiles(), self.base.folder
        return {
            path: one for path, one in everywhere.items() if base_of(path, folder) == self._home
        }

    @cached_property
    def _habits(self) -> Habits:
        return Habits.of(self.base, self._profiles)

    @cached_property
    def _near(self) -> Sequence[tuple[Profile, float]]:
        candidates = (c for c in self.overlap.candidates if c.path in self._profiles)
        return [(self._profiles[c.path], c.similarity) for c in candidates]

    @cached_property
    def _dialects(self) -> Counter[str]:
        return Counter(profile.dialect for profile in self._profiles.values())

    @cached_property
    def _is_finished(self) -> bool:
        """Whether the draft is a whole document already, of a sort that the base has.

        A header of no dialect says less than one of a dialect, so it must be that of many. keystone
        prescribes its header and its sections, so a draft for it is always laid out anew.
        """
        draft, header = self._draft, self._draft.document.header
        if header is None or header.faults or header.opening or isinstance(header, TomlFrontMatter):
            return False
        is_whole = len(header.values) >= _FEWEST_FIELDS and any(p.heading for p in draft.passages)
        alike, plain = self._dialects[draft.dialect], self._dialects[Dialect.PLAIN]
        is_usual = 5 * plain > len(self._profiles) or (
            alike > 0 and draft.dialect is Dialect.COMPOUND
        )
        return is_whole and is_usual and draft.dialect is not Dialect.KEYSTONE

    @cached_property
    def _dialect(self) -> Dialect:
        if self._is_finished:
            return self._draft.dialect
        votes = self._dialects
        if 2 * votes[Dialect.PLAIN] > votes.total() and len(self._habits.fields) >= _FEWEST_FIELDS:
            return Dialect.PLAIN
        is_compound = votes[Dialect.COMPOUND] > votes[Dialect.KEYSTONE]
        return Dialect.COMPOUND if is_compound else Dialect.KEYSTONE

    @cached_property
    def _title(self) -> str:
        document = self._draft.document
        has_own = document.fields.text("title") or title_heading(document)
        return self._draft.title if has_own else self.written.title or self._draft.title

    @cached_property
    def _own_date(self) -> date | None:
        with suppress(ValueError):
            return date.fromisoformat(self._draft.document.fields.text("date")[:10])
        return None

    @property
    def _date(self) -> date:
        """In keystone, the date is that of the last write. Elsewhere, it is that of the lesson."""
        own = None if self._dialect is Dialect.KEYSTONE else self._own_date
        return own or date.fromisoformat(self.base.workspace.today())

    @cached_property
    def _problem_type(self) -> str:
        stated = self._draft.document.fields.text("problem_type")
        is_stated = dialects.enum_spelling(stated) in PROBLEM_TYPES[self._draft.track]
        if not is_stated and self.written.problem_type in PROBLEM_TYPES[self._draft.track]:
            return self.written.problem_type
        return labels.problem_type(self._draft, self._near)

    @cached_property
    def _stated_category(self) -> str:
        own, profiles = self._draft.document.fields, self._profiles.values()
        by_type = locations.category_of_type(own.text("problem_type"), profiles)
        return (self.category or own.text("category") or by_type).removeprefix(self._home)

    @cached_property
    def _category(self) -> str:
        profiles = self._profiles.values()
        is_in_use = any(profile.category == self.written.folder for profile in profiles)
        wanted = self._stated_category or (self.written.folder if is_in_use else "")
        return locations.category_of(wanted, self._problem_type, self._near, profiles)

    @property
    def _is_flat(self) -> bool:
        return not self.category and locations.is_unsorted(self._category, self._profiles.values())

    @cached_property
    def _slug(self) -> str:
        if self._is_finished and not self.name and (own := locations.own_name(self._draft)):
            return own
        stated = self.name or self._draft.document.fields.text("name")
        return slugify(stated or locations.shortened(self._title), limit=_LONGEST_NAME)

    @cached_property
    def _path(self) -> str:
        folder = self._home if self._is_flat else f"{self._home}/{self._category}"
        name = locations.dated(self._slug, self._date.isoformat(), list(self._profiles))
        return free_path(folder, name, self.base.paths())

    def _usual_fields(self) -> dict[str, Any]:
        """The header of the dialect, as if the draft had none."""
        draft, written, profiles = self._draft, self.written, self._profiles.values()
        related = (c.path for c in self.overlap.candidates if c.band is not Band.CREATE)
        close = [self._profiles[path] for path in related if path in self._profiles]
        module = draft.document.fields.text("module") or written.module
        module = module or labels.module(draft, close, profiles)
        tags = self._tags(profiles)
        fields: dict[str, Any]
        if self._dialect is Dialect.KEYSTONE:
            fields = {"name": self._slug, "type": draft.track.value, "category": self._category}
            return fields | {"keywords": tags, "module": module, "date": self._date}
        fields = {"title": self._title, "date": self._date, "category": self._category}
        fields |= {"module": module, "problem_type": self._problem_type}
        fields |= labels.compound_fields(draft, close, profiles, module) | {"tags": tags}
        for key in ("component", "root_cause", "symptoms", "severity", "resolution_type"):
            value = getattr(written, key)
            if value and key in fields and self._may_stand(key, str(value)):
                fields[key] = value
        usual = [key for key in self._habits.fields if key in fields]
        if self._dialect is Dialect.PLAIN:
            return {key: fields[key] for key in usual if key != "problem_type"}
        # The fields that most learnings have take each other's places, and the rest stay.
        in_order = iter(usual)
        return {k: fields[k] for k in [next(in_order) if key in usual else key for key in fields]}

    def _tags(self, profiles: Collection[Profile]) -> tuple[str, ...]:
        if self.written.tags and not self._draft.keywords:
            return tuple(dict.fromkeys(map(slugify, self.written.tags)))[: dialects.MAX_TAGS]
        return keywords(self._draft, profiles, self.base.index.weights(self._draft.term_counts))

    def _may_stand(self, key: str, value: str) -> bool:
        """Some fields take only the values of a closed list, or those that the base has added."""
        allowed = dialects.CLOSED_LISTS.get(self._dialect, {}).get(key)
        is_listed = allowed is None or dialects.enum_spelling(value) in allowed
        return is_listed or self.vocabulary().knows(key, value)

    def _is_lacking(self, key: str) -> bool:
        """Whether `check` would find fault with this field of a finished draft."""
        own = self._draft.document.fields
        if key == "category":
            filed = Learning(Document.of(self._draft.document.source.text, self._path), self._home)
            return bool(misfiled_as(filed))
        if value := own.text(key):
            return self._own_date is None if key == "date" else not self._may_stand(key, value)
        is_retyped = not self._may_stand("problem_type", own.text("problem_type"))
        is_bug = is_retyped and self._draft.track is Track.BUG
        missing = (*missing_fields(own), *(dialects.BUG_FIELDS if is_bug else ()))
        return key in missing and key not in self.vocabulary().unused
