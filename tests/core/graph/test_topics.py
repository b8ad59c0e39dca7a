import pytest

from curator.core.graph.model import FALLBACK
from curator.core.graph.questions.reshaping import reshaped
from curator.core.graph.stages.synonyms import Name
from tests.core.graph.shop import FILES, build, built, names, page
from tests.support import open_desk, write


def graph_of(root, *pages):
    files = {f"docs/solutions/{n}.md": text for n, text in enumerate(pages)}
    return built(root, files).graph.current()


def tagged(*tags, body="x"):
    return [page("A", its, body) for its in tags]


def paths(graph):
    return {"/".join(topic.topic_path) for topic in graph.of_type("topic")}


@pytest.mark.parametrize(
    "template",
    [
        page("{TITLE}", '"{TAG_1}", payments', "Capture the whole journey, and not only its end."),
        page("Form", "payments", "{What happened?}\n\n- [The first step]\n\n**Why:** {A reason}"),
    ],
)
def test_a_template_is_no_page(root, template):
    graph = graph_of(
        root, template, template, *tagged("payments", "payments", '"{area}"', '"{area}"')
    )
    assert names(graph) == ["Payments", "Project Knowledge"]
    assert [node.path[-4:] for node in graph.of_type("wiki_page")] == [
        "2.md",
        "3.md",
        "4.md",
        "5.md",
    ]
    assert graph.of_type("claim") == []


@pytest.mark.parametrize(
    ("ours", "theirs", "is_one"),
    [
        ("auth", "authentication", True),
        ("skill eval", "skill evaluation", True),
        ("next", "next.js", True),
        ("githubprovider", "github provider", True),
        ("pdf", "pdf processing", True),
        ("auth nextjs", "next auth", True),
        ("git", "github", False),
        ("type", "typescript", False),
        ("auth", "auth cli", False),
        ("c++", "c#", False),
    ],
)
def test_synonyms(ours, theirs, is_one):
    assert Name(ours, "abcd").means(Name(theirs, "de")) == is_one


def test_a_shortening_needs_shared_files():
    assert not Name("auth", "abc").means(Name("authorization", "def"))


def test_synonyms_are_one_topic_unless_a_person_has_ruled_on_the_lesser(root):
    graph = graph_of(root, *tagged("authentication", "authentication"))
    (ruled,), desk = graph.of_type("topic"), open_desk(root)
    desk.inbox.commit(reshaped(desk.graph, desk.inbox, ruled.id, "accept", {}))
    more = tagged("auth", "auth", "auth", "auth, authentication")
    write(root, {f"docs/solutions/more-{n}.md": text for n, text in enumerate(more)})
    assert names(build(desk)) == ["Auth", "Authentication"]
    desk.inbox.reopen(f"judgment:{ruled.id}")
    graph = build(desk)
    assert [(t.name, len(graph.members(t.id))) for t in graph.of_type("topic")] == [("Auth", 6)]


def test_a_subtopic_is_seldom_spoken_of_outside_its_parent(root):
    labelled = tagged("pdf, html", "pdf, html", "pdf, ocr", "pdf, ocr", "pdf")
    others = tagged("mail", "mail", "mail", body="The body is HTML.")
    assert paths(graph_of(root, *labelled, *others)) == {"pdf", "pdf/ocr", "html", "mail"}


def test_a_label_that_its_pages_never_say_is_a_pigeonhole(root):
    pages = tagged(*["frontend_stimulus, rich-text"] * 5, body="Rich text in the frontend.")
    assert names(graph_of(root, *pages)) == ["Rich text"]


def test_a_name_may_have_an_of(root):
    pages = [f"# Single source of truth for {what}\n\nx" for what in ("prices", "roles", "hosts")]
    assert names(graph_of(root, *pages)) == ["Single source of truth"]


def test_a_page_without_a_topic_goes_to_the_one_it_speaks_of_or_links_to(root):
    strays = ["# B\n\nInvoices are late, so an invoice waits.", "# C\n\n[See](0.md)", "# D\n\nx"]
    graph = graph_of(root, *tagged("invoices", "invoices"), *strays)
    assert len(graph.members(graph.of_type("topic")[0].id)) == 4
    assert [node.name for node in graph.members(FALLBACK)] == ["D"]


def test_pages_that_share_nothing_better_get_a_broad_topic(root):
    body = "Read the documentation, then mend the documentation."
    pages = [f"# {how} documentation\n\n{body}" for how in ("Tiered", "Active", "Checked")]
    assert names(graph_of(root, *pages)) == ["Documentation"]


def test_the_samples_catch_all_is_small(sample):
    assert len(build(open_desk(sample)).members(FALLBACK)) <= 3


def test_promoted_and_merged_quotations_are_no_new_evidence(sample):
    def said(graph):
        topics = [(t.id, t.topic_path, t.importance_score) for t in graph.of_type("topic")]
        return topics, sorted(claim.name for claim in graph.of_type("claim"))

    desk = open_desk(sample)
    before = said(build(desk))
    desk.inbox.decide("concept:billing", "promote")
    desk.inbox.decide("concept:labels", "promote", {"name": "Postage"})
    desk.inbox.decide("concept:retry", "merge", {"target": "docs/knowledge/buying-a-label.md"})
    graph = build(desk)
    assert said(graph) == before
    assert not any("concepts/" in page.path for page in graph.members(FALLBACK))


def test_a_list_of_references_is_no_claim(root):
    listed = "- [The first of two long titles](a.md) - more on it\n- [[the-second]] — and so on"
    graph = built(root, FILES | {"docs/knowledge/list.md": page("L", "x", listed)}).graph.current()
    assert "docs/knowledge/list.md" not in {claim.path for claim in graph.of_type("claim")}
