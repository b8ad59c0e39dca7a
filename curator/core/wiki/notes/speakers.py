"""Who is speaking in a transcript or a chat. A page names the speaker only where that matters."""

import re
from collections import Counter
from collections.abc import Sequence

from curator.core.wiki.language import lexicon
from curator.core.wiki.notes.note import Note

_LABEL = re.compile(
    r"(?:\[[\d: apmAPM]{4,11}\] )?\**(?P<name>[^\W\d_]+(?: [A-Z][\w.]*)?)\**"
    r"(?: [\[(][\d: apmAPM]{4,11}[\])])?:\** +"
)
_TIME = re.compile(r"\d:\d")
_OURS = ("me", "pm", "interviewer")
_THEIRS = ("customer", "user", "interviewee", "participant")
_ONESELF = re.compile(r"\b(?:[Ii](?![./])|[Mm]y|me)\b")
_ONES_OWN = re.compile(r"\b(?:[Ii](?![./])|[Mm]y|me|[Ww]e|[Oo]urs?|us)\b")


class Speakers:
    def __init__(self, note: Note, passages: Sequence[str]) -> None:
        labels = Counter(label["name"] for label in map(_LABEL.match, passages) if label)
        people = {name: turns for name, turns in labels.items() if _is_a_person(name)}
        takes_turns = len(people) > 1 and max(people.values()) > 1
        is_spoken = any(_ONES_OWN.search(p) or p.endswith("?") for p in passages)
        is_interview = note.source_type == "interview"
        self._names = set(people) if is_spoken and (takes_turns or is_interview) else set()
        timed = (_LABEL.match(passage) for passage in passages)
        self._names |= {label["name"] for label in timed if label and _TIME.search(label[0])}
        # In an interview "we" may be the customer.
        self._personal = _ONES_OWN if is_interview else _ONESELF

    def unlabelled(self, said: str) -> str:
        label = _LABEL.match(said)
        return said[label.end() :] if label and label["name"] in self._names else said

    def attributed(self, text: str, passage: str) -> str:
        name = label["name"] if (label := _LABEL.match(passage)) else ""
        is_needed = name in self._names and name.lower() not in _OURS
        is_needed = is_needed and bool(self._personal.search(text))
        return f"{name[0].upper()}{name[1:]}: {text}" if is_needed else text


def _is_a_person(label: str) -> bool:
    """ "Decision:" and "Starter:" are labels too."""
    low = label.lower()
    return low in (*_OURS, *_THEIRS) or not any(map(lexicon.is_known, low.split()))
