import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curator.core.markdown import document as documents
from curator.core.markdown.blocks import open_fence
from curator.core.markdown.document import Document
from curator.core.markdown.header_edits import extend_list, set_field
from curator.core.markdown.header_repair import repaired
from curator.core.markdown.links import local_links, markdown_link, retargeted
from curator.core.problems import BadInput
from curator.core.text.sentences import sentence_spans
from curator.core.text.terms import count_terms
from tests.sweeps import examples

LINES = [
    *["", "---", "...", "# T", "## S", "===", "- i", "  - `x` y", "\t- t", "  ```", "```", "~~~"],
    *[
        "<!--",
        "-->",
        "| c |",
        "text",
        "a: [b",
        "a: b: c",
        "title: x #1",
        "b:",
        "]",
        " c: 'd",
        "a+: |",
    ],
]


def test_blocks_and_sections():
    text = "# T #\n<!-- a\n# b -->\nSub\n---\n- i\n\n  more\n\n| c |\n\n***\n````\n```\n# no\n"
    document = Document.of(text)
    kinds = ["heading", "comment", "heading", "item", "table", "rule", "code"]
    assert [block.kind for block in document.blocks] == kinds
    assert [section.title for section in document.sections[-1].lineage()] == ["Sub", "T"]
    assert open_fence(document.blocks[-1]) == "````"


@settings(max_examples=examples(400))
@given(st.booleans(), st.lists(st.sampled_from(LINES), max_size=12))
def test_every_line_is_in_one_block_and_no_repair_loses_a_word(has_header, lines):
    document = Document.of("\n".join(["---", "k: v"] * has_header + lines), "a.md")
    covered = [n for block in document.blocks for n in range(block.start, block.stop)]
    covered += range(document.fields.opening, document.fields.end)
    assert len(covered) == len(set(covered))
    assert all(n in covered for n, line in enumerate(document.lines) if line.strip())
    assert document.title
    assert re.findall(rb"\w+", repaired(document)) == re.findall(rb"\w+", document.source.data)


def test_only_local_links_outside_code_count():
    document = Document.of(
        "[a](../b/y.md#fix) ![b](<c d.png>) [c](e(1).md 'T') [w](https://example.com) [s](#s)\n"
        "`[x](gone.md)` ``a ` [x](gone.md)``\n\n[d]: /f%20g.md\n\n```\n[x](gone.md)\n```\n"
    )
    found = [link.resolve("a/x.md") for link in local_links(document)]
    assert found == ["b/y.md", "a/c d.png", "a/e(1).md", "f g.md"]


def test_a_moved_link_keeps_its_part_and_query():
    document = Document.of("[a](y.md#fix) [k](k.md) [b](y.md?plain=1#L2) `[c](y.md)`")
    moved = retargeted(document, lambda link: "zz.md" if link.resolve("x.md") == "y.md" else None)
    assert moved == {0: "[a](zz.md#fix) [k](k.md) [b](zz.md?plain=1#L2) `[c](y.md)`"}


@pytest.mark.parametrize(
    "path", ["b/c d(1)#?%.md", "a/全\u3000角\xa0.md", "a/re:try.md", "a/`x`.md"]
)
def test_a_link_that_curator_writes_leads_to_its_file(path):
    (link,) = local_links(Document.of(markdown_link("[x]\n\n(y)", path, "a/x.md")))
    assert link.resolve("a/x.md") == path


def test_a_document_past_the_limit_is_refused_by_name():
    with pytest.raises(BadInput, match=r"a\.md: is larger than 5 MB"):
        Document.decode(b"a" * (documents.MAX_BYTES + 1), "a.md")


# At this size, a scan that starts again at each mark takes minutes, so the test would not end.
N = 200_000
FLOODS = {
    "spaces": "a" + " " * N + "b",
    "hashes": "a" + " #" * N + "'",
    "fence": "`" * N + "a" * N + "`",
    "code spans": "](" + "a".join("`" * length for length in range(1, 900)),
    "link titles": "](a '" * (N // 4),
    "brackets": "[" * N + "](" * N,
    "quotes": "'a," * (N // 2),
    "comments": "<!--\n" * (N // 4),
}


@pytest.mark.parametrize("flood", FLOODS)
def test_floods_of_one_mark_are_read_to_the_end(flood):
    text = FLOODS[flood]
    line = text.partition("\n")[0]
    document = Document.of(f"---\na: {line}\nz: last\n---\n{text}\n\n[end](end.md)\n")
    assert [link.target for link in local_links(document)][-1] == "end.md"
    for edit in (set_field(document.fields, "a", "x"), extend_list(document.fields, "a", ["x"])):
        assert b"z: last" in document.source.edited(filter(None, [edit]))
    assert b"z: last" in repaired(document)
    assert Document.of(f"---\nz: last\n{line}\n---\n").fields.text("z").startswith("last")
    assert sentence_spans(text) and count_terms(f"{text} pool")["pool"] == 1
