"""Replacing a belief loses nothing that still holds."""

import pytest

from curator.core.wiki.judging.remainder import remainder
from tests.core.wiki.wikis import evolve, held, text

PRICING = "areas/general/knowledge/pricing.md"
FLEET = "The Fleet plan costs $79 per month and covers up to 5 vans."


@pytest.mark.parametrize(
    ("belief", "claim", "rest"),
    [
        (FLEET, "Fleet now covers 10 vans.", "The Fleet plan costs $79 per month."),
        (FLEET, "Fleet is now $99.", "The Fleet plan covers up to 5 vans."),
        (FLEET, "Fleet is now $99 for 10 vans.", ""),
        ("Pro is $20 and includes phone support.", "Pro is $25.", "Pro includes phone support."),
        ("Fleet: Price $79, Vans 5.", "Fleet is now $99.", "Fleet: Vans 5."),
        ("Trials last 14 days, and cards cost $2.", "Trials last a week.", "Cards cost $2."),
        ("Solo costs $9 and Team costs $29.", "Solo is now $12.", "Team costs $29."),
        ("Files stop at 1 MB, and videos are banned.", "Files stop at 5 MB.", "Videos are banned."),
        (
            "Refunds take 5 days, need manager approval and are paid to the card.",
            "Refunds now take 3 days.",
            "Refunds need manager approval and are paid to the card.",
        ),
        ("We ship SDKs for Go and Node.", "We ship an SDK for Go only.", ""),
        ("Refunds take 5 days.", "Refunds are gone.", ""),
        ("We charge $5 and 3% on top.", "We charge $6.", None),
    ],
)
def test_what_is_left_of_a_belief(belief, claim, rest):
    assert remainder(belief, claim) == rest


def test_the_unchanged_half_stays_with_its_own_citation(desk, root):
    evolve(desk, f"# Pricing\n\n{FLEET} Annual billing earns a discount.")
    evolve(desk, "The Fleet plan now covers up to 10 vans.")
    assert (
        "- The Fleet plan now covers up to 10 vans. [^E-002]\n"
        "- The Fleet plan costs $79 per month. [^E-001]\n"
        "- Annual billing earns a discount. [^E-001]\n"
    ) in text(root, PRICING)
    assert f'Superseded: "{FLEET}"' in text(root, PRICING)
    assert desk.wiki.check() == []


def test_a_decision_replaces_no_ones_complaint(desk):
    complaint = "Weekly payouts are too slow for him because he buys fuel daily."
    evolve(desk, f"# Payouts\n\n{complaint}")
    evolve(desk, "Payouts will be daily from now on.")
    assert complaint in held(desk, "areas/general/knowledge/payouts.md")


@pytest.mark.parametrize(
    "aside",
    [
        "Tom proposed extending the free trial to 30 days.",
        "Last year the free trial lasted 7 days.",
        "If churn stays low, the free trial could last 30 days.",
        "GroomHub cut prices. The free trial now lasts 30 days there.",
    ],
)
def test_what_is_not_so_here_and_now_leaves_the_belief(desk, aside):
    evolve(desk, "# Pricing\n\nThe free trial lasts 14 days.")
    evolve(desk, aside)
    assert "The free trial lasts 14 days." in held(desk, PRICING)
    assert desk.wiki.base().pages[PRICING].status == "current"


def test_one_customer_contradicts_no_other(desk):
    evolve(desk, "# Interview with Rosa\n\nShe loses about $400 a week to no-shows.")
    ended = evolve(desk, "# Interview with Dev\n\nHe loses about $150 a week to no-shows.")
    assert ended.contradictions == 0


def test_a_disputed_claim_that_is_not_settled_outlives_the_belief(desk):
    old, aside = "Reminders go out 48 hours ahead.", "We use Twilio for reminders."
    path = "areas/general/knowledge/reminders.md"
    evolve(desk, f"# Reminders\n\n{old}")
    entry = {"text": aside, "page": path, "action": "correct", "belief": old}
    evolve(desk, aside, plan={"claims": [entry | {"suggested": "dispute"}]})
    evolve(desk, "Reminders now go out 24 hours ahead.")
    page = desk.wiki.base().pages[path]
    assert [(b.text, b.cites) for b in page.beliefs if not b.is_assertion] == [(aside, ("E-002",))]
    assert desk.wiki.check() == []
