"""One note into a large wiki, against the same at a tenth of the size."""

import random
from functools import partial

from tests.benchmarks.speed import Row, benchmark
from tests.benchmarks.timing import CURATOR, run

_TARGETS = {"seconds": 3, "megabytes": 300, "times": 12, "memory_times": 10}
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


@benchmark
def wiki(bench):
    """`wiki evolve` of one note into 2,000 pages and 200."""
    roots = [bench.made(f"wiki-{pages}", write_wiki, pages) for pages in (2000, 200)]
    for label, is_warm in (("cold cache", False), ("warm", True)):
        costs = bench.alternately(*(partial(_evolve, bench, r, is_warm) for r in roots), rounds=3)
        yield Row(f"wiki evolve, 2,000 pages, {label}", *costs, **_TARGETS)


def _notes():
    # Imported late: it loads curator, and a child's peak memory is never less than this process's.
    from tests.benchmarks.wiki_sets import FOLDER, NoteSet

    return list(NoteSet.read(FOLDER / "fitted/clinic-booking.txt").notes.values())


def _evolve(bench, root, is_warm):
    copy = bench.copy_of(root)
    earlier, note = copy / "earlier.md", copy / "note.md"
    earlier.write_bytes(_notes()[6])
    note.write_bytes(_notes()[0])
    command = [*CURATOR, "-C", copy, "wiki", "evolve", "--yes"]
    bench.drop_caches()
    if is_warm:
        run([*command, earlier])
    return run([*command, note])


def write_wiki(root, pages):
    """Eight claims a page, from 6,000 made-up words and the notes' own, in 40 areas."""
    base, rng = root / "knowledge-base", random.Random(1)
    syllables = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
    words = ["".join(rng.choices(syllables, k=3)) for _ in range(6000)]
    real = sorted({w for note in _notes() for w in note.decode().split() if w.isalpha()})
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
