import pytest
from hypothesis import given
from hypothesis import strategies as st

from curator.core.catalogs.assets import Catalog
from curator.core.catalogs.library import Library
from curator.core.catalogs.matching import Matcher
from curator.core.catalogs.request import Request
from curator.core.catalogs.shelf import Shelf
from curator.core.markdown.document import Document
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

RANKS = ["required", "recommended", "optional"]


def cycle(folder):
    return f"[WARN] cycle detected in knowledge depends-on: {catalog_path(folder)}"


def skip(folder, dependency):
    return f"[SKIP] {item_path(folder)}: depends-on not satisfied ({dependency})"


def select_in_memory(files):
    catalogs = [Catalog(p, Document.of(text).fields) for file in files for p, text in file.items()]
    return Library(Shelf(catalogs, []), Matcher()).select(Request(include_optional=True))


def test_a_dependency_is_active_whatever_it_says_of_itself(root):
    shelve(root, catalog("t/a", needs="[u/b, u/c]"), unmatched("u/c", mandatory="required"))
    shelve(root, domain("u/b", mandatory="optional", segment="[other]"))
    assert buckets(select(root, grouper="t")) == dict.fromkeys(["t/a", "u/b", "u/c"], "recommended")


@pytest.mark.parametrize(
    "dependency",
    [
        {},
        {catalog_path("t/b"): "no front matter"},
        unmatched("t/b", artifact=None),
        unmatched("t/b", status="deprecated", needs="[t/c]"),
        catalog("t/b", status="removed", needs="[t/c]"),
    ],
)
def test_an_unusable_dependency_is_named_and_its_dependent_stays(root, dependency):
    shelve(root, catalog("t/a", needs="[t/b]"), dependency, unmatched("t/c"))
    selection = select(root, include_optional=True)
    assert buckets(selection) == {"t/a": "recommended"}
    assert f"[WARN] unresolved knowledge depends-on: {catalog_path('t/a')} (t/b)" in selection.log


@pytest.mark.parametrize("top", ["t/a", "t/z"])
def test_a_promotion_is_passed_on_in_any_file_order(root, top):
    shelve(root, catalog(top, mandatory="required", needs="[t/m]"), unmatched("t/n"))
    shelve(root, catalog("t/m", needs="[t/n]", knowledge_items="[x]"))
    shelve(root, item("t/m/x", mandatory="optional"))
    assert buckets(select(root)) == dict.fromkeys([top, "t/m", "t/m/x", "t/n"], "required")


def test_a_diamond_is_no_cycle(root):
    shelve(root, catalog("t/a", needs="[t/b, t/c]"), unmatched("t/d"))
    shelve(root, unmatched("t/b", needs="[t/d]"), unmatched("t/c", needs="[t/d]"))
    assert (len(chosen(root)), select(root).log) == (4, [])


def test_only_active_catalogs_on_a_cycle_are_named(root):
    shelve(root, catalog("t/a", needs="[t/b]"), unmatched("t/b", needs="[t/c]"))
    shelve(root, unmatched("t/c", needs="[t/b, t/d]"), unmatched("t/d", needs="[t/d]"))
    shelve(root, unmatched("t/inactive", needs="[t/inactive]"))
    assert chosen(root) == {"t/a", "t/b", "t/c", "t/d"}
    assert select(root).log == [cycle("t/b"), cycle("t/c"), cycle("t/d")]


def test_a_chain_may_be_longer_than_the_stack():
    ring = [unmatched(f"t/{n}", needs=f"[t/{(n + 1) % 1500}]") for n in range(1500)]
    selection = select_in_memory([catalog("t/top", needs="[t/0]"), *ring])
    assert (len(selection.paths("recommended")), len(selection.log)) == (1501, 1500)


nodes = st.tuples(st.booleans(), st.sampled_from(RANKS), st.sets(st.integers(0, 6), max_size=3))


@given(st.lists(nodes, min_size=7, max_size=7))
def test_any_graph_gives_the_buckets_and_cycles_of_its_closure(graph):
    reach = [set(edges) for _, _, edges in graph]
    for _ in graph:
        reach = [found.union(*(reach[n] for n in found)) for found in reach]
    expected = {}
    for n in range(7):
        above = [rank for m, (hit, rank, _) in enumerate(graph) if hit and n in {m, *reach[m]}]
        if above:
            expected[f"t/{n}"] = min(above, key=RANKS.index)

    selection = select_in_memory(
        (catalog if hit else unmatched)(f"t/{n}", mandatory=rank, needs=[f"t/{m}" for m in edges])
        for n, (hit, rank, edges) in enumerate(graph)
    )

    assert buckets(selection) == expected
    cycles = [cycle(f"t/{n}") for n in range(7) if n in reach[n] and f"t/{n}" in expected]
    assert [line for line in selection.log if "[WARN]" in line] == cycles


def test_a_stage_item_is_tested_on_the_axis_of_the_request_alone(root):
    shelve(
        root,
        catalog("t/a", needs="[t/b]"),
        domain("t/b", load_phase="[plan]", knowledge_items="[by-phase, by-stage, bare]"),
        item("t/b/by-phase", load_scope="stage", load_phase="[plan]"),
        item("t/b/by-stage", load_scope="stage", lifecycle_stage="[story]"),
        item("t/b/bare", load_scope="stage"),
    )
    assert chosen(root) == {"t/a", "t/b", "t/b/by-phase"}
    assert chosen(root, "domain") == {"t/b", "t/b/by-stage"}


def test_an_item_pulls_in_and_promotes_nothing(root):
    shelve(root, catalog("t/a", mandatory="required", knowledge_items="[x, y]"))
    shelve(root, item("t/a/x", needs="[t/b]"), item("t/a/y", needs="[t/c]"))
    shelve(root, catalog("t/b"), unmatched("t/c"))
    assert buckets(select(root)) == {"t/a": "required", "t/a/x": "required", "t/b": "recommended"}
    assert select(root).log == [skip("t/a/y", "t/c")]


def test_items_that_need_each_other_load_together(root):
    shelve(root, catalog("t/a", knowledge_items="[x, y]"))
    shelve(root, item("t/a/x", needs="[t/a/y]"), item("t/a/y", needs="[t/a/x]"))
    assert (chosen(root), select(root).log) == ({"t/a", "t/a/x", "t/a/y"}, [])


@pytest.mark.parametrize(
    "fields", [{"status": "deprecated"}, {"status": "removed"}, {"load_scope": "stage"}]
)
def test_drops_cascade_and_name_the_first_dependency_unmet_at_the_end(root, fields):
    shelve(root, catalog("t/a", knowledge_items="[x, y, z]"), item("t/a/z", **fields))
    shelve(root, item("t/a/x", needs="[t/a, t/a/y, t/gone]"), item("t/a/y", needs="[t/a/z]"))
    selection = select(root, include_optional=True)
    assert selection.paths("recommended") == [catalog_path("t/a")]
    assert selection.log == [skip("t/a/x", "t/a/y"), skip("t/a/y", "t/a/z")]


def test_an_item_of_two_catalogs_appears_once_in_the_higher_bucket(root):
    shelve(root, catalog("t/a", knowledge_items="[b/x]"), item("t/a/b/x"))
    shelve(root, catalog("t/a/b", mandatory="required", knowledge_items="[x]"))
    assert buckets(select(root))["t/a/b/x"] == "required"
