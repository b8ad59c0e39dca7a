"""Would this repository's maintainer take this rule, and under which heading?"""

from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple

import msgspec

from curator.core.artifacts.model import Entry
from curator.core.judge.answers import Answers
from curator.core.judge.task import Item, Task, Text, clipped, digest


class Offer(NamedTuple):
    """`about` says where the rule is from. `repository` is its profile and its instructions."""

    rule: str
    label: str
    about: str
    repository: str


class Fit(msgspec.Struct):
    verdict: Literal["fits", "foreign", "covered", "opposed", "vague"]
    reason: str
    heading: Annotated[str, msgspec.Meta(max_length=120, pattern=r"^[^\n]*$")] = ""
    needs: list[str] = []


class FitRule(Task[Offer, Fit]):
    name = "fit-rule"
    schema = Fit
    batch = 25
    form = '"verdict": "fits", "heading": "Tests", "needs": ["make"], "reason": "one sentence"'
    instructions = """
Each item offers a rule for coding agents to a repository that does not have it yet. As that
repository's maintainer, decide whether you would add the rule, word for word, to your instructions:
- fits: it is true and useful here, and the instructions do not say it yet.
- foreign: it is for another language, framework, tool, layout or kind of project, or it cannot be
  understood outside the file that it is from.
- covered: the instructions say all or most of it already, in whatever words. Also if another item
  that fits the same repository says it more fully: the two would be added together.
- opposed: the instructions ask for something else.
- vague: it is so general that an agent here would do nothing differently for having read it.
If it fits, give the heading of the instructions that it belongs under, exactly as written there.
That must be a section of rules on its subject, or of general rules, and not one that describes the
project or lists commands or things never to do. A bold label above a list counts as a heading. If
none suits, give a short new one, the same for related rules. In `needs`, copy from the rule each
command, file or library that must exist in the repository for the rule to make sense; they will be
looked for. Leave out mere examples, and what the rule forbids.
"""

    def sources(self, subject: Offer) -> Offer:
        return subject

    def texts(self, subject: Offer) -> list[Text]:
        return [
            Text("rule", clipped(subject.rule, 900)),
            Text("from", clipped(subject.about, 900)),
            Text("repository", clipped(subject.repository, 32_000)),
        ]

    def check(self, item: Item[Offer, Fit], answer: Fit) -> None:
        item.check_quotes(answer.needs, "rule", "from")

    def built_in(self, subject: Offer) -> Fit:
        """Without a model, the repository's files decide; see `Fitting`."""
        return Fit("fits", "")


FIT = FitRule()


def applies_in(rule: Entry, labels: Iterable[str], answers: Answers) -> dict[str, bool]:
    """By a model's last answer, for the repositories that have one. This needs no checkout."""
    if not answers.has_any(FIT):
        return {}
    latest: dict[str, bool] = {}
    for judgment in answers.about(FIT, digest(rule.text)):
        latest.setdefault("".join(judgment.about[1:2]), judgment.answer.verdict != "foreign")
    return {label: latest[digest(label)] for label in labels if latest and digest(label) in latest}
