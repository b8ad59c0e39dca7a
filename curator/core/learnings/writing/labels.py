"""Values for the header fields that a draft leaves out."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from curator.core.learnings.dialects import PROBLEM_TYPES, Track, enum_spelling
from curator.core.learnings.learning import Learning
from curator.core.learnings.overlap.term_index import Profile
from curator.core.learnings.passages import Passage, unlabelled
from curator.core.learnings.topics import Topic
from curator.core.learnings.writing.keywords import stems
from curator.core.learnings.writing.remarks import is_diary
from curator.core.text.terms import term_set

_GONE_WRONG = re.compile(
    r"(?i)\b(?:fail|error|crash|throws?\b|threw|invalid|wrong|broke|hangs?\b|hung|time[sd] out|"
    r"empty|blank|missing|lost|never|cannot|dies|died|twice|instead of|noticed|reported)"
)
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


def module(draft: Learning, close: Sequence[Profile], profiles: Collection[Profile]) -> str:
    """A close neighbour's that the draft speaks of; else a cited folder; else any spoken of."""
    folders = (part for cited in draft.files for part in cited.path.split("/")[:-1])
    cited = next((part for part in folders if part not in _CONTAINERS and part[0] != "."), "")
    return (
        _spoken_of("module", close, draft.term_counts)
        or cited
        or _spoken_of("module", profiles, term_set(draft.title))
        or _spoken_of("module", profiles, draft.term_counts)
        or "general"
    )


def compound_fields(
    draft: Learning, close: Sequence[Profile], profiles: Collection[Profile], module: str
) -> dict[str, Any]:
    fields: dict[str, Any] = {"component": _component(draft, close, profiles) or module}
    fields["severity"] = "medium"
    if draft.track is Track.BUG:
        fields["symptoms"] = _symptoms(draft)
        fields["root_cause"] = _root_cause(draft, profiles)
        fields["resolution_type"] = _resolution_type(draft)
    return fields


def _spoken_of(label: str, profiles: Iterable[Profile], terms: Collection[str]) -> str:
    """The most used value of this label whose words are all among `terms`."""
    for value, _ in Counter(profile.labels.get(label, "") for profile in profiles).most_common():
        words = set(stems(value)) - {"error", "issu"}
        if _is_a_label(value) and words and all(word in terms for word in words):
            return value
    return ""


def _is_a_label(value: str) -> bool:
    """Not one document's own list of files, or a sentence."""
    return bool(re.fullmatch(r"[\w@/-]+(?: [\w-]+)?", value))


def _component(draft: Learning, close: Sequence[Profile], profiles: Collection[Profile]) -> str:
    """A close neighbour's, if it is a kind that others share or the draft speaks of it."""
    in_use = Counter(profile.labels.get("component", "") for profile in profiles)
    near = (profile.labels.get("component", "") for profile in close)
    shared = next((value for value in near if _is_a_label(value) and in_use[value] > 1), "")
    in_title = _spoken_of("component", profiles, term_set(draft.title))
    return _spoken_of("component", close, draft.term_counts) or shared or in_title


def _symptoms(draft: Learning) -> list[str]:
    """Where none are listed, the sentence of the problem that best tells what went wrong."""
    if listed := _prose(draft, Topic.SYMPTOMS):
        return [unlabelled(passage.words) for passage in listed[:_MAX_SYMPTOMS]]
    title = term_set(draft.title)

    def telling(passage: Passage) -> tuple[bool, int, int]:
        return (
            not is_diary(passage),
            len(_GONE_WRONG.findall(passage.words)),
            len(passage.terms & title),
        )

    best = max(_prose(draft, Topic.PROBLEM), key=telling, default=None)
    return [unlabelled(best.words) if best else draft.title]


def _root_cause(draft: Learning, profiles: Iterable[Profile]) -> str:
    """A label in use that the draft speaks of; else the draft's own sentence on it."""
    if label := _spoken_of("root_cause", profiles, draft.terms_about(Topic.ROOT_CAUSE)):
        return label
    told = [passage for passage in _prose(draft, Topic.ROOT_CAUSE) if not is_diary(passage)]
    best = max(told, key=lambda passage: len(passage.terms), default=None)
    return unlabelled(best.words) if best else "unclassified"


def _prose(draft: Learning, topic: Topic) -> list[Passage]:
    told = (p for p in draft.about(topic) if p.kind not in ("code", "table") and not p.introduces)
    return [passage for passage in told if passage.words != draft.title]


def _resolution_type(draft: Learning) -> str:
    is_setting = [c.path.endswith((".yml", ".yaml", ".toml", ".json", ".ini")) for c in draft.files]
    return "config_change" if is_setting and all(is_setting) else "code_fix"
