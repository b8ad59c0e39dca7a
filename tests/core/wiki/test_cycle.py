import json
import shutil

import pytest

from curator.core.problems import BadInput
from curator.core.wiki.passages import CitedPassage
from curator.core.wiki.runs import checkpoints
from tests.core.wiki.wikis import (
    EXPORT,
    KB,
    PRD,
    UPDATE,
    evolve,
    held,
    lay_out,
    page,
    text,
    wiki_files,
)
from tests.support import SAMPLE, contents, open_desk, write


def stm(root, name):
    return json.loads((root / checkpoints.FOLDER / name).read_text())


def test_a_first_note_makes_a_cited_and_indexed_page(desk, root):
    summary = evolve(desk, PRD).fields()
    assert (summary["cycle_status"], summary["pages_created"]) == ("complete", 1)
    assert summary["evidence_added"] == ["E-001"]
    assert len(summary["indexes_updated"]) == 8
    assert "- An invoice export stops at 500 rows. [^E-001] (2026-03-02)" in text(root, EXPORT)
    assert "source_type: prd\ndate: 2026-03-02" in text(root, "evidence/E-001.md")
    assert "500" not in text(root, "evidence/E-001.md")
    assert desk.wiki.check() == []
    checkpoint = stm(root, f"runs/{summary['session_id']}/checkpoint.json")
    assert (checkpoint["last_completed_step"], checkpoint["next_step"]) == (10, "done")
    assert stm(root, "current-session.json")["active_session"] is None


def test_a_later_note_corrects_restates_asks_and_links(desk, root):
    evolve(desk, PRD)
    summary = evolve(desk, UPDATE).fields()
    written = text(root, EXPORT)
    assert summary["contradictions"] == 2
    assert summary["open_questions"] == ["Should exports be signed?"]
    assert "An invoice export stops at 500 rows." not in held(desk)
    assert 'Superseded: "An invoice export stops at 500 rows." [^E-001] (2026-03-02)' in written
    assert "Reason: one says 500, the other 2,000 (Billing notes). [^E-002]" in written
    assert written.count("credit notes") == 1
    assert "credit notes. [^E-001][^E-002]" in written
    assert "- affected-by ← [[decisions/ADR-001-invoice-export]]" in written
    assert "- relates-to ← [[areas/general/knowledge/refunds]]" in written
    assert "500 rows" not in text(root, "indexes/product-index.md")
    assert desk.wiki.check() == []


def test_a_second_reversal_supersedes_the_first_record(desk, root):
    evolve(desk, PRD)
    evolve(desk, UPDATE)
    evolve(desk, "We decided to deliver the export by email.")
    assert "status: superseded" in text(root, "decisions/ADR-001-invoice-export.md")
    assert "supersedes: ADR-001" in text(root, "decisions/ADR-002-invoice-export.md")
    assert desk.wiki.check() == []


def test_an_older_note_only_disputes_and_a_newer_one_ends_the_dispute(desk, root):
    evolve(desk, PRD)
    evolve(desk, "Date: 2025-01-01\n\nAn invoice export stops at 100 rows.")
    assert "status: uncertain" in text(root, EXPORT)
    assert "An invoice export stops at 500 rows." in held(desk)
    evolve(desk, UPDATE)
    assert "status: current" in text(root, EXPORT)
    assert "100 rows" in text(root, EXPORT).partition("## Change Log")[2]


def test_the_same_note_twice_changes_nothing(desk, root):
    evolve(desk, PRD)
    before = wiki_files(root)
    for yes in (True, False):
        again = evolve(desk, PRD, yes=yes)
        assert (again.status, again.operation, again.fields()["pages_created"]) == (
            "complete",
            None,
            0,
        )
    assert wiki_files(root) == before


@pytest.mark.parametrize(
    "note",
    [
        b"",
        b" \n\t\n",
        b"asdfgh qwrtpz xkcdvb zzzzz",
        b"!!! ### 12 34 $$$",
        b"\x00\x01\x02",
        b"# Title\n",
    ],
)
def test_unusable_input_writes_no_page_and_says_so(desk, root, note):
    summary = evolve(desk, note)
    assert summary.status == "failed-empty-input"
    assert "no page was written" in summary.open_questions[0]
    assert stm(root, f"runs/{summary.session}/state.json")["cycle_phase"] == "failed-empty-input"
    assert not (root / KB).exists()


class Killed(BaseException):
    pass


def test_killed_before_each_checkpoint_a_run_resumes_to_the_same_wiki(
    desk, root, tmp_path, monkeypatch
):
    lay_out(desk, {EXPORT: page("Invoice export", "An invoice export stops at 500 rows.")})
    start, save = shutil.copytree(root, tmp_path / "start"), checkpoints.Run._save
    unbroken = evolve(desk, UPDATE)
    for step in range(11):

        def dying(run, name, content, step=step):
            if run.step == step + 1 or (name == "state.json" and run.step == 10):
                raise Killed
            return save(run, name, content)

        broken = open_desk(shutil.copytree(start, tmp_path / f"killed-{step}"))
        with monkeypatch.context() as patched, pytest.raises(Killed):
            patched.setattr(checkpoints.Run, "_save", dying)
            evolve(broken, UPDATE)
        assert checkpoints.Run.active(broken.workspace).step == step
        resumed = evolve(open_desk(broken.workspace.root), UPDATE)
        assert (resumed.status, resumed.tally) == ("resumed-complete", unbroken.tally)
        assert wiki_files(broken.workspace.root) == wiki_files(root)


def test_a_dry_run_writes_nothing_and_its_plan_gives_the_same_wiki(desk, root):
    evolve(desk, PRD)
    before = contents(root)
    preview = evolve(desk, UPDATE, dry_run=True)
    assert contents(root) == before
    evolve(desk, UPDATE, plan=preview.to_json())
    assert all((root / change.path).read_bytes() == change.after for change in preview.changes)


def test_a_plan_replaces_the_heuristics_and_still_waits_for_verdicts(desk):
    claims = [
        {
            "text": "Accountants export monthly.",
            "action": "create",
            "page": "personas/accountant.md",
        },
        {
            "text": "They may want XML.",
            "action": "update",
            "page": "personas/accountant.md",
            "cited": False,
        },
    ]
    (waiting,) = evolve(desk, PRD, yes=False, plan={"claims": claims}).waiting
    desk.inbox.decide(waiting, "accept")
    assert desk.wiki.base().pages["personas/accountant.md"].beliefs[1].text == "They may want XML."
    assert held(desk, "personas/accountant.md") == ["Accountants export monthly."]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"page": "../../elsewhere.md"}, "a page's path"),
        ({"page": "areas/a/../../../x.md"}, "a page's path"),
        ({"page": "evidence/E-001.md"}, "a page's path"),
        ({"page": "areas/general/knowledge/absent.md"}, "which is not a page"),
        ({"action": "create"}, "which exists"),
        ({"action": "correct", "belief": "Never said."}, "word for word"),
        ({"action": "overwrite"}, "one of update"),
        ({"types": ["gossip"]}, "`types`"),
        ({"quote": "Made up."}, "not in the note"),
        ({"text": 7}, "`text`"),
        ({"txet": "x"}, "Did you mean text"),
        ({"links": [{"rel": "likes", "target": EXPORT}]}, "`rel`"),
    ],
)
def test_a_faulty_plan_is_refused_by_claim(desk, root, change, cause):
    lay_out(desk, {EXPORT: page("Invoice export", "It is a CSV file.")})
    before = wiki_files(root)
    with pytest.raises(BadInput, match="claim 1") as error:
        evolve(
            desk,
            UPDATE,
            plan={"claims": [{"text": "A claim.", "action": "update", "page": EXPORT} | change]},
        )
    assert cause in str(error.value)
    assert wiki_files(root) == before


def test_a_hand_edited_page_keeps_its_form_and_loses_no_uncited_claim(desk, root):
    source = page("Invoice export", "An invoice export stops at 500 rows.").replace(
        "status:", "owner: billing\nstatus:"
    )
    source = source.replace(
        "\n\n## Related", "\n- Somebody thinks so.\n\n## Own notes\n\nKeep me.\n\n## Related"
    )
    lay_out(desk, {EXPORT: b"\xef\xbb\xbf" + source.replace("\n", "\r\n").encode()})
    evolve(desk, "An invoice export now stops at 900 rows.".encode("utf-16"))
    data = (root / KB / EXPORT).read_bytes()
    assert data.startswith(b"\xef\xbb\xbf") and data.count(b"\n") == data.count(b"\r\n")
    assert b"owner: billing" in data and b"Keep me." in data
    assert b"Somebody thinks so." in data.partition(b"## Open Questions")[2]
    assert desk.wiki.check() == []


def test_markup_in_a_note_cannot_forge_links_or_citations(desk):
    evolve(desk, "# Exports\n\nExports use [[nowhere]] and [a guide](gone.md) for rows.[^E-099]\n")
    assert desk.wiki.check() == []
    assert held(desk, "areas/general/knowledge/exports.md") == [
        "Exports use nowhere and a guide for rows."
    ]


def test_a_broken_page_stops_no_note(desk, root):
    write(root / KB, {EXPORT: "---\ntitle: [Invoice export\n---\n", "personas/x.md": b"\x00\x01"})
    assert evolve(desk, PRD).status == "complete"
    assert text(root, EXPORT) == "---\ntitle: [Invoice export\n---\n"


def test_passages_become_a_page_once(desk):
    passages = [CitedPassage("Retries reuse the key.", "docs/a.md", "Keys")]
    changes = desk.wiki.add_passages("Idempotency keys", passages)
    assert changes.paths[0] == f"{KB}/areas/general/knowledge/idempotency-keys.md"
    desk.history.apply(changes, "Add")
    assert desk.wiki.check() == []
    assert not desk.wiki.add_passages("Other", passages, page=changes.paths[0])


def test_the_sample_is_sound_and_has_a_contradiction_waiting():
    desk = open_desk(SAMPLE)
    assert desk.wiki.check() == []
    assert len(desk.wiki.base().pages) == 20
    assert [p.reason for p in desk.inbox.survey("contradiction").proposals] == [
        "The void window grew from 14 to 28 days."  # from the sample's stored answers
    ]
