import pytest

from tests.core.catalogs.shelves import (
    catalog,
    catalog_path,
    domain,
    item,
    item_path,
    select,
    shelve,
    unmatched,
)
from tests.support import SAMPLE


def said(selection, path):
    return [reason.text for reason in selection.outcomes[path].reasons]


@pytest.mark.parametrize("kind", ["technical", "domain"])
def test_every_asset_found_has_reasons_that_agree_with_its_bucket(kind):
    selection = select(SAMPLE, kind, capabilities="api", segment="shipping")
    files = (SAMPLE / "src/knowledge").rglob("knowledge*.md")
    assert set(selection.outcomes) == {file.relative_to(SAMPLE).as_posix() for file in files}
    for bucket, reasons in selection.outcomes.values():
        assert {reason.holds for reason in reasons} == {bucket is not None}


@pytest.mark.parametrize(
    ("files", "code"),
    [
        (domain("t/a"), "kind"),
        (catalog("t/a", load_phase="[review]"), "phase"),
        (unmatched("t/a"), "match"),
        (catalog("t/a", grouper="u"), "grouper"),
        (catalog("t/a", mandatory="optional"), "optional"),
        (catalog("t/a", status="deprecated"), "deprecated"),
        (catalog("t/a", status="removed"), "removed"),
        (catalog("t/a", artifact=None), "undeclared"),
        ({catalog_path("t/a"): ""}, "malformed"),
    ],
)
def test_what_keeps_a_catalog_out(root, files, code):
    shelve(root, files)
    assert select(root, grouper="t").outcomes[catalog_path("t/a")].obstacle == code


def test_what_keeps_an_item_out(root):
    shelve(root, catalog("t/a", knowledge_items="[missing, phase, depends-on, malformed]"))
    shelve(root, item("t/a/phase", load_scope="stage"), item("t/a/depends-on", needs="[t/b]"))
    shelve(root, {item_path("t/a/malformed"): ""}, item("t/a/unlisted"))
    shelve(root, unmatched("t/b", knowledge_items="[catalog]"), item("t/b/catalog"))
    outcomes = select(root).outcomes
    items = [path for path in outcomes if path.endswith("/knowledge.md")]
    assert len(items) == 6
    assert [outcomes[path].obstacle for path in items] == [path.split("/")[-2] for path in items]


def test_every_failed_filter_is_given_with_what_would_pass_it(root):
    shelve(root, unmatched("t/a", load_phase="[review]", stack="[postgres]", type="sql"))
    assert said(select(root), catalog_path("t/a")) == [
        "its load_phase is review, not plan",
        "it needs the capability database, postgres or sql",
    ]


def test_a_dependency_names_the_catalog_that_set_its_bucket(root):
    shelve(root, catalog("t/a", mandatory="required", needs="[t/b]"))
    shelve(root, catalog("t/b", needs="[t/c]"), unmatched("t/c"))
    selection = select(root)
    assert selection.outcomes[catalog_path("t/b")].reasons[0].code == "promoted"
    assert said(selection, catalog_path("t/c")) == [
        "t/a, which is required, depends on it through t/b"
    ]
