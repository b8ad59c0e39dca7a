"""Checks, indexes and refactors."""

import json

import pytest

from curator.core.problems import Refusal
from curator.core.wiki.checks import page_faults
from tests.core.wiki.wikis import KB, held, lay_out, page, reindex, text, wiki_files
from tests.support import write

SHELF = "areas/billing/knowledge"
TAX, FEES, GOAL = f"{SHELF}/tax.md", f"{SHELF}/fees.md", "strategic/close.md"
SKILL = "_skills/billing-knowledge-index/SKILL.md"


def many(count, folder=SHELF, kind="product"):
    titles = (f"{('Invoice', 'Refund', 'Wallet')[n % 3]} topic{n}" for n in range(count))
    return {
        f"{folder}/p{n}.md": page(title, f"Fact {n}.", kind=kind) for n, title in enumerate(titles)
    }


def decide(desk, verb):
    (proposal,) = desk.inbox.survey("refactor").proposals
    before = wiki_files(desk.workspace.root)
    desk.inbox.decide(proposal.key, verb)
    assert desk.wiki.check() == []
    assert not desk.inbox.survey("refactor").proposals
    desk.history.undo()
    assert wiki_files(desk.workspace.root) == before
    desk.history.redo()


@pytest.mark.parametrize(
    ("path", "old", "new", "codes"),
    [
        (TAX, "due. [^E-001]", "due.", ["uncited-claim"]),
        (TAX, "due. [^E-001]", "due. [^E-009]", ["dangling-citation", "missing-footnote"]),
        (TAX, "evidence: [E-001]", "evidence: []", ["unlisted-citation"]),
        (TAX, "due.", "due [[gone]].", ["dangling-link"]),
        (TAX, "due.", "due [here](gone.md).", ["dangling-link"]),
        (TAX, "due.", "due `[[gone]]` `[x](gone.md)`.", []),
        (TAX, "rel: supports", "rel: likes", ["unknown-relation"]),
        (TAX, "status: current", "status: fine", ["bad-field"]),
        (GOAL, f"- supported-by ← [[{TAX[:-3]}]]", "", ["missing-backlink"]),
        ("indexes/product-index.md", "tax.md", "old.md", ["index-drift"] * 2),
    ],
)
def test_check_names_each_broken_invariant(desk, root, path, old, new, codes):
    lay_out(
        desk,
        {
            TAX: page("Tax", "Tax is due.", edges=[("supports", GOAL)]),
            GOAL: page("Close", "Soon.", kind="strategic"),
        },
    )
    assert desk.wiki.check() == []
    write(root / KB, {path: text(root, path).replace(old, new)})
    assert [finding.code for finding in desk.wiki.check()] == codes


def test_indexing_keeps_what_a_person_wrote_and_is_idle_the_second_time(desk, root):
    lay_out(desk, {TAX: page("Tax", "Tax is due.")})
    index = "areas/billing/area-index.md"
    write(
        root / KB,
        {
            index: text(root, index).replace("Tax is due.", "Read first.")
            + "\n## Owners\n\nFinance.\n"
        },
    )
    write(root / KB, {FEES: page("Fees", "Fees are a | b.")})
    reindex(desk)
    assert all(part in text(root, index) for part in ("— Read first.", "fees.md", "## Owners"))
    assert "a \\| b" in text(root, "indexes/product-index.md")
    assert not reindex(desk).changes


def test_a_skill_comes_and_goes_with_its_threshold(desk, root):
    lay_out(desk, many(12))
    assert not (root / KB / SKILL).exists()
    write(root / KB, many(13))
    assert reindex(desk).fields()["dynamic_index_skills"] == [f"{KB}/{SKILL}"]
    with pytest.raises(Refusal):
        reindex(desk, retire=["billing"])
    (root / KB / SHELF / "p0.md").unlink()
    assert reindex(desk).fields()["removed_index_skills"] == ["billing-knowledge-index"]
    manifest = json.loads(text(root, "_skills/removed-skills.json"))
    assert [entry["name"] for entry in manifest["removed"]] == ["billing-knowledge-index"]


def test_a_domain_gets_its_skill_at_26_pages(desk, root):
    lay_out(desk, many(25, "personas", "customer"))
    write(root / KB, many(26, "personas", "customer"))
    assert reindex(desk).tally.skills == [f"{KB}/_skills/customer-knowledge-index/SKILL.md"]


def test_a_requested_skill_stays_until_it_is_retired(desk, root):
    lay_out(desk, many(1))
    reindex(desk, skills=["billing"])
    assert not reindex(desk).changes
    assert "user-invocable: false" in text(root, SKILL)
    reindex(desk, retire=["billing"])
    assert not (root / KB / SKILL).exists()


def test_a_split_moves_subsections_with_their_evidence(desk, root):
    parts = (line for n in range(7) for line in (f"### Region{n}", f"Rate {n} applies."))
    lay_out(desk, {TAX: page("Tax", "Tax is due.", *parts)})
    decide(desk, "split")
    assert held(desk, TAX) == ["Tax is due."]
    assert "- Rate 3 applies. [^E-001]" in text(root, f"{SHELF}/tax-region3.md")
    assert "Tax begun." in text(root, TAX)


def test_a_merge_unites_claims_and_history_and_repoints_links(desk, root):
    twin = f"{SHELF}/taxes.md"
    lay_out(
        desk,
        {
            TAX: page(
                "Tax",
                "Tax is due monthly.",
                "The tax rate is 20%.",
                "Books are exempt.",
                "So is food.",
            ),
            twin: page("Taxes", "Tax is due monthly.", "The tax rate is 19%.", "Exports pay none."),
            FEES: page("Fees", "See [taxes](taxes.md#rates).", edges=[("affects", twin)]),
        },
    )
    decide(desk, "merge")
    assert held(desk, TAX).count("Tax is due monthly.") == 1
    assert "Exports pay none." in held(desk, TAX)
    assert all(
        part in text(root, TAX) for part in ("Disputed: The tax rate is 19%", "Taxes begun.")
    )
    assert "status: superseded" in text(root, twin)
    assert "taxes" not in text(root, FEES).replace("[taxes](tax.md#rates)", "")
    assert "(superseded)" in text(root, "indexes/product-index.md")


def test_a_split_takes_footnotes_and_link_definitions_along(desk, root):
    parts = (line for n in range(7) for line in (f"### Region{n}", f"Rate {n} is [law][l].[^{n}]"))
    notes = "\n[^3]: Since May.\n[^4]: Since June.\n\n[l]: https://example.org/law\n"
    lay_out(desk, {TAX: page("Tax", "Tax is due.", *parts) + notes})
    decide(desk, "split")
    part = text(root, f"{SHELF}/tax-region3.md")
    assert "\n[l]: https://example.org/law\n[^3]: Since May.\n" in part and "June" not in part
    assert held(desk, f"{SHELF}/tax-region3.md") == ["Rate 3 is [law][l].[^3]"]
    assert part.count("[^E-001]: ") == 1


def test_a_merge_relabels_a_footnote_that_clashes(desk, root):
    same = ("Tax is due monthly.", "The tax rate is 20%.")
    ours = page("Tax", *same, "Books are exempt.[^1]", "So is food.") + "\n[^1]: In print.\n"
    theirs = page("Taxes", *same, "Exports pay none.[^1]") + "\n[^1]: By sea.\n"
    lay_out(desk, {TAX: ours, f"{SHELF}/taxes.md": theirs})
    decide(desk, "merge")
    merged = text(root, TAX)
    assert all(part in merged for part in ("none.[^2]", "[^1]: In print.", "[^2]: By sea."))


def test_a_page_with_a_toml_header_is_reported_and_not_edited(desk, root):
    lay_out(desk, {TAX: '+++\ntitle = "Tax"\ntype = "product"\n+++\n\n# Tax\n'})
    base = desk.wiki.base()
    assert not base.pages[TAX].sound
    assert [fault.code for fault in page_faults(base, TAX, base.document(TAX))] == ["bad-header"]


def test_regrouping_moves_pages_and_every_link_follows(desk, root):
    pages = many(13) | {
        GOAL: page("Close", "Soon.", kind="strategic", edges=[("affects", f"{SHELF}/p0.md")])
    }
    pages[f"{SHELF}/p1.md"] = page(
        "Refund topic1", "See [p0](p0.md) and [it](../../../strategic/close.md)."
    )
    lay_out(desk, pages)
    decide(desk, "regroup")
    assert f"target: {SHELF}/invoice/p0.md" in text(root, GOAL)
    assert "[p0](../invoice/p0.md)" in text(root, f"{SHELF}/refund/p1.md")
    assert len(desk.wiki.base().pages) == 14


def test_a_crowded_folder_gets_subheadings(desk, root):
    lay_out(desk, many(21, "personas", "customer"))
    decide(desk, "subdivide")
    assert text(root, "indexes/customer-index.md").count("## Refund\n") == 1
    assert not reindex(desk).changes


@pytest.mark.parametrize(
    ("pages", "areas", "tier"), [(12, 1, "T1"), (13, 1, "T2"), (6, 6, "T1"), (7, 7, "T3")]
)
def test_indexing_tells_the_tier(desk, pages, areas, tier):
    lay_out(desk, {f"areas/a{n % areas}/knowledge/p{n}.md": page(f"P{n}") for n in range(pages)})
    assert reindex(desk).remarks == [f"{pages} pages: size tier {tier}."]
