from curator.core.review import batch
from curator.core.review.batch import Intent, carry_out
from tests.learnings import CACHE, CACHE_DRAFT, CACHE_TEXT, NEW_SYMPTOM, NOTES
from tests.support import write


def test_an_answer_that_would_now_write_something_else_stays_open(desk, root):
    other = CACHE_TEXT.replace("its key.\n", "its key.\n- Alert on `tariff_age_seconds`.\n")
    drafts = {"a": CACHE_DRAFT, "b": CACHE_DRAFT + "\n", "c": other}
    write(root, {CACHE: CACHE_TEXT} | {f".curator/inbox/{k}.md": v for k, v in drafts.items()})
    questions = [desk.inbox.get(f"learning:{name}") for name in drafts]
    intents = [batch.Intent(q, "update", desk.inbox.plan(q, "update")) for q in questions]
    outcome = batch.carry_out(desk.inbox, intents)
    assert list(outcome.left) == ["learning:b"]
    assert "an earlier answer changed" in outcome.left["learning:b"]
    assert (root / CACHE).read_text().count(NEW_SYMPTOM) == 1
    assert "tariff_age_seconds" in (root / CACHE).read_text()


def intents_for(desk, choice):
    proposals = desk.inbox.survey("learning").proposals
    return [Intent(p, choice, desk.inbox.plan(p, choice)) for p in proposals]


def test_a_stopped_batch_gives_the_reason_for_each_that_it_did_not_write(root, desk):
    write(root, {".curator/inbox/a.md": CACHE_DRAFT, ".curator/inbox/b.md": NOTES})
    outcome = carry_out(desk.inbox, intents_for(desk, "create"), lambda done: done < 1)
    assert len(outcome.written) == 1
    assert list(outcome.left.values()) == ["you cancelled before it was written"]


def test_a_draft_is_created_as_it_was_shown_though_it_could_now_link_another(root, desk):
    other = CACHE_TEXT.partition("## Solution")[0].replace("stale-price-cache", "edge-prices")
    other += (
        "## Solution\n\nPurge the CDN zone.\n\n## Why This Works\n\nEdge nodes ignore headers.\n"
    )
    write(root, {".curator/inbox/a.md": CACHE_TEXT, ".curator/inbox/b.md": other})
    intents = intents_for(desk, "create")
    carry_out(desk.inbox, intents[:1])
    last = intents[1].plan
    assert desk.inbox.plan(desk.inbox.get(intents[1].proposal.key), "create") != last
    assert not carry_out(desk.inbox, intents[1:]).left
    assert (root / last.result).read_bytes() == last.changes.get(last.result).after
