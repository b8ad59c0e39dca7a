"""Which title and header values would the base's maintainer give this draft?"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import msgspec

from curator.core.judge.task import BadAnswer, Item, Task, Text, clipped
from curator.core.learnings.dialects import CLOSED_LISTS, MAX_TAGS, PROBLEM_TYPES, Dialect
from curator.core.learnings.learning import Learning
from curator.core.learnings.overlap.term_index import Profile

_MOST_OF_A_DRAFT, _MOST_VALUES, _LONGEST_VALUE, _LONGEST_TITLE = 6000, 25, 90, 120
_MOST_FOLDERS = 60


class NewLearning(NamedTuple):
    """`profiles` gives those of the base, which are read only to write a request."""

    draft: Learning
    profiles: Callable[[], Iterable[Profile]]


class Labels(msgspec.Struct, omit_defaults=True):
    title: str = ""
    tags: list[str] = []
    module: str = ""
    component: str = ""
    root_cause: str = ""
    symptoms: list[str] = []
    problem_type: str = ""
    severity: str = ""
    resolution_type: str = ""
    folder: str = ""


class LabelDraft(Task[NewLearning, Labels]):
    name = "labels"
    schema = Labels
    batch = 6
    instructions = f"""
Each item is a draft of an engineering lesson that is about to become a document, with the values
that the headers of the other documents use most. Write its header as their maintainer would.
- title: what goes wrong or what to do, in under 80 characters. Keep the draft's own if it is good.
- tags: three to {MAX_TAGS} lower-case words by which someone would search for it.
- module, component: where the fault or the practice is.
- root_cause: the cause, in the form of the values in use: a short identifier where they are such.
- symptoms: one to three things that someone with this problem would see, each clear by itself.
- problem_type, severity, resolution_type, folder: the one of the listed values that fits best.
Take a value in use where it is true of the draft, and otherwise write a new one in the same style.
Give no fact that the draft does not, and leave out a field of which it says nothing.
"""
    form = (
        '"title": "…", "tags": ["…"], "module": "…", "component": "…", "root_cause": "…", '
        '"symptoms": ["…"], "problem_type": "…", "severity": "…", "resolution_type": "…", '
        '"folder": "…"'
    )

    def sources(self, subject: NewLearning) -> list[str]:
        """Not the values in use, or each accepted draft would ask about all the others again."""
        return [subject.draft.document.source.text]

    def texts(self, subject: NewLearning) -> Iterator[Text]:
        yield Text("draft", clipped(subject.draft.document.source.text, _MOST_OF_A_DRAFT))
        profiles = list(subject.profiles())
        in_use = {"tags": [keyword for profile in profiles for keyword in profile.keywords]}
        for field in ("module", "component", "root_cause"):
            in_use[field] = [profile.labels.get(field, "") for profile in profiles]
        lines = (f"{field}: {_most_used(values)}" for field, values in in_use.items())
        yield Text("values in use", "\n".join(lines))
        listed = {
            **CLOSED_LISTS[Dialect.COMPOUND],
            "problem_type": PROBLEM_TYPES[subject.draft.track],
            "folder": sorted({profile.category for profile in profiles} - {""})[:_MOST_FOLDERS],
        }
        lines = (f"{field}: {'; '.join(values)}" for field, values in listed.items())
        yield Text("listed values", "\n".join(lines))

    def check(self, item: Item[NewLearning, Labels], answer: Labels) -> None:
        if len(answer.title) > _LONGEST_TITLE:
            raise BadAnswer(f"its title has more than {_LONGEST_TITLE} characters")
        values = (answer.title, answer.module, answer.component, answer.root_cause)
        if any("\n" in value for value in (*values, *answer.tags, *answer.symptoms)):
            raise BadAnswer("one of its values has more than one line")

    def built_in(self, subject: NewLearning) -> Labels:
        """None is given, so `filing.py` guesses each from the draft's words."""
        return Labels()


LABELS = LabelDraft()


def _most_used(values: Iterable[str]) -> str:
    counts = Counter(sorted(filter(None, values)))
    used = (clipped(value, _LONGEST_VALUE) for value, _ in counts.most_common(_MOST_VALUES))
    return "; ".join(used) or "(none)"
