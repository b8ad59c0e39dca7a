"""The two conventions for a learning's header and headings: keystone's and compound's."""

from enum import StrEnum

from curator.core.learnings.topics import Topic
from curator.core.markdown.front_matter import FrontMatter


class Dialect(StrEnum):
    KEYSTONE = "keystone"
    COMPOUND = "compound"
    PLAIN = "plain"

    @classmethod
    def of(cls, fields: FrontMatter) -> "Dialect":
        if "problem_type" in fields:
            return cls.COMPOUND
        return cls.KEYSTONE if "type" in fields or "keywords" in fields else cls.PLAIN


class Track(StrEnum):
    BUG = "bug"
    KNOWLEDGE = "knowledge"


PROBLEM_TYPES = {
    Track.BUG: (
        "build_error", "test_failure", "runtime_error", "performance_issue", "database_issue",
        "security_issue", "ui_bug", "integration_issue", "logic_error",
    ),
    Track.KNOWLEDGE: (
        "best_practice", "documentation_gap", "workflow_issue", "architecture_pattern",
        "design_pattern", "tooling_decision", "convention", "developer_experience",
    ),
}  # fmt: skip
SEVERITIES = ("critical", "high", "medium", "low")
RESOLUTION_TYPES = (
    "code_fix", "migration", "config_change", "test_fix", "dependency_update", "environment_setup",
    "workflow_improvement", "documentation_update", "tooling_addition", "seed_data_update",
)  # fmt: skip
CLOSED_LISTS: dict[Dialect, dict[str, tuple[str, ...]]] = {
    Dialect.KEYSTONE: {"type": tuple(Track)},
    Dialect.COMPOUND: {
        "problem_type": tuple(name for names in PROBLEM_TYPES.values() for name in names),
        "severity": SEVERITIES,
        "resolution_type": RESOLUTION_TYPES,
    },
}
BUG_FIELDS = ("symptoms", "root_cause", "resolution_type")
MAX_TAGS = 8

HEADINGS = {
    Track.BUG: {
        Topic.PROBLEM: "Problem",
        Topic.SYMPTOMS: "Symptoms",
        Topic.FAILED: "What Didn't Work",
        Topic.SOLUTION: "Solution",
        Topic.ROOT_CAUSE: "Why This Works",
        Topic.PREVENTION: "Prevention",
        Topic.RELATED: "Related Issues",
    },
    Track.KNOWLEDGE: {
        Topic.PROBLEM: "Context",
        Topic.SOLUTION: "Guidance",
        Topic.ROOT_CAUSE: "Why This Matters",
        Topic.PREVENTION: "When to Apply",
        Topic.EXAMPLES: "Examples",
        Topic.RELATED: "Related",
    },
}


def stated_track(fields: FrontMatter) -> Track | None:
    problem_type = enum_spelling(fields.text("problem_type"))
    for track, types in PROBLEM_TYPES.items():
        if problem_type in types or fields.text("type").lower() == track:
            return track
    return None


def required_fields(fields: FrontMatter) -> tuple[str, ...]:
    dialect = Dialect.of(fields)
    if dialect is not Dialect.COMPOUND:
        return ("name", "type", "keywords") if dialect is Dialect.KEYSTONE else ()
    always = ("module", "date", "problem_type", "component", "severity")
    is_bug = stated_track(fields) is Track.BUG
    return (*always, *BUG_FIELDS) if is_bug else always


def default_folder(problem_type: str) -> str:
    return problem_type.replace("_", "-") + ("" if problem_type == "developer_experience" else "s")


def enum_spelling(value: str) -> str:
    return "_".join(value.lower().replace("-", " ").split())
