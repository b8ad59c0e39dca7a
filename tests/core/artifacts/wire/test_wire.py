import subprocess
import sys

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from curator.core import artifacts
from curator.core.artifacts import Artifact, Entry, EntryKind, Origin, Provenance, marshal, parse
from curator.core.artifacts.keys import content_key, norm_hash
from curator.core.artifacts.wire.fast_reader import read_canonical_entry
from curator.core.artifacts.wire.scalars import has_special
from curator.core.artifacts.wire.sections import read_yaml_entry
from curator.core.artifacts.wire.writer import _yaml, write_entry
from tests.core.artifacts.samples import (
    FRAGMENTS,
    GOLDENS,
    entries,
    expected,
    golden,
    nasty,
    nasty_artifacts,
    seeded,
)
from tests.sweeps import examples

CANONICAL = ["scalars.md", *sorted(f"expected/{p.name}" for p in (GOLDENS / "expected").iterdir())]
HERE = Origin("a.md", 1)


@pytest.mark.parametrize("name", CANONICAL)
def test_canonical_files_round_trip_however_saved(name):
    text = golden(name)
    for saved in (text, "\ufeff" + text.replace("\n", "\r\n"), text + "\n\n"):
        assert marshal(parse(saved, name)) == text


@pytest.mark.parametrize("name", ["scalars.md", "expected/open.md", "expected/resolved-1.md"])
def test_the_final_newline_may_be_missing(name):
    assert marshal(parse(golden(name).rstrip("\n"), name)) == golden(name)


def test_any_yaml_is_read_and_tidied():
    assert marshal(parse(golden("untidy.md"), "u.md")) == golden("expected/untidy.roundtrip.md")


@pytest.mark.parametrize(
    ("text", "digest"),
    [
        ("", "e3b0c44298fc1c14"),
        ("\n\nabc \t\r\n\n", "ba7816bf8f01cfea"),
        ("  abc", "1e763219e229d197"),
        ("a \r\n\r\nb", "38022fd2b8dbc5cb"),
        ("Größe", "aedc3f80989a6546"),
    ],
)
def test_norm_hash(text, digest):
    assert norm_hash(text) == digest


def test_keys_trim_white_space_but_not_separators():
    assert content_key("\xa0abc\u3000") == content_key("abc") != content_key("\x1cabc")


@seeded
@given(nasty_artifacts())
def test_any_artifact_reads_back(artifact):
    assert parse(marshal(artifact), "a.md") == artifact


@settings(seeded, max_examples=examples(300))
@given(nasty)
@example(" a\nb")
@example("a\n\n")
@example("\ta\nb")
def test_a_string_reads_back_from_every_place(value):
    rows = (Provenance(value, value),)
    entry = Entry(EntryKind.ADR, "0", context=value, options=(value,), sources=rows)
    artifact = Artifact((value,), (entry,), (artifacts.Resolution(entry, (entry,)),))
    assert parse(marshal(artifact), "a.md") == artifact


_tame = st.lists(st.sampled_from(["a", "b c", "\n", "'", ": ", "\t"]), max_size=4).map("".join)


@settings(seeded, max_examples=examples(300))
@given(entries(_tame, st.sampled_from(["", "a", "b: c"])) | entries(), st.data())
def test_the_fast_reader_agrees_with_yaml_or_gives_up(entry, data):
    body = write_entry(entry).partition("\n")[2]
    edit = st.tuples(
        st.integers(0, len(body)), st.integers(0, 2), st.sampled_from(["", *FRAGMENTS])
    )
    edited = [body[:at] + new + body[at + cut :] for at, cut, new in data.draw(st.lists(edit))]
    for text in (body, *edited):
        fast = read_canonical_entry(entry.kind, "0", text, HERE)
        assert fast is None or fast == read_yaml_entry(entry.kind, "0", text, HERE)


@seeded
@given(entries())
def test_an_entry_is_written_as_the_general_emitter_would(entry):
    assert write_entry(entry) == f"{entry.kind} {entry.key}\n{_yaml(entry.wire_fields())}"


def test_ascii_is_special_just_where_other_text_is():
    for character in map(chr, range(128)):
        assert has_special(f"e{character}") == has_special(f"é{character}")


def test_the_fast_reader_takes_ordinary_entries():
    for entry in expected("open").entries:
        body = write_entry(entry).partition("\n")[2]
        assert read_canonical_entry(entry.kind, "0", body, HERE) == entry


def test_json_has_the_wire_fields_and_origins():
    assert expected("billing").to_json()["entries"][1] == {
        "kind": "adr",
        "key": "e04f44c7ce99486b",
        "question": "Do we bill in arrears?",
        "decision": "yes",
        "status": "accepted",
        "options": ["yes", "no", "per contract"],
        "count": 1,
        "sources": [{"source": "example.com/billing", "dir": ""}],
        "origins": [{"path": "billing.md", "line": 24}],
    }


def test_every_export_exists_and_none_is_imported_early():
    assert all(callable(getattr(artifacts, name)) for name in artifacts.__all__)
    probe = "import sys, curator.core.artifacts; print('yaml' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", probe], text=True) == "False\n"
