"""Golden files and Hypothesis strategies for the artifact tests."""

from dataclasses import replace
from pathlib import Path

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from curator.core.artifacts import (
    Artifact,
    Entry,
    EntryKind,
    Provenance,
    Resolution,
    all_conflicts,
    apply,
    merge,
    parse,
    resolve,
)
from curator.core.artifacts.keys import content_key
from curator.core.artifacts.model import IDENTIFYING_FIELD, TEXT_FIELDS
from tests.sweeps import examples

GOLDENS = Path(__file__).parent / "goldens"
QUEUE = "301d81e88300593f"
HEADER = "---\nschema: v1\nkind: knowledge\nsources: []\n---\n"

seeded = settings(
    derandomize=True,
    deadline=None,
    max_examples=examples(100),
    suppress_health_check=list(HealthCheck),
)


def golden(name):
    return (GOLDENS / name).read_bytes().decode()


def expected(name):
    return parse(golden(f"expected/{name}.md"), f"{name}.md")


FRAGMENTS = [
    *" \t\n\n\r:#-?'\"\\|>&*![]{},%@`~=.0a",
    *"\0\x1c\x7f\x85\xa0é日\u2028\u2029\ufeff\uffff🚀",
    *("    ", "\n\n", "\r\n", ": ", " #", "- ", "---", "...", "<<", "null", "yes", "1e3", "word"),
    *("\n## rule 0\n", "\ncount: 9", "2026-02-03", "\n<<<<<<< a", "Rationale: ", "option: "),
]
nasty = st.lists(st.sampled_from(FRAGMENTS), max_size=5).map("".join) | st.text(max_size=5)


@st.composite
def entries(draw, text=nasty, label=nasty, kinds=tuple(EntryKind)):
    kind = draw(st.sampled_from(kinds))
    texts = draw(st.dictionaries(st.sampled_from(TEXT_FIELDS), text, max_size=3))
    identifying = texts[IDENTIFYING_FIELD[kind]] = draw(text)
    rows = st.lists(st.builds(Provenance, label, label), max_size=2).map(sorted).map(tuple)
    return Entry(
        kind,
        content_key(identifying) or "0",
        **texts,
        options=tuple(draw(st.lists(text, max_size=3))),
        count=draw(st.integers(0, 3)),
        sources=draw(rows),
        derived_from=draw(rows),
    )


@st.composite
def nasty_artifacts(draw):
    def resolution(winner):
        loser = replace(draw(entries(kinds=[winner.kind])), key=winner.key)
        name = IDENTIFYING_FIELD[winner.kind]
        loser = replace(loser, **{name: getattr(winner, name)})
        return Resolution(winner, (loser,) * draw(st.integers(0, 1)), draw(st.integers(1, 2)))

    return Artifact(
        tuple(draw(st.lists(nasty, max_size=2))),
        tuple(draw(st.lists(entries(), max_size=2))),
        tuple(map(resolution, draw(st.lists(entries(), max_size=1)))),
    ).in_order()


def _answer(question, decision, options, sources, derived_from):
    return Entry(
        EntryKind.ADR,
        content_key(question),
        question=question,
        decision=decision,
        options=tuple(options),
        count=1,
        sources=tuple(sources),
        derived_from=tuple(derived_from),
    )


_rows = st.builds(Provenance, st.sampled_from("abc"), st.sampled_from(["", "api"]))
_answers = st.builds(
    _answer,
    st.sampled_from(["Queue?", " Queue?", "Port: which?", "Two\nlines?"]),
    st.sampled_from(["x", "x ", "y", "z"]),
    st.lists(st.sampled_from("pq"), max_size=2),
    st.lists(_rows, min_size=1, max_size=1),
    st.lists(_rows, max_size=1),
)
_others = entries(st.sampled_from(["", "a", " a", "b"]), st.sampled_from("ab"))


@st.composite
def colliding_artifacts(draw):
    """Few questions and few answers, so that sides, rivals and later rounds are common."""
    drawn = draw(st.lists(_answers, min_size=2, max_size=7)) + draw(st.lists(_others, max_size=2))
    artifact = Artifact((draw(st.sampled_from("abc")),), tuple(drawn))
    for _ in range(draw(st.integers(0, 3))):
        if found := all_conflicts(artifact):
            dispute = draw(st.sampled_from(found))
            artifact = apply(artifact, resolve(dispute, draw(st.sampled_from(dispute.sides))))
    if draw(st.booleans()):
        return merge(artifact, Artifact(entries=(draw(_answers),)))
    return artifact
