"""An answer counts only for what was seen, and a key is carried out or visibly refused."""

import asyncio
from datetime import timedelta
from itertools import count

import pytest
from textual import events

from curator.core import Desk
from curator.tui.screens.inbox.review import Review
from tests.learnings import POOL, copy_sample_learnings
from tests.support import NOW, contents, open_desk, write
from tests.sweeps import sampled, sweep
from tests.tui.hurrying import Person, draft

TITLES = {"a": "Cron sends twice", "b": "Fonts vanish", "c": "Disk fills up"}
FIRST = ".curator/inbox/a.md"


@pytest.fixture
def person(root, monkeypatch):
    write(root, {f".curator/inbox/{name}.md": draft(title) for name, title in TITLES.items()})
    return Person(root, monkeypatch)


def answers(person):
    return [(verdict.key.partition(":")[2], verdict.choice) for verdict in person.verdicts]


def test_a_burst_of_enters_answers_one_question_and_reading_answers_the_next(person):
    async def story():
        await person.type("\r\r\r\r", then=0.3)
        assert len(person.verdicts) == 1
        assert "Ignored enter and 2 keys after it" in person.terminal.text
        assert "z undoes it" in person.terminal.text
        await person.type("\r", then=0.3)
        await person.type("\r")
        assert len(person.verdicts) == 3
        assert "Ignored" not in person.terminal.text

    person.sit(story)


def test_a_held_enter_answers_one_question(person):
    async def story():
        for _ in range(6):
            await person.type("\r", then=0.1)
        assert len(person.verdicts) == 1

    person.sit(story)


def test_a_choice_counts_once_it_is_painted_and_needs_no_pause(person):
    async def story():
        await person.type("s\r")
        assert answers(person) == []
        assert "● skip" in person.terminal.text
        await person.type("c", then=0.01)
        await person.type("\r")
        assert answers(person) == [("a", "create")]

    person.sit(story)


@pytest.mark.parametrize(
    "keys", sampled(["2\r", "j\r", "d\r", "][\r", "xx\r\r\r", ":shown\r\r"], 2)
)
def test_nothing_is_written_past_what_was_typed_ahead(root, monkeypatch, keys):
    before = contents(copy_sample_learnings(root))
    person = Person(root, monkeypatch)

    async def story():
        await person.type("j")
        await person.type("s" if keys.startswith(":") else "", keys)
        assert contents(root) == before
        assert "Ignored enter" in person.terminal.text

    person.sit(story)


@pytest.mark.parametrize(
    ("change", "news"),
    [
        (lambda file: file.unlink(), "is no longer here"),
        (lambda file: file.write_text(draft(TITLES["a"], "The lock expired.")), "has changed"),
    ],
    ids=["removed", "rewritten"],
)
def test_a_swapped_question_is_named_and_takes_no_key_until_it_is_read(person, root, change, news):
    async def story():
        change(root / FIRST)
        await person.hear_of_changes(then=0.6)
        assert f"“Cron sends twice” {news}" in person.terminal.text
        await person.type("s", then=0.6)
        await person.type("\r", then=0.6)
        assert answers(person) == []
        assert person.app.tab.review.chosen is None
        await person.type("\r")
        assert len(answers(person)) == 1

    person.sit(story)


def test_news_of_other_questions_does_not_hold_up_this_one(person, root):
    async def story():
        write(root, {".curator/inbox/0.md": draft("Certificates expire")})
        await person.hear_of_changes(then=0)
        await person.type("\r")
        assert [key for key, _ in answers(person)] == ["a"]

    person.sit(story)


def test_the_diff_of_a_vanished_question_does_not_answer_its_successor(person, root):
    async def story():
        await person.type("d")
        (root / FIRST).unlink()
        await person.hear_of_changes(then=5)
        await person.type("\r")
        assert answers(person) == []
        assert "changed while its diff was open" in person.terminal.text

    person.sit(story)


def test_a_reason_stays_with_the_question_that_it_was_typed_for(person, root):
    async def story():
        await person.type("wseen on staging")
        (root / FIRST).unlink()
        await person.hear_of_changes(then=5)
        await person.type("\r")
        await person.type("\r")
        assert [verdict.why for verdict in person.verdicts] == [""]
        assert "seen on staging" in person.app.tab.unwritten()

    person.sit(story)


def test_a_reason_typed_ahead_and_pasted_is_whole_and_two_enters_only_close_it(person):
    async def story():
        await person.type("wseen ", events.Paste("on staging\r\n\r\nand\tlive\n"), "\r\r")
        assert person.verdicts == []
        await person.type("\r")
        assert [verdict.why for verdict in person.verdicts] == ["seen on staging and live"]

    person.sit(story)


@sweep
def test_two_enters_in_any_dialog_close_it_and_write_nothing(root, monkeypatch):
    before = contents(copy_sample_learnings(root))
    person = Person(root, monkeypatch)

    async def story():
        await person.type("j")
        for opening in ("w", "v", "?", "tbudget", ":theme", "/pool", "Fstarvation"):
            await person.type(opening)
            await person.type("\r\r")
            assert (len(person.app.screen_stack), contents(root)) == (1, before), opening
        assert person.app.tab.place == POOL

    person.sit(story)


def test_a_key_with_no_use_is_refused_in_words(person):
    async def story():
        for sent, words in [
            ("h", "Ignored “h”. It does nothing here."),
            ("9", "no number 9"),
            (events.Paste("sure\n"), "Ignored the paste."),
            ("?h", "Ignored “h”."),
        ]:
            await person.type(sent)
            assert words in person.terminal.text

    person.sit(story, size=(80, 24))


@pytest.mark.parametrize("key", ["\r", "j"])
def test_a_key_is_refused_in_words_while_the_tab_is_read(person, monkeypatch, key):
    async def story():
        monkeypatch.setattr(person.app.background, "run", lambda *_, **__: asyncio.Future())
        person.send("[[", key)
        async with asyncio.timeout(30):
            while "This tab is still loading" not in person.terminal.text:
                await person.pilot.pause()

    person.sit(story)


def test_history_keeps_its_row_when_another_program_writes_and_takes_one_enter(person, root):
    async def story():
        other = open_desk(root)
        other.inbox.decide("learning:a", "skip")
        await person.type("[[")
        other.inbox.decide("learning:b", "skip")
        await person.hear_of_changes(then=0)
        await person.type("\r\r")
        assert answers(person) == [("b", "skip")]
        assert "Ignored enter" in person.terminal.text

    person.sit(story)


def test_a_topic_is_not_moved_under_a_row_that_was_never_listed(sample, monkeypatch):
    desk = open_desk(sample)
    desk.history.apply(desk.graph.build().changes, "Build")
    person = Person(sample, monkeypatch, "Graph")

    async def story():
        await person.type("jm\r")
        assert len(desk.history.log()) == 1
        assert "Ignored enter" in person.terminal.text

    person.sit(story)


def test_the_passing_of_time_changes_no_question(sample):
    seconds = count()
    desk = Desk.open(sample, clock=lambda: NOW + timedelta(seconds=next(seconds)))
    for proposal in {p.kind: p for p in desk.inbox.survey().proposals}.values():
        review, offers = Review(proposal), []
        for _ in range(2):
            review.preview(desk.inbox)
            offers.append(review.offer(has_marks=False))
        assert offers[0] == offers[1], proposal.key
