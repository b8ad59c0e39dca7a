import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curator.core.wiki.judging.comparing import Pair
from curator.core.wiki.judging.statement import readings, statement
from tests.core.wiki.wikis import claims, evolve


def relation(old, new):
    pairs = (
        Pair(s, statement(old), frozenset(), frozenset(), lambda term: 1) for s in readings(new)
    )
    whole, *clauses = (pair.compare().relation for pair in pairs)
    return "contradicts" if "contradicts" in clauses else whole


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
    page = desk.wiki.base().pages["areas/general/knowledge/renewals.md"]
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


def suggestion(desk, old, new):
    evolve(desk, f"# Notes\n\n{old}")
    (claim,) = evolve(desk, new, dry_run=True).plan["claims"]
    return claim["action"], claim["suggested"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Sessions expire after 30 minutes.", "Sessions expire after two hours."),
        ("Guests can edit boards.", "Guests cannot edit boards."),
        ("Two-factor login is optional.", "Two-factor login is mandatory."),
        ("The trial lasts 14 days.", "The trial is 30 days long."),
        ("The beta launches on March 3.", "The beta launch slipped to April 7."),
        ("Card payments are processed by Paylark.", "Card payments are now processed by Adyen."),
        ("导出上限是500行。", "导出上限是900行。"),
    ],
)
def test_a_plain_change_replaces_the_belief(desk, old, new):
    assert suggestion(desk, old, new) == ("correct", "replace")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Artists are paid quarterly.", "Beginning in October, payouts go out monthly."),
        (
            "The tracking page has the shop's logo.",
            "We will remove the logo from the tracking page.",
        ),
    ],
)
def test_a_change_in_other_words_is_flagged(desk, old, new):
    assert suggestion(desk, old, new)[0] == "correct"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Uploads on Free are capped at 10 MB.", "Uploads on Pro are capped at 100 MB."),
        (
            "Domestic parcels are insured up to $100.",
            "International parcels are insured up to $50.",
        ),
        (
            "The iOS app supports offline drafts.",
            "The Android app does not support offline drafts.",
        ),
        ("CSV exports are capped at 250,000 rows.", "Gridwell caps CSV exports at 50,000 rows."),
        ("Download links expire after 7 days.", "Their download links expire after 30 days."),
        ("We ship SDKs for Go and Node.", "There is now also an SDK for Java."),
        ("Our target for restores is 500 MB a second.", "We measured restores at 620 MB a second."),
    ],
)
def test_a_fact_about_something_else_replaces_nothing(desk, old, new):
    action, suggested = suggestion(desk, old, new)
    assert action != "merge"
    assert suggested != "replace"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Alerts are in beta.", "Alerts are out of beta."),
        ("Reminders are sent by email.", "Reminders are sent by text."),
        ("The queue is stored in Postgres.", "The queue is stored in MySQL."),
        ("Ratings are visible to the panel.", "Ratings are hidden from the panel."),
    ],
)
def test_a_kindred_word_with_another_sense_is_no_restatement(desk, old, new):
    assert suggestion(desk, old, new)[0] != "merge"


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
