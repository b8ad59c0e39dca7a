"""A repository's `.spectackle/spec.md` and `work.md` files: where they are, and what they say."""

from curator.core.artifacts.spectackle.additions import (
    Addition,
    Refused,
    spec_addition,
    work_addition,
)
from curator.core.artifacts.spectackle.spec import highest_rule_number, spec_entries
from curator.core.artifacts.spectackle.work import work_entries

SPEC = ".spectackle/spec.md"
WORK = ".spectackle/work.md"

__all__ = [
    "SPEC",
    "WORK",
    "Addition",
    "Refused",
    "highest_rule_number",
    "spec_addition",
    "spec_entries",
    "work_addition",
    "work_entries",
]
