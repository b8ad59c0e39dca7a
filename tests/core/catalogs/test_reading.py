import codecs

import pytest

from tests.core.catalogs.shelves import (
    buckets,
    catalog,
    catalog_path,
    chosen,
    domain,
    item,
    item_path,
    select,
    shelve,
    unmatched,
)

MALFORMED = {
    "empty": "",
    "no front matter": "# Title\n\nProse.\n",
    "empty front matter": "---\n---\n",
    "a list": "---\n- one\n- two\n---\n",
    "unclosed": "---\nartifact: knowledge-catalog\n",
    "broken": "---\nartifact: knowledge-catalog\nload_phase: [plan\n---\n",
    "binary": b"\x89PNG\0\0\0\x01\xff\xfe",
}


@pytest.mark.parametrize("segment", [None, "", "null", "~", "[]"])
def test_an_absent_or_null_list_is_empty(root, segment):
    shelve(root, domain("team/a", segment=segment))
    assert chosen(root, "domain") == {"team/a"}


def test_a_scalar_is_a_list_split_at_commas(root):
    shelve(root, catalog("t/a", load_phase="review, plan", knowledge_items="x,y"))
    shelve(root, item("t/a/x"), item("t/a/y"))
    assert chosen(root) == {"t/a", "t/a/x", "t/a/y"}


def test_values_flags_names_and_references_ignore_case_and_spaces(root):
    fields = {"artifact": "Knowledge-Catalog", "load_phase": "[' PLAN ']", "mandatory": "Required"}
    shelve(
        root,
        unmatched("t/a", stack="[Java]", needs="[' T/b ']", knowledge_items="[GUIDE]", **fields),
        item("t/a/Guide", needs="[t/b]"),
        unmatched("t/B"),
    )
    selection = select(root, " Technical ", phase="Plan ", capabilities=" JAVA ,", grouper="T")
    assert buckets(selection) == dict.fromkeys(["t/a", "t/a/Guide", "t/B"], "required")


def test_keys_are_exact(root):
    shelve(root, catalog("t/a", Status="removed", depends_on="[t/b]"), unmatched("t/b"))
    assert chosen(root) == {"t/a"}


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
    ],
)
def test_how_a_file_was_saved_changes_nothing(root, save):
    files = unmatched("t/a", stack="[café]", knowledge_items="[x]") | item("t/a/x")
    shelve(root, {path: save(text) for path, text in files.items()})
    assert chosen(root, capabilities="café") == {"t/a", "t/a/x"}


@pytest.mark.parametrize("value", [None, "whatever"])
def test_absent_or_unknown_values_have_defaults(root, value):
    shelve(root, catalog("t/a", status=value, mandatory=value, knowledge_items="[x]"))
    shelve(root, item("t/a/x", status=value, load_scope=value))
    assert buckets(select(root)) == {"t/a": "recommended", "t/a/x": "recommended"}


def test_the_grouper_defaults_to_the_first_folder(root):
    shelve(root, catalog("t/deep/a"), catalog("t/b", grouper="u"), catalog("u/c", grouper="t"))
    assert chosen(root, grouper="t") == {"t/deep/a", "u/c"}


def test_a_file_that_does_not_say_it_is_a_catalog_is_ignored(root):
    shelve(root, catalog("t/a"), catalog("t/b", artifact=None), catalog("t/c", artifact="other"))
    assert (chosen(root), select(root).log) == ({"t/a"}, [])


def test_references_are_never_opened_as_paths(root):
    shelve(root, catalog("t/a", needs="[t/a/../b]", knowledge_items="['../b/x']"))
    shelve(root, unmatched("t/b"), item("t/b/x"))
    assert chosen(root) == {"t/a"}
    assert len(select(root).log) == 2


def test_an_unlisted_item_never_loads(root):
    shelve(root, catalog("t/a"), item("t/a/x"))
    assert chosen(root) == {"t/a"}


@pytest.mark.parametrize("content", MALFORMED.values(), ids=MALFORMED)
def test_a_malformed_file_is_skipped_and_named(root, content):
    shelve(root, catalog("t/a", knowledge_items="[bad, good]"), item("t/a/good"))
    shelve(root, {item_path("t/a/bad"): content, catalog_path("t/b"): content})
    assert chosen(root) == {"t/a", "t/a/good"}
    assert select(root).log == [
        f"[WARN] malformed frontmatter: {item_path('t/a/bad')}",
        f"[WARN] malformed frontmatter: {catalog_path('t/b')}",
    ]


def test_a_listed_item_without_a_file_is_skipped_and_named_once(root):
    shelve(root, catalog("t/a", knowledge_items="[gone, gone]"))
    assert chosen(root) == {"t/a"}
    assert select(root).log == [f"[WARN] missing knowledge item: {item_path('t/a/gone')}"]


def test_paths_are_spelled_as_on_disk_and_sorted_by_code_point(root):
    shelve(root, catalog("t/a", knowledge_items="[zed, guide]"), catalog("t/Z"), catalog("t/a-b"))
    shelve(root, item("t/a/zed"), item("t/a/Guide"))
    assert select(root).paths("recommended") == [
        catalog_path("t/Z"),
        catalog_path("t/a-b"),
        item_path("t/a/Guide"),
        catalog_path("t/a"),
        item_path("t/a/zed"),
    ]
