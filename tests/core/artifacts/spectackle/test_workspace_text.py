from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given

from curator.core.artifacts import Artifact, Provenance, fold_into, marshal, new_entry
from curator.core.artifacts.spectackle import (
    highest_rule_number,
    spec_addition,
    spec_entries,
    work_addition,
    work_entries,
)
from curator.core.problems import BadInput
from tests.core.artifacts.samples import GOLDENS, entries, expected, golden, seeded

ROW = Provenance("a")
DAY = date(2026, 2, 3)
FOLDERS = {
    "billing": ["", "api"],
    "ledger": ["", "store/sql"],
    "notify": [""],
    "quirks": ["", "cli"],
}


def rule(text, **fields):
    return new_entry("rule", text=text, sources=[ROW], **fields)


def decision(**fields):
    return new_entry("adr", question="abc", decision="yes", sources=[ROW], **fields)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("name", FOLDERS)
def test_workspaces_extract_to_the_goldens(name, line_end):
    source, found = f"example.com/{name}", []
    for folder in FOLDERS[name]:
        for file, read in (("spec.md", spec_entries), ("work.md", work_entries)):
            path = GOLDENS / name / folder / ".spectackle" / file
            if path.exists():
                text = "\ufeff" + golden(path).replace("\n", line_end)
                found += read(text, file, Provenance(source, folder))
    assert marshal(Artifact((source,), tuple(found))) == golden(f"expected/{name}.md")


def test_origins_are_the_heading_lines():
    spec = spec_entries(golden("billing/.spectackle/spec.md"), "spec.md", ROW)
    work = work_entries(golden("billing/.spectackle/work.md"), "work.md", ROW)
    assert [entry.origins[0].line for entry in spec + work] == [6, 11, 16, 5, 25]


@pytest.mark.parametrize("schema", ["v0", "v2"])
def test_another_schema_is_neither_read_nor_added_to(schema):
    text = f"---\nschema: {schema}\n---\n"
    with pytest.raises(BadInput, match=schema):
        work_entries(text, "work.md", ROW)
    with pytest.raises(BadInput, match=schema):
        spec_addition(text, "spec.md", [rule("a")])


def test_a_new_spec_file():
    prose = new_entry("intent", prose="p", sources=[ROW])
    added = spec_addition("", "spec.md", [prose, rule("a", rationale="b\nc"), decision()], 8)
    assert added.text == (
        "---\nschema: v1\nprefix: KB\n---\n\n## notes\np\n\n## KB-009\na\n\nRationale: b c\n"
    )
    assert spec_addition("", "spec.md", [prose]).text == "---\nschema: v1\n---\n\n## notes\np\n"
    assert spec_addition("", "spec.md", []).text == ""


def test_a_new_work_file():
    entry = decision(context="a\n\nstatus: b", options=["yes", "no"])
    assert work_addition("", "work.md", [entry], DAY).text == (
        "---\nschema: v1\n---\n\n## ADR-0BA7816BF8F01CFEA000000000 abc\n"
        "kind: adr\nstate: done\ncreated: 2026-02-03\n"
        "context: a\n  \n  status: b\ndecision: yes\n\noption: yes\noption: no\n"
    )


def test_additions_follow_the_files_numbers_and_line_ends():
    added = spec_addition("## KB-041\r\nold", "spec.md", [rule("two\nlines"), rule("new")])
    assert added.text == "\r\n\r\n## KB-042\r\nnew\r\n"
    assert highest_rule_number(["## KB-007 {applies: a}\n", "## API-900\n## KB-12\n"]) == 12


def test_refusals_name_the_entry():
    spec = spec_addition("", "spec.md", [rule("Rationale: first"), rule("## KB-001")])
    work = work_addition("", "work.md", [decision(status="superseded")], DAY)
    assert (spec.text, work.text, len(spec.refused)) == ("", "", 2)
    assert "'Rationale: first'" in str(spec.refused[0])
    assert "ba7816bf8f01cfea ('abc')" in str(work.refused[0])


def fold(new_entries):
    spec, work = golden("notify/.spectackle/spec.md"), golden("notify/.spectackle/work.md")
    to_spec = spec_addition(spec, "spec.md", new_entries)
    to_work = work_addition(work, "work.md", new_entries, DAY)
    after = spec_entries(spec + to_spec.text, "spec.md", ROW)
    after += work_entries(work + to_work.text, "work.md", ROW)
    return after, to_spec.added + to_work.added


def test_a_second_fold_adds_nothing():
    after, added = fold(fold_into(expected("notify"), expected("quirks")).entries)
    assert len(added) == 10
    assert fold_into(Artifact(entries=after), expected("quirks")).entries == ()


@seeded
@given(entries())
def test_whatever_is_added_extracts_again_and_disturbs_nothing(entry):
    def meanings(found):
        return sorted((one.identity, one.substance) for one in found)

    after, added = fold([replace(entry, status="")])
    assert meanings(after) == meanings(expected("notify").entries + added)
