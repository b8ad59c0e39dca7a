"""The `disagreement` proposal: a learning that contradicts another, or a rule for agents."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from os.path import realpath

from curator.core.judge.answers import Answers
from curator.core.judge.task import AnyItem, Item, Opinion, digest
from curator.core.learnings import standing
from curator.core.learnings.base import Base
from curator.core.learnings.disagreements.clash import Clash
from curator.core.learnings.disagreements.correction import CORRECTION, correcting
from curator.core.learnings.disagreements.finding import (
    Disagreement,
    advice_of,
    disagreements,
    reverses_the_solution,
)
from curator.core.learnings.disagreements.task import CONFLICTS, Conflicts, Side
from curator.core.learnings.duplicates.finder import find_pairs
from curator.core.learnings.duplicates.kind import DuplicateKind
from curator.core.learnings.learning import Learning
from curator.core.learnings.merging.task import Merge, can_be_sent
from curator.core.learnings.merging.written import WrittenMerge
from curator.core.problems import BadInput, Json
from curator.core.review.groups import Gain, Group
from curator.core.review.params import check_names, text
from curator.core.review.proposal import (
    Choice,
    Params,
    Plan,
    Proposal,
    ProposalKind,
    Survey,
    digest_of,
)
from curator.core.sources.kinds.instructions import INSTRUCTIONS
from curator.core.sources.locating import Sources
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.text.display import counted
from curator.core.text.terms import count_terms

SETTLEMENTS = (
    Choice("correct", "correct it"),
    Choice("supersede", "supersede it"),
    Choice("keep-both", "keep both", needs="condition"),
)
_MOST_PAIRS, _MOST_RULES = 200, 300
_NEAR_A_RULE = 0.1


class DisagreementKind(ProposalKind):
    name = "disagreement"
    group = Group.CONTRADICTIONS
    is_costly = True

    def __init__(self, base: Base, duplicates: DuplicateKind) -> None:
        self._duplicates = duplicates
        self._base = base
        self._workspace = base.workspace

    def survey(self) -> Survey:
        pairs = self._pairs()
        asked = [(row["a"], row["b"]) for row in pairs if row["collides"]]
        if Answers.of(self._workspace.tree).has_any(CONFLICTS):
            asked += self._closest(pairs)
        proposals = (self._proposal(a, b, {}) for a, b in dict.fromkeys(asked))
        return Survey([one for one in proposals if one and self._needs_an_answer(one)])

    def examine(self, key: str, params: Params) -> Proposal | None:
        subjects, rules = key.partition(":")[2], self._rule_files()
        for cut in (place for place, letter in enumerate(subjects) if letter == "+"):
            names = (subjects[:cut], subjects[cut + 1 :])
            a, b = (name if name in rules else self._base.path_of(name) for name in names)
            if a and b and a != b:
                return self._proposal(a, b, params)
        return None

    def items(self) -> list[AnyItem]:
        """The closest pairs, and then the corrections of those that disagree."""
        pairs = [Item(CONFLICTS, self._sides(a, b)) for a, b in self._closest(self._pairs())]
        return [*pairs, *super().items()]

    def items_for(self, proposal: Proposal) -> list[AnyItem]:
        clash = proposal.evidence
        assert isinstance(clash, Clash)
        correction = _correction(clash, proposal.params)
        # Of the other only excerpts are sent, so it may be of any length.
        if (proposal.opinion or correction.guidance) and can_be_sent(clash.old):
            return [Item(CORRECTION, correction)]
        return [Item(CONFLICTS, self._sides(clash.old.path, clash.new.path))]

    def plan(self, proposal: Proposal, choice: str) -> Plan:
        clash = proposal.evidence
        assert isinstance(clash, Clash)
        old, new, today = clash.old, clash.new, self._workspace.today()
        name, notes = self._name(old.path), list[str]()
        if choice == "skip":
            return Plan(f"Leave {name} and {self._name(new.path)} as they are")
        if choice == "supersede":
            summary = f"Mark {name} as superseded by {self._name(new.path)}"
            after = standing.superseded(old, new, today)
        elif choice == "keep-both":
            summary = f"Add the other advice to {name}, with its condition"
            after = clash.with_both(text(proposal.params, "condition")).source.data
        else:
            passages = len(clash.written.taken if clash.written else clash.found)
            summary = f"Correct {counted(passages, 'passage')} of {name}"
            after = clash.corrected(today, is_learning=self._base.holds(old.path))
            notes += clash.notes()
        change = FileChange(old.path, old.document.source.data, after)
        gains = {Gain.CONTRADICTIONS: len(clash.found)}
        params = {**proposal.params, "target": old.path}
        return Plan(summary, ChangeSet([change]), old.path, params, notes=(*notes,), gains=gains)

    def _proposal(self, a: str, b: str, params: Params) -> Proposal | None:
        check_names(params, ("target", "condition", "edits", "guidance"))
        first, second = sides = self._sides(a, b)
        if not all(side.is_rules or side.learning.holds_a_lesson for side in sides):
            return None
        answers = Answers.of(self._workspace.tree)
        judgment = answers.get(Item(CONFLICTS, sides))
        clash = _clash(first, second, judgment.answer if judgment else None)
        if target := text(params, "target"):
            if (chosen := target if target in (a, b) else self._base.find(target)) not in (a, b):
                raise BadInput("unknown-target", f"the one to change must be {a} or {b}", target)
            clash = clash if chosen == clash.old.path else clash.turned()
        if not clash.found:
            return None
        substance = sorted(sorted(one.old.terms | one.new.terms) for one in clash.found)
        clash = replace(clash, found=list({one.old: one for one in clash.found}.values()))
        answered = WrittenMerge.of(_correction(clash, params), answers, params, CORRECTION)
        clash = replace(clash, answered=answered)
        suggested, reason = self._suggestion(clash, is_chosen=bool(target))
        if judgment and not answered and suggested != "skip":
            reason = judgment.answer.reason or reason
        is_rules = not self._base.holds(clash.old.path)
        possible = (c for c in SETTLEMENTS if not (is_rules and c.name == "supersede"))
        by = answered or judgment
        return Proposal(
            f"{self.name}:{'+'.join(sorted(map(self._subject, (a, b))))}",
            clash.old.title if not is_rules else clash.new.title,
            (*possible, Choice("skip", "skip")),
            suggested,
            reason,
            clash,
            digest_of(substance),
            0.65,
            clash.old.path,
            params,
            opinion=Opinion(by.by, reason) if by else None,
        )

    def _suggestion(self, clash: Clash, *, is_chosen: bool) -> tuple[str, str]:
        old_is_learning, new_is_learning = map(self._base.holds, (clash.old.path, clash.new.path))
        if clash.answered:
            answer = clash.answered.answer
            if not answer.fits:
                return "supersede" if old_is_learning else "correct", answer.reason
            return "correct" if answer.edits else "skip", answer.reason
        why = clash.found[0].why
        if all(one.setting for one in clash.found):
            return "skip", f"{why} They are code samples, so both may be right in their place."
        ground = "is taken to be the later one" if new_is_learning else "agents follow"
        ground = "you chose to follow" if is_chosen else ground
        old, new = map(self._name, (clash.old.path, clash.new.path))
        is_reversed = old_is_learning and new_is_learning and reverses_the_solution(clash.found)
        reason = f"{old} contradicts {new}, which {ground}. {why}"
        return "supersede" if is_reversed else "correct", reason

    def _needs_an_answer(self, proposal: Proposal) -> bool:
        """Not if a model read the whole document and found nothing to correct, nor if it has
        written a merge of the two, which settles this too and is a question of its own."""
        clash = proposal.evidence
        assert isinstance(clash, Clash)
        if clash.answered and proposal.suggested == "skip":
            return False
        paths = clash.old.path, clash.new.path
        return not (
            all(map(self._base.holds, paths)) and self._duplicates.has_written_merge(*paths)
        )

    def _sides(self, a: str, b: str) -> tuple[Side, Side]:
        """The earlier learning first, and rules last."""
        one, other = map(self._base.read, (a, b))
        sides = (
            Side.facing(one, other, is_rules=not self._base.holds(a)),
            Side.facing(other, one, is_rules=not self._base.holds(b)),
        )
        first, second = sorted(sides, key=lambda s: (s.is_rules, s.date, s.learning.path))
        return first, second

    def _pairs(self) -> list[Json]:
        """Documents that are near enough to disagree, the nearest first, and whether their words
        show that they do. They are kept in the cache while no learning or rule changes."""
        rules, alike = [], find_pairs(self._base)[:_MOST_PAIRS]
        for path in self._rule_files():
            with suppress(BadInput):  # `check` names it
                rules.append(self._base.read(path))

        def compute() -> list[Json]:
            rows = [(pair.a, pair.b, False) for pair in alike]
            rows += ((path, file, True) for path, file in self._near_rules(rules))
            found = []
            for a, b, is_rule in rows:
                self._base.progress("", 0, 0)
                collides = bool(disagreements(self._base.read(a), self._base.read(b)))
                found.append({"a": a, "b": b, "is_rule": is_rule, "collides": collides})
            return found

        edition = digest(" ".join(f"{one.path} {one.document.source.text}" for one in rules))
        return self._base.index.remembered(f"disagreements {edition}", compute)

    def _near_rules(self, files: Sequence[Learning]) -> list[tuple[str, str]]:
        """For each rule, the learning that is closest to it, with the rule's file."""
        rules = [(file, rule) for file in files for rule in advice_of(file) if len(rule.terms) > 1]
        nearness: dict[tuple[str, str], float] = {}
        for file, rule in rules[:_MOST_RULES]:
            self._base.progress("", 0, 0)
            for near in self._base.index.nearest(count_terms(rule.text), {})[:1]:
                pair = near.path, file.path
                nearness[pair] = max(nearness.get(pair, 0), near.similarity)
        near_enough = (pair for pair in nearness if nearness[pair] >= _NEAR_A_RULE)
        return sorted(near_enough, key=lambda pair: -nearness[pair])

    def _closest(self, pairs: Sequence[Json]) -> list[tuple[str, str]]:
        """Those that a model is asked about: so many of learnings, and so many with rules."""
        most = self._base.queue_limit
        sorts = ([row for row in pairs if row["is_rule"] == is_rule] for is_rule in (False, True))
        closest = [row for rows in sorts for row in rows[:most]]
        return [(row["a"], row["b"]) for row in pairs if row in closest or row["collides"]]

    def _rule_files(self) -> list[str]:
        """One file under two names, as a link makes it, counts once."""
        paths = sorted(Sources(self._workspace).stamps(INSTRUCTIONS), reverse=True)
        # `Path.resolve` would raise on a loop of links.
        return sorted({realpath(self._workspace.root / path): path for path in paths}.values())

    def _subject(self, path: str) -> str:
        return self._base.subject(path) if self._base.holds(path) else path

    def _name(self, path: str) -> str:
        return self._base.name(path) if self._base.holds(path) else path


def _clash(first: Side, second: Side, answer: Conflicts | None) -> Clash:
    """As a model found it, or else as the wording shows it."""
    one, other = first.learning, second.learning
    if answer is None:
        return Clash(one, other, disagreements(one, other))
    found = [
        Disagreement(first.passages[c.first - 1], second.passages[c.second - 1], "", c.correction)
        for c in answer.conflicts
    ]
    clash = Clash(one, other, found)
    return clash.turned(keeps_wording=True) if answer.holds == "first" else clash


def _correction(clash: Clash, params: Params) -> Merge:
    return correcting(clash.old, clash.new, clash.found, text(params, "guidance"))
