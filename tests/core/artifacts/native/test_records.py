import pytest

from curator.core.artifacts import Provenance, extract, marshal
from curator.core.artifacts.native.record_writing import next_record, superseded
from curator.core.artifacts.native.records import record_entries
from curator.core.store.tree import DiskTree
from curator.core.text.source import Source
from tests.core.artifacts.fleets import answer, record
from tests.support import write

MADR = """---
status: proposed
---
# Job queue

## Context and Problem Statement

Jobs get lost.

## Decision Drivers

* Cost

## Considered Options

* SQS
* Postgres

## Decision Outcome

Chosen option: Postgres.

### Consequences

* Good, because it is there.
"""
HOME_MADE = (
    "# ADR007: Job queue\n\n- Status: accepted\n\n## Decision: use Postgres\n\nIt is there.\n"
)


def read(text):
    (entry,) = record_entries(text, "docs/adr/0001-x.md", Provenance("a"))
    return entry


@pytest.mark.parametrize(
    ("written", "status"),
    [
        ("✅ Approved", "accepted"),
        ("> Pending", "proposed"),
        ("`Rejected`", "rejected"),
        ("Accepted. See 7. It is\nsuperseded in part by 9.", "accepted"),
        ("Partly superseded", "accepted"),
        ("Superceded by [4. Use gRPC](0004-grpc.md)", "superseded"),
        ("Accepted\n\nSuperseded by [4. Use gRPC](0004-grpc.md)", "superseded"),
        ("Accepted\n\nSupersedes [1. Use REST](0001-rest.md)", "accepted"),
        ("Proposed | Accepted | Rejected", ""),
        ("on hold", ""),
    ],
)
def test_status(written, status):
    assert read(record("Job queue", "Use SQS.", written)).status == status


def test_madr():
    entry = read(MADR)
    assert (entry.question, entry.context, entry.status) == (
        "Job queue",
        "Jobs get lost.",
        "proposed",
    )
    assert (entry.decision, entry.options) == ("Chosen option: Postgres.", ("SQS", "Postgres"))
    assert entry.consequences == "* Good, because it is there."


def test_a_decision_in_its_heading_and_a_status_in_an_example():
    assert read(HOME_MADE).decision == "use Postgres\n\nIt is there."
    assert (
        read("# Headers\n\n```\nstatus: accepted\n```\n\n## Decision\n\nUse YAML.\n").status == ""
    )


def test_only_records_are_read_wherever_they_are(root):
    text = record("Job queue", "Use SQS.")
    others = ("docs/adr/README.md", "docs/adr/0000-template.md", "docs/adr/ADRXXX-title.md")
    write(
        root, dict.fromkeys((*others, "design/004-queue.md", "web/ADR/email-templates-v2.md"), text)
    )
    write(
        root,
        {"docs/adr/0002-moved.md": "# 2. Moved\n\nSee the wiki.\n", "docs/01-intro.md": "# Hi\n"},
    )
    write(root, {"docs/adr/all.md": marshal(extract(root).artifact)})
    assert list(extract(root).files) == ["design/004-queue.md", "web/ADR/email-templates-v2.md"]


@pytest.mark.parametrize(
    ("name", "text", "next_name", "shows"),
    [
        ("0009-a.md", record("A", "B.", number=9), "0010-which-queue.md", "# 10. Which queue?"),
        (
            "ADR007-a.md",
            HOME_MADE,
            "ADR008-which-queue.md",
            "# ADR008: Which queue?\n\n- Status: a",
        ),
        ("20260105-a.md", MADR, "20261014-which-queue.md", "## Decision Outcome"),
    ],
)
def test_the_next_record_follows_the_last_and_can_supersede_it(root, name, text, next_name, shows):
    write(root, {f"adr/{name}": text})
    model, decision = Source(f"adr/{name}", text), answer("a", "Use SQS.", status="accepted")
    new = next_record(DiskTree(root), model, decision, "2026-10-14", "From the fleet")
    assert new.path == f"adr/{next_name}" and shows in new.data.decode()
    old = read(superseded(model, "Which queue?", new.path).decode())
    assert (old.status, old.decision) == ("superseded", read(text).decision)


@pytest.mark.parametrize(
    ("text", "status"),
    [
        (record("Range", "Closed."), r"Superseded by [Range (0, 1\]?](../my%20adr/0002-b.md)"),
        (MADR, "status: superseded by ../my%20adr/0002-b.md"),
    ],
    ids=["section", "header"],
)
def test_the_link_to_a_successor_survives_brackets_and_spaces(text, status):
    source = Source.decode(text.encode(), "docs/adr/0001-a.md")
    after = superseded(source, "Range (0, 1]?", "docs/my adr/0002-b.md").decode()
    assert status in after.splitlines()
