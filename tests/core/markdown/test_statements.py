import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curator.core.markdown.document import Document
from curator.core.markdown.fences import fences
from curator.core.markdown.header_edits import extend_list, set_field
from curator.core.markdown.header_repair import repaired
from curator.core.markdown.inline import without_emphasis
from curator.core.markdown.statements import outermost, statements, table_rows
from tests.sweeps import examples


def read(text):
    return statements(Document.of(text))


def texts(text):
    return [statement.text for statement in read(text)]


def test_a_bullet_is_whole_and_knows_where_it_stands():
    bullet = "- Pin each\n  image.\n  - By digest\n\n  | a |\n\n  ```\n- no bullet\n  ```"
    found = read(f"# Ops\n## Images\nAlways:\n\n{bullet}\n- Scan it.\n\nDone.\n")
    _, pin, scan, done = outermost(found)
    assert (pin.whole, pin.start, pin.own_stop, pin.stop) == (bullet, 4, 6, 13)
    nested = [statement for statement in found if statement.parent is pin]
    assert [statement.kind for statement in nested] == ["item", "table", "code"]
    assert nested[0].context == ["Ops", "Images", "Always:", "Pin each\n  image."]
    assert (scan.lead_in, done.lead_in) == ("Always:", "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- A.\n<!-- old\n- B.\n\n- C.\n-->\n- D. <!-- why -->", ["A.", "D."]),
        ("- A. <!-- old\n- B.\n-->\n- C.", ["A.", "C."]),
        ("- A.\n  <!--\n  - B.\n  -->\n  - C.", ["A.", "C."]),
        ("- Never deploy\n  <!-- why? -->\n  on Fridays.", ["Never deploy\n  on Fridays."]),
        ("Never use ~~a\nor b~~ c\nin tests.", ["Never use c\nin tests."]),
        ("<!-- note --> A.", ["A."]),
        ("<!--\n```\n-->\nA.", ["A."]),
        ("{/* A.\n\nB. */}\nC {/* x */} D.", ["C D."]),
        ("%%\nA.\n\nB.\n%%\nC %%x%% D.", ["C D."]),
        ("- ~~A.~~\n  - B.\n- Wait ~~30~~ 60 s.\n- ~~C\n  D.~~", ["Wait 60 s."]),
        ("1. A.\n2. **~~B.~~**\n3. C.", ["A.", "C."]),
        ("~~Never:~~\n\n- A.\n\nB.\n\n- C.", ["B.", "C."]),
        ("import X from './x';\nimport {\n  Y,\n} from 'y';\n\nA.", ["A."]),
        ("@AGENTS.md\n@docs/style.md\nA.", ["A."]),
        (":::tip Caching\nA.\n:::\n\n{% raw %}\n{{< note >}}", ["Caching", "A."]),
        ("> [!NOTE]\n> A.", ["> A."]),
        ('<Tabs>\n<Tab value="a">\nA.\n</Tab>\n</Tabs>', ["A."]),
        ('+++\ntitle = "T"\n+++\nA.', ["A."]),
    ],
)
def test_what_is_never_a_statement(text, expected):
    assert texts(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Open with `<!--` and close with `-->`.",
        "```\n<!-- a --> ~~b~~ %% c %%\n```",
        "Use 50%% of a and 20%% of b.",
        "It takes ~~5 s.",
        r"Write \<!-- and -->.",
        "import duties are paid from the deposit.",
        "@maria reviews every release.",
        "<table>\n<tr>\n<td>a</td>\n</tr>\n</table>",
    ],
)
def test_what_only_looks_hidden_stays(text):
    assert texts(text) == [text]


def test_a_stray_opener_does_not_reach_an_arrow_in_later_code():
    assert texts("Type <!-- first.\n\nA.\n\n```\na --> b\n```")[:2] == ["Type <!-- first.", "A."]


def test_a_block_holds_all_of_a_comment_that_opens_in_it():
    assert [block.stop for block in Document.of("- A. <!--\n\n- B.\n-->\n- C.").blocks] == [4, 5]


def test_a_whole_bullet_has_no_trace_of_a_struck_out_child():
    assert read("- A.\n  - ~~B.~~\n  - C.")[0].whole == "- A.\n  - C."


def test_rows_keep_their_empty_cells_and_escaped_bars():
    (table,) = read("| | b |\n|---|:-:|\n| x \\| y | |")
    assert list(table_rows(table)) == [(0, ["", "b"]), (2, ["x \\| y", ""])]


def test_fences_are_found_at_any_depth():
    lines = ["- a", "  ````Mermaid", "  ```", "  ````", "``` a ` b", "~~~"]
    assert list(fences(lines)) == [("mermaid", range(1, 4)), ("", range(5, 6))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**Define `__iter__`** and __len__", "Define `__iter__` and __len__"),
        ("__Two words__, *one* and _more_", "Two words, one and more"),
        ("Match **/*.py and src/**/x, `**kw`, `**b`", "Match **/*.py and src/**/x, `**kw`, `**b`"),
        ("max_pool_size is 2 * 3 * 4", "max_pool_size is 2 * 3 * 4"),
    ],
)
def test_without_emphasis_leaves_names_alone(text, expected):
    assert without_emphasis(text) == expected


TOML = '+++\ntitle = "A #1" # why\ndraft = false\ntags = [\n  "a",\n]\n\n[extra]\nn = 1\n+++\nB.\n'


def test_a_toml_header_is_read_and_edited_as_toml():
    document = Document.of(TOML)
    header = document.fields
    assert (document.title, header.text("draft"), document.body) == ("A #1", "false", "B.")
    edits = [set_field(header, "title", 'x"'), set_field(header, "n", "2")]
    after = document.source.edited([*edits, extend_list(header, "tags", ["b"])]).decode()
    expected = {"title": 'x"', "draft": False, "tags": ["a", "b"], "n": "2", "extra": {"n": 1}}
    assert tomllib.loads(after.split("+++")[1]) == expected
    assert "# why" in after


@pytest.mark.parametrize(("closing", "lines"), [("+++\n", [1]), ("", [0, 1])])
def test_a_broken_toml_header_is_reported_and_costs_no_other_field(closing, lines):
    document = Document.of(f'+++\ntitle = Bare words\nstatus = "accepted"\n{closing}\nB.\n')
    assert [fault.line for fault in document.fields.faults] == lines
    assert document.fields.values == {"title": "Bare words", "status": "accepted"}
    assert repaired(document) == document.source.data


LINES = ["", "# H", "- a", "  - b", "- ", "c:", "```", "  ```", "| d |", "<!--", "e <!--", "--> f"]
LINES += ["~~g", "h~~", "- ~~i~~", "%%", ":::j k", "<l>", "+++", "---", "• m", "    n"]


@settings(max_examples=examples(300))
@given(st.lists(st.sampled_from(LINES), max_size=12))
def test_statements_are_in_order_and_inside_their_blocks(lines):
    done = 0
    for found in read("\n".join(lines)):
        assert done <= found.start < found.own_stop <= found.stop <= found.block.stop
        assert found.text.strip() and found.whole.strip()
        done = found.own_stop


@pytest.mark.parametrize("mark", ["a <!-- ", "a {/*\n", "~~a~~ ", "<a ", "- ", " ", "**a ", "_a "])
def test_floods_of_one_mark_are_read_to_the_end(mark):
    assert without_emphasis(texts(f"{mark * 5_000}\n\nEnd.")[-1]) == "End."
    assert without_emphasis(f"{mark * 500}End.").endswith("End.")
