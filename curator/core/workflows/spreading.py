"""Folding standards into every member that they fit, each as that member's own operation."""

import os
import stat
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from curator.core.artifacts.fleet.fold import Choices, Fold, Folding, Request
from curator.core.artifacts.fleet.library import Fleet
from curator.core.problems import BadInput, CuratorError, Json, Refusal
from curator.core.store import git
from curator.core.store.history import History, Operation


class Checkout(Protocol):
    """A desk on a member."""

    @property
    def fleet(self) -> Fleet: ...

    @property
    def history(self) -> History: ...


@dataclass(frozen=True)
class Delivery:
    """What one repository gets. With a `problem`, nothing is written to it.

    is_one_of_many: nobody is looking at this checkout itself, so it must be clean.
    """

    name: str
    fold: Fold | None = None
    checkout: Checkout | None = None
    folding: Folding | None = None
    problem: str = ""
    operation: Operation | None = None
    is_one_of_many: bool = False

    @classmethod
    def to(
        cls, name: str, checkout: Checkout, request: Request, *, is_one_of_many: bool = False
    ) -> "Delivery":
        folding = checkout.fleet.folding(request)
        return cls(name, None, checkout, folding, is_one_of_many=is_one_of_many).choosing({})

    def choosing(self, choices: Choices) -> "Delivery":
        """Planned anew; see `Folding.plan`."""
        assert self.folding and self.checkout
        fold, fleet = self.folding.plan(choices), self.checkout.fleet
        # Before a person spends time on the unsure rules of a member that cannot take them.
        if self.is_one_of_many and (fold.changes or fold.unsure):
            paths = [*fold.changes.paths, *([fleet.rule_file()] if fold.unsure else [])]
            _require_clean(fleet.workspace.root, paths)
            _require_writable(fleet.workspace.root, paths)
        return replace(self, fold=fold)

    @property
    def is_due(self) -> bool:
        return bool(self.fold and self.fold.changes and not self.problem)

    def carried_out(self) -> "Delivery":
        if not (self.is_due and self.fold and self.checkout):
            return self
        try:
            summary = self.fold.summary_for(self.name)
            return replace(self, operation=self.checkout.history.apply(self.fold.changes, summary))
        except CuratorError as error:
            return replace(self, problem=str(error))

    def to_json(self) -> Json:
        changes = self.fold.changes if self.fold and not self.problem else None
        return {
            "member": self.name,
            "problem": self.problem or None,
            "operation": self.operation.id if self.operation else None,
            "changed": changes.paths if changes else [],
            "diff": changes.diff() if changes else "",
            **(self.fold.to_json() if self.fold else {}),
        }


def plan_deliveries(
    hub: Fleet, request: Request, open_member: Callable[[Path], Checkout]
) -> list[Delivery]:
    """One for each member. One member's trouble does not stop the others."""
    if not hub.members():
        raise BadInput(
            "no-members", "this fleet has no members; run `curator fleet add PATH`", hub.file
        )
    deliveries = []
    for member in hub.members():
        try:
            checkout = open_member(member.require_folder())
            own = request._replace(label=member.label)
            deliveries.append(Delivery.to(member.name, checkout, own, is_one_of_many=True))
        except CuratorError as error:
            deliveries.append(Delivery(member.name, problem=str(error)))
    return deliveries


def _require_clean(root: Path, paths: list[str]) -> None:
    """The fold should be a diff of its own, and not mix with somebody's unfinished work."""
    if not os.path.exists(root / ".git"):
        return
    changed = git.rows(root, "diff", "--name-only", "--no-ext-diff", "-z", "HEAD")
    changed += git.rows(root, "ls-files", "--others", "--exclude-standard", "-z", "--", *paths)
    if changed:
        message = (
            f"it has uncommitted changes, as in {changed[0]}; commit them, or fold into it alone"
        )
        raise Refusal("dirty-member", message)


def _require_writable(root: Path, paths: Iterable[str]) -> None:
    for path in paths:
        file = root / path
        folder = next(folder for folder in file.parents if folder.exists())
        for place in (folder, file) if file.exists() else (folder,):
            if not (os.access(place, os.W_OK) and place.stat().st_mode & stat.S_IWUSR):
                raise Refusal("read-only", f"{place} is read-only; make it writable and fold again")
