"""Adding an artifact's missing entries to this repository's own files."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from curator.core.artifacts.extraction import Extraction
from curator.core.artifacts.fleet.clashes import further_losers, likely_clashes, ruled_clashes
from curator.core.artifacts.fleet.conflict import AGREE, left_standing
from curator.core.artifacts.fleet.divergence import divergence_key
from curator.core.artifacts.fleet.fitting import Fitting, HeldBack
from curator.core.artifacts.fleet.pending import Clash, read_pending, united, with_pending
from curator.core.artifacts.fleet.rule_files import Placed
from curator.core.artifacts.fleet.scope import is_folder
from curator.core.artifacts.fleet.standards import Standards
from curator.core.artifacts.fleet.target import Target, is_spectackle
from curator.core.artifacts.fleet.wording import gist, headline
from curator.core.artifacts.folding import diverging, fold_into
from curator.core.artifacts.keys import content_key
from curator.core.artifacts.likeness.judged import has_answers
from curator.core.artifacts.likeness.pairs import Relation
from curator.core.artifacts.merging import gather
from curator.core.artifacts.model import Artifact, Conflict, Divergence, Entry
from curator.core.artifacts.native.former_keys import is_earlier_reading
from curator.core.artifacts.native.record_writing import left_to_mend
from curator.core.artifacts.native.rule_writing import other_headings
from curator.core.artifacts.native.rules import SHARED, stated_rules
from curator.core.artifacts.settling import conflicts
from curator.core.artifacts.spectackle import Refused
from curator.core.markdown.inline import ends_in_colon
from curator.core.problems import Finding, Json
from curator.core.review.verdict import Ledger
from curator.core.store.changeset import ChangeSet
from curator.core.store.layout import DIVERGENCES
from curator.core.store.workspace import Workspace
from curator.core.text.display import counted
from curator.core.text.source import Source

Choices = Mapping[str, bool | str]
"""By key, whether a person takes or leaves an entry, or the heading that they take it under."""
_UNCHECKED = (
    "your model has not checked whether all these rules fit here; "
    "`curator judge --kind scope` asks it about the first 20 standards"
)
_HOW = {
    Relation.SAME: "says it in other words",
    Relation.OPPOSED: "opposes it",
    Relation.SAME_QUESTION: "answers the same question",
}


@dataclass(frozen=True)
class Fold:
    """Only `added` is written. `faults` are files of ours that may hold some of it already.

    present: how many of the entries we have, perhaps in words that were confirmed as the same.
    cautions: about what is written.
    held_back: the rules that do not fit this repository, or may not.
    """

    changes: ChangeSet
    added: tuple[Entry, ...]
    diverging: tuple[Divergence, ...]
    conflicts: tuple[Conflict, ...]
    refused: tuple[Refused, ...]
    faults: tuple[Finding, ...]
    unplaced: tuple[Entry, ...] = ()
    present: int = 0
    cautions: tuple[str, ...] = ()
    held_back: tuple[HeldBack, ...] = ()

    @property
    def summary(self) -> str:
        return self.summary_for("this repository")

    @property
    def unsure(self) -> list[HeldBack]:
        return [one for one in self.held_back if one.is_unsure]

    def summary_for(self, name: str) -> str:
        if not self.added:
            return f"Put {counted(len(self.diverging), 'question')} in the inbox of {name}"
        return f"Fold {counted(len(self.added), 'entry', 'entries')} into {name}"

    def headings_open_to(self, rule: Entry) -> list[str]:
        """Those of the files that it is added to, under which it could stand instead."""
        files = (Source.decode(c.after, c.path) for c in self.changes if c.after and rule.text)
        return list(dict.fromkeys(h for file in files for h in other_headings(file, rule)))

    def notes(self) -> Iterator[str]:
        yield from self.warnings()
        yield from self.omissions()

    def warnings(self) -> Iterator[str]:
        """What to know before writing."""
        yield from map(str, self.faults)
        yield from map(str, self.refused)
        yield from self.cautions

    def omissions(self) -> Iterator[str]:
        """What is left out, and why."""
        yield from map(waiting_note, self.diverging)
        if (change := self.changes.get(DIVERGENCES)) and change.after:
            yield (
                f"{DIVERGENCES} holds the questions that wait in that repository's inbox; "
                "run `curator` there to answer them, and commit the file to share them"
            )
        yield from map(str, self.held_back)
        for entry in self.unplaced:
            why = "rule files hold no prose" if entry.prose else f"it is {entry.status}"
            why = "it ends in a colon, and what should follow is not known" if entry.text else why
            yield f"“{headline(entry)}” is left out: {why}"
        for conflict in self.conflicts:
            why = f"no side of conflict {conflict.key} has been chosen"
            yield f"“{conflict.sides[0].title}” is left out: {why}"

    def to_json(self) -> Json:
        names = ("added", "diverging", "conflicts", "refused", "faults", "unplaced", "held_back")
        listed = {name: [item.to_json() for item in getattr(self, name)] for name in names}
        return {**listed, "present": self.present, "cautions": list(self.cautions)}


class Request(NamedTuple):
    """What to fold. `standards` are those of the fleet that `incoming` is from.

    label: what that fleet calls this repository, if it is a member.
    for_agents: the rules were written for this repository, and go to its rule files.
    anyway: rules that do not seem to fit are written too.
    by_rank: nobody picked these rules for this repository, so each needs a sign that it fits.
    """

    incoming: Artifact
    standards: Standards
    label: str = ""
    for_agents: bool = False
    anyway: bool = False
    by_rank: bool = False


class Folding:
    """A request and one repository, whose files are searched once however often it is planned."""

    def __init__(self, workspace: Workspace, ours: Extraction, request: Request) -> None:
        self._workspace = workspace
        self._ours = ours
        self._request = request
        self._label = request.label or ours.artifact.sources[0]
        self._fitting = Fitting(workspace.tree, ours, self._label, request.standards)

    def plan(self, choices: Choices | None = None) -> Fold:
        workspace, ours, request = self._workspace, self._ours, self._request
        choices = choices or {}
        standards, held = request.standards, ours.artifact
        incoming = _with_agreements(request.incoming, held, standards.ledger)
        rules = (standards.in_context(entry) for entry in incoming.entries if entry.text)
        target = Target(workspace, ours, for_agents=any(rule.contexts for rule in rules))
        keys = {entry.key for entry in incoming.entries}
        left = {e.key: e for e in incoming.entries if choices.get(e.key) is False}
        incoming = _without(incoming, left)
        is_native = target.is_native or request.for_agents
        answers = _live(incoming) if is_native else incoming
        lacking = [
            standards.in_context(entry) if entry.text else entry
            for entry in fold_into(held, answers).entries
            if (winner := standards.rulings.prevailing(entry.key)) == entry.key
            or winner not in keys
        ]
        unplaced = [e for e in lacking if is_native and not _stands_alone(e)]
        missing = {e.key: e for e in lacking if not is_native or _stands_alone(e)}

        exact = diverging(held, answers)
        offered = {entry.key: entry for entry in answers.entries if entry.text} | missing
        ruled = list(ruled_clashes(held.entries, offered, standards.rulings))
        reworded = {clash.theirs.key for clash in ruled if clash.relation is Relation.SAME}
        lost = [
            clash
            for clash in ruled
            if clash.relation is not Relation.SAME and standards.binds(clash.theirs, self._label)
        ]
        pending = _settled_clashes(workspace, held, incoming, exact)
        for key in reworded:
            missing.pop(key, None)
            pending.pop(key, None)
        pending |= united([*further_losers(held.entries, lost, standards), *lost])

        fits = [self._fit(e, target, choices) for key, e in missing.items() if key not in pending]
        fitting = (one.rule for one in fits if isinstance(one, Placed))
        free = [rule for rule in fitting if not self._fitting.is_judged(rule)]
        free.sort(key=lambda entry: -entry.count)
        likely = likely_clashes(held.entries, free, standards, among_them=is_native)
        pending |= {clash.theirs.key: clash for clash in likely}
        _ask_once(pending, keys, Ledger(workspace.tree))

        fits = [one for one in fits if isinstance(one, HeldBack) or one.rule.key not in pending]
        fits = [self._unless_unsure(f, choices) if isinstance(f, Placed) else f for f in fits]
        fits += (HeldBack(standards.in_context(e), "you left it out") for e in left.values())
        placed = [_as_chosen(one, choices) for one in fits if isinstance(one, Placed)]
        written = target.add(_without_nested(placed), for_agents=request.for_agents)
        is_unchecked = any(
            rule.text and not self._fitting.is_judged(rule) for rule in written.added
        )
        if is_unchecked and request.label and has_answers(standards.answers):
            written.cautions.append(_UNCHECKED)
        stated = keys.intersection(entry.key for entry in held.entries)
        asked = missing.keys() | {clash.theirs.key for clash in lost}
        return Fold(
            written.changes + with_pending(workspace.tree, pending.values()),
            added=tuple(written.added),
            diverging=(*exact, *(clash for key, clash in pending.items() if key in asked)),
            conflicts=tuple(
                c for c in conflicts(incoming) if not is_native or c.live_answer is None
            ),
            refused=tuple(written.refused),
            faults=ours.faults,
            unplaced=tuple(unplaced),
            present=len((stated | reworded) - {found.key for found in exact}),
            cautions=(*written.cautions, *left_to_mend(workspace.tree, written.changes)),
            held_back=tuple(one for one in fits if isinstance(one, HeldBack)),
        )

    def _fit(self, entry: Entry, target: Target, choices: Choices) -> Placed | HeldBack:
        request = self._request
        if not entry.text or request.for_agents:
            return Placed(entry)
        scope = request.standards.scope(entry)
        # Between spectackle's own files, the format says that every rule goes to the root.
        is_plain = not (entry.contexts or scope.set_by) and all(map(is_folder, scope.places))
        if is_plain and not target.is_native:
            return Placed(entry)
        found = self._fitting.fit(entry)
        is_overruled = isinstance(found, HeldBack) and choices.get(entry.key, request.anyway)
        return Placed(entry, scope.places) if is_overruled else found

    def _unless_unsure(self, one: Placed, choices: Choices) -> Placed | HeldBack:
        """What words cannot settle is left to a person or a model."""
        request = self._request
        if not one.rule.contexts or choices.get(one.rule.key, request.anyway or request.for_agents):
            return one
        doubt = self._fitting.doubt(one.rule, by_rank=request.by_rank)
        return HeldBack(one.rule, doubt, is_unsure=True) if doubt else one


def _as_chosen(one: Placed, choices: Choices) -> Placed:
    heading = choices.get(one.rule.key)
    return one._replace(heading=heading) if isinstance(heading, str) else one


def _settled_clashes(
    workspace: Workspace, held: Artifact, incoming: Artifact, exact: Sequence[Divergence]
) -> dict[str, Clash]:
    """Those that wait from an earlier fold, and our records that answer a question otherwise."""
    resolved = {resolution.key for resolution in incoming.resolutions}
    return united(read_pending(workspace.tree, held)) | {
        found.key: Clash(found.ours, found.theirs, is_settled=found.key in resolved)
        for found in exact
        if found.ours.is_live and not is_spectackle(found.ours.origins[0].path)
    }


def _with_agreements(incoming: Artifact, held: Artifact, ledger: Ledger) -> Artifact:
    """Of records that were found to agree, only one is offered: our own, or the best backed."""
    ours = {(entry.key, entry.substance) for entry in held.entries}
    chosen = {
        question.key: max(question.sides, key=lambda s: ((s.key, s.substance) in ours, s.is_live))
        for question in conflicts(incoming)
        if (verdict := left_standing(question, ledger)) and verdict.choice == AGREE
    }
    others = (entry for entry in incoming.entries if entry.key not in chosen)
    return replace(incoming, entries=(*others, *chosen.values())) if chosen else incoming


def _without(artifact: Artifact, keys: Container[str]) -> Artifact:
    return replace(
        artifact,
        entries=tuple(entry for entry in artifact.entries if entry.key not in keys),
        resolutions=tuple(one for one in artifact.resolutions if one.key not in keys),
    )


def _without_nested(rules: Sequence[Placed]) -> list[Placed]:
    """A rule that is a bullet of another's detail arrives with that one."""
    nested = {
        content_key(text)
        for one in rules
        if one.rule.detail
        for _, text in stated_rules(f"## {SHARED}\n\n{one.rule.text}\n{one.rule.detail}")
        if content_key(text) != one.rule.key
    }
    return [one for one in rules if one.rule.key not in nested]


def _ask_once(pending: dict[str, Clash], incoming: set[str], ledger: Ledger) -> None:
    """A rule that was held back before may arrive again, read better and so with a new key.

    The old question stands for it if that was answered, and gives way to it if not.
    """
    for old in [clash for key, clash in pending.items() if key not in incoming]:
        for key in sorted(incoming & pending.keys()):
            if is_earlier_reading(old.theirs.text, pending[key].theirs.text):
                pending.pop(old.theirs.key, None)
                if ledger.standing(divergence_key(old.theirs.key)):
                    pending[key] = old
                break


def _stands_alone(entry: Entry) -> bool:
    is_whole = entry.detail or not ends_in_colon(entry.text)
    return entry.is_in_force and not entry.prose and bool(is_whole)


def _live(artifact: Artifact) -> Artifact:
    answers = (question.live_answer for question in gather([artifact]))
    return Artifact(
        artifact.sources, tuple(answer for answer in answers if answer and answer.is_live)
    )


def waiting_note(divergence: Divergence) -> str:
    ours, theirs = divergence.ours, divergence.theirs
    if not isinstance(divergence, Clash):
        return f"“{ours.title}” keeps our answer, “{gist(ours)}”, and not “{gist(theirs)}”"
    verb = _HOW[divergence.relation]
    verb = "resembles it" if ours.text and divergence.relation is Relation.SAME_QUESTION else verb
    how = verb if divergence.is_settled else f"probably {verb}"
    return f"“{headline(theirs, 50)}” waits in the inbox: our “{headline(ours, 50)}” {how}"
