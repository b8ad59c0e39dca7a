from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curator.core.artifacts import (
    Artifact,
    Provenance,
    all_conflicts,
    apply,
    conflicts,
    marshal,
    merge,
    new_entry,
    reopen,
    resolve,
)
from curator.core.artifacts.markers import read_marked, write_marked
from curator.core.artifacts.three_way import merge_three_way
from curator.core.artifacts.wire import marks
from curator.core.problems import BadInput
from tests.core.artifacts.fleets import answer
from tests.core.artifacts.samples import colliding_artifacts, nasty_artifacts, seeded


def rule(sources="a", text="Pin versions.", **fields):
    return new_entry("rule", text=text, sources=map(Provenance, sources), **fields)


def of(*entries):
    labels = tuple(label for entry in entries for label in entry.repositories)
    return merge(Artifact(labels, entries))


def decided(artifact, decision):
    (dispute,) = all_conflicts(artifact)
    return apply(artifact, resolve(dispute, *(s for s in dispute.sides if s.decision == decision)))


X, Y, Z = answer("a", "x"), answer("b", "y"), answer("c", "z")
OPEN = of(X, Y)


@st.composite
def descendant(draw, base):
    """`base` after a few removals, edits, additions and resolutions."""
    entries = []
    for entry in base.entries:
        edits = [{}, {}, {}, None, {"rationale": "p"}, {"rationale": "q"}, {"status": "accepted"}]
        if (edit := draw(st.sampled_from([*edits, {"sources": (Provenance("d"),)}]))) is not None:
            entries.append(replace(entry, **edit))
    artifact = replace(base, entries=tuple(entries))
    if draw(st.booleans()):
        artifact = merge(artifact, of(answer("e", draw(st.sampled_from("xw")), "Queue?")))
    for dispute in all_conflicts(artifact):
        if draw(st.booleans()):
            artifact = apply(artifact, resolve(dispute, draw(st.sampled_from(dispute.sides))))
    return artifact.in_order()


families = colliding_artifacts().flatmap(
    lambda base: st.tuples(st.just(base.in_order()), descendant(base), descendant(base))
)


@seeded
@given(families)
def test_a_change_on_one_side_or_the_same_on_both_is_taken_as_it_is(family):
    base, x, _ = family
    for versions in ((base, x, base), (base, base, x), (base, x, x), (Artifact(), x, x)):
        merged = merge_three_way(*versions)
        assert (marshal(merged.artifact), merged.disagreements) == (marshal(x), [])


@seeded
@given(families)
def test_the_order_of_the_branches_does_not_matter(family):
    base, x, y = family
    one, other = merge_three_way(base, x, y), merge_three_way(base, y, x)
    assert (marshal(one.artifact), one.disputed) == (marshal(other.artifact), other.disputed)
    assert [(s.ours, s.theirs) for s in one.standoffs] == [
        (s.theirs, s.ours) for s in other.standoffs
    ]
    assert set(one.disputed) <= {conflict.key for conflict in conflicts(one.artifact)}


@seeded
@given(families)
def test_no_new_answer_is_lost_and_standoffs_read_back(family):
    def answers(*artifacts):
        return {(e.key, e.substance) for a in artifacts for e in a.entries + sides(a)}

    def sides(artifact):
        return tuple(side for r in artifact.resolutions for side in r.sides)

    base, x, y = family
    merged = merge_three_way(base, x, y)
    held = [version for s in merged.standoffs for version in (s.ours, s.theirs)]
    assert answers(x, y) - answers(base) <= answers(merged.artifact, *held)
    read = read_marked(write_marked(merged), "a.md")
    assert marshal(read.artifact) == marshal(merge(merged.artifact))
    assert read.standoffs == merged.standoffs


@seeded
@given(nasty_artifacts())
def test_no_text_in_an_entry_passes_for_a_mark(artifact):
    assert marks.first_mark(marshal(artifact)) is None


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "result"),
    [
        (of(rule()), of(), of(rule(), X), of(X)),
        (of(rule("ab")), of(rule("a")), of(rule("abc")), of(rule("ac"))),
        (of(rule("ab")), of(rule("a")), of(rule("b")), of()),
        (of(rule("a")), of(), of(rule("ac")), of(rule("c"))),
        (of(rule()), of(rule(rationale="p")), of(rule("ab")), of(rule("ab", rationale="p"))),
        (
            of(),
            of(rule(rationale="q")),
            of(rule("b", rationale="p")),
            of(rule("ab", rationale="p")),
        ),
        (OPEN, decided(OPEN, "x"), decided(OPEN, "x"), decided(OPEN, "x")),
        (OPEN, decided(OPEN, "x"), of(X), of(X)),
        (OPEN, decided(OPEN, "x"), of(X, Y, Z), merge(decided(OPEN, "x"), of(Z))),
        (
            decided(OPEN, "x"),
            reopen(decided(OPEN, "x"), X.key),
            merge(decided(OPEN, "x"), of(answer("c", "y"))),
            of(X, Y, answer("c", "y")),
        ),
    ],
)
def test_changes_that_fit_together(base, ours, theirs, result):
    merged = merge_three_way(base, ours, theirs)
    assert (marshal(merged.artifact), merged.disagreements) == (marshal(result), [])


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "sides"),
    [
        (of(), of(X), of(Y), "xy"),
        (of(X), of(answer("a", "p")), of(answer("a", "q")), "pq"),
        (OPEN, of(answer("a", "p"), Y), of(answer("a", "q"), Y), "pqy"),
        (OPEN, decided(OPEN, "x"), decided(OPEN, "y"), "xy"),
        (OPEN, decided(decided(OPEN, "y"), "x"), decided(OPEN, "y"), "xy"),
        (OPEN, decided(of(X, Y, Z), "z"), decided(OPEN, "y"), "xyz"),
    ],
)
def test_rival_answers_become_an_open_conflict(base, ours, theirs, sides):
    merged = merge_three_way(base, ours, theirs)
    (conflict,) = conflicts(merged.artifact)
    assert sorted(side.decision for side in conflict.sides) == list(sides)
    assert (merged.disputed, merged.standoffs) == ((X.key,), ())


@pytest.mark.parametrize(
    ("base", "ours", "theirs"),
    [
        (of(rule()), of(rule(rationale="p")), of(rule(rationale="q"))),
        (of(), of(rule(rationale="p")), of(rule(rationale="q"))),
        (of(rule()), of(), of(rule(rationale="q"))),
        (of(X), of(), of(answer("a", "q"))),
        (OPEN, of(), decided(OPEN, "y")),
        (of(X), of(answer("a", "x", status="superseded")), of(answer("a", "q"))),
    ],
)
def test_what_the_format_cannot_hold_is_a_standoff(base, ours, theirs):
    (standoff,) = merge_three_way(base, ours, theirs).standoffs
    assert standoff.ours == replace(ours, sources=())
    assert standoff.theirs == replace(theirs, sources=())


def test_marks_of_another_length_are_text():
    text = "a\n<<<<<<<<< x\n=======\n|||||||||\nb\n=========\n>>>>>>>\n>>>>>>>>> y\n=======\n"
    assert marks.split(text, "a.md") == (
        "a\nb\n=======\n",
        "a\n=======\n=======\n",
        "a\n>>>>>>>\n=======\n",
    )


@pytest.mark.parametrize(
    "rest", ["", "=======\n", ">>>>>>> y\n", "<<<<<<< x\n=======\n>>>>>>> y\n"]
)
def test_incomplete_marks_are_named_with_their_line(rest):
    with pytest.raises(BadInput, match="incomplete") as raised:
        marks.split(f"a\n<<<<<<< x\nb\n{rest}", "a.md")
    assert raised.value.line == 2
