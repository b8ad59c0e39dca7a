"""What waits in the Inbox, and what a person has done with it since the app opened."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from curator.core.problems import Finding
from curator.core.review.groups import Gain, Group, gains_in_words
from curator.core.review.proposal import Proposal, Survey
from curator.core.text.display import one_line
from curator.tui.screens.inbox.review import Review
from curator.tui.screens.tab import matches


@dataclass
class Queue:
    """All but `survey` and `groups` go by key.

    groups: in the order in which they are listed. A group keeps its place while it is answered.
    gains: what each answer has improved.
    """

    survey: Survey = field(default_factory=Survey)
    later: list[str] = field(default_factory=list)
    answered: set[str] = field(default_factory=set)
    marked: set[str] = field(default_factory=set)
    reviews: dict[str, Review] = field(default_factory=dict)
    groups: list[Group] = field(default_factory=list)
    gains: dict[str, Mapping[Gain, int]] = field(default_factory=dict)

    def __len__(self) -> int:
        """With the questions that are listed only once others have been answered."""
        return len(self.survey.proposals) + sum(self.survey.held_back.values())

    def headings(self, width: int) -> dict[Group, str]:
        """Each with its count, less what was left for later. The name gives way to the count."""
        later = Counter(p.group for p in self.survey.proposals if p.key in self.later)
        counts = {g: f" {count - later[g]:,}" for g, count in self.survey.counts().items()}
        return {g: one_line(g, width - len(count)) + count for g, count in counts.items()}

    def improvements(self) -> list[str]:
        total: Counter[Gain] = Counter()
        for key in self.answered:
            total.update(self.gains.get(key, {}))
        return gains_in_words(total)

    def renew(self, survey: Survey) -> list[str]:
        """Gives the answered questions that have come back, as after an undo."""
        keys = [proposal.key for proposal in survey.proposals]
        returned = [key for key in keys if key in self.answered]
        self.survey = survey
        by_value = list(survey.counts())
        self.groups = list(dict.fromkeys([*self.groups, *by_value])) if self.answered else by_value
        self.marked.intersection_update(keys)
        self.answered.difference_update(returned)
        return returned

    def listed(self, words: str) -> list[Proposal | Finding]:
        postponed = {key: place for place, key in enumerate(self.later, 1)}
        shown = [
            p
            for p in self.survey.proposals
            if matches(words, p.key, p.title, p.suggested, p.branch, p.group or "")
        ]
        places = {group: place for place, group in enumerate(self.groups)}
        shown.sort(key=lambda p: (postponed.get(p.key, 0), places[p.group or Group.OTHER]))
        return [*shown, *(fault for fault in self.survey.faults if matches(words, str(fault)))]

    def review_of(self, proposal: Proposal) -> Review:
        return self.reviews.setdefault(proposal.key, Review(proposal))

    def marked_reviews(self) -> list[Review]:
        return [self.review_of(p) for p in self.survey.proposals if p.key in self.marked]

    def postpone(self, key: str) -> None:
        self.later = [*(other for other in self.later if other != key), key]

    def toggle_marks(self, keys: set[str]) -> None:
        self.marked = self.marked - keys if keys <= self.marked else self.marked | keys

    def remove(self, answered: Collection[str]) -> None:
        self.answered.update(answered)
        self.marked.difference_update(answered)
        waiting = [proposal for proposal in self.survey.proposals if proposal.key not in answered]
        self.survey = replace(self.survey, proposals=waiting)

    def typed(self) -> list[str]:
        """What the person has typed, and no answer has written."""
        return [
            text
            for key, review in self.reviews.items()
            for text in (review.set_aside if key in self.answered else review.typed)
        ]
