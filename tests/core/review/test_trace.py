import pytest

from curator.core.review import trace
from curator.core.store.changeset import ChangeSet, FileChange
from curator.core.text.source import Source


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize("last", ["", "no line end"])
def test_a_large_file_leaves_the_trace_that_a_small_one_would(monkeypatch, end, last):
    old = [f"line {number} of the café{end}" for number in range(900)]
    new = [f"first{end}", *old[:300], *old[304:700], f"added{end}", *old[700:]]
    before, after = ("".join([*lines, last]).encode() for lines in (old, new))
    changes = ChangeSet([FileChange("fleet.md", before, after)])
    (compared,) = trace.traces(changes)
    monkeypatch.setattr(trace, "_MOST_BYTES_COMPARED", 0)
    assert list(trace.traces(changes)) == [compared]
    assert (compared.lines, len(compared.edits)) == (898 + bool(last), 3)
    assert compared.reverted(Source.decode(after, "fleet.md")) == before
