"""What most of a base's learnings do, and so what a new one should."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from statistics import mean

from curator.core.learnings.base import Base
from curator.core.learnings.learning import Learning
from curator.core.learnings.topics import Topic
from curator.core.problems import BadInput

_SAMPLED = 12


@dataclass(frozen=True)
class Habits:
    """
    fields: the header's keys that most have, in their usual order.
    related_heading: the usual title of the section that links other learnings, if any has one.
    """

    fields: tuple[str, ...] = ()
    related_heading: str = ""

    @classmethod
    def of(cls, base: Base, paths: Iterable[str]) -> "Habits":
        """From a few of `paths`, spread evenly, since a base may have thousands."""
        every, sample = sorted(paths), []
        for path in every[:: len(every) // _SAMPLED + 1]:
            with suppress(BadInput):  # `check` names it
                sample.append(base.read(path))
        return cls(_usual_fields(sample), _usual_related_heading(sample))


def _usual_fields(sample: Sequence[Learning]) -> tuple[str, ...]:
    places = defaultdict(list)
    for keys in (learning.document.fields.spans for learning in sample):
        for place, key in enumerate(keys):
            places[key].append(place / len(keys))
    usual = (key for key in places if 2 * len(places[key]) > len(sample))
    return tuple(sorted(usual, key=lambda key: mean(places[key])))


def _usual_related_heading(sample: Sequence[Learning]) -> str:
    linking = ({p.heading for p in one.about(Topic.RELATED) if ".md" in p.text} for one in sample)
    used = Counter(sorted(heading for headings in linking for heading in headings if heading))
    return max(used, key=used.__getitem__, default="")
