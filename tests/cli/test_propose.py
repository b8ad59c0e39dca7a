from tests.learnings import CACHE_TEXT, NOTES
from tests.support import write


def test_several_files_are_proposed_and_a_bad_one_stops_no_other(curator, root, tmp_path):
    write(tmp_path, {"a.md": NOTES, "b.md": "", "c.md": CACHE_TEXT})
    ran = curator("-C", root, "propose", *(tmp_path / f"{name}.md" for name in "abc"), "--json")
    assert ran.status == 1
    assert [one["status"] for one in ran.json] == ["waiting", "failed", "waiting"]
    assert len(list(root.glob(".curator/inbox/*.md"))) == 2


def test_a_trivial_draft_is_announced_as_a_skip(curator, root, tmp_path):
    write(tmp_path, {"hi.md": "hi\n"})
    assert "learning:hi  skip. It fails" in curator("-C", root, "propose", tmp_path / "hi.md").out
