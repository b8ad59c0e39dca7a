import json

from tests.core.wiki.wikis import EXPORT, PRD
from tests.support import write


def test_evolve_prints_the_summary_block_and_index_the_install_prompt(curator, root, tmp_path):
    write(tmp_path, {"prd.md": PRD})
    ran = curator(
        "-C", root, "wiki", "evolve", tmp_path / "prd.md", "--yes", "--kb-root", "My Wiki"
    )
    block = ran.out.partition("```knowledge-brain-summary\n")[2].partition("```")[0].splitlines()
    assert (ran.status, block[:2]) == (0, ["kb_root: My Wiki/", "kb_namespace: my-wiki"])
    assert block[-3:] == [
        'install_command: ""',
        "index_skills_installed: n/a",
        "open_questions: []",
    ]
    ran = curator("-C", root, "wiki", "index", "--kb-root", "My Wiki")
    assert "index_skills_installed: awaiting" in ran.out
    assert ran.out.count("sh 'My Wiki/_skills/install-skills.sh'") == 2


def test_a_waiting_run_is_decided_and_closed(curator, root, tmp_path):
    write(tmp_path, {"prd.md": PRD})
    waiting = curator("-C", root, "wiki", "evolve", tmp_path / "prd.md", "--json").json["waiting"]
    assert curator("-C", root, "show", waiting[0], "--json").json["evidence"]["action"] == "create"
    assert curator("-C", root, "decide", waiting[0], "accept-all").status == 0
    closed = curator("-C", root, "wiki", "evolve", "--json").json
    assert (closed["cycle_status"], closed["pages_created"]) == ("resumed-complete", 1)
    assert curator("-C", root, "wiki", "evolve").status == 2


def test_an_edited_plan_is_handed_back(curator, root, tmp_path):
    write(tmp_path, {"prd.md": PRD})
    call = ("-C", root, "wiki", "evolve", tmp_path / "prd.md")
    plan = curator(*call, "--dry-run", "--json").json
    plan["claims"][0]["text"] = "Exports hold 500 rows at most."
    write(tmp_path, {"plan.json": json.dumps(plan)})
    assert curator(*call, "--plan", tmp_path / "plan.json", "--yes").status == 0
    assert (
        "- Exports hold 500 rows at most. [^E-001]"
        in (root / "knowledge-base" / EXPORT).read_text()
    )


def test_unusable_input_and_a_root_outside_are_refused(curator, root, tmp_path):
    write(tmp_path, {"empty.md": "", "prd.md": PRD})
    ran = curator("-C", root, "wiki", "evolve", tmp_path / "empty.md", "--json")
    assert (ran.status, ran.json["cycle_status"]) == (2, "failed-empty-input")
    assert "empty.md: is empty" in ran.err
    ran = curator(
        "-C", root, "wiki", "evolve", tmp_path / "prd.md", "--kb-root", "../out", "--json"
    )
    assert (ran.status, ran.json["error"]["code"]) == (2, "bad-kb-root")
