"""The sentences of a concept page: quotations, or a model's prose checked against its citations."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from curator.core.graph.scanning.walk import MARKDOWN
from curator.core.graph.tasks.writing import Brief, PageAnswer, Passage
from curator.core.judge.fidelity import Detail, check_written
from curator.core.problems import Json
from curator.core.text.display import listed, one_line, printable

_SUMMARY = "Summary"


class Sentence(NamedTuple):
    """
    key: what a person ticks it by.
    unsourced: its numbers, identifiers and links that no passage has. It then starts unticked.
    dropped: the details of its passages that it leaves out, as any summary does.
    """

    key: str
    heading: str
    text: str
    cites: tuple[Passage, ...]
    unsourced: tuple[Detail, ...] = ()
    dropped: tuple[Detail, ...] = ()

    @property
    def is_item(self) -> bool:
        return self.heading != _SUMMARY

    @property
    def warning(self) -> str:
        missing = listed([detail.quoted for detail in self.unsourced])
        return f"The sources do not have {missing}." if missing else ""

    def to_json(self) -> Json:
        first = self.cites[0]
        use = "explains" if self.heading == _SUMMARY else "applies"
        return {
            "text": self.text,
            "source": first.source,
            "anchor": first.anchor,
            "line": first.line,
            "use": use,
            "key": self.key,
            "heading": self.heading,
            "cites": [passage.anchor for passage in self.cites],
            "unsourced": [detail.to_json() for detail in self.unsourced],
            "dropped": [detail.to_json() for detail in self.dropped],
        }


def quoted_sentences(passages: Sequence[Passage]) -> list[Sentence]:
    """Each is led by what it stands under, since "On Windows" or "Never" changes what it says."""
    return [
        Sentence(
            passage.anchor,
            _SUMMARY if passage.introduces else "From the sources",
            f"{' › '.join(passage.under)}: {passage.text}" if passage.under else passage.text,
            (passage,),
        )
        for passage in passages
    ]


def repeated_document(brief: Brief, answer: PageAnswer) -> str | None:
    """The document that a page cites most, if most of its sentences rest on documents alone.

    A subject with no code is exempt: there, a page is meant to draw scattered documents together.
    """
    paths = dict(enumerate((passage.path for passage in brief.passages), 1))
    documents = {number for number, path in paths.items() if path.lower().endswith(MARKDOWN)}
    cited = [sentence.cites for section in answer.sections for sentence in section.sentences]
    retold = [numbers for numbers in cited if documents.issuperset(numbers)]
    if len(documents) == len(paths) or 2 * len(retold) <= len(cited):
        return None
    return Counter(paths[n] for numbers in retold for n in numbers).most_common(1)[0][0]


def written_sentences(brief: Brief, answer: PageAnswer) -> list[Sentence]:
    texts = {passage: f"{passage.place}\n{passage.text}" for passage in brief.passages}
    numbered, everything = dict(enumerate(brief.passages, 1)), [brief.name, *texts.values()]
    sentences: list[Sentence] = []
    for place, section in enumerate(answer.sections):
        heading = one_line(printable(section.heading)) if place else _SUMMARY
        for said in section.sentences:
            cites = tuple(numbered[n] for n in dict.fromkeys(said.cites) if n in numbered)
            text = one_line(printable(said.text))
            if cites and text:
                checked = check_written([texts[passage] for passage in cites], text, everything)
                key = str(len(sentences) + 1)
                sentences.append(
                    Sentence(key, heading, text, cites, checked.unsourced, checked.dropped)
                )
    return sentences
