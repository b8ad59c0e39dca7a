from tests.core.graph.shop import DOUBLE_CHARGE, build, built, names
from tests.support import contents


def choices(desk):
    return [choice.name for choice in desk.inbox.get("concept:retries").choices]


def test_the_wiki_is_a_choice_only_where_there_is_one(root):
    desk = built(root)
    assert choices(desk) == ["promote", "merge", "skip"]
    (root / "knowledge-base").mkdir()
    assert choices(desk) == ["promote", "merge", "wiki", "skip"]


def test_a_concept_goes_into_the_wiki_with_evidence_and_indexes(root):
    desk = built(root)
    (root / "knowledge-base").mkdir()
    before, topics = contents(root), names(desk.graph.current())
    page, *others = desk.inbox.decide("concept:retries", "wiki", {"area": "money"}).changed
    assert "/money/" in page
    assert "never take the money twice" in (root / page).read_text()
    assert any(DOUBLE_CHARGE in (root / p).read_text() for p in others if "evidence" in p)
    assert any("indexes/" in path for path in others)
    assert [finding for finding in desk.wiki.check() if finding.severity == "error"] == []
    graph = desk.graph.build().graph
    assert f"wiki_page:{page}" in graph.nodes
    assert sorted(names(graph)) == sorted([*topics, "Indexes and evidence"])
    desk.history.undo()
    assert contents(root) == before


def test_merging_into_a_wiki_page_follows_the_wikis_format(root):
    desk = built(root)
    (root / "knowledge-base").mkdir()
    page = desk.inbox.decide("concept:backoff", "wiki").changed[0]
    build(desk)
    desk.inbox.decide("concept:payments", "merge", {"target": page})
    assert "refunded to the card" in (root / page).read_text()
    assert "wiki" not in [
        c.name for c in desk.inbox.get("concept:retries", {"target": page}).choices
    ]
    assert "More on" not in (root / page).read_text()
    assert [finding for finding in desk.wiki.check() if finding.severity == "error"] == []
