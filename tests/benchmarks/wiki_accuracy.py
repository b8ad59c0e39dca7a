"""Feeds each set of notes to an empty wiki, takes every suggestion, and scores the result.

    python -m tests.benchmarks.wiki_accuracy SET… [--keep FOLDER] [-v]

`wiki_sets.py` describes a set. A folder of notes without labels is only fed and checked.
"""

import argparse
import os
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from curator.core import Desk
from tests.benchmarks.wiki_sets import NoteSet, feed, plain


class Score:
    """Each measure is a count of successes and a count of tries."""

    def __init__(self):
        self.hits, self.tries, self.remarks, self.summary = Counter(), Counter(), [], ""

    def count(self, measure, hit, remark=""):
        self.hits[measure] += hit
        self.tries[measure] += 1
        self.remarks += [remark] if remark else []

    def __str__(self):
        return "\n".join(
            f"{measure:44}{self.hits[measure]:5.0f} of {tries:<5}{self.hits[measure] / tries:6.1%}"
            for measure, tries in sorted(self.tries.items())
        )


def score_facts(score, notes, judged, text):
    for label in notes.labels:
        claims = [claim for claim, labels in judged if label in labels]
        actions, said = {claim["action"] for claim in claims}, [c["text"] for c in claims]
        if label.outcome == "noise":
            is_left = all(claim["suggested"] == "skip" for claim in claims)
            score.count("small talk left out", is_left, "" if is_left else f"kept: {said}")
            continue
        is_present = label.phrase in text or (label.outcome == "restates" and "merge" in actions)
        absent = "" if is_present else f"absent: {said or label.phrase}"
        score.count("facts present", is_present, absent)
        if label.outcome == "restates":
            score.count("restatements merged", "merge" in actions)
        if label.outcome == "changes":
            is_flagged = "correct" in actions
            missed = "" if is_flagged else f"missed: {said} | {label.was}"
            score.count("changed facts flagged", is_flagged, missed)
        if label.outcome == "changes" and label.was:
            is_aimed = any(c["action"] == "correct" and _is_aimed(c, [label]) for c in claims)
            score.count("changed facts flagged, with the right belief", is_aimed)


def score_flags(score, judged):
    for claim, labels in judged:
        changes = [label for label in labels if label.outcome == "changes"]
        told = f"({claim['suggested']}): {claim['text']} | {claim['belief']}"
        if not changes and claim["suggested"] != "skip":
            is_flagged = claim["action"] == "correct"
            score.count("other claims flagged", is_flagged, f"false flag {told}" * is_flagged)
        if claim["suggested"] == "replace":
            is_right = _is_aimed(claim, changes)
            wrong = "" if is_right else f"wrongly replaced {told}"
            score.count("replaced beliefs that had changed", is_right, wrong)


def _is_aimed(claim, labels):
    belief = plain(claim["belief"] or "")
    return any(phrase in belief for label in labels for phrase in label.was or [""])


def score_pages(score, notes, judged, titles):
    filed = [
        (claim["page"], labels[0].topic)
        for claim, labels in judged
        if labels and labels[0].topic and claim["suggested"] != "skip"
    ]
    both, pages = Counter(filed), Counter(page for page, _ in filed)
    topics = Counter(topic for _, topic in filed)
    for page, topic in filed:
        is_named = notes.is_named_for(titles.get(page, ""), topic)
        score.count("facts on a page named for their topic", is_named)
        score.count("a fact's page, that is on its topic", both[page, topic] / pages[page])
        score.count("a fact's topic, that is on its page", both[page, topic] / topics[topic])


def scored(folder, path):
    notes, score = NoteSet.read(path), Score()
    (root := folder / notes.name).mkdir()
    desk = Desk.open(root)
    judged = [
        (claim, notes.labels_of(name, claim["quote"]))
        for name, data in notes.notes.items()
        for claim in feed(desk, name, data)
    ]
    base = desk.wiki.base()
    if notes.labels:
        text = plain(" ".join(base.document(path).body for path in base.pages))
        score_facts(score, notes, judged, text)
        score_flags(score, judged)
        score_pages(score, notes, judged, {path: page.title for path, page in base.pages.items()})
    score.count("wikis that pass `check`", not desk.wiki.check())
    pages = [f"{p.title} ({len(p.beliefs)})" for p in base.in_order() if not p.is_record]
    flagged = sum(claim["action"] == "correct" for claim, _ in judged)
    score.summary = f"{notes.name}: {len(judged)} claims, {flagged} flagged"
    if notes.labels:
        for measure in ("changed facts flagged", "other claims flagged"):
            score.summary += f"; {measure} {score.hits[measure]}/{score.tries[measure]}"
    score.summary += f"\n  {len(pages)} pages: {', '.join(pages)}"
    return score


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path, nargs="+")
    parser.add_argument("--keep", type=Path, help="build the wikis in this empty folder")
    parser.add_argument("-v", "--verbose", action="store_true", help="list every miss")
    arguments, total = parser.parse_args(), Score()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["CURATOR_CACHE_DIR"] = f"{scratch}/cache"
        with ProcessPoolExecutor() as pool:
            for score in pool.map(partial(scored, arguments.keep or Path(scratch)), arguments.sets):
                print(score.summary, *sorted(score.remarks) * arguments.verbose, sep="\n  ")
                total.hits.update(score.hits)
                total.tries.update(score.tries)
    print(total)


if __name__ == "__main__":
    main()
