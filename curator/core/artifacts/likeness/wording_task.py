"""Several repositories state one rule in their own words: which sentence would suit them all?"""

from collections.abc import Sequence
from typing import Annotated

import msgspec

from curator.core.artifacts.likeness.judged import statement_of
from curator.core.artifacts.model import Entry
from curator.core.judge.fidelity import check_written
from curator.core.judge.task import BadAnswer, Item, Task, Text, clipped


class Worded(msgspec.Struct):
    """An empty `wording` leaves the choice among the repositories' own."""

    wording: Annotated[str, msgspec.Meta(max_length=400, pattern=r"^[^\n]*$")] = ""


class WordRule(Task[Sequence[str], Worded]):
    name = "word-rule"
    schema = Worded
    batch = 40
    form = '"wording": "One or two sentences."'
    instructions = """
Each item holds several wordings of one rule for coding agents, from the repositories of one
organisation. Write the wording that becomes their common standard. It will be added as a bullet to
the instructions of repositories that lack the rule.
- Say what the wordings agree on, as a direct and specific instruction in one or two short
  sentences. Add no demand of your own. If one wording does that already, copy it.
- It must be understood alone: name its subject, which a wording may leave to the heading in
  brackets. Use no label, no bold text and no capitals for emphasis.
- Keep the commands, files and numbers that the wordings share, in backticks where they have them.
  Leave out those of one repository only.
Give an empty wording if the rule is incomplete without the list or code that follows it.
"""

    def sources(self, subject: Sequence[str]) -> Sequence[str]:
        return subject

    def texts(self, subject: Sequence[str]) -> list[Text]:
        return [Text(str(number), clipped(text, 900)) for number, text in enumerate(subject, 1)]

    def check(self, item: Item[Sequence[str], Worded], answer: Worded) -> None:
        added = check_written(item.subject, answer.wording).unsourced
        if invented := [detail.text for detail in added if detail.kind != "prohibition"]:
            raise BadAnswer(f"it names “{invented[0][:60]}”, which none of the wordings does")

    def built_in(self, subject: Sequence[str]) -> Worded:
        return Worded("")


WORD = WordRule()


def wording_item(rules: Sequence[Entry]) -> Item[Sequence[str], Worded]:
    texts = (f"{statement_of(rule)}\n{rule.detail}".rstrip() for rule in rules)
    return Item(WORD, sorted(texts))
