"""Times one note into a generated wiki of 2,000 pages, with and without a cache.

python tests/benchmarks/wiki_speed.py [PAGES]
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

NOTE = Path(__file__).with_name("wiki_notes") / "first"
PAGE = """---
title: "{title}"
type: product
area: {area}
status: current
updated: 2026-01-05
relationships: []
evidence: [{cited}]
---

# {title}

## Current Understanding

{claims}

## Change Log

- 2026-01-05 — page created. [^{cited}]

[^{cited}]: see evidence/{cited}.md
"""


def generate(base, pages):
    """Eight claims a page, from 6,000 made-up words and the notes' own, in 40 areas."""
    rng = random.Random(1)
    syllables = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
    words = ["".join(rng.choices(syllables, k=3)) for _ in range(6000)]
    real = sorted(
        {w for note in NOTE.glob("*.md") for w in note.read_text().split() if w.isalpha()}
    )
    for number in range(pages):
        title, area = " ".join(rng.sample(words, 2)).capitalize(), f"area-{number % 40}"
        cited = f"E-{number % 300 + 1:03}"
        said = (" ".join(rng.sample(words, 5) + rng.sample(real, 3)) for _ in range(8))
        claims = "\n".join(f"- The {s} takes {rng.randint(2, 90)} days. [^{cited}]" for s in said)
        files = {
            f"areas/{area}/knowledge/page-{number}.md": PAGE.format(
                title=title, area=area, cited=cited, claims=claims
            ),
            f"evidence/{cited}.md": f"---\nid: {cited}\nsource_type: prd\n---\n\n# A PRD\n",
        }
        for path, text in files.items():
            (base / path).parent.mkdir(parents=True, exist_ok=True)
            (base / path).write_text(text)


def measure(label, root, cache, *arguments):
    command = [sys.executable, "-m", "curator", "-C", root, *arguments, "--json"]
    started = time.perf_counter()
    child = subprocess.Popen(
        command, stdout=subprocess.PIPE, env=os.environ | {"CURATOR_CACHE_DIR": cache}
    )
    result = json.loads(child.stdout.read())
    usage = os.wait4(child.pid, 0)[2]
    took, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    what = f"{len(result['changed'])} files" if "changed" in result else f"{len(result)} findings"
    print(f"{label:16} {took:5.2f} s ({cpu:.2f} s CPU) {usage.ru_maxrss // 1024:4} MB  {what}")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        root, cache = Path(scratch, "workspace"), f"{scratch}/cache"
        generate(root / "knowledge-base", int(sys.argv[1]) if sys.argv[1:] else 2000)
        time.sleep(2)  # a file that is younger is read again on every run
        measure("index", root, f"{cache}-first", "wiki", "index")
        notes = sorted(NOTE.glob("*.md"))
        measure("note, no cache", root, cache, "wiki", "evolve", notes[0], "--yes")
        measure("note", root, cache, "wiki", "evolve", notes[6], "--yes")
        measure("check", root, cache, "check")


if __name__ == "__main__":
    main()
