"""One thing that is wrong with the instructions: a question for the Inbox, and its findings."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from curator.core.judge.task import Opinion
from curator.core.markdown.document import Document
from curator.core.problems import BadInput, Finding, Json
from curator.core.review.groups import Gain
from curator.core.store.changeset import ChangeSet
from curator.core.text.display import one_line


class Spot(NamedTuple):
    """Lines `start` to `stop` of a file, counted from 0.

    message: what `check` says here. It is empty for a spot that is shown only for comparison.
    marked: the words on these lines that are at fault.
    label: why it is shown, if the marked words do not tell.
    paragraph: the lines of the wrapped paragraph that it is in, which are read and edited whole.
    """

    document: Document
    start: int
    stop: int
    code: str = ""
    message: str = ""
    marked: str = ""
    label: str = ""
    paragraph: range | None = None

    @property
    def place(self) -> str:
        return f"{self.document.path}:{self.start + 1}"

    @property
    def lines(self) -> range:
        return self.paragraph or range(self.start, self.stop)

    @property
    def text(self) -> str:
        return "\n".join(self.document.lines[self.lines.start : self.lines.stop])

    def to_json(self) -> Json:
        place = {"path": self.document.path, "line": self.start + 1}
        return {**place, "text": self.text, "code": self.code, "message": self.message}


class Remedy(NamedTuple):
    """A choice that edits the files. `changes` is called only when the choice is looked at."""

    name: str
    label: str
    summary: str
    changes: Callable[[], ChangeSet]
    notes: tuple[str, ...] = ()
    gains: Mapping[Gain, int] = {}


@dataclass(frozen=True)
class Problem:
    """
    subjects: what a verdict of "fine" covers. The first names the question. Each is remembered by
        itself, so a verdict still holds when its subjects are later grouped in another way.
    remedies: the first is suggested. With none, the person is asked to reword a spot.
    is_open: nothing tells which remedy is right, so none is suggested.
    is_about_wording: False if the fault is a file's name or place, which no rewording mends.
    needs_whole_file: the spots are only samples, so an edit by hand needs all of the file.
    """

    subjects: tuple[str, ...]
    title: str
    reason: str
    spots: tuple[Spot, ...]
    remedies: tuple[Remedy, ...]
    value: float
    opinion: Opinion | None = None
    is_open: bool = False
    is_about_wording: bool = True
    needs_whole_file: bool = False

    @property
    def paths(self) -> set[str]:
        """The files that are at fault."""
        return {spot.document.path for spot in self.spots if spot.message}

    def spot(self, place: str) -> Spot:
        """The one at `path:line`; by default, the first."""
        for spot in self.spots:
            if place in ("", spot.place):
                return spot
        places = ", ".join(spot.place for spot in self.spots)
        raise BadInput("bad-params", f"`spot` in params must be one of {places}")

    def findings(self) -> Iterator[Finding]:
        for spot in self.spots:
            if spot.message:
                yield Finding(
                    spot.document.path, spot.start + 1, spot.code, "warning", spot.message
                )

    def to_json(self) -> Json:
        return {"spots": [spot.to_json() for spot in self.spots]}

    def describe(self) -> Iterator[str]:
        for spot in self.spots:
            yield f"{spot.place}: {one_line(spot.text, 400)}"
            yield from [f"    {spot.message}"] if spot.message else []
