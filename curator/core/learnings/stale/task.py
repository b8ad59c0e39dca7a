"""Is a learning's advice still true of the code as it is now?"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import msgspec

from curator.core.judge.task import BadAnswer, Item, Task, Text, clipped
from curator.core.learnings.excerpts import excerpt
from curator.core.learnings.learning import Learning
from curator.core.learnings.names import definition_of, found_in, named_in
from curator.core.learnings.stale.signals import Signal
from curator.core.learnings.stale.source_tree import SourceTree
from curator.core.text.display import listed
from curator.core.text.terms import term_set

_ADVICE, _CODE, _MOST_FILES, _MOST_LOSSES = 3000, 3600, 3, 12
_MOST_SUBJECTS = 3
_WINDOW = 12
"""Lines of code that are shown or left out together."""


class AdviceAndCode(NamedTuple):
    """`learning` has its moved paths mended already, so mending them asks nothing again."""

    learning: Learning
    losses: Sequence[Signal]
    source: SourceTree


class StillTrue(msgspec.Struct, omit_defaults=True):
    state: Literal["holds", "changed", "obsolete"]
    reason: str
    note: str = ""
    quotes: list[str] = []


class JudgeAdvice(Task[AdviceAndCode, StillTrue]):
    name = "still-true"
    schema = StillTrue
    batch = 6
    instructions = """
Each item has excerpts of an engineering lesson, a list of the files and names in it that have since
been removed from the repository, and excerpts of the code that it cites as that is now. Would the
lesson mislead someone who follows it today? Give its state:
- holds: no. It is a general lesson whose example went, or what went is a detail that a reader
  would not look for, or the code still does as it says. If the excerpts do not tell, it holds.
- changed: the lesson is still useful, but a reader would look for or call something that is gone,
  or the code shown plainly does otherwise now.
- obsolete: it is only about a mechanism that is gone, and nothing in it applies any more.
It also holds if the lesson itself says that the thing was removed.
For "changed", write a note of two or three short sentences to stand below the lesson's title. Say
which part of the lesson is affected; what is gone or different, with the commit's id where the list
gives one; and what does the job now, if the code shown or the commit's subject makes that plain.
Say that other advice still applies only if the code shown follows it. Put names in backticks. State
only what the texts bear out, and do not speak of the excerpts or the list.
Give one plain sentence as the reason; for "obsolete" it is written into the lesson, so name what
went and the commit. Quote one or two short phrases, copied exactly, that bear it out.
"""
    form = '"state": "changed", "reason": "…", "note": "…", "quotes": ["…"]'

    def sources(self, subject: AdviceAndCode) -> list[str]:
        return [text.content for text in self.texts(subject)]

    def texts(self, subject: AdviceAndCode) -> Iterator[Text]:
        learning, losses = subject.learning, subject.losses[:_MOST_LOSSES]
        lost = term_set(" ".join(signal.old for signal in losses))
        yield Text("lesson", excerpt(learning, _ADVICE, lost))
        listed = "\n".join(clipped(str(signal), 240) for signal in losses)
        yield Text("removed", listed or "Nothing that it names was removed.")
        yield from _code(learning, subject.source)

    def check(self, item: Item[AdviceAndCode, StillTrue], answer: StillTrue) -> None:
        item.check_quotes(answer.quotes)
        if answer.state == "changed" and not answer.note.strip():
            raise BadAnswer("it says that the code has changed, but gives no note")

    def built_in(self, subject: AdviceAndCode) -> StillTrue:
        """What is gone is a fact. Whether the lesson went with it, words cannot tell."""
        by_commit: dict[str, list[Signal]] = {}
        for signal in subject.losses:
            by_commit.setdefault(signal.commit, []).append(signal)
        told = []
        for commit, losses in by_commit.items():
            # A commit's subject says why, but many would bury the names.
            cause = commit if len(by_commit) <= _MOST_SUBJECTS else commit.partition(" ")[0]
            gone = _what_is_gone(losses)
            told.append(f"Since commit {cause}, {gone}." if " (" in commit else f"Now {gone}.")
        if leads := dict.fromkeys(f"`{signal.lead}`" for signal in subject.losses if signal.lead):
            told.append(f"Some of that code is now in {listed([*leads])}.")
        return StillTrue("changed", "", " ".join(told)) if told else StillTrue("holds", "")


STILL_TRUE = JudgeAdvice()


def _what_is_gone(losses: Sequence[Signal]) -> str:
    """A name may be a library's, and so still exist."""
    files, names = ([f"`{s.old}`" for s in losses if s.kind == kind] for kind in ("file", "name"))
    clauses = [f"{listed(files)} no longer exist{'s' * (len(files) == 1)}"] if files else []
    clauses += [f"the code no longer mentions {listed(names)}"] if names else []
    return ", and ".join(clauses)


def _code(learning: Learning, source: SourceTree) -> Iterator[Text]:
    """Of the cited files that have most of its names, the parts that do."""
    names = {cited.path for cited in named_in(learning.document)}
    found = (source.by_end(cited.path) for cited in learning.files)
    paths = [*dict.fromkeys(one[0] for one in found if len(one) == 1 and source.is_code(one[0]))]
    paths.sort(key=lambda path: -len(found_in(source.read(path), path, names)))
    shown = paths[:_MOST_FILES]
    for path in shown:
        parts = _telling_parts(source.read(path), learning, names, _CODE // len(shown))
        yield Text("code", f"{path}\n{parts}")


def _telling_parts(data: bytes, learning: Learning, names: set[str], room: int) -> str:
    lines = data.decode(errors="replace").splitlines()
    windows = ["\n".join(lines[at : at + _WINDOW]) for at in range(0, len(lines), _WINDOW)]

    def telling(number: int) -> tuple[int, int]:
        text = windows[number]
        held = found_in(text.encode(), "", names)
        defined = sum(bool(definition_of(name).search(text)) for name in held)
        return len(held) + 2 * defined, len(term_set(text) & learning.term_counts.keys())

    chosen = []
    for number in sorted(range(len(windows)), key=telling, reverse=True):
        if len(windows[number]) <= room:
            chosen.append(number)
            room -= len(windows[number])
    return "\n…\n".join(windows[number] for number in sorted(chosen))
