from tests.core.catalogs.shelves import catalog, catalog_path, item, item_path, shelve
from tests.support import SAMPLE, open_desk

A = catalog_path("t/a")


def found(desk):
    return [(f.path, f.line, f.code, f.severity) for f in desk.catalogs.check()]


def test_the_sample_and_an_empty_workspace_are_clean(desk):
    assert found(open_desk(SAMPLE)) == found(desk) == []


def test_malformed_files_are_named_with_line_and_cause(root, desk):
    shelve(root, catalog("t/a", scope="[shared"), {item_path("t/a/x"): b"\0\1\2\xff"})
    assert found(desk) == [
        (A, 5, "malformed-frontmatter", "error"),
        (item_path("t/a/x"), 1, "binary-file", "error"),
    ]
    assert "the list in `scope` is never closed" in desk.catalogs.check()[0].message


def test_a_missing_item_is_reported_on_its_own_line(root, desk):
    shelve(root, catalog("t/a", knowledge_items="\n  - guide-two\n  - guide"))
    shelve(root, item("t/a/guide-two"))
    assert found(desk) == [(A, 8, "missing-item", "error")]


def test_unresolved_dependencies_of_catalogs_and_items(root, desk):
    shelve(root, catalog("t/a", needs="\n  - t/old\n  - t/postgers", knowledge_items="[x]"))
    shelve(root, catalog("t/old", status="deprecated"), catalog("t/postgres"))
    shelve(root, item("t/a/x", needs="[t/postgres, t/postgres/gone]"))
    assert found(desk) == [
        (A, 7, "unresolved-dependency", "warning"),
        (A, 8, "unresolved-dependency", "error"),
        (item_path("t/a/x"), 3, "unresolved-dependency", "error"),
    ]
    assert desk.catalogs.check()[1].message.endswith("Did you mean t/postgres?")


def test_a_cycle_is_reported_at_each_of_its_links(root, desk):
    shelve(root, catalog("t/a", needs="\n  - t/c\n  - t/b"), catalog("t/b", needs="[t/a]"))
    shelve(root, catalog("t/c"))
    assert found(desk) == [
        (A, 8, "dependency-cycle", "warning"),
        (catalog_path("t/b"), 6, "dependency-cycle", "warning"),
    ]


def test_unknown_values_say_what_they_count_as(root, desk):
    fields = {"mandatory": "must", "status": "active, removed", "stack": "{a: b}"}
    shelve(root, catalog("t/a", load_phase="[plan, deploy]", **fields))
    assert found(desk) == [(A, line, "unknown-value", "warning") for line in (4, 6, 7, 8)]
    assert desk.catalogs.check()[1].message == (
        "`mandatory` takes required, recommended or optional, not 'must'; it counts as recommended"
    )


def test_what_would_be_ignored_in_silence(root, desk):
    shelve(root, catalog("t/a", depends_on="[t/b]", knowledge_items="[x]"), item("t/a/y"))
    shelve(root, item("t/a/x", load_scope="stage"), catalog("t/b", artifact=None))
    shelve(root, catalog("t/c", load_phase=None))
    assert found(desk) == [
        (A, 6, "misspelt-field", "warning"),
        (item_path("t/a/x"), 3, "never-selected", "warning"),
        (item_path("t/a/y"), 1, "unlisted-item", "warning"),
        (catalog_path("t/b"), 1, "not-a-catalog", "warning"),
        (catalog_path("t/c"), 1, "never-selected", "info"),
    ]


def test_a_removed_catalog_may_have_lost_its_items(root, desk):
    shelve(root, catalog("t/a", status="removed", knowledge_items="[gone]", needs="[t/gone]"))
    assert found(desk) == []


def test_bad_settings_do_not_stop_the_check(root, desk):
    shelve(root, {".curator/config.toml": "not toml"}, catalog("t/a", knowledge_items="[gone]"))
    assert [code for _, _, code, _ in found(desk)] == ["bad-settings", "missing-item"]
