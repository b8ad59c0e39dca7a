"""A question about instructions: the lines that it is about, with the fault marked."""

from rich.console import Group, RenderableType
from rich.text import Text

from curator.core.instructions.api import REWORD, Problem, Spot
from curator.core.text.display import counted, one_line
from curator.tui.drawing import ACCENT, CAUTION, QUIET, Flow, hanging, plain, single_line
from curator.tui.keymap import hint
from curator.tui.screens.dialogs import Picker
from curator.tui.screens.tab import matches
from curator.tui.views.base import Controls, ProposalView, Shown
from curator.tui.widgets.document_view import DocumentView

_MOST_SPOTS = 6
_MOST_LINES = 3
_WIDTH = 320


class View(ProposalView):
    offers = frozenset({"pick", "edit", "read"})
    numbers_choices = True

    def evidence(self, shown: Shown) -> RenderableType:
        spots = _problem(shown).spots
        if not _problem(shown).is_about_wording:
            return Flow([plain(spot.document.path, ACCENT) for spot in spots])
        rows = [row for spot in spots[:_MOST_SPOTS] for row in _drawn(spot, shown.proposal.reason)]
        if more := len(spots[_MOST_SPOTS:]):
            rows.append(
                plain(f"and {counted(more, 'more passage')}; {hint('view')} shows the files", QUIET)
            )
        return Group(*rows)

    def documents(self, shown: Shown) -> list[RenderableType]:
        documents = dict.fromkeys(spot.document for spot in _problem(shown).spots)
        return [DocumentView(document) for document in list(documents)[:2]]

    def edit(self, shown: Shown, controls: Controls) -> None:
        """Opens the lines at fault in the editor. If there are several places, it asks which."""
        app = controls.curator_app
        spots = list({spot.place: spot for spot in _problem(shown).spots if spot.message}.values())

        def reword(spot: Spot | None) -> None:
            with app.reporting():
                text = app.edit_text(spot.text + "\n", spot.document.path) if spot else ""
                if spot and text and text.rstrip("\n") != spot.text:
                    controls.adjust({"text": text, "spot": spot.place}, REWORD)
                elif spot:
                    app.status.mention("Nothing was changed.")

        def find(words: str) -> list[Spot]:
            return [spot for spot in spots if matches(words, spot.place, spot.text)]

        if _problem(shown).needs_whole_file or not _problem(shown).is_about_wording:
            app.edit_file(spots[0].document.path)
        elif len(spots) == 1:
            reword(spots[0])
        else:
            app.push_screen(Picker("Which lines do you want to reword?", find, _row), reword)


def _drawn(spot: Spot, reason: str) -> list[RenderableType]:
    """A long line is cut around the fault. What `reason` says already is not said again."""
    text = one_line(spot.text)
    start = max(text.find(spot.marked) - _WIDTH // 2, 0) if len(text) > _WIDTH else 0
    line = plain("…" * bool(start) + one_line(text[start:], _WIDTH))
    line.highlight_words([spot.marked] if spot.marked else [], f"bold underline {CAUTION}")
    note = spot.message if spot.marked and spot.message not in reason else spot.label
    place = Text.assemble(plain(spot.place, ACCENT), plain(f"  {note}", QUIET))
    if text.startswith(("```", "|")) and not spot.marked:  # code and tables need their lines
        return [place, *(single_line("  ", row) for row in spot.text.split("\n")[:_MOST_LINES])]
    return [place, hanging("  ", line)]


def _row(spot: Spot) -> Text:
    return single_line((f"{spot.place}  ", ACCENT), spot.text)


def _problem(shown: Shown) -> Problem:
    assert isinstance(shown.proposal.evidence, Problem)
    return shown.proposal.evidence
