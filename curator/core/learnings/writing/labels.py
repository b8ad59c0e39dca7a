"""Values for the header fields that a draft leaves out."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from curator.core.learnings.dialects import MAX_TAGS, PROBLEM_TYPES, Track, enum_spelling
from curator.core.learnings.learning import Learning
from curator.core.learnings.overlap.term_index import Profile
from curator.core.learnings.overlap.weights import Weights
from curator.core.learnings.topics import Topic
from curator.core.text.names import slugify
from curator.core.text.terms import term_set, terms_of, tokens
from curator.core.text.words import UNSPACED_RUN

_ENOUGH_KEYWORDS = 5
_MAX_SYMPTOMS = 5
_TYPE_CUES = {
    "build_error": "build compile bundler linker typecheck",
    "test_failure": "test flaky fixture assertion e2e",
    "runtime_error": "crash exception throw panic undefined",
    "performance_issue": "slow latency memory cpu performance leak",
    "database_issue": "database migration sql deadlock transaction",
    "security_issue": "security injection xss secret vulnerability attacker",
    "ui_bug": "button render layout click css",
    "integration_issue": "webhook provider integration sdk upstream",
    "workflow_issue": "workflow review release process branch",
    "architecture_pattern": "architecture layer boundary",
    "tooling_decision": "tool linter tooling",
    "convention": "convention naming style",
}
_CONTAINERS = {"src", "lib", "app", "apps", "packages", "services", "internal", "pkg", "plugins"}


def problem_type(draft: Learning, near: Sequence[tuple[Profile, float]]) -> str:
    """The draft's own; else by its category, its words and its neighbours, within its track."""
    possible = PROBLEM_TYPES[draft.track]
    fields = draft.document.fields
    for stated in map(enum_spelling, (fields.text("problem_type"), fields.text("category"))):
        if stated.removesuffix("s") in possible:
            return stated.removesuffix("s")
    said = draft.terms_about(Topic.PROBLEM, Topic.SYMPTOMS)
    votes = {name: float(len(term_set(_TYPE_CUES.get(name, "")) & said)) for name in possible}
    votes["logic_error" if draft.track is Track.BUG else possible[0]] += 0.5
    for profile, similarity in near:
        if (name := profile.labels.get("problem_type", "")) in votes:
            votes[name] += 3 * similarity
    return max(votes, key=lambda name: votes[name])


def keywords(draft: Learning, profiles: Iterable[Profile], weights: Weights) -> tuple[str, ...]:
    """The draft's own; else those of the repository that it speaks of, then its rarest words."""
    if draft.keywords:
        return tuple(dict.fromkeys(slugify(keyword) for keyword in draft.keywords))[:MAX_TAGS]
    vector, title = weights.vector(draft.term_counts), term_set(draft.title)
    prose = f"-{slugify(draft.document.source.text, limit=100_000)}-"
    in_use = Counter(slugify(keyword) for profile in profiles for keyword in profile.keywords)

    def weight(keyword: str) -> float:
        times = prose.count(f"-{keyword}-") + prose.count(f"-{keyword}s-")
        words = _words(keyword)
        if times + title.issuperset(words) < 2 or not words:
            return 0.0
        return sum(vector.get(word, 0) for word in words) * (2 if keyword in in_use else 1)

    spelt = (token[0] for token in tokens(draft.document.body) if len(token[0]) <= 24)
    own = [slugify(word) for word in spelt if _is_a_name(word, draft)]
    ranked = sorted(dict.fromkeys([*sorted(in_use), *own]), key=weight, reverse=True)
    chosen: list[str] = []
    for keyword in ranked[: 4 * _ENOUGH_KEYWORDS]:
        if weight(keyword) and not {w for k in chosen for w in _words(k)}.issuperset(
            _words(keyword)
        ):
            chosen.append(keyword)
    return tuple(chosen[:_ENOUGH_KEYWORDS]) or (slugify(draft.title, limit=30),)


def module(draft: Learning, close: Sequence[Profile]) -> str:
    """A close neighbour's, if the draft speaks of it; else the folder of a file that it cites."""
    for profile in close:
        name = profile.labels.get("module", "")
        if name and set(_words(name)) <= draft.term_counts.keys():
            return name
    folders = (part for cited in draft.files for part in cited.path.split("/")[:-1])
    return next((part for part in folders if part not in _CONTAINERS and part[0] != "."), "general")


def compound_fields(
    draft: Learning, close: Sequence[Profile], profiles: Iterable[Profile]
) -> dict[str, Any]:
    components = (profile.labels.get("component") for profile in close)
    fields: dict[str, Any] = {"component": next(filter(None, components), "general")}
    fields["severity"] = "medium"
    if draft.track is Track.BUG:
        seen = draft.about(Topic.SYMPTOMS) or draft.about(Topic.PROBLEM)[1:2]
        told = [passage.words for passage in seen if passage.kind not in ("code", "table")]
        fields["symptoms"] = told[:_MAX_SYMPTOMS] or [draft.title]
        fields["root_cause"] = _root_cause(draft, profiles)
        fields["resolution_type"] = _resolution_type(draft)
    return fields


def _root_cause(draft: Learning, profiles: Iterable[Profile]) -> str:
    in_use = Counter(profile.labels.get("root_cause", "") for profile in profiles)
    for label, _ in in_use.most_common():
        words = set(_words(label)) - {"error", "issu"}
        if re.fullmatch(r"\w+", label) and words and words <= draft.term_counts.keys():
            return label
    return "unclassified"


def _resolution_type(draft: Learning) -> str:
    is_setting = [c.path.endswith((".yml", ".yaml", ".toml", ".json", ".ini")) for c in draft.files]
    return "config_change" if is_setting and all(is_setting) else "code_fix"


def _is_a_name(word: str, draft: Learning) -> bool:
    """A word that the draft returns to, and that does not look like a verb or an adverb."""
    if word.isdigit() or word.endswith(("ed", "ly", "ing")) or UNSPACED_RUN.match(word):
        return False
    return all(draft.term_counts[term] > 1 for term in terms_of(word))


def _words(text: str) -> list[str]:
    """The stems of `text` in order, without whole identifiers."""
    parts = re.findall(r"[^\W_]+", text)
    return [term for part in parts for term in terms_of(part.lower())]
