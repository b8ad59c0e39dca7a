"""The question about one group of entries: its evidence, its choices and the suggestion."""

from collections.abc import Iterator
from dataclasses import dataclass

from curator.core.artifacts.fleet.conflict import side_choice
from curator.core.artifacts.fleet.grouping import Group, Side, repositories_of
from curator.core.artifacts.fleet.reading import FleetFile
from curator.core.artifacts.fleet.rulings import (
    BOTH,
    DIFFERENT,
    SAME,
    Rulings,
)
from curator.core.artifacts.fleet.wording import describe_answer, excerpt, headline
from curator.core.artifacts.keys import trim
from curator.core.artifacts.likeness.pairs import Relation
from curator.core.artifacts.model import Entry
from curator.core.artifacts.native.lead_ins import with_lead_in_merged
from curator.core.judge.task import Opinion
from curator.core.problems import Json
from curator.core.review.groups import Group as Heading
from curator.core.review.params import check_names, switches, text
from curator.core.review.proposal import (
    Choice,
    Params,
    Proposal,
    digest_of,
)
from curator.core.text.display import counted, one_line

MEMBERS, PICK, WORDING, RELATION = "members", "pick", "wording", "relation"
"""Params: `{KEY: false}` drops a member; a member's key, or a text, gives the wording; and
`{"opposed": true}` asks about rules that were taken for the same as about a collision."""


@dataclass(frozen=True)
class Likeness:
    """`drafted` is the wording that a model wrote for the whole group, if one has."""

    group: Group
    params: Params
    file: FleetFile
    drafted: str = ""

    @property
    def kept(self) -> list[Entry]:
        stays = switches(self.params, MEMBERS, self.group.keys)
        return [member for member in self.group.members if stays.get(member.key, True)]

    @property
    def sides(self) -> list[Side]:
        """Less the wordings that were dropped, which may leave a side empty."""
        kept = self.kept
        return [tuple(member for member in side if member in kept) for side in self.group.sides]

    @property
    def relation(self) -> Relation:
        overruled = switches(self.params, RELATION, [Relation.OPPOSED]).get(Relation.OPPOSED)
        is_same = self.group.relation is Relation.SAME
        return Relation.OPPOSED if overruled and is_same else self.group.relation

    @property
    def picked(self) -> Entry:
        pick = text(self.params, PICK)
        check_names([pick] if pick else [], self.group.keys, f"`{PICK}`")
        kept = self.kept or self.group.members
        return next((member for member in kept if member.key == pick), kept[0])

    @property
    def wording(self) -> str:
        """Empty for decisions, which are picked and never reworded."""
        is_adjusted = text(self.params, PICK) or len(self.kept) < len(self.group.members)
        written = trim(text(self.params, WORDING)) or ("" if is_adjusted else self.drafted)
        return self.picked.text and (written or with_lead_in_merged(self.picked.text))

    def is_worded_as(self, member: Entry) -> bool:
        return with_lead_in_merged(member.text) == self.wording

    def to_json(self) -> Json:
        members = [
            member.to_json() | {"contexts": [context.to_json() for context in member.contexts]}
            for member in self.group.members
        ]
        sides = [[member.key for member in side] for side in self.group.sides]
        score = round(self.group.score, 4)
        found = {"relation": self.relation, "score": score, "members": members, "sides": sides}
        return found | ({"wording": self.wording} if self.relation is Relation.SAME else {})

    def describe(self) -> Iterator[str]:
        for number, side in enumerate(self.group.sides, 1):
            for member in side:
                title = f"{member.question} " if member.question else ""
                yield from describe_answer(f"side {number}, {title}{member.key}", member)
        if self.relation is Relation.SAME:
            yield f"wording of the standard: {one_line(self.wording)}"
            yield f"""To adjust: --params '{{"{MEMBERS}": {{"KEY": false}}, "{WORDING}": "…"}}'"""


def proposal_about(likeness: Likeness, rulings: Rulings) -> Proposal:
    group = likeness.group
    choices = [Choice(SAME, "the same"), Choice(DIFFERENT, "unrelated")]
    if likeness.relation is not Relation.SAME:
        numbers = (number for number, side in enumerate(likeness.sides, 1) if side)
        sides = [Choice(side_choice(number), f"side {number}") for number in numbers]
        both = Choice(BOTH, "keep both" if len(group.sides) == 2 else "keep all")
        choices = [*sides, both, Choice(SAME, "they agree"), Choice(DIFFERENT, "unrelated")]
    suggested, reason = _suggestion(likeness)
    return Proposal(
        key=group.key,
        title=excerpt(likeness.drafted, 120) or _title(group, rulings),
        choices=tuple(choices),
        suggested=suggested,
        reason=reason,
        evidence=likeness,
        digest=digest_of(group.keys),
        value=0.2 + 0.25 * group.worth,
        path=likeness.file.path,
        params=likeness.params,
        opinion=Opinion(group.by, group.why) if group.by else None,
        label="conflict" if group.is_conflict else "",
        group=heading_of(group),
    )


def heading_of(group: Group) -> Heading:
    return Heading.CONTRADICTIONS if group.is_conflict else Heading.STANDARDS


def _title(group: Group, rulings: Rulings) -> str:
    """A follow-up is named for what is new in it, or it would look like the question before."""
    if not group.is_recurrence:
        return " ≠ ".join(headline(side[0], 48) for side in group.sides)
    first, *others = group.members
    if not rulings.variants_of(first.key):
        return headline(first)
    new = next((other for other in others if not rulings.variants_of(other.key)), others[0])
    return f"{headline(new)} = {headline(first)}"


def _suggestion(likeness: Likeness) -> tuple[str, str]:
    group = likeness.group
    if group.agree and likeness.relation is not Relation.OPPOSED:
        return SAME, group.why
    if likeness.relation is Relation.SAME:
        repositories = counted(len(group.repositories), "repository", "repositories")
        return SAME, f"{repositories} seem to state one rule in {len(group.members)} wordings."
    why = group.why
    if likeness.relation is Relation.SAME_QUESTION and not group.by:
        if group.members[0].text:
            return BOTH, f"They look alike, but may not mean the same. {why}".rstrip()
        why = "They seem to answer one question."
    if not (group.has_a_leader and likeness.sides[0]):
        return BOTH, f"{why} No side has a majority, so each can keep its own.".lstrip()
    if group.exception:
        but = f"No more than half of the fleet uses side 1, and {group.exception}"
        return BOTH, f"{why} {but}, so each can keep its own.".lstrip()
    ahead, everyone = len(repositories_of(group.sides[0])), len(group.repositories)
    return side_choice(1), f"{why} {ahead} of these {everyone} repositories use side 1.".lstrip()
