import json
import re

from tests.core.wiki.wikis import EXPORT, PRD, lay_out
from tests.support import contents, write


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


def test_a_verdict_says_whether_anyone_looked(curator, desk, root, tmp_path):
    write(tmp_path, {"prd.md": PRD + "\n## Doors\n\nThey lock.\n\n## Lifts\n\nThey stop.\n"})
    call = ("-C", root, "wiki", "evolve", tmp_path / "prd.md")
    keys = curator(*call, "--json").json["waiting"]
    curator("-C", root, "decide", keys[0], "accept")
    curator(*call, "--yes")
    ledger = desk.inbox.ledger()
    assert [ledger.standing(key)[0].via for key in keys] == ["command", "yes", "yes"]


def test_a_run_that_was_decided_claim_by_claim_is_undone_at_once(curator, root, tmp_path):
    write(tmp_path, {"prd.md": PRD})
    for key in curator("-C", root, "wiki", "evolve", tmp_path / "prd.md", "--json").json["waiting"]:
        assert curator("-C", root, "decide", key, "accept").status == 0
    group = re.search(r"\[(wiki-\w+)\]", curator("-C", root, "log").out)[1]
    assert curator("-C", root, "undo", "--group", group).status == 0
    assert [path for path in contents(root) if "-stm/" not in path] == []


def test_two_records_with_one_number_fail_check_until_they_are_renumbered(curator, desk, root):
    record = "---\ntype: organizational\nstatus: accepted\n---\n\n# ADR-007: {}\n".format
    lay_out(desk, {f"decisions/ADR-007-{name}.md": record(name) for name in ("cache", "queue")})
    ran = curator("-C", root, "check")
    assert (ran.status, "`curator wiki renumber` fixes this" in ran.out) == (1, True)
    moved = [{"from": "decisions/ADR-007-queue.md", "to": "decisions/ADR-008-queue.md"}]
    assert curator("-C", root, "wiki", "renumber", "-n", "--json").json["renumbered"] == moved
    assert "→ decisions/ADR-008-queue.md" in curator("-C", root, "wiki", "renumber").out
    assert curator("-C", root, "check").status == 0


def test_a_note_s_credential_is_refused_or_masked(curator, root, tmp_path):
    secret = "ghp" + "_" + "k3Jq9Zx7LmW2vB8nR5tYc4Hd6Fs1Ga0PeUo"
    write(tmp_path, {"prd.md": f"{PRD}\nThe export job signs in with {secret} every night.\n"})
    evolve = ("-C", root, "wiki", "evolve", tmp_path / "prd.md")
    assert (curator(*evolve).status, contents(root)) == (1, {})
    assert curator(*evolve, "--credentials", "mask").status == 0
    written = b"".join(contents(root).values())
    assert (secret.encode() in written, b"signs in with" in written) == (False, True)
