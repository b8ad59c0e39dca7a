"""Reading members again, and making the fleet's file from them."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from curator.core.artifacts.extraction import default_label, extract
from curator.core.artifacts.files import decode
from curator.core.artifacts.fleet.checkouts import find_checkouts
from curator.core.artifacts.fleet.copies import noting_copies
from curator.core.artifacts.fleet.divergence import KEEP, divergence_key
from curator.core.artifacts.fleet.labels import ambiguous_labels, label_for
from curator.core.artifacts.fleet.members import Member, held_keys, list_members, rebuilt
from curator.core.artifacts.fleet.profiles import examined, noting_profile
from curator.core.artifacts.fleet.rekeying import Successors, following, successors
from curator.core.artifacts.fleet.wording import headline
from curator.core.artifacts.model import Artifact, Entry
from curator.core.problems import BadInput, Finding, Json
from curator.core.review.verdict import Ledger
from curator.core.store.changeset import ChangeSet
from curator.core.store.layout import FLEET_FILE
from curator.core.store.progress import Progress
from curator.core.store.tree import DiskTree, Tree, read_file
from curator.core.store.workspace import Workspace
from curator.core.text.display import counted
from curator.core.text.names import portable

_NAMED = 5
_MARKS = {"+": "added", "-": "removed", "~": "changed"}


@dataclass(frozen=True)
class Update:
    """What became of one member. With a `problem` it keeps its last entries."""

    member: Member
    changes: ChangeSet
    added: Sequence[Entry] = ()
    removed: Sequence[Entry] = ()
    is_new: bool = False
    problem: str = ""
    warnings: Sequence[Finding] = ()
    renamed: Successors = field(default_factory=dict)

    def describe(self) -> Iterator[str]:
        if self.is_new:
            yield f"{self.member.name}: joins with {counted(len(self.added), 'entry', 'entries')}"
        elif self.added or self.removed:
            by_mark = self.by_mark()
            yield f"{self.member.name}: {_tally([by_mark])}"
            for mark, entries in by_mark.items():
                for entry in entries[:_NAMED]:
                    status = f" (now {entry.status})" if mark == "~" and entry.status else ""
                    yield f"  {mark} {headline(entry)}{status}"
                if len(entries) > _NAMED:
                    yield f"  {mark} and {len(entries) - _NAMED} more"
        yield from (f"  ! {self.member.name}/{w.path}:{w.line}: {w.message}" for w in self.warnings)

    def by_mark(self) -> dict[str, list[Entry]]:
        """A record that went and came under one title has changed; most likely, in its status.

        So has a rule whose lines are now read otherwise.
        """
        gone = {entry.key: entry for entry in self.removed}
        by_mark: dict[str, list[Entry]] = {mark: [] for mark in _MARKS}
        for entry in sorted(self.added, key=lambda entry: entry.is_live):
            was = [gone.pop(key) for key in (entry.key, *entry.former_keys) if key in gone]
            by_mark["~" if was else "+"].append(entry)
        return by_mark | {"-": list(gone.values())}

    def to_json(self) -> Json:
        return {
            "name": self.member.name,
            "new": self.is_new,
            "added": [entry.key for entry in self.added],
            "removed": [entry.key for entry in self.removed],
            "problem": self.problem or None,
            "warnings": [warning.to_json() for warning in self.warnings],
        }


@dataclass(frozen=True)
class Refresh:
    summary: str
    updates: Sequence[Update]
    changes: ChangeSet
    unread_verdicts: Sequence[Finding] = ()

    @property
    def problems(self) -> list[str]:
        of_members = (f"{u.member.name}: {u.problem}" for u in self.updates if u.problem)
        return [*of_members, *map(str, self.unread_verdicts)]

    @property
    def checkouts(self) -> dict[str, Path]:
        read = (u.member for u in self.updates if u.changes or not u.problem)
        return {member.name: member.checkout for member in read if member.checkout}

    def moved(self, members: Iterable[Member]) -> dict[str, Path]:
        """The new places of those that are members already, as in a fresh clone of the fleet."""
        found = self.checkouts
        return {
            m.name: found[m.name] for m in members if found.get(m.name, m.checkout) != m.checkout
        }


def plan_refresh(workspace: Workspace, progress: Progress) -> Refresh:
    members = list_members(workspace)
    updates = _updates(members, ambiguous_labels(members), progress)
    told = _tally([update.by_mark() for update in updates])
    return _whole(workspace, f"Refresh the fleet: {told}", updates)


def _tally(changes: Sequence[dict[str, list[Entry]]]) -> str:
    counts = {word: sum(len(one[mark]) for one in changes) for mark, word in _MARKS.items()}
    return ", ".join(f"{n} {word}" for word, n in counts.items() if n or word != "changed")


def plan_adding(workspace: Workspace, paths: Iterable[Path], progress: Progress) -> Refresh:
    """A path that is a member already is read again."""
    members = {member.name: member for member in list_members(workspace)}
    joining: dict[str, Member] = {}
    problems = []
    for path in paths:
        try:
            found = [checkout.resolve() for checkout in find_checkouts(path)]
        except BadInput as error:
            problems.append(
                Update(Member(str(path), None, workspace.tree), ChangeSet(), problem=error.message)
            )
            continue
        for checkout in found:
            if checkout != workspace.root or len(found) == 1 or os.path.exists(checkout / ".git"):
                name = _name(checkout, members | joining)
                joining[name] = Member(name, checkout, workspace.tree)
    ambiguous = ambiguous_labels((members | joining).values())
    updates = _updates(list(joining.values()), ambiguous, progress)
    added = counted(sum(not u.problem or u.is_new for u in updates), "repository", "repositories")
    return _whole(workspace, f"Add {added} to the fleet", problems + updates)


def plan_removal(workspace: Workspace, member: Member) -> Refresh:
    changes = member.removal() + noting_copies(member.tree, member.name, None)
    return _whole(workspace, f"Remove {member.name} from the fleet", [Update(member, changes)])


def _whole(workspace: Workspace, summary: str, updates: Sequence[Update]) -> Refresh:
    changes = ChangeSet(change for update in updates for change in update.changes)
    if renamed := {key: entry for update in updates for key, entry in update.renamed.items()}:
        held = held_keys(changes.over(workspace.tree))
        changes += following(Ledger(workspace.tree), renamed, held)
    if changes or list_members(workspace):  # a fleet file without members is somebody's own work
        changes += rebuilt(changes.over(workspace.tree))
    return Refresh(summary, updates, changes, Ledger(workspace.tree).faults)


def _name(checkout: Path, members: dict[str, Member]) -> str:
    """The folder's name, numbered if another checkout that still exists has it.

    A checkout with the origin of a member that has gone missing is that member.
    """
    if known := next((name for name, m in members.items() if m.checkout == checkout), None):
        return known
    if os.path.exists(checkout / ".git"):
        label = default_label(checkout)
        gone = (n for n, m in members.items() if m.checkout and not m.checkout.exists())
        if moved := next((name for name in gone if members[name].label == label), None):
            return moved
    own = checkout.name if checkout.is_dir() else checkout.stem
    slug = portable(own)
    taken = {n.casefold() for n, m in members.items() if m.checkout and m.checkout.exists()}
    names = (f"{slug}-{number}" if number > 1 else slug for number in range(1, len(taken) + 2))
    return next(name for name in names if name.casefold() not in taken)


def _updates(members: Sequence[Member], ambiguous: set[str], progress: Progress) -> list[Update]:
    updates = []
    in_fleet = cache(lambda: _keys_in_fleet(members[0].tree))
    for done, member in enumerate(members):
        progress("Reading members", done, len(members))
        try:
            updates.append(_update(member, ambiguous, in_fleet))
        except BadInput as error:
            keeps = "; it keeps its last entries" if member.tree.exists(member.path) else ""
            updates.append(Update(member, ChangeSet(), problem=f"{error}{keeps}"))
    progress("Reading members", len(members), len(members))
    return updates


def _keys_in_fleet(tree: Tree) -> set[str]:
    text = (tree.read(FLEET_FILE) or b"").decode(errors="replace")
    return set(re.findall(r"(?m)^## rule (\w+)", text))


def _update(member: Member, ambiguous: set[str], in_fleet: Callable[[], set[str]]) -> Update:
    checkout, is_new = member.checkout, not member.tree.exists(member.path)
    if checkout is None:
        raise BadInput(
            "no-checkout", "has no checkout on this computer; run `curator fleet add PATH`"
        )
    if not os.path.exists(checkout):
        raise BadInput(
            "not-found", "is missing; if it moved, run `curator fleet add PATH`", str(checkout)
        )
    if not checkout.is_dir():
        artifact = decode(read_file(checkout, str(checkout)), str(checkout))
        return _compared(member, artifact, member.holding(artifact, None), is_new)
    found = extract(checkout, label_for(member, checkout, ambiguous))
    faults = "; ".join(f"{fault.path}: {fault.message}" for fault in found.faults)
    if faults and not is_new:
        raise BadInput("broken-member", faults)
    profile, artifact = examined(DiskTree(checkout), found.artifact)
    changes = member.holding(artifact, _declined(checkout))
    changes += noting_profile(member.tree, member.name, profile)
    update = _compared(member, artifact, changes, is_new)
    # A fold leaves no mark in a rule file. A rule that a member gains, to the letter, when the
    # fleet has it already, has come from there.
    gained = (e.key for e in update.added if e.text and not is_new and not e.former_keys)
    copied = {key for key in gained if key in in_fleet()}
    changes += noting_copies(member.tree, member.name, found, copied)
    return replace(update, changes=changes, problem=faults, warnings=found.warnings)


def _compared(member: Member, artifact: Artifact, changes: ChangeSet, is_new: bool) -> Update:
    try:
        last = member.artifact
    except BadInput:  # it is being replaced
        last = Artifact()
    old, new = ({(e.key, e.substance): e for e in a.entries} for a in (last, artifact))
    added = [entry for mark, entry in new.items() if mark not in old]
    removed = [entry for mark, entry in old.items() if mark not in new]
    return Update(member, changes, added, removed, is_new, renamed=successors(last, artifact))


def _declined(checkout: Path) -> dict[str, str]:
    ledger, prefix = Ledger(DiskTree(checkout)), divergence_key("")
    last = (ledger.standing(key)[-1] for key in ledger.decided_keys() if key.startswith(prefix))
    return {v.key.removeprefix(prefix): v.why for v in last if v.choice == KEEP}
