"""The `refactor` proposal."""

from collections.abc import Callable

from curator.core.review.groups import Gain, Group
from curator.core.review.params import check_names
from curator.core.review.proposal import (
    Choice,
    Params,
    Plan,
    Proposal,
    ProposalKind,
    Survey,
    digest_of,
)
from curator.core.store.changeset import ChangeSet
from curator.core.store.workspace import Workspace
from curator.core.wiki.indexes.derived import derive
from curator.core.wiki.pages.base import Base
from curator.core.wiki.pages.revision import Revision
from curator.core.wiki.refactoring import carrying_out
from curator.core.wiki.refactoring.finding import Refactor, refactors

_BENEFITS = {
    "split": ", and smaller pages are easier to find and to read",
    "merge": ", so they seem to be about the same thing",
    "regroup": ", too many to browse in one folder",
    "subdivide": ", too many to browse in one list",
}
_VALUE = 0.2
_EDITS = {
    "split": carrying_out.split,
    "merge": carrying_out.merge,
    "link": carrying_out.link,
    "regroup": carrying_out.regroup,
    "subdivide": carrying_out.subdivide,
}


class RefactorKind(ProposalKind):
    name = "refactor"
    group = Group.PAGES

    def __init__(self, workspace: Workspace, base: Callable[[], Base]) -> None:
        self._workspace = workspace
        self._base = base

    def survey(self) -> Survey:
        base = self._base()
        return Survey([self._proposal(base, refactor) for refactor in refactors(base)])

    def examine(self, key: str, params: Params) -> Proposal | None:
        check_names(params, ())
        return super().examine(key, params)

    def plan(self, proposal: Proposal, choice: str) -> Plan:
        refactor = proposal.evidence
        assert isinstance(refactor, Refactor)
        if choice == "skip":
            return Plan(f"Leave {refactor.subject} as it is")
        revision = Revision(self._base(), self._workspace.today())
        _EDITS[choice](revision, refactor)
        revision.preserve_provenance()
        derive(revision)
        summary = refactor.title if choice == refactor.verb else "Link the two pages, and keep both"
        subject = revision.base.full(refactor.subject)
        changes = ChangeSet(sorted(revision.changes, key=lambda c: c.path != subject))
        return Plan(summary, changes, gains={Gain.DUPLICATES: 1} if choice == "merge" else {})

    def _proposal(self, base: Base, refactor: Refactor) -> Proposal:
        choices, subject = [Choice(refactor.verb, refactor.verb)], refactor.subject
        if refactor.verb == "merge":
            choices.append(Choice("link", "only link them"))
            subject = "+".join(sorted(carrying_out.merged_pages(refactor)))
        return Proposal(
            f"{self.name}:{refactor.verb}/{subject.replace('.md', '')}",
            refactor.title,
            (*choices, Choice("skip", "leave it")),
            refactor.verb,
            f"{refactor.reason[:1].upper()}{refactor.reason[1:]}{_BENEFITS[refactor.verb]}.",
            refactor,
            digest_of(subject if refactor.verb == "merge" else sorted(refactor.parts)),
            _VALUE,
            base.full(refactor.subject),
        )
