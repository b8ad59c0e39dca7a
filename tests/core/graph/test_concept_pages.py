import pytest

from curator.core.graph.questions.wording import Use, stands_alone, use_of
from tests.core.graph.shop import built, page
from tests.support import git, open_desk, write

PAGE = ".guild/wiki/concepts/wallet.md"
EXPLAINS = "A wallet is a prepaid balance that pays for postage."
RULE = "Never read a wallet twice, since `debit_wallet` may run in between."
FACT = "Every refund goes back to the wallet that paid for it."
CODE = "def debit_wallet(shop, amount):\n    return shop.balance - amount\n"


def on_wallets(root, *bodies):
    files = {f"docs/knowledge/{n}.md": page(f"P{n}", "wallet", b) for n, b in enumerate(bodies)}
    return built(root, files | {"shop/money.py": CODE})


@pytest.mark.parametrize(
    ("sentence", "use"),
    [
        (EXPLAINS, Use.EXPLAINS),
        ("Wallets are topped up by card or by direct debit.", Use.EXPLAINS),
        ("Wallet: the balance from which a shop pays.", Use.EXPLAINS),
        (RULE, Use.APPLIES),
        (FACT, Use.APPLIES),
        ("Wallet statements are sent at the end of each month.", Use.APPLIES),
        ("Open a new wallet session to record the result.", Use.MENTIONS),
        ("Do not route refunds through the richer wallet scaffold.", Use.MENTIONS),
        ("The wallet is the one that the test has opened.", Use.MENTIONS),
        ("A note on the wallet, which an agent edits and hands back.", Use.MENTIONS),
        ("A ledger is a list of postings that only grows.", Use.MENTIONS),
    ],
)
def test_what_a_sentence_does_for_a_subject(sentence, use):
    assert use_of(sentence, sentence, "Wallet", "A long title about one incident") is use


@pytest.mark.parametrize(
    "sentence",
    [
        "**Validate the wallet before operations**",
        "This is why a wallet is locked first.",
        "A wallet was charged twice during the outage.",
        "A wallet exhausted its balance overnight.",
        "A wallet is locked as in step 2.",
        "The wallet fix is a lock on the row.",
    ],
)
def test_what_needs_its_page_does_not_stand_alone(sentence):
    assert not stands_alone(sentence)


def test_a_page_explains_first_and_leaves_out_steps_and_stories(root):
    steps = "x\n\n## Solution\n\n1. A wallet is opened for the test with ten euros in it."
    desk = on_wallets(root, RULE, f"**Why:** {EXPLAINS} It was empty on Monday.", FACT, steps)
    proposal = desk.inbox.get("concept:wallet")
    draft = proposal.evidence.draft
    assert proposal.suggested == "promote"
    assert draft.offered[0].text == EXPLAINS
    assert {passage.text for passage in draft.offered[1:]} == {RULE, FACT}
    assert f"## Summary\n\n- {EXPLAINS} ([P1]" in draft.body()


def test_fragments_are_not_suggested_as_a_page_nor_called_a_summary(root):
    desk = on_wallets(root, *(f"Change the wallet sync to merge {n} times a day." for n in "234"))
    assert desk.inbox.get("concept:wallet").suggested == "skip"
    desk.inbox.decide("concept:wallet", "promote")
    text = (root / PAGE).read_text()
    assert "confidence: low" in text
    assert "## Summary" not in text


def test_a_mention_is_offered_but_not_taken_beside_something_better(root):
    desk = on_wallets(root, EXPLAINS, "Change the wallet sync to an additive merge.")
    draft = desk.inbox.get("concept:wallet").evidence.draft
    assert (len(draft.offered), [passage.text for passage in draft.passages]) == (2, [EXPLAINS])


@pytest.fixture
def promoted(root):
    desk = on_wallets(root, EXPLAINS, RULE, FACT)
    desk.inbox.decide("concept:wallet", "promote")
    git(root, "init", "-q")
    git(root, "add", ".")
    git(root, "commit", "-q", "-m", "Start")
    return desk


def dead_links(desk):
    return [finding.line for finding in desk.check() if finding.code == "dead-link"]


def test_links_follow_the_files_that_moved(root, promoted):
    before = (root / PAGE).read_text()
    assert not promoted.inbox.survey("links").proposals
    git(root, "mv", "shop/money.py", "shop/purse.py")
    git(root, "mv", "docs/knowledge/0.md", "docs/knowledge/what.md")
    desk = open_desk(root)
    assert len(dead_links(desk)) == 2
    (proposal,) = desk.inbox.survey("links").proposals
    desk.inbox.decide(proposal.key, proposal.suggested)
    after = before.replace("money.py", "purse.py").replace("/0.md", "/what.md")
    assert ((root / PAGE).read_text(), dead_links(desk)) == (after, [])


def test_links_to_lost_files_go_and_quotations_stay(root, promoted):
    for path in ("shop/money.py", "docs/knowledge/0.md"):
        (root / path).unlink()
    promoted.inbox.decide("links:wallet", "keep")
    assert not promoted.inbox.survey("links").proposals
    promoted.inbox.reopen("links:wallet")
    promoted.inbox.decide("links:wallet", "update")
    text = (root / PAGE).read_text()
    assert f"- {EXPLAINS} (P0)\n" in text
    assert "money.py" not in text
    assert "/0.md" not in text


def test_git_is_offered_no_run_files(root, promoted):
    write(root, {".guild/runs/_current/knowledge/k4-judgments.json": "{}"})
    assert ".guild/runs" not in git(root, "ls-files", "-co", "--exclude-standard")
    assert ".guild/indexes/knowledge-graph.json" in git(root, "ls-files")
