import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from curator.core.markdown.document import Document
from curator.core.markdown.header_edits import extend_list, set_field
from curator.core.markdown.header_repair import cut_short, repaired, stacked
from tests.sweeps import examples

VALUES = st.text(st.characters(codec="utf-8")) | st.text("a'\"\\#:,[]{}-? \n\x85\u2028")


def headed(header):
    return Document.of(f"---\n{header}\n---\nBody\n", "a.md")


def edited(document, edit):
    return document.source.edited([edit]).decode()


@pytest.mark.parametrize(
    "text",
    [
        "\n\n---\nTitle: A\n---\n",
        "# Heading\n\n---\ntitle: A\n---\n",
        "<!-- note -->\n---\ntitle: A\n...\n",
        "--- \n# note\n404: missing\non: push\ntitle: A\n---\n",
        "---\n$schema: x\ntitle: A\n---\n",
        "---\nog:type: x\ntitle: A\n---\n",
        "---\n  title: A\n  b: c\n---\n",
    ],
)
def test_a_header_is_found_however_it_is_placed(text):
    document = Document.of(text)
    assert (document.title, document.fields.faults) == ("A", ())


@pytest.mark.parametrize("text", ["", "---", "---\nProse.\n---\n", "# A\n\n---\n\nNote: b\n"])
def test_a_rule_is_no_header(text):
    assert Document.of(text).header is None


def test_values_stay_as_written():
    assert headed("a: no\nb: 1.10\nc: 2026-13-45").fields.items(*"abc") == [
        "no",
        "1.10",
        "2026-13-45",
    ]


@pytest.mark.parametrize(
    ("field", "cause"),
    [
        ("a:\n  - `make dev` hangs", "quote"),
        ("a: [x, y", "never closed"),
        ("a: When: migrating", "quote"),
        ("a:\n\t- x", "tab"),
        ("a: [&x [y], *x]", "`a`"),
        ("a: " + "[" * 30_000 + "]" * 30_000, "`a`"),
        ("a: \x07", "control character"),
    ],
    ids=lambda value: value[:20],
)
def test_one_bad_field_is_named_and_costs_no_other(field, cause):
    header = headed(f"title: A\n{field}\nz: last").fields
    (fault,) = header.faults
    assert cause in fault.cause and fault.line in header.spans["a"]
    assert header.items("title", "z") == ["A", "last"] and "a" in header


@pytest.mark.parametrize("body", ["## Part\n", "# Title\n\nProse.\n", "Prose.\n"])
def test_an_unclosed_header_does_not_swallow_the_body(body):
    document = Document.of(f"---\ndate: 1\n\n{body}\nMore.\n\n---\n")
    assert "never closed" in document.fields.faults[0].cause
    assert body in document.body
    assert body in edited(document, set_field(document.fields, "date", "x"))


def test_a_title_keeps_the_tail_that_yaml_drops():
    document = headed("title: Retry bug from PR #41 returns")
    assert document.title == "Retry bug from PR #41 returns"
    assert list(cut_short(document.fields)) == [(1, "#41 returns")]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("A: 1  # don't", "A: x  # don't"),
        ("a: 'p # q' # r", "a: 'x' # r"),
        ('a: "p"', 'a: "x"'),
        ("a: >\n  p\n\n  q\n# note\nb: 1", "a: x\n# note\nb: 1"),
        ("a: 1\nog:title: p\nc++: q", "a: x\nog:title: p\nc++: q"),
        ('a: 1\n"k (y)": p', 'a: x\n"k (y)": p'),
        ("a: 1\nstray words", "a: x\nstray words"),
        ("  a: 1\n  b: 2", "  a: x\n  b: 2"),
        ("  b: 2", "  b: 2\n  a: x"),
    ],
)
def test_setting_a_field_keeps_its_style_and_all_else(old, new):
    document = headed(old)
    assert edited(document, set_field(document.fields, "a", "x")) == headed(new).source.text


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("a: [p] # note", "a: [p, x] # note"),
        ("a: []", "a: [x]"),
        ("a:", "a: [x]"),
        ("a: p, q", "a: p, q, x"),
        ("a:\n- p", "a:\n- p\n- x"),
        ("a:\n  # note\n  - p", "a:\n  # note\n  - p\n  - x"),
        ("a: [\n  p,\n]", "a: [\n  p,\n  x,\n]"),
        ("b: 1", "b: 1\na: [x]"),
        *[(odd, None) for odd in ("a: [p, q", "a: p[0]", "a: p # [q]", "a: |\n  - p", "a: {p: q}")],
    ],
)
def test_a_list_grows_in_its_own_style_or_not_at_all(old, new):
    document = headed(old)
    edit = extend_list(document.fields, "a", ["x"])
    assert (edit and edited(document, edit)) == (new and headed(new).source.text)


@settings(max_examples=examples(300))
@given(st.sampled_from(["p", "'p'", '"p" # c', "[p]", "\n  - p"]), VALUES)
def test_any_value_reads_back_and_changes_no_other(old, value):
    document = headed(f"a: {old}\nz: last")

    def read_back(edit):
        lines = Document.of(edited(document, edit)).lines
        return yaml.load("\n".join(lines[1:-2]), yaml.BaseLoader)

    assert read_back(set_field(document.fields, "a", value)) == {"a": value, "z": "last"}
    if old.endswith(("]", "- p")):
        grown = read_back(extend_list(document.fields, "a", [value]))
        assert grown == {"a": ["p", value], "z": "last"}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("a:\n  - `make` hangs", 'a:\n  - "`make` hangs"'),
        ("a: PR #41 returns", 'a: "PR #41 returns"'),
        ("a: [p, q", "a: [p, q]"),
        ("a: [@p, q]", 'a: ["@p", "q"]'),
        ("a: [p] or [q]", 'a: "[p] or [q]"'),
        ('a: "p" or "q"', 'a: "\\"p\\" or \\"q\\""'),
        ("a: 'it's'", 'a: "it\'s"'),
        ("a:\n\t- p", "a:\n  - p"),
        ("a: 1\n---\n---\nb: 2", "a: 1\nb: 2"),
        *[(kept, kept) for kept in ('a: "p', "a: |+\n  - PR #41", "a:\n  - |\n    - PR #41")],
    ],
)
def test_repairs_do_only_what_the_writer_must_have_meant(old, new):
    assert repaired(headed(old)) == repaired(headed(new)) == headed(new).source.data


def test_stacked_headers_that_disagree_are_found_and_left():
    document = headed("a: 1\n---\n---\na: 2")
    assert stacked(document.fields).values == {"a": "2"}
    assert repaired(document) == document.source.data


def test_a_repair_keeps_the_encoding_and_line_ends():
    broken = Document.decode("\r\n---\r\na: é\r\n\r\n# T".encode("utf-16"), "a.md")
    assert repaired(broken) == "---\r\na: é\r\n---\r\n\r\n# T".encode("utf-16")
