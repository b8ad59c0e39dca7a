"""Bursts of keys, pastes and resizes, while files change beneath the app.

What the person saw is read from the terminal's bytes. Nothing here asks the app what it painted.
"""

import os
import random
import re

import pytest
from textual import events
from textual.geometry import Size

from curator.core.store.changeset import ChangeSet
from curator.tui.sight import Sight
from tests.support import contents, open_desk, write
from tests.sweeps import sweep
from tests.tui.hurrying import Person, draft

FIRST, LAST = map(int, os.environ.get("KEY_SEEDS", "0-0").split("-"))
STEPS = 25
REACTION = 0.2
"""Nobody answers what they have seen for less than this."""
BURSTS = [
    *["\r"] * 12,
    *["\r\r", "\r\r\r\r", "j\r", "s\r", "2\r", "l\r", "d\r", "z\r", "wwhy\r\r", "xx\r", "][\r"],
    *"jkscuzzZdwxX\x1b\x1b",
]
ANY_KEY = "\r\r\r\t\x1b []/:?+=123abcdefghjklmnopstuvwxyzAEFGRUXZ"
SIZES = [(80, 24), (120, 36), (100, 30), (60, 20)]


class Witness:
    """Keeps what was in view when the last keys were sent, and checks each verdict against it."""

    def __init__(self, person):
        self._person = person
        self._frames = []
        self._sent_at = 0.0
        self.unseen = []
        person.on_frame = lambda: self._frames.append((person.time, person.terminal.lines))

    def note_sending(self):
        self._sent_at = self._person.time

    def check(self, decision):
        title, summary = _squeezed(decision.verdict.title)[:24], _squeezed(decision.plan.summary)
        now, earlier = (self._in_view(self._sent_at - ago) for ago in (0, REACTION))
        is_in_batch = all(re.search(r"\danswers?towrite", text) for text in (now, earlier))
        if not is_in_batch and not (title in now and summary in now and title in earlier):
            self.unseen.append(f"{decision.plan.summary}\nin view: {now}\nbefore: {earlier}")

    def _in_view(self, time):
        """The open dialog, if any, and the right side of the screen that it was opened on."""
        frames = [lines for painted, lines in self._frames if painted <= time]
        beneath = next((lines for lines in reversed(frames) if not _dialog(lines)), [])
        right_side = (line.partition("│")[2] or line for line in beneath if line[1:2] not in "✓!")
        return _squeezed("".join([*right_side, *(_dialog(frames[-1]) if frames else [])]))


def _dialog(lines):
    for top, line in enumerate(lines):
        if box := re.search("╭─+╮", line):
            return [row[box.start() + 1 : box.end() - 1] for row in lines[top:]]
    return []


def _squeezed(text):
    return re.sub(r"[\s▁-█]", "", text)  # lines wrap, and a scroll bar may stand between them


class Others:
    """A colleague who edits drafts, and an agent whose writes are in the journal."""

    def __init__(self, root, chance):
        self._root, self._chance, self._count = root, chance, 0
        self.files = {}
        self.operations = set()

    def add(self):
        self._write(f".curator/inbox/d{self._count}.md")

    def change(self):
        waiting = sorted(f".curator/inbox/{f.name}" for f in self._root.glob(".curator/inbox/d*"))
        kind = self._chance.choice(["add", "propose", "rewrite", "remove"] if waiting else ["add"])
        if kind == "add":
            self.add()
        elif kind == "propose":
            desk, path = open_desk(self._root), f".curator/inbox/p{self._count}.md"
            self.files[path] = self._text()
            changes = ChangeSet.put(desk.workspace.tree, path, self.files[path])
            self.operations.add(desk.history.apply(changes, "Propose").id)
        elif kind == "rewrite":
            self._write(self._chance.choice(waiting[:2]))
        else:
            path = self._chance.choice(waiting[:2])
            (self._root / path).unlink()
            del self.files[path]

    def _write(self, path):
        self.files[path] = self._text()
        write(self._root, {path: self.files[path]})

    def _text(self):
        self._count += 1
        subject = self._chance.choice(["cron lock", "font bucket", "disk quota", "dns cache"])
        return draft(f"Fault {self._count:03} {subject}", f"The {subject} failed.").encode()


def hurry(root, monkeypatch, seed):
    """Gives the verdicts that were written unseen. Fails on a crash, or if undo loses a byte."""
    monkeypatch.setenv("EDITOR", "true")
    chance = random.Random(seed)
    others = Others(root, chance)
    for _ in range(6):
        others.add()
    person = Person(root, monkeypatch)
    app, witness, picked_in_history = person.app, Witness(person), set()
    _listen(monkeypatch, app.desk.inbox, "commit", witness.check)
    for name in ("undo", "redo"):
        _listen(monkeypatch, app.desk.history, name, picked_in_history.add)

    async def story():
        for _ in range(STEPS):
            await _step(person, others, witness, chance)
        for _ in range(3):  # out of any dialog and filter
            await person.type("\x1b")
        await person.type("z" * len(app.desk.history.log()))

    person.sit(story)
    history = open_desk(root).history
    for operation in history.log():
        if operation.id not in others.operations:
            assert operation.undone, f"z did not take back: {operation.summary}"
        elif operation.undone:
            assert operation.id in picked_in_history, "z took back the agent's write"
            history.redo(operation.id)
    assert contents(root) == others.files
    return witness.unseen


async def _step(person, others, witness, chance):
    app = person.app
    if chance.random() < 0.3:
        others.change()
        if chance.random() < 0.7:
            app.reload_tabs()
        if chance.random() < 0.6:  # or else the keys race the news
            await person.wait(chance.choice([0, 0.1, 2]))
    witness.note_sending()
    if chance.random() < 0.1:
        size = Size(*chance.choice(SIZES))
        person.terminal.size = size
        app.post_message(events.Resize(size, size))
    if chance.random() < 0.1:
        person.send(events.Paste("yes\r\nskip z\n[b]\x1b"))
    is_wild = chance.random() < 0.25
    keys = chance.choices(ANY_KEY, k=chance.randint(1, 6)) if is_wild else chance.choice(BURSTS)
    await person.type(*keys, then=chance.choice([0, 0.1, 2, 2]))
    if app.active != "Inbox" and app.tab.screen.is_active and chance.random() < 0.3:
        app.call_later(app.action_show_tab, "Inbox")
        await person.wait(2)


def _listen(monkeypatch, owner, name, hear):
    method = getattr(owner, name)

    def heard(argument):
        result = method(argument)
        hear(argument)
        return result

    monkeypatch.setattr(owner, name, heard)


@sweep
@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_no_crash_no_unseen_verdict_and_undo_restores_every_byte(root, monkeypatch, seed):
    unseen = hurry(root, monkeypatch, seed)
    assert not unseen, unseen[0]


@sweep
def test_the_witness_catches_an_app_without_its_guard(root, monkeypatch):
    monkeypatch.setattr(Sight, "objection_to_writing", lambda *_: "")
    for seed in range(4):  # not every sitting happens to answer too early
        (root / str(seed)).mkdir()
    assert any(hurry(root / str(seed), monkeypatch, seed) for seed in range(4))
