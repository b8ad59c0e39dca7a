"""The engine, and curator's Python API. Start with `Desk`:

    desk = Desk.open("path/to/repository")
    for proposal in desk.inbox.survey().proposals:
        print(proposal.key, proposal.suggested)

The artifact format needs no workspace: see `curator.core.artifacts`.
"""

from typing import TYPE_CHECKING, Any

from curator.core.problems import BadInput, CuratorError, Finding, Refusal

if TYPE_CHECKING:
    from curator.core.desk import Desk

__all__ = ["BadInput", "CuratorError", "Desk", "Finding", "Refusal"]


def __getattr__(name: str) -> Any:
    if name != "Desk":
        raise AttributeError(name)
    from curator.core.desk import Desk  # not at the top, which `curator --help` would pay for

    return Desk
