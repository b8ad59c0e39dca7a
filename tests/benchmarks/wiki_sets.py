"""Sets of notes, with what a good editor would make of each sentence.

A set is one file, in which a line `==> NAME <==` starts each note and, last, `expected.tsv`. A
folder with those files will do as well. The columns of `expected.tsv` are:

    note     the first two characters of the note's name
    phrase   a few words of the sentence
    outcome  new, changes, restates, or noise for what no wiki should keep
    topic    good titles for its page, with `|` between them
    was      the phrases of the earlier facts that it changes or restates, with `|` between them
"""

import csv
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from curator.core.wiki.pages.page import name_terms
from curator.core.wiki.runs.cycle import Request

FOLDER = Path(__file__).parent / "wiki_notes"
_LABELS = "expected.tsv"


class Label(NamedTuple):
    note: str
    phrase: str
    outcome: str
    topic: str
    was: tuple[str, ...]


class NoteSet(NamedTuple):
    name: str
    notes: dict[str, bytes]
    labels: list[Label]

    @classmethod
    def read(cls, path):
        if path.is_dir():
            files = {each.name: each.read_bytes() for each in sorted(path.glob("*.*"))}
        else:
            _, *parts = re.split(rb"(?m)^==> (\S+) <==\r?\n", path.read_bytes())
            files = dict(zip(map(bytes.decode, parts[::2]), parts[1::2], strict=True))
        lines = files.get(_LABELS, b"").decode().splitlines()
        rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
        notes = {name: data for name, data in files.items() if name.endswith(".md")}
        return cls(path.stem, notes, [_label(**row) for row in rows])

    def labels_of(self, note, sentence):
        said = plain(sentence)
        return [each for each in self.labels if each.note == note[:2] and each.phrase in said]

    def is_named_for(self, title, topic):
        """By one of its titles or a half of one, or by words of those that fit no other topic."""
        ours = name_terms(title)
        if ours in _names(topic):
            return True
        topics = {label.topic for label in self.labels}
        fitting = {t for t in topics if any(ours <= name or name <= ours for name in _names(t))}
        return bool(ours) and fitting == {topic}


@cache
def _names(topic):
    titles = (*topic.split("|"), *re.split(r"\|| and |, ", topic))
    return set(filter(None, map(name_terms, titles)))


def _label(note, phrase, outcome, topic, was=""):
    return Label(note, plain(phrase), outcome, topic, tuple(filter(None, plain(was).split("|"))))


def plain(text):
    return " ".join(text.casefold().replace("**", "").split())


def feed(desk, name, data):
    """Takes every suggestion on a note, and gives its claims as the plan has them."""
    cycle = desk.wiki.cycle(desk.inbox, desk.history)
    request = Request(data, name, desk.wiki.folder, yes=True)
    claims = cycle.preview(request).plan.get("claims", [])
    cycle.run(request)
    return claims
