import pytest

from tests.learnings import CACHE_TEXT, NOTES
from tests.made_up import token
from tests.support import contents, write

DRAFT = "# Pushes fail\r\n\r\nThe push worked with {} instead.\r\n"


def test_several_files_are_proposed_and_a_bad_one_stops_no_other(curator, root, tmp_path):
    write(tmp_path, {"a.md": NOTES, "b.md": "", "c.md": CACHE_TEXT})
    ran = curator("-C", root, "propose", *(tmp_path / f"{name}.md" for name in "abc"), "--json")
    assert ran.status == 1
    assert [one["status"] for one in ran.json] == ["waiting", "failed", "waiting"]
    assert len(list(root.glob(".curator/inbox/*.md"))) == 2


def test_a_trivial_draft_is_announced_as_a_skip(curator, root, tmp_path):
    write(tmp_path, {"hi.md": "hi\n"})
    assert (
        "learning:hi  skip. It is too trivial"
        in curator("-C", root, "propose", tmp_path / "hi.md").out
    )


@pytest.fixture(params=["utf-8", "utf-16"])
def encoding(request):
    return request.param


@pytest.fixture
def propose(curator, root, tmp_path, encoding):
    (tmp_path / "draft.md").write_bytes(DRAFT.format(token()).encode(encoding))
    return lambda *flags: curator("-C", root, "propose", tmp_path / "draft.md", *flags)


@pytest.mark.parametrize("flags", [(), ("--json",), ("--dry-run",)])
def test_a_credential_is_refused_and_never_printed(propose, root, flags):
    ran = propose(*flags)
    assert (ran.status, contents(root)) == (1, {})
    assert "line 3 seems to hold a GitHub token" in ran.err and "--credentials mask" in ran.err
    assert token()[4:12] not in ran.out + ran.err


@pytest.mark.parametrize(
    ("how", "left"), [("mask", "[REDACTED]"), ("keep", token())], ids=["mask", "keep"]
)
def test_a_credential_can_be_masked_or_kept(propose, root, encoding, how, left):
    assert propose("--credentials", how).status == 0
    assert contents(root) == {".curator/inbox/pushes-fail.md": DRAFT.format(left).encode(encoding)}
