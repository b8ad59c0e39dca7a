from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curator.core.wiki.judging.comparing import Pair
from curator.core.wiki.judging.concepts import heading_concept
from curator.core.wiki.judging.statement import readings, statement
from curator.core.wiki.notes.claims import claims_of
from curator.core.wiki.notes.note import Note
from tests.core.wiki.wikis import evolve

NOTES = Path(__file__).parents[2] / "benchmarks/wiki_notes/first"


def relation(old, new):
    pairs = (
        Pair(s, statement(old), frozenset(), frozenset(), lambda term: 1) for s in readings(new)
    )
    whole, *clauses = (pair.compare().relation for pair in pairs)
    return "contradicts" if "contradicts" in clauses else whole


def claims(text):
    return claims_of(Note.decode(text.encode(), "note.md"))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Sessions expire after 30 minutes.", "Sessions expire after two hours."),
        ("Files are kept for 60 days.", "Retention was extended from 60 to 90 days."),
        ("The beta launches on March 3.", "The beta launch slipped to 2026-04-07."),
        ("The beta ships in Q2.", "The beta ships in Q3."),
        ("The Starter plan costs $9.", "We will remove the Starter plan."),
        ("Backups run daily.", "Backups run hourly."),
        ("Guests can edit boards.", "Guests cannot edit boards."),
        ("Couriers don't work on Sundays.", "Couriers will work Sundays."),
        ("The app has no dark mode.", "The app now has a dark mode."),
        ("We decided to use Postgres for the queue.", "We decided to use SQS for the queue."),
        ("Two-factor login is optional.", "Two-factor login is mandatory."),
        ("Alerts go out by email only.", "People missed them, so alerts go out by SMS too."),
        ("Access is revoked immediately.", "We give people seven days before revoking access."),
        ("A failed payment is retried three times.", "We make two retries on a failed payment."),
        ("Tips go entirely to the courier.", "Couriers keep 90% of tips."),
        ("Dark mode is planned for Q3.", "Dark mode is off the roadmap."),
        ("The minimum order is 10 units.", "We got rid of the minimum order."),
        ("导出上限是500行。", "导出上限是900行。"),
    ],
)
def test_a_changed_fact_contradicts(old, new):
    assert relation(old, new) == "contradicts"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Offers expire after 90 minutes.", "An offer expires after an hour and a half."),
        ("The Team plan costs $1,200.", "The Team plan still costs $1.2k."),
        ("Guests cannot edit boards.", "A guest can't edit a board."),
    ],
)
def test_the_same_fact_restates(old, new):
    assert relation(old, new) == "restates"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("The Solo plan costs $29.", "The Team plan costs $99."),
        ("Admin sessions expire after 30 minutes.", "Guest sessions expire after 30 minutes."),
        ("The Pro plan costs $25 per seat.", "We decided to drop the Starter plan in Q3."),
        ("We lost 7 deals in January.", "We lost 3 deals in March."),
        ("Exports stop at 500 rows.", "Exports take 20 seconds."),
        (
            "Admins can export invoices as spreadsheets.",
            "Viewers can export invoices as spreadsheets.",
        ),
        ("Exports are kept for 30 days.", "Audit logs are kept for 30 days."),
        ("The sync runs every 15 minutes.", "Trials now run for 30 days."),
    ],
)
def test_a_look_alike_is_a_fact_of_its_own(old, new):
    assert relation(old, new) == "resembles"


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [
        ("Exports must include the tax rate.", "product"),
        ("Three shops asked for exports.", "customer"),
        ("Our main competitor bundles exports.", "competitive"),
        ("We decided to keep exports free.", "organizational"),
        ("We found that exports are rare.", "research"),
        ("Our goal is a faster close.", "strategic"),
    ],
)
def test_the_six_types(sentence, kind):
    assert claims(sentence)[0].types[0] == kind


def test_claims_come_from_prose_bullets_and_tables_but_not_from_furniture():
    found = claims(
        "# Sync\nAttendees: sales, product\n\nHi all,\n\nkeys rotate weekly. "
        "tokens last an hour\n\nlimits\n- **Uploads** stop at 5 MB\n\n"
        "```\nrm -rf everything now\n```\n\n"
        "| Plan | Seats |\n|---|---|\n| Team | 10 |\n\n## Action items\n- Sales to call the bank\n"
    )
    assert [(claim.text, claim.is_chore) for claim in found] == [
        ("Keys rotate weekly.", False),
        ("Tokens last an hour.", False),
        ("Uploads stop at 5 MB.", False),
        ("Team: Seats 10.", False),
        ("Sales to call the bank.", True),
    ]


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        ("PRD: calendar sync", "Calendar sync"),
        ("Pricing review, 3 May 2026", "Pricing"),
        ("Meeting notes", None),
    ],
)
def test_a_heading_names_its_concept(heading, title):
    assert getattr(heading_concept(heading), "title", None) == title


def test_removing_a_detail_only_disputes_a_belief(desk):
    evolve(desk, "The tracking page shows a parcel's progress under the shop's own logo.")
    plan = evolve(desk, "We will remove the old logo from the tracking page.", dry_run=True).plan
    assert plan["claims"][0]["suggested"] == "dispute"


def test_short_forms_end_no_sentence_and_short_bullets_keep_their_lead_in():
    found = claims("Exports take 3 min. on average.\n\nTop requests:\n\n- Dark mode\n- SSO\n")
    said = ["Exports take 3 min. on average.", "Top requests: Dark mode.", "Top requests: SSO."]
    assert [claim.text for claim in found] == said


def test_lines_without_full_stops_stay_apart_however_long_one_is():
    long = "gyms are busiest after work so we stay open until nine in the evening"
    note = f"# Notes\n\n{long}\nemail reaches the desk\ntickets close at night\nrefunds take days"
    assert len(claims(note)) == 4


def test_a_mixed_note_is_filed_by_subject_and_not_under_the_word_that_recurs(desk):
    facts = (
        "The plan costs $149 per gym.",
        "Every gym gets a 14-day trial.",
        "The beta will include eight gyms.",
        "Sorry for the churn.",
    )
    evolve(desk, "# Kickoff\n\n" + "".join(f"- {fact}\n" for fact in facts))
    pages = desk.wiki.base().pages.values()
    assert {page.title: len(page.held) for page in pages} == {"Pricing": 2, "Launch": 1}


def test_a_belief_that_came_with_its_cause_is_changed_again(desk):
    evolve(desk, "# Sync\n\nThat's extra work so launch slips to 2 June.")
    late = "The turnstile certification is late, which means we're now looking at 23 June"
    assert evolve(desk, f"# Mail\n\n{late} for launch.").contradictions == 1


RENEWALS = """# Renewals

- Renewal notices are sent 21 days before the policy ends.
- Policies renew automatically.
- Cancelling is done by letter.
"""


def test_a_change_in_other_words_is_asked_about_and_a_guess_replaces_nothing(desk):
    evolve(desk, RENEWALS)
    news = "Customers have to hear about their renewal at least 30 days ahead."
    (claim,) = evolve(desk, news, dry_run=True).plan["claims"]
    assert (claim["action"], claim["suggested"]) == ("correct", "keep-both")
    evolve(desk, news)
    (page,) = desk.wiki.base().pages.values()
    assert [belief.text for belief in page.held[:2]] == [claim["belief"], news]
    assert "21 days" in claim["belief"]
    assert page.status == "current"


@pytest.mark.parametrize(
    "fact", ["Renewal prices depend on the pet's age.", "Complaints are answered in 30 days."]
)
def test_a_new_fact_on_the_subject_is_no_guess(desk, fact):
    evolve(desk, RENEWALS)
    assert evolve(desk, fact).contradictions == 0


def test_a_value_in_a_sentence_on_something_else_replaces_nothing(desk):
    evolve(desk, "# Kitchen\n\nThe kitchen report goes out at 6:30am.")
    evolve(desk, "Orders placed just before midnight no longer go missing from the report.")
    assert "6:30am" in desk.wiki.base().in_order()[0].held[0].text


@pytest.mark.parametrize(
    ("sentence", "is_chore"),
    [
        ("Recurring orders are here!", False),
        ("I checked with the founders and we'll do one-year contracts.", False),
        ("I finally heard from Northgate, who underwrite our policies.", False),
        ("Parking is off limits on Sunday.", False),
        ("Hope you had a good weekend.", True),
        ("Callum is off next week.", True),
        ("Went back and forth on this for an hour.", True),
        ("Staging is down again, someone look?", True),
    ],
)
def test_small_talk_is_skipped_unless_it_carries_news(sentence, is_chore):
    assert claims(sentence)[0].is_chore == is_chore


@pytest.mark.parametrize(
    ("note", "titles"),
    [
        ("# standup 23 sept 2025\n\n- menus are uploaded once a term", {"Menus"}),
        ("Commercials, 26 Aug 2025\n(founders)\n\nSchools pay £2 per pupil.", {"Pricing"}),
        (
            "From: Support\nSubject: macros updated\n\nA few answers have changed, so drop the "
            "old macros. Refunds go back to the card. Parents were glad.",
            {"Billing"},
        ),
    ],
)
def test_no_page_is_named_for_a_day_an_occasion_or_what_is_left(desk, note, titles):
    evolve(desk, note)
    assert {page.title for page in desk.wiki.base().pages.values()} == titles


def test_a_dozen_notes_make_a_few_concept_pages(desk):
    contradictions = sum(
        evolve(desk, n.read_bytes()).contradictions for n in sorted(NOTES.glob("*.md"))
    )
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


_PIECES = [
    "- ",
    "# ",
    "\n",
    "\n\n",
    "| ",
    '"',
    "`",
    "**",
    ". ",
    ": ",
    ", so ",
    "from ",
    " to ",
    "not ",
    "[^E-1]",
]
_PIECES += [
    "Exports ",
    "stop ",
    "0 days ",
    "5 ",
    "$",
    "May ",
    "2026-13-45 ",
    "[[",
    "]]",
    "?",
    "é中 ",
    "> ",
]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(_PIECES), max_size=25).map("".join))
def test_any_text_gives_one_line_claims_that_restate_themselves(text):
    for claim in claims(text):
        assert "\n" not in claim.text
        assert (
            Pair(*[statement(claim.text)] * 2, frozenset(), frozenset(), len).compare()[0]
            == "restates"
        )
        assert relation("Exports stop after 0 days.", claim.text)
