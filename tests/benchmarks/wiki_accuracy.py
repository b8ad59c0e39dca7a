"""Feeds a folder of notes to an empty wiki, and scores the result against `expected.tsv`.

    python tests/benchmarks/wiki_accuracy.py tests/benchmarks/wiki_notes/third [--keep DIR] [-v]

A folder without `expected.tsv` is only fed and checked.
"""

import argparse
import csv
import os
import tempfile
from collections import Counter
from pathlib import Path

from curator.core import Desk
from curator.core.wiki.runs.cycle import Request


def feed(desk, notes):
    """Every suggestion is taken. Gives each claim's judgment with the number of its note."""
    cycle, judged = desk.wiki.cycle(desk.inbox, desk.history), []
    for note in notes:
        request = Request(note.read_bytes(), note.name, desk.wiki.folder, yes=True)
        judged += [
            (note.name[:2], claim) for claim in cycle.preview(request).plan.get("claims", [])
        ]
        cycle.run(request)
    return judged


def expected_of(folder):
    lines = (folder / "expected.tsv").read_text().splitlines()
    return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def plain(text):
    return " ".join(text.casefold().replace("**", "").split())


def score(desk, judged, expected, tell):
    def claims_for(row):
        ours = (claim for note, claim in judged if note == row["note"])
        return [claim for claim in ours if plain(row["phrase"]) in plain(claim["quote"])]

    base = desk.wiki.base()
    text = plain(" ".join(base.document(path).body for path in base.pages))
    counts, changing = Counter(), []
    for row in expected:
        claims, outcome = claims_for(row), row["outcome"]
        actions = {claim["action"] for claim in claims}
        changing += claims if outcome == "changes" else []
        is_present = plain(row["phrase"]) in text or (outcome == "restates" and "merge" in actions)
        is_right = {"changes": "correct", "restates": "merge"}.get(outcome) in actions
        counts.update({outcome: 1, f"{outcome} found": is_right, "present": is_present})
        if not is_present or (outcome != "new" and not is_right):
            said = [claim["text"] for claim in claims] or row["phrase"]
            tell(f"{'missed' if is_present else 'ABSENT'} {outcome}: {row['note']} {said}")
        if outcome == "changes" and is_right:
            beliefs = [plain(claim["belief"] or "") for claim in claims]
            kin = (other["phrase"] for other in expected if other["topic"] == row["topic"])
            counts["aimed"] += any(plain(phrase) in old for phrase in kin for old in beliefs)
            tell(f"flagged ({claims[0]['suggested']}): {claims[0]['text']} | {beliefs[0]}")
    others = [claim for _, claim in judged if not any(claim is other for other in changing)]
    flagged = [claim for claim in others if claim["action"] == "correct"]
    for claim in flagged:
        tell(f"false flag ({claim['suggested']}): {claim['text']} | {claim['belief']}")
    print(f"changed facts flagged: {counts['changes found']} of {counts['changes']}")
    print(f"  against a fact of the same topic: {counts['aimed']}")
    print(f"other claims flagged:  {len(flagged)} of {len(others)}")
    print(f"  and replaced:        {sum(c['suggested'] == 'replace' for c in flagged)}")
    print(f"restatements merged:   {counts['restates found']} of {counts['restates']}")
    print(f"facts present:         {counts['present']} of {len(expected)}")
    print(f"topics expected:       {len({row['topic'] for row in expected})}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notes", type=Path)
    parser.add_argument("--keep", type=Path, help="build the wiki in this empty folder")
    parser.add_argument("-v", "--verbose", action="store_true", help="list every miss")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["CURATOR_CACHE_DIR"] = f"{scratch}/cache"
        root = arguments.keep or Path(scratch, "workspace")
        root.mkdir(exist_ok=True)
        desk = Desk.open(root)
        notes = sorted(arguments.notes.glob("*.md"))
        judged = feed(desk, notes)
        if (arguments.notes / "expected.tsv").exists():
            expected = expected_of(arguments.notes)
            score(desk, judged, expected, print if arguments.verbose else lambda line: None)
        pages = [page for page in desk.wiki.base().in_order() if not page.is_record]
        contradictions = sum(claim["action"] == "correct" for _, claim in judged)
        suggested = Counter(c["suggested"] for _, c in judged if c["action"] == "correct")
        print(f"suggested: {', '.join(f'{n} {choice}' for choice, n in suggested.most_common())}")
        print(f"{len(notes)} notes, {len(judged)} claims, {contradictions} contradictions")
        print(f"{len(pages)} pages: {', '.join(f'{p.title} ({len(p.beliefs)})' for p in pages)}")
        print(f"findings of check: {len(desk.wiki.check())}")


if __name__ == "__main__":
    main()
