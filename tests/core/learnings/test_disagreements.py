import pytest

from curator.core.workflows.judging import Selection
from tests.learnings import decided, section
from tests.models import ScriptedModel
from tests.support import write

OLD, NEW = "docs/solutions/ops/retries.md", "docs/solutions/ops/smtp.md"
DRAFT, PAIR = "learning:draft", "disagreement:ops/retries+ops/smtp"
ALWAYS = "Always configure retries in the shared mail client."
NEVER = ALWAYS.replace("Always", "Never")


def lesson(solution="Set `send_retries=3` in `make_client()`.", prevention=ALWAYS, date="01"):
    return (
        f"---\ntitle: Mailer gives up\ndate: 2026-{date}-05\n---\n\n# Mailer gives up\n\n"
        "## Problem\n\nInvoice mails failed whenever the SMTP relay answered 421.\n\n"
        "## Root Cause\n\nThe client factory decides how often a failed delivery is tried.\n\n"
        f"## Solution\n\n{solution}\n\n## Prevention\n\n- {prevention}\n- Log each attempt.\n"
    )


REVERSED = lesson("Set `send_retries=0` in `make_client()`.", NEVER)


@pytest.fixture(autouse=True)
def old(root):
    write(root, {OLD: lesson()})


def test_a_reversing_draft_is_a_contradiction_and_supersedes(desk, root):
    write(root, {".curator/inbox/draft.md": REVERSED})
    question = desk.inbox.get(DRAFT)
    assert (question.suggested, question.group) == ("supersede", "Contradictions")
    assert [one.statements for one in question.evidence.disagreements][1] == (ALWAYS, NEVER)
    path, text = decided(desk, REVERSED, "supersede")
    assert "send_retries=0" in text
    assert f"status: superseded\nsuperseded_by: {path}\n" in (root / OLD).read_text()
    assert not desk.inbox.survey().proposals


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ("Signed commits are optional.", "Signed commits are mandatory."),
        ("Retry failed uploads three times.", "Retry failed uploads five times."),
        ("Keep audit logs for 30 days.", "Keep audit logs for 30 hours."),
    ],
)
def test_a_correction_keeps_a_dated_line_of_what_was_believed(desk, root, was, now):
    write(root, {OLD: lesson(was), ".curator/inbox/draft.md": lesson(now)})
    assert desk.inbox.get(DRAFT).suggested == "correct"
    text = decided(desk, lesson(now), "correct")[1]
    assert section(text, "Solution") == f"\n{now}\n"
    assert section(text, "Corrections") == f"\n- Until 2026-10-14, this document said: “{was}”\n"


@pytest.mark.parametrize(
    "nested", ["  | Code | Retry |\n  |---|---|\n  | 421 | yes |", "  ```\n  retry(421)\n  ```"]
)
def test_a_correction_leaves_a_table_or_code_inside_an_item_whole(desk, root, nested):
    item = f"Retry by this rule:\n{nested}"
    write(root, {OLD: lesson(prevention=item), ".curator/inbox/draft.md": lesson(prevention=NEVER)})

    def answer(asked):
        opposed = {"passage": asked.passage(NEVER), "document_says": "Retry by this rule"}
        return {"relation": "duplicate", "document": 1, "reason": "No.", "contradicts": [opposed]}

    model = ScriptedModel(lambda asked: answer(asked) if "draft" in asked.texts else None)
    desk.judging.run(model, Selection("learning"), lambda *_: None)
    text = decided(desk, lesson(prevention=NEVER), "correct")[1]
    assert f"- {item}\n\n  **Correction:** {NEVER}\n" in text
    assert text.count("Retry by this rule") == 1


def test_a_corrected_document_warns_that_other_passages_may_be_out_of_date(desk, root):
    write(root, {NEW: lesson(prevention=NEVER, date="06")})
    desk.inbox.decide(PAIR, "correct")
    above_the_advice = (root / OLD).read_text().partition("## Problem")[0]
    assert f"Corrected to agree with [Mailer gives up](smtp.md): “{NEVER}”" in above_the_advice


def test_a_learning_whose_solution_a_later_one_reverses_is_superseded(desk, root):
    write(root, {NEW: REVERSED.replace("2026-01", "2026-06")})
    assert desk.inbox.get(PAIR).suggested == "supersede"


def test_both_can_be_kept_under_their_conditions(desk):
    text = decided(desk, lesson(prevention=NEVER), "keep-both", {"condition": "in workers"})[1]
    assert f"- {ALWAYS} In workers, instead: {NEVER}\n- Log" in text


def test_a_plain_update_does_not_hide_the_contradiction(desk):
    text = decided(desk, lesson(prevention=NEVER), "update")[1]
    assert f"“{ALWAYS}” disagrees with “{NEVER}”" in section(text, "Unsettled contradictions")


def test_of_two_learnings_the_earlier_gives_way_unless_a_person_says_otherwise(desk, root):
    write(root, {NEW: lesson(prevention=NEVER, date="06")})
    assert [p.path for p in desk.inbox.survey("disagreement").proposals] == [OLD]
    desk.inbox.decide(PAIR, "correct", {"target": NEW})
    assert f"- {ALWAYS}\n" in (root / NEW).read_text()
    assert not desk.inbox.survey("disagreement").proposals


def test_a_setting_in_code_is_corrected_and_the_code_stays(desk, root):
    code = "```python\nMAX_TRIES = {}\n\ndef {}():\n    pass\n```"
    write(
        root, {OLD: lesson(code.format(2, "send")), NEW: lesson(code.format(3, "post"), date="06")}
    )
    desk.inbox.decide(PAIR, "correct")
    assert code.format(3, "send") in (root / OLD).read_text()


def test_a_learning_that_contradicts_a_rule_is_raised_and_either_can_be_corrected(desk, root):
    write(root, {"AGENTS.md": f"# Rules\n\n- {NEVER}\n"})
    (question,) = desk.inbox.survey("disagreement").proposals
    assert (question.key, question.path) == ("disagreement:AGENTS.md+ops/retries", OLD)
    desk.inbox.decide(question.key, "correct", {"target": "AGENTS.md"})
    assert (root / "AGENTS.md").read_text() == f"# Rules\n\n- {ALWAYS}\n"


def judged(desk, root, correction):
    """A model finds what the wording does not settle, and then reads the whole document."""
    write(root, {NEW: lesson(prevention="Let the queue own all backoff.", date="06")})
    assert not desk.inbox.survey("disagreement").proposals
    conflict = {"first": 2, "second": 2, "correction": "Leave retries to the queue."}
    found = {"conflicts": [conflict], "reason": "Who retries?"}
    model = ScriptedModel(lambda item: correction if "document" in item.texts else found)
    desk.judging.run(model, Selection("disagreement"), lambda *_: None)
    return [(p.suggested, p.reason) for p in desk.inbox.survey("disagreement").proposals]


def test_until_a_model_has_read_the_whole_document_its_wording_replaces_the_passage(desk, root):
    assert judged(desk, root, {"reason": ""}) == [("correct", "Who retries?")]
    desk.inbox.decide(PAIR, "correct")
    assert "- Leave retries to the queue.\n- Log each attempt.\n" in (root / OLD).read_text()


def test_a_model_corrects_every_passage_and_one_line_says_what_was_believed(desk, root):
    edits = [
        {"block": 7, "text": "Set `send_retries=3` in the queue.", "why": "The setting."},
        {"block": 9, "text": "- Leave retries to the queue.", "why": "The rule."},
    ]
    answer = {"edits": edits, "was": "the client retries", "reason": "The queue retries now."}
    assert judged(desk, root, answer) == [("correct", answer["reason"])]
    desk.inbox.decide(PAIR, "correct")
    assert (root / OLD).read_text() == lesson(edits[0]["text"], edits[1]["text"][2:]).replace(
        "-05\n", "-05\nlast_updated: 2026-10-14\n"
    ) + (
        "\n## Corrections\n\n- Until 2026-10-14, this document said that the client retries. "
        "See [Mailer gives up](smtp.md).\n"
    )


def test_a_correction_whose_edits_are_all_left_changes_nothing(desk, root):
    judged(desk, root, {"edits": [{"block": 9, "text": "- No.", "why": "."}], "reason": "Old."})
    (edit,) = desk.inbox.get(PAIR).evidence.written.suggestions
    assert not desk.inbox.plan(desk.inbox.get(PAIR, {"edits": {edit.id: False}}), "correct").changes


@pytest.mark.parametrize(("fits", "asked"), [(False, [("supersede", "Why.")]), (True, [])])
def test_a_model_may_find_the_whole_lesson_reversed_or_nothing_wrong(desk, root, fits, asked):
    assert judged(desk, root, {"fits": fits, "reason": "Why."}) == asked


def test_the_lines_that_date_two_learnings_do_not_disagree(desk, root):
    for path, cycle in ((OLD, 20), (NEW, 22)):
        line = f"**Release cycle {cycle}** | mail team\n\n## Problem"
        write(root, {path: lesson().replace("## Problem", line)})
    assert not desk.inbox.survey("disagreement").proposals


def test_a_written_merge_of_the_two_is_the_only_question_until_it_is_declined(desk, root):
    write(root, {NEW: lesson(prevention=NEVER, date="06")})
    edits = [{"block": 9, "text": f"- {NEVER} Before June: {ALWAYS}", "why": "Later."}]
    answer = {"relation": "duplicate", "reason": "One lesson.", "edits": edits}
    desk.judging.run(ScriptedModel(lambda item: answer), Selection("duplicate"), lambda *_: None)
    assert not desk.inbox.survey("disagreement").proposals
    desk.inbox.decide("duplicate:ops/retries+ops/smtp", "differ")
    assert [proposal.key for proposal in desk.inbox.survey("disagreement").proposals] == [PAIR]


def test_a_correction_is_asked_for_however_long_the_rules_are(desk, root):
    filler = "".join(f"Step {n} of a release has its own owner.\n\n" for n in range(900))
    write(root, {"AGENTS.md": f"# Rules\n\n- {NEVER}\n\n## Releases\n\n{filler}"})
    (kind,) = desk.inbox.kinds("disagreement")
    question = desk.inbox.get("disagreement:AGENTS.md+ops/retries", {"guidance": "Be brief."})
    assert [item.task.name for item in kind.items_for(question)] == ["correction"]


def test_a_learning_that_a_new_one_contradicts_says_so_where_it_gives_that_advice(desk, root):
    path, _ = decided(desk, lesson(prevention=NEVER), "create")
    note = section((root / OLD).read_text(), "Prevention").split("\n")[1]
    assert f"{path.rpartition('/')[2]}), contradicts advice below. It says: “{NEVER[:-1]}”" in note


def test_a_model_words_that_note_and_what_has_no_source_is_named(desk, root):
    write(root, {".curator/inbox/draft.md": lesson(prevention=NEVER)})
    warning = "Retries now belong to `queue_worker`."

    def answer(asked):
        opposed = [{"passage": asked.passage(NEVER), "document_says": ALWAYS}]
        found = {"relation": "related", "document": 1, "reason": "No."}
        return {**found, "contradicts": opposed, "warning": warning}

    model = ScriptedModel(lambda asked: answer(asked) if "document 1" in asked.texts else None)
    desk.judging.run(model, Selection("learning"), lambda *_: None)
    plan = desk.inbox.plan(desk.inbox.get(DRAFT), "create")
    assert f"{warning} See [Mailer gives up](" in plan.changes.diff()
    assert "Check the name “queue_worker” in the note: it has no source." in plan.notes


def test_a_quotation_is_quoted_without_its_marks(desk, root):
    write(root, {OLD: lesson(f"> {ALWAYS}", "Test it.")})
    decided(desk, lesson(f"> {NEVER}", "Test it."), "create")
    assert f"It says: “{NEVER[:-1]}”" in (root / OLD).read_text()


@pytest.mark.parametrize("params", [{"target": OLD}, {"dimensions": {"solution": False}}])
def test_a_person_can_correct_a_learning_where_no_contradiction_was_found(desk, root, params):
    advice = "Backoff belongs to the queue alone."
    text = decided(desk, lesson(advice), "correct", params)[1]
    assert "The section “Correction (2026-10-14)” replaces" in text.partition("## Problem")[0]
    assert advice in text.partition("## Correction (2026-10-14)\n")[2]


def test_a_draft_that_quotes_a_title_is_not_pasted_into_that_learning(desk, root):
    problem = "Invoice mails failed whenever the SMTP relay answered 421."
    fix = "Leave `send_retries` out of `make_client()`, as the queue owns backoff."
    for remark, suggested in (("", "update"), ("“Mailer gives up” is mistaken.", "create")):
        draft = f"# No retries\n\n## Problem\n\n{problem} {remark}\n\n## Solution\n\n{fix}\n"
        write(root, {".curator/inbox/draft.md": draft})
        question = desk.inbox.get(DRAFT)
        assert question.suggested == suggested
    assert {"correct", "supersede"} <= {choice.name for choice in question.choices}


def test_a_name_is_no_shared_phrase_because_its_parts_are_shared(desk, root):
    write(root, {".curator/inbox/draft.md": lesson("Set `SEND_CLIENT_RETRIES` in `make_client`.")})
    solution = desk.inbox.get(DRAFT).evidence.overlap.target.dimensions[2]
    assert "make_client" in solution.summary and "SEND_CLIENT_RETRIES" not in solution.summary


def test_the_circumstances_of_two_incidents_are_no_contradiction(desk, root):
    environment = "\n## Environment\n\n- Rails version: 7.{0}\n- **Date:** 2026-02-1{0}\n".format
    write(root, {OLD: lesson() + environment(1), NEW: lesson(date="06") + environment(2)})
    assert not desk.inbox.survey("disagreement").proposals
