import shutil

import pytest
from textual import events

from tests.core.wiki.wikis import EXPORT, PRD, evolve, held, text, wiki_files
from tests.support import SAMPLE, contents, open_desk, write
from tests.tui.driving import app_on, drive, pressing

TO_WALLET = ("j",) * 5


@pytest.fixture
def wiki(root):
    for folder in ("knowledge-base", ".curator/inbox/notes"):
        shutil.copytree(SAMPLE / folder, root / folder)
    return root


def paste(note):
    return lambda app: app.post_message(events.Paste(note))


def test_a_citation_opens_its_evidence_and_back_retraces_the_way(wiki):
    before, seen = contents(wiki), []

    def look(app):
        seen.append(app.tab.pane.text.partition("\n")[0])

    steps = ("tab", "enter", look, "tab", "enter", look, "backspace", look, "backspace", look)
    drive(app_on(wiki, "Wiki"), *TO_WALLET, *steps)
    assert seen == ["E-002 Billing review", "Invoice export", "E-002 Billing review", "Wallet"]
    assert contents(wiki) == before


def test_a_pasted_note_starts_a_run_whose_claims_are_accepted_at_once(root):
    def shows_what_waits(app):
        assert "1 question in the Inbox" in app.tab.pane.text

    drive(app_on(root, "Wiki"), "n", paste(PRD), "ctrl+s", shows_what_waits, "enter", "enter")
    assert len(held(open_desk(root))) == 3


def test_the_dialog_keeps_a_draft_and_picks_a_file(root):
    write(root, {"docs/prd.md": PRD})

    def has_the_draft(app):
        assert app.screen.query_one("TextArea").text == "x"

    steps = ("n", "ctrl+s", "x", "escape", "n", has_the_draft, "ctrl+o", "enter")
    screen = drive(app_on(root, "Wiki"), *steps)
    assert "1 question in the Inbox" in screen
    assert not wiki_files(root)


def test_a_claim_is_reworded_and_sent_to_another_page(desk, root):
    evolve(desk, PRD)
    write(root, {".curator/inbox/notes/n.md": "# Refunds\n\nRefunds [bold]take[/] five days."})
    drive(app_on(root), "e", "end", "!", "enter", "t", "enter", "enter")
    assert "- Refunds [bold]take[/] five days.! [^E-002]" in text(root, EXPORT)


def test_a_digit_names_the_belief_that_a_passage_replaces(desk, root):
    facts = ("Renewal notices are sent 21 days before the end.", "Prices are in euros.")
    evolve(desk, "# Renewals\n\n" + "\n\n".join(facts))
    news = "Customers have to hear about their renewal at least 30 days ahead."
    write(root, {".curator/inbox/notes/n.md": news})
    drive(app_on(root), "1", "enter")
    assert held(open_desk(root), "areas/general/knowledge/renewals.md") == [news, facts[1]]


def test_one_passage_is_left_and_another_moved(desk, root):
    evolve(desk, PRD, yes=False)
    drive(app_on(root), "tab", "space", "tab", "t", *"Mail", "enter", "enter")
    desk = open_desk(root)
    assert held(desk) == ["The export includes credit notes."]
    assert held(desk, "areas/general/knowledge/mail.md") == [
        "We decided to deliver the export by email."
    ]


@pytest.mark.parametrize(
    ("tab", "keys", "size"),
    [
        pytest.param("Wiki", (*TO_WALLET, "tab"), (120, 36), id="page"),
        pytest.param("Wiki", (), (80, 24), id="run"),
        pytest.param("Inbox", (), (80, 24), id="contradiction"),
        pytest.param("Inbox", ("j",), (120, 36), id="claim"),
    ],
)
def test_screens(snap_compare, wiki, tab, keys, size):
    assert snap_compare(app_on(wiki, tab), terminal_size=size, run_before=pressing(*keys))
