"""A subject in the Inbox: the note's passages on it, and the page that they would go to."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from curator.core.review.proposal import Params
from curator.core.text.display import counted, one_line
from curator.core.wiki.api import (
    ACCEPT_ALL,
    ALWAYS_SKIP,
    EDITS,
    NESTED,
    PASSAGES,
    SKIP,
    Judgment,
    Page,
    Question,
    name_terms,
    question_of,
)
from curator.tui.drawing import ACCENT, QUIET, clickable, hanging, plain, single_line
from curator.tui.screens.dialogs import Picker, Prompt
from curator.tui.screens.tab import matches
from curator.tui.views.base import Controls, ProposalView, Shown, Switch
from curator.tui.views.overlap_parts import switch
from curator.tui.widgets.document_view import DocumentView

_MOST_DRAWN = 40
LONGEST_BELIEF = 160


class View(ProposalView):
    offers = frozenset({"pick", "edit", "target", "read"})

    def switches(self, shown: Shown) -> list[Switch]:
        question = question_of(shown.proposal)
        numbers = range(1, len(question.judgments) + 1) if len(question.judgments) > 1 else ()
        return [Switch(PASSAGES, str(n), n not in question.left) for n in numbers]

    def evidence(self, shown: Shown) -> RenderableType:
        question = question_of(shown.proposal)
        home = question.judgments[0].home
        is_new = home.path not in question.case.base.pages
        parts: list[RenderableType] = [
            single_line(("from the note ", QUIET), question.case.source.title),
            single_line(
                ("to the page   ", QUIET),
                (home.title, ACCENT),
                ("  (new)" if is_new else "", QUIET),
            ),
        ]
        start = max(0, (in_focus(shown) or 1) - _MOST_DRAWN)
        for number in range(start + 1, min(len(question.judgments), start + _MOST_DRAWN) + 1):
            parts += _passage(shown, question, number)
        if (rest := len(question.judgments) - start - _MOST_DRAWN) > 0:
            parts.append(plain(f"and {counted(rest, 'more passage')}", QUIET))
        return Group(*parts)

    def result(self, shown: Shown) -> RenderableType | None:
        question = question_of(shown.proposal)
        if shown.choice == ALWAYS_SKIP:
            names = ", ".join(f"“{name}”" for name in question.to_skip)
            return plain(f"In all later notes, {names} will be skipped without asking.")
        if shown.choice != ACCEPT_ALL:
            return None
        others = (question.case.open[subject] for subject in question.companions)
        return Group(*map(destination, (question.judgments, *others)))

    def documents(self, shown: Shown) -> list[RenderableType]:
        question = question_of(shown.proposal)
        base, path = question.case.base, question.lead.home.path
        pages = [base.document(path)] if path in base.pages else []
        return [DocumentView(document) for document in (question.case.note.document, *pages)]

    def pick(self, shown: Shown, number: int, controls: Controls) -> None:
        """Say that a passage replaces one of the page's beliefs; or, again, that it does not."""
        question = question_of(shown.proposal)
        if focus := in_focus(shown):
            judgment = question.judgments[focus - 1]
            for belief in question.closest(judgment)[number - 1 : number]:
                is_picked = judgment.is_contested and judgment.belief == belief
                _adjust(shown, controls, {"supersedes": None if is_picked else belief.text})

    def edit(self, shown: Shown, controls: Controls) -> None:
        def reworded(wording: str | None) -> None:
            if wording is not None:
                _adjust(shown, controls, {"wording": wording or None})

        if focus := in_focus(shown):
            claim = question_of(shown.proposal).judgments[focus - 1].claim
            prompt = Prompt("How should the page say it?", claim.text)
            controls.curator_app.push_screen(prompt, reworded)
        else:
            controls.curator_app.refuse("Select a passage with tab first.")

    def target(self, shown: Shown, controls: Controls) -> None:
        """Move the passage under the cursor, or else the whole subject."""
        question, focus = question_of(shown.proposal), in_focus(shown)
        moved = question.judgments[focus - 1 : focus] if focus else question.judgments
        base, said = question.case.base, name_terms(" ".join(j.claim.text for j in moved))
        pages = [page for page in base.live() if not page.is_record]
        pages.sort(key=lambda page: (-len(said & page.name), -len(said & page.terms)))

        def find(words: str) -> Sequence[Page | str]:
            found = [page for page in pages if matches(words, page.title, page.path)]
            return [*found, words.strip()] if words.strip() else found

        def picked(page: Page | str | None) -> None:
            if page:
                where = (
                    {"page": page} if isinstance(page, str) else {"target": base.full(page.path)}
                )
                _adjust(shown, controls, {"target": None, "page": None, "supersedes": None} | where)

        what = one_line(moved[0].claim.text, 70) if focus else shown.proposal.title
        title = f"{what}\nWhich page is this about? Type a new title to create a page."
        controls.curator_app.push_screen(Picker(title, find, _choice), picked)


def in_focus(shown: Shown) -> int | None:
    """The number of the passage that a key acts on: the only one, or that under the cursor."""
    if shown.inspected:
        return int(shown.inspected.name)
    return 1 if len(question_of(shown.proposal).judgments) == 1 else None


def destination(judgments: Sequence[Judgment]) -> RenderableType:
    where = "skipped" if judgments[0].suggested == SKIP else judgments[0].home.title
    count = plain(f"  {counted(len(judgments), 'passage')}", QUIET)
    return hanging("• ", plain(where, ACCENT).append_text(count))


def _adjust(shown: Shown, controls: Controls, params: Params) -> None:
    if shown.inspected:
        edits, number = shown.proposal.params.get(EDITS, {}), shown.inspected.name
        params = {EDITS: {**edits, number: {**edits.get(number, {}), **params}}}
    controls.adjust(params)


def _passage(shown: Shown, question: Question, number: int) -> Iterator[RenderableType]:
    judgment, is_left = question.judgments[number - 1], number in question.left
    box = Text("")
    if len(question.judgments) > 1:
        box = switch(Text("[ ] " if is_left else "[x] "), PASSAGES, str(number), shown)
    words = plain(judgment.claim.text.replace(NESTED, "\n• "), QUIET if is_left else "")
    remarks = [judgment.claim.date, "already on the page" if judgment.action == "merge" else ""]
    words.append_text(plain("".join(f"  {remark}" for remark in remarks if remark), QUIET))
    if judgment.home != question.judgments[0].home:
        words.append_text(plain(f"  → {judgment.home.title}", ACCENT))
    yield hanging(box, words) if box else words
    if in_focus(shown) == number and judgment.action != "merge":
        yield from _closest(question, judgment)


def _closest(question: Question, judgment: Judgment) -> Iterator[RenderableType]:
    if closest := question.closest(judgment):
        yield plain("If it replaces one of these, press its number:", QUIET)
    for number, belief in enumerate(closest, 1):
        is_replaced = belief == judgment.belief
        label = plain(f"{'●' if is_replaced else '○'} {number} ", ACCENT if is_replaced else QUIET)
        text = plain(one_line(belief.text, LONGEST_BELIEF), "" if is_replaced else QUIET)
        yield hanging(clickable(label, "pick", number), text)


def _choice(page: Page | str) -> Text:
    if isinstance(page, str):
        return single_line(("new page: ", ACCENT), page)
    return single_line(page.title, (f"  {page.path}", QUIET))
