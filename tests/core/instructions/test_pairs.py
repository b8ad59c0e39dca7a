import pytest

from curator.core.workflows.judging import Selection
from tests.core.instructions.asking import answer, findings, questions
from tests.models import ScriptedModel
from tests.support import open_desk, write
from tests.teams import start

LINT = "- Run the linter before every commit.\n"
TABS = "- {} use tabs for indentation in Python files.\n"
RECORD = "# Tabs\n\nStatus: {}\n\n## Context\n\nWe argued.\n\n## Decision\n\n" + TABS.format(
    "Never"
)


def test_the_narrower_of_two_repeats_is_dropped_and_the_saving_told(root):
    write(root, {"AGENTS.md": LINT, "web/AGENTS.md": f"- Keep components small.\n{LINT}"})
    assert findings(root) == [("repeated-rule", "web/AGENTS.md", 2)]
    assert "Saves about" in answer(root, "shorten").notes[0]
    assert (root / "web/AGENTS.md").read_text() == "- Keep components small.\n"


def test_a_reminder_in_a_long_file_is_left_alone_but_a_slip_is_not(root):
    prose = "Components keep their state close to where it is shown. " * 60
    write(root, {"AGENTS.md": f"## Basics\n\n{LINT}\n{prose}\n\n## Commits\n\n{LINT}"})
    assert findings(root) == []
    write(root, {"AGENTS.md": f"{LINT}{LINT}\n{prose}\n"})
    assert findings(root) == [("repeated-rule", "AGENTS.md", 2)]


def test_a_passage_in_two_files_is_left_to_the_person(root):
    passage = LINT + TABS.format("Never") + "- Never log street addresses.\n"
    passage += "- Always store money as whole cents.\n"
    write(root, {"AGENTS.md": passage, "web/AGENTS.md": passage})
    assert questions(root, "shorten")[0].suggested == "reword"


def test_one_of_three_stays(root):
    write(root, {"AGENTS.md": LINT * 3})
    answer(root, "shorten")
    assert (root / "AGENTS.md").read_text() == LINT


@pytest.mark.parametrize(
    "files",
    [
        {"a/AGENTS.md": LINT, "b/AGENTS.md": LINT},
        {"AGENTS.md": LINT, "CLAUDE.md": f"See AGENTS.md.\n\n{LINT}"},
        {"AGENTS.md": f"## Apps\n\n### Web\n\n{LINT}\n### Worker\n\n{LINT}"},
        {"AGENTS.md": "- Tools are defined in `src/tools/`.\n- Jobs are defined in `src/`.\n"},
        {"a/AGENTS.md": TABS.format("Always"), "b/AGENTS.md": TABS.format("Never")},
        {"AGENTS.md": TABS.format("Always"), "docs/adr/0001-tabs.md": RECORD.format("superseded")},
    ],
)
def test_what_is_needed_in_both_places_is_left_alone(root, files):
    write(root, files)
    assert findings(root) == []


def test_a_contradiction_is_named_on_both_lines_and_no_side_is_suggested(root):
    write(root, {"AGENTS.md": TABS.format("Always") + LINT, "web/AGENTS.md": TABS.format("Never")})
    assert [path for _, path, _ in findings(root)] == ["AGENTS.md", "web/AGENTS.md"]
    assert questions(root, "opposed")[0].suggested == "reword"
    answer(root, "opposed", "keep-2")
    assert (root / "AGENTS.md").read_text() == LINT


def test_a_live_decision_outranks_an_instruction(root):
    record = RECORD.format("accepted")
    write(root, {"AGENTS.md": TABS.format("Always") + LINT, "docs/adr/0001-tabs.md": record})
    assert answer(root, "opposed").changes.paths == ["AGENTS.md"]
    assert (root / "AGENTS.md").read_text() == LINT


def test_a_model_finds_what_the_words_do_not_show(root):
    text = "- Use pnpm for all.\n\n```sh\nnpm install -D x\n```\n\n- Run npm ci first.\n"
    write(root, {"AGENTS.md": text})
    assert findings(root) == []

    def opposed(item):
        against = [item.number("npm install"), item.number("npm ci")]
        match = {"texts": [item.number("pnpm")], "against": against, "reason": "Two managers."}
        return {"matches": [match | {"relation": "opposed"}]}

    judging = open_desk(root).judging
    judging.run(ScriptedModel(opposed), Selection(kind="opposed"), lambda *_: None)
    (question,) = questions(root, "opposed")
    assert (question.opinion.reason, len(question.evidence.spots)) == ("Two managers.", 3)
    answer(root, "opposed", "fine")
    assert findings(root) == []


def test_a_branch_hears_of_its_new_repeat_once_and_not_after_it_is_called_fine(root):
    start(root, {"AGENTS.md": LINT})
    write(root, {"AGENTS.md": f"{LINT}- Always run the linter before you commit.\n"})
    assert [finding.line for finding in open_desk(root).check_branch("main")] == [2]
    answer(root, "shorten", "fine")
    assert open_desk(root).check_branch("main") == []


def test_a_list_is_not_cut_for_the_items_that_another_list_has_too(root):
    shared = "Before a release:\n\n- Never skip the database migration tests.\n"
    own = "- Always tag the commit that was built.\n"
    write(root, {"CLAUDE.md": shared, "web/CLAUDE.md": shared + own})
    assert findings(root) == []
    write(root, {"web/CLAUDE.md": shared})
    assert findings(root) == [("repeated-rule", "web/CLAUDE.md", 3)]
