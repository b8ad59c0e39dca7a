"""The `rule` proposal: a rule for agents that a branch has added or reworded."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from rapidfuzz import fuzz, process

from curator.core.artifacts.extraction import Extraction, Repository
from curator.core.artifacts.keys import content_key
from curator.core.artifacts.likeness.pairs import (
    ASKED_FROM,
    LISTED_FROM,
    Relation,
    rule_relation,
)
from curator.core.artifacts.model import Entry, EntryKind
from curator.core.artifacts.native.lead_ins import as_sentence
from curator.core.artifacts.native.places import is_rule_file, scope_of
from curator.core.artifacts.native.rule_writing import with_rule_replaced
from curator.core.artifacts.native.rules import stated_rules
from curator.core.judge.answers import Answers
from curator.core.judge.comparison import Comparison, Statements, compare
from curator.core.judge.matching import RULES, Matching, Related
from curator.core.judge.task import AnyItem, Opinion
from curator.core.problems import Finding, Json
from curator.core.review.groups import Group
from curator.core.review.params import check_names
from curator.core.review.proposal import (
    Choice,
    Params,
    Plan,
    Proposal,
    ProposalKind,
    Survey,
    digest_of,
)
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.store.workspace import Workspace
from curator.core.text.credentials import found_in
from curator.core.text.display import one_line
from curator.core.text.neighbours import Neighbours
from curator.core.text.source import Edit, Source
from curator.core.workflows.branch.scope import Scope

_REWORDED = 70
_COMPARED = 10
_LABELS = {"keep": "keep", "fold": "replace the old rule", "drop": "drop"}


@dataclass(frozen=True)
class Rule:
    source: Source
    start: int
    stop: int
    text: str

    @property
    def place(self) -> str:
        return f"{self.source.path}:{self.start + 1}"

    @cached_property
    def folder(self) -> str:
        """Where it applies, with a closing slash; empty for the whole repository."""
        return f"{scope_of(self.source.path)}/".lstrip("/")

    def to_json(self) -> Json:
        return {"path": self.source.path, "line": self.start + 1, "text": self.text}


@dataclass(frozen=True)
class NewRule:
    """`was` is its wording before the branch; `closest` the rule that it repeats or opposes."""

    rule: Rule
    was: str = ""
    closest: Rule | None = None
    relation: Relation = Relation.SAME
    score: float = 0.0
    opinion: Opinion | None = None

    @property
    def is_reversal(self) -> bool:
        found = compare(as_sentence(self.was), as_sentence(self.rule.text))
        return bool(self.was) and found.guess.is_conflict

    @property
    def suggested(self) -> str:
        """Agents should not be left with two opposed rules; of two wordings, the fuller stays."""
        if self.closest is None or not self.is_sure:
            return "keep"
        adds_nothing = self.repeats and len(self.rule.text) <= len(self.closest.text)
        return "drop" if adds_nothing and not self.was else "fold"

    @property
    def advice(self) -> str:
        """Why the finding leads to the suggestion."""
        if self.suggested == "keep":
            return "That is not certain, so both can stay." if self.closest else ""
        if self.suggested == "drop":
            return "It adds nothing to that rule."
        if self.repeats:
            return "One wording is enough."
        return "Agents cannot follow both. If the old rule is the right one, drop this one instead."

    @property
    def is_sure(self) -> bool:
        is_told = self.relation is not Relation.SAME_QUESTION
        return is_told and self.score >= ASKED_FROM[self.relation]

    @property
    def repeats(self) -> bool:
        return self.is_sure and self.relation is Relation.SAME

    @property
    def finding(self) -> str:
        if self.is_reversal and not self.is_sure:
            return "reverses the rule that stood here"
        if self.closest is None:
            return "neither repeats nor contradicts another rule"
        if self.relation is Relation.SAME_QUESTION:
            return f"resembles the rule at {self.closest.place}, but may not mean the same"
        verb = "repeat" if self.relation is Relation.SAME else "oppose"
        return f"{verb + 's' if self.is_sure else 'may ' + verb} the rule at {self.closest.place}"

    def to_json(self) -> Json:
        closest = self.closest and self.closest.to_json()
        near = closest and {**closest, "relation": self.relation, "score": round(self.score, 4)}
        return {**self.rule.to_json(), "was": self.was or None, "closest": near}

    def describe(self) -> Iterator[str]:
        yield from (self.rule.place, f"  {one_line(self.rule.text)}")
        if self.was:
            yield from ("before this branch", f"  {one_line(self.was)}")
        if self.closest:
            yield from (
                f"{self.closest.place}, {self.relation}",
                f"  {one_line(self.closest.text)}",
            )

    def findings(self) -> Iterator[Finding]:
        path, line, message = self.rule.source.path, self.rule.start + 1, f"this {self.finding}"
        yield from (replace(c, line=line).as_finding(path) for c in found_in(self.rule.text))
        if self.repeats:
            yield Finding(path, line, "undecided-duplicate", "error", message)
        elif self.is_sure or self.is_reversal:
            yield Finding(path, line, "opposed-rule", "warning", message)


class RuleKind(ProposalKind):
    name = "rule"
    group = Group.BRANCH

    def __init__(self, workspace: Workspace, scope: Callable[[], Scope]) -> None:
        self._workspace = workspace
        self._scope = scope

    def survey(self) -> Survey:
        scope = self._scope()
        if not any(map(is_rule_file, scope.changes)):
            return Survey()
        ours = Repository(self._workspace.tree).read()
        faults = [fault for fault in ours.faults if fault.path in scope.changes]
        rules = _BranchRules(ours, scope, Answers.of(self._workspace.tree))
        return Survey([_proposal(found) for found in rules.added()], faults)

    def items(self) -> list[AnyItem]:
        scope, tree = self._scope(), self._workspace.tree
        if not any(map(is_rule_file, scope.changes)):
            return []
        return _BranchRules(Repository(tree).read(), scope, Answers.of(tree)).open_items()

    def items_for(self, proposal: Proposal) -> list[AnyItem]:
        """What a rule repeats or opposes can only be found among all of them."""
        return self.items()

    def examine(self, key: str, params: Params) -> Proposal | None:
        check_names(params, ())
        return super().examine(key, params)

    def plan(self, proposal: Proposal, choice: str) -> Plan:
        found = proposal.evidence
        assert isinstance(found, NewRule)
        rule, source = found.rule, found.rule.source
        if choice == "keep":
            return Plan(f"Keep the rule at {rule.place}")
        if found.was and choice == "drop":
            summary = f"Put the rule at {rule.place} back as it was"
            return Plan(summary, _reworded(source, rule.text, found.was), kept={"rule": rule.text})
        without = source.edited([Edit(rule.start, rule.stop, ())])
        changes = ChangeSet([FileChange(source.path, source.data, without)])
        if choice == "drop" or found.closest is None:
            return Plan(f"Remove the rule at {rule.place}", changes, kept={"rule": rule.text})
        other = found.closest.source
        other = Source.decode(without, other.path) if other.path == source.path else other
        changes += _reworded(other, found.closest.text, rule.text)
        summary = f"Make it the new wording of the rule at {found.closest.place}"
        return Plan(summary, changes, other.path, kept={"rule": found.closest.text})


class _BranchRules:
    """All rules of the repository, with those among them that the branch has added."""

    def __init__(self, ours: Extraction, scope: Scope, answers: Answers) -> None:
        own = [f.source for p, f in ours.files.items() if is_rule_file(p) and not f.is_copy]
        self._rules = [
            Rule(s, at.start, at.stop, text) for s in own for at, text in stated_rules(s.text)
        ]
        old, keys = _old_rules(scope), [content_key(rule.text) for rule in self._rules]
        self._gone = sorted(old[key] for key in old.keys() - keys)
        self._is_old = [key in old for key in keys]
        firsts: dict[str, int] = {}
        for number, (rule, key) in enumerate(zip(self._rules, keys, strict=True)):
            if rule.source.path in scope.changes and key not in old and not _is_seen(rule, scope):
                firsts.setdefault(key, number)
        self._added = dict.fromkeys(firsts.values())
        self._statements = Statements(as_sentence(rule.text) for rule in self._rules)
        self._neighbours = Neighbours(self._statements.search_vectors())
        texts = [" ".join(rule.text.split()) for rule in self._rules]
        self._matching = Matching(
            RULES, texts, answers, lambda a, b: self._bears_on(a, b) or self._bears_on(b, a)
        )

    def added(self) -> Iterator[NewRule]:
        judged: dict[int, list[tuple[int, Related]]] = {}
        for (a, b), related in self._matching.related().items():
            judged.setdefault(a, []).append((b, related))
            judged.setdefault(b, []).append((a, related))
        for number in self._added:
            rule = self._rules[number]
            was = process.extractOne(
                rule.text, self._gone, scorer=fuzz.ratio, score_cutoff=_REWORDED
            )
            found = NewRule(rule, was[0] if was else "")
            matches = [(n, one) for n, one in judged.get(number, ()) if self._bears_on(n, number)]
            if matches:
                other, related = max(matches, key=lambda match: match[1].is_opposed)
                relation = Relation.OPPOSED if related.is_opposed else Relation.SAME
                found = replace(found, closest=self._rules[other], relation=relation, score=1.0)
                yield replace(found, opinion=related.opinion)
            else:
                yield _with_closest(found, self._guesses(number))

    def open_items(self) -> list[AnyItem]:
        pairs = ((n, added) for added in self._added for n in islice(self._near(added), 1))
        return self._matching.open_items((min(pair), max(pair)) for pair in pairs)

    def _guesses(self, number: int) -> Iterator[tuple[Rule, Comparison]]:
        for other in islice(self._near(number), _COMPARED):
            if not self._matching.judged_by(other, number):
                yield self._rules[other], self._statements.compare(other, number)

    def _near(self, number: int) -> Iterator[int]:
        return (n for n, _ in self._neighbours.of(number) if self._bears_on(n, number))

    def _bears_on(self, other: int, added: int) -> bool:
        """Of two new rules that are alike, only the second repeats anything."""
        is_earlier = added in self._added and (self._is_old[other] or other < added)
        return is_earlier and _apply_together(self._rules[other], self._rules[added])


def _old_rules(scope: Scope) -> dict[str, str]:
    """By key."""
    before = scope.branch.before
    files = [path for path in before.blobs if is_rule_file(path)]
    before.fetch(files)
    sources = filter(None, map(scope.earlier, files))
    return {content_key(text): text for s in sources for _, text in stated_rules(s.text)}


def _with_closest(found: NewRule, compared: Iterable[tuple[Rule, Comparison]]) -> NewRule:
    for other, comparison in compared:
        relation = rule_relation(comparison)
        if relation and comparison.score > max(found.score, LISTED_FROM[relation]):
            found = replace(found, closest=other, relation=relation, score=comparison.score)
    return found


def _apply_together(one: Rule, other: Rule) -> bool:
    """The rule files of two sibling folders are never read for one task."""
    return one.folder.startswith(other.folder) or other.folder.startswith(one.folder)


def _is_seen(rule: Rule, scope: Scope) -> bool:
    lines = "\n".join(rule.source.lines[rule.start : rule.stop])
    return any(
        trace.is_intact(rule.source)
        if trace.how == "created"
        else any(lines in new and lines not in old for old, new in trace.edits)
        for trace in scope.written_by_verdicts(rule.source.path)
    )


def _proposal(found: NewRule) -> Proposal:
    key = f"{RuleKind.name}:{content_key(found.rule.text)[:12]}"
    names = ("keep", *(["fold"] if found.closest else []), "drop")
    reasons = f"It {found.finding}.", found.opinion.reason if found.opinion else "", found.advice
    return Proposal(
        key,
        one_line(found.rule.text, 120),
        tuple(Choice(name, _LABELS[name]) for name in names),
        found.suggested,
        " ".join(filter(None, reasons)),
        found,
        digest_of(key),
        0.8 if found.is_sure or found.is_reversal else 0.5,
        found.rule.source.path,
        opinion=found.opinion,
    )


def _reworded(source: Source, old: str, new: str) -> ChangeSet:
    before, after = (Entry(EntryKind.RULE, content_key(text), text=text) for text in (old, new))
    return ChangeSet(
        [FileChange(source.path, source.data, with_rule_replaced(source, before, after))]
    )
