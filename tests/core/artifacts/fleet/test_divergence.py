import pytest

from curator.core import Refusal
from curator.core.artifacts import adr_key, extract
from tests.core.artifacts.fleets import FLEET, WORK, answer, fleet_text
from tests.support import contents, write

KEY = f"divergence:{adr_key('Which queue?')}"
THEIRS = answer("a", "SQS", context="Bursts,\n\nat night.", options=["SQS", "Redis"])
OURS = """\
## ADR-0001 Which queue?
kind: adr
decision: Redis,
  with streams
owner: platform
status: accepted

Our own remarks.

option: Redis

## ADR-0002 Another?
kind: adr
decision: yes
"""
ADOPTED = """\
## ADR-0001 Which queue?
kind: adr
context: Bursts,
\x20\x20
  at night.
decision: SQS
owner: platform

Adopted from the fleet on 2026-10-14. Before that:
> decision: Redis,
>   with streams
> status: accepted

Our own remarks.

option: Redis
option: SQS

## ADR-0002 Another?
kind: adr
decision: yes
"""


def divergences(desk):
    return [proposal.key for proposal in desk.inbox.survey("divergence").proposals]


@pytest.mark.parametrize("path", [WORK, f"api/{WORK}"])
@pytest.mark.parametrize(("line_end", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-16")])
def test_adopting_changes_one_record_and_quotes_the_old_answer(
    desk, root, path, line_end, encoding
):
    write(root, {FLEET: fleet_text(THEIRS), path: OURS.replace("\n", line_end).encode(encoding)})
    before = contents(root)
    desk.inbox.decide(KEY, "adopt")
    assert (root / path).read_bytes() == ADOPTED.replace("\n", line_end).encode(encoding)
    assert divergences(desk) == []
    with pytest.raises(Refusal, match="curator undo"):
        desk.inbox.reopen(KEY)
    desk.history.undo()
    assert contents(root) == before


@pytest.mark.parametrize(
    ("rest", "options"),
    [
        ("", ("SQS", "Redis")),
        ("\ndecision: Redis", ("SQS", "Redis")),
        ("\nstatus: accepted\nA body with no gap\n", ("SQS", "Redis")),
        ("\nstatus: accepted\n\noptions: Kafka, Redis\n", ("Kafka", "Redis", "SQS")),
        ("\ndecision: x\n## ADR-0002 Next?\nkind: adr\n", ("SQS", "Redis")),
    ],
)
def test_any_record_reads_back_as_the_fleets_answer(desk, root, rest, options):
    write(root, {FLEET: fleet_text(THEIRS), WORK: f"## ADR-0001 Which queue?\nkind: adr{rest}"})
    desk.inbox.decide(KEY, "adopt")
    ours = extract(root).artifact.entries[0]
    assert (ours.substance, ours.options) == (THEIRS.substance, options)


def test_keeping_ours_holds_until_an_answer_changes(desk, root):
    write(root, {FLEET: fleet_text(THEIRS), WORK: OURS})
    desk.inbox.decide(KEY, "keep", why="We run Redis anyway.")
    write(root, {FLEET: fleet_text(THEIRS, answer("b", "SQS", context=THEIRS.context))})
    assert (divergences(desk), (root / WORK).read_text()) == ([], OURS)
    assert desk.fleet.ranking().rows[0].kept_by.why == "We run Redis anyway."
    write(root, {FLEET: fleet_text(answer("a", "Kafka"))})
    assert divergences(desk) == [KEY]


def test_an_open_conflict_diverges_only_once_it_is_settled(desk, root):
    write(root, {FLEET: fleet_text(THEIRS, answer("b", "Kafka")), WORK: OURS})
    assert divergences(desk) == []
    desk.inbox.decide(KEY.replace("divergence", "conflict"), "side-1")
    assert divergences(desk) == [KEY]


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        (answer("a", "SQS", status="superseded"), OURS),
        (THEIRS, OURS.replace("accepted", "superseded")),
        (THEIRS, OURS + ADOPTED),
    ],
)
def test_superseded_or_agreeing_answers_raise_nothing(desk, root, theirs, ours):
    write(root, {FLEET: fleet_text(theirs), WORK: ours})
    assert divergences(desk) == []
