"""Workspaces that hold a fleet, and nothing else."""

import shutil

from curator.core.artifacts import Artifact, Provenance, marshal, merge, new_entry, parse
from tests.support import SAMPLE, write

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
