"""Clicks on text that `drawing.clickable` made."""

from textual import events
from textual.message import Message
from textual.widget import Widget


class Clickable(Widget):
    """Tells its tab which action was clicked. List it last: the first base class gives the CSS."""

    class Clicked(Message):
        def __init__(self, action: str, arguments: tuple[object, ...]) -> None:
            super().__init__()
            self.action = action
            self.arguments = arguments

    def on_click(self, event: events.Click) -> None:
        if action := event.style.meta.get("action"):
            self.post_message(self.Clicked(action, tuple(event.style.meta["arguments"])))
