"""The `memory` proposal: a private note, to be made a rule or a learning, or left private.

Verdicts and commit messages are shared, so they never name or quote a note. For the same reason
this kind has no items for a model: the prompt would leave this computer, and the answer is stored.
"""

from collections.abc import Sequence
from contextlib import suppress

from curator.core.artifacts.authoring import new_entry
from curator.core.artifacts.model import EntryKind, Provenance
from curator.core.artifacts.native.rule_writing import can_hold, with_rules
from curator.core.learnings.gate.keystone import Keystone
from curator.core.learnings.library import Learnings
from curator.core.learnings.overlap.result import Overlap
from curator.core.learnings.writing.creation import created
from curator.core.learnings.writing.filing import Filer
from curator.core.problems import BadInput, Finding
from curator.core.review.groups import Gain, Group
from curator.core.review.params import check_names, text
from curator.core.review.proposal import Choice, Params, Plan, Proposal, ProposalKind, Survey
from curator.core.review.verdict import Ledger
from curator.core.sources.clients.loading import Loader
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.store.workspace import Workspace
from curator.core.text.credentials import masked
from curator.core.text.display import one_line
from curator.core.text.source import Source
from curator.core.workflows.memory import folders
from curator.core.workflows.memory.known import known_rules
from curator.core.workflows.memory.notes import Note, read_notes
from curator.core.workflows.memory.review import (
    LEARNING,
    PRIVATE,
    RULE,
    NoteReview,
    as_draft,
    as_rule,
)
from curator.core.workflows.reaching import describe_reach, states_all, write_for_agents

KIND = "memory"
_VALUES = {RULE: 0.8, LEARNING: 0.7, PRIVATE: 0.25}


class MemoryKind(ProposalKind):
    name = KIND
    group = Group.MEMORY
    is_costly = True

    def __init__(self, workspace: Workspace, learnings: Learnings) -> None:
        self._workspace = workspace
        self._learnings = learnings

    def survey(self) -> Survey:
        notes, faults = self._notes()
        return self.questions(notes) + Survey(faults=faults)

    def questions(self, notes: Sequence[Note]) -> Survey:
        """About those of these notes that have no verdict."""
        ledger = Ledger(self._workspace.tree)
        undecided = [note for note in notes if not ledger.standing(key_of(note))]
        return Survey(self._proposals(undecided, {})).ordered()

    def examine(self, key: str, params: Params) -> Proposal | None:
        check_names(params, ("rule", "draft"))
        notes = [note for note in self._notes()[0] if key_of(note) == key]
        return next(iter(self._proposals(notes[:1], params)), None)

    def plan(self, proposal: Proposal, choice: str) -> Plan:
        review = proposal.evidence
        assert isinstance(review, NoteReview)
        if choice == PRIVATE:
            note = "The saved decision has only a hash of the note, not its name or text."
            return Plan("Leave a memory note private", notes=(note,))
        return self._rule(review) if choice == RULE else self._learning(review)

    def _proposals(self, notes: Sequence[Note], params: Params) -> list[Proposal]:
        if not notes:
            return []
        rules = [masked(one_line(text(params, "rule"))) or as_rule(note) for note in notes]
        known = known_rules(Loader.of(self._workspace), rules)
        drafts = [masked(text(params, "draft")) or as_draft(note) for note in notes]
        reviews = map(NoteReview, notes, rules, drafts, known, map(self._overlap, drafts))
        return [_proposal(review, params) for review in reviews]

    def _notes(self) -> tuple[list[Note], list[Finding]]:
        notes, faults = list[Note](), list[Finding]()
        for folder in folders.listed(self._workspace):
            try:
                found, unread = read_notes(folder)
            except BadInput as error:
                message = f"{error.message}; `curator memory --forget DIR` stops reading it"
                found, unread = [], [Finding(str(folder), 1, error.code, "warning", message)]
            notes += found
            faults += unread
        return notes, faults

    def _overlap(self, draft: str) -> Overlap | None:
        with suppress(BadInput):
            return self._learnings.overlap(draft.encode())
        return None

    def _rule(self, review: NoteReview) -> Plan:
        rule = new_entry(EntryKind.RULE, text=review.rule, sources=[Provenance(KIND)])
        if not can_hold(rule):
            raise BadInput("bad-rule", "this does not read as a rule; reword it as an instruction")

        def is_in(source: Source) -> bool:
            return states_all(source, [rule])

        loader = Loader.of(self._workspace)
        delivery = write_for_agents(loader, lambda source: with_rules(source, [rule]), is_in)
        paths = delivery.changes.paths
        if delivery.problems and not paths:
            raise delivery.problems[0]
        reach = filter(None, describe_reach(loader.after(delivery.changes), is_in, "this rule"))
        return Plan(
            f"Add a rule to {' and '.join(paths)}" if paths else "Keep the rule that is there",
            delivery.changes,
            notes=(*map(str, delivery.problems), *delivery.cautions, *reach),
            gains={Gain.ADDED: int(bool(paths))},
        )

    def _learning(self, review: NoteReview) -> Plan:
        if review.overlap is None:
            raise BadInput("empty-draft", "this note has too little text to make a learning of")
        if refusal := Keystone.read(self._workspace.tree).shut:
            raise refusal
        filing = Filer(review.overlap, self._learnings.base).filing()
        linked = [review.known_learning.learning] if review.known_learning else []
        after = created(review.overlap.draft, filing, linked, [])
        changes = ChangeSet([FileChange(filing.path, None, after)])
        guesses = f"The note does not give {', '.join(filing.guessed)}; these are guesses."
        return Plan(
            f"Create {filing.path.rpartition('/')[2]}",
            changes,
            filing.path,
            notes=(guesses,) if filing.guessed else (),
            gains={Gain.ADDED: 1},
        )


def key_of(note: Note) -> str:
    return f"{KIND}:{note.id}"


def _proposal(review: NoteReview, params: Params) -> Proposal:
    suggested, reason = review.suggestion()
    choices = (
        Choice(RULE, "make a rule", needs=None if review.rule else "rule"),
        Choice(LEARNING, "make a learning"),
        Choice(PRIVATE, "leave private"),
    )
    return Proposal(
        key_of(review.note),
        review.note.title,
        choices,
        suggested,
        reason,
        review,
        review.note.id,
        _VALUES[suggested],
        folders.LIST,
        params,
        recorded_title="A private memory note",
    )
