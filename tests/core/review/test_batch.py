from curator.core.review import batch
from tests.learnings import CACHE, CACHE_DRAFT, CACHE_TEXT, NEW_SYMPTOM
from tests.support import write


def test_an_answer_that_would_now_write_something_else_stays_open(desk, root):
    other = CACHE_TEXT.replace("its key.\n", "its key.\n- Alert on `tariff_age_seconds`.\n")
    drafts = {"a": CACHE_DRAFT, "b": CACHE_DRAFT + "\n", "c": other}
    write(root, {CACHE: CACHE_TEXT} | {f".curator/inbox/{k}.md": v for k, v in drafts.items()})
    questions = [desk.inbox.get(f"learning:{name}") for name in drafts]
    intents = [batch.Intent(q, "update", desk.inbox.plan(q, "update")) for q in questions]
    outcome = batch.carry_out(desk.inbox, intents)
    assert list(outcome.left) == ["learning:b"]
    assert (root / CACHE).read_text().count(NEW_SYMPTOM) == 1
    assert "tariff_age_seconds" in (root / CACHE).read_text()
