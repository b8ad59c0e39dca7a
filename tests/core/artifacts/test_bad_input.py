import pytest

from curator.core.artifacts import parse
from curator.core.problems import BadInput
from tests.core.artifacts.samples import HEADER, golden

RULE = HEADER + "\n## rule 0\n"
RESOLUTION = HEADER + "\n## resolution adr 0\n"


@pytest.mark.parametrize(
    ("text", "code", "line", "cause"),
    [
        ("\ufeff \n", "empty", 1, "empty"),
        ("# Notes\n", "not-an-artifact", 1, "front matter"),
        ("---\nschema: v1\n", "truncated", 1, "never closes"),
        (HEADER.replace("v1", "v0"), "wrong-schema", 2, "v0"),
        (HEADER.replace("v1", "v12"), "newer-schema", 2, "v12 is newer"),
        ("---\n---\n", "wrong-schema", 1, "no schema"),
        (HEADER.replace("knowledge", "spec"), "not-an-artifact", 3, "spec"),
        (HEADER.replace("[]", "a"), "wrong-shape", 4, "`sources` must be a list"),
        (RULE, "truncated", 7, "nothing follows"),
        (RULE + "text: a\ncount: a: b\n", "bad-yaml", 9, "bad YAML"),
        (RULE + "text: 'a", "bad-yaml", 8, "cut short"),
        (RULE + "text: a\nprose: \0\n", "bad-yaml", 9, "U+0000"),
        (RULE + "text: a\ntext: b\n", "bad-yaml", 9, "twice"),
        (RULE + "text: &a a\nprose: *a\n", "bad-yaml", 9, "aliases"),
        (RULE + "text: a\n" + HEADER, "bad-yaml", 10, "curator merge"),
        (RULE + "x: " + "[" * 50 + "]" * 50, "bad-yaml", 8, "50 levels"),
        (RULE + "Just a sentence.\n", "wrong-shape", 8, "name: value"),
        (RULE + "text: [a]\n", "wrong-shape", 8, "`text` must be text"),
        (RULE + "count: many\n", "wrong-shape", 8, "whole number"),
        (RULE + "sources:\n  - a\n", "wrong-shape", 9, "an item of `sources`"),
        (RULE + "<<<<<<< ours\n", "git-conflict", 8, "conflict marks"),
        (RESOLUTION + "losers: []\n", "wrong-shape", 8, "`winner`"),
        (RESOLUTION + "winner: {count: 1}\nround: 0\n", "wrong-shape", 9, "`round`"),
    ],
)
def test_bad_input_names_the_place_and_the_cause(text, code, line, cause):
    with pytest.raises(BadInput) as raised:
        parse(text, "fleet.md")
    error = raised.value
    assert (error.code, error.path, error.line) == (code, "fleet.md", line)
    assert cause in error.message


def test_fifty_levels_are_read():
    assert parse(RULE + "text: a\nx: " + "[" * 49 + "]" * 49, "a.md").entries[0].text == "a"


@pytest.mark.parametrize("end", ["", "\n"])
def test_a_brief_hand_written_entry_is_not_taken_for_a_cut(end):
    assert parse(RULE + "text: abc" + end, "a.md").entries[0].key == "ba7816bf8f01cfea"


@pytest.mark.parametrize("name", ["billing", "resolved-2"])
def test_a_cut_in_mid_line_is_refused_unless_it_follows_a_dir(name):
    text = golden(f"expected/{name}.md")
    for end in range(text.index("## "), len(text)):
        last_line = text[:end].rpartition("\n")[2]
        if last_line and not last_line.lstrip().startswith("dir: "):
            with pytest.raises(BadInput):
                parse(text[:end], "a.md")


@pytest.mark.parametrize("lost", ["count: 1", "sources:", "      dir: api"])
def test_a_cut_between_the_lines_of_an_entry_is_refused(lost):
    text = golden("expected/billing.md")
    cut = text[: text.rindex(lost)] + ("sources:\n" if lost == "sources:" else "")
    with pytest.raises(BadInput, match="cut short"):
        parse(cut, "a.md")


def test_fewer_sources_than_counted_are_a_cut_only_in_mid_line():
    text = golden("expected/untidy.roundtrip.md")
    assert parse(text, "a.md").entries[-1].count == 9
    with pytest.raises(BadInput, match="end it with a newline if it is whole"):
        parse(text[:-2], "a.md")
