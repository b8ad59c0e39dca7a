"""A field for one line of text."""

from textual import events
from textual.widgets import Input

from curator.core.text.display import printable


class LineInput(Input):
    """Joins the lines of a paste, of which Textual's own field keeps only the first."""

    def on_paste(self, event: events.Paste) -> None:
        event.text = joined(event.text)  # Input's handler runs after this one

    def action_paste(self) -> None:
        self.replace(joined(self.app.clipboard), *self.selection)


def joined(text: str) -> str:
    return printable(" ".join(filter(None, text.expandtabs(1).splitlines())))
