"""A draft in the Inbox: is it worth it, what is closest, and what would be added."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from curator.core.learnings.api import Assessment, WrittenMerge
from curator.core.store.changeset import ChangeSet, FileChange
from curator.tui.drawing import BAD, QUIET, hanging, heading, plain
from curator.tui.views import overlap_parts, writing_parts
from curator.tui.views.base import Controls, ProposalView, Shown, Switch
from curator.tui.widgets.document_view import DocumentView

_ADDING = ("update", "correct", "keep-both")


class View(ProposalView):
    offers = frozenset({"pick", "edit", "target", "read"})

    def switches(self, shown: Shown) -> list[Switch]:
        found = _found(shown)
        answers = [
            *(Switch("credentials", suspect.id, suspect.is_masked) for suspect in found.suspects),
            *(Switch("worthiness", a.name, a.yes) for a in found.answers),
        ]
        if found.overlap.target is None:
            return answers
        written = _written(shown)
        offers = found.offers if shown.choice in _ADDING and not written else []
        answers += overlap_parts.switches(found.overlap.target, offers)
        return answers + writing_parts.edit_switches(written)

    def evidence(self, shown: Shown) -> RenderableType:
        found = _found(shown)
        opposed = writing_parts.disagreements(found.disagreements, ("the learning", "the draft"))
        parts = [
            *_suspects(shown, found),
            *opposed,
            *_worthiness(shown, found),
            *_candidates(found),
        ]
        if found.overlap.target:
            sides = ("the draft", "the learning")
            parts.append(overlap_parts.Dimensions(found.overlap.target, shown, sides))
        return Group(*parts)

    def result(self, shown: Shown) -> RenderableType | None:
        found = _found(shown)
        if shown.choice == "skip":
            return Group(heading("the draft"), DocumentView(found.draft.document), Text())
        if written := _written(shown):
            return writing_parts.Edits(written, shown)
        return overlap_parts.passages(found.offers, shown) if shown.choice in _ADDING else None

    def documents(self, shown: Shown) -> list[RenderableType]:
        overlap = _found(shown).overlap
        learnings = [overlap.draft, *([overlap.target.learning] if overlap.target else [])]
        return [DocumentView(learning.document) for learning in learnings]

    def pick(self, shown: Shown, number: int, controls: Controls) -> None:
        overlap_parts.pick_candidate(_found(shown).overlap, number, controls)

    def edit(self, shown: Shown, controls: Controls) -> None:
        if shown.inspected and shown.inspected.group == "edits":
            writing_parts.ask_for_guidance(shown, controls)
            return
        if shown.choice == "keep-both":
            writing_parts.ask_for_condition(shown, controls)
            return
        if not (found := _found(shown)).is_here:  # another worktree is never written to
            copy = ChangeSet([FileChange(shown.proposal.path, None, found.waiting.data)])
            summary = f"Copy the draft from {shown.proposal.branch}, to edit it"
            controls.curator_app.wrote(controls.curator_app.desk.history.apply(copy, summary))
        controls.curator_app.edit_file(shown.proposal.path)
        controls.adjust({"passages": None, "edits": None})

    def target(self, shown: Shown, controls: Controls) -> None:
        overlap_parts.search_target("Which document is this draft about?", "update", controls)


def _found(shown: Shown) -> Assessment:
    assert isinstance(shown.proposal.evidence, Assessment)
    return shown.proposal.evidence


def _written(shown: Shown) -> WrittenMerge | None:
    """The model's edits, if they are what the shown choice writes."""
    found = _found(shown)
    return (
        found.written if shown.choice == ("correct" if found.disagreements else "update") else None
    )


def _suspects(shown: Shown, found: Assessment) -> Iterator[RenderableType]:
    for suspect in found.suspects:
        box = plain("[x] mask " if suspect.is_masked else "[ ] mask ", f"bold {BAD}")
        label = overlap_parts.switch(box, "credentials", suspect.id, shown)
        yield hanging(label, plain(str(suspect.credential), BAD))


def _worthiness(shown: Shown, found: Assessment) -> Iterator[RenderableType]:
    answers = [(answer.name, answer.label, answer.yes) for answer in found.answers]
    yield overlap_parts.marks("Worth keeping:", "worthiness", answers, shown)
    for answer in found.answers:
        if shown.inspected and shown.inspected[:2] == ("worthiness", answer.name):
            yield hanging("   ", plain(f"{answer.label}: {answer.because}", QUIET))


def _candidates(found: Assessment) -> Iterator[RenderableType]:
    if found.overlap.candidates:
        yield overlap_parts.Candidates(found.overlap.candidates, found.overlap.target)
