import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curator.core.markdown.carrying import appending, carry
from curator.core.markdown.document import Document
from curator.core.markdown.links import (
    UNLINK,
    all_links,
    link_to,
    local_links,
    plain_text,
    retargeted,
)
from tests.sweeps import examples

# As written, repointed from `old one.md` to `new.md`, and unlinked.
FORMS = [
    ("[a](old%20one.md)", "[a](new.md)", "a"),
    ("[a](<old one.md#fix>)", "[a](<new.md#fix>)", "a"),
    ('[a](./old%20one.md?plain=1 "It (also)")', '[a](new.md?plain=1 "It (also)")', "a"),
    ("[a [b] `c]`](old%20one.md 'T')", "[a [b] `c]`](new.md 'T')", "a [b] `c]`"),
    ("[wrapped\ntext](old%20one.md)", "[wrapped\ntext](new.md)", "wrapped\ntext"),
    ("~~[a](old%20one.md)~~", "~~[a](new.md)~~", "~~a~~"),
    ("![a](old%20one.md)", "![a](new.md)", "a"),
    ("[![a](old%20one.md)](k.md)", "[![a](new.md)](k.md)", "[a](k.md)"),
    ("[![a](k.png)](old%20one.md)", "[![a](k.png)](new.md)", "![a](k.png)"),
    ("[a][R] [r]\n\n[r]: <old one.md> 'T'", "[a][R] [r]\n\n[r]: <new.md> 'T'", "a r\n\n"),
    ("[r][]\n\n[r]: old%20one.md#x", "[r][]\n\n[r]: new.md#x", "r\n\n"),
    ("a [[1]]\n\n[1]: <old one.md>", "a [[1]]\n\n[1]: <new.md>", "a [1]\n\n"),
    ("[[old one]]", "[[new]]", "old one"),
    ("![[old one#Fix|a]]", "![[new#Fix|a]]", "a"),
    ("| [[old one\\|a]] |", "| [[new\\|a]] |", "| a |"),
    ('<a id="i" href="old one.md#x">a</a>', '<a id="i" href="new.md#x">a</a>', "a"),
    ("x<IMG src='old%20one.md'>", "x<IMG src='new.md'>", "x"),
    ("x[^1]\n\n[^1]: [a](old%20one.md)", "x[^1]\n\n[^1]: [a](new.md)", "x[^1]\n\n[^1]: a"),
]


def repointed(text, path, name):
    document = Document.of(text, "x.md")
    lines = retargeted(
        document,
        lambda link: path if link.resolve("x.md") == "old one.md" else None,
        lambda link: name if link.path == "old one" else None,
    )
    return "\n".join(lines.get(n, line) for n, line in enumerate(document.lines))


@pytest.mark.parametrize(("text", "moved", "unlinked"), FORMS)
def test_every_form_is_repointed_and_unlinked(text, moved, unlinked):
    assert repointed(text, "new.md", "new") == moved
    assert repointed(text, UNLINK, UNLINK) == unlinked


@pytest.mark.parametrize(
    "text",
    [
        "`[a](x.md)` and ``a ` [[x]]``",
        "a `wrapped\n[a](x.md)` span",
        "text <!-- [a](x.md)\n[[x]] --> {/* [a](x.md) */} %% [[x]] %%",
        "- item\n\n  ````\n  ```\n  [a](x.md)\n  ````",
        "- item\n    - child\n      ~~~\n      [a](x.md)\n      ~~~",
        "> ```\n> [a](x.md)\n> ```",
        "\\[a](x.md) rows[i][j] [undefined] - [x] done",
        "<img src={logo}> <a href='{{ url }}'>a</a> Vec<std::string>",
    ],
)
def test_code_comments_and_mere_brackets_are_no_links(text):
    assert all_links(Document.of(text)) == []


def test_a_stray_backtick_hides_no_link_of_the_next_item():
    document = Document.of("- a ` b\n  - [c](c.md) ` d\n\n[e](e\\_f.md) <https://x.org> [g](#g)")
    found = [(link.line, link.resolve("x.md")) for link in local_links(document)]
    assert found == [(1, "c.md"), (3, "e_f.md")]


def test_plain_text_keeps_the_words_and_the_code():
    text = "See [a](x.md), [b][r], [[p#q]], <https://x.org> [^1] and `[c](y.md)` in m[i][j]."
    assert plain_text(text) == "See a, b, p, https://x.org and `[c](y.md)` in m[i][j]."


def test_a_link_out_of_the_workspace_stays_outside():
    assert link_to("../other/x.md", "docs/a.md") == "../../other/x.md"


PIECES = [*"[]()<>`!\\|#\n ", "[[", "]]", "](a.md)", "[r]", "[^1]", "\n[r]: a.md\n", "<a href=a>"]


@settings(max_examples=examples(300), derandomize=True)
@given(st.lists(st.sampled_from([*PIECES, "</a>", "word"]), max_size=14).map("".join))
def test_any_text_can_be_unlinked_and_repointed_in_place(text):
    document = Document.of(text, "x.md")
    for target in (UNLINK, "z.md"):
        lines = retargeted(document, lambda _, new=target: new, lambda _, new=target: new)
        assert set(lines) <= set(range(len(document.lines)))
    assert len(plain_text(text)) <= len(text)


ORIGIN = Document.of(
    "Body.\n\n[^1]: Measured in [the lab][lab].[^why]\n    Twice.\n\n    And again.\n"
    "[^why]: See above.[^1]\n\n[lab]: ../lab.md 'Lab'\n[RFC]: https://x.org/rfc\n[unused]: u.md\n",
    "docs/a/from.md",
)


def moved(text, into, **options):
    return carry([text], ORIGIN, Document.of(into, "docs/to.md"), **options)


def test_a_statement_takes_its_footnotes_and_what_they_need():
    texts, lines = moved("Slow.[^1]", "# To\n")
    assert texts == ["Slow.[^1]"]
    assert lines == [
        "[lab]: lab.md 'Lab'",
        "[^why]: See above.[^1]",
        "[^1]: Measured in [the lab][lab].[^why]",
        *["    Twice.", "", "    And again."],
    ]


def test_labels_that_clash_are_renamed():
    texts, lines = moved("[rfc], [it][RFC] [rfc][].[^1]", "A[^1] [rfc]\n\n[^1]: Ours.\n[^2]: Too.")
    assert texts == ["[rfc][RFC-2], [it][RFC-2] [rfc][RFC-2].[^3]"]
    assert {"[RFC-2]: https://x.org/rfc", "[^why]: See above.[^3]"} <= set(lines)


def test_a_definition_that_is_there_already_is_used():
    assert moved("[a][rfc]", "[spec]: https://x.org/rfc") == (["[a][spec]"], [])


def test_relative_links_lead_where_they_did():
    text = "- [a](b.md#c) [d](/d.md) [e](#e) [f](f/) <img src='i.png'>\n  ```\n  [g](g.md)\n  ```"
    assert moved(text, "").texts == [
        "- [a](a/b.md#c) [d](/d.md) [e](a/from.md#e) [f](a/f/) <img src='a/i.png'>\n"
        "  ```\n  [g](g.md)\n  ```"
    ]
    assert moved("[e](#e)", "", origin_stays=False).texts == ["[e](#e)"]


def test_definitions_are_not_put_into_an_unclosed_fence():
    document = Document.of("Text.\n```\ncode\n")
    after = document.source.edited(appending(document, ["[a]: b.md"]))
    assert after == b"Text.\n\n[a]: b.md\n\n```\ncode\n"
