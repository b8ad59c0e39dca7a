"""Work that a key need not wait for is not done. It is counted here, never timed."""

from unittest import mock

import pytest
from rich.console import Console

from curator.core.graph.api import Place
from curator.tui.screens.graph.panels import anchored_lines
from tests.core.artifacts.fleets import FLEET, answer, fleet_text
from tests.support import write
from tests.tui.driving import app_on, drive
from tests.tui.hurrying import Person, draft


@pytest.fixture
def counting(root):
    """Drives an app over one draft, and gives the number of plans made after each key."""
    write(root, {".curator/inbox/a.md": draft("Cron lock")})

    def run(tab, *keys):
        app, counts = app_on(root, tab), []
        with mock.patch.object(app.desk.inbox, "plan", wraps=app.desk.inbox.plan) as plan:

            def count(app):
                counts.append(plan.call_count)

            screen = drive(app, count, *(step for key in keys for step in (key, count)))
        return counts, screen

    return run


def test_the_inbox_previews_nothing_until_it_is_shown(counting):
    counts, screen = counting("Overview", "right_square_bracket")
    assert counts == [0, 1] and "Two hosts ran one crontab." in screen


def test_marking_and_filtering_keep_the_preview_and_a_choice_does_not(counting):
    counts, _ = counting("Inbox", "x", "x", "slash", "c", "enter", "s")
    assert [count - counts[0] for count in counts] == [0, 0, 0, 0, 0, 0, 1]


def test_a_plan_that_an_answer_outdates_is_not_shown(root, monkeypatch):
    """Both conflicts are in one file, so the second's plan changes when the first is settled."""
    sides = (answer(s, s, question) for question in ("Which queue?", "Which cache?") for s in "ab")
    write(root, {FLEET: fleet_text(*sides)})
    person, planned_on = Person(root, monkeypatch), set()

    def note_plan():
        planned_on.add(person.app.tab.review.plan.changes.get(FLEET).before)

    async def story():
        person.on_frame = lambda: person.app.tab.queue.answered and note_plan()
        await person.type("\r")

    person.sit(story)
    assert planned_on == {(root / FLEET).read_bytes()}


def test_code_that_is_drawn_in_parts_has_every_line_once_with_its_number():
    lines = [f"line_{number} = 0" if number % 20 else "" for number in range(1, 51)]
    console = Console(width=60)
    with console.capture() as drawn:
        console.print(anchored_lines("a.py", Place("a.py", lines, range(50))))
    found = [line.split() for line in drawn.get().splitlines()[1:]]
    assert found == [[str(number), *line.split()] for number, line in enumerate(lines, 1)]
