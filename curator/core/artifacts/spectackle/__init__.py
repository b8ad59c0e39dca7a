"""The `.spectackle/spec.md` and `work.md` files of a workspace, as pure functions on text."""

from curator.core.artifacts.spectackle.additions import (
    Addition,
    Refused,
    spec_addition,
    work_addition,
)
from curator.core.artifacts.spectackle.spec import highest_rule_number, spec_entries
from curator.core.artifacts.spectackle.work import work_entries

__all__ = [
    "Addition",
    "Refused",
    "highest_rule_number",
    "spec_addition",
    "spec_entries",
    "work_addition",
    "work_entries",
]
