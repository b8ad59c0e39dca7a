"""A private memory note, with what the team already has on its subject."""

from rich.console import Group, RenderableType

from curator.core.markdown.document import Document
from curator.core.workflows.memory.review import LEARNING, RULE, NoteReview
from curator.tui.drawing import CAUTION, QUIET, hanging, plain
from curator.tui.screens.dialogs import Prompt
from curator.tui.views.base import Controls, ProposalView, Shown
from curator.tui.widgets.document_view import DocumentView


class View(ProposalView):
    offers = frozenset({"pick", "edit", "read"})
    numbers_choices = True

    def evidence(self, shown: Shown) -> RenderableType:
        review = _review(shown)
        note = review.note
        kind = f"{note.type} note".strip()
        rows: list[RenderableType] = [plain(f"{note.file.name} · private {kind}", QUIET)]
        rows += (hanging(plain("! ", CAUTION), plain(remark)) for remark in review.remarks())
        # As a learning, all of the note is in the diff below.
        limit = 160 if shown.choice == LEARNING else 500
        rows.append(plain(note.body[:limit] + (" …" if note.body[limit:] else "")))
        return Group(*rows)

    def documents(self, shown: Shown) -> list[RenderableType]:
        review = _review(shown)
        documents = [Document.of(review.draft, review.note.file.name)]
        if review.known_learning:
            documents.append(review.known_learning.learning.document)
        return [DocumentView(document) for document in documents]

    def pick(self, shown: Shown, number: int, controls: Controls) -> None:
        for choice in shown.proposal.choices[number - 1 : number]:
            if choice.needs:
                self._reword(shown, controls)
            else:
                controls.adjust(choice=choice.name)

    def edit(self, shown: Shown, controls: Controls) -> None:
        """Edits what would be written. The note's own file is never opened."""
        if shown.choice == LEARNING:
            draft = controls.curator_app.edit_text(_review(shown).draft, "learning.md")
            controls.adjust({"draft": draft}, LEARNING)
        else:
            self._reword(shown, controls)

    def _reword(self, shown: Shown, controls: Controls) -> None:
        def reworded(rule: str | None) -> None:
            if rule:
                controls.adjust({"rule": rule}, RULE)

        prompt = Prompt("The rule, as agents will read it", _review(shown).rule)
        controls.curator_app.push_screen(prompt, reworded)


def _review(shown: Shown) -> NoteReview:
    assert isinstance(shown.proposal.evidence, NoteReview)
    return shown.proposal.evidence
