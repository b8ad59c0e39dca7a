from dataclasses import replace
from itertools import permutations

import pytest
from hypothesis import given

from curator.core.artifacts import (
    Artifact,
    Origin,
    Provenance,
    conflicts,
    diverging,
    fold_into,
    marshal,
    merge,
    new_entry,
    parse,
)
from curator.core.problems import BadInput
from tests.core.artifacts.samples import QUEUE, colliding_artifacts, expected, golden, seeded

ROW = [Provenance("a")]


@pytest.mark.parametrize(
    ("names", "result"),
    [
        (["billing", "ledger"], "merged"),
        (["billing", "ledger", "notify"], "open"),
        (["resolved-1"], "resolved-1"),
        (["resolved-1", "billing", "ledger", "notify"], "resolved-1"),
        (["resolved-2", "billing", "ledger", "notify"], "resolved-2"),
    ],
)
def test_goldens_in_any_order(names, result):
    for inputs in permutations(map(expected, names)):
        assert marshal(merge(*inputs)) == golden(f"expected/{result}.md")


def test_counts_are_recomputed():
    assert marshal(merge(parse(golden("untidy.md"), "u.md"))) == golden("expected/untidy.merge.md")


def merged(*texts):
    return marshal(merge(*(parse(text, "a.md") for text in texts)))


@seeded
@given(colliding_artifacts(), colliding_artifacts(), colliding_artifacts())
def test_order_grouping_and_repetition_change_no_byte(a, b, c):
    a, b, c = map(marshal, (a, b, c))
    whole = merged(a, b, c)
    assert merged(merged(a, b), c) == merged(a, merged(b, c)) == whole
    assert merged(c, b, a) == merged(b, a, c) == whole
    assert merged(whole) == merged(whole, whole, a) == whole
    assert merged(a, a) == merged(a)


def test_origins_are_united():
    side = conflicts(merge(*map(expected, ["ledger", "billing", "notify"])))[0].sides[0]
    assert side.origins == (Origin("billing.md", 8), Origin("ledger.md", 8))


def test_rules_never_conflict_and_take_the_lowest_spelling():
    rule = new_entry("rule", text="abc", rationale="z", sources=ROW)
    (united,) = merge(Artifact(entries=(rule, replace(rule, text=" abc", rationale="")))).entries
    assert (united.text, united.rationale) == (" abc", "z")


def test_fold_brings_what_is_missing_but_no_open_conflict():
    added = fold_into(expected("quirks"), expected("open")).entries
    assert added == tuple(entry for entry in expected("open").entries if entry.key != QUEUE)
    assert fold_into(expected("merged"), expected("billing")).entries == ()


def test_diverging_reports_disagreement_only():
    (found,) = diverging(expected("notify"), expected("resolved-1"))
    assert (found.ours.decision, found.theirs.decision) == ("SQS", "Postgres with SKIP LOCKED")
    assert diverging(expected("notify"), expected("resolved-2")) == ()
    assert diverging(expected("notify"), expected("open")) == ()


def test_a_new_entry_is_keyed_like_an_extracted_one():
    entry = new_entry("intent", prose=" abc\n", sources=ROW, derived_from=[*ROW, Provenance("b")])
    assert (entry.key, entry.prose, entry.count) == ("ba7816bf8f01cfea", "abc", 2)


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        ("task", {"text": "a", "sources": ROW}, "no kind"),
        ("adr", {"question": "a", "decision": " ", "sources": ROW}, "decision is empty"),
        ("rule", {"text": "a", "prose": "b", "sources": ROW}, "no prose"),
        ("rule", {"text": "a"}, "no repository"),
    ],
)
def test_a_malformed_new_entry_is_refused(kind, fields, cause):
    with pytest.raises(BadInput, match=cause):
        new_entry(kind, **fields)
