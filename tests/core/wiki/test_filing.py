import pytest

from curator.core.wiki.filing.titles import heading_concept
from tests.benchmarks.wiki_sets import FOLDER, NoteSet
from tests.core.wiki.wikis import evolve, lay_out, page


def filed(desk):
    pages = desk.wiki.base().pages.values()
    return {page.title: len(page.held) for page in pages if not page.is_record}


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        ("PRD: calendar sync", "Calendar sync"),
        ("Pricing review, 3 May 2026", "Pricing"),
        ("Meeting notes", None),
        ("Rules", None),
        ("What the pilot taught us", None),
        ("Minutes: payments sync", "Payments"),
        ("Catch-up with Marcus", None),
    ],
)
def test_a_heading_names_its_concept(heading, title):
    assert getattr(heading_concept(heading), "title", None) == title


def test_a_dozen_notes_make_a_few_concept_pages(desk):
    notes = NoteSet.read(FOLDER / "fitted/clinic-booking.txt").notes
    contradictions = sum(evolve(desk, note).contradictions for note in notes.values())
    titles = {page.title for page in desk.wiki.base().pages.values() if not page.is_record}
    assert {
        "Online booking",
        "Reminders",
        "Waitlist",
        "Pricing",
        "Calendar sync",
        "Slotwise",
    } < titles
    assert len(titles) <= 11
    assert 16 <= contradictions <= 16 + 58 // 10  # every change, and 1 in 10 of the other claims
    assert desk.wiki.check() == []


def test_a_mixed_note_is_filed_by_subject(desk):
    facts = (
        "The plan costs $149 a month.",
        "Annual billing earns a 15% discount.",
        "Support answers tickets within a day.",
        "The help desk is closed on Sundays.",
    )
    evolve(desk, "# Kickoff\n\n" + "".join(f"- {fact}\n" for fact in facts))
    assert filed(desk) == {"Pricing": 2, "Support": 2}


@pytest.mark.parametrize(
    ("note", "title"),
    [
        ("# standup 23 sept 2025\n\n- refunds go back to the card", "Refunds"),
        ("Commercials, 26 Aug 2025\n(founders)\n\nThe price is £2 per pupil.", "Pricing"),
        ("From: Lena\nSubject: macros updated\n\nRefunds go back to the card.", "Refunds"),
        ("# Larkwave 5.0 release notes\n\n- Playlists hold 900 songs.", "Playlists"),
    ],
)
def test_no_page_is_named_for_a_day_an_occasion_or_our_product(desk, note, title):
    evolve(desk, note)
    assert filed(desk) == {title: 1}


def test_no_page_is_named_for_a_person(desk):
    evolve(desk, "# Visit\n\nMarcus runs two shops. Marcus opens at six. Marcus has nine staff.")
    assert filed(desk)
    assert not any("Marcus" in title for title in filed(desk))


def test_each_half_of_a_title_may_have_its_page(desk):
    evolve(
        desk,
        "# PRD: gift cards and waitlist\n\n## Gift cards\n\nA gift card lasts a year.\n\n"
        "## Waitlist\n\nThe waitlist holds ten names.",
    )
    assert filed(desk) == {"Gift cards": 1, "Waitlist": 1}


def test_a_document_on_something_new_gets_its_page_in_a_large_wiki(desk):
    subjects = [f"{a} {b}" for a in ("Parcel", "Label", "Depot") for b in "ABCDEFGHIJ"]
    pages = {
        f"areas/general/knowledge/page-{number}.md": page(title, f"{title} takes {number} days.")
        for number, title in enumerate(subjects)
    }
    lay_out(desk, pages)
    evolve(desk, "# PRD: kiln booking\n\n- A slot takes 3 days.\n- Members book a week ahead.")
    assert filed(desk)["Kiln booking"] == 2


@pytest.mark.parametrize("title", ["Notes on SunHarbor", "SunHarbor teardown", "Competitors"])
def test_a_competitors_figure_goes_on_its_page_and_leaves_ours(desk, title):
    evolve(desk, "# Warranty\n\nWorkmanship is guaranteed for 5 years.")
    theirs = "SunHarbor guarantees workmanship for 25 years. They lease their panels."
    evolve(desk, f"# {title}\n\n{theirs} Their quotes arrive in an hour.")
    assert filed(desk) == {"Warranty": 1, "SunHarbor": 3}


def test_what_they_charge_contradicts_nothing_of_ours(desk):
    evolve(desk, "# Pricing\n\nThe solo plan costs $39 per month. The free trial lasts 14 days.")
    theirs = "Their solo plan costs $49 per month. Their free trial lasts 7 days."
    assert evolve(desk, f"# Competitor note: MoePet\n\n{theirs}").contradictions == 0
    assert filed(desk) == {"Pricing": 2, "MoePet": 2}


def test_who_a_customer_is_goes_on_a_customer_page(desk):
    evolve(desk, "# Interview with Rosa\n\nShe works alone. She has been at it for nine years.")
    assert [(p.title, p.type) for p in desk.wiki.base().in_order()] == [
        ("Customer feedback", "customer")
    ]


@pytest.mark.parametrize("title", ["Ouch", "My feet are killing me", "Stock chat", "HW sync"])
def test_a_title_that_the_note_does_not_bear_out_names_no_page(desk, title):
    evolve(desk, f"# {title}\n\nRefunds take 5 days. A refund goes back to the card.")
    assert filed(desk) == {"Refunds": 2}
