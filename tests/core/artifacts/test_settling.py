from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curator.core.artifacts import (
    Artifact,
    ArtifactText,
    all_conflicts,
    apply,
    conflicts,
    find_conflict,
    marshal,
    merge,
    parse,
    reopen,
    resolve,
    resolve_with_answer,
)
from curator.core.problems import BadInput
from tests.core.artifacts.samples import QUEUE, colliding_artifacts, expected, golden, seeded

OPEN = expected("open")
(CONFLICT,) = conflicts(OPEN)


@pytest.mark.parametrize("side", [1, 2])
def test_resolving_and_reopening_match_the_goldens(side):
    resolution = resolve(CONFLICT, CONFLICT.sides[side - 1])
    open_text, resolved = golden("expected/open.md"), golden(f"expected/resolved-{side}.md")
    assert marshal(apply(OPEN, resolution)) == resolved
    assert ArtifactText(open_text, "a.md").applied(resolution) == resolved
    assert marshal(reopen(parse(resolved, "a.md"), QUEUE)) == open_text
    assert ArtifactText(resolved, "a.md").reopened(QUEUE) == open_text


def test_only_a_side_of_a_real_conflict_can_win():
    with pytest.raises(BadInput, match="not a side"):
        resolve(CONFLICT, OPEN.entries[-1])
    with pytest.raises(BadInput, match="only one answer"):
        find_conflict(OPEN, "e04f44c7ce99486b")
    with pytest.raises(BadInput, match="no decision has that key"):
        ArtifactText(marshal(OPEN), "a.md").reopened("0")


def test_rival_winners_reopen_until_a_later_round():
    rivals = merge(expected("resolved-1"), expected("resolved-2"))
    (conflict,) = conflicts(rivals)
    settled = apply(rivals, resolve(conflict, conflict.sides[1]))
    assert marshal(settled) == golden("expected/resolved-2.md") + "round: 2\n"
    assert merge(settled, rivals) == settled


def test_a_third_answer_reopens_and_keeps_the_resolution():
    third = Artifact(entries=(replace(CONFLICT.sides[1], decision="Kafka"),))
    reopened = merge(expected("resolved-1"), third)
    (conflict,) = conflicts(reopened)
    assert (len(conflict.sides), len(reopened.resolutions)) == (3, 1)
    (resolution,) = apply(reopened, resolve(conflict, conflict.sides[0])).resolutions
    assert (len(resolution.losers), resolution.round) == (2, 1)


def test_a_written_answer_wins_and_outlasts_later_merges():
    settled = apply(OPEN, resolve_with_answer(CONFLICT, "Postgres, or SQS without a database"))
    dispute = find_conflict(settled, QUEUE)
    assert dispute.winner.decision == "Postgres, or SQS without a database"
    assert (dispute.winner.count, dispute.winner.sources) == (3, ())
    assert settled.resolutions[0].losers == CONFLICT.sides
    later = merge(parse(marshal(settled), "a.md"), OPEN, expected("resolved-2"))
    assert marshal(later) == marshal(settled)


def test_a_written_answer_that_repeats_a_side_chooses_it():
    side = CONFLICT.sides[1]
    written = resolve_with_answer(
        CONFLICT, side.decision, context=side.context, consequences=side.consequences
    )
    assert written == resolve(CONFLICT, side)


def test_a_loser_whose_question_was_edited_is_never_lost():
    text = golden("expected/resolved-1.md").replace("- question: Which", "- question: What")
    assert "SQS" in [entry.decision for entry in merge(parse(text, "a.md")).entries]


def assert_splicing_equals_the_slow_way(text, choose):
    artifact, quick = parse(text, "a.md"), ArtifactText(text, "a.md")
    for dispute in all_conflicts(artifact):
        key = dispute.key
        assert quick.decision(key).to_json() == dispute.to_json()
        assert quick.reopened(key) == marshal(reopen(artifact, key))
        resolutions = [resolve(dispute, choose(dispute.sides))]
        if dispute.question and any(side.sources for side in dispute.sides):
            resolutions.append(resolve_with_answer(dispute, "new"))
        for resolution in resolutions:
            after = quick.applied(resolution)
            assert after == marshal(apply(artifact, resolution))
            assert_read_as_if_unknown(ArtifactText(after, "a.md", earlier=quick), key)


def assert_read_as_if_unknown(known, key):
    fresh = ArtifactText(known.text, known.path)
    assert known.is_spliced == fresh.is_spliced
    assert known.decisions_only().to_json() == fresh.decisions_only().to_json()
    assert known.reopened(key) == fresh.reopened(key)


@seeded
@given(colliding_artifacts(), st.data())
def test_splicing_gives_the_same_bytes(artifact, data):
    for text in (marshal(artifact), marshal(merge(artifact))):
        assert_splicing_equals_the_slow_way(text, lambda sides: data.draw(st.sampled_from(sides)))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("---\nschema", "\ufeff---\nschema"),
        ("kind: knowledge", "kind: 'knowledge'"),
        (f"## adr {QUEUE}", "## adr stale"),
        ("Do we bill in arrears?", "Which job queue do we use?"),
        ("\n\n## ", "\n## "),
        ("## rule 67", "## Notes\n\n## rule 67"),
    ],
)
def test_a_file_with_an_edited_outline_is_read_whole(old, new):
    text = golden("expected/open.md").replace(old, new)
    assert conflicts(parse(text, "a.md"))
    assert_splicing_equals_the_slow_way(text, lambda sides: sides[-1])


def test_splicing_leaves_rules_unread():
    def broken(text):
        return text.replace("text: WHILE", "text: [WHILE")

    spliced = ArtifactText(broken(golden("expected/resolved-1.md")), "a.md").reopened(QUEUE)
    assert spliced == broken(golden("expected/open.md"))
