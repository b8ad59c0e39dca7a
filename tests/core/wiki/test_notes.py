import pytest

from curator.core.wiki import layout
from tests.core.wiki.wikis import claims


def texts(note):
    return [claim.text for claim in claims(note)]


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


def test_short_forms_end_no_sentence_and_short_bullets_keep_their_lead_in():
    found = claims("Exports take 3 min. on average.\n\nTop requests:\n\n- Dark mode\n- SSO\n")
    said = ["Exports take 3 min. on average.", "Top requests: Dark mode.", "Top requests: SSO."]
    assert [claim.text for claim in found] == said


def test_lines_without_full_stops_stay_apart_however_long_one_is():
    long = "gyms are busiest after work so we stay open until nine in the evening"
    note = f"# Notes\n\n{long}\nemail reaches the desk\ntickets close at night\nrefunds take days"
    assert len(claims(note)) == 4


@pytest.mark.parametrize(
    ("passage", "count"),
    [
        ("Dr. Okafor signs the charts. Visits start at 8 a.m. Eastern on weekdays.", 2),
        ("conversion is 2.1%. yearly plans sell best", 2),
    ],
)
def test_where_a_sentence_ends(passage, count):
    assert len(claims(f"# Notes\n\n{passage}")) == count


def test_a_bullet_of_two_words_is_a_claim():
    assert texts("- No microphone\n- ARR $1.3M\n") == ["No microphone.", "ARR $1.3M."]


def test_a_chat_names_the_speaker_only_who_speaks_of_themselves():
    chat = "Osei: exports stop at 500 rows\nLena: I own the importer\nOsei: we bill by the seat\n"
    said = ["Exports stop at 500 rows.", "Lena: I own the importer.", "We bill by the seat."]
    assert texts(chat) == said


def test_an_interview_keeps_what_we_answered_and_says_whose_the_other_figures_are():
    call = (
        "# Call with Anselm\n\nMe: How many flags do you have?\n\n"
        "Anselm: We have about 900 flags.\n\nMe: Our audit log goes back 14 days.\n"
    )
    assert texts(call) == ["Anselm: We have about 900 flags.", "Our audit log goes back 14 days."]


def test_what_the_interviewer_states_is_a_claim():
    call = "# Call\n\nQ: Tell me more.\n\nQ: Credits expire after 12 months.\n\nQ: Is it bad?"
    assert texts(call) == ["Credits expire after 12 months."]


def test_a_label_that_recurs_is_no_speaker():
    note = (
        "# Plans\n\nStarter: we charge $5.\n\nPremium: we charge $9.\n\nStarter: 3 seats at most."
    )
    assert [text.partition(":")[0] for text in texts(note)] == ["Starter", "Premium", "Starter"]


@pytest.mark.parametrize(
    ("sentence", "is_chore"),
    [
        ("Recurring orders are here!", False),
        ("I checked with the founders and we'll do one-year contracts.", False),
        ("I finally heard from Northgate, who underwrite our policies.", False),
        ("Parking is off limits on Sunday.", False),
        ("Hope you had a good weekend.", True),
        ("Thanks to everyone who stayed late.", True),
        ("Sorry this is so long, I wrote it on the train.", True),
        ("TODO: raise the export limit to 900 rows.", True),
    ],
)
def test_small_talk_is_skipped_unless_it_carries_news(sentence, is_chore):
    found = claims(f"# Sync\n\n{sentence}\n\nExports stop at 500 rows. Refunds take 5 days.")
    assert [claim.is_chore for claim in found] == [is_chore, False, False]


def test_a_fact_under_follow_ups_is_kept():
    (claim,) = claims("# Outage\n\n## Follow-ups\n\n- A test call runs every five minutes.\n")
    assert not claim.is_chore


def test_a_pasted_chat_loses_its_names_times_and_emoji():
    chat = (
        "Priya Nair  10:42 AM\nrefunds now take 3 business days\nLev  10:43 AM\nnice :tada:\n"
        "[10:47] Mina: we moved travel times to HERE\n3 replies  Last reply today at 11:02 AM\n"
    )
    assert texts(chat) == ["Refunds now take 3 business days.", "We moved travel times to HERE."]


def test_a_german_date_ends_no_sentence():
    assert len(claims("Der Solo-Tarif kostet ab dem 1. März 39 Euro pro Monat.")) == 1


@pytest.mark.parametrize(
    "question", ["Open question: who collects tax?", "Should we offer cat visits?"]
)
def test_an_open_question_is_never_small_talk(question):
    *_, claim = claims(f"# Sync\n\nRefunds take 5 days. Walks last an hour.\n\n{question}")
    assert (claim.is_chore, claim.section) == (False, layout.QUESTIONS)
