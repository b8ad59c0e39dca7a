"""Workspaces that hold a fleet, and nothing else."""

import json
import re
import shutil

from curator.core.artifacts import Artifact, Provenance, marshal, merge, new_entry, parse
from tests.support import SAMPLE, open_desk, write

FLEET = ".curator/fleet.md"
SPEC, WORK = ".spectackle/spec.md", ".spectackle/work.md"
AUTH, LOGS, IDS = "7a63749d907050d1", "f9d46335dc2baa95", "ecb980125449f06d"


def sample_fleet(root):
    write(root, {FLEET: (SAMPLE / FLEET).read_bytes()})
    shutil.copytree(SAMPLE / ".spectackle", root / ".spectackle")
    return root


def answer(source, decision, question="Which queue?", **fields):
    return new_entry(
        "adr", question=question, decision=decision, sources=[Provenance(source)], **fields
    )


def fleet_text(*entries):
    return marshal(merge(Artifact(entries=entries)))


def read_fleet(root):
    return parse((root / FLEET).read_text(encoding="utf-8"), FLEET)


def record(title, decision, status="Accepted", number=1):
    return (
        f"# {number}. {title}\n\nDate: 2026-01-05\n\n## Status\n\n{status}\n\n"
        f"## Context\n\nJobs must survive a restart.\n\n## Decision\n\n{decision}\n"
    )


def rule_file(*rules):
    return "# Agents\n\n## Rules\n\n" + "".join(f"- {rule}\n" for rule in rules)


CARRIER = (
    "Never call a real carrier API from a test.",
    "Tests must not call real carrier APIs.",
    "Do not call the real carrier APIs in tests.",
)
NO_MOCKS, MOCKS = "Never mock the database in service tests.", "Mock the database in service tests."
QUEUE = "docs/adr/0001-job-queue.md"
CHECKOUTS = {
    "billing/AGENTS.md": rule_file(CARRIER[0], NO_MOCKS, "Number invoices without gaps."),
    f"billing/{QUEUE}": record("Job queue", "Use Postgres."),
    "ledger/CLAUDE.md": rule_file(CARRIER[1], NO_MOCKS),
    f"ledger/{QUEUE}": record("Job queue", "Use Postgres."),
    "search/AGENTS.md": rule_file(CARRIER[2], MOCKS, "Rebuild the index after a mapping change."),
    f"search/{QUEUE}": record("Job queue", "Use SQS."),
}


def hub_with_members(root, files=CHECKOUTS):
    """A desk on `root`, whose members are in the folder `src` beside it."""
    write(root.parent / "src", files)
    desk = open_desk(root)
    desk.fleet.carry_out(desk.fleet.adding([root.parent / "src"]), desk.history)
    return desk


def asked(desk, kind, suggested=None):
    (found,) = [p for p in desk.inbox.survey(kind).proposals if suggested in (None, p.suggested)]
    return found


def judge(curator, root, kind, answer):
    """Gives the one open item this answer, and returns its prompt."""
    file = root.parent / "requests.jsonl"
    curator("-C", root, "judge", "--kind", kind, "--export", file)
    request = json.loads(file.read_text("utf-8"))
    reply = {"id": re.findall(r'<item id="(\w+)', request["prompt"])[0], **answer}
    write(root.parent, {file.name: json.dumps({"id": request["id"], "answer": json.dumps(reply)})})
    curator("-C", root, "judge", "--kind", kind, "--import", file)
    return request["prompt"]
