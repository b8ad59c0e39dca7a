"""Proposals, verdicts, outside edits, undo and redo over all domains, in any order."""

import contextlib
import itertools
import os
import shutil

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from curator.core import CuratorError, Refusal
from tests.learnings import CACHE, CACHE_DRAFT
from tests.safety import office
from tests.support import open_desk, write

EDITABLE = (CACHE, office.TWIN, office.DRAFT, office.NOTE, office.PAGE, office.RULES, office.RECORD)
EXAMPLES = int(os.environ.get("STATEFUL_EXAMPLES") or (5 if office.IS_THOROUGH else 2))
numbers = st.integers(0, 999)


class Desk(RuleBasedStateMachine):
    """`past` has each step that stands: an operation's id or None, and the files before it."""

    def __init__(self, root):
        super().__init__()
        self.root, self.past, self.words = root, [], set()
        self.known = {operation.id for operation in open_desk(root).history.log()}
        self.count = itertools.count()

    @contextlib.contextmanager
    def step(self):
        before = office.files(self.root)
        with contextlib.suppress(CuratorError):
            yield open_desk(self.root)
        latest = open_desk(self.root).history.log(1)[0].id
        if latest in self.known:
            assert office.files(self.root) == before
        else:
            self.known.add(latest)
            self.past.append((latest, before))

    def typed(self):
        word = f"zq{next(self.count)}qz"
        self.words.add(word.encode())
        return f"\n- Always ask {word} before changing the invoice export.\n"

    @rule(kind=st.sampled_from(sorted(office.KINDS)), which=numbers, choice=numbers)
    def decide(self, kind, which, choice):
        with self.step() as desk:
            if asked := desk.inbox.survey(kind).proposals:
                proposal = asked[which % len(asked)]
                chosen = proposal.choices[choice % len(proposal.choices)]
                desk.inbox.decide(proposal.key, chosen.name)

    @rule(arguments=st.sampled_from(office.WRITES))
    def run(self, arguments):
        with self.step():
            office.command(self.root, *arguments)

    @rule(which=numbers)
    def reopen(self, which):
        with self.step() as desk:
            if keys := sorted(desk.inbox.ledger().decided_keys()):
                desk.inbox.reopen(keys[which % len(keys)])

    @rule(path=st.sampled_from(EDITABLE))
    def edit_outside(self, path):
        before = office.files(self.root)
        self.past.append((None, before))
        write(self.root, {path: before.get(path, CACHE_DRAFT.encode()) + self.typed().encode()})

    @rule(which=numbers)
    def undo_and_redo_any(self, which):
        """Either is refused, or the two leave a person's files as they were."""
        if operations := [name for name, _ in self.past if name]:
            history, name = open_desk(self.root).history, operations[which % len(operations)]
            before = office.files(self.root)
            with contextlib.suppress(Refusal):
                history.undo(name)
                self.nothing_typed_vanishes()
                history.redo(name)
            after = office.files(self.root)
            assert [after.get(path) for path in EDITABLE] == [before.get(path) for path in EDITABLE]
            self.past += [(None, before)] * (after != before)  # derived files were made again

    @rule()
    def undo(self):
        if self.past and self.past[-1][0]:
            self.go_back()

    @invariant()
    def nothing_typed_vanishes(self):
        """From the files that git keeps: the journal does not count."""
        everything = b"".join(office.files(self.root).values())
        assert {word for word in self.words if word not in everything} == set()

    def go_back(self):
        operation, before = self.past.pop()
        if operation:
            open_desk(self.root).history.undo(operation)
        else:
            for path in office.files(self.root).keys() - before.keys():
                (self.root / path).unlink()
            write(self.root, dict(before.items() - office.files(self.root).items()))
        assert office.files(self.root) == before

    def teardown(self):
        while self.past:
            self.go_back()


def test_no_text_vanishes_and_undoing_everything_restores_every_byte(template, tmp_path):
    def fresh():
        shutil.rmtree(tmp_path / "office", ignore_errors=True)
        return Desk(shutil.copytree(template.parent, tmp_path / "office") / "repo")

    how = settings(
        max_examples=EXAMPLES,
        stateful_step_count=20,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(fresh, settings=how)
