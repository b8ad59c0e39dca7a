import pytest

from tests.made_up import token
from tests.support import contents

DRAFT = "# Pushes fail\r\n\r\nThe push worked with {} instead.\r\n"


@pytest.fixture(params=["utf-8", "utf-16"])
def encoding(request):
    return request.param


@pytest.fixture
def propose(curator, root, tmp_path, encoding):
    (tmp_path / "draft.md").write_bytes(DRAFT.format(token()).encode(encoding))
    return lambda *flags: curator("-C", root, "propose", tmp_path / "draft.md", *flags)


@pytest.mark.parametrize("flags", [(), ("--json",), ("--dry-run",)])
def test_it_is_refused_and_never_printed(propose, root, flags):
    ran = propose(*flags)
    assert (ran.status, contents(root)) == (1, {})
    assert "line 3 seems to hold a GitHub token" in ran.err and "--credentials mask" in ran.err
    assert token()[4:12] not in ran.out + ran.err


@pytest.mark.parametrize(
    ("how", "left"), [("mask", "[REDACTED]"), ("keep", token())], ids=["mask", "keep"]
)
def test_it_can_be_masked_or_kept(propose, root, encoding, how, left):
    assert propose("--credentials", how).status == 0
    assert contents(root) == {".curator/inbox/pushes-fail.md": DRAFT.format(left).encode(encoding)}
