"""Time and peak memory of `curator similar` on a fleet grown from real entries.

    python tests/benchmarks/fleet_speed.py CHECKOUTS [ENTRIES]

Each entry is a real one with a fifth of its words swapped, so nearly all have close partners.
"""

import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from curator.core.artifacts import Artifact, Provenance, extract, marshal, new_entry


def grown(real, size):
    chance = random.Random(1)
    words = [word for entry in real for word in entry.title.split()]

    def varied(text):
        return " ".join(chance.choice(words) if chance.random() < 0.2 else w for w in text.split())

    entries = {}
    while len(entries) < size:
        model = chance.choice(real)
        names = ("text",) if model.text else ("question", "context", "decision")
        texts = {name: varied(getattr(model, name)) or "none" for name in names}
        entry = new_entry(model.kind, sources=[Provenance(f"r{chance.randrange(400)}")], **texts)
        entries[entry.key] = entry
    return Artifact(entries=tuple(entries.values()))


def main(checkouts, size="20000"):
    folders = sorted(folder for folder in Path(checkouts).iterdir() if folder.is_dir())
    real = [entry for folder in folders for entry in extract(folder).artifact.entries]
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "fleet.md")
        file.write_text(marshal(grown(real, int(size))), encoding="utf-8")
        started = time.monotonic()
        command = [sys.executable, "-m", "curator", "similar", str(file), "--json"]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        took = time.monotonic() - started
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"{size} entries: {took:.1f} s, {used.ru_utime:.1f} CPU s, {used.ru_maxrss // 1024} MiB")


if __name__ == "__main__":
    main(*sys.argv[1:])
