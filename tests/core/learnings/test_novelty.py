import pytest

from curator.core.learnings.learning import Learning
from curator.core.learnings.writing.novelty import offers
from curator.core.markdown.document import Document
from tests.learnings import CACHE, CACHE_TEXT, copy_sample_learnings


def taken(draft, document=CACHE_TEXT):
    own, theirs = (
        Learning(Document.of(text, path), "docs/solutions")
        for text, path in ((draft, "draft.md"), (document, CACHE))
    )
    return [offer.passage.words for offer in offers(own, theirs) if offer.taken]


@pytest.mark.parametrize(
    ("heading", "retold"),
    [
        ("Problem", "Shoppers were quoted outdated prices long after the tariff was edited."),
        ("Root cause", "Lookups ignored the tariff, so a stale entry kept answering."),
        ("Solution", "Throw away the Redis entry as soon as someone saves a rate."),
        ("Prevention", "A key should mention whatever the cached result depends on."),
    ],
)
def test_a_free_rewording_of_what_stands_under_the_same_topic_is_left(heading, retold):
    assert taken(f"## {heading}\n\n{retold}\n") == []


@pytest.mark.parametrize(
    ("heading", "news"),
    [
        ("Problem", "Exported spreadsheets disagreed with the bank's settlement report."),
        ("Root cause", "The key also left out `currency_code`."),
        ("Prevention", "Alert when checkout serves a tariff that finance has withdrawn."),
        ("Solution", "Verified by replaying 412 orders."),
        ("Symptoms", "- Coupons round the basket total upwards."),
        ("What Didn't Work", "Restarting Redis helped until the next tariff."),
    ],
)
def test_news_in_plain_words_is_taken(heading, news):
    assert taken(f"## {heading}\n\n{news}\n") == [news.removeprefix("- ")]


def test_a_paragraph_with_news_is_taken_whole():
    news = "Replicas need the eviction broadcast to each Redis region."
    retold = "Throw away the Redis entry on saving a rate."
    assert taken(f"## Fix\n\n{retold} {news}\n") == [retold, news]


@pytest.mark.parametrize(
    "remark",
    [
        "Verified against last week's orders and released.",
        "We tested the patch on staging overnight.",
        "Shipped on Tuesday afternoon.",
    ],
)
def test_a_status_remark_is_left(remark):
    assert taken(f"## Fix\n\nEvict the Redis entry. {remark}\n") == []


def test_the_writers_day_is_left():
    assert taken("## Problem\n\nOld prices. I grumbled through lunch about wasted effort.\n") == []


def test_a_first_line_that_serves_as_the_title_is_left():
    title = "Wrong totals again on 25 October, this time for refunds."
    assert taken(f"{title}\n\nCheckout kept old prices.\n\nEvict the Redis entry.\n") == []


def test_a_dependent_sentence_brings_the_one_it_leans_on():
    pair = ["Throw away the Redis entry on saving.", "It must happen inside `after_commit`."]
    assert taken(f"## Fix\n\n{' '.join(pair)}\n") == pair


def test_a_fact_in_plain_words_is_not_lost_behind_a_retelling():
    fact = "Ours happened to predate bundles and vouchers."
    assert taken(f"## Root cause\n\nThe cache key held only the product. {fact}\n") == [fact]


def test_an_item_brings_the_lead_in_that_gives_it_its_meaning():
    assert taken("## Prevention\n\nNever:\n\n- Run `FLUSHALL`.\n") == ["Never:", "Run `FLUSHALL`."]


def test_the_samples_updates_add_their_news_and_no_remark(desk, root):
    copy_sample_learnings(root)
    added = {
        p.key: [offer.passage.words[:16] for offer in p.evidence.offers if offer.taken]
        for p in desk.inbox.survey("learning").proposals
        if p.suggested == "update"
    }
    assert added == {
        "learning:notes-on-early-pickup-cutoff": [
            "Checkout stopped",
            "Warehouses set u",
            "One surprise: th",
        ],
        "learning:pool-exhausted-retry-storm": ["p99 rises only w", "Set `idle_in_tra"],
    }


@pytest.mark.parametrize(
    "fix",
    ["Quote all shell variables, and reject leading dashes.", "Put `--` before shell variables."],
)
def test_a_fix_that_goes_further_than_the_known_one_is_taken(fix):
    known = "## Solution\n\nQuote all shell variables:\n\n```\ngrep --include x\n```\n"
    assert taken(f"## Solution\n\n{fix}\n", known) == [fix]
