"""The questions about instructions, as the Inbox knows them."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator

from curator.core.instructions.copies import drifted_copies
from curator.core.instructions.corpus import Corpus
from curator.core.instructions.editing import changed
from curator.core.instructions.moving import sections_to_scope
from curator.core.instructions.pairs.finding import Pairs
from curator.core.instructions.pairs.questions import contradictions, repeats
from curator.core.instructions.problem import Problem
from curator.core.instructions.references.questions import outdated
from curator.core.instructions.sizes import savings_in_words, tokens_saved
from curator.core.instructions.unread import unread
from curator.core.judge.task import AnyItem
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
from curator.core.review.verdict import Ledger
from curator.core.text.source import Edit

FINE = "fine"
REWORD = "reword"
_NO_EDIT = "curator cannot tell what it should say, so this needs your own edit."
_UNSURE = "curator cannot tell whether “{}” is right."


class InstructionKind(ProposalKind):
    """An edit takes the question out of the files, and it returns if the fault does.

    Only "this is fine" must be remembered. Its verdict lists the subjects that it covers.
    """

    settled_by_verdict = False
    incidental = ("subjects", "files")

    def __init__(self, read: Callable[[], Corpus]) -> None:
        self._read = read

    @abstractmethod
    def _find(self, corpus: Corpus, fine: Collection[str]) -> Iterable[Problem]: ...

    def problems(self, corpus: Corpus) -> list[Problem]:
        """Less those that somebody has called fine."""
        if not corpus.loader.files.names:
            return []
        return list(self._find(corpus, self._fine(corpus)))

    def accepted(self, corpus: Corpus) -> list[Problem]:
        """Those that somebody has called fine."""
        fine = self._fine(corpus)
        return [p for p in self._find(corpus, ()) if fine.issuperset(p.subjects)] if fine else []

    def _fine(self, corpus: Corpus) -> set[str]:
        verdicts = (v for v in Ledger(corpus.tree).of_kind(self.name) if v.choice == FINE)
        return {str(name) for v in verdicts for name in v.params.get("subjects") or ()}

    def key(self, problem: Problem) -> str:
        return f"{self.name}:{problem.subjects[0]}"

    def survey(self) -> Survey:
        return Survey([self._proposal(problem) for problem in self.problems(self._read())])

    def examine(self, key: str, params: Params) -> Proposal | None:
        check_names(params, ("text", "spot"))
        return super().examine(key, params)

    def plan(self, proposal: Proposal, choice: str) -> Plan:
        problem = proposal.evidence
        assert isinstance(problem, Problem)
        if choice == FINE:
            covered = {"subjects": list(problem.subjects), "files": sorted(problem.paths)}
            return Plan(f"Dismiss the finding “{problem.title}”", params=covered)
        if choice == REWORD:
            spot = problem.spot(text(proposal.params, "spot"))
            new = text(proposal.params, "text").splitlines()
            edit = Edit(spot.lines.start, spot.lines.stop, new)
            return Plan(f"Reword {spot.place}", changed(spot.document, [edit]), spot.document.path)
        remedy = next(remedy for remedy in problem.remedies if remedy.name == choice)
        changes = remedy.changes()
        saved = tokens_saved(self._read().loader, changes)
        notes = (*savings_in_words(saved, changes), *remedy.notes)
        gains = {**remedy.gains, Gain.TOKENS: max(saved.values(), default=0)}
        result = next((change.path for change in changes if change.after is not None), None)
        return Plan(remedy.summary, changes, result, notes=notes, gains=gains)

    def _proposal(self, problem: Problem) -> Proposal:
        choices = [Choice(remedy.name, remedy.label) for remedy in problem.remedies]
        choices += [Choice(REWORD, "edit by hand", needs="text")] * problem.is_about_wording
        choices += [Choice(FINE, "this is fine")]
        suggested = REWORD if problem.is_open else choices[0].name
        reason = problem.reason[:1].upper() + problem.reason[1:]
        if suggested == REWORD:
            reason += f" {_UNSURE.format(choices[0].label) if problem.remedies else _NO_EDIT}"
        return Proposal(
            self.key(problem),
            problem.title,
            tuple(choices),
            suggested,
            reason,
            problem,
            digest_of(problem.subjects),
            problem.value,
            problem.spots[0].document.path,
            opinion=problem.opinion,
        )


class OutdatedKind(InstructionKind):
    name = "outdated"
    group = Group.OUT_OF_DATE

    def _find(self, corpus: Corpus, fine: Collection[str]) -> Iterator[Problem]:
        return outdated(corpus, fine)


class UnreadKind(InstructionKind):
    name = "unread"
    group = Group.NOT_LOADED

    def _find(self, corpus: Corpus, fine: Collection[str]) -> Iterator[Problem]:
        return unread(corpus, fine)


class OpposedKind(InstructionKind):
    """A model's answers to its items also find the repeats."""

    name = "opposed"
    group = Group.CONTRADICTIONS
    is_costly = True

    def _find(self, corpus: Corpus, fine: Collection[str]) -> Iterator[Problem]:
        return contradictions(corpus, fine)

    def items(self) -> list[AnyItem]:
        return Pairs(self._read()).open_items()


class ShortenKind(InstructionKind):
    name = "shorten"
    group = Group.SHORTER
    is_costly = True

    def _find(self, corpus: Corpus, fine: Collection[str]) -> Iterator[Problem]:
        for find in (drifted_copies, sections_to_scope, repeats):
            yield from find(corpus, fine)


KINDS = (OutdatedKind, UnreadKind, OpposedKind, ShortenKind)
