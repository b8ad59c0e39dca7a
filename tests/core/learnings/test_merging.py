"""Merges read as one document, whether a model writes them or whole blocks move."""

import re

import pytest

from curator.core.workflows.judging import Selection
from tests.learnings import decided, section
from tests.models import ScriptedModel
from tests.support import write

KEPT, GONE = "docs/solutions/ops/mail.md", "docs/solutions/smtp/mail.md"
KEY, TO_KEPT = "duplicate:ops/mail+smtp/mail", {"target": KEPT}
PROBLEM = "## Problem\n\nInvoice mails failed when the SMTP relay answered 421.\n\n"
STEPS = f"{PROBLEM}## Solution\n\n1. Stop the mailer.\n2. Start it again.\n"
MORE = f"{STEPS}\nDrain `mail_queue` for 30 seconds in between. Never purge the spool.\n"


def folded(desk, kept, gone):
    write(desk.workspace.root, {KEPT: kept, GONE: gone})
    plan = desk.inbox.plan(desk.inbox.get(KEY, TO_KEPT), "consolidate")
    return plan.result_source().text, plan


def test_a_table_in_a_step_stays_a_table_and_a_procedure_moves_whole(desk):
    steps = "1. Stop the mailer.\n2. Sort:\n   | Code | Retry |\n   |---|---|\n   | 421 | yes |\n"
    assert steps in folded(desk, STEPS, f"{PROBLEM}## Solution\n\n{steps}")[0]


def test_subsections_keep_their_order_and_depth(desk):
    parts = "### Step 1\n\n#### Before\n\nSleep.\n\n### Testing\n\nProbe.\n\n"
    parts += "### Step 3\n\n#### Before\n\nPoll.\n"
    assert folded(desk, STEPS, f"## Solution\n\n{parts}")[0] == f"{STEPS}\n{parts}"


def test_values_that_disagree_are_raised_and_marked(desk):
    kept, gone = (f"{PROBLEM}## Solution\n\nSet `send_retries={n}`.\n" for n in (3, 5))
    text, plan = folded(desk, kept, gone)
    assert "disagrees with" in section(text, "Unsettled contradictions")
    assert "disagree" in plan.notes[0]


def test_mentions_outside_markdown_are_repointed_or_listed(desk, root):
    write(root, {"a.py": f"# Why: {GONE}\n", "b.json": '{"help": "smtp/mail.md"}\n'})
    plan = folded(desk, STEPS, MORE)[1]
    assert plan.changes.get("a.py").after.decode() == f"# Why: {KEPT}\n"
    assert "b.json:1" in plan.notes[0]
    assert plan.summary.startswith("Merge smtp/mail.md into ops/mail.md")


def test_where_a_merge_would_only_concatenate_a_link_is_suggested(desk, root):
    retold = "".join(
        f"\nThe mailer answered 421, so stop it and start it again ({n}).\n" for n in range(40)
    )
    write(root, {KEPT: STEPS, GONE: STEPS + retold})
    assert desk.inbox.get(KEY, TO_KEPT).suggested == "link"
    desk.inbox.decide(KEY, "link")
    assert (root / KEPT).read_text() == f"{STEPS}\n## Related Issues\n\n- [Mail](../smtp/mail.md)\n"
    assert "(../ops/mail.md)" in (root / GONE).read_text()
    assert not desk.inbox.survey("duplicate").proposals


def test_an_update_keeps_a_fact_with_the_remedy_that_refers_to_it(desk, root):
    write(root, {KEPT: STEPS})
    news = "Invoice mails that failed are sent again. Add a `Message-ID` to keep them apart."
    assert news in decided(desk, f"{STEPS}\n{news}\n", "update", TO_KEPT)[1]


def writer(*edits, **more):
    def answer(item):
        if "document" in item.texts:
            return {"edits": [{"why": "Adds.", **edit} for edit in edits], **more}
        new = [item.passage("Drain")] if "document 1" in item.texts else []
        return {"relation": "duplicate", "reason": "One lesson.", "document": 1, "new": new}

    return ScriptedModel(answer)


def judge(desk, model, key, params=None):
    selection = Selection(proposal=desk.inbox.get(key, params))
    return desk.judging.run(model, selection, lambda *_: None)


@pytest.fixture
def draft(root):
    write(root, {KEPT: STEPS, ".curator/inbox/draft.md": MORE})
    return "learning:draft"


def test_a_models_edits_are_checked_both_ways_and_each_can_be_left(desk, draft):
    step = {"block": 4, "after": True, "text": "2. Drain `mail_queue` for 60 seconds."}
    model = writer(step, {"block": 2, "text": "Mails failed on a 421."})
    desk.judging.run(model, Selection("learning"), lambda *_: None)
    question = desk.inbox.get(draft)
    plan = desk.inbox.plan(question, "update")
    assert plan.notes[:2] == (
        "Check what neither document has: the number “60 seconds”.",
        "The merged text no longer has the number “30 seconds”, "
        "the warning “Never purge the spool.”.",
    )
    rewording = question.evidence.written.suggestions[0].id
    plan = desk.inbox.plan(desk.inbox.get(draft, {"edits": {rewording: False}}), "update")
    assert plan.result_source().text == STEPS.replace("2. Start", f"{step['text']}\n3. Start")


def test_guidance_asks_again(desk, draft):
    desk.judging.run(writer({"block": 2, "text": "First."}), Selection("learning"), lambda *_: None)
    model, params = writer({"block": 2, "text": "Second."}), {"guidance": "Be brief."}
    judge(desk, model, draft, params)
    assert [item.texts["guidance"] for item in model.items] == ["Be brief."]
    assert "Second." in desk.inbox.plan(desk.inbox.get(draft, params), "update").changes.diff()


@pytest.mark.parametrize(
    "edits",
    [
        [{"block": 9, "text": "x"}],
        [{"block": 2, "through": 4, "text": "x"}, {"block": 3, "after": True, "text": "y"}],
        [{"block": 2, "text": "```\nopen"}],
    ],
)
def test_unsound_edits_are_refused(desk, draft, edits):
    outcome = desk.judging.run(writer(*edits), Selection("learning"), lambda *_: None)
    assert outcome.failed == 1
    assert desk.inbox.get(draft).evidence.written is None


@pytest.mark.parametrize(("fits", "suggested"), [(True, "consolidate"), (False, "link")])
def test_a_model_writes_a_consolidation_or_finds_two_lessons(desk, root, fits, suggested):
    write(root, {KEPT: MORE, GONE: STEPS})
    model = writer({"block": 2, "after": True, "text": "It was brief."}, fits=fits)
    desk.judging.run(model, Selection("duplicate"), lambda *_: None)
    question = desk.inbox.get(KEY)
    assert question.suggested == suggested
    assert (
        bool(re.search(r"\+It was brief", desk.inbox.plan(question, suggested).changes.diff()))
        == fits
    )


def attempts(first, second):
    """Writes `second` once it is told what `first` lost."""

    def answer(item):
        if "document" not in item.texts:
            return {"relation": "duplicate", "reason": "One lesson."}
        text = second if "details that it lost" in item.texts else first
        return {"edits": [{"block": 5, "after": True, "text": text, "why": "Adds."}]}

    return ScriptedModel(answer)


@pytest.mark.parametrize(
    ("second", "suggested"),
    [("Drain `mail_queue` for 30 seconds.", "consolidate"), ("Drain `mail_queue` well.", "link")],
)
def test_a_fold_that_loses_a_fact_is_written_again_and_otherwise_not_suggested(
    desk, root, second, suggested
):
    longer = f"{STEPS}\n## Prevention\n\nWatch the relay's load chart and spool size each night.\n"
    write(root, {KEPT: longer, GONE: f"{STEPS}\nDrain `mail_queue` for 30 seconds.\n"})
    assert desk.inbox.get(KEY).path == KEPT
    model = attempts("Drain `mail_queue`.", second)
    desk.judging.run(model, Selection("duplicate"), lambda *_: None)
    assert [item.texts.get("details that it lost") for item in model.items[1:]] == [
        None,
        "- number 30 seconds",
    ]
    question = desk.inbox.get(KEY)
    assert question.suggested == suggested
    assert ("30 seconds" in question.reason) == (suggested == "link")
    assert second in desk.inbox.plan(question, "consolidate").result_source().text


def test_a_fold_keeps_the_tags_and_symptoms_of_both(desk, root):
    header = '---\nproblem_type: ui_bug\nsymptoms:\n  - "{}"\ntags: [{}]\n---\n'
    eight = "a1, b1, c1, d1, e1, f1, g1, h1"
    write(root, {KEPT: header.format("Mails fail", eight) + MORE})
    write(root, {GONE: header.format("Mails lag", "relay") + STEPS})
    model = writer(header={"symptoms": ["Mails lag"], "problem_type": ["x"], "owners": ["y"]})
    desk.judging.run(model, Selection("duplicate"), lambda *_: None)
    text = desk.inbox.plan(desk.inbox.get(KEY), "consolidate").result_source().text
    both = header.format('Mails fail"\n  - "Mails lag', f"{eight}, relay")
    assert text == both.replace("]\n", "]\nlast_updated: 2026-10-14\n") + MORE


def test_two_lessons_that_link_each_other_raise_no_question(desk, root):
    write(
        root, {KEPT: f"{MORE}\n[See](../smtp/mail.md)\n", GONE: f"{STEPS}\n[See](../ops/mail.md)\n"}
    )
    assert desk.inbox.survey("duplicate").proposals
    desk.judging.run(writer(fits=False), Selection("duplicate"), lambda *_: None)
    assert not desk.inbox.survey("duplicate").proposals


def test_a_list_does_not_name_the_survivor_twice_and_no_link_keeps_the_old_name(desk, root):
    gone, plan = "docs/solutions/smtp/relay.md", "- [A]({})\n- [B]({})\n\nSee [`{}`]({}).\n"
    write(root, {KEPT: MORE, gone: STEPS, "plan.md": plan.format(gone, KEPT, "relay.md", gone)})
    desk.inbox.decide("duplicate:ops/mail+smtp/relay", "consolidate", TO_KEPT)
    assert (root / "plan.md").read_text() == f"- [B]({KEPT})\n\nSee [`mail.md`]({KEPT}).\n"


def test_a_draft_that_tells_the_whole_lesson_again_becomes_one_dated_section(desk, root):
    write(root, {KEPT: f"{STEPS}\n## Related\n\n- RFC 5321\n"})
    told = "## Problem\n\n9 mails hung.\n\n## Cause\n\nPort 25 shut.\n\n## Fix\n\nUse 587.\n"
    text = decided(desk, told, "update", TO_KEPT)[1]
    account = told.replace("## ", "### ")
    assert (
        text == f"{STEPS}\n## Another account (2026-10-14)\n\n{account}\n## Related\n\n- RFC 5321\n"
    )


@pytest.mark.parametrize("gap", ["\n", "\n\n"], ids=["tight", "loose"])
def test_a_models_item_is_spaced_like_the_others_of_its_list(desk, root, draft, gap):
    params = {**TO_KEPT, "guidance": "One item."}
    items = ["- Stop it.", "- Wait.", "- Start it."]
    write(root, {KEPT: f"{PROBLEM}## Solution\n\n{gap.join(items)}\n"})
    judge(desk, writer({"block": 6, "after": True, "text": "- Probe."}), draft, params)
    text = desk.inbox.plan(desk.inbox.get(draft, params), "update").result_source().text
    assert text.endswith(gap.join([*items, "- Probe.\n"]))


def test_a_folded_paragraph_keeps_its_line_breaks(desk):
    lines = "Tried: a restart\nResult: no change\n"
    assert lines in folded(desk, STEPS, f"{STEPS}\n{lines}")[0]


def test_an_update_quotes_what_it_leaves_out_on_a_guess(desk, root):
    retold = "The relay answered 421 to invoices."
    write(
        root,
        {KEPT: STEPS, ".curator/inbox/a.md": f"## Problem\n\n{retold}\n\n## Fix\n\nUse `587`.\n"},
    )
    plan = desk.inbox.plan(desk.inbox.get("learning:a", TO_KEPT), "update")
    assert plan.notes[0] == f"Left out, as it seems to add nothing: “{retold}”."


def test_a_link_says_which_is_later_and_where_they_disagree(desk, root):
    dated = "---\ndate: 2026-0{0}-01\n---\n## Solution\n\nSet `send_retries={0}`.\n".format
    write(root, {KEPT: dated(1), GONE: dated(7)})
    desk.inbox.decide(KEY, "link")
    remark = "mail.md) ({}: 2026-0{n}-01; it differs: “Set `send_retries={n}`.”)\n".format
    assert (root / KEPT).read_text().endswith(remark("later", n=7))
    assert (root / GONE).read_text().endswith(remark("earlier", n=1))


def test_a_second_account_keeps_every_step(desk, root):
    write(root, {KEPT: STEPS})
    steps = "1. Stop the mailer.\n2. Open port 587.\n"
    told = f"## Problem\n\n9 mails hung.\n\n## Cause\n\nPort 25 shut.\n\n## Fix\n\n{steps}"
    assert decided(desk, told, "update", TO_KEPT)[1].endswith(f"### Fix\n\n{steps}")


def test_one_of_two_duplicates_can_be_superseded_and_is_then_no_duplicate(desk, root):
    write(root, {KEPT: MORE, GONE: STEPS})
    desk.inbox.decide(KEY, "supersede", TO_KEPT)
    assert f"superseded_by: {KEPT}\n" in (root / GONE).read_text()
    assert (root / KEPT).read_text() == MORE
    assert not desk.inbox.survey("duplicate").proposals
